//! Greetings, and what else the members of a lobby learn of each other.

use super::{Machine, Party, bot, game, person};
use crate::net::wire::{ToHost, WireMessage};
use crate::net::{Greeting, OnlineEvent};

fn heard(machine: &Machine) -> Vec<(&str, Greeting)> {
    let mut heard = Vec::new();
    for event in &machine.events {
        if let OnlineEvent::Greeted(sender, greeting) = event {
            heard.push((sender.name.as_str(), *greeting));
        }
    }
    heard
}

fn ann_and_bob() -> Party {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party
}

#[test]
fn everyone_sees_a_greeting_beside_its_sender_for_a_while() {
    let mut party = ann_and_bob();
    party.join(Vec::new()).set_spectator_name("Cy\n");
    for (index, greeting) in [Greeting::Hello, Greeting::GoodLuck, Greeting::OneMoment].into_iter().enumerate() {
        party.machines[index].greet(greeting);
        party.run_seconds(1);
    }
    for machine in &party.machines {
        let expected = [("Ann", Greeting::Hello), ("Bob", Greeting::GoodLuck), ("Cy", Greeting::OneMoment)];
        assert_eq!(heard(machine), expected);
        assert_eq!(machine.lobby().unwrap().members[1].greeting, Some(Greeting::GoodLuck));
    }
    party.run_seconds(6);
    assert!(party.machines[2].lobby().unwrap().members.iter().all(|member| member.greeting.is_none()));
}

#[test]
fn the_host_passes_on_one_greeting_every_two_seconds_and_the_latest_arrives() {
    let mut party = ann_and_bob();
    for tick in 0..170 {
        party.machines[1].greet(Greeting::ALL[tick % 7 % 5]);
        party.tick();
    }
    party.machines[1].greet(Greeting::Goodbye);
    party.run_seconds(4);
    let heard = heard(&party.machines[0]);
    assert_eq!(heard.len(), 3, "{heard:?}");
    assert_eq!(heard[2], ("Bob", Greeting::Goodbye));
}

#[test]
fn a_greeting_is_one_number_and_no_other_number_is_read() {
    let mut bytes = ToHost::Greet(Greeting::Hello).to_bytes();
    assert_eq!(bytes.len(), 2);
    for number in 0..=u8::MAX {
        bytes[1] = number;
        assert_eq!(ToHost::from_bytes(&bytes), Greeting::ALL.get(usize::from(number)).copied().map(ToHost::Greet));
    }
}

#[test]
fn greetings_pass_before_and_after_a_match_and_leave_its_replay_alone() {
    let play = |greets: bool| {
        let mut party = Party::new(game("versus", 2, &[]), vec![bot("easy")]);
        party.machines[0].stop_at(300);
        party.join(vec![bot("normal")]);
        let greet = |party: &mut Party, greeting| {
            if greets {
                party.machines[1].greet(greeting);
            }
        };
        party.start();
        greet(&mut party, Greeting::GoodLuck);
        party.play_to(100);
        greet(&mut party, Greeting::OneMoment);
        party.play_out();
        greet(&mut party, Greeting::GoodGame);
        party.run_seconds(3);
        party
    };
    let party = play(true);
    assert_eq!(heard(&party.machines[0]), [("Normal", Greeting::GoodLuck), ("Normal", Greeting::GoodGame)]);
    assert_eq!(party.replay().summary.hash, play(false).replay().summary.hash);
}

#[test]
fn everyone_learns_who_wants_a_rematch_and_who_is_awaited() {
    let mut party = ann_and_bob();
    party.join(Vec::new());
    party.machines[0].stop_at(30);
    party.start();
    party.play_out();
    party.run_seconds(1);
    party.machines[1].set_ready(true);
    party.run_seconds(1);
    for machine in &party.machines {
        assert_eq!(machine.last_match().frame_limit_reached(), Some(30));
        let players = machine.lobby().unwrap().deciding_members().map(|member| (member.name.as_str(), member.ready));
        assert_eq!(Vec::from_iter(players), [("Ann", false), ("Bob", true)]);
    }
}
