//! Lets the players that a command line names be programs.

use std::time::Duration;

use crate::mods::{AllowedProgram, Library};
use crate::script::Player;

#[derive(clap::Args)]
pub struct ExecArgs {
    /// How long an "exec:COMMAND" player may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    exec_timeout: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// The game waits for each answer.
    Untimed,
    RealTime,
}

impl ExecArgs {
    /// Returns a library that can start the programs among `players`, which must come from the command line itself.
    pub fn allow(&self, players: &[Player], timing: Timing, library: &Library) -> Library {
        let requests = players.iter().filter(|player| player.is_program()).filter_map(Player::request);
        let allow =
            |request| AllowedProgram::new(request, Duration::from_secs(self.exec_timeout), timing == Timing::RealTime);
        library.with_programs(requests.map(allow).collect())
    }
}
