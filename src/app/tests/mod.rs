mod access;
mod backups;
mod clock;
mod coaching;
mod continuing;
mod debugging;
mod improving;
mod ladder;
mod layouts;
mod names;
mod navigation;
#[cfg(feature = "online")]
mod online;
mod overlays;
mod own_game;
mod packs;
mod progress;
mod quest;
mod questions;
mod restless;
mod results;
mod settings;
mod title;
mod touch;
mod up_key;

use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::render::Surface;

fn tap(navigator: &mut Navigator, keys: &[&'static str]) {
    for &key in keys {
        navigator.handle(InputEvent::Press(Key(key)));
        navigator.handle(InputEvent::Release(Key(key)));
    }
}

/// Clicks the text that is drawn with this label.
fn click(navigator: &mut Navigator, label: &str) {
    let (_, area) = texts(navigator).into_iter().find(|(text, _)| text == label).expect(label);
    navigator.handle(InputEvent::Click(area.center_x(), area.center_y()));
}

/// Every line of text in the picture, and where it is.
fn texts(navigator: &Navigator) -> Vec<(String, crate::render::Rect)> {
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    surface.texts().map(|(text, area)| (text.to_owned(), area)).collect()
}

fn shows(navigator: &Navigator, words: &str) -> bool {
    texts(navigator).iter().any(|(text, _)| text.contains(words))
}

/// From the title, opens the choice with this label, whether it is there or under More.
fn open_from_title(navigator: &mut Navigator, label: &str) {
    if texts(navigator).iter().all(|(text, _)| text != label) {
        click(navigator, "More");
    }
    click(navigator, label);
}

fn picture(navigator: &mut Navigator) -> Vec<u32> {
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    surface.pixels().to_vec()
}
