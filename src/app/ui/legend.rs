//! The line along the bottom of a screen that lists the keys, or the pad's buttons if a pad is in use. On a touch
//! screen it has a button for each key that a tap on the menu does not replace.

use super::Context;
use crate::app::input::{Key, Keycaps};
use crate::render::{Argb, PictureFormat, Rect, Surface, widgets};

/// The keys on a US keyboard, separated by spaces, and the pad's buttons if it has equivalent ones.
#[derive(Clone, Copy, PartialEq, Eq)]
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

/// The legend of a menu that describes its selected row. A touch screen gets a button that chooses that row.
pub fn described_menu(confirm: &'static str, format: PictureFormat) -> Legend {
    let mut legend = vec![(CONFIRM, confirm), (BACK, "Back")];
    if format.touch_target.is_none() {
        legend.insert(0, (UP_DOWN, "Select"));
    }
    legend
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
    if legend.is_empty() {
        return;
    }
    if context.format.touch_target.is_none() {
        return widgets::key_bar(surface, &shown(legend, context).1);
    }
    let buttons = buttons(legend, context.format);
    if !buttons.is_empty() {
        surface.fill(context.format.legend_bar(), Argb::INK);
    }
    for (_, label, area) in buttons {
        widgets::button(surface, area, &label, false);
    }
}

/// Returns the press, label and area of each button of a touch screen. Back comes first.
fn buttons(legend: &Legend, format: PictureFormat) -> Vec<(Press, String, Rect)> {
    let has_menu = legend.iter().any(|(press, _)| press.0.contains(UP_DOWN.0));
    let mut presses = Vec::new();
    let mut labels = Vec::new();
    for &(press, meaning) in legend {
        let is_one_key = Keycaps::us_key(press.0).is_some();
        if press == BACK {
            presses.insert(0, press);
            labels.insert(0, format!("◀ {meaning}"));
        } else if press == PASTE || (is_one_key && !(has_menu && press == CONFIRM)) {
            presses.push(press);
            labels.push(meaning.to_owned());
        }
    }
    let areas = widgets::button_areas(format.legend_bar(), &labels);
    presses.into_iter().zip(labels).zip(areas).map(|((press, label), area)| (press, label, area)).collect()
}

fn button_at(legend: &Legend, format: PictureFormat, x: i32, y: i32) -> Option<Press> {
    buttons(legend, format).into_iter().find(|(.., area)| area.contains(x, y)).map(|(press, ..)| press)
}

/// Returns true if a touch screen's Paste button is at this pixel. It is the one button that presses no key.
pub fn is_paste_at(legend: &Legend, format: PictureFormat, x: i32, y: i32) -> bool {
    format.touch_target.is_some() && button_at(legend, format, x, y) == Some(PASTE)
}

pub fn key_at(legend: &Legend, context: &Context, x: i32, y: i32) -> Option<Key> {
    if context.format.touch_target.is_some() {
        return Keycaps::us_key(button_at(legend, context.format, x, y)?.0);
    }
    let (keys, lines) = shown(legend, context);
    let lines: Vec<_> = lines.iter().map(|(labels, meaning)| (labels.as_str(), *meaning)).collect();
    let (line, place) = widgets::key_bar_at(&lines, context.format, x, y)?;
    Keycaps::us_key(keys[line].split(' ').nth(place)?)
}
