//! A match, and what is offered after it.

use super::{OnlineWindow, short_match};
use crate::app::input::{InputEvent, Key};
use crate::app::tests::tap;
use crate::net::Greeting;
use crate::net::tests::{Party, person};

fn playing_ann() -> OnlineWindow {
    let mut window = OnlineWindow::guest_of_ann();
    window.click("Ready");
    window.start();
    window
}

#[test]
fn the_players_own_bottle_is_marked() {
    let mut window = playing_ann();
    window.play_to(10);
    assert!(window.find("P1").is_some() && window.find("P2 · YOU").is_some(), "{}", window.text());
}

#[test]
fn the_results_and_the_lobby_say_who_wants_a_rematch_and_who_is_awaited() {
    let mut party = Party::new(short_match(3), vec![person("Ann")]);
    party.join(vec![person("Cy")]);
    let mut window = OnlineWindow::guest_of(party);
    window.click("Ready");
    window.start();
    window.win();
    assert!(!window.text().contains("Wants a rematch"));
    window.party.machines[1].set_ready(true);
    window.until_shown("Cy Lost · Wants a rematch");
    assert!(window.text().contains("Bob Won · You") && window.text().contains("1 of 3"));

    window.click("Rematch");
    window.until_shown("Waiting for Ann.");
    assert_eq!(window.text().matches("Wants a rematch").count(), 2);
    window.start();
    assert_eq!(window.party.machines[0].matches_started(), 2);
}

#[test]
fn greetings_are_offered_before_and_after_play_but_not_during_it() {
    let mut window = playing_ann();
    tap(&mut window.navigator, &["Escape"]);
    window.click("Send a greeting…");
    window.click("Good luck!");
    window.until_shown("Bob: Good luck!");
    window.play_to(5);
    tap(&mut window.navigator, &["Escape"]);
    assert!(window.find("Leave the match").is_some() && window.find("Send a greeting…").is_none());
    window.win();
    window.click("Send a greeting…");
    window.click("Good game!");
    window.until(|window| window.party.machines[0].lobby().unwrap().members[1].greeting == Some(Greeting::GoodGame));
    window.party.machines[0].greet(Greeting::OneMore);
    window.until_shown("Ann Lost · One more?");
}

#[test]
fn the_coach_and_the_replay_open_over_the_lobby_and_a_rematch_is_announced_there() {
    let mut window = playing_ann();
    window.play_to(1);
    window.navigator.handle(InputEvent::Press(Key("Down")));
    window.until_results();
    window.navigator.handle(InputEvent::Release(Key("Down")));
    window.until_shown("See your mistakes");
    tap(&mut window.navigator, &["1"]);
    assert!(window.navigator.screen_name().ends_with("MistakeScreen"));
    tap(&mut window.navigator, &["Escape"]);

    window.click("Watch replay");
    assert!(window.navigator.screen_name().ends_with("Viewer"));
    window.party.machines[0].set_ready(true);
    window.until_shown("Ann wants a rematch.");
    window.run_frames(120);
    assert_eq!(window.party.machines[0].lobby().unwrap().members.len(), 2);
    assert_eq!(window.party.machines[0].matches_started(), 1);

    tap(&mut window.navigator, &["Escape"]);
    window.click("Rematch");
    window.start();
}

#[test]
fn no_rematch_is_offered_once_the_lobby_has_ended() {
    let mut window = playing_ann();
    window.win();
    assert!(window.find("Rematch").is_some());
    window.party.machines.clear();
    window.until_shown("The host has left.");
    assert!(window.find("The lobby has ended").is_some());
    assert!(["Rematch", "Lobby", "Send a greeting…"].iter().all(|choice| window.find(choice).is_none()));
    window.click("Leave");
    assert!(window.navigator.screen_name().ends_with("JoinScreen"));
}

#[test]
fn a_match_says_that_the_host_has_left() {
    let mut window = playing_ann();
    window.play_to(20);
    window.party.machines.clear();
    window.until_results();
    assert!(window.find("The match has ended").is_some() && window.find("Rematch").is_none());
    assert_eq!(window.text().matches("The host has left.").count(), 1);
}

#[test]
fn a_match_says_that_it_has_reached_its_frame_limit() {
    let mut window = OnlineWindow::guest_of_ann();
    window.party.machines[0].stop_at(120);
    window.click("Ready");
    window.start();
    window.until_results();
    assert!(window.text().contains("It reached the time limit of 0:02 (120 frames)."), "{}", window.text());
    assert!(window.find("Rematch").is_some());
}
