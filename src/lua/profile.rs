//! Where scripts' budgets go.

use std::collections::BTreeMap;

/// All the runs of one hook, or the like.
#[derive(Clone, Copy, Debug, Default)]
pub struct Runs {
    pub count: u64,
    pub instructions: u64,
    /// In one run.
    pub most: u64,
    pub budget: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// By the script, and what it was run for.
    pub runs: BTreeMap<(String, String), Runs>,
    /// Instructions, by script and line. What a call of the API costs is exact, and Lua's own are sampled.
    pub lines: BTreeMap<(String, u32), u64>,
}

impl Profile {
    pub(super) fn add_runs(&mut self, key: (String, String), more: Runs) {
        let runs = self.runs.entry(key).or_default();
        runs.count += more.count;
        runs.instructions += more.instructions;
        (runs.most, runs.budget) = (runs.most.max(more.most), more.budget);
    }

    pub(super) fn add_line(&mut self, key: (String, u32), instructions: u64) {
        *self.lines.entry(key).or_default() += instructions;
    }

    pub fn plus(mut self, other: Profile) -> Profile {
        other.runs.into_iter().for_each(|(key, runs)| self.add_runs(key, runs));
        other.lines.into_iter().for_each(|(key, instructions)| self.add_line(key, instructions));
        self
    }
}
