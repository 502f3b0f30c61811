//! The list of modes, the setup screen, the stage list, the replay viewer and the puzzle editor.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::{LayoutCheck, SIDEWAYS_PHONE, UPRIGHT_PHONE, VIEWS};
use crate::app::Launch;
use crate::app::input::{InputEvent, Touch, TouchPhase};
use crate::app::navigator::Navigator;
use crate::app::tests::{picture, shows, tap, texts};
use crate::app::ui::Route;
use crate::app::ui::route::ViewerStart;
use crate::engine::Bottle;
use crate::mods::{Kind, Library};
use crate::render::text_width;
use crate::replay::{Replay, sample_review};
use crate::round::Round;
use crate::script::{Player, Setup};
use crate::store::puzzles::{Puzzle, PuzzlePack, code};

const LONG_NAME: &str = "Wilhelmina Wolfeschlegelsteinhausen's";

fn open(home: &TempDir, route: Route) -> Navigator {
    let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap();
    navigator.open(route);
    navigator
}

/// Puts a finger on the first pixel, moves it through the others, and lifts it.
fn drag(navigator: &mut Navigator, pixels: &[(i32, i32)]) {
    let last = pixels.len() - 1;
    let moves = pixels[1..].iter().map(|&pixel| (TouchPhase::Move, pixel));
    for (phase, pixel) in
        [(TouchPhase::Down, pixels[0])].into_iter().chain(moves).chain([(TouchPhase::Up, pixels[last])])
    {
        navigator.touch(Touch { id: 0, phase, x: pixel.0.into(), y: pixel.1.into(), pixel, time: Duration::ZERO });
    }
}

fn touch_text(navigator: &mut Navigator, wanted: &str) {
    let (_, area) = texts(navigator).into_iter().rfind(|(text, _)| text == wanted).expect(wanted);
    drag(navigator, &[(area.center_x(), area.center_y())]);
}

/// These screens may shorten what a script wrote, but must not need to for a shipped script.
fn check_shipped(layouts: &mut LayoutCheck, name: &str, navigator: &mut Navigator) {
    for (display, large_text, _) in VIEWS {
        navigator.set_large_text(large_text);
        navigator.set_display(display);
        for (text, area) in texts(navigator) {
            let is_cut = area.height == 7 && text_width(&text) != area.width;
            if is_cut || (text.ends_with('…') && text != "More…") {
                layouts.faults.push(format!("{name}, {:?}: {text:?} is shortened", navigator.context().format));
            }
        }
    }
    layouts.check(name, navigator);
}

fn home_with_wordy_mode() -> TempDir {
    let home = TempDir::new().unwrap();
    let words = "Many words that go on and on. ".repeat(8);
    let source = format!(
        "return {{ name = [[{LONG_NAME}]], author = [[{LONG_NAME}]], version = '1.0', description = '{words}', rules = {{ width = 16 }},
          options = {{ word = {{ default = [[{LONG_NAME}]], label = [[{LONG_NAME}]], description = '{words}' }} }},
          stages = function() return {{ {{ name = [[{LONG_NAME}]], description = '{words}', stars = 2, picture = 'R* B* Y* .. .. .. .. ..' }},
            {{ name = 'Shut', locked = true }} }} end }}"
    );
    fs::create_dir(home.path().join("modes")).unwrap();
    fs::write(home.path().join("modes/wordy.lua"), source).unwrap();
    fs::write(home.path().join("modes/a_mode_with_a_very_long_name_that_is_broken.lua"), "return {").unwrap();
    home
}

#[test]
fn the_list_of_modes_fits() {
    let mut layouts = LayoutCheck::default();
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Modes(None));
    for row in 0..Library::default().list(Kind::Mode).len() {
        check_shipped(&mut layouts, &format!("modes_{row}"), &mut navigator);
        tap(&mut navigator, &["Down"]);
    }
    let home = home_with_wordy_mode();
    let mut navigator = open(&home, Route::Modes(None));
    for name in ["modes_with_advice", "modes_wordy", "modes_broken"] {
        layouts.check(name, &mut navigator);
        tap(&mut navigator, &["Up"]);
    }
}

