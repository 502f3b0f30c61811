//! Machines that are cut off, frozen or killed during a match.

use std::time::Duration;

use super::simulation::Line;
use super::{Party, bot, game, named_bot, person, player_folder};
use crate::mods::Library;
use crate::net::wire::Rejection;
use crate::net::{MatchEnding, OnlineError};

const FRAMES: u32 = 600;

/// The last guest is Cy, whose ticket is in `library`.
fn three_playing(library: &Library) -> Party {
    let mut party = Party::simulated(Line::new(80, 2), 4).with_host(game("versus", 3, &[]), vec![bot("normal")]);
    party.machines[0].stop_at(FRAMES);
    party.join(vec![named_bot("Bob", "hard")]);
    party.join_from(library, vec![named_bot("Cy", "hard")]);
    party.start();
    party.play_to(30);
    party
}

#[test]
fn the_rest_agree_after_a_guest_is_killed() {
    let mut party = three_playing(&Library::default());
    party.kill(2);
    party.run_seconds(29);
    assert!(party.machines.iter().all(|machine| machine.last_match().round().frame() < 60), "the match did not wait");
    party.play_out();
    assert!(party.machines[1].has_waited_for("Cy"));
    assert!(party.machines[1].notices().contains(&"Cy did not come back"));
    assert_eq!(party.replay().summary.frames, FRAMES);
}

#[test]
fn a_killed_guest_gets_its_seat_back_by_its_ticket() {
    let (_home, library) = player_folder();
    let mut party = three_playing(&library);
    party.kill(2);
    party.run_seconds(3);
    party.join_from(&library, vec![named_bot("Another", "hard")]);
    party.play_out();
    assert_eq!(party.replay().summary.frames, FRAMES);
    assert!(party.machines[2].last_match().stats().frames > FRAMES - 60);
}

/// The second cut outlasts the links, which are then made again.
#[test]
fn a_machine_that_is_cut_off_for_a_while_plays_on() {
    for (seconds, matches_started) in [(5, 1), (13, 2)] {
        for (cut, waiting, name) in [(2, 0, "Cy"), (0, 2, "the host")] {
            let mut party = three_playing(&Library::default());
            party.set_cut_off(cut, true);
            party.run_seconds(seconds);
            party.set_cut_off(cut, false);
            party.play_out();
            assert!(party.machines[waiting].has_waited_for(name));
            assert_eq!(party.machines[2].matches_started(), matches_started);
            assert_eq!(party.replay().summary.frames, FRAMES);
        }
    }
}

#[test]
fn seeded_cuts_of_any_machine_end_in_one_replay() {
    for seed in 0..6 {
        let mut random = crate::engine::Random::new(seed, 9);
        let mut party = Party::simulated(Line::new(200, 8), seed).with_host(game("versus", 3, &[]), vec![bot("easy")]);
        party.machines[0].stop_at(FRAMES);
        for people in [vec![bot("easy")], vec![bot("easy")], Vec::new()] {
            party.join(people);
        }
        party.start();
        for _ in 0..3 {
            let machine = random.below(4) as usize;
            party.set_cut_off(machine, true);
            party.run_seconds(if machine == 3 { 1 } else { 1 + random.below(14) as u32 });
            party.set_cut_off(machine, false);
            party.run_seconds(2);
        }
        party.play_out();
        assert!(
            party.machines.iter().all(|machine| machine.last_match().ending() == Some(MatchEnding::Played)),
            "{seed}"
        );
        assert_eq!(party.replay().summary.frames, FRAMES);
    }
}

#[test]
fn a_newcomer_of_the_same_name_does_not_get_the_seat_of_a_player_who_is_away() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.machines[0].stop_at(240);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(1);
    party.set_cut_off(1, true);
    party.until(|all| all[0].has_waited_for("Bob"));
    assert_eq!(party.join(vec![person("Bob")]).error(), Some(&OnlineError::Rejected(Rejection::NoSeat)));
    party.machines.pop();
    party.set_cut_off(1, false);
    party.play_out();
    assert_eq!(party.replay().summary.frames, 240);
}

