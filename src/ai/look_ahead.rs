//! Look-ahead: ranks the placements of the current capsule by the best plan that begins with each.
//!
//! This is a beam search. A *plan* is a sequence of placements, valued by the script's weights. Each step keeps the
//! best few plans, and extends each of them with every placement of the next capsule in the preview. When the preview
//! runs out, a last step averages the best placement over every pair of colours that could come. The frames of the
//! first placement are exact, since they come from a route. Those of later placements are estimated.

use multiversion::multiversion;

use super::Weights;
use super::masks::under;
use super::pruning::Pruning;
use super::timing::{steering_frames, time_scale_of, tucked_rows};
use crate::engine::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Bottle, Capsule, Color, Game, Kicks, Rules};

/// How far and how widely to search.
#[derive(Clone, Debug)]
pub struct BeamSettings {
    /// For each further capsule, how many of the best plans are extended with it.
    pub beam: Vec<usize>,
    /// A plan that is more than this below the best is dropped.
    pub margin: f64,
    /// The weight of each capsule's gain, relative to the capsule before it.
    pub discount: f64,
    /// The placement before the unknown capsule may differ for each pair of colours, as the preview will by then show it.
    pub adaptive: bool,
    /// The margin of [`Pruning`], for the unknown capsule.
    pub prune: f64,
}

impl Default for BeamSettings {
    fn default() -> BeamSettings {
        BeamSettings { beam: vec![8], margin: f64::INFINITY, discount: 1.0, adaptive: false, prune: f64::INFINITY }
    }
}

impl BeamSettings {
    /// An upper bound on how often the search tries all placements of a capsule. The call's price is based on it.
    pub fn most_trials(&self, rules: &Rules) -> usize {
        let (known, unknown) = self.beam.split_at(self.beam.len().min(rules.preview as usize));
        let pairs = (rules.colors * (rules.colors + 1) / 2) as usize;
        // If the queue is shorter than the preview, the unknown capsule comes at an earlier step, whose beam may be
        // wider.
        let widest = self.beam[..known.len() + unknown.len().min(1)].iter().max().unwrap_or(&0);
        1 + known.iter().sum::<usize>() + widest * pairs
    }
}

/// A placement of the current capsule, and the value of the best plan that begins with it.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedPlacement {
    pub placement: Capsule,
    pub frames: u32,
    pub value: f64,
    /// Where that plan puts the capsules of the preview.
    pub plan: Vec<Capsule>,
}

/// A sequence of placements, and the bottle that it leaves.
#[derive(Clone, Copy)]
struct Plan<G> {
    grid: G,
    /// The index of its first placement, among those of the current capsule.
    first: usize,
    /// The index of its last placement in the [`PlanTree`]. `None` if it has only the first.
    last: Option<u32>,
    /// The value of the frames and combos along the way.
    path_value: f64,
    /// `path_value` plus the value of the final bottle.
    total: f64,
    /// The sum of each capsule's change to `total`, discounted.
    value: f64,
    /// The plan wins or loses, so it cannot be extended.
    is_final: bool,
}

/// Every placement of a preview capsule that was tried, each with the index of the placement before it.
#[derive(Default)]
struct PlanTree(Vec<(Capsule, Option<u32>)>);

impl PlanTree {
    fn add(&mut self, placement: Capsule, before: Option<u32>) -> u32 {
        self.0.push((placement, before));
        self.0.len() as u32 - 1
    }

    fn up_to(&self, last: Option<u32>) -> Vec<Capsule> {
        let mut plan = Vec::new();
        let mut next = last;
        while let Some(index) = next {
            let (placement, before) = self.0[index as usize];
            plan.push(placement);
            next = before;
        }
        plan.reverse();
        plan
    }
}

/// The best plan so far that begins with one placement of the current capsule.
struct BestPlan {
    /// How many further capsules it covers.
    depth: usize,
    value: f64,
    last: Option<u32>,
}

struct Evaluator<'a, B> {
    weights: &'a Weights,
    rules: &'a Rules,
    kicks: &'a Kicks,
    turns: &'a Turns<B>,
    /// The cells that a new capsule needs.
    entrance: B,
    /// Viruses never move, so their tags need not be carried through the search.
    tagged: B,
    time_scale: f32,
}

