//! The ways in which a match ends early.

use super::{Party, bot, game, person, write};
use crate::engine::{Buttons, Status};
use crate::net::MatchEnding;

#[test]
fn a_desync_names_its_frame_for_everyone() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(30);
    let round = party.machines[1].last_match().round();
    let frame = round.frame() + 1;
    round.seat(0).game.borrow_mut().end(Status::Lost);
    party.play_out();
    for current in party.machines.iter().map(|machine| machine.last_match()) {
        assert_eq!(
            current.error_message(),
            Some(format!("the game went differently on two machines at frame {frame}"))
        );
        assert!(current.round().frame() < frame + 120);
    }
}

#[test]
fn a_scripts_error_ends_the_match_alike_for_all() {
    let folder = tempfile::tempdir().unwrap();
    let text = "return { extends = 'versus', on_frame = function(game) assert(game.frame < 50, 'boom') end }";
    let mut party = Party::new(game(&write(folder.path(), "faulty.lua", text), 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_out();
    assert!(party.machines.iter().all(|machine| machine.last_match().error_message().unwrap().contains("boom")));
    assert_eq!(party.replay().summary.frames, 50);
}

#[test]
fn the_host_leaving_ends_the_match_with_one_replay() {
    let mut party = Party::new(game("versus", 3, &[]), vec![bot("easy")]);
    party.join(vec![bot("normal")]);
    party.join(vec![bot("hard")]);
    party.start();
    party.play_to(100);
    party.machines[0].close();
    party.until(|all| all[1..].iter().all(|guest| guest.error_message().as_deref() == Some("the host has left")));
    assert_eq!(party.machines[1].last_match().ending(), Some(MatchEnding::HostLeft));
    assert!(party.replay().summary.frames >= 100);
}

fn statuses(party: &Party) -> Vec<String> {
    party.replay().summary.seats.into_iter().map(|seat| seat.status).collect()
}

#[test]
fn the_rest_go_on_when_a_guest_leaves_and_the_last_one_wins_by_forfeit() {
    let mut party = Party::new(game("versus", 3, &[]), vec![bot("hard")]);
    party.join(vec![person("Bob")]);
    party.join(Vec::new());
    party.join(vec![person("Cy")]);
    party.buttons = Buttons::LEFT;
    party.start();
    party.play_to(50);
    party.machines.pop();
    party.play_to(250);
    assert_eq!(party.machines[0].notices(), ["Cy has left"]);
    let tape = party.machines[0].last_match().round().input_log().unwrap();
    assert_eq!(Vec::from_iter(tape.tracks[2].iter().map(|(input, _)| input.buttons)), [Buttons::LEFT, Buttons::NONE]);

    let left_at = party.machines.remove(1).last_match().games()[1].frame();
    party.play_out();
    assert!(party.machines.iter().all(|machine| machine.last_match().is_forfeited()));
    assert_eq!(statuses(&party), ["won", "lost", "lost"]);
    assert!(party.replay().summary.frames <= left_at + 1);
    party.until(|all| all[0].lobby().unwrap().seats[0].as_ref().unwrap().wins == 1);
}

#[test]
fn a_team_wins_by_forfeit_when_its_only_rival_leaves() {
    let mut party = Party::new(game("versus", 3, &["teams=sides"]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.join(vec![person("Cy")]);
    party.start();
    party.play_to(20);
    party.machines.pop();
    party.play_out();
    assert_eq!(statuses(&party), ["won", "won", "lost"]);
}
