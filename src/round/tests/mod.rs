mod fairness;
mod stepping;

use super::*;
use crate::engine::{Buttons, Random};

/// Plays with random buttons, each held for a few frames, as a person would hold them.
pub fn mash(round: &mut Round, seed: u32, frames: u32) {
    let mut random = Random::new(seed, 99);
    let mut inputs = [Input::default(); MAX_SEATS];
    for _ in 0..frames {
        for input in &mut inputs {
            if random.below(4) == 0 {
                input.buttons = Buttons((random.next_u64() & random.next_u64()) as u32 & 0x3f);
            }
        }
        round.step(&inputs).unwrap();
    }
}
