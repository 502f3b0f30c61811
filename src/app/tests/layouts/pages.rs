//! Games that have stopped: the pause, a cleared level, the results, an error and practice.

use std::fs;

use tempfile::TempDir;

use super::games::texts_on;
use super::{LayoutCheck, SIDEWAYS_PHONE, UPRIGHT_PHONE, UPRIGHT_WINDOW, WINDOW};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::screens::Play;
use crate::app::tests::quest::wait;
use crate::app::tests::tap;
use crate::mods::{Kind, Library};
use crate::render::Surface;
use crate::script::{Player, Setup, describe_mode};

/// Long enough for the results to appear and for the confetti to fall.
const SETTLING_FRAMES: u32 = 200;

/// A player's folder in which every player has a long name.
fn home_with(mode: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    let names = "[names]\n1 = \"Wilhelmina W\"\n2 = \"Maximilian M\"\n3 = \"WWWWWWWWWWWW\"\n4 = \"Bartholomew\"";
    fs::write(home.path().join("settings.toml"), names).unwrap();
    fs::write(home.path().join("test.lua"), mode).unwrap();
    home
}

/// Returns `None` if the mode refuses the setup.
fn start(home: &TempDir, setup: Setup) -> Option<Navigator> {
    Navigator::new(Library::new(Some(home.path().into())), Launch::Play(setup, None)).ok()
}

fn people(mode: &str, seats: usize) -> Setup {
    Setup { players: vec![Player::Human; seats], ..Setup::new(mode, 1) }
}

fn shows(navigator: &Navigator, wanted: &str) -> bool {
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    surface.texts().any(|(text, _)| text.contains(wanted))
}

fn check_pause_and_results(layouts: &mut LayoutCheck, name: &str, mut navigator: Navigator) {
    tap(&mut navigator, &["Escape"]);
    assert!(shows(&navigator, "Paused"), "{name}");
    layouts.check(&format!("pause_{name}"), &mut navigator);
    navigator.screens_of::<Play>().next().unwrap().forfeit();
    tap(&mut navigator, &["Enter"]);
    wait(&mut navigator, SETTLING_FRAMES);
    assert!(shows(&navigator, "Retry") && !shows(&navigator, "Seed"), "{name}");
    layouts.check(&format!("results_{name}"), &mut navigator);
}

#[test]
fn every_shipped_modes_pause_and_results_fit() {
    let home = home_with("");
    let mut layouts = LayoutCheck::default();
    let library = Library::new(None);
    for entry in library.list(Kind::Mode) {
        let mode = entry.name.as_str();
        // The practice room has neither.
        if mode == crate::mods::catalogue().practice_mode {
            continue;
        }
        if !describe_mode(&library, mode).unwrap().free_play {
            let setup = Setup { stage: Some(1), ..Setup::new(mode, 1) };
            check_pause_and_results(&mut layouts, mode, start(&home, setup).unwrap());
            continue;
        }
        let games = Vec::from_iter((1..=4).filter_map(|seats| Some((seats, start(&home, people(mode, seats))?))));
        assert!(!games.is_empty(), "{mode}");
        for (seats, navigator) in games {
            check_pause_and_results(&mut layouts, &format!("{mode}_{seats}"), navigator);
        }
    }
}

#[test]
fn the_pause_shows_each_persons_whole_card_of_keys() {
    for seats in 2..=4 {
        let home = home_with("");
        let mut navigator = start(&home, people("versus", seats)).unwrap();
        tap(&mut navigator, &["Escape"]);
        for (display, large_text) in [(WINDOW, false), (WINDOW, true), (UPRIGHT_WINDOW, false), (UPRIGHT_WINDOW, true)]
        {
            let texts = texts_on(&mut navigator, display, large_text);
            assert_eq!(texts.iter().filter(|text| *text == "Drop").count(), seats, "{display:?}: {texts:?}");
        }
    }
}

#[test]
fn an_upright_pause_hides_the_sidebar() {
    let home = home_with("");
    let mut navigator = start(&home, people("default", 1)).unwrap();
    let shows_score = |navigator: &mut Navigator| texts_on(navigator, UPRIGHT_PHONE, false).contains(&"Score".into());
    assert!(shows_score(&mut navigator));
    tap(&mut navigator, &["Escape"]);
    assert!(!shows_score(&mut navigator));
}

