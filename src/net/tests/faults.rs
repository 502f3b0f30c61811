use std::time::Duration;

use super::{Party, bot, game, loopback, person, until, write};
use crate::engine::Buttons;
use crate::net::transport::{Address, Event, Link, Transport, key_of};
use crate::net::wire::{LARGEST_TO_GUEST, LARGEST_TO_HOST, Message, ToGuest, ToHost, VERSION, Wishes};
use crate::net::{Ending, Network};

/// Links to the host, says these things, and gives what the host says until it hangs up.
fn visit(party: &mut Party, messages: &[Vec<u8>]) -> Vec<ToGuest> {
    let key = key_of(&party.machines[0].code().unwrap().keys().host);
    let (mut transport, mut link, mut replies) =
        (Transport::open(&loopback(), None, LARGEST_TO_GUEST), None::<Link>, Vec::new());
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

#[test]
fn nobody_gets_in_without_the_code_or_with_another_version() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    let password = party.machines[0].code().unwrap().keys().password;
    let knock = |version: &str, password| ToHost::Knock { version: version.into(), password }.to_bytes();
    let wishes = ToHost::Wishes(Wishes::default()).to_bytes();
    let refusal = |why: &str| [ToGuest::Refused(why.into())];
    assert_eq!(visit(&mut party, &[knock(VERSION, [0; 16]), wishes.clone()]), refusal("the code is wrong"));
    assert_eq!(visit(&mut party, std::slice::from_ref(&wishes)), []);
    let versions = format!("the host has Pillbox {VERSION} and you have 9.0.0/4: both need the same");
    assert_eq!(visit(&mut party, &[knock("9.0.0/4", password), wishes.clone()]), refusal(&versions));
    for nonsense in [vec![0xff; 9], vec![1; LARGEST_TO_HOST + 1]] {
        visit(&mut party, &[knock(VERSION, password), wishes.clone(), nonsense]);
        party.until(|all| all[0].lobby().unwrap().members.len() == 1);
    }
    assert_eq!(party.join(vec![person("Bob")]).fault(), None);
}

#[test]
fn a_full_lobby_takes_only_spectators() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    assert_eq!(party.join(vec![person("Bob"), person("Cy")]).fault(), Some("the lobby is full, but you can watch"));
    assert_eq!(party.join(vec![person("Bob")]).fault(), None);
    assert_eq!(party.join(vec![person("Cy")]).fault(), Some("the lobby is full, but you can watch"));
    assert_eq!(party.join(Vec::new()).fault(), None);
}

#[test]
fn a_desync_names_its_frame_for_everyone() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(30);
    let round = party.machines[1].current().unwrap().round();
    let frame = round.frame() + 1;
    round.seat(0).game.borrow_mut().end(crate::engine::Status::Lost);
    party.play_out();
    for current in party.machines.iter().map(|machine| machine.current().unwrap()) {
        assert_eq!(current.fault(), Some(format!("the game went differently on two machines at frame {frame}")));
        assert!(current.round().frame() < frame + 120);
    }
}

#[test]
fn a_scripts_error_ends_the_match_alike_for_all() {
    let desk = tempfile::tempdir().unwrap();
    let text = "return { extends = 'versus', on_frame = function(game) assert(game.frame < 50, 'boom') end }";
    let mut party = Party::new(game(&write(desk.path(), "faulty.lua", text), 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_out();
    assert!(party.machines.iter().all(|machine| machine.current().unwrap().fault().unwrap().contains("boom")));
    assert_eq!(party.replay().summary.frames, 50);
}

#[test]
fn the_host_leaving_ends_the_match_with_one_replay() {
    let mut party = Party::new(game("versus", 3, &[]), vec![bot("easy")]);
    party.join(vec![bot("normal")]);
    party.join(vec![bot("hard")]);
    party.start();
    party.play_to(100);
    party.machines[0].leave();
    party.until(|all| all[1..].iter().all(|guest| guest.fault() == Some("the host has left")));
    assert_eq!(party.machines[1].current().unwrap().ending(), Some(Ending::HostLeft));
    assert!(party.replay().summary.frames >= 100);
}

#[test]
fn the_rest_go_on_at_once_when_a_guest_says_goodbye() {
    let mut party = Party::new(game("versus", 2, &[]), vec![bot("hard")]);
    party.machines[0].stop_at(400);
    party.join(vec![person("Bob")]);
    party.buttons = Buttons::LEFT;
    party.start();
    party.play_to(50);
    party.machines.pop();
    party.play_out();
    assert_eq!(party.machines[0].take_notices(), ["Bob has left"]);
    let tape = party.machines[0].current().unwrap().round().tape().unwrap();
    assert_eq!(Vec::from_iter(tape.tracks[1].iter().map(|(input, _)| input.buttons)), [Buttons::LEFT, Buttons::NONE]);
    assert_eq!(party.replay().summary.frames, 400);
}

#[test]
fn a_silent_host_is_waited_for_and_then_given_up() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.network = Network { patience: Duration::from_secs(5), ..loopback() };
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(10);
    let (guest, mut waited) = (&mut party.machines[1], false);
    until(|| {
        guest.tick(|_| Default::default());
        waited |= guest.waiting().is_some_and(|text| text.starts_with("Waiting for the host"));
        guest.fault().is_some()
    });
    assert!(waited && guest.fault() == Some("the connection to the host is lost"));
}
