mod fairness;
mod stepping;

use super::*;
use crate::engine::{Buttons, Random};

/// Buttons held for a few frames at a time, as a person would.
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
