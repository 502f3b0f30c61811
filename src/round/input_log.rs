//! What a round records for its replay: run-length encoded inputs, state hashes and updates of `game.saved`.

use super::{CHECKPOINT_INTERVAL, Playable};
use crate::engine::Input;
use crate::lua::ScriptError;
use crate::script::{MAX_SEATS, Saved};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    /// A track for each seat. A track is a list of runs: an input, and how many frames in a row had it.
    pub tracks: Vec<Vec<(Input, u32)>>,
    /// The hash at every `CHECKPOINT_INTERVAL`.
    pub checkpoints: Vec<u64>,
    /// Each time that `game.saved` was replaced with what other games had saved: the frame before, and the new table.
    pub saved_updates: Vec<(u32, Saved)>,
    /// No replay file can hold these.
    pub edits: Vec<ConsoleEdit>,
}

/// Lua code from a console that changed the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsoleEdit {
    /// The frame before.
    pub frame: u32,
    pub seat: usize,
    pub code: String,
}

impl InputLog {
    pub fn new(seats: usize) -> InputLog {
        InputLog { tracks: vec![Vec::new(); seats], ..InputLog::default() }
    }

    pub fn frames(&self) -> u32 {
        self.tracks.first().map_or(0, |track| track.iter().map(|(_, frames)| frames).sum())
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

    /// Drops every frame after `frame`, and the edits that were made on those frames.
    pub fn truncate(&mut self, frame: u32) {
        for track in &mut self.tracks {
            let mut left = frame;
            track.retain_mut(|(_, frames)| {
                *frames = left.min(*frames);
                left -= *frames;
                *frames > 0
            });
        }
        self.checkpoints.truncate((frame / CHECKPOINT_INTERVAL) as usize);
        self.saved_updates.retain(|(after, _)| *after <= frame);
        self.edits.retain(|edit| edit.frame <= frame);
    }

    /// One seat's input, frame by frame.
    pub fn inputs(&self, seat: usize) -> impl Iterator<Item = Input> {
        self.tracks[seat].iter().flat_map(|&(input, frames)| std::iter::repeat_n(input, frames as usize))
    }
}

/// A position in an [`InputLog`]. It stays valid while the log grows.
#[derive(Clone, Debug, Default)]
pub struct InputCursor {
    frame: u32,
    positions: [TrackPosition; MAX_SEATS],
    /// How many of each kind of change have been made.
    saved_updates: usize,
    edits: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct TrackPosition {
    run: usize,
    frames_used: u32,
}

impl InputCursor {
    /// The number of frames played so far.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Advances by a frame and returns its inputs, without stepping any round.
    pub fn inputs(&mut self, log: &InputLog) -> [Input; MAX_SEATS] {
        self.frame += 1;
        let mut inputs = [Input::default(); MAX_SEATS];
        for ((track, position), input) in log.tracks.iter().zip(&mut self.positions).zip(&mut inputs) {
            if track.get(position.run).is_some_and(|&(_, frames)| position.frames_used >= frames) {
                *position = TrackPosition { run: position.run + 1, frames_used: 0 };
            }
            if let Some(&(recorded, _)) = track.get(position.run) {
                *input = recorded;
                position.frames_used += 1;
            }
        }
        inputs
    }

    /// Makes the changes that came between the current frame and the next. [`InputCursor::step`] does this first.
    pub fn apply_changes(&mut self, log: &InputLog, round: &mut impl Playable) -> Result<(), ScriptError> {
        while let Some((_, saved)) = log.saved_updates.get(self.saved_updates).filter(|it| it.0 <= self.frame) {
            self.saved_updates += 1;
            round.update_saved(saved)?;
        }
        while let Some(edit) = log.edits.get(self.edits).filter(|edit| edit.frame <= self.frame) {
            self.edits += 1;
            round.edit(edit.seat, &edit.code)?;
        }
        Ok(())
    }

    /// Plays the next frame. The cursor advances even if a script fails.
    pub fn step(&mut self, log: &InputLog, round: &mut impl Playable) -> Result<(), ScriptError> {
        let changed = self.apply_changes(log, round);
        let inputs = self.inputs(log);
        changed.and_then(|()| round.step(&inputs))
    }
}
