//! `pillbox join`.

use std::net::SocketAddr;

use super::OnlineArgs;
use crate::cli::CommandResult;
use crate::mods::Library;
use crate::net::{Code, Environment, Online};

/// Join a friend's lobby
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox join 7KQ2-M9XD-4TBWH")]
pub struct JoinCommand {
    /// The code that the host has sent you
    code: Code,
    /// The host's address and port, for when no relay or local network leads there
    #[arg(long, value_name = "ADDRESS", conflicts_with = "relay_only")]
    address: Option<SocketAddr>,
    /// Take no seat
    #[arg(long, conflicts_with = "players")]
    watch: bool,
    #[command(flatten)]
    online: OnlineArgs,
}

impl JoinCommand {
    pub fn run(self, library: Library) -> CommandResult {
        let library = self.online.allow_programs(&library);
        let mut people = self.online.people(&library)?;
        if self.watch {
            people.clear();
        }
        let mut network = self.online.network(&library)?;
        network.address = self.address;
        // A host on this same machine is reached over loopback, so no other interface is opened.
        if let Some(address) = self.address.filter(|address| address.ip().is_loopback()) {
            network.bind.get_or_insert(SocketAddr::new(address.ip(), 0));
        }
        let online = Online::join(Environment::real(network), self.code, people, &library);
        self.online.run(online, library)
    }
}
