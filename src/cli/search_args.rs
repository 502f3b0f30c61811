//! The flags of the commands that search for errors.

use std::num::NonZeroUsize;

use crate::mods::job_count;
use crate::scenario::SearchSettings;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Seeds the search for errors. Another seed tries other games
    #[arg(long, value_name = "N", default_value_t = SearchSettings::default().seed)]
    seed: u32,
    /// How long to search, as a percentage of the usual, up to 100000
    #[arg(long, value_name = "PERCENT", default_value_t = SearchSettings::default().effort)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=100_000))]
    effort: u64,
    /// How many cores to use. The output is the same with any number [default: all]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl SearchArgs {
    pub fn with_effort(effort: u64) -> SearchArgs {
        SearchArgs { seed: SearchSettings::default().seed, effort, jobs: None }
    }

    pub fn settings(&self) -> SearchSettings {
        SearchSettings { seed: self.seed, jobs: job_count(self.jobs), effort: self.effort }
    }
}