#[test]
fn results_show_every_bottle_and_keep_their_rows() {
    for seats in 2..=4 {
        let home = home_with("");
        let mut navigator = start(&home, people("versus", seats)).unwrap();
        wait(&mut navigator, SETTLING_FRAMES);
        navigator.screens_of::<Play>().next().unwrap().forfeit();
        wait(&mut navigator, SETTLING_FRAMES);
        for (display, large_text) in [(WINDOW, false), (WINDOW, true), (SIDEWAYS_PHONE, false)] {
            let texts = texts_on(&mut navigator, display, large_text);
            // The table names the seats by their places, so this is the band under the last bottle.
            assert!(texts.contains(&format!("P{seats}")), "{display:?}: {texts:?}");
        }
        let texts = texts_on(&mut navigator, UPRIGHT_PHONE, true);
        assert!(texts.contains(&"Time".into()), "{texts:?}");
    }
}

/// The first seat wins with its fourth capsule, after three that it could have placed better.
const FULLEST: &str = r#"return {
  name = "A mode whose author gave it a very long name", extends = "default",
  rules = { gravity = 0, ready_delay = 0, spawn_y = 2, max_players = 4 },
  setup = function(game) game:super() game.bottle = "R* R* .. .. .. .. .. .." end,
  spawn = function(game) return game.seat == 1 and "RR" or nil end,
  on_frame = function(game)
    if game.seat > 1 and game.frame > 200 then game:lose() end
    if game.seat > 2 then game.name = "Wolfeschlegelsteinhausenbergerdorff" end
    game.score = 1234567 // game.seat
  end,
  on_lock = function(game)
    game.bottle = game.capsules < 4 and "R* R* .. .. .. .. .. .." or game.bottle
    if game.capsules < 4 then return end
    game:result("Medal", "Practice only")
    game:result("Moves that were put back", 12)
    game:share("Done")
    game:message("That was the last of them, and the shop can close for the night", 0)
    game:win()
  end,
}"#;

#[test]
fn the_fullest_results_and_practice_fit() {
    let mut layouts = LayoutCheck::default();
    for seats in 1..=4 {
        let home = home_with(FULLEST);
        let mut setup = people("test", seats);
        setup.players[1..].fill(Player::Bot("random".into()));
        let mut navigator = start(&home, setup).unwrap();
        for _ in 0..4 {
            tap(&mut navigator, &["Space"]);
            wait(&mut navigator, 40);
        }
        wait(&mut navigator, SETTLING_FRAMES);
        assert!(navigator.games()[0].0.over(), "{seats}");
        while navigator.moving() {
            navigator.tick();
        }
        assert!(shows(&navigator, "See your mistakes") && shows(&navigator, "That was the last"), "{seats}");
        layouts.check(&format!("results_fullest_{seats}"), &mut navigator);
        tap(&mut navigator, &["1", "T"]);
        wait(&mut navigator, 2);
        assert!(navigator.screen_name().ends_with("PracticeScreen"));
        layouts.check(&format!("practice_{seats}"), &mut navigator);
    }
}

#[test]
fn a_cleared_level_and_the_next_ones_announcement_fit() {
    let home = home_with(
        r#"return {
          name = "Levels", extends = "default", options = { level = 19 }, rules = { gravity = 0, ready_delay = 0 },
          setup = function(game) game:super() game.bottle = "Bo R* R* .. .. .. Y< B>" end,
          spawn = function() return "RR" end,
        }"#,
    );
    let mut navigator = start(&home, people("test", 1)).unwrap();
    let mut layouts = LayoutCheck::default();
    tap(&mut navigator, &["Space"]);
    wait(&mut navigator, 2 * SETTLING_FRAMES);
    assert!(shows(&navigator, "Level 19") && shows(&navigator, "Next: level 20"));
    layouts.check("level_cleared", &mut navigator);
    tap(&mut navigator, &["Enter"]);
    assert!(shows(&navigator, "LEVEL 20"));
    layouts.check("level_announced", &mut navigator);
}

#[test]
fn errors_fit() {
    let mut layouts = LayoutCheck::default();
    let in_play = "return { extends = 'default', on_frame = function() error(('oh dear '):rep(300)) end }";
    for (name, mode) in [("error_at_start", "return { name = = 1 }"), ("error_in_play", in_play)] {
        let home = home_with(mode);
        let mut navigator = start(&home, Setup::new("test", 1)).unwrap();
        wait(&mut navigator, 60);
        assert!(shows(&navigator, "The script failed"));
        layouts.check(name, &mut navigator);
    }
}
