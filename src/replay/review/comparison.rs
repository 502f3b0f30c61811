//! Plays a mistake and the better move side by side, each with the capsules that came after it.
//!
//! One side has the moves that were really played, and the other the expert's for the same capsules. No hook runs, so the
//! real side ends where garbage or the mode changed the bottle.

use std::iter::repeat_n;
use std::rc::Rc;

use super::{MoveJudge, Review, ReviewedMove};
use crate::engine::{Bottle, Capsule, PlacedCell};

const FOLLOWING_CAPSULES: usize = 2;
/// How many steps each kind of picture stays for.
const FIRST_STEPS: usize = 16;
const PLACED_STEPS: usize = 8;
const MATCHED_STEPS: usize = 4;
const SETTLED_STEPS: usize = 5;
const LAST_STEPS: usize = 20;

/// One picture of a bottle.
#[derive(Debug)]
pub struct Still {
    pub bottle: Bottle,
    /// A capsule that has just landed, and is not yet among the bottle's cells.
    pub placement: Option<Capsule>,
    /// The cells that are about to be cleared.
    pub matched: Vec<(i32, i32)>,
}

pub struct Comparison {
    /// The real side and the better side, at steps of [`Comparison::STEP_FRAMES`]. Both play each capsule at the same time.
    pub steps: Vec<[Rc<Still>; 2]>,
}

fn still(bottle: &Bottle, placement: Option<Capsule>, matched: Vec<(i32, i32)>) -> Rc<Still> {
    Rc::new(Still { bottle: bottle.clone(), placement, matched })
}

/// Plays a placement, if there is one, and returns its pictures.
fn play_out(bottle: &mut Bottle, placement: Option<Capsule>, placed_steps: usize) -> Vec<Rc<Still>> {
    let mut stills = Vec::from_iter(repeat_n(still(bottle, placement, Vec::new()), placed_steps));
    if !placement.is_some_and(|placement| bottle.lock(&placement)) {
        return stills;
    }
    loop {
        while bottle.fall() {
            stills.push(still(bottle, None, Vec::new()));
        }
        let matched = Vec::from_iter(bottle.cells_of(&bottle.runs()).iter().map(PlacedCell::position));
        if matched.is_empty() {
            stills.extend(repeat_n(still(bottle, None, matched), SETTLED_STEPS));
            return stills;
        }
        stills.extend(repeat_n(still(bottle, None, matched.clone()), MATCHED_STEPS));
        bottle.remove_wave(matched.into_iter());
        stills.push(still(bottle, None, Vec::new()));
    }
}

impl Comparison {
    pub const STEP_FRAMES: u32 = 6;

    /// `index` is that of a mistake among the review's moves.
    pub fn of(review: &Review, index: usize, judge: &MoveJudge) -> Comparison {
        let mistake = &review.moves[index];
        let follows = |pair: &&[ReviewedMove]| {
            pair[0].bottle.after(&pair[0].played).is_some_and(|(after, _)| after == pair[1].bottle)
        };
        let later = Vec::from_iter(
            review.moves[index..].windows(2).take_while(follows).map(|pair| &pair[1]).take(FOLLOWING_CAPSULES + 1),
        );
        let mut game = mistake.fault.as_ref().map(|fault| fault.game.clone());
        let mut dealt = Vec::from_iter(later.iter().map(|reviewed| reviewed.dealt));
        if dealt.is_empty() {
            dealt.extend(game.iter().flat_map(|game| game.next().front()));
        }

        let mut bottles = [mistake.bottle.clone(), mistake.bottle.clone()];
        let mut comparison = Comparison { steps: Vec::new() };
        comparison.add(&mut bottles, [Some(mistake.played), Some(mistake.better)], FIRST_STEPS);
        for (number, &capsule) in dealt.iter().enumerate().take(FOLLOWING_CAPSULES) {
            let better = game.as_mut().filter(|_| bottles[1].has_viruses()).and_then(|game| {
                *game.bottle_mut() = bottles[1].clone();
                game.set_capsule(Some(capsule));
                game.set_next(dealt[number + 1..].to_vec());
                judge.best_placement(game)
            });
            comparison.add(&mut bottles, [later.get(number).map(|reviewed| reviewed.played), better], PLACED_STEPS);
        }
        comparison.add(&mut bottles, [None, None], LAST_STEPS);
        comparison
    }

    /// Plays one capsule on each side. The side that finishes first waits for the other.
    fn add(&mut self, bottles: &mut [Bottle; 2], placements: [Option<Capsule>; 2], placed_steps: usize) {
        let sides = [0, 1].map(|side| play_out(&mut bottles[side], placements[side], placed_steps));
        for step in 0..sides[0].len().max(sides[1].len()) {
            self.steps.push(sides.each_ref().map(|stills| stills[step.min(stills.len() - 1)].clone()));
        }
    }
}
