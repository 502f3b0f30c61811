//! The screens together, driven as the window drives them.

use std::fs;

use tempfile::TempDir;

use super::{open_from_title, picture, tap};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::script::Setup;

fn title() -> Navigator {
    Navigator::new(Library::new(None), Launch::Title).unwrap()
}

#[test]
fn enter_starts_a_game_whose_pause_menu_leads_back_or_out() {
    let mut navigator = title();
    let first = picture(&mut navigator);
    tap(&mut navigator, &["Enter"]);
    assert!(navigator.moving() && picture(&mut navigator) != first);
    tap(&mut navigator, &["Escape"]);
    assert!(!navigator.moving());
    tap(&mut navigator, &["Up", "Up", "Enter"]);
    assert!(picture(&mut navigator) == first);
    tap(&mut navigator, &["Enter", "Escape", "Up", "Enter"]);
    assert!(navigator.finished());
}

#[test]
fn the_systems_key_repeat_is_ignored() {
    let mut navigator = title();
    tap(&mut navigator, &["Enter"]);
    navigator.handle(InputEvent::Press(Key("Escape")));
    navigator.handle(InputEvent::Press(Key("Escape")));
    assert!(!navigator.moving());
}

#[test]
fn losing_the_focus_pauses_and_releases_every_key() {
    let after = |events: &[InputEvent]| {
        let mut navigator = Navigator::new(Library::new(None), Launch::Play(Setup::new("default", 1), None)).unwrap();
        for &event in events {
            navigator.handle(event);
        }
        assert!(!navigator.moving());
        tap(&mut navigator, &["Enter"]);
        for _ in 0..150 {
            navigator.tick();
        }
        picture(&mut navigator)
    };
    let left = InputEvent::Press(Key("Left"));
    let escape = InputEvent::Press(Key("Escape"));
    assert!(after(&[left, InputEvent::Interrupt]) == after(&[escape]));
    assert!(after(&[left, escape]) != after(&[escape]));
}

#[test]
fn an_unknown_mode_is_refused_before_any_screen() {
    let refusal = Navigator::new(Library::new(None), Launch::Play(Setup::new("defualt", 1), None)).err().unwrap();
    assert!(refusal.contains("defualt"), "{refusal}");
}

#[test]
fn the_mode_list_follows_the_users_folder() {
    let home = TempDir::new().unwrap();
    let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap();
    open_from_title(&mut navigator, "Modes");
    assert!(!navigator.poll());

    fs::write(home.path().join("mine.lua"), "return {").unwrap();
    assert!(navigator.poll());
    tap(&mut navigator, &["Up", "Enter"]);
    assert!(!navigator.moving(), "a broken mode opens on its error");
    tap(&mut navigator, &["Escape"]);
    let broken = picture(&mut navigator);

    fs::write(home.path().join("mine.lua"), "return { name = 'Mine', extends = 'default' }").unwrap();
    assert_eq!([navigator.poll(), navigator.poll()], [false, true]);
    assert!(picture(&mut navigator) != broken);
    tap(&mut navigator, &["Enter", "Enter"]);
    assert!(navigator.moving());
}

#[test]
fn a_persons_game_is_kept_when_it_ends_fails_or_is_left_but_not_if_untouched() {
    for (hooks, keys, kept) in [
        ("on_frame = function(game) if game.frame == 9 then game:win() end end", &[][..], 1),
        ("on_frame = function(game) assert(game.frame < 9) end", &[], 1),
        ("", &["Down"], 1),
        ("", &[], 0),
    ] {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("m.lua"), format!("return {{ {hooks} }}")).unwrap();
        let file = home.path().join("asked.replay");
        let launch = Launch::Play(Setup::new("m", 1), Some(file.clone()));
        let mut navigator = Navigator::new(Library::new(Some(home.path().into())), launch).unwrap();
        tap(&mut navigator, keys);
        for _ in 0..9 {
            navigator.tick();
        }
        assert_eq!(file.exists(), !hooks.is_empty(), "an ending is saved at once");
        drop(navigator);
        assert_eq!(crate::replay::Replay::read(&file).unwrap().summary.frames, 9);
        assert_eq!(crate::store::ReplayFolder::recent(home.path()).files().len(), kept, "{hooks}");
    }
}

#[test]
fn the_mouse_can_pause_resume_and_go_back() {
    let mut navigator = title();
    let first = picture(&mut navigator);
    tap(&mut navigator, &["Enter"]);
    for moving in [false, true, false] {
        navigator.handle(InputEvent::Click(10, 10));
        assert_eq!(navigator.moving(), moving);
    }
    tap(&mut navigator, &["Up", "Up", "Enter", "Down", "Enter"]);
    navigator.handle(InputEvent::Click(10, 10));
    tap(&mut navigator, &["Up"]);
    assert!(picture(&mut navigator) == first);
}

#[test]
fn a_click_on_a_shown_key_presses_it() {
    let twist = || {
        let mut navigator = Navigator::new(Library::new(None), Launch::Play(Setup::new("twist", 1), None)).unwrap();
        picture(&mut navigator);
        navigator
    };
    for name in ["Right", "Down", "Space", "H", "Escape"] {
        let mut clicked = twist();
        let mut tapped = twist();
        let mut pixels = (0..360).step_by(5).flat_map(|y| (0..640).step_by(5).map(move |x| (x, y)));
        let (x, y) = pixels.find(|&(x, y)| clicked.key_at(x, y) == Some(Key(name))).expect(name);
        clicked.handle(InputEvent::Click(x, y));
        tap(&mut tapped, &[name]);
        let [clicked, tapped, untouched] = [clicked, tapped, twist()].map(|mut navigator| {
            navigator.tick();
            picture(&mut navigator)
        });
        assert!(clicked == tapped && clicked != untouched, "{name}");
    }
    let mut navigator = title();
    let x = (0..640).find(|&x| navigator.key_at(x, 352) == Some(Key("Up"))).unwrap();
    navigator.handle(InputEvent::Click(x, 352));
    tap(&mut navigator, &["Enter"]);
    assert!(navigator.screen_name().ends_with("MoreScreen"));
}

#[test]
fn a_held_direction_repeats_and_then_the_menu_sleeps() {
    let mut held = title();
    let mut tapped = title();
    open_from_title(&mut held, "Modes");
    tap(&mut held, &["Enter", "Down"]);
    held.handle(InputEvent::Press(Key("Right")));
    assert!(held.moving());
    for _ in 0..26 {
        held.tick();
    }
    held.handle(InputEvent::Release(Key("Right")));
    open_from_title(&mut tapped, "Modes");
    tap(&mut tapped, &["Enter", "Down", "Right", "Right", "Right"]);
    assert!(!held.moving() && picture(&mut held) == picture(&mut tapped));
}

#[test]
fn a_listed_replay_is_watched_and_a_damaged_one_is_explained() {
    let home = TempDir::new().unwrap();
    let path = crate::store::ReplayFolder::recent(home.path())
        .add_and_prune(&crate::replay::sample_replay(60), std::time::SystemTime::now(), None)
        .unwrap();
    let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap();
    open_from_title(&mut navigator, "Replays");
    let listed = picture(&mut navigator);
    tap(&mut navigator, &["Enter"]);
    assert!(navigator.moving());
    fs::write(path, "pillbox replay 1\n").unwrap();
    tap(&mut navigator, &["Escape", "Enter"]);
    assert!(!navigator.moving() && picture(&mut navigator) != listed);
}
