//! Games that are running.

use std::fs;

use tempfile::TempDir;

use super::{LayoutCheck, SIDEWAYS_PHONE, UPRIGHT_PHONE, UPRIGHT_WINDOW, WINDOW};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::tests::tap;
use crate::engine::TimedMessage;
use crate::mods::{Kind, Library};
use crate::render::{Art, DisplaySize, GameView, Look, PictureFormat, Scene, Surface, copy_games};
use crate::round::Round;
use crate::script::{Player, Setup, describe_mode};

/// These modes open on dialogue, and `cast.rs` checks them.
const STORY_MODES: [&str; 3] = ["campaign", "daily", "lessons"];

/// Starts a game of one person and bots. Returns `None` if the mode refuses that number of seats.
fn start(library: Library, mode: &str, seats: usize) -> Option<Navigator> {
    let mut players = vec![Player::Bot("random".into()); seats];
    players[0] = Player::Human;
    Navigator::new(library, Launch::Play(Setup { players, ..Setup::new(mode, 1) }, None)).ok()
}

fn wait(navigator: &mut Navigator, frames: u32) {
    for _ in 0..frames {
        navigator.tick();
    }
}

#[test]
fn every_shipped_mode_fits_at_its_start_and_in_play() {
    let mut layouts = LayoutCheck::default();
    for entry in Library::new(None).list(Kind::Mode) {
        let mode = entry.name.as_str();
        if STORY_MODES.contains(&mode) {
            continue;
        }
        let mut has_started = false;
        for seats in 1..=4 {
            let Some(mut navigator) = start(Library::new(None), mode, seats) else { continue };
            has_started = true;
            wait(&mut navigator, 1);
            layouts.check(&format!("game_{mode}_{seats}_start"), &mut navigator);
            wait(&mut navigator, 100);
            // A capsule that is dropped straight down would solve the first puzzle.
            for key in ["Left", "Space"] {
                tap(&mut navigator, &[key]);
                wait(&mut navigator, 2);
            }
            wait(&mut navigator, 40);
            layouts.check(&format!("game_{mode}_{seats}_play"), &mut navigator);
        }
        assert!(has_started, "{mode}");
    }
}

/// Returns the text that the navigator draws on a display.
pub fn texts_on(navigator: &mut Navigator, display: DisplaySize, large_text: bool) -> Vec<String> {
    navigator.set_large_text(large_text);
    navigator.set_display(display);
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    surface.texts().map(|(text, _)| text.to_owned()).collect()
}

#[test]
fn every_shipped_bottle_of_one_seat_takes_55_percent_of_a_phones_height() {
    let mut too_small = Vec::new();
    for has_buttons in [false, true] {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("settings.toml"), format!("[handling]\ntouch_buttons = {has_buttons}")).unwrap();
        let library = || Library::new(Some(home.path().into()));
        for entry in library().list(Kind::Mode) {
            let mode = entry.name.as_str();
            let stage = (!describe_mode(&library(), mode).unwrap().free_play).then_some(1);
            let launch = Launch::Play(Setup { stage, ..Setup::new(mode, 1) }, None);
            let mut navigator = Navigator::new(library(), launch).unwrap();
            wait(&mut navigator, 100);
            for (display, large_text) in [(UPRIGHT_PHONE, false), (UPRIGHT_PHONE, true), (SIDEWAYS_PHONE, false)] {
                navigator.set_large_text(large_text);
                navigator.set_display(display);
                let scene = navigator.steered_game().expect(mode).scene(Look::default());
                if scene.games.len() > 1 || scene.games[0].tiles.is_some() || scene.shows_cut_scene() {
                    continue;
                }
                let middle = scene.board_outline(0).center_x();
                let height = scene.format.height;
                let percent = (0..height).filter(|&y| scene.cell_at(middle, y).is_some()).count() as i32 * 100 / height;
                if percent < 55 {
                    too_small.push(format!("{mode}: {percent}% of {height}, buttons {has_buttons}"));
                }
            }
        }
    }
    // The tutor's words and the steering buttons leave a lesson 237 pixels with large text, and 55% would need 246.
    // The coach's words do the same to the practice room.
    let with_words = ["lessons: 50% of 384", "practice: 50% of 443", "practice: 50% of 384"];
    assert_eq!(too_small, with_words.map(|size| format!("{size}, buttons true")));
}

