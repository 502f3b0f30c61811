//! What a shell reports about a finger, and the keys that a touch screen presses.

use std::time::Duration;

use serde::Deserialize;

use super::Key;
use crate::engine::Buttons;

/// A finger that moves less than this, in the display's pixels, is tapping.
const TAP_DISTANCE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TouchPhase {
    Down,
    Move,
    Up,
    /// The system has taken the finger for a gesture of its own.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Tells apart the fingers that are down together.
    pub id: u64,
    pub phase: TouchPhase,
    /// In the display's logical pixels.
    pub x: f64,
    pub y: f64,
    /// The pixel of the picture at that place, which may lie outside the picture.
    pub pixel: (i32, i32),
    /// From any fixed moment.
    pub time: Duration,
}

impl Touch {
    /// Returns true if the finger has moved too far from `start` for a tap.
    pub fn has_left(self, start: Touch) -> bool {
        (self.x - start.x).hypot(self.y - start.y) >= TAP_DISTANCE
    }
}

macro_rules! touch_keys {
    ($($bit:literal)*) => { [$(Key(concat!("Touch", $bit))),*] };
}

/// A key for each bit of [`Buttons`]. These keys cannot be rebound, and belong to the first local player.
const TOUCH_KEYS: [Key; Buttons::NAMES.len() + Buttons::MAX_ACTIONS] =
    touch_keys!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22);

impl Key {
    /// Returns the key with which a touch screen presses one of the game's buttons.
    pub fn on_touch_screen(button: Buttons) -> Key {
        TOUCH_KEYS[button.0.trailing_zeros() as usize]
    }

    /// Returns the game's button, if this is a key of the touch screen.
    pub fn touch_button(self) -> Option<Buttons> {
        TOUCH_KEYS.iter().position(|&key| key == self).map(|bit| Buttons(1 << bit))
    }
}
