//! The inputs that this machine has given, and that its confirmed round has not played yet.

use std::collections::VecDeque;

use super::confirmed::{ConfirmedRound, Desync};
use crate::net::wire::{FrameInputs, InputBatch};

pub struct OwnInputs {
    seats: Vec<usize>,
    /// The index of the frame that the first of `queue` is for.
    first: usize,
    /// Only the entries of `seats` count.
    queue: VecDeque<FrameInputs>,
}

impl OwnInputs {
    pub fn new(seats: Vec<usize>) -> OwnInputs {
        OwnInputs { seats, first: 0, queue: VecDeque::new() }
    }

    pub fn seats(&self) -> &[usize] {
        &self.seats
    }

    pub fn unplayed(&self) -> usize {
        self.queue.len()
    }

    /// The index of the frame that the next input is for.
    pub fn next_frame(&self) -> usize {
        self.first + self.queue.len()
    }

    pub fn restart_at(&mut self, frame: usize) {
        self.first = frame;
        self.queue.clear();
    }

    pub fn push(&mut self, inputs: FrameInputs) {
        self.queue.push_back(inputs);
    }

    /// The inputs for `frame` and all later frames.
    pub fn from(&self, frame: usize) -> impl Iterator<Item = &FrameInputs> {
        self.queue.iter().skip(frame.saturating_sub(self.first))
    }

    /// The inputs that the host lacks, if it has those of `received` frames.
    pub fn batch_after(&self, received: usize) -> InputBatch {
        InputBatch::for_datagram(received.clamp(self.first, self.next_frame()), self.from(received))
    }

    /// Drops the inputs of a frame that has just been played. Fails if the host has confirmed an input for one of this
    /// machine's seats that this machine did not give.
    pub fn remove_played(&mut self, frame: usize, confirmed: &FrameInputs) -> Result<(), Desync> {
        if frame < self.first {
            return Ok(());
        }
        self.first += 1;
        match self.queue.pop_front() {
            Some(given) if self.seats.iter().all(|&seat| given[seat] == confirmed[seat]) => Ok(()),
            _ => Err(Desync(frame as u32 + 1)),
        }
    }

    /// The likeliest inputs of a frame. Until the frame is confirmed, the guess is that the other seats hold the buttons
    /// that they held last.
    pub fn best_guess(&self, frame: usize, confirmed: &ConfirmedRound) -> FrameInputs {
        if let Some(&inputs) = confirmed.frames().get(frame) {
            return inputs;
        }
        let mut guess = confirmed.frames().last().copied().unwrap_or_default();
        if let Some(given) = self.from(frame).next() {
            for &seat in &self.seats {
                guess[seat] = given[seat];
            }
        }
        guess
    }
}
