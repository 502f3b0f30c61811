//! The line along the bottom of a screen that says what can be pressed, on the device that is in hand.

use crate::render::{Surface, widgets};

/// What to press on the keyboard, and on a pad if it has the like.
#[derive(Clone, Copy)]
pub struct Press(pub &'static str, pub Option<&'static str>);

pub const UP_DOWN: Press = Press("↑ ↓", Some("↑ ↓"));
pub const SIDEWAYS: Press = Press("← →", Some("← →"));
pub const CONFIRM: Press = Press("Enter", Some("South"));
pub const BACK: Press = Press("Esc", Some("East"));

/// Presses and their meanings.
pub type Legend = Vec<(Press, &'static str)>;

/// For a list to choose from. `back` is what going back does there.
pub fn menu(back: Option<&'static str>) -> Legend {
    [(UP_DOWN, "Select"), (CONFIRM, "Choose")].into_iter().chain(back.map(|meaning| (BACK, meaning))).collect()
}

pub fn draw(surface: &mut Surface, legend: &Legend, on_pad: bool) {
    let named = |&(Press(key, button), meaning)| Some((if on_pad { button? } else { key }, meaning));
    if !legend.is_empty() {
        widgets::key_bar(surface, &legend.iter().filter_map(named).collect::<Vec<(&str, &str)>>());
    }
}
