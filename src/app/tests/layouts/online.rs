//! The online screens, with sixteen machines and the longest names.

use std::fs;

use super::LayoutCheck;
use crate::app::screens::JoinScreen;
use crate::app::screens::LobbyScreen;
use crate::app::tests::online::{OnlineWindow, home_of, short_match};
use crate::app::tests::tap;
use crate::app::ui::Route;
use crate::mods::Library;
use crate::net::tests::{Party, game, person};
use crate::net::{Greeting, Hosting, NearbyGame, Online};
use crate::script::Setup;

fn long_name(number: usize) -> String {
    format!("{number} Wolfeschlegelsteinhausen Bergerdorff M")
}

/// Checks the screen with each of its first rows selected.
fn check_rows(layouts: &mut LayoutCheck, name: &str, rows: usize, window: &mut OnlineWindow) {
    for row in 0..rows {
        layouts.check(&format!("online_{name}_{row}"), &mut window.navigator);
        tap(&mut window.navigator, &["Down"]);
    }
}

/// A window that hosts three players and twelve spectators.
fn full_lobby(setup: Setup) -> OnlineWindow {
    let mut window = OnlineWindow::on_join_screen(Party::empty(), home_of(""));
    let library = Library::default();
    let mut online =
        Online::host(window.party.environments()(), Hosting::default(), vec![person(&long_name(1))], &library);
    online.set_game(setup);
    let lobby = LobbyScreen::new(online, None, window.navigator.context());
    window.navigator.open(Route::screen(lobby));
    window.until(|window| window.online().offer().is_some());
    window.party.settings.address = Some(window.online().addresses()[0]);
    let code = window.online().code().unwrap();
    for number in 2..=16 {
        let people = if number <= 4 { vec![person(&long_name(number))] } else { Vec::new() };
        window.party.add_guest(code, &library, people);
        window.party.machines.last_mut().unwrap().set_spectator_name(&long_name(number));
        window.until(|window| window.party.machines.last().unwrap().me().is_some());
    }
    window
}

#[test]
fn the_join_screen_and_its_errors_fit() {
    let mut layouts = LayoutCheck::default();
    let mut window = OnlineWindow::on_join_screen(Party::empty(), home_of(""));
    let games = (1..=16).map(|number| NearbyGame::named(&long_name(number), &long_name(0)));
    window.navigator.screens_of::<JoinScreen>().next().unwrap().show_games(games.collect());
    check_rows(&mut layouts, "join", 9, &mut window);
    window.click("Join by code");
    layouts.check("online_code", &mut window.navigator);
    window.navigator.paste("7KQ2-M9XD-4TBW0");
    window.tick();
    layouts.check("online_name", &mut window.navigator);
    tap(&mut window.navigator, &["Escape"]);
    window.until_shown("a code alone");
    layouts.check("online_error", &mut window.navigator);
}

#[test]
fn a_full_lobby_and_the_hosts_lists_fit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("{}.lua", "a_long_file_name_".repeat(4)));
    let words = long_name(0);
    let script = format!(
        "return {{ extends = 'versus', name = '{words}', author = '{words}', description = '{}' }}",
        words.repeat(5)
    );
    fs::write(&path, script).unwrap();
    let setup = game(&path.to_string_lossy(), 4, &[]);

    let mut layouts = LayoutCheck::default();
    let mut window = full_lobby(setup.clone());
    for machine in &mut window.party.machines[..2] {
        machine.agree();
        machine.set_ready(true);
    }
    window.run_frames(60);
    check_rows(&mut layouts, "lobby", 14, &mut window);
    for machine in &mut window.party.machines {
        machine.greet(Greeting::Goodbye);
    }
    window.run_frames(30);
    layouts.check("online_lobby_greeted", &mut window.navigator);
    for (name, row, rows) in
        [("greetings", "Send a greeting…", 1), ("files", "Files to send…", 2), ("guests", "Guests…", 3)]
    {
        window.click(row);
        check_rows(&mut layouts, name, rows, &mut window);
        if name == "guests" {
            tap(&mut window.navigator, &["Up", "Up", "Up", "Up", "Enter"]);
            layouts.check("online_removing", &mut window.navigator);
        }
        tap(&mut window.navigator, &["Escape"]);
    }

    let mut window = OnlineWindow::on_join_screen(Party::new(setup, vec![person(&words)]), home_of("Bob"));
    window.paste_code();
    window.tick();
    layouts.check("online_searching", &mut window.navigator);
    window.until_shown("Receive the host's mode");
    layouts.check("online_agreeing", &mut window.navigator);
    window.click("Receive the host's mode");
    window.until_shown("Install");
    check_rows(&mut layouts, "guest", 10, &mut window);
}

#[test]
fn a_full_match_its_menus_and_its_notices_fit() {
    let mut layouts = LayoutCheck::default();
    let mut window = full_lobby(short_match(4));
    window.click("Ready");
    window.start();
    window.party.machines[0].greet(Greeting::GoodLuck);
    window.until_shown("Good luck!");
    layouts.check("online_countdown", &mut window.navigator);
    tap(&mut window.navigator, &["Escape"]);
    layouts.check("online_menu", &mut window.navigator);
    window.click("Guests…");
    layouts.check("online_match_guests", &mut window.navigator);
    tap(&mut window.navigator, &["Escape", "Escape"]);
    window.party.machines.truncate(3);
    window.play_to(30);
    window.party.set_cut_off(2, true);
    window.until_shown("Waiting for");
    layouts.check("online_waiting", &mut window.navigator);
    window.party.set_cut_off(2, false);
    window.win();
    for machine in &mut window.party.machines {
        machine.set_ready(true);
    }
    window.until_shown("3 of 4");
    window.party.machines[0].greet(Greeting::Goodbye);
    window.until_shown("Thanks, bye!");
    layouts.check("online_results", &mut window.navigator);
    window.click("Lobby");
    window.run_frames(30);
    layouts.check("online_rematch", &mut window.navigator);
}

#[test]
fn a_players_leaving_and_each_early_ending_fit() {
    let mut layouts = LayoutCheck::default();
    for seats in [2, 3] {
        let mut party = Party::new(short_match(seats), vec![person(&long_name(1))]);
        party.machines[0].stop_at(150);
        if seats == 3 {
            party.join(vec![person(&long_name(2))]);
        }
        let mut window = OnlineWindow::guest_of(party);
        layouts.check(&format!("online_lobby_of_{seats}"), &mut window.navigator);
        window.click("Ready");
        window.start();
        window.party.machines[0].greet(Greeting::GoodLuck);
        window.play_to(10);
        layouts.check(&format!("online_match_of_{seats}"), &mut window.navigator);
        window.party.machines.pop();
        window.until_shown("has left.");
        layouts.check(&format!("online_left_{seats}"), &mut window.navigator);
        window.until_results();
        layouts.check(&format!("online_ended_{seats}"), &mut window.navigator);
    }
}
