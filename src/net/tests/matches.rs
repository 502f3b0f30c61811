//! Matches on slow and lossy lines.

use super::simulation::{Line, address_of};
use super::{Party, bot, game, person};
use crate::engine::{Buttons, Game, Phase};
use crate::net::MatchEnding;

fn on_slow_line() -> Party {
    Party::simulated(Line::new(150, 5), 3).with_host(game("versus", 2, &[]), vec![bot("hard")])
}

#[test]
fn a_key_press_moves_the_capsule_on_the_next_frame_of_a_slow_line() {
    let mut party = on_slow_line();
    party.join(vec![person("Bob")]);
    party.start();
    // By then the capsule has left the neck of the bottle, and has room to move.
    party.play_to(30);
    let own = |party: &Party| party.machines[1].last_match().games()[1].clone();
    let column = |game: &Game| game.capsule().unwrap().pose().x;
    let before = own(&party);
    assert_eq!(before.phase(), Phase::Control);
    party.buttons = Buttons::LEFT;
    party.until(|all| all[1].last_match().games()[1].frame() > before.frame());
    let after = own(&party);
    assert_eq!((after.frame(), column(&after)), (before.frame() + 1, column(&before) - 1));
    assert!(party.machines[1].last_match().round().frame() < after.frame(), "that frame was no prediction");
}

#[test]
fn every_frame_of_every_seat_is_shown_once_and_others_only_as_confirmed() {
    let mut party = on_slow_line();
    party.machines[0].stop_at(400);
    party.join(vec![person("Bob")]);
    party.start();
    let mut seen = [0, 0];
    for tick in 0..1000 {
        party.buttons = Buttons(tick / 9 % 3);
        party.tick();
        let guest = &party.machines[1];
        for view in &guest.views {
            for (seen, game) in seen.iter_mut().zip(view) {
                assert!([*seen, *seen + 1].contains(&game.frame()), "{} after {seen}", game.frame());
                *seen = game.frame();
            }
        }
        assert!(seen[0] <= guest.last_match().round().frame());
    }
    assert_eq!(seen, [400, 400]);
    party.replay();
}

fn play_on(line: Line) {
    const FRAMES: u32 = 1200;
    for seats in 2..=4 {
        let mut party = Party::simulated(line, seats as u32).with_host(game("versus", seats, &[]), vec![bot("hard")]);
        party.machines[0].stop_at(FRAMES);
        for _ in 1..seats {
            party.join(vec![bot("hard")]);
        }
        party.start();
        party.play_to(1);
        let ticks = party.play_out();
        assert!(ticks < FRAMES + FRAMES / 25, "{seats} seats took {ticks} ticks");
        assert_eq!(party.replay().summary.frames, FRAMES);
        for (seat, machine) in party.machines.iter().enumerate() {
            assert_eq!(machine.last_match().stats().stalls, 0);
            assert!(machine.last_match().games()[seat].capsules() > 2);
        }
    }
}

#[test]
fn two_three_and_four_agree_with_no_stall_at_150_ms_with_5_percent_lost() {
    play_on(Line::new(150, 5));
}

#[test]
fn two_three_and_four_agree_with_no_stall_at_300_ms_with_10_percent_lost() {
    play_on(Line::new(300, 10));
}

#[test]
fn one_seed_gives_one_run() {
    let run = || {
        let mut party = on_slow_line();
        party.machines[0].stop_at(200);
        party.join(vec![bot("easy")]);
        party.start();
        (party.play_out(), party.machines[1].last_match().stats())
    };
    assert_eq!(run(), run());
}

#[test]
fn a_late_spectator_ends_with_the_same_replay_as_two_players_of_one_machine() {
    let mut party = Party::new(game("versus", 3, &[]), vec![bot("normal")]);
    party.machines[0].stop_at(900);
    party.join(vec![bot("easy"), bot("hard")]);
    party.start();
    party.play_to(300);
    party.join(Vec::new());
    party.play_out();
    let spectator = party.machines[2].last_match();
    assert_eq!(spectator.people(), [0; 0]);
    assert_eq!(spectator.round().players()[2].request().as_deref(), Some("hard"));
    assert_eq!(party.replay().summary.frames, 900);
}

#[test]
fn guests_contact_only_the_host_and_never_learn_of_each_others_addresses_or_keys() {
    let mut party = Party::simulated(Line::new(100, 5), 1).with_host(game("versus", 3, &[]), vec![bot("easy")]);
    party.machines[0].stop_at(200);
    for people in [vec![bot("easy")], vec![bot("easy")], Vec::new()] {
        party.join(people);
    }
    party.start();
    party.play_out();
    assert_eq!(party.replay().summary.frames, 200);
    let traffic = |index: usize| party.simulation().traffic(party.machines[index].id);
    for guest in 1..4 {
        let own = traffic(guest);
        assert!(own.contacted.iter().all(|address| party.machines[0].addresses().contains(address)));
        let received = own.received.concat();
        for other in (1..4).filter(|&other| other != guest) {
            let ip = address_of(party.machines[other].id).ip();
            let packed_ip = postcard::to_allocvec(&ip).unwrap();
            for secret in [&traffic(other).key[..], &packed_ip, ip.to_string().as_bytes()] {
                assert!(!received.windows(secret.len()).any(|bytes| bytes == secret));
            }
        }
    }
}

#[test]
fn damaged_datagrams_end_a_match_and_never_hang_it() {
    for seed in 0..8 {
        let line = Line { damage: 10, ..Line::new(60, 0) };
        let mut party = Party::simulated(line, seed).with_host(game("versus", 2, &[]), vec![person("Ann")]);
        party.machines[0].stop_at(200);
        party.join(vec![person("Bob")]);
        party.buttons = Buttons::LEFT;
        party.start();
        party.play_out();
        let host = party.machines[0].last_match();
        let own_track = &host.round().input_log().unwrap().tracks[0];
        assert!(own_track.iter().all(|(input, _)| input.buttons == Buttons::LEFT), "the host's inputs were changed");
        if party.machines.iter().all(|machine| machine.last_match().ending() == Some(MatchEnding::Played)) {
            party.replay();
        }
    }
}

#[test]
fn questions_are_answered_by_bots_and_keys_on_a_slow_line() {
    let folder = tempfile::tempdir().unwrap();
    let shop = "return { extends = 'versus', on_lock = function(game)
        game:ask({ choices = { 'Tonic', 'Syrup' } }, function(_, number) game:show('Taken', number) end)
      end }";
    let mode = super::write(folder.path(), "shop.lua", shop);
    let mut party = Party::simulated(Line::new(150, 5), 3).with_host(game(&mode, 2, &[]), vec![bot("hard")]);
    party.machines[0].stop_at(900);
    party.join(vec![person("Bob")]);
    party.start();
    for tick in 0..1200 {
        party.buttons = [Buttons::RIGHT, Buttons::NONE, Buttons::NONE, Buttons::HARD_DROP][tick / 11 % 4];
        party.tick();
    }
    party.replay();
    for game in party.machines[1].last_match().games() {
        assert!(game.capsules() > 3 && game.display.figures.iter().any(|(label, _)| label == "Taken"));
    }
}
