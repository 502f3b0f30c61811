//! The line along the bottom of a screen that lists the keys, or the pad's buttons if a pad is in use.

use super::Context;
use crate::app::input::{Key, Keycaps};
use crate::render::{Surface, widgets};

/// The keys on a US keyboard, separated by spaces, and the pad's buttons if it has equivalent ones.
#[derive(Clone, Copy)]
pub struct Press(pub &'static str, pub Option<&'static str>);

pub const UP_DOWN: Press = Press("↑ ↓", Some("↑ ↓"));
pub const SIDEWAYS: Press = Press("← →", Some("← →"));
pub const CONFIRM: Press = Press("Enter", Some("South"));
pub const PASTE: Press = Press("Ctrl+V", None);
pub const BACK: Press = Press("Esc", Some("East"));

/// Presses and their meanings.
pub type Legend = Vec<(Press, &'static str)>;

/// The legend of an ordinary menu. `back` is the label for Escape.
pub fn menu(back: Option<&'static str>) -> Legend {
    [(UP_DOWN, "Select"), (CONFIRM, "Choose")].into_iter().chain(back.map(|meaning| (BACK, meaning))).collect()
}

/// Returns two lists with an item for each entry that the device in use has: its US keys, and its labels and meaning.
fn shown(legend: &Legend, context: &Context) -> (Vec<&'static str>, Vec<(String, &'static str)>) {
    let on_pad = context.devices.active_pads.contains(&true);
    let label = |word: &str| Keycaps::us_key(word).map_or(word.into(), |key| context.devices.caps.label(key));
    let named = |&(Press(keys, buttons), meaning): &(Press, &'static str)| {
        let labels = if on_pad { buttons?.into() } else { keys.split(' ').map(label).collect::<Vec<_>>().join(" ") };
        Some((keys, (labels, meaning)))
    };
    legend.iter().filter_map(named).unzip()
}

pub fn draw(surface: &mut Surface, legend: &Legend, context: &Context) {
    if !legend.is_empty() {
        widgets::key_bar(surface, &shown(legend, context).1);
    }
}

pub fn key_at(legend: &Legend, context: &Context, x: i32, y: i32) -> Option<Key> {
    let (keys, lines) = shown(legend, context);
    let lines: Vec<_> = lines.iter().map(|(labels, meaning)| (labels.as_str(), *meaning)).collect();
    let (line, place) = widgets::key_bar_at(&lines, x, y)?;
    Keycaps::us_key(keys[line].split(' ').nth(place)?)
}
