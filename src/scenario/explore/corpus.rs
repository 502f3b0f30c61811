//! What the trials so far have reached, and the quickest known way to each.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::trial::{Plan, Trial};
use crate::engine::{Event, Game, PlacedCell};
use crate::lua::Line;
use crate::round::Round;

/// A longer way to a feature is not kept, since a failure at its end would be slow to shrink.
const MAX_MOVES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Line(Line),
    /// An event's name, and a number that tells its cases apart.
    Event(&'static str, u32),
}

/// Reports the cases of this frame's events. A mode often treats them in the same lines, but not equally well.
pub fn event_features(round: &Round, note: &mut dyn FnMut(Feature)) {
    for seat in 0..round.seats() {
        let game = round.game(seat);
        for event in &game.events {
            let case = match event {
                Event::Lock(capsule) => edges(&game, capsule.cells()),
                Event::Match(wave) => {
                    note(Feature::Event("chain", wave.chain));
                    note(Feature::Event("runs", wave.runs.len() as u32));
                    note(Feature::Event("viruses", wave.viruses));
                    edges(&game, wave.cells.iter().copied())
                }
                Event::Turn(turn) => turn.offset.map_or(0, |offset| 1 + u32::from(offset != Default::default())),
                &Event::Attack(count) | &Event::Garbage(count) => count as u32,
                &Event::Action(index) => index as u32 * 8 + game.phase() as u32,
                Event::Click(..) => game.phase() as u32,
                Event::Setup => round.frame().ilog2(),
                Event::End(status) => *status as u32 * 4 + seat as u32,
                _ => 0,
            };
            note(Feature::Event(event.name(), case));
        }
    }
}

/// Returns a bit for each edge of the bottle that the cells touch.
fn edges(game: &Game, cells: impl Iterator<Item = PlacedCell>) -> u32 {
    let (width, height) = game.field_size();
    let touched = |at: PlacedCell| [at.x == 1, at.x == width, at.y <= 1, at.y == height];
    cells.flat_map(|at| (0..4).zip(touched(at))).fold(0, |bits, (edge, touches)| bits | u32::from(touches) << edge)
}

struct Reached {
    trial: Rc<Trial>,
    frame: u32,
    is_line: bool,
    /// How many trials have reached it.
    trials: u64,
}

#[derive(Default)]
pub struct Corpus {
    /// In the order of discovery.
    reached: Vec<Reached>,
    places: FxHashMap<Feature, usize>,
}

impl Corpus {
    /// Returns the last frame on which the trial has run a line that no other has.
    pub fn add(&mut self, trial: &Rc<Trial>) -> Option<u32> {
        let mut last_new_line = None;
        for &(feature, frame) in &trial.features {
            let is_line = matches!(feature, Feature::Line(_));
            let reached = || Reached { trial: trial.clone(), frame, is_line, trials: 1 };
            match self.places.get(&feature).map(|&place| &mut self.reached[place]) {
                Some(known) if frame < known.frame => *known = Reached { trials: known.trials + 1, ..reached() },
                Some(known) => known.trials += 1,
                None => {
                    self.places.insert(feature, self.reached.len());
                    self.reached.push(reached());
                    last_new_line = if is_line { Some(frame) } else { last_new_line };
                }
            }
        }
        last_new_line
    }

    /// Returns a plan that ends at or just before some feature. A rare feature is the most likely, and above all a line.
    pub fn branch(&self, dice: &mut Dice) -> Option<Plan> {
        let weight = |reached: &Reached| {
            if reached.frame == 0 || reached.trial.ends.partition_point(|&end| end < reached.frame) > MAX_MOVES {
                return 0;
            }
            let rarity = (1 << 36) / (reached.trials * reached.trials) * if reached.is_line { 2 } else { 1 };
            rarity / (1000 + u64::from(reached.frame))
        };
        let reached = &self.reached[dice.weighted(&Vec::from_iter(self.reached.iter().map(weight)))?];
        let lead = if dice.one_in(2) { 0 } else { dice.spread(1, 200) };
        Some(reached.trial.plan_up_to(reached.frame.saturating_sub(lead)))
    }
}
