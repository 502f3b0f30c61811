//! A round's inputs, kept as runs of equal frames, and its state hashes.

use crate::engine::Input;
use crate::script::Saved;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    /// For each seat: an input, and for how many frames in a row.
    pub tracks: Vec<Vec<(Input, u32)>>,
    /// The hash at every `CHECKPOINT_INTERVAL`.
    pub checkpoints: Vec<u64>,
    /// Each time that the game took up what other games had saved: after which frame, and the whole table.
    pub saved_updates: Vec<(u32, Saved)>,
}

impl InputLog {
    pub fn new(seats: usize) -> InputLog {
        InputLog { tracks: vec![Vec::new(); seats], checkpoints: Vec::new(), saved_updates: Vec::new() }
    }

    /// Kept out of `Round::step`, which is inlined into its callers.
    #[inline(never)]
    pub fn push(&mut self, inputs: &[Input]) {
        for (seat, track) in self.tracks.iter_mut().enumerate() {
            let input = Input::of_seat(inputs, seat);
            match track.last_mut() {
                Some((last, frames)) if *last == input => *frames += 1,
                _ => track.push((input, 1)),
            }
        }
    }

    /// One seat's input, frame by frame.
    #[cfg(test)]
    pub fn inputs(&self, seat: usize) -> impl Iterator<Item = Input> {
        self.tracks[seat].iter().flat_map(|&(input, frames)| std::iter::repeat_n(input, frames as usize))
    }
}
