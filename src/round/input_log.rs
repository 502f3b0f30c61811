//! What a round records for its replay: run-length encoded inputs, state hashes and updates of `game.saved`.

use crate::engine::Input;
use crate::script::Saved;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    /// A track for each seat. A track is a list of runs: an input, and how many frames in a row had it.
    pub tracks: Vec<Vec<(Input, u32)>>,
    /// The hash at every `CHECKPOINT_INTERVAL`.
    pub checkpoints: Vec<u64>,
    /// Each time that `game.saved` was replaced with what other games had saved: the frame before, and the new table.
    pub saved_updates: Vec<(u32, Saved)>,
}

impl InputLog {
    pub fn new(seats: usize) -> InputLog {
        InputLog { tracks: vec![Vec::new(); seats], checkpoints: Vec::new(), saved_updates: Vec::new() }
    }

    /// Adds a frame. This is never inlined, to keep `Round::step` small enough to inline into its callers.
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
    pub fn inputs(&self, seat: usize) -> impl Iterator<Item = Input> {
        self.tracks[seat].iter().flat_map(|&(input, frames)| std::iter::repeat_n(input, frames as usize))
    }
}