#[test]
fn a_guest_that_is_killed_in_the_lobby_comes_back_to_one_seat() {
    let (_home, library) = player_folder();
    let mut party = Party::new(game("versus", 3, &[]), vec![person("Sam")]);
    party.machines[0].stop_at(60);
    party.join_from(&library, vec![person("Sam")]);
    party.kill(1);
    party.join_from(&library, vec![person("Sam_2")]);
    party.join(vec![person("Cy")]);
    party.start();
    party.play_out();
    assert_eq!(party.machines[0].last_match().names(), ["Sam", "Sam_2", "Cy"]);
    party.replay();
}

#[test]
fn a_killed_host_leaves_its_guests_a_replay() {
    let mut party = three_playing(&Library::default());
    party.kill(0);
    party.play_out();
    while let Some(guest) = party.machines.last() {
        assert_eq!(guest.last_match().ending(), Some(MatchEnding::HostLeft));
        assert_eq!(guest.error(), Some(&OnlineError::HostLost));
        let mut alone = Party::real(party.settings.clone());
        alone.machines.extend(party.machines.pop());
        assert!(alone.replay().summary.frames >= 30);
    }
}

#[test]
fn a_spectator_that_is_cut_off_holds_nobody_up_and_learns_that_it_missed_the_end() {
    let mut party = three_playing(&Library::default());
    party.join(Vec::new());
    party.play_to(60);
    party.set_cut_off(3, true);
    party.run_seconds(13);
    assert!(party.machines[..3].iter().all(|player| player.last_match().ending() == Some(MatchEnding::Played)));
    party.set_cut_off(3, false);
    party.play_out();
    assert_eq!(party.machines[3].last_match().ending(), Some(MatchEnding::Missed));
}

#[test]
fn a_guests_own_frame_limit_still_holds_after_it_has_connected_again() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]).stop_at(90);
    party.start();
    party.play_to(20);
    party.set_cut_off(1, true);
    party.run_seconds(13);
    party.set_cut_off(1, false);
    party.play_out();
    let guest = &party.machines[1];
    assert_eq!(guest.matches_started(), 2);
    assert_eq!(guest.last_match().round().frame(), 90);
    assert_eq!(guest.error(), Some(&OnlineError::Stopped));
}

#[test]
fn a_machine_whose_window_stands_still_is_waited_for_past_the_usual_time() {
    let mut party = Party::simulated(Line::new(20, 0), 1);
    party.settings.timeout = Duration::from_secs(2);
    let mut party = party.with_host(game("versus", 2, &[]), vec![person("Ann")]);
    party.machines[0].stop_at(300);
    party.join(vec![person("Bob")]);
    party.start();
    for (running, frozen, awaited, frame) in [(0, 1, "Bob", 10), (1, 0, "the host", 150)] {
        party.play_to(frame);
        party.machines[frozen].is_frozen = true;
        // The count starts at ten times the timeout, so by 17 s a silent machine would have been given up.
        let expected = format!("Waiting for {awaited}: 17 s");
        party.until(|all| {
            assert_eq!((all[running].error(), all[running].last_match().ending()), (None, None));
            all[running].waiting().as_ref() == Some(&expected)
        });
        party.machines[frozen].is_frozen = false;
    }
    party.play_out();
    assert_eq!(party.replay().summary.frames, 300);
}

#[test]
fn a_match_ends_if_everyone_is_connected_and_no_input_arrives() {
    let mut party = three_playing(&Library::default());
    party.simulation().set_line(party.machines[2].id, Line::new(80, 100));
    party.play_out();
    assert!(party.machines.iter().all(|machine| machine.last_match().ending() == Some(MatchEnding::Stuck)));
    party.replay();
}