#[test]
fn the_list_of_modes_names_no_folder_in_a_browser() {
    let home = home_with_wordy_mode();
    let mut navigator = open(&home, Route::Modes(None));
    assert!(shows(&navigator, "/modes") || shows(&navigator, "\\modes"));
    navigator.set_in_browser();
    for key in ["Up", "Delete", "Escape"] {
        assert!(["/", "\\", "folder"].iter().all(|part| !shows(&navigator, part)), "{:?}", texts(&navigator));
        tap(&mut navigator, &[key]);
    }
}

#[test]
fn the_setup_screen_fits() {
    let home = home_with_wordy_mode();
    let mut layouts = LayoutCheck::default();
    for (mode, rows) in [("default", 14), ("versus", 26), ("twist", 6)] {
        let mut navigator = open(&home, Route::FreePlay(mode.into()));
        assert!(!shows(&navigator, "Game number") && !shows(&navigator, "Tight turns"));
        tap(&mut navigator, &["Up", "Enter"]);
        assert!(shows(&navigator, "Game number"));
        for row in 0..rows {
            check_shipped(&mut layouts, &format!("setup_{mode}_{row}"), &mut navigator);
            tap(&mut navigator, &["Down"]);
        }
    }
    let mut navigator = open(&home, Route::FreePlay("wordy".into()));
    tap(&mut navigator, &["Down"]);
    layouts.check("setup_wordy", &mut navigator);
}

/// Moves the selection to the setup's row with this label, in the window.
fn point_at(navigator: &mut Navigator, label: &str) {
    let (_, area) = texts(navigator).into_iter().rfind(|(text, _)| text.trim() == label).expect(label);
    navigator.handle(InputEvent::Point(Some((area.center_x(), area.center_y()))));
}

#[test]
fn the_setup_of_four_players_fits() {
    let home = TempDir::new().unwrap();
    let mut navigator = open(&home, Route::FreePlay("versus".into()));
    point_at(&mut navigator, "Players");
    tap(&mut navigator, &["Right", "Right"]);
    let mut layouts = LayoutCheck::default();
    for row in 0..16 {
        tap(&mut navigator, &["Down"]);
        check_shipped(&mut layouts, &format!("setup_four_{row}"), &mut navigator);
    }
    assert!(shows(&navigator, "Player 4"));
}

#[test]
fn the_setup_shows_the_portrait_of_the_selected_seat() {
    let home = TempDir::new().unwrap();
    let mut navigator = open(&home, Route::FreePlay("versus".into()));
    point_at(&mut navigator, "Character");
    for (display, large_text, _) in VIEWS {
        navigator.set_large_text(large_text);
        navigator.set_display(display);
        let (_, note) = texts(&navigator).into_iter().find(|(text, _)| text.starts_with("Character:")).unwrap();
        let mut beside_note = || {
            tap(&mut navigator, &["Right"]);
            let width = navigator.context().format.width as usize;
            picture(&mut navigator)[(note.y as usize + 20) * width..][note.x as usize..width].to_vec()
        };
        assert_ne!(beside_note(), beside_note(), "{display:?}");
    }
}

#[test]
fn the_setups_errors_fit() {
    const MODE: &str = "return { options = { size = { default = 1, min = 1, max = 3 } }, setup = function(game)
      if game.options.size == 2 then error(('This size cannot be played. '):rep(20)) end end }";
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("fussy.lua"), MODE).unwrap();
    let mut navigator = open(&home, Route::FreePlay("fussy".into()));
    tap(&mut navigator, &["Down", "Right"]);
    assert!(shows(&navigator, "cannot be"), "{:?}", texts(&navigator));
    LayoutCheck::default().check("setup_error", &mut navigator);
}

