//! What `pillbox host` and `pillbox join` share.

mod headless;
mod host;
mod join;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

pub use host::HostCommand;
pub use join::JoinCommand;

use super::exec_args::{ExecArgs, Timing};
use super::{CommandError, CommandResult, tell};
use crate::app::Launch;
use crate::engine::FRAME_LIMIT;
use crate::mods::{Library, catalogue};
use crate::net::{Lag, NetworkSettings, Online, Participant};
use crate::round::Connection;
use crate::script::{BotRequest, MAX_SEATS, Player, describe_bot};
use crate::store::{SettingsFile, check_destination};

#[derive(clap::Args)]
struct OnlineArgs {
    /// Who takes this machine's next seat; give it once for each [default: human, or a bot if headless]
    #[arg(long = "player", value_name = "human|BOT")]
    players: Vec<Player>,
    /// The name of this machine's next player
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// Write the match's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Use this relay in place of those in your settings; give it once for each
    #[arg(long = "relay", value_name = "URL")]
    relays: Vec<String>,
    /// Contact no relay, and neither announce nor look for games
    #[arg(long, conflicts_with = "relays")]
    no_relay: bool,
    /// Send everything through the relay, so that the other end does not learn your address
    #[arg(long, conflicts_with_all = ["no_relay", "bind"])]
    relay_only: bool,
    /// Use only this address and port of this machine; port 0 is any
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<SocketAddr>,
    /// How long a match waits for a machine that has dropped
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(2..=600))]
    wait: u64,
    /// Act as if the line had this round trip in milliseconds, and lost this percentage
    #[arg(long, value_name = "MS,LOSS[,SEED]")]
    lag: Option<Lag>,
    /// Let bots play one match with no window, as soon as the seats are full
    #[arg(long)]
    headless: bool,
    /// Stop the match after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(FRAME_LIMIT)))]
    max_frames: Option<u32>,
    /// Print the code, and the result as `sim` does, as lines of JSON
    #[arg(long, requires = "headless")]
    json: bool,
    #[command(flatten)]
    exec: ExecArgs,
}

impl OnlineArgs {
    fn allow_programs(&self, library: &Library) -> Library {
        self.exec.allow(&self.players, Timing::RealTime, library)
    }

    fn network(&self, library: &Library) -> Result<NetworkSettings, CommandError> {
        let (mut file, settings) = SettingsFile::open(library.home());
        for warning in file.warnings() {
            tell(&warning);
        }
        let usual = NetworkSettings::of(&settings);
        let relays = if self.relays.is_empty() && !self.no_relay { usual.relays } else { self.relays.clone() };
        if self.relay_only && relays.is_empty() {
            return Err(CommandError::Failed("--relay-only needs a relay, and your settings have none".into()));
        }
        Ok(NetworkSettings {
            relays,
            local: usual.local && !self.no_relay,
            bind: self.bind,
            relay_only: self.relay_only,
            address: None,
            lag: self.lag,
            timeout: Duration::from_secs(self.wait),
        })
    }

    /// Also checks every other argument that can be checked before the network is touched.
    fn people(&self, library: &Library) -> Result<Vec<Participant>, CommandError> {
        if let Some(path) = &self.record {
            check_destination(path).map_err(CommandError::Usage)?;
        }
        for relay in &self.relays {
            NetworkSettings::check_relay(relay).map_err(CommandError::Usage)?;
        }
        let usual = [if self.headless { Player::Bot(catalogue().opponent_bot.clone()) } else { Player::Human }];
        let players = if self.players.is_empty() { &usual[..] } else { &self.players };
        if players.len() > MAX_SEATS {
            return Err(CommandError::Usage(format!("a game has at most {MAX_SEATS} seats")));
        }
        if self.headless && players.contains(&Player::Human) {
            return Err(CommandError::Usage("with --headless, each --player must be a bot".into()));
        }
        let mut people = Vec::new();
        for (place, player) in players.iter().enumerate() {
            let mut name = self.names.get(place).cloned().unwrap_or_default();
            if let Some(bot) = player.request() {
                if BotRequest::is_program(&bot) {
                    Connection::open(library, &bot)?;
                }
                let own_name = describe_bot(library, &bot)?.name;
                if name.is_empty() {
                    name = own_name;
                }
            }
            people.push(Participant { name, bot: player.request(), ..Participant::default() });
        }
        Ok(people)
    }

    fn run(self, mut online: Online, library: Library) -> CommandResult {
        if let Some(frame) = self.max_frames {
            online.stop_at(frame);
        }
        if self.headless {
            headless::play(online, &self)
        } else {
            super::play::open(library, Launch::Online(online.into(), self.record))
        }
    }
}
