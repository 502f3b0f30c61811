//! The title's options, its badge and its More screen.

use std::path::Path;

use tempfile::TempDir;

use super::{click, open_from_title, shows, tap};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::ui::tests::until;
use crate::mods::Library;

fn title(home: &Path) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), Launch::Title).unwrap()
}

fn settings_of_game(navigator: &mut Navigator) -> Vec<String> {
    let settings = navigator.games()[0].0.setup().settings.clone();
    settings.iter().map(|setting| format!("{}={}", setting.key, setting.value)).collect()
}

#[test]
fn level_and_speed_are_chosen_beside_play_and_remembered() {
    let home = TempDir::new().unwrap();
    let mut navigator = title(home.path());
    tap(&mut navigator, &["Right", "Right", "Right", "Down", "Right"]);
    click(&mut navigator, "▶");
    tap(&mut navigator, &["Enter"]);
    assert_eq!(settings_of_game(&mut navigator), ["level=3", "speed=hi"]);
    drop(navigator);

    let mut navigator = title(home.path());
    assert!(shows(&navigator, "High"));
    tap(&mut navigator, &["Enter"]);
    assert_eq!(settings_of_game(&mut navigator), ["level=3", "speed=hi"]);
}

#[test]
fn the_daily_is_marked_until_todays_is_played() {
    let home = TempDir::new().unwrap();
    let mut navigator = title(home.path());
    until(|| navigator.poll().then_some(()));
    assert!(shows(&navigator, "New today"));

    open_from_title(&mut navigator, "Daily");
    until(|| {
        navigator.tick();
        navigator.poll();
        shows(&navigator, "Today: ").then_some(())
    });
    tap(&mut navigator, &["Enter", "Escape"]);
    click(&mut navigator, "Menu");
    tap(&mut navigator, &["Escape"]);
    until(|| navigator.poll().then_some(()));
    assert!(shows(&navigator, "Daily") && !shows(&navigator, "New today"));
}

#[test]
fn only_a_window_offers_quit() {
    let home = TempDir::new().unwrap();
    let mut page = title(home.path());
    page.set_in_browser();
    open_from_title(&mut page, "More");
    assert!(shows(&page, "Files and more") && !shows(&page, "Quit"));
    let mut window = title(home.path());
    open_from_title(&mut window, "Quit");
    assert!(window.finished());
}
