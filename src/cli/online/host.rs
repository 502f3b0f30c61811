//! `pillbox host`.

use super::OnlineArgs;
use crate::cli::game_args::GameArgs;
use crate::cli::{CommandError, CommandResult};
use crate::mods::Library;
use crate::net::{Environment, Hosting, Online};
use crate::round::{Round, Source};
use crate::script::{MAX_SEATS, Player, random_seed};

/// Open a lobby that friends join by its code
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox host versus --seats 3 --set rounds=5")]
pub struct HostCommand {
    /// A mode's name, or the path of a Lua file or a pack
    mode: String,
    /// How many play, this machine's included [default: one more than this machine's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_SEATS as i64))]
    seats: Option<u8>,
    /// The first match's seed, from 0 to 4294967295 [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Let anyone on the local network join with no code
    #[arg(long, conflicts_with_all = ["no_relay", "relay_only"])]
    open: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    online: OnlineArgs,
}

impl HostCommand {
    pub fn run(self, library: Library) -> CommandResult {
        let library = self.online.allow_programs(&library);
        let people = self.online.people(&library)?;
        let seats = self.seats.map_or((people.len() + 1).min(MAX_SEATS), usize::from);
        if seats < people.len() {
            return Err(CommandError::Usage(format!("{} players do not fit in {seats} seats", people.len())));
        }
        let mut setup = self.game.setup(&self.mode, self.seed.unwrap_or_else(random_seed));
        setup.players = vec![Player::Human; seats];
        Round::start(&setup, Source::ModeOnly(&library.muted()))?;
        let hosting = Hosting { open: self.open, when_full: self.online.headless };
        let network = self.online.network(&library)?;
        if self.open && !network.local {
            return Err(CommandError::Usage("--open needs the local network, which your settings have off".into()));
        }
        let mut online = Online::host(Environment::real(network), hosting, people, &library);
        online.set_game(setup);
        self.online.run(online, library)
    }
}
