//! `pillbox sim`.

mod profile;
mod result;
mod summary;

use std::io::{self, Write};

use super::batch::{BatchArgs, Seeds, check_setup, progress_bar};
use super::exec_args::{ExecArgs, Timing};
use super::game_args::GameArgs;
use super::recordings::Recordings;
use super::{CommandError, CommandResult, tell};
use crate::lua::Profile;
use crate::mods::Library;
use crate::round::Round;
use crate::script::{Player, Setup};
pub use result::GameResult;
use summary::SimSummary;

/// How many errors are printed. The rest are only counted.
const ERRORS_SHOWN: u64 = 3;

/// Let bots play many games, with no display
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox sim classic --player expert --set level=20 --set levels=1 --seeds 1..200")]
pub struct SimCommand {
    /// A mode's name, or the path of a Lua file
    mode: String,

    /// The bot in the next seat, or "exec:COMMAND" for another program; give it once for each
    #[arg(long = "player", value_name = "BOT", required = true)]
    players: Vec<Player>,

    /// The seeds to play, B included
    #[arg(long, value_name = "A..B", default_value = "1..100")]
    seeds: Seeds,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    recordings: Recordings,

    /// Print a line of JSON for each game, in seed order; the summary then goes to stderr
    #[arg(long)]
    json: bool,

    /// Then show on stderr how many instructions the scripts used, by call and by line
    #[arg(long)]
    profile: bool,
}

impl SimCommand {
    pub fn run(mut self, library: &Library) -> CommandResult {
        let library = &self.exec.allow(&self.players, Timing::Untimed, library);
        self.players = check_setup(&self.setup(self.seeds.nth(0)), library)?;
        self.recordings.make_folder()?;
        let bar = progress_bar(self.seeds.count());
        let mut summary = SimSummary::new(self.players.len());
        let mut profile = Profile::default();
        let library = &if self.profile { library.profiled() } else { library.clone() };
        let play = |index| self.play(self.seeds.nth(index), library);
        self.batch.in_order(self.seeds.count(), play, |result| -> CommandResult {
            let (result, spent) = result?;
            profile = std::mem::take(&mut profile).plus(spent);
            summary.add(&result);
            if let Some(error) = &result.error
                && summary.errors <= ERRORS_SHOWN
            {
                bar.suspend(|| tell(&format!("seed {}: {error}", result.seed)));
            }
            if self.json {
                let line = serde_json::to_string(&result).map_err(io::Error::from)?;
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            }
            bar.inc(1);
            Ok(())
        })?;
        drop(bar);
        if self.json {
            tell(&summary.to_string())
        } else {
            writeln!(io::stdout(), "{summary}")?
        }
        if self.profile {
            tell(&profile::tables(&profile));
        }
        if summary.errors == 0 { Ok(()) } else { Err(CommandError::Reported) }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn debug_target(self) -> crate::debug::Target {
        let setup = Setup { record: false, ..self.setup(self.seeds.nth(0)) };
        crate::debug::Target::Games {
            setup: Box::new(setup),
            seeds: self.seeds.0,
            max_frames: self.batch.limit.max_frames,
        }
    }

    fn setup(&self, seed: u32) -> Setup {
        Setup { players: self.players.clone(), record: self.recordings.wanted(), ..self.game.setup(&self.mode, seed) }
    }

    fn play(&self, seed: u32, library: &Library) -> Result<(GameResult, Profile), CommandError> {
        let played = self.batch.play(&self.setup(seed), library);
        let (round, error) = match &played {
            Ok(round) => (Some(round), round.error().map(ToString::to_string)),
            Err(failure) => (None, Some(failure.to_string())),
        };
        if let Some(round) = round {
            self.recordings.save(round, &[])?;
        }
        Ok((GameResult::of(seed, &self.players, round, error), round.map(Round::profile).unwrap_or_default()))
    }
}
