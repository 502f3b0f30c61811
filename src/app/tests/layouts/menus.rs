//! The screens that are only menus.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use tempfile::TempDir;

use super::{LayoutCheck, UPRIGHT_PHONE};
use crate::app::Launch;
use crate::app::navigator::{ClipboardRequest, Navigator};
use crate::app::screens::settings_row;
use crate::app::tests::{click, open_from_title, shows, tap};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::overlays::{Question, TextPrompt};
use crate::app::ui::tests::until;
use crate::app::ui::{ReturnTo, Route};
use crate::mods::{Kind, Library};
use crate::render::widgets::LargeButton;
use crate::render::{Rect, Surface};
use crate::replay::sample_replay;
use crate::script::{Player, Setup, describe_mode};
use crate::store::{Control, KeyLayout, ReplayFolder};

#[test]
fn the_settings_fit() {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Settings);
    let mut layouts = LayoutCheck::default();
    for row in 0..=settings_row("Reset to defaults") {
        layouts.check(&format!("settings_{row}"), &mut navigator);
        tap(&mut navigator, &["Down"]);
    }
}

fn settings() -> Navigator {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Settings);
    navigator
}

fn prompt(entry: TextEntry) -> Route {
    let mut prompt = TextPrompt::new(entry, |text| Err::<(), _>(text.into()), ReturnTo::any_screen(|(), _| None));
    prompt.offers_paste = true;
    Route::screen(prompt)
}

#[test]
fn questions_and_prompts_fit() {
    let text = "It is moved to the folder 'removed' in your Pillbox folder. Your saved progress and records are kept.";
    let question = Question { title: &"Wide name ".repeat(9), text, no: "Keep the old one", yes: "Replace" };
    let routes = [
        ("question", question.over_screen(ReturnTo::any_screen(|(), _| None))),
        ("text_prompt", prompt(TextEntry::text("Name", "W".repeat(90), text.into()))),
        ("number_prompt", prompt(TextEntry::number("Level", "12".into(), text.into()))),
    ];
    let mut layouts = LayoutCheck::default();
    for (name, route) in routes {
        let mut navigator = settings();
        navigator.open(route);
        layouts.check(name, &mut navigator);
        navigator.context().notices.show(text.into());
        layouts.check(&format!("{name}_with_notice"), &mut navigator);
    }
}

#[test]
fn a_finger_types_on_every_page_of_keys_and_pastes() {
    let mut navigator = settings();
    navigator.set_display(UPRIGHT_PHONE);
    navigator.open(prompt(TextEntry::text("Name", String::new(), String::new())));
    for label in ["Z", "abc", "o", "123", "7", "Zo7", "Paste"] {
        click(&mut navigator, label);
    }
    assert_eq!(navigator.take_clipboard_request(), Some(ClipboardRequest::Paste));
    LayoutCheck::default().check("symbol_keys", &mut navigator);
}

/// A drop wins the game, with a high score and a long name.
const LONG_MODE: &str = "return { name = ('Wide name '):rep(4), extends = 'default',
    rules = { gravity = 0, ready_delay = 0, max_players = 2 },
    on_lock = function(game) game.score = 1234567 game:win() end }";

fn launch(home: &Path, launch: Launch) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), launch).unwrap()
}

fn play(home: &Path, setup: Setup, keys: &[&'static str]) {
    let mut navigator = launch(home, Launch::Play(setup, None));
    tap(&mut navigator, keys);
    for _ in 0..60 {
        navigator.tick();
    }
}

/// A folder with long names, a full table of records set at a low speed, a match and an unfinished game.
fn full_home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("long.lua"), LONG_MODE).unwrap();
    let settings = "names = { 1 = 'WWWWWWWWWWWWWWWW', 2 = 'Anastasia Romano' }\nhandling.game_speed = 70";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    play(home.path(), Setup { players: vec![Player::Human; 2], ..Setup::new("long", 1) }, &["Space"]);
    let other_table = Setup { settings: vec!["level=3".parse().unwrap()], ..Setup::new("long", 1) };
    play(home.path(), other_table, &["Space"]);
    for game in 0..10 {
        play(home.path(), Setup::new("long", u32::MAX - game), &["Space"]);
    }
    fs::write(home.path().join("endless.lua"), LONG_MODE.replace("game:win()", "")).unwrap();
    play(home.path(), Setup::new("endless", 1), &["Space"]);
    home
}

#[test]
fn the_title_fits_for_a_newcomer_and_in_the_page() {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    until(|| navigator.poll().then_some(()));
    for _ in 0..200 {
        navigator.tick();
    }
    let mut layouts = LayoutCheck::default();
    for (index, key) in ["Right", "Down", "Down", "Left", "Down", "Right", "Right", "Up", "Up"].into_iter().enumerate()
    {
        layouts.check(&format!("title_{index}"), &mut navigator);
        tap(&mut navigator, &[key]);
    }
    navigator.set_in_browser();
    layouts.check("title_in_page", &mut navigator);
    open_from_title(&mut navigator, "More");
    for row in 0..9 {
        layouts.check(&format!("more_{row}"), &mut navigator);
        tap(&mut navigator, &["Down"]);
    }
}

