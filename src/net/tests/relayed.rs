//! Machines that reach each other only through relays of the test's own, on loopback.

use std::net::SocketAddr;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use tokio::runtime::Runtime;

use super::{Party, game, person};
use crate::mods::Library;
use crate::net::events::SearchFailure;
use crate::net::transport::{EndpointRole, RelayState, TransportEvent};
use crate::net::wire::{LARGEST_TO_HOST, ToGuest, WireMessage};
use crate::net::{Code, NetworkSettings, OnlineError};

fn start_relay(runtime: &Runtime) -> (Server, String) {
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new(SocketAddr::from(([127, 0, 0, 1], 0))));
    let server = runtime.block_on(Server::spawn(config)).unwrap();
    let url = format!("http://{}", server.http_addr().unwrap());
    (server, url)
}

fn through(relays: &[&String]) -> NetworkSettings {
    NetworkSettings {
        relay_only: true,
        relays: relays.iter().map(ToString::to_string).collect(),
        ..NetworkSettings::default()
    }
}

#[test]
fn another_machine_with_the_codes_key_neither_cuts_guests_off_nor_passes_for_the_host() {
    let runtime = Runtime::new().unwrap();
    let (_server, relay) = start_relay(&runtime);
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(Some(home.path().into()));
    let mut party = Party::real(through(&[&relay])).with_host(game("versus", 2, &[]), vec![person("Ann")]);
    party.join_from(&library, vec![person("Bob")]);
    party.start();

    // The relay hands a key's traffic to whoever connected with it last.
    let own = party.machines[0].code().unwrap().keys().rendezvous;
    let (_, mut mock) = party.new_transport();
    mock.open(&through(&[&relay]), EndpointRole::Host { key: own, rendezvous: [1; 32] }, LARGEST_TO_HOST);
    party.until(|_| matches!(mock.next_event(), Some(TransportEvent::Opened { relay: RelayState::Reached(_), .. })));
    party.play_to(party.machines[0].last_match().round().frame() + 120);

    let code = party.machines[0].code().unwrap();
    party.add_guest(code, &Library::default(), Vec::new());
    party.until(|all| {
        if let Some(TransportEvent::Linked(link)) = mock.next_event() {
            link.send(ToGuest::Proof { salt: [0; 16], relay: None }.to_bytes());
        }
        all[2].error().is_some()
    });
    assert_eq!(party.machines[2].error(), Some(&OnlineError::NotFound(SearchFailure::Impostor)));

    party.machines.truncate(1);
    assert_eq!(party.join_from(&library, vec![person("Bob")]).error(), None, "a ticket needs no rendezvous");
}

#[test]
fn guests_find_the_host_among_relays_that_share_its_mark() {
    let runtime = Runtime::new().unwrap();
    let (_server, relay) = start_relay(&runtime);
    let mut others = std::iter::repeat_with(|| start_relay(&runtime));
    let (_other_server, other) = others.find(|(_, url)| Code::mark_of(url) == Code::mark_of(&relay)).unwrap();
    let mut party = Party::real(through(&[&relay])).with_host(game("versus", 3, &[]), vec![person("Ann")]);
    for relays in [[&other, &relay], [&relay, &other]] {
        party.settings = through(&relays);
        assert_eq!(party.join(vec![person("Bob")]).error(), None);
    }
    party.start();
    party.play_to(30);
}
