//! Turns presses and clicks, which come at any moment, into one input a frame without losing any.

use std::collections::VecDeque;

use crate::engine::{Buttons, Click, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Press(Buttons),
    Release(Buttons),
    Click(Click),
}

#[derive(Default)]
pub struct Queue {
    pub(super) waiting: VecDeque<Change>,
    /// What the last frame was told.
    down: Buttons,
    /// Those of `down` that were let go before that frame.
    tapped: Buttons,
}

impl Queue {
    pub fn push(&mut self, change: Change) {
        self.waiting.push_back(change);
    }

    /// The next frame's input: as many waiting changes, in their order, as one frame can tell apart.
    /// Whatever follows a press of one of the `decisive` buttons is left for the frame after.
    pub fn next_frame(&mut self, decisive: Buttons) -> Input {
        let mut released = std::mem::take(&mut self.tapped);
        let (mut pressed, mut click) = (Buttons::NONE, None);
        while let Some(&change) = self.waiting.front() {
            match change {
                Change::Release(button) if pressed.has(button) => self.tapped |= button,
                Change::Release(button) => released |= button & self.down,
                _ if pressed.has(decisive) || click.is_some() => break,
                Change::Press(button) if released.has(button) || pressed.has(axis(button)) => break,
                Change::Press(button) => pressed |= button,
                // A frame takes its click before its steering.
                Change::Click(..) if pressed.has(Buttons::DIRECTIONS) => break,
                Change::Click(made) => click = Some(made),
            }
            self.waiting.pop_front();
        }
        self.down = self.down & !released | pressed;
        Input { buttons: self.down, click }
    }
}

/// A button and its opposite, of which a frame heeds only one.
fn axis(button: Buttons) -> Buttons {
    [Buttons::SIDEWAYS, Buttons::UP | Buttons::DOWN].into_iter().find(|axis| axis.has(button)).unwrap_or(button)
}