/// Ranks `first_moves`, best first. Each is a placement of the current capsule, with the frames of its route. The
/// search starts from `bottle`, which need not be the game's own.
pub fn look_ahead(
    game: &Game,
    bottle: &Bottle,
    first_moves: &[(Capsule, u32)],
    weights: &Weights,
    settings: &BeamSettings,
) -> Vec<RankedPlacement> {
    let rules = &game.rules;
    let preview: Vec<_> = game.next().iter().copied().take(settings.beam.len().min(rules.preview as usize)).collect();
    let in_play = preview.iter().copied().chain(game.capsule()).flat_map(Capsule::cells);
    let dealt = Color::all().take(rules.colors as usize);
    let highest = in_play.map(|placed| placed.cell.color).chain(dealt).max().unwrap_or(Color::NONE);
    // There are too many kinds of piece to average over, so with pieces the search ends with the preview.
    let steps = preview.len() + usize::from(!game.met().pieces);
    let settings = BeamSettings { beam: settings.beam.iter().copied().take(steps).collect(), ..*settings };
    with_grid!(&bottle.for_search(highest).0, grid => {
        let spawn_cells = [0, 1].map(|half| (rules.spawn_x + half, rules.spawn_y.max(1)));
        let evaluator = Evaluator {
            weights,
            rules,
            kicks: game.kicks(),
            turns: game.kicks().as_ref(),
            entrance: grid.without_walls(Bits::at(spawn_cells)),
            tagged: Bits::at(bottle.tagged_viruses()),
            time_scale: time_scale_of(rules),
        };
        evaluator.rank(grid, first_moves, &preview, &settings)
    })
}

impl<B: Bits> Evaluator<'_, B> {
    fn rank<const C: usize, const T: usize>(
        &self,
        grid: &Grid<B, C, T>,
        first_moves: &[(Capsule, u32)],
        preview: &[Capsule],
        settings: &BeamSettings,
    ) -> Vec<RankedPlacement> {
        let root = Plan { grid: *grid, first: 0, last: None, path_value: 0.0, total: 0.0, value: 0.0, is_final: false };
        let begin =
            |(first, (at, frames)): (usize, &(Capsule, u32))| Plan { first, ..self.place(&root, at, *frames, 0, 1.0) };
        let mut plans: Vec<_> = first_moves.iter().enumerate().map(begin).collect();
        let mut results: Vec<_> =
            plans.iter().map(|plan| BestPlan { depth: 0, value: plan.value, last: None }).collect();
        let mut factor = 1.0;
        let mut tree = PlanTree::default();
        let mut pruning = Pruning::new(settings.prune);
        for (step, &width) in settings.beam.iter().enumerate() {
            let kept = best_of(&plans, width, settings.margin);
            factor *= settings.discount;
            plans.clear();
            // For each plan that meets the unknown capsule, its value with each pair of colours.
            let mut by_colors: Vec<(usize, Vec<f64>)> = Vec::new();
            for plan in &kept {
                match preview.get(step) {
                    _ if plan.is_final => plans.push(*plan),
                    Some(capsule) => self.expand(plan, capsule, factor, |longer, at| {
                        let last = match at {
                            Some(at) => Some(tree.add(*at, plan.last)),
                            None => plan.last,
                        };
                        plans.push(Plan { last, ..*longer })
                    }),
                    None => {
                        let values = self.values_by_colors(plan, factor, &mut pruning);
                        plans.push(Plan { value: self.mean(&values), ..*plan });
                        match by_colors.iter_mut().find(|(first, _)| *first == plan.first) {
                            Some((_, best)) => best.iter_mut().zip(values).for_each(|(best, it)| *best = best.max(it)),
                            None => by_colors.push((plan.first, values)),
                        }
                    }
                }
            }
            for plan in &plans {
                let best = &mut results[plan.first];
                if (step + 1, plan.value) > (best.depth, best.value) {
                    *best = BestPlan { depth: step + 1, value: plan.value, last: plan.last };
                }
            }
            if settings.adaptive {
                for (first, best) in by_colors {
                    results[first].value = results[first].value.max(self.mean(&best));
                }
            }
        }
        let mut ranked: Vec<_> = results.into_iter().zip(first_moves).collect();
        ranked.sort_by(|(left, _), (right, _)| right.depth.cmp(&left.depth).then(right.value.total_cmp(&left.value)));
        // A plan that was dropped early is not comparable with longer ones, so its value is capped at theirs.
        let mut ceiling = f64::INFINITY;
        let mut placements = Vec::with_capacity(ranked.len());
        for (best, &(placement, frames)) in ranked {
            ceiling = ceiling.min(best.value);
            placements.push(RankedPlacement { placement, frames, value: ceiling, plan: tree.up_to(best.last) });
        }
        placements
    }

    /// Extends a plan by one placement, whose gain is multiplied by `factor`.
    #[inline(never)]
    fn place<const C: usize, const T: usize>(
        &self,
        plan: &Plan<Grid<B, C, T>>,
        at: &Capsule,
        steering_frames: u32,
        tucked_rows: u32,
        factor: f64,
    ) -> Plan<Grid<B, C, T>> {
        let weights = self.weights;
        let mut grid = plan.grid;
        let outcome = grid.place(at).unwrap_or_default();
        let frames = steering_frames + self.rules.frames_after_lock(at.y, &outcome);
        let path_value = plan.path_value
            + weights.frames * f64::from(frames)
            + weights.combo * f64::from(outcome.runs.max(1) - 1)
            + weights.attack * f64::from(outcome.runs > 1)
            + weights.tucked_rows * f64::from(tucked_rows);
        let won = outcome.viruses > 0 && !grid.viruses().any();
        let lost = !won && (grid.filled() & self.entrance).any();
        let end = if won { weights.won } else { value_of_grid(weights, &grid, self.tagged, self.time_scale) };
        let total = path_value + end + if lost { weights.lost } else { 0.0 };
        Plan {
            grid,
            first: plan.first,
            last: plan.last,
            path_value,
            total,
            value: plan.value + factor * (total - plan.total),
            is_final: won || lost,
        }
    }

    /// Visits the plan extended by each placement of `capsule`. If there is none, visits the plan itself, marked as
    /// lost.
    #[inline]
    fn expand<const C: usize, const T: usize>(
        &self,
        plan: &Plan<Grid<B, C, T>>,
        capsule: &Capsule,
        factor: f64,
        mut visit: impl FnMut(&Plan<Grid<B, C, T>>, Option<&Capsule>),
    ) {
        let mut stuck = true;
        let covered = under(plan.grid.filled());
        plan.grid.reach(self.kicks, self.turns, capsule, |at| {
            stuck = false;
            let frames = steering_frames(self.rules, capsule, &at);
            visit(&self.place(plan, &at, frames, tucked_rows(covered, &at), factor), Some(&at));
        });
        if stuck {
            visit(&Plan { value: plan.value + factor * self.weights.lost, is_final: true, ..*plan }, None);
        }
    }

    /// The value of the plan's best extension by each of [`color_pairs`].
    fn values_by_colors<const C: usize, const T: usize>(
        &self,
        plan: &Plan<Grid<B, C, T>>,
        factor: f64,
        pruning: &mut Pruning,
    ) -> Vec<f64> {
        let covered = under(plan.grid.filled());
        let mut placements = Vec::new();
        let best_with = |colors| {
            let capsule = Capsule::horizontal(self.rules.spawn_x, self.rules.spawn_y, colors);
            placements.clear();
            plan.grid.reach(self.kicks, self.turns, &capsule, |at| placements.push(at));
            let mut best =
                if placements.is_empty() { plan.value + factor * self.weights.lost } else { f64::NEG_INFINITY };
            pruning.try_promising(&plan.grid, &placements, |at| {
                let frames = steering_frames(self.rules, &capsule, at);
                let longer = self.place(plan, at, frames, tucked_rows(covered, at), factor);
                best = best.max(longer.value);
                longer.total - plan.total
            });
            best
        };
        color_pairs(self.rules).map(best_with).collect()
    }

    fn mean(&self, by_colors: &[f64]) -> f64 {
        let counted = |([first, second], value): ([Color; 2], &f64)| if first == second { *value } else { 2.0 * value };
        color_pairs(self.rules).zip(by_colors).map(counted).sum::<f64>() / f64::from(self.rules.colors.pow(2))
    }
}

