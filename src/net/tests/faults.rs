use std::time::Duration;

use super::{Party, bot, game, loopback, person, until, write};
use crate::engine::{Buttons, Status};
use crate::net::{Ending, Network};

#[test]
fn a_full_lobby_takes_only_spectators() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    assert_eq!(party.join(vec![person("Bob"), person("Cy")]).fault(), Some("the lobby is full, but you can watch"));
    assert_eq!(party.join(vec![person("Bob")]).fault(), None);
    assert_eq!(party.join(vec![person("Cy")]).fault(), Some("the lobby is full, but you can watch"));
    assert_eq!(party.join(Vec::new()).fault(), None);
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn a_desync_names_its_frame_for_everyone() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(30);
    let round = party.machines[1].current().unwrap().round();
    let frame = round.frame() + 1;
    round.seat(0).game.borrow_mut().end(Status::Lost);
    party.play_out();
    for current in party.machines.iter().map(|machine| machine.current().unwrap()) {
        assert_eq!(current.fault(), Some(format!("the game went differently on two machines at frame {frame}")));
        assert!(current.round().frame() < frame + 120);
    }
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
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
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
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

fn statuses(party: &Party) -> Vec<String> {
    party.replay().summary.seats.into_iter().map(|seat| seat.status).collect()
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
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
    assert_eq!(party.machines[0].take_notices(), ["Cy has left"]);
    let tape = party.machines[0].current().unwrap().round().input_log().unwrap();
    assert_eq!(Vec::from_iter(tape.tracks[2].iter().map(|(input, _)| input.buttons)), [Buttons::LEFT, Buttons::NONE]);

    let left_at = party.machines.remove(1).current().unwrap().games()[1].frame();
    party.play_out();
    assert!(party.machines.iter().all(|machine| machine.current().unwrap().is_forfeited()));
    assert_eq!(statuses(&party), ["won", "lost", "lost"]);
    assert!(party.replay().summary.frames <= left_at + 1);
    party.until(|all| all[0].lobby().unwrap().seats[0].as_ref().unwrap().wins == 1);
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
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

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn a_guests_own_frame_limit_outlasts_a_restart_of_its_timeline() {
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]).stop_at(90);
    party.start();
    party.play_to(20);
    let guest = party.machines[1].current_mut().unwrap();
    // A frame that the host never had makes the guest play its round again from the start.
    guest.timeline.play(Default::default());
    guest.end_as_told(Ending::Stuck);
    until(|| {
        guest.tick(|_| Default::default(), &mut Vec::new());
        guest.ending().is_some()
    });
    assert_eq!(guest.timeline.limit, 90);
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn a_machine_whose_window_stands_still_is_waited_for_past_the_usual_time() {
    let wait = Duration::from_secs(2);
    let mut party = Party::on(Network { patience: wait, ..loopback() }, game("versus", 2, &[]), vec![person("Ann")]);
    party.machines[0].stop_at(300);
    party.join(vec![person("Bob")]);
    party.start();
    for (running, awaited, frame) in [(0, "Waiting for Bob", 10), (1, "Waiting for the host", 150)] {
        party.play_to(frame);
        let machine = &mut party.machines[running];
        // The count starts at ten times the wait, so by now a silent machine would have been given up.
        let expected = format!("{awaited}: 17 s");
        until(|| {
            machine.tick(|_| Default::default());
            assert_eq!((machine.fault(), machine.current().unwrap().ending()), (None, None));
            machine.waiting().as_ref() == Some(&expected)
        });
    }
    party.play_out();
    assert_eq!(party.replay().summary.frames, 300);
}
