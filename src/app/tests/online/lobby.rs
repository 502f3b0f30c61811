//! Joining, and the lobby before a match.

use tempfile::TempDir;

use super::{OnlineWindow, home_of, short_match};
use crate::app::input::InputEvent;
use crate::app::tests::tap;
use crate::net::Greeting;
use crate::net::tests::{Party, person};
use crate::script::Player;
use crate::store::SettingsFile;

const QUESTION: &str = "What is your name?";

fn join_ann(home: TempDir) -> OnlineWindow {
    let mut window = OnlineWindow::on_join_screen(Party::new(short_match(2), vec![person("Ann")]), home);
    window.paste_code();
    window.tick();
    window
}

/// The names as the party's host has them, once the window is in the lobby.
fn names(window: &mut OnlineWindow) -> Vec<String> {
    window.until_shown("Send a greeting…");
    window.party.machines[0].lobby().unwrap().members.iter().map(|member| member.name.clone()).collect()
}

#[test]
fn a_player_is_asked_for_a_name_once_and_before_anyone_sees_them() {
    let mut window = join_ann(home_of(""));
    window.run_frames(120);
    assert!(window.find(QUESTION).is_some());
    assert_eq!(window.party.machines[0].lobby().unwrap().members.len(), 1);
    for letter in "Bea".chars() {
        window.navigator.handle(InputEvent::Type(letter));
    }
    tap(&mut window.navigator, &["Enter"]);
    assert_eq!(names(&mut window), ["Ann", "Bea"]);
    assert_eq!(SettingsFile::open(Some(window.home.path())).1.names[0], "Bea");

    window.navigator.close();
    assert_eq!(names(&mut join_ann(window.home)), ["Ann", "Bea"]);
}

#[test]
fn a_host_who_declines_to_give_a_name_is_not_asked_again() {
    let mut window = OnlineWindow::on_join_screen(Party::empty(), home_of(""));
    window.click("Host a game");
    assert!(window.find(QUESTION).is_some());
    tap(&mut window.navigator, &["Escape"]);
    window.until_shown("Player 1");

    window.navigator.close();
    assert_eq!(names(&mut join_ann(window.home)), ["Ann", "Player 2"]);
}

#[test]
fn a_window_with_no_players_joins_a_full_lobby_to_watch() {
    let mut party = Party::new(short_match(2), vec![person("Ann")]);
    party.join(vec![person("Cy")]);
    let mut window = OnlineWindow::on_join_screen(party, home_of("Bob"));
    window.paste_code();
    window.until_shown("Every seat is taken");
    tap(&mut window.navigator, &["Escape"]);

    window.click("Players here");
    window.click("Players here");
    window.paste_code();
    window.until_shown("Watching (1): Bob");
    window.start();
    window.win();
    assert!(window.online().current().unwrap().people().is_empty());
    assert!(window.find("Rematch").is_none() && window.find("Lobby").is_some());
}

#[test]
fn a_seat_added_from_the_setup_screen_is_left_for_a_person() {
    let mut window = OnlineWindow::on_join_screen(Party::empty(), home_of("Ann"));
    window.click("Host a game");
    window.until(|window| window.online().setup().is_some());
    for seats in [2, 3] {
        window.click("Options, mixes and bots…");
        // The lobby starts with the most seats, so the first step wraps to the fewest.
        window.click("Players");
        window.navigator.poll();
        window.click("Offer this game");
        window.until(|window| window.online().setup().unwrap().players.len() == seats);
    }
    assert_eq!(window.online().setup().unwrap().players, [const { Player::Human }; 3]);
    window.tick();
    assert_eq!(window.text().matches("Open seat ").count(), 2);
}

#[test]
fn a_greeting_is_chosen_from_a_list_and_shown_with_its_senders_name() {
    let mut window = OnlineWindow::guest_of_ann();
    window.click("Ready");
    window.click("Send a greeting…");
    window.click("Good luck!");
    window.party.machines[0].greet(Greeting::Hello);
    window.run_frames(30);
    let bob = &window.party.machines[0].lobby().unwrap().members[1];
    assert_eq!((bob.greeting, bob.ready), (Some(Greeting::GoodLuck), true));
    for (name, greeting) in [("Ann", "Hello!"), ("Bob", "Good luck!")] {
        let name = window.find(name).unwrap();
        assert!(name.inset(-4, -12).contains(window.find(greeting).unwrap().x, window.find(greeting).unwrap().y));
    }

    window.party.join(Vec::new()).set_spectator_name("Cy");
    window.run_frames(10);
    window.party.machines[1].greet(Greeting::OneMoment);
    window.until_shown("Cy: One moment!");
}

#[test]
fn each_player_picks_a_character_and_the_host_picks_the_place() {
    let mut window = OnlineWindow::guest_of_ann();
    window.click("Character");
    window.until(|window| {
        let bob = window.party.machines[0].lobby().unwrap().seats[1].as_ref().unwrap();
        bob.person.options.iter().any(|(name, _)| name == "character")
    });
    assert!(window.find("Scenery").is_none() && window.text().contains("Scenery: "));

    let mut window = OnlineWindow::on_join_screen(Party::empty(), home_of("Ann"));
    window.click("Host a game");
    window.until_shown("Scenery");
    for _ in 0..2 {
        let before = window.online().setup().unwrap().settings.clone();
        window.click("Scenery");
        window.until(|window| window.online().setup().unwrap().settings != before);
    }
    assert_eq!(Vec::from_iter(window.online().setup().unwrap().settings.iter().map(|it| it.key.as_str())), ["place"]);
}