/// Every pair of the game's colours, in one order only.
pub(super) fn color_pairs(rules: &Rules) -> impl Iterator<Item = [Color; 2]> {
    let with_earlier = |second: Color| Color::all().take(second.number() + 1).map(move |first| [first, second]);
    Color::all().take(rules.colors as usize).flat_map(with_earlier)
}

/// Nearly all of a search's time is spent here. Newer processors get a faster copy, which gives the same bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn value_of_grid<B: Bits, const C: usize, const T: usize>(
    weights: &Weights,
    grid: &Grid<B, C, T>,
    tagged: B,
    time_scale: f32,
) -> f64 {
    weights.of_grid(grid, tagged, time_scale)
}

/// Up to `width` of the best plans, no two of which leave the same bottle. Of equal plans, the earlier comes first.
fn best_of<G: Copy + PartialEq>(plans: &[Plan<G>], width: usize, margin: f64) -> Vec<Plan<G>> {
    let threshold = plans.iter().fold(f64::NEG_INFINITY, |best, plan| best.max(plan.value)) - margin;
    let mut near: Vec<_> = plans.iter().filter(|plan| plan.value >= threshold).collect();
    near.sort_by(|left, right| right.value.total_cmp(&left.value));
    let mut kept = Vec::<Plan<G>>::new();
    for plan in near {
        if kept.len() < width && kept.iter().all(|other| other.grid != plan.grid) {
            kept.push(*plan);
        }
    }
    kept
}
