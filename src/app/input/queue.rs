//! Turns presses and clicks, which come at any moment, into one input a frame without losing any.

use std::collections::VecDeque;

use crate::engine::{Buttons, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Press(Buttons),
    Release(Buttons),
    Click(u8, u8),
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Change>,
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
                Change::Click(x, y) => click = Some((x, y)),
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

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: Buttons = Buttons::NONE;
    const LEFT: Buttons = Buttons::LEFT;
    const DROP: Buttons = Buttons::HARD_DROP;

    fn after_taps<const FRAMES: usize>(taps: &[Buttons]) -> [Buttons; FRAMES] {
        let mut queue = Queue::default();
        queue.waiting.extend(taps.iter().flat_map(|&button| [Change::Press(button), Change::Release(button)]));
        std::array::from_fn(|_| queue.next_frame(DROP).buttons)
    }

    #[test]
    fn taps_within_a_frame_act_on_the_next() {
        assert_eq!(after_taps(&[LEFT, Buttons::CW, DROP]), [LEFT | Buttons::CW | DROP, NONE]);
    }

    #[test]
    fn taps_that_one_frame_cannot_tell_apart_keep_their_order() {
        assert_eq!(after_taps(&[LEFT, LEFT, DROP]), [LEFT, NONE, LEFT | DROP, NONE]);
        assert_eq!(after_taps(&[LEFT, Buttons::RIGHT]), [LEFT, Buttons::RIGHT, NONE]);
        assert_eq!(after_taps(&[DROP, LEFT]), [DROP, LEFT, NONE]);
    }

    #[test]
    fn a_held_button_stays_down_and_a_quick_second_press_is_seen() {
        let mut queue = Queue::default();
        queue.push(Change::Press(LEFT));
        assert_eq!([(); 2].map(|()| queue.next_frame(DROP).buttons), [LEFT, LEFT]);
        queue.waiting.extend([Change::Release(LEFT), Change::Press(LEFT)]);
        assert_eq!([(); 3].map(|()| queue.next_frame(DROP).buttons), [NONE, LEFT, LEFT]);
    }

    #[test]
    fn fast_clicks_get_a_frame_each() {
        let mut queue = Queue::default();
        queue.waiting.extend([Change::Click(1, 2), Change::Click(1, 2), Change::Click(3, 1)]);
        assert_eq!([(); 4].map(|()| queue.next_frame(DROP).click), [Some((1, 2)), Some((1, 2)), Some((3, 1)), None]);
    }
}
