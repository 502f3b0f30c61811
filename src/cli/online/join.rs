//! `pillbox join`.

use std::net::SocketAddr;

use super::OnlineArgs;
use crate::cli::CommandResult;
use crate::mods::Library;
use crate::net::{Code, Network, Online};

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
        let people = Some(self.online.people(&library)?).filter(|_| !self.watch).unwrap_or_default();
        let network = self.online.network(&library)?;
        // A host on this very machine is no reason to listen to any other.
        let near = self.address.filter(|address| address.ip().is_loopback()).map(|it| SocketAddr::new(it.ip(), 0));
        let network = Network { address: self.address, bind: network.bind.or(near), ..network };
        let online = Online::join(network, self.code, people, &library);
        self.online.run(online, library)
    }
}
