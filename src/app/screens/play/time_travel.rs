//! Decides which frame of a game is on show, and gets there.
//!
//! The session's round is always at its newest frame. A [`Timeline`] shows earlier ones. After a save, a new round is
//! given the old one's inputs from a [`Tape`], as far as the frame that was on show. The rest of the tape stays until the
//! player goes on, so that stepping forwards shows the same inputs on the new code.

use std::time::Duration;

use super::session::PlaySession;
use crate::debug::{Tape, Timeline};
use crate::mods::Failure;
use crate::round::{Recordable, Rewindable, Round};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    #[default]
    Running,
    /// The game moves only by steps. Its keys count for the next new frame.
    Frozen,
    /// The game has stopped, and any of its keys makes it go on.
    Waiting,
}

#[derive(Default)]
pub struct TimeTravel {
    pub motion: Motion,
    /// The frame that was asked for, or `None` for the newest. The round may have ended before it.
    target: Option<u32>,
    /// The frame that the latest reload was to reach.
    reload_frame: u32,
    /// The frame in which the editor's debugger is stopped. It is shown in place of `target`.
    editor_frame: Option<u32>,
    tape: Option<Tape>,
    timeline: Option<Timeline>,
    /// The screen does not show the wanted frame yet.
    is_busy: bool,
    /// The timeline is wanted even on the newest frame, since code can be tried only there.
    needs_timeline: bool,
}

impl TimeTravel {
    /// For a new game. A frozen game stays frozen.
    pub fn reset(&mut self) {
        let motion = if self.motion == Motion::Frozen { Motion::Frozen } else { Motion::Running };
        *self = TimeTravel { motion, ..TimeTravel::default() };
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn is_live(&self) -> bool {
        self.motion == Motion::Running && !self.is_busy && self.editor_frame.is_none()
    }

    pub fn editor_frame(&self) -> Option<u32> {
        self.editor_frame
    }

    /// Returns true if that is a change.
    pub fn set_editor_frame(&mut self, frame: Option<u32>) -> bool {
        let has_changed = std::mem::replace(&mut self.editor_frame, frame) != frame;
        self.is_busy |= has_changed;
        has_changed
    }

    pub fn frame_on_show(&self, round: &Round) -> u32 {
        self.editor_frame.or(self.target).unwrap_or(u32::MAX).min(round.frame())
    }

    /// The last frame for which there are inputs.
    pub fn last_frame(&self, round: &Round) -> u32 {
        self.tape.as_ref().map_or(0, |tape| tape.log.frames()).max(round.frame())
    }

    /// Returns the frame that was asked for, if the round has not got there.
    pub fn unreached_frame(&self, round: &Round) -> Option<u32> {
        self.target.filter(|&target| target > round.frame())
    }

    pub fn seek(&mut self, frame: u32, round: &Round) {
        let is_at_end = frame >= round.frame() && (round.over() || round.error().is_some());
        self.target =
            Some(if is_at_end { round.frame().max(self.reload_frame) } else { frame.min(self.last_frame(round)) });
        self.is_busy = true;
    }

    pub fn prepare_timeline(&mut self) {
        self.needs_timeline = true;
        self.is_busy = true;
    }

    /// Returns the timeline's round, if it is at the frame on show.
    pub fn rewindable(&mut self, round: &Round) -> Option<&mut Rewindable> {
        let frame = self.frame_on_show(round);
        self.timeline.as_mut().filter(|timeline| timeline.frame() == frame).map(Timeline::round)
    }

    /// Returns all of the game's inputs, and the frame to which a save plays them.
    pub fn to_reload(&self, round: &Round) -> (Tape, u32) {
        let tape = self.tape.clone().unwrap_or_else(|| Tape::of(round));
        let shown = self.frame_on_show(round);
        let failed_frame = round.frame() + u32::from(round.bot_error().is_some());
        let frame = if shown < round.frame() { shown } else { self.unreached_frame(round).unwrap_or(failed_frame) };
        (tape, frame)
    }

    /// Returns the inputs up to the frame on show.
    pub fn to_branch(&self, round: &Round) -> Tape {
        let frame = self.frame_on_show(round);
        let mut tape = Tape::of(round);
        // What other games saved meanwhile must not be lost with the dropped frames.
        let dropped_update = tape.log.saved_updates.pop_if(|(after, _)| *after > frame);
        tape.log.truncate(frame);
        tape.log.saved_updates.extend(dropped_update.map(|(_, saved)| (frame, saved)));
        tape
    }

    /// Call this once the session has a new round.
    pub fn replay(&mut self, tape: &Tape, frame: u32, round: &Round) {
        let tape = Some(tape.rewound_for(round));
        *self = TimeTravel {
            motion: self.motion,
            target: Some(frame),
            reload_frame: frame,
            tape,
            is_busy: true,
            ..TimeTravel::default()
        };
    }

    /// Call this before the round plays a frame with new inputs.
    pub fn drop_future(&mut self) {
        self.target = None;
        self.reload_frame = 0;
        self.tape = None;
    }

    /// Works towards the wanted frame for about `budget`, and shows it on arrival.
    pub fn work(&mut self, session: &mut PlaySession, budget: Duration) -> Result<(), Failure> {
        if let (Some(tape), Some(target)) = (&mut self.tape, self.target)
            && !session.play_tape(tape, target, budget)
        {
            session.show_newest();
            return Ok(());
        }
        let frame = self.frame_on_show(session.round());
        let is_past = frame < session.round().frame();
        if is_past || self.needs_timeline {
            match self.seek_timeline(frame, session.round(), budget) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(failure) => {
                    *self = TimeTravel { motion: self.motion, tape: self.tape.take(), ..TimeTravel::default() };
                    session.show_newest();
                    return Err(failure);
                }
            }
        }
        match &mut self.timeline {
            Some(timeline) if is_past => session.show_past(frame, timeline.round().games()),
            _ => session.show_newest(),
        }
        self.is_busy = false;
        self.needs_timeline = false;
        if self.motion == Motion::Running && !is_past {
            self.drop_future();
        }
        Ok(())
    }

    fn seek_timeline(&mut self, frame: u32, round: &Round, budget: Duration) -> Result<bool, Failure> {
        let timeline = match &mut self.timeline {
            Some(timeline) => timeline,
            none => none.insert(Timeline::of(round)?),
        };
        timeline.follow(round)?;
        timeline.seek(frame, budget)
    }
}