#[test]
fn the_stage_lists_fit() {
    let home = home_with_wordy_mode();
    let mut layouts = LayoutCheck::default();
    for (mode, rows) in [("campaign", 3), ("daily", 7), ("lessons", 6), ("puzzle", 4)] {
        let mut navigator = open(&home, Route::Mode(mode.into()));
        tap(&mut navigator, &["Up"]);
        for row in 0..=rows {
            check_shipped(&mut layouts, &format!("stages_{mode}_{row}"), &mut navigator);
            tap(&mut navigator, &["Down"]);
        }
    }
    layouts.check("stages_wordy", &mut open(&home, Route::Mode("wordy".into())));
}

#[test]
fn the_total_of_stars_is_not_shown_beside_a_selected_stage() {
    let home = home_with_wordy_mode();
    let mut navigator = open(&home, Route::Mode("wordy".into()));
    assert!(!shows(&navigator, "2 of 6"));
    tap(&mut navigator, &["Up"]);
    assert!(shows(&navigator, "2 of 6"));
}

/// The viewer, paused on a mistake. Every seat shows a message.
fn viewer(seats: usize) -> (TempDir, Navigator) {
    let home = TempDir::new().unwrap();
    let base = if seats == 1 { "default" } else { "versus" };
    let source = format!(
        "return {{ extends = '{base}', rules = {{ ready_delay = 0 }}, on_capsule = function(game) game:message('Read me', 600) end }}"
    );
    fs::write(home.path().join("talk.lua"), source).unwrap();
    let setup = Setup { players: vec![Player::Human; seats], record: true, ..Setup::new("talk", 1) };
    let mut round = Round::start(&setup, &Library::new(Some(home.path().into()))).unwrap();
    for _ in 0..400 {
        round.step(&[]).unwrap();
    }
    let mut replay = Replay::of(&round).unwrap();
    for seat in &mut replay.summary.seats {
        seat.name = Some("W".repeat(16));
    }
    let (replay, review) = (Box::new(replay), Some(sample_review(&round.game(0))));
    let mut navigator = open(&home, Route::Replay { replay, start: ViewerStart::Paused(30), review });
    navigator.tick();
    (home, navigator)
}

#[test]
fn the_viewer_fits_and_covers_no_message_or_seat() {
    let mut layouts = LayoutCheck::default();
    for seats in 1..=4 {
        let (_home, mut navigator) = viewer(seats);
        assert!(shows(&navigator, "Read me") && shows(&navigator, "12 s: This move"));
        layouts.check(&format!("viewer_{seats}"), &mut navigator);
        tap(&mut navigator, &["Tab"]);
        layouts.check(&format!("viewer_{seats}_menu"), &mut navigator);
        tap(&mut navigator, &["G"]);
        layouts.check(&format!("viewer_{seats}_clip"), &mut navigator);
    }
}

#[test]
fn the_viewer_offers_play_while_paused_and_pause_while_playing() {
    let (_home, mut navigator) = viewer(1);
    let offers =
        |navigator: &Navigator| ["Play", "Pause"].map(|word| texts(navigator).iter().any(|(text, _)| text == word));
    assert_eq!(offers(&navigator), [true, false]);
    tap(&mut navigator, &["Space"]);
    assert_eq!(offers(&navigator), [false, true]);
}

#[test]
fn a_finger_does_what_the_viewers_keys_do() {
    for display in [UPRIGHT_PHONE, SIDEWAYS_PHONE] {
        let (_home, mut navigator) = viewer(1);
        navigator.set_display(display);
        for (button, result) in [
            ("+5 s", "0:05 /"),
            ("-5 s", "0:00 /"),
            ("Mistake", "0:02 /"),
            ("Play", "Speed 1×"),
            ("Faster", "Speed 2×"),
            ("Slower", "Speed 1×"),
            ("Step ▶", "Paused"),
            ("More", "Try it yourself"),
            ("◀ Close", "Slower"),
        ] {
            touch_text(&mut navigator, button);
            navigator.tick();
            assert!(shows(&navigator, result), "{button}: {:?}", texts(&navigator));
        }
        let (_, clock) = texts(&navigator).into_iter().find(|(text, _)| text.contains(" / ")).unwrap();
        drag(&mut navigator, &[(clock.x + 1, clock.y + 12), (2000, 0)]);
        navigator.tick();
        assert!(shows(&navigator, "0:06 / 0:06"));
        touch_text(&mut navigator, "◀ Back");
        assert!(navigator.screen_name().ends_with("Title"));
    }
}

