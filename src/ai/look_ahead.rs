//! A beam search: the current capsule, then those of the preview, then the mean over one that is not known yet.

use super::Weights;
use crate::engine::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Bottle, Capsule, Color, Game, Kicks, Rules};

/// How far and how widely to search.
#[derive(Clone, Debug)]
pub struct BeamSettings {
    /// For each further capsule, how many of the best plans go on to it.
    pub beam: Vec<usize>,
    /// A plan further than this below the best does not go on.
    pub margin: f64,
    /// What a capsule's gain counts for, against that of the one before.
    pub discount: f64,
}

impl Default for BeamSettings {
    fn default() -> BeamSettings {
        BeamSettings { beam: vec![8], margin: f64::INFINITY, discount: 1.0 }
    }
}

impl BeamSettings {
    /// The most times that a capsule is tried everywhere in a bottle.
    pub fn most_trials(&self, rules: &Rules) -> usize {
        let (known, unknown) = self.beam.split_at(self.beam.len().min(rules.preview as usize));
        let pairs = (rules.colors * (rules.colors + 1) / 2) as usize;
        // A preview that has run dry brings the unknown capsule forward.
        let widest = self.beam[..known.len() + unknown.len().min(1)].iter().max().unwrap_or(&0);
        1 + known.iter().sum::<usize>() + widest * pairs
    }
}

/// A placement of the current capsule, and the value of the best plan that begins with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub placement: Capsule,
    pub frames: u32,
    pub value: f64,
    /// Where that plan puts the capsules of the preview.
    pub plan: Vec<Capsule>,
}

/// Some placements, one after another, and the bottle that they leave.
#[derive(Clone, Copy)]
struct Sequence<G> {
    grid: G,
    /// Which of the current capsule's placements it begins with.
    first: usize,
    /// Its last placement after that one, by its place in the [`Trail`].
    last: Option<u32>,
    /// The worth of its frames and combos.
    spent: f64,
    /// `spent` and the worth of its end.
    total: f64,
    /// The sum of each capsule's change to `total`, discounted.
    value: f64,
    /// It wins or loses, so nothing follows.
    over: bool,
}

/// Each placement of a capsule of the preview, and the place of the one before it.
#[derive(Default)]
struct Trail(Vec<(Capsule, Option<u32>)>);

impl Trail {
    fn add(&mut self, placement: Capsule, before: Option<u32>) -> u32 {
        self.0.push((placement, before));
        self.0.len() as u32 - 1
    }

    fn up_to(&self, last: Option<u32>) -> Vec<Capsule> {
        let step = |place: Option<u32>| place.map(|place| self.0[place as usize]);
        let mut plan = Vec::from_iter(std::iter::successors(step(last), |it| step(it.1)).map(|it| it.0));
        plan.reverse();
        plan
    }
}

struct Judge<'a, B> {
    weights: &'a Weights,
    rules: &'a Rules,
    kicks: &'a Kicks,
    turns: &'a Turns<B>,
    /// The cells that a new capsule needs.
    entrance: B,
    /// Viruses never move, so their tags need not be carried through the search.
    tagged: B,
}

/// Some placements of the capsule, each with its frames, best first. `bottle` is what the judge takes the game's to be.
pub fn look_ahead(
    game: &Game,
    bottle: &Bottle,
    firsts: &[(Capsule, u32)],
    weights: &Weights,
    search: &BeamSettings,
) -> Vec<Judged> {
    let rules = &game.rules;
    let preview: Vec<_> = game.next().iter().copied().take(search.beam.len().min(rules.preview as usize)).collect();
    let in_play = preview.iter().copied().chain(game.capsule()).flat_map(Capsule::cells);
    let dealt = Color::all().take(rules.colors as usize);
    let highest = in_play.map(|placed| placed.cell.color).chain(dealt).max().unwrap_or(Color::NONE);
    // Pieces come in too many kinds to take the mean of, so the search ends with the preview.
    let steps = preview.len() + usize::from(!game.met().pieces);
    let search = BeamSettings { beam: search.beam.iter().copied().take(steps).collect(), ..*search };
    with_grid!(&bottle.for_search(highest).0, grid => {
        let entrance = [0, 1].map(|half| (rules.spawn_x + half, rules.spawn_y.max(1)));
        let (entrance, tagged) = (Bits::at(entrance), Bits::at(bottle.tagged_viruses()));
        let (kicks, entrance) = (game.kicks(), grid.without_walls(entrance));
        Judge { weights, rules, kicks, turns: kicks.as_ref(), entrance, tagged }.rank(grid, firsts, &preview, &search)
    })
}