#[test]
fn a_window_of_any_shape_names_the_keys_that_move_and_pause() {
    for (mode, seats) in [("default", 1), ("modern", 1), ("puzzle", 1), ("versus", 2), ("versus", 4)] {
        let mut navigator = start(Library::new(None), mode, seats).unwrap();
        wait(&mut navigator, 100);
        for (display, large_text) in [(WINDOW, false), (WINDOW, true), (UPRIGHT_WINDOW, false), (UPRIGHT_WINDOW, true)]
        {
            let texts = texts_on(&mut navigator, display, large_text);
            for wanted in ["Move", "Drop", "Esc", "Pause"] {
                assert!(texts.iter().any(|text| text == wanted), "{wanted} in {mode}, {display:?}: {texts:?}");
            }
        }
    }
}

#[test]
fn each_seats_own_long_message_is_shown_whole() {
    const MODE: &str = r#"return {
      extends = "default", rules = { max_players = 4 },
      on_frame = function(game)
        game:message("There are too many ways to try them all: place a capsule, and ask again " .. game.seat, 0)
      end,
    }"#;
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("long.lua"), MODE).unwrap();
    let mut layouts = LayoutCheck::default();
    for seats in 2..=4 {
        let mut navigator = start(Library::new(Some(home.path().into())), "long", seats).unwrap();
        wait(&mut navigator, 200);
        layouts.check(&format!("game_messages_{seats}"), &mut navigator);
    }
}

#[test]
fn long_names_and_messages_fit() {
    const MODE: &str = r#"return {
      name = "A mode whose author gave it a very long name",
      extends = "default",
      rules = { max_players = 4 },
      actions = { undo = "U", restart = "R", hint = "H" },
      on_frame = function(game)
        game.name = "Wolfeschlegelsteinhausenbergerdorff"
        game:show("Best chain", 12)
        game:message("There are too many ways to try them all: place a capsule, and ask again", 0)
      end,
    }"#;
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("long.lua"), MODE).unwrap();
    let mut layouts = LayoutCheck::default();
    for seats in 1..=4 {
        let mut navigator = start(Library::new(Some(home.path().into())), "long", seats).unwrap();
        wait(&mut navigator, 200);
        layouts.check(&format!("game_long_{seats}"), &mut navigator);
    }
}

#[test]
fn a_bot_is_shown_by_its_own_name_and_the_players_bottle_is_marked() {
    let home = TempDir::new().unwrap();
    let bot = home.path().join("ppo.lua");
    fs::write(&bot, "return { name = 'PPO', input = function() return {} end }").unwrap();
    let players = vec![Player::Bot(bot.display().to_string()), Player::Human];
    let launch = Launch::Play(Setup { players, ..Setup::new("versus", 1) }, None);
    let mut surface = Surface::new();
    Navigator::new(Library::new(None), launch).unwrap().draw(&mut surface);
    let texts = Vec::from_iter(surface.texts().map(|(text, _)| text));
    for wanted in ["PPO", "P1", "P2 · YOU"] {
        assert!(texts.contains(&wanted), "{texts:?}");
    }
}

#[test]
fn two_seats_with_one_bot_get_different_names() {
    let normal = Player::Bot("normal".into());
    let setup = Setup { players: vec![Player::Human, normal.clone(), normal], ..Setup::new("versus", 1) };
    let round = crate::round::Round::start(&setup, &Library::new(None)).unwrap();
    assert_eq!(round.captions(&["Ann".into()]), ["Ann", "Normal 2", "Normal 3"]);
}

#[test]
fn a_mode_that_draws_beside_its_bottle_gets_the_standard_picture_on_a_phone() {
    let home = TempDir::new().unwrap();
    let mode = "return { draw = function(game, canvas) if game.frame > 5 then canvas:panel(-9, 9, 9, 4) end end }";
    fs::write(home.path().join("beside.lua"), mode).unwrap();
    let mut navigator = start(Library::new(Some(home.path().into())), "beside", 1).unwrap();
    navigator.set_display(UPRIGHT_PHONE);
    assert!(navigator.context().format.is_tall());
    tap(&mut navigator, &["Left"]);
    wait(&mut navigator, 200);
    assert_eq!(navigator.context().format, PictureFormat::STANDARD);
}

#[test]
fn a_replay_names_the_default_keys() {
    let round = Round::start(&Setup::new("default", 1), &Library::new(None)).unwrap();
    let mut games = copy_games(&round.games());
    games[0].display.message = Some(TimedMessage { text: "{hard_drop}: skip".into(), until: None });
    let view = GameView::new(String::new(), games);
    let mut surface = Surface::new();
    let buttons = round.mode().default_keys();
    view.draw(&Scene { buttons: &buttons, ..view.scene(Look::default()) }, &Art::standard(), &mut surface);
    assert!(surface.texts().any(|(text, _)| text == "Space: skip"));
}
