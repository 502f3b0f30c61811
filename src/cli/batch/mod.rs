//! Plays many games without a display, on every core. `sim`, `arena` and `tune` share this.

mod statistics;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use indicatif::{ProgressBar, ProgressStyle};

use super::CommandError;
use crate::engine::FRAME_LIMIT;
use crate::lua::During;
use crate::mods::{Failure, Library, in_order, job_count};
use crate::round::{Round, Source};
use crate::script::{Player, Setup};
pub use statistics::{Histogram, wilson_interval};

#[derive(clap::Args)]
pub struct BatchArgs {
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    pub limit: FrameLimit,
}

#[derive(clap::Args)]
pub struct FrameLimit {
    /// Stop a game that is still going after this many frames, as a timeout
    #[arg(long, value_name = "N", default_value_t = 108_000, value_parser = clap::value_parser!(u32).range(..=i64::from(FRAME_LIMIT)))]
    pub max_frames: u32,
}

/// Seeds from one to another, both included.
#[derive(Clone, Debug)]
pub struct Seeds(pub RangeInclusive<u32>);

impl std::str::FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Seeds, String> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let seed =
            |text: &str| text.trim().parse::<u32>().map_err(|_| "write it as A..B, with seeds from 0 to 4294967295");
        let seeds = seed(first)?..=seed(last)?;
        if seeds.is_empty() { Err("the first seed is after the last".into()) } else { Ok(Seeds(seeds)) }
    }
}

impl Seeds {
    pub fn count(&self) -> u64 {
        u64::from(self.0.end() - self.0.start()) + 1
    }

    pub fn nth(&self, index: u64) -> u32 {
        self.0.start() + index as u32
    }
}

/// Loads a setup once, to refuse a fault that every game would have. Returns the player in each seat, since a stage may
/// bring bots of its own.
pub fn check_setup(setup: &Setup, library: &Library) -> Result<Vec<Player>, CommandError> {
    if setup.players.contains(&Player::Human) {
        return Err(CommandError::Usage("a person cannot play a headless game: name a bot, such as expert".into()));
    }
    match Round::load(setup, Source::Library(&library.muted())) {
        Err(Failure::Script(error)) if error.during != During::Load => Ok(setup.players.clone()),
        Err(failure) => Err(failure.into()),
        Ok(loaded) => {
            super::media::warn_of_faults(loaded.mode(), library);
            Ok(loaded.players().to_vec())
        }
    }
}

impl BatchArgs {
    /// Plays a game to its end, to a script's error or to the limit of frames.
    pub fn play(&self, setup: &Setup, library: &Library) -> Result<Round, Failure> {
        let mut round = Round::start(setup, library)?;
        self.play_out(&mut round);
        Ok(round)
    }

    /// As [`BatchArgs::play`], for a round that has been started.
    pub fn play_out(&self, round: &mut Round) {
        while !round.over() && round.frame() < self.limit.max_frames && round.step(&[]).is_ok() {}
    }

    pub fn jobs(&self) -> usize {
        job_count(self.jobs)
    }

    /// Calls `work` for each number below `count`, on every core, and passes the results to `take` in order.
    pub fn in_order<T: Send, E>(
        &self,
        count: u64,
        work: impl Fn(u64) -> T + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        in_order(self.jobs(), count, work, take)
    }
}

/// The bar is drawn on stderr, and only if that is a terminal.
pub fn progress_bar(count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left {msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(count).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
