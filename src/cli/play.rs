//! `pillbox play`, and `pillbox` alone.

use std::path::PathBuf;

use super::exec_args::{ExecArgs, Timing};
use super::game_args::GameArgs;
use super::{CommandError, CommandResult};
use crate::app::own_game::{GameIdentity, find_pack};
use crate::app::{self, Launch};
use crate::mods::{Library, catalogue};
use crate::script::{Player, random_seed};
use crate::store::check_destination;

/// Go straight into a game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox play my_mode.lua --seed 7 --set level=10 --kick directional")]
pub struct PlayCommand {
    /// A mode's name, or the path of a Lua file
    #[arg(default_value = catalogue().default_mode.as_str())]
    mode: String,

    /// Who takes the next seat: human, a bot, or "exec:COMMAND" for another program; give it once for each
    #[arg(long = "player", value_name = "human|BOT")]
    players: Vec<Player>,

    /// The seed, from 0 to 4294967295 [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,

    /// Write the game's replay to this file when it ends or is left
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    exec: ExecArgs,
}

impl PlayCommand {
    pub fn run(self, library: Library) -> CommandResult {
        open(self.exec.allow(&self.players, Timing::RealTime, &library), self.launch()?)
    }

    pub fn launch(self) -> Result<Launch, CommandError> {
        let mut setup = self.game.setup(&self.mode, self.seed.unwrap_or_else(random_seed));
        setup.players = self.players;
        if let Some(file) = &self.record {
            check_destination(file).map_err(CommandError::Usage)?;
        }
        Ok(Launch::Play(setup, self.record))
    }
}

pub fn title(library: Library) -> CommandResult {
    let Some(pack) = find_pack() else { return open(library, Launch::Title) };
    let id = GameIdentity::of(&pack).id;
    open(Library::for_own_game(pack, &id), Launch::Title)
}

pub fn open(library: Library, launch: Launch) -> CommandResult {
    app::run(library, launch).map_err(|error| match error {
        #[cfg(feature = "desktop")]
        app::Error::Usage(message) => CommandError::Usage(message),
        app::Error::Window(message) => CommandError::Failed(message),
    })
}
