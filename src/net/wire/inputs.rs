//! Inputs in the form in which they are sent.

use serde::{Deserialize, Serialize};

use crate::engine::{Buttons, Click, FRAME_LIMIT, Input, Spin};
use crate::script::MAX_SEATS;

/// The most frames in one [`InputBatch`].
pub const MAX_BATCH_FRAMES: usize = 1024;
/// A change takes at most 8 bytes, so a batch with this many fits in a datagram on any network.
const MAX_DATAGRAM_CHANGES: usize = 120;

/// An [`Input`] in five bytes. Any five bytes are a valid input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedInput([u8; 5]);

/// Every seat's input for one frame.
pub type FrameInputs = [PackedInput; MAX_SEATS];

/// This bit, which follows the buttons' bits, is set if there is a click.
const CLICKED: u32 = 1 << (Buttons::NAMES.len() + Buttons::MAX_ACTIONS);
/// This bit of a click's row holds its spin.
const CLOCKWISE: u8 = 1 << 7;

impl From<Input> for PackedInput {
    fn from(input: Input) -> PackedInput {
        let buttons = input.buttons.0 % CLICKED;
        let (bits, x, y) = match input.click {
            None => (buttons, 0, 0),
            Some(click) => {
                let spin = if click.spin == Spin::Clockwise { CLOCKWISE } else { 0 };
                (buttons | CLICKED, click.x, click.y.min(!CLOCKWISE) | spin)
            }
        };
        let [low, middle, high, _] = bits.to_le_bytes();
        PackedInput([low, middle, high, x, y])
    }
}

impl PackedInput {
    /// Marks a seat whose player has left. It has a click's column but no click, so it presses nothing, and no real
    /// input packs to it.
    pub const ABSENT: PackedInput = PackedInput([0, 0, 0, u8::MAX, 0]);

    /// `actions` is how many actions the mode has. The buttons of any others are dropped.
    pub fn unpack(self, actions: usize) -> Input {
        let PackedInput([low, middle, high, x, y]) = self;
        let bits = u32::from_le_bytes([low, middle, high, 0]);
        let spin = if y & CLOCKWISE == 0 { Spin::CounterClockwise } else { Spin::Clockwise };
        let click = (bits & CLICKED != 0).then_some(Click { x, y: y & !CLOCKWISE, spin });
        Input { buttons: Buttons(bits % Buttons::action(actions).0), click }
    }
}

/// The inputs of consecutive frames. Inputs seldom change, so a batch lists only the changes, starting from no input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputBatch {
    /// The index of the first frame in the match, from 0.
    first: u32,
    count: u16,
    changes: Vec<BatchChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BatchChange {
    /// The index of the frame in its batch.
    offset: u16,
    seat: u8,
    input: PackedInput,
}

impl InputBatch {
    /// Takes as many of `frames` as fit in a message. `first` is the index of the first of them in the match.
    pub fn for_message<'a>(first: usize, frames: impl IntoIterator<Item = &'a FrameInputs>) -> InputBatch {
        InputBatch::new(first, &mut frames.into_iter(), MAX_BATCH_FRAMES * MAX_SEATS)
    }

    /// Takes as many of `frames` as fit in a datagram.
    pub fn for_datagram<'a>(first: usize, frames: impl IntoIterator<Item = &'a FrameInputs>) -> InputBatch {
        InputBatch::new(first, &mut frames.into_iter(), MAX_DATAGRAM_CHANGES)
    }

    fn new(first: usize, frames: &mut dyn Iterator<Item = &FrameInputs>, max_changes: usize) -> InputBatch {
        let mut batch = InputBatch { first: first as u32, count: 0, changes: Vec::new() };
        let mut previous = FrameInputs::default();
        for inputs in frames.take(MAX_BATCH_FRAMES) {
            if batch.changes.len() + MAX_SEATS > max_changes {
                break;
            }
            for seat in (0..MAX_SEATS).filter(|&seat| inputs[seat] != previous[seat]) {
                batch.changes.push(BatchChange { offset: batch.count, seat: seat as u8, input: inputs[seat] });
            }
            previous = *inputs;
            batch.count += 1;
        }
        batch
    }

    pub fn first(&self) -> usize {
        self.first as usize
    }

    /// The index of the frame after the last.
    pub fn end(&self) -> usize {
        self.first() + usize::from(self.count)
    }

    /// Returns the frames that continue a list of `known` frames. There are none if the batch would leave a gap.
    pub fn frames_after(&self, known: usize) -> Vec<FrameInputs> {
        if known < self.first() {
            return Vec::new();
        }
        let mut changes = self.changes.iter().peekable();
        let mut inputs = FrameInputs::default();
        let mut frames = Vec::new();
        for offset in 0..self.count {
            while let Some(change) = changes.next_if(|change| change.offset <= offset) {
                inputs[usize::from(change.seat)] = change.input;
            }
            if self.first() + usize::from(offset) >= known {
                frames.push(inputs);
            }
        }
        frames
    }

    pub(super) fn is_valid(&self) -> bool {
        usize::from(self.count) <= MAX_BATCH_FRAMES
            && self.first <= FRAME_LIMIT - u32::from(self.count)
            && self.changes.len() <= usize::from(self.count) * MAX_SEATS
            && self.changes.iter().all(|change| usize::from(change.seat) < MAX_SEATS)
    }
}
