//! The ways of pressing buttons that a search tries.

use crate::engine::pilot::Pilot;
use crate::engine::{Buttons, Rules};

/// How fast a bot's fingers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// Frames from a capsule's arrival to the first press.
    pub reaction: u16,
    /// Frames from one press to the next. 1 is a machine, which may press anything on any frame.
    pub tap: u8,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { reaction: 0, tap: 1 }
    }
}

/// Buttons held for the first frames of a beat, and let go for the rest.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub buttons: Buttons,
    pub frames: u8,
}

impl Stroke {
    #[inline]
    pub fn on(self, frame: u8) -> Buttons {
        if frame < self.frames { self.buttons } else { Buttons::NONE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Steers on one frame and drops on the next. It finds nearly everything, and is as fast as anything.
    Alternating,
    /// Tries everything on every frame, for the places that only exact timing reaches.
    Exhaustive,
    /// One press in a beat of this many frames, at least 2.
    Human(u8),
}

const fn tap(buttons: u32) -> Stroke {
    Stroke { buttons: Buttons(buttons), frames: 1 }
}

const LEFT: u32 = Buttons::LEFT.0;
const RIGHT: u32 = Buttons::RIGHT.0;
const DOWN: u32 = Buttons::DOWN.0;
const CW: u32 = Buttons::CW.0;
const CCW: u32 = Buttons::CCW.0;

/// Every shift with every turn, pressing nothing first.
const STEERING: [u32; 9] = [0, LEFT, RIGHT, CW, CW | LEFT, CW | RIGHT, CCW, CCW | LEFT, CCW | RIGHT];

impl Style {
    /// Frames that one stroke takes.
    pub fn beat(self) -> u8 {
        if let Style::Human(frames) = self { frames } else { 1 }
    }

    /// Plays each stroke to try on this beat. Of two equally fast routes, the one with earlier strokes is taken.
    #[inline(always)]
    pub fn try_strokes(self, beat: u32, rules: &Rules, mut play: impl FnMut(Stroke)) {
        match self {
            // Written out, so that each is compiled for its own buttons. Steering comes before waiting, so that a
            // capsule is not driven down past its turning.
            Style::Alternating if beat.is_multiple_of(2) => {
                play(tap(LEFT));
                play(tap(RIGHT));
                play(tap(CW));
                play(tap(CW | LEFT));
                play(tap(CW | RIGHT));
                play(tap(CCW));
                play(tap(CCW | LEFT));
                play(tap(CCW | RIGHT));
                play(tap(0));
            }
            Style::Alternating => {
                play(tap(DOWN));
                play(tap(0));
            }
            Style::Exhaustive => {
                for steer in STEERING {
                    play(tap(steer));
                    play(tap(steer | DOWN));
                }
            }
            Style::Human(beat) => {
                for &steer in &STEERING[1..] {
                    play(tap(steer));
                }
                for frames in [beat, 2] {
                    play(Stroke { buttons: Buttons::DOWN, frames });
                }
            }
        }
        if rules.hard_drop {
            play(tap(Buttons::HARD_DROP.0));
        }
    }

    /// How many kinds of state a search tells apart at one position.
    pub fn kinds(self) -> usize {
        if self == Style::Exhaustive { 18 } else { 2 }
    }

    #[inline]
    pub fn kind(self, beat: u32, pilot: &Pilot, rules: &Rules) -> usize {
        let parity = beat as usize % 2;
        match self {
            Style::Alternating => parity,
            Style::Human(_) => 0,
            Style::Exhaustive => {
                let (shift, spin) = (pilot.held.0 & 3, pilot.held.0 >> 4 & 3);
                let drop = if rules.odd_frame_drop { parity } else { pilot.held.has(Buttons::DOWN).into() };
                (shift.min(2) * 3 + spin.min(2)) as usize * 2 + drop
            }
        }
    }
}
