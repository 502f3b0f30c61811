//! Measures a player's hands: how soon they react to a capsule, how fast they press, and where a move's time went.

use std::collections::VecDeque;

use crate::engine::{Buttons, Game, Pace};

/// The pace is the median of this many of the latest measurements.
const SAMPLES: usize = 31;
/// No person is this quick, so such a player is given a machine's pace.
const MACHINE_FRAMES: u32 = 2;
const SLOWEST_TAP: u32 = 60;
/// Once steering has begun, pressing nothing for longer than this is hesitation.
const LONGEST_GAP: u32 = 20;

/// The presses for one capsule.
#[derive(Default)]
pub struct Presses {
    pub frames: u32,
    /// The frames before the first press.
    reaction: Option<u32>,
    latest_press: u32,
    /// For how long no button has been held.
    idle_frames: u32,
    pub hesitating_frames: u32,
}

#[derive(Default)]
pub struct Hands {
    reactions: VecDeque<u32>,
    gaps: VecDeque<u32>,
}

fn add(samples: &mut VecDeque<u32>, frames: u32) {
    samples.push_front(frames);
    samples.truncate(SAMPLES);
}

fn median(samples: &VecDeque<u32>) -> Option<u32> {
    let mut sorted = Vec::from_iter(samples.iter().copied());
    sorted.sort_unstable();
    sorted.get(sorted.len() / 2).copied()
}

impl Hands {
    /// Call this after each frame on which the buttons could move the capsule.
    pub fn observe(&mut self, presses: &mut Presses, game: &Game) {
        let is_idle = game.held() == Buttons::NONE && game.pressed() == Buttons::NONE;
        let has_begun = presses.reaction.is_some();
        if !has_begun && (game.pressed() != Buttons::NONE || game.held().has(Buttons::SIDEWAYS)) {
            presses.reaction = Some(presses.frames);
            presses.latest_press = presses.frames;
            add(&mut self.reactions, presses.frames);
        } else if game.pressed() != Buttons::NONE {
            add(&mut self.gaps, presses.frames - presses.latest_press);
            presses.latest_press = presses.frames;
        }
        presses.idle_frames = if is_idle { presses.idle_frames + 1 } else { 0 };
        presses.hesitating_frames += u32::from(is_idle && (!has_begun || presses.idle_frames > LONGEST_GAP));
        presses.frames += 1;
    }

    /// The player's usual pace. If they reacted sooner than usual to this capsule, that reaction counts.
    pub fn pace(&self, presses: &Presses) -> Pace {
        let usual = median(&self.reactions).unwrap_or(SLOWEST_TAP);
        let reaction = usual.min(presses.reaction.unwrap_or(usual));
        let tap = median(&self.gaps).unwrap_or(reaction).min(SLOWEST_TAP);
        Pace {
            reaction: if reaction <= MACHINE_FRAMES { 0 } else { reaction.try_into().unwrap_or(u16::MAX) },
            tap: if tap <= MACHINE_FRAMES { 1 } else { tap as u8 },
        }
    }
}
