//! Plays training games with a network, with no preview and with estimated frames, and makes a sample of each bottle.
//! Values are in frames of `classic`, whatever the game's own timings.

use multiversion::multiversion;

use super::linear::{Alternative, LinearFit};
use super::{Attacks, TrainingGame};
use crate::ai::features::grid_features;
use crate::ai::input::NetworkInput;
use crate::ai::look_ahead::color_pairs;
use crate::ai::masks::under;
use crate::ai::network::{FRAMES_PER_OUTPUT, FRAMES_PER_VIRUS, ValueNetwork};
use crate::ai::pruning::Pruning;
use crate::ai::timing::{CLASSIC_FRAMES, steering_frames, time_scale_of, tucked_rows};
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Capsule, Cell, Color, Kicks, Outcome, Random, Rules, Shape, Turns};

/// The weight of each capsule's frames, relative to the capsule before it. It keeps the value of an endless game
/// finite.
const DISCOUNT: f32 = 0.99;
/// The lambda of TD(lambda): how much of the next bottle's error is added to this bottle's target.
const TRACE: f32 = 0.8;
/// The penalty for a lost game, on top of the frames for its viruses.
const LOST_GAME_FRAMES: f32 = 5000.0;
/// Up to this many frames of noise are added to each placement's value, so that good alternatives are explored too.
const NOISE: f32 = 30.0;
/// The noise when choosing the rival, the placement that the played one is compared with.
const RIVAL_NOISE: f32 = 70.0;
/// The bots that use plain weights play worse than a network, so the weights are fitted to untidy games.
const DEMONSTRATION_NOISE: f32 = 300.0;
const PRUNING_MARGIN: f64 = 30.0;
const MAX_CAPSULES: usize = 300;
/// What a combo's third and fourth runs each add to its worth. They add a half, but the opponent waits no longer.
const LATER_RUN_SHARE: f32 = 0.3;

pub struct TrainingSample {
    pub input: NetworkInput,
    pub target: f32,
    /// The bottle that another good placement would have left, and how far this bottle's value should be above it.
    pub rival: Option<(NetworkInput, f32)>,
}

/// Totals over some training games.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrainingStats {
    pub games: u32,
    pub wins: u32,
    /// The frames of the games that were won, and their combos.
    pub frames: u64,
    pub combos: u64,
}

impl TrainingStats {
    pub(super) fn add(&mut self, more: &TrainingStats) {
        self.games += more.games;
        self.wins += more.wins;
        self.frames += more.frames;
        self.combos += more.combos;
    }
}

struct SelfPlay<'a, B> {
    game: &'a TrainingGame,
    kicks: &'a Kicks,
    network: &'a ValueNetwork,
    turns: &'a Turns<B>,
    time_scale: f32,
}

/// Where a placement leads.
#[derive(Clone, Copy)]
struct Move<G> {
    grid: G,
    /// The game's own frames, which include any garbage before the capsule.
    frames: u32,
    value: f32,
    is_combo: bool,
    lost: bool,
}

/// The best move, after adding up to `noise` frames at random to the value of each.
fn best_with_noise<'a, G: Copy + 'a>(
    moves: impl Iterator<Item = &'a Move<G>>,
    noise: f32,
    random: &mut Random,
) -> Option<Move<G>> {
    let noisy = moves.map(|next| (next.value + noise * random.unit() as f32, next));
    noisy.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, next)| *next)
}

fn any_of<'a, T>(items: &'a [T], random: &mut Random) -> Option<&'a T> {
    items.get(random.below(items.len() as u64) as usize)
}

fn any_color(rules: &Rules, random: &mut Random) -> Color {
    Color::all().nth(random.below(rules.colors as u64) as usize).expect("the game has that colour")
}

impl Attacks {
    /// How many halves have been sent before this frame.
    fn halves_before(&self, frame: u32) -> usize {
        let length = self.frames.max(1);
        let before =
            |frame| self.halves.iter().take_while(|(at, _)| *at < frame).map(|(_, count)| count).sum::<usize>();
        (frame / length) as usize * before(u32::MAX) + before(frame % length)
    }
}

/// Columns that are spread evenly, each with a colour.
fn random_garbage(count: usize, rules: &Rules, random: &mut Random) -> Vec<(i32, Color)> {
    if count == 0 {
        return Vec::new();
    }
    let count = (count as i32).min(rules.width / 2);
    let gap = rules.width / count;
    let first = 1 + random.below((rules.width - (count - 1) * gap) as u64) as i32;
    (0..count).map(|index| (first + index * gap, any_color(rules, random))).collect()
}