#[test]
fn the_screens_of_a_players_folder_fit_empty_and_full() {
    let mut layouts = LayoutCheck::default();
    for (state, home) in [("empty", TempDir::new().unwrap()), ("full", full_home())] {
        let mut navigator = launch(home.path(), Launch::Title);
        assert_eq!(shows(&navigator, "Continue"), state == "full");
        layouts.check(&format!("title_{state}"), &mut navigator);
        let routes = [
            ("scores", Route::Scores { table: None, rank: None }),
            ("statistics", Route::Statistics),
            ("replays", Route::Replays),
            ("names", Route::Names),
            #[cfg(not(feature = "web"))]
            ("backup", Route::WriteBackup),
            ("restore", Route::RestoreBackup(home.path().join("missing.zip"))),
            ("continuing", Route::Continue),
        ];
        for (name, route) in routes {
            navigator.open(route);
            layouts.check(&format!("{name}_{state}"), &mut navigator);
            tap(&mut navigator, &["Up", "Right"]);
            layouts.check(&format!("{name}_{state}_moved"), &mut navigator);
        }
    }
}

#[test]
fn an_online_replay_is_listed_with_its_players_names() {
    let home = TempDir::new().unwrap();
    let mut replay = sample_replay(60);
    let seat = replay.summary.seats[0].clone();
    replay.summary.seats = vec![seat; 2];
    for (seat, (name, status)) in replay.summary.seats.iter_mut().zip([("Ann", "lost"), ("Bob", "won")]) {
        seat.bot = None;
        seat.name = Some(name.into());
        seat.status = status.into();
    }
    ReplayFolder::recent(home.path()).add_and_prune(&replay, SystemTime::now(), None).unwrap();
    let mut navigator = launch(home.path(), Launch::Title);
    open_from_title(&mut navigator, "Replays");
    assert!(shows(&navigator, "Ann v Bob") && shows(&navigator, "Bob won"));
    LayoutCheck::default().check("replays_online", &mut navigator);
}

#[test]
fn keys_and_pads_fit() {
    let mut layouts = LayoutCheck::default();
    for (name, layout) in [("keys", KeyLayout::Keys { person: 3, people: 4 }), ("pads", KeyLayout::Pad { person: 0 })] {
        let mut navigator = settings();
        navigator.open(Route::Rebinding(layout));
        tap(&mut navigator, &["Down", "Enter"]);
        layouts.check(&format!("{name}_waiting"), &mut navigator);
        tap(&mut navigator, &["W"]);
        layouts.check(&format!("{name}_bound"), &mut navigator);
        tap(&mut navigator, &vec!["Down"; Control::ALL.len() - 1]);
        layouts.check(&format!("{name}_restart"), &mut navigator);
        tap(&mut navigator, &["Down"]);
        layouts.check(&format!("{name}_reset"), &mut navigator);
    }
}

#[test]
fn every_modes_help_fits() {
    let library = Library::new(None);
    let mut navigator = settings();
    let mut layouts = LayoutCheck::default();
    for entry in library.list(Kind::Mode) {
        let mode = Box::new(describe_mode(&library, &entry.name).unwrap());
        navigator.open(Route::ModeHelp(mode, navigator.context().media().art.clone()));
        layouts.check(&format!("help_{}", entry.name), &mut navigator);
        tap(&mut navigator, &["Left"]);
        layouts.check(&format!("help_{}_for_four", entry.name), &mut navigator);
        tap(&mut navigator, &["Escape"]);
    }
}

#[test]
fn every_page_of_the_help_fits_a_tall_picture_and_a_finger_is_shown_no_keys() {
    for display in [UPRIGHT_PHONE, super::UPRIGHT_WINDOW] {
        let mut navigator = settings();
        navigator.set_large_text(display.touch);
        navigator.set_display(display);
        navigator.open(Route::Help);
        tap(&mut navigator, &["Up"]);
        assert_eq!([shows(&navigator, "Flick ↓"), shows(&navigator, "Space")], [display.touch, !display.touch]);
        for _ in 0..4 {
            let mut surface = Surface::new();
            navigator.draw(&mut surface);
            assert_eq!(surface.layout_faults(), [""; 0]);
            tap(&mut navigator, &["Right", "Down"]);
        }
    }
}

#[test]
fn a_phones_settings_name_no_key_and_no_path() {
    let home = TempDir::new().unwrap();
    let mut navigator = launch(home.path(), Launch::Title);
    navigator.set_in_browser();
    navigator.set_display(super::SIDEWAYS_PHONE);
    navigator.open(Route::Settings);
    for _ in 0..=settings_row("Reset to defaults") {
        assert!(["F11", "M does", "this window", "settings.toml"].iter().all(|words| !shows(&navigator, words)));
        tap(&mut navigator, &["Down"]);
    }
    navigator.context().notices.show(format!("Cannot read {}/a.lua", home.path().display()));
    assert!(shows(&navigator, "Cannot read a.lua"));
}

#[test]
fn the_help_lists_the_gestures_that_the_settings_choose() {
    for (setting, wanted) in
        [("", "Two-finger tap"), ("point_to_place = true", "Go there"), ("touch_buttons = true", "Every move")]
    {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("settings.toml"), format!("[handling]\n{setting}")).unwrap();
        let mut navigator = launch(home.path(), Launch::Title);
        navigator.set_display(UPRIGHT_PHONE);
        navigator.open(Route::Help);
        tap(&mut navigator, &["Up"]);
        assert!(shows(&navigator, wanted), "{setting}");
        assert_eq!(shows(&navigator, "Flick"), setting.is_empty());
        LayoutCheck::default().check(&format!("help_{wanted}"), &mut navigator);
    }
}

#[test]
fn a_badge_stays_inside_its_button() {
    let area = Rect::new(100, 100, 98, 30);
    let mut surface = Surface::new();
    LargeButton { label: "Daily", badge: Some("New today"), is_main: false, is_selected: false }
        .draw(&mut surface, area);
    assert_eq!(surface.layout_faults(), [""; 0]);
    let width = surface.bounds().width;
    for (index, &pixel) in (0..).zip(surface.pixels()) {
        assert!(pixel == 0 || area.contains(index % width, index / width), "{},{}", index % width, index / width);
    }
}
