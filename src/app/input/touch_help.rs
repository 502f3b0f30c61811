//! The buttons that a game shows on a touch screen, and the words for its gestures.

use super::Key;
use crate::engine::{Buttons, Game};
use crate::render::{ButtonGroup, TouchButton};
use crate::script::{Action, label_of};

/// A longer description of a button does not fit on it.
const MAX_LABEL_CHARACTERS: usize = 12;

/// How a finger plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchStyle {
    Gestures,
    Buttons,
    /// The player points to a place for the capsule, and has buttons to turn and drop it.
    Pointing,
    /// The mode has no capsule, and the player taps cells.
    Cells,
}

/// Each steering button with its group, its label, and its gesture as an instruction, as in "Move it: drag left".
const STEERING: [(Buttons, ButtonGroup, &str, &str); 7] = [
    (Buttons::LEFT, ButtonGroup::Move, "◀", "drag left"),
    (Buttons::DOWN, ButtonGroup::Move, "▼", "drag down"),
    (Buttons::RIGHT, ButtonGroup::Move, "▶", "drag right"),
    (Buttons::CCW, ButtonGroup::Turn, "Turn left", "two-finger tap"),
    (Buttons::CW, ButtonGroup::Turn, "Turn right", "tap"),
    (Buttons::HARD_DROP, ButtonGroup::Turn, "Drop", "flick down"),
    (Buttons::UP, ButtonGroup::Action, "▲", "drag up"),
];

/// A button on the screen, and the key that it presses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyButton {
    pub key: Key,
    pub face: TouchButton,
}

impl KeyButton {
    pub fn new(key: Key, label: &str, group: ButtonGroup) -> KeyButton {
        KeyButton { key, face: TouchButton { label: label.into(), group, is_pressed: false } }
    }
}

fn meaning(meanings: &[(Buttons, String)], button: Buttons) -> Option<&str> {
    meanings.iter().find(|(of, _)| *of == button).map(|(_, meaning)| meaning.as_str())
}

impl TouchStyle {
    /// Returns the style that the settings Point to place and Touch buttons choose for a capsule.
    pub fn for_capsule(points_to_place: bool, steers_with_buttons: bool) -> TouchStyle {
        match (points_to_place, steers_with_buttons) {
            (true, _) => TouchStyle::Pointing,
            (false, true) => TouchStyle::Buttons,
            (false, false) => TouchStyle::Gestures,
        }
    }

    /// Returns the buttons for steering and for the mode's actions. A button that the mode describes as "" is left out.
    pub fn buttons(self, game: &Game, actions: &[Action]) -> Vec<KeyButton> {
        let meanings = &game.display.meanings;
        let mut buttons = Vec::new();
        let mut add = |button, group, usual_label: &str| {
            let label = match meaning(meanings, button) {
                Some("") => return,
                Some(meaning) if meaning.chars().count() <= MAX_LABEL_CHARACTERS => meaning,
                _ => usual_label,
            };
            buttons.push(KeyButton::new(Key::on_touch_screen(button), label, group));
        };
        for (button, group, label, _) in STEERING {
            let has_use = match button {
                Buttons::UP => meaning(meanings, button).is_some(),
                Buttons::HARD_DROP => game.rules.hard_drop || meaning(meanings, button).is_some(),
                _ => true,
            };
            let is_shown = match self {
                TouchStyle::Buttons => true,
                TouchStyle::Pointing => group != ButtonGroup::Move,
                TouchStyle::Gestures | TouchStyle::Cells => group == ButtonGroup::Action,
            };
            if has_use && is_shown {
                add(button, group, label);
            }
        }
        for (index, action) in actions.iter().enumerate() {
            add(Buttons::action(index), ButtonGroup::Action, &label_of(&action.name));
        }
        buttons
    }

    /// Returns the words for one of the seven standard buttons, when the screen does not show it.
    pub fn gesture(self, button: Buttons) -> &'static str {
        match (self, button) {
            (TouchStyle::Cells, Buttons::CW) => "long press",
            (TouchStyle::Cells, _) => "tap",
            (TouchStyle::Pointing, _) => "drag",
            _ => STEERING.iter().find(|(of, ..)| *of == button).map_or("", |&(.., gesture)| gesture),
        }
    }

    /// Returns each gesture and its meaning. Buttons explain themselves. `meanings` are the mode's own descriptions.
    pub fn help(self, has_hard_drop: bool, meanings: &[(Buttons, String)]) -> Vec<(String, String)> {
        let lines: &[(&str, Buttons, &str)] = match self {
            TouchStyle::Gestures => &[
                ("Drag ← →", Buttons::SIDEWAYS, "Move"),
                ("Drag ↓", Buttons::DOWN, "Down"),
                ("Tap", Buttons::CW, "Turn right"),
                ("Two-finger tap", Buttons::CCW, "Turn left"),
                ("Flick ↓", Buttons::HARD_DROP, if has_hard_drop { "Drop" } else { "" }),
            ],
            TouchStyle::Pointing => &[("Drag", Buttons::NONE, "Choose a place"), ("Tap", Buttons::NONE, "Go there")],
            TouchStyle::Cells => &[("Tap", Buttons::CCW, "Choose"), ("Long press", Buttons::CW, "")],
            TouchStyle::Buttons => &[],
        };
        let mut help = Vec::new();
        for &(gesture, button, usual_meaning) in lines {
            let meaning = meaning(meanings, button).unwrap_or(usual_meaning);
            if !meaning.is_empty() {
                help.push((gesture.to_owned(), meaning.to_owned()));
            }
        }
        help
    }
}