pub fn play(
    game: &TrainingGame,
    kicks: &Kicks,
    network: &ValueNetwork,
    random: &mut Random,
    stats: &mut TrainingStats,
) -> Vec<TrainingSample> {
    let bottle = any_of(&game.bottles, random).expect("training has a bottle");
    let time_scale = time_scale_of(&game.rules);
    with_grid!(&bottle.0, grid => SelfPlay { game, kicks, network, turns: kicks.as_ref(), time_scale }.play_from(grid, random, stats))
}

/// Plays one game, and adds the network's opinion of every placement to `fit`.
pub fn demonstrate(
    game: &TrainingGame,
    kicks: &Kicks,
    network: &ValueNetwork,
    random: &mut Random,
    fit: &mut LinearFit,
) {
    let bottle = any_of(&game.bottles, random).expect("training has a bottle");
    let time_scale = time_scale_of(&game.rules);
    with_grid!(&bottle.0, grid => SelfPlay { game, kicks, network, turns: kicks.as_ref(), time_scale }.demonstrate_from(grid, random, fit))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn output_for<B: Bits, const C: usize, const T: usize>(network: &ValueNetwork, grid: &Grid<B, C, T>) -> f32 {
    network.forward(&network.input(grid, &grid_features(grid, B::NONE))).output
}

impl<B: Bits> SelfPlay<'_, B> {
    fn play_from<const C: usize, const T: usize>(
        &self,
        start: &Grid<B, C, T>,
        random: &mut Random,
        stats: &mut TrainingStats,
    ) -> Vec<TrainingSample> {
        let rules = &self.game.rules;
        let input_of = |grid: &Grid<B, C, T>| self.network.input(grid, &grid_features(grid, B::NONE));
        let opponent = any_of(&self.game.opponents, random);
        let mut grid = *start;
        let mut rival = None;
        let mut samples = Vec::new();
        let mut frames = 0;
        let mut combos = 0;
        let mut received = 0;
        let mut pruning = Pruning::new(PRUNING_MARGIN);
        stats.games += 1;
        while samples.len() < MAX_CAPSULES {
            let sent = opponent.map_or(0, |attacks| attacks.halves_before(frames));
            // The rival gets the same garbage, so that the lead does not depend on luck.
            let garbage = random_garbage(sent - std::mem::replace(&mut received, sent), rules, random);
            let dealt = [0; 2].map(|_| any_color(rules, random));
            let (target, moves) = self.expected_value(&grid, &garbage, Some(dealt), &mut pruning);
            let lead = |other| (input_of(&other), target - self.expected_value(&other, &garbage, None, &mut pruning).0);
            samples.push(TrainingSample { input: input_of(&grid), target, rival: rival.map(lead) });
            let Some(next) = best_with_noise(moves.iter(), NOISE, random).filter(|next| !next.lost) else { break };
            let others =
                moves.iter().filter(|other| other.grid != next.grid && !other.lost && other.grid.viruses().any());
            rival = best_with_noise(others, RIVAL_NOISE, random).map(|other| other.grid);
            grid = next.grid;
            frames += next.frames;
            combos += u64::from(next.is_combo);
            if !grid.viruses().any() {
                stats.add(&TrainingStats { games: 0, wins: 1, frames: frames.into(), combos });
                break;
            }
        }
        let mut later_error = 0.0;
        for sample in samples.iter_mut().rev() {
            sample.target += TRACE * DISCOUNT * later_error;
            later_error = sample.target - self.network.forward(&sample.input).output;
        }
        samples
    }

    fn demonstrate_from<const C: usize, const T: usize>(
        &self,
        start: &Grid<B, C, T>,
        random: &mut Random,
        fit: &mut LinearFit,
    ) {
        let rules = &self.game.rules;
        let mut grid = *start;
        for _ in 0..MAX_CAPSULES {
            let capsule = Capsule::horizontal(rules.spawn_x, rules.spawn_y, [0; 2].map(|_| any_color(rules, random)));
            let covered = under(grid.filled());
            let mut moves = Vec::new();
            grid.reach(self.kicks, self.turns, &capsule, |at| {
                moves.push(self.play_move(&grid, covered, &capsule, &at))
            });
            moves.retain(|next| !next.lost);
            let Some(next) = best_with_noise(moves.iter(), DEMONSTRATION_NOISE, random) else { return };
            if moves.iter().any(|next| !next.grid.viruses().any()) {
                return;
            }
            let best = moves.iter().fold(f32::MIN, |best, next| best.max(next.value));
            let alternative = |next: &Move<Grid<B, C, T>>| {
                let input = self.network.input(&next.grid, &grid_features(&next.grid, B::NONE));
                Alternative {
                    counts: input.counts,
                    value: self.network.value(&input, 1.0).into(),
                    loss: (best - next.value).into(),
                }
            };
            let viruses = f64::from(grid.viruses().count()) * 8.0 / f64::from(rules.width.max(8));
            fit.add_capsule(&Vec::from_iter(moves.iter().map(alternative)), viruses);
            grid = next.grid;
        }
    }

    /// Returns the bottle after the garbage has fallen, the frames that this took, and the viruses that it cleared.
    fn after_garbage<const C: usize, const T: usize>(
        &self,
        before: &Grid<B, C, T>,
        garbage: &[(i32, Color)],
    ) -> (Grid<B, C, T>, u32, u16) {
        let rules = &self.game.rules;
        let mut grid = *before;
        if garbage.is_empty() {
            return (grid, 0, 0);
        }
        for &(x, color) in garbage.iter().filter(|(x, _)| before.get(*x, 1).is_none()) {
            grid.set(x, 1, Some(Cell::new(color, Shape::Lone)));
        }
        let outcome = grid.resolve();
        let waves = rules.frames_after_lock(1, &outcome) - rules.frames_after_lock(1, &Outcome::default());
        (grid, rules.garbage_delay as u32 + waves, outcome.viruses)
    }

    /// The value of the best placement after the garbage, averaged over every capsule that could come, so that a target
    /// does not depend on the luck of the deal. Also returns every move of the capsule that was `dealt`.
    fn expected_value<const C: usize, const T: usize>(
        &self,
        before: &Grid<B, C, T>,
        garbage: &[(i32, Color)],
        dealt: Option<[Color; 2]>,
        pruning: &mut Pruning,
    ) -> (f32, Vec<Move<Grid<B, C, T>>>) {
        let rules = &self.game.rules;
        let (grid, waited, viruses) = self.after_garbage(before, garbage);
        let value_now = FRAMES_PER_OUTPUT * output_for(self.network, &grid);
        let covered = under(grid.filled());
        let mut placements = Vec::new();
        let mut moves = Vec::new();
        let mut sum = 0.0;
        for [first, second] in color_pairs(rules) {
            let capsule = Capsule::horizontal(rules.spawn_x, rules.spawn_y, [first, second]);
            placements.clear();
            grid.reach(self.kicks, self.turns, &capsule, |at| placements.push(at));
            let mut best = -2.0 * LOST_GAME_FRAMES;
            let mut play = |at: &Capsule| {
                let next = self.play_move(&grid, covered, &capsule, at);
                best = best.max(next.value);
                Move { frames: waited + next.frames, ..next }
            };
            if dealt == Some([first, second]) || dealt == Some([second, first]) {
                moves.extend(placements.iter().map(play));
            } else {
                pruning.try_promising(&grid, &placements, |at| f64::from(play(at).value - value_now));
            }
            sum += if first == second { best } else { 2.0 * best };
        }
        let mean = sum / rules.colors.pow(2) as f32;
        ((mean + FRAMES_PER_VIRUS * f32::from(viruses) - waited as f32 / self.time_scale) / FRAMES_PER_OUTPUT, moves)
    }

    #[inline(never)]
    fn play_move<const C: usize, const T: usize>(
        &self,
        before: &Grid<B, C, T>,
        covered: B,
        capsule: &Capsule,
        at: &Capsule,
    ) -> Move<Grid<B, C, T>> {
        let rules = &self.game.rules;
        let mut grid = *before;
        let outcome = grid.place(at).unwrap_or_default();
        let tuck_frames = if rules.hard_drop { rules.soft_drop as u32 * tucked_rows(covered, at) } else { 0 };
        let frames = steering_frames(rules, capsule, at) + tuck_frames + rules.frames_after_lock(at.y, &outcome);
        let entrance = grid.without_walls(B::at([0, 1].map(|half| (rules.spawn_x + half, rules.spawn_y.max(1)))));
        let lost = grid.viruses().any() && (grid.filled() & entrance).any();
        let rest = if lost {
            -LOST_GAME_FRAMES
        } else if !grid.viruses().any() {
            0.0
        } else {
            FRAMES_PER_OUTPUT * output_for(self.network, &grid)
        };
        let is_combo = outcome.runs > 1;
        let attacks = if is_combo { 1.0 + LATER_RUN_SHARE * f32::from(outcome.runs.min(4) - 2) } else { 0.0 };
        let gain = FRAMES_PER_VIRUS * f32::from(outcome.viruses) + CLASSIC_FRAMES * self.game.attack * attacks;
        Move { grid, frames, value: gain - frames as f32 / self.time_scale + DISCOUNT * rest, is_combo, lost }
    }
}
