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
    #[inline(always)]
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

const SHIFTS: [u32; 3] = [0, Buttons::LEFT.0, Buttons::RIGHT.0];
const SPINS: [u32; 3] = [0, Buttons::CW.0, Buttons::CCW.0];

/// Every shift with every turn, pressing nothing first.
fn steering() -> impl Iterator<Item = u32> {
    SPINS.into_iter().flat_map(|spin| SHIFTS.map(|shift| shift | spin))
}

impl Style {
    /// Frames that one stroke takes.
    pub fn beat(self) -> u8 {
        if let Style::Human(frames) = self { frames } else { 1 }
    }

    /// What to try on even beats, and on odd ones. Of two equally fast routes, the one with earlier strokes is taken.
    pub fn strokes(self, rules: &Rules) -> [Vec<Stroke>; 2] {
        let (down, slam) = (Buttons::DOWN.0, rules.hard_drop.then_some(tap(Buttons::HARD_DROP.0)));
        let both = match self {
            Style::Alternating => {
                // Steering early keeps a capsule from being driven down past its turning.
                let steer = steering().skip(1).chain([0]).map(tap).chain(slam).collect();
                return [steer, [tap(down), tap(0)].into_iter().chain(slam).collect()];
            }
            Style::Exhaustive => steering().flat_map(|steer| [steer, steer | down]).map(tap).chain(slam).collect(),
            Style::Human(beat) => {
                let drops = [beat, 2].map(|frames| Stroke { buttons: Buttons::DOWN, frames });
                steering().skip(1).map(tap).chain(drops).chain(slam).collect::<Vec<_>>()
            }
        };
        [both.clone(), both]
    }

    /// How many kinds of state a search tells apart at one position.
    pub fn kinds(self) -> usize {
        if self == Style::Exhaustive { 18 } else { 2 }
    }

    #[inline(always)]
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
