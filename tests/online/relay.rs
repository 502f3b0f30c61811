//! A relay of the test's own.

use std::net::SocketAddr;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use tokio::runtime::Runtime;

pub struct Relay {
    pub url: String,
    _server: Server,
    _runtime: Runtime,
}

impl Relay {
    pub fn at(address: &str) -> Relay {
        let runtime = Runtime::new().unwrap();
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new(address.parse::<SocketAddr>().unwrap()));
        let server = runtime.block_on(Server::spawn(config)).unwrap();
        Relay { url: format!("http://{}", server.http_addr().unwrap()), _server: server, _runtime: runtime }
    }
}
