//! What a machine must show before the other end believes it. These tests run on the real transport too.

use super::simulation::Line;
use super::{Party, game, person};
use crate::mods::Library;
use crate::net::NetworkSettings;
use crate::net::code::{Identity, Password, PeerKey};
use crate::net::transport::{EndpointRole, PeerAddress, PeerLink, Transport, TransportEvent};
use crate::net::wire::{GuestStatus, LARGEST_TO_GUEST, LARGEST_TO_HOST, ToGuest, ToHost, VERSION, WireMessage};

fn loopback() -> NetworkSettings {
    NetworkSettings { bind: Some(([127, 0, 0, 1], 0).into()), ..NetworkSettings::default() }
}

fn on_both_networks() -> [Party; 2] {
    [Party::simulated(Line::new(20, 0), 1), Party::real(loopback())]
}

fn guest_transport(party: &Party) -> Box<dyn Transport> {
    let (_, mut transport) = party.new_transport();
    transport.open(&loopback(), EndpointRole::Guest, LARGEST_TO_GUEST);
    transport
}

/// The key that the host shows at its address.
fn host_key(party: &mut Party) -> PeerKey {
    let mut transport = guest_transport(party);
    transport.probe(party.machines[0].addresses()[0]);
    let mut found = None;
    party.until(|_| {
        if let Some(TransportEvent::Probed(_, key)) = transport.next_event() {
            found = Some(key.unwrap());
        }
        found.is_some()
    });
    found.unwrap()
}

/// Links to the host, sends these messages, and returns what the host sends until it closes the link.
fn visit(party: &mut Party, key: PeerKey, messages: &[Vec<u8>]) -> Vec<ToGuest> {
    let mut transport = guest_transport(party);
    let mut link: Option<Box<dyn PeerLink>> = None;
    let mut replies = Vec::new();
    transport.dial(PeerAddress { key, direct: party.machines[0].addresses().into() });
    party.until(|_| {
        if let Some(TransportEvent::Linked(new)) = transport.next_event() {
            for message in messages {
                new.send(message.clone());
            }
            link = Some(new);
        }
        let Some(link) = &mut link else { return false };
        replies.extend(link.receive().and_then(|bytes| ToGuest::from_bytes(&bytes)));
        link.is_closed()
    });
    replies
}

fn hello(version: &str, password: Password) -> Vec<u8> {
    ToHost::Hello { version: version.into(), password }.to_bytes()
}

#[test]
fn nobody_gets_in_without_the_code_or_with_another_version() {
    for party in on_both_networks() {
        let mut party = party.with_host(game("versus", 2, &[]), vec![person("Ann")]);
        let key = host_key(&mut party);
        let keys = party.machines[0].code().unwrap().keys();
        let password = keys.password_for(&key);
        let status = ToHost::Status(GuestStatus::default()).to_bytes();
        for wrong in [[0; 16], keys.password_for(&[7; 32])] {
            let replies = visit(&mut party, key, &[hello(VERSION, wrong), status.clone()]);
            assert_eq!(replies, [ToGuest::Refused("the code is wrong".into())]);
        }
        assert_eq!(visit(&mut party, key, std::slice::from_ref(&status)), []);
        let versions = format!("the host has Pillbox {VERSION} and you have 9.0.0/4: both need the same");
        let replies = visit(&mut party, key, &[hello("9.0.0/4", password), status.clone()]);
        assert!(
            matches!(&replies[..], [ToGuest::Proof { .. }, ToGuest::Refused(why)] if *why == versions),
            "{replies:?}"
        );
        for nonsense in [vec![0xff; 9], vec![1; LARGEST_TO_HOST + 1]] {
            visit(&mut party, key, &[hello(VERSION, password), status.clone(), nonsense]);
            party.until(|all| all[0].lobby().unwrap().members.len() == 1);
        }
        assert_eq!(party.join(vec![person("Bob")]).error(), None);
    }
}

#[test]
fn a_guest_tells_nothing_to_a_machine_that_has_the_code_and_the_salt_but_not_the_key() {
    let host = Identity::random().unwrap();
    // The key that the code itself gives, and any other.
    for key in [host.keys.rendezvous, [5; 32]] {
        for mut party in on_both_networks() {
            let (_, mut mock) = party.new_transport();
            mock.open(&loopback(), EndpointRole::Host { key, rendezvous: key }, LARGEST_TO_HOST);
            let mut address = None;
            party.until(|_| {
                if let Some(TransportEvent::Opened { addresses, .. }) = mock.next_event() {
                    address = Some(addresses[0]);
                }
                address.is_some()
            });
            party.settings.address = address;
            party.add_guest(host.code, &Library::default(), vec![person("Bob")]);
            let mut link = None;
            let mut heard = Vec::new();
            party.until(|all| {
                if let Some(TransportEvent::Linked(new)) = mock.next_event() {
                    new.send(ToGuest::Proof { salt: host.salt, relay: None }.to_bytes());
                    new.send(ToGuest::Welcome { id: 1, is_match_running: false }.to_bytes());
                    link = Some(new);
                }
                let Some(link) = &mut link else { return false };
                heard.extend(link.receive().and_then(|bytes| ToHost::from_bytes(&bytes)));
                link.is_closed() && all[0].error().is_some()
            });
            assert!(party.machines[0].error_message().unwrap().starts_with("a machine that is not the host"));
            assert!(matches!(heard[..], [ToHost::Hello { .. }]), "{heard:?}");
        }
    }
}
