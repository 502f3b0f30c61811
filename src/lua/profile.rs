//! A profile of the instructions that scripts use, by hook and by line.

use std::collections::BTreeMap;

/// Totals over all the runs of one hook or other entry point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Runs {
    pub count: u64,
    pub instructions: u64,
    /// The most instructions in one run.
    pub most: u64,
    pub budget: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Keyed by the script and what it was run for.
    pub runs: BTreeMap<(String, String), Runs>,
    /// Instructions, by script and line. The costs of API calls are exact, and Lua's own instructions are sampled.
    pub lines: BTreeMap<(String, u32), u64>,
}

impl Profile {
    pub(super) fn add_runs(&mut self, key: (String, String), more: Runs) {
        let runs = self.runs.entry(key).or_default();
        runs.count += more.count;
        runs.instructions += more.instructions;
        runs.most = runs.most.max(more.most);
        runs.budget = more.budget;
    }

    pub(super) fn add_line(&mut self, key: (String, u32), instructions: u64) {
        *self.lines.entry(key).or_default() += instructions;
    }

    pub fn plus(mut self, other: Profile) -> Profile {
        for (key, runs) in other.runs {
            self.add_runs(key, runs);
        }
        for (key, instructions) in other.lines {
            self.add_line(key, instructions);
        }
        self
    }
}