impl<B: Bits> Judge<'_, B> {
    fn rank<const C: usize, const T: usize>(
        &self,
        grid: &Grid<B, C, T>,
        firsts: &[(Capsule, u32)],
        preview: &[Capsule],
        search: &BeamSettings,
    ) -> Vec<Judged> {
        let root = Sequence { grid: *grid, first: 0, last: None, spent: 0.0, total: 0.0, value: 0.0, over: false };
        let begin =
            |(first, (at, frames)): (usize, &(Capsule, u32))| Sequence { first, ..self.place(&root, at, *frames, 1.0) };
        let mut plans: Vec<_> = firsts.iter().enumerate().map(begin).collect();
        // For each placement, how many further capsules its best plan has, that plan's value, and its end.
        let mut results: Vec<_> = plans.iter().map(|plan| (0, plan.value, None)).collect();
        let (mut share, mut trail) = (1.0, Trail::default());
        for (step, &width) in search.beam.iter().enumerate() {
            let kept = best_of(&plans, width, search.margin);
            share *= search.discount;
            plans.clear();
            for plan in &kept {
                match preview.get(step) {
                    _ if plan.over => plans.push(*plan),
                    Some(capsule) => self.follow(plan, capsule, share, |longer, at| {
                        plans.push(Sequence { last: at.map(|at| trail.add(*at, plan.last)).or(plan.last), ..*longer })
                    }),
                    None => plans.push(Sequence { value: self.mean_value(plan, share), ..*plan }),
                }
            }
            for plan in &plans {
                let best = &mut results[plan.first];
                if (step + 1, plan.value) > (best.0, best.1) {
                    *best = (step + 1, plan.value, plan.last);
                }
            }
        }
        let mut ranked: Vec<_> = results.into_iter().zip(firsts).collect();
        ranked.sort_by(|(left, _), (right, _)| right.0.cmp(&left.0).then(right.1.total_cmp(&left.1)));
        // A plan that was given up early is not comparable with longer ones, and must not seem better.
        let mut ceiling = f64::INFINITY;
        let judged = |((_, value, last), &(placement, frames))| {
            ceiling = ceiling.min(value);
            Judged { placement, frames, value: ceiling, plan: trail.up_to(last) }
        };
        ranked.into_iter().map(judged).collect()
    }

    /// A plan with one more placement, whose gain counts for `share`.
    #[inline(never)]
    fn place<const C: usize, const T: usize>(
        &self,
        plan: &Sequence<Grid<B, C, T>>,
        at: &Capsule,
        steering: u32,
        share: f64,
    ) -> Sequence<Grid<B, C, T>> {
        let (weights, mut grid) = (self.weights, plan.grid);
        let outcome = grid.place(at).unwrap_or_default();
        let frames = steering + self.rules.frames_after_lock(at.y, &outcome);
        let spent =
            plan.spent + weights.frames * f64::from(frames) + weights.combo * f64::from(outcome.runs.max(1) - 1);
        let won = outcome.viruses > 0 && !grid.viruses().any();
        let lost = !won && (grid.filled() & self.entrance).any();
        let end = if won { weights.won } else { weights.of_grid(&grid, self.tagged) };
        let total = spent + end + if lost { weights.lost } else { 0.0 };
        Sequence {
            grid,
            first: plan.first,
            last: plan.last,
            spent,
            total,
            value: plan.value + share * (total - plan.total),
            over: won || lost,
        }
    }

    /// Each way to go on with this capsule. If it has nowhere to go, that is the plan itself, lost.
    #[inline]
    fn follow<const C: usize, const T: usize>(
        &self,
        plan: &Sequence<Grid<B, C, T>>,
        capsule: &Capsule,
        share: f64,
        mut take: impl FnMut(&Sequence<Grid<B, C, T>>, Option<&Capsule>),
    ) {
        let mut stuck = true;
        plan.grid.reach(self.kicks, self.turns, capsule, |at| {
            stuck = false;
            take(&self.place(plan, &at, steering(self.rules, capsule, &at), share), Some(&at));
        });
        if stuck {
            take(&Sequence { value: plan.value + share * self.weights.lost, over: true, ..*plan }, None);
        }
    }

    /// The mean, over every pair of colours, of the value of the best way to go on.
    fn mean_value<const C: usize, const T: usize>(&self, plan: &Sequence<Grid<B, C, T>>, share: f64) -> f64 {
        let Rules { colors, spawn_x, spawn_y, .. } = *self.rules;
        let mut sum = 0.0;
        for second in Color::all().take(colors as usize) {
            for first in Color::all().take(second.number() + 1) {
                let (capsule, mut best) = (Capsule::horizontal(spawn_x, spawn_y, [first, second]), f64::NEG_INFINITY);
                self.follow(plan, &capsule, share, |longer, _| best = best.max(longer.value));
                sum += if first == second { best } else { 2.0 * best };
            }
        }
        sum / f64::from(colors * colors)
    }
}

/// About how long the fastest buttons take: a tap every other frame, with the drop between or after them.
#[inline]
pub(super) fn steering(rules: &Rules, from: &Capsule, to: &Capsule) -> u32 {
    let drop = if rules.hard_drop { 0 } else { rules.soft_drop * (to.y - from.y + 1) };
    drop.max(2 * (to.x - from.x).abs()).max(2) as u32
}

/// The best plans that leave different bottles. Of equal ones, the earlier comes first.
fn best_of<G: Copy + PartialEq>(plans: &[Sequence<G>], most: usize, margin: f64) -> Vec<Sequence<G>> {
    let least = plans.iter().fold(f64::NEG_INFINITY, |best, plan| best.max(plan.value)) - margin;
    let mut near: Vec<_> = plans.iter().filter(|plan| plan.value >= least).collect();
    near.sort_by(|left, right| right.value.total_cmp(&left.value));
    let mut kept = Vec::<Sequence<G>>::new();
    for plan in near {
        if kept.len() < most && kept.iter().all(|other| other.grid != plan.grid) {
            kept.push(*plan);
        }
    }
    kept
}
