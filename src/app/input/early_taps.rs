//! Nothing slides or turns in the neck. A person's taps wait here until the capsule has entered the bottle.

use super::queue::Change;
use crate::engine::{Buttons, Rules};

/// Far more than any placement takes.
const MOST_TAPS: usize = 16;

#[derive(Default)]
pub struct EarlyTaps {
    kept: Vec<Change>,
    /// Frames since a direction was last pressed.
    frames_held: i32,
}

impl EarlyTaps {
    /// Says whether the change is kept for later.
    pub fn keep(&mut self, change: Change, rules: &Rules) -> bool {
        let keeps = match change {
            Change::Press(_) if self.presses().count() >= MOST_TAPS => false,
            // A drop must not overtake the taps that aim it.
            Change::Press(Buttons::HARD_DROP) => rules.hard_drop && !self.kept.is_empty(),
            Change::Press(button) => button.has(Buttons::SIDEWAYS | Buttons::CW | Buttons::CCW),
            Change::Release(button) => self.holds(button),
            Change::Click(..) => false,
        };
        if matches!(change, Change::Press(button) if button.has(Buttons::SIDEWAYS)) {
            self.frames_held = 0;
        }
        self.kept.extend(keeps.then_some(change));
        keeps
    }

    fn presses(&self) -> impl Iterator<Item = Buttons> {
        self.kept.iter().filter_map(|change| if let Change::Press(button) = change { Some(*button) } else { None })
    }

    /// Whether a press is kept and its release has not come.
    pub fn holds(&self, button: Buttons) -> bool {
        let mut changes = self.kept.iter().rev();
        changes.find(|&&change| change == Change::Press(button) || change == Change::Release(button))
            == Some(&Change::Press(button))
    }

    /// What to press on a frame in the neck. A direction that is held for long is no tap, and its repeat must be ready
    /// on entry. A drop pushes the capsule in.
    pub fn frame(&mut self, rules: &Rules) -> Buttons {
        self.frames_held = self.frames_held.saturating_add(1);
        let mut directions = self.presses().filter(|button| button.has(Buttons::SIDEWAYS));
        let held = match (directions.next(), directions.next()) {
            (Some(only), None) if self.holds(only) && self.frames_held > rules.repeat_delay => only,
            _ => Buttons::NONE,
        };
        if self.presses().any(|button| button == Buttons::HARD_DROP) { held | Buttons::DOWN } else { held }
    }

    pub fn take(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.kept)
    }
}