fn saved_puzzles(home: &TempDir) -> Vec<Puzzle> {
    let mut pack = PuzzlePack::in_home(home.path());
    pack.read().unwrap();
    pack.puzzles().into()
}

fn full_puzzle() -> Puzzle {
    let picture = "## Ro B< Y> .. .. #o Y*\n".repeat(14);
    let bottle = Bottle::from_picture(&picture, &Puzzle::rules()).unwrap();
    let capsules = vec![[Puzzle::COLORS[0], Puzzle::COLORS[1]]; Puzzle::MAX_CAPSULES];
    Puzzle { name: LONG_NAME.into(), hint: "Some advice. ".repeat(15), ..Puzzle::new(bottle, capsules) }
}

#[test]
fn the_puzzle_screens_fit() {
    let home = TempDir::new().unwrap();
    let mut pack = PuzzlePack::in_home(home.path());
    pack.save(None, &full_puzzle(), &|warning| panic!("{warning}")).unwrap();
    let mut layouts = LayoutCheck::default();
    layouts.check("puzzle_shared", &mut open(&home, Route::PuzzleCode(code::write(&full_puzzle()))));
    let mut navigator = open(&home, Route::Editor);
    for row in 0..4 {
        layouts.check(&format!("puzzles_{row}"), &mut navigator);
        tap(&mut navigator, &["Down"]);
    }
    tap(&mut navigator, &["Up", "Enter"]);
    for panel in ["bottle", "capsules", "buttons", "brushes"] {
        layouts.check(&format!("editor_{panel}"), &mut navigator);
        tap(&mut navigator, &["Tab"]);
    }
    navigator.set_display(UPRIGHT_PHONE);
    touch_text(&mut navigator, "More…");
    layouts.check("editor_commands", &mut navigator);
    navigator.close();
    layouts.check("puzzle_unfinished", &mut open(&home, Route::PuzzleCode(code::write(&Puzzle::blank()))));
    fs::write(pack.file(), "return {").unwrap();
    layouts.check("puzzles_damaged", &mut open(&home, Route::Editor));
}

#[test]
fn a_finger_paints_at_the_cursor_and_uses_each_page_of_the_editor() {
    let home = TempDir::new().unwrap();
    let mut navigator = open(&home, Route::Editor);
    navigator.set_display(UPRIGHT_PHONE);
    touch_text(&mut navigator, "Choose");
    drag(&mut navigator, &[(130, 200), (120, 220), (110, 240)]);
    navigator.poll();
    assert!(saved_puzzles(&home).iter().all(|puzzle| puzzle.bottle.viruses() == 0), "a finger only moves the cursor");
    // The cursor stops at the wall and at the floor.
    for button in ["◀", "Paint", "▼", "Paint", "▼", "▼", "Paint", "▶", "▲", "Paint", "Paint"] {
        touch_text(&mut navigator, button);
    }
    for button in ["Capsules…", "More", "◀ Done", "solution"] {
        touch_text(&mut navigator, button);
    }
    assert!(shows(&navigator, "Capsule 1 of 1"));
    navigator.poll();
    let puzzle = saved_puzzles(&home).remove(0);
    assert_eq!((puzzle.bottle.viruses(), puzzle.capsules.len()), (3, 2));
    assert!((14..=16).all(|y| puzzle.bottle.get(1, y).is_some()));
    for button in ["More…", "Clear", "◀ Done"] {
        touch_text(&mut navigator, button);
    }
    navigator.poll();
    assert_eq!(saved_puzzles(&home)[0].bottle.viruses(), 0);
}
