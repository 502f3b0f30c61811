//! Turns presses and clicks, which come at any moment, into one input a frame without losing any.

use std::collections::VecDeque;

use crate::engine::{Buttons, Click, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputChange {
    Press(Buttons),
    Release(Buttons),
    Click(Click),
}

#[derive(Default)]
pub struct InputQueue {
    pub(super) waiting: VecDeque<InputChange>,
    /// The buttons that were down in the last frame's input.
    down: Buttons,
    /// The buttons of `down` that had already been released by then. The next frame releases them.
    tapped: Buttons,
}

impl InputQueue {
    pub fn push(&mut self, change: InputChange) {
        self.waiting.push_back(change);
    }

    /// Returns the next frame's input: as many waiting changes, in order, as one frame can tell apart. Whatever follows
    /// a press of a `committing` button, such as a hard drop, waits for the frame after.
    pub fn next_frame(&mut self, committing: Buttons) -> Input {
        let mut released = std::mem::take(&mut self.tapped);
        let mut pressed = Buttons::NONE;
        let mut click = None;
        while let Some(&change) = self.waiting.front() {
            match change {
                InputChange::Release(button) if pressed.has(button) => self.tapped |= button,
                InputChange::Release(button) => released |= button & self.down,
                _ if pressed.has(committing) || click.is_some() => break,
                InputChange::Press(button) if released.has(button) || pressed.has(axis(button)) => break,
                InputChange::Press(button) => pressed |= button,
                // The engine applies a frame's click before its directions.
                InputChange::Click(..) if pressed.has(Buttons::DIRECTIONS) => break,
                InputChange::Click(new_click) => click = Some(new_click),
            }
            self.waiting.pop_front();
        }
        self.down = self.down & !released | pressed;
        Input { buttons: self.down, click }
    }
}

/// Returns a button together with its opposite. The engine obeys only one of the two on a frame.
fn axis(button: Buttons) -> Buttons {
    [Buttons::SIDEWAYS, Buttons::UP | Buttons::DOWN].into_iter().find(|axis| axis.has(button)).unwrap_or(button)
}
