//! The ways of pressing buttons that a search tries.

use crate::engine::pilot::Pilot;
use crate::engine::{Buttons, Rules};

/// How fast a bot may press buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// Frames from a capsule's arrival to the first press.
    pub reaction: u16,
    /// Frames from one press to the next. With 1, the bot may press anything on any frame.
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
pub enum PressStyle {
    /// Steers on one frame and drops on the next. This finds nearly every placement, by routes as fast as any.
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

/// Every combination of a shift and a turn. The first entry presses nothing.
const STEERING: [u32; 9] = [0, LEFT, RIGHT, CW, CW | LEFT, CW | RIGHT, CCW, CCW | LEFT, CCW | RIGHT];

impl PressStyle {
    /// Frames that one stroke takes.
    pub fn beat(self) -> u8 {
        if let PressStyle::Human(frames) = self { frames } else { 1 }
    }

    /// Plays each stroke to try on this beat. Of two equally fast routes, the one with earlier strokes is taken.
    #[inline(always)]
    pub fn try_strokes(self, beat: u32, rules: &Rules, mut play: impl FnMut(Stroke)) {
        match self {
            // The calls are unrolled, so that each is compiled for its own buttons. Steering comes before waiting, so
            // that a capsule is not dropped past the row where it must move sideways.
            PressStyle::Alternating if beat.is_multiple_of(2) => {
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
            PressStyle::Alternating => {
                play(tap(DOWN));
                play(tap(0));
            }
            PressStyle::Exhaustive => {
                for steer in STEERING {
                    play(tap(steer));
                    play(tap(steer | DOWN));
                }
            }
            PressStyle::Human(beat) => {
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
        if self == PressStyle::Exhaustive { 18 } else { 2 }
    }

    /// The result is below `kinds()`. It separates states in which different buttons can act on the next frame.
    #[inline]
    pub fn kind(self, beat: u32, pilot: &Pilot, rules: &Rules) -> usize {
        let parity = beat as usize % 2;
        match self {
            PressStyle::Alternating => parity,
            PressStyle::Human(_) => 0,
            PressStyle::Exhaustive => {
                let shift = pilot.held.0 & 3;
                let spin = pilot.held.0 >> 4 & 3;
                let drop = if rules.odd_frame_drop { parity } else { pilot.held.has(Buttons::DOWN).into() };
                (shift.min(2) * 3 + spin.min(2)) as usize * 2 + drop
            }
        }
    }
}
