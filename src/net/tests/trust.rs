//! What a machine must show before the other end believes it.

use super::{Party, game, loopback, person, until};
use crate::mods::Library;
use crate::net::code::Identity;
use crate::net::transport::{Address, Event, HostSecrets, Key, Link, Transport};
use crate::net::wire::{LARGEST_TO_GUEST, LARGEST_TO_HOST, Message, ToGuest, ToHost, VERSION, Wishes};
use crate::net::{Network, Online};

/// The key that the host shows at its address.
fn host_key(party: &mut Party) -> Key {
    let mut transport = Transport::open(&loopback(), None, LARGEST_TO_GUEST);
    transport.probe(party.machines[0].addresses()[0]);
    let mut found = None;
    party.until(|_| {
        if let Some(Event::Probed(_, key)) = transport.next_event() {
            found = Some(key.unwrap());
        }
        found.is_some()
    });
    found.unwrap()
}

/// Links to the host, says these things, and gives what the host says until it hangs up.
fn visit(party: &mut Party, key: Key, messages: &[Vec<u8>]) -> Vec<ToGuest> {
    let mut transport = Transport::open(&loopback(), None, LARGEST_TO_GUEST);
    let mut link = None::<Link>;
    let mut replies = Vec::new();
    transport.dial(Address { key, direct: party.machines[0].addresses() });
    party.until(|_| {
        if let Some(Event::Linked(new)) = transport.next_event() {
            messages.iter().for_each(|message| new.send(message.clone()));
            link = Some(new);
        }
        replies.extend(link.as_mut().and_then(Link::receive).and_then(|bytes| ToGuest::from_bytes(&bytes)));
        link.as_ref().is_some_and(Link::is_closed)
    });
    replies
}

fn knock(version: &str, password: [u8; 16]) -> Vec<u8> {
    ToHost::Knock { version: version.into(), password }.to_bytes()
}

#[test]
fn nobody_gets_in_without_the_code_or_with_another_version() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    let key = host_key(&mut party);
    let keys = party.machines[0].code().unwrap().keys();
    let password = keys.password_for(&key);
    let wishes = ToHost::Wishes(Wishes::default()).to_bytes();
    for wrong in [[0; 16], keys.password_for(&[7; 32])] {
        let replies = visit(&mut party, key, &[knock(VERSION, wrong), wishes.clone()]);
        assert_eq!(replies, [ToGuest::Refused("the code is wrong".into())]);
    }
    assert_eq!(visit(&mut party, key, std::slice::from_ref(&wishes)), []);
    let versions = format!("the host has Pillbox {VERSION} and you have 9.0.0/4: both need the same");
    let replies = visit(&mut party, key, &[knock("9.0.0/4", password), wishes.clone()]);
    assert!(matches!(&replies[..], [ToGuest::Proof { .. }, ToGuest::Refused(why)] if *why == versions), "{replies:?}");
    for nonsense in [vec![0xff; 9], vec![1; LARGEST_TO_HOST + 1]] {
        visit(&mut party, key, &[knock(VERSION, password), wishes.clone(), nonsense]);
        party.until(|all| all[0].lobby().unwrap().members.len() == 1);
    }
    assert_eq!(party.join(vec![person("Bob")]).fault(), None);
}

#[test]
fn a_guest_tells_nothing_to_a_machine_that_has_the_code_and_the_salt_but_not_the_key() {
    let host = Identity::random().unwrap();
    // The key that the code itself gives, and any other.
    for own in [host.keys.rendezvous, [5; 32]] {
        let mut mock = Transport::open(&loopback(), Some(HostSecrets { own, rendezvous: own }), LARGEST_TO_HOST);
        let mut guest = None;
        let mut link = None;
        let mut heard = Vec::new();
        until(|| {
            match mock.next_event() {
                Some(Event::Open { address, .. }) => {
                    let network = Network { address: Some(address.direct[0]), ..loopback() };
                    guest = Some(Online::join(network, host.code, vec![person("Bob")], &Library::default()));
                }
                Some(Event::Linked(new)) => {
                    new.send(ToGuest::Proof { salt: host.salt, relay: None }.to_bytes());
                    new.send(ToGuest::Welcome(1).to_bytes());
                    link = Some(new);
                }
                _ => {}
            }
            if let Some(guest) = &mut guest {
                guest.tick(|_| Default::default());
            }
            heard.extend(link.as_mut().and_then(Link::receive).and_then(|bytes| ToHost::from_bytes(&bytes)));
            link.as_ref().is_some_and(Link::is_closed) && guest.as_ref().is_some_and(|it| it.fault().is_some())
        });
        assert!(guest.unwrap().fault().unwrap().starts_with("a machine that is not the host"));
        assert!(matches!(heard[..], [ToHost::Knock { .. }]), "{heard:?}");
    }
}
