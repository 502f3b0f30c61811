//! A capsule cannot slide or turn in the bottle's neck. A player's taps wait here until the capsule has entered.

use super::queue::InputChange;
use crate::engine::{Buttons, Rules};

/// Far more than any placement takes.
const MAX_TAPS: usize = 16;

#[derive(Default)]
pub struct EarlyTaps {
    waiting: Vec<InputChange>,
    /// Frames since a direction was last pressed.
    frames_held: i32,
}

impl EarlyTaps {
    /// Returns true if the change was saved for later.
    pub fn defer(&mut self, change: InputChange, rules: &Rules) -> bool {
        let defers = match change {
            InputChange::Press(_) if self.presses().count() >= MAX_TAPS => false,
            // A drop must not overtake the taps that aim it.
            InputChange::Press(Buttons::HARD_DROP) => rules.hard_drop && !self.waiting.is_empty(),
            InputChange::Press(button) => button.has(Buttons::SIDEWAYS | Buttons::CW | Buttons::CCW),
            InputChange::Release(button) => self.holds(button),
            InputChange::Click(..) => false,
        };
        if matches!(change, InputChange::Press(button) if button.has(Buttons::SIDEWAYS)) {
            self.frames_held = 0;
        }
        if defers {
            self.waiting.push(change);
        }
        defers
    }

    fn presses(&self) -> impl Iterator<Item = Buttons> {
        self.waiting
            .iter()
            .filter_map(|change| if let InputChange::Press(button) = change { Some(*button) } else { None })
    }

    /// Returns true if a press of the button is waiting here without its release.
    pub fn holds(&self, button: Buttons) -> bool {
        let is_of_button =
            |change: &&InputChange| **change == InputChange::Press(button) || **change == InputChange::Release(button);
        self.waiting.iter().rfind(is_of_button) == Some(&InputChange::Press(button))
    }

    /// Returns the buttons to hold on a frame in the neck. A direction that is held for long is passed on, so that its
    /// auto-repeat is ready when the capsule enters. A waiting hard drop holds Down, to push the capsule in.
    pub fn buttons_in_neck(&mut self, rules: &Rules) -> Buttons {
        self.frames_held = self.frames_held.saturating_add(1);
        let mut directions = self.presses().filter(|button| button.has(Buttons::SIDEWAYS));
        let held = match (directions.next(), directions.next()) {
            (Some(only), None) if self.holds(only) && self.frames_held > rules.repeat_delay => only,
            _ => Buttons::NONE,
        };
        if self.presses().any(|button| button == Buttons::HARD_DROP) { held | Buttons::DOWN } else { held }
    }

    pub fn take(&mut self) -> Vec<InputChange> {
        std::mem::take(&mut self.waiting)
    }
}
