//! Plays training games with a network, with no preview and with estimated frames, and makes a sample of each bottle.

use crate::ai::features::grid_features;
use crate::ai::input::NetworkInput;
use crate::ai::look_ahead::steering_frames;
use crate::ai::network::{FRAMES_PER_OUTPUT, FRAMES_PER_VIRUS, ValueNetwork};
use crate::engine::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Bottle, Capsule, Color, Kicks, Random, Rules};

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
const RIVAL_NOISE: f32 = 200.0;
const MAX_CAPSULES: usize = 300;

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
    /// The frames of the games that were won.
    pub frames: u64,
}

pub struct SelfPlay<'a> {
    pub bottles: &'a [Bottle],
    pub rules: &'a Rules,
    pub kicks: &'a Kicks,
}

/// Where a placement leads.
#[derive(Clone, Copy)]
struct Move<G> {
    grid: G,
    frames: u32,
    value: f32,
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

impl SelfPlay<'_> {
    pub fn play(&self, network: &ValueNetwork, random: &mut Random, stats: &mut TrainingStats) -> Vec<TrainingSample> {
        let bottle = &self.bottles[random.below(self.bottles.len() as u64) as usize];
        with_grid!(&bottle.0, grid => self.play_from(grid, self.kicks.as_ref(), network, random, stats))
    }

    fn play_from<B: Bits, const C: usize, const T: usize>(
        &self,
        start: &Grid<B, C, T>,
        turns: &Turns<B>,
        network: &ValueNetwork,
        random: &mut Random,
        stats: &mut TrainingStats,
    ) -> Vec<TrainingSample> {
        let input_of = |grid: &Grid<B, C, T>| NetworkInput::of(grid, &grid_features(grid, B::NONE));
        let mut grid = *start;
        let mut rival = None;
        let mut samples = Vec::new();
        let mut frames = 0;
        let mut moves = Vec::new();
        stats.games += 1;
        while samples.len() < MAX_CAPSULES {
            let dealt = [0; 2].map(|_| random.below(3) as usize);
            moves.clear();
            let target = self.expected_value(&grid, turns, network, |colors, next| {
                if colors == [dealt[0].min(dealt[1]), dealt[0].max(dealt[1])] {
                    moves.push(next);
                }
            });
            let lead = |other| (input_of(&other), target - self.expected_value(&other, turns, network, |_, _| {}));
            samples.push(TrainingSample { input: input_of(&grid), target, rival: rival.map(lead) });
            let Some(next) = best_with_noise(moves.iter(), NOISE, random).filter(|next| !next.lost) else { break };
            let others =
                moves.iter().filter(|other| other.grid != next.grid && !other.lost && other.grid.viruses().any());
            rival = best_with_noise(others, RIVAL_NOISE, random).map(|other| other.grid);
            grid = next.grid;
            frames += next.frames;
            if !grid.viruses().any() {
                stats.wins += 1;
                stats.frames += u64::from(frames);
                break;
            }
        }
        let mut later_error = 0.0;
        for sample in samples.iter_mut().rev() {
            sample.target += TRACE * DISCOUNT * later_error;
            later_error = sample.target - network.forward(&sample.input).output;
        }
        samples
    }

    /// The value of the best placement, averaged over every capsule that could come, so that a target does not depend
    /// on the luck of the deal. `visit` gets every move, with its capsule's colours.
    fn expected_value<B: Bits, const C: usize, const T: usize>(
        &self,
        grid: &Grid<B, C, T>,
        turns: &Turns<B>,
        network: &ValueNetwork,
        mut visit: impl FnMut([usize; 2], Move<Grid<B, C, T>>),
    ) -> f32 {
        let mut mean = 0.0;
        for second in Color::all().take(3) {
            for first in Color::all().take(second.number() + 1) {
                let mut best = -2.0 * LOST_GAME_FRAMES;
                self.each_move(grid, turns, [first, second], network, |next| {
                    best = best.max(next.value);
                    visit([first.number(), second.number()], next);
                });
                mean += best * if first == second { 1.0 / 9.0 } else { 2.0 / 9.0 };
            }
        }
        mean / FRAMES_PER_OUTPUT
    }

    fn each_move<B: Bits, const C: usize, const T: usize>(
        &self,
        before: &Grid<B, C, T>,
        turns: &Turns<B>,
        colors: [Color; 2],
        network: &ValueNetwork,
        mut visit: impl FnMut(Move<Grid<B, C, T>>),
    ) {
        let Rules { spawn_x, spawn_y, .. } = *self.rules;
        let capsule = Capsule::horizontal(spawn_x, spawn_y, colors);
        let entrance = B::at([0, 1].map(|half| (spawn_x + half, spawn_y.max(1))));
        before.reach(self.kicks, turns, &capsule, |at| {
            let mut grid = *before;
            let outcome = grid.place(&at).unwrap_or_default();
            let frames = steering_frames(self.rules, &capsule, &at) + self.rules.frames_after_lock(at.y, &outcome);
            let lost = grid.viruses().any() && (grid.filled() & entrance).any();
            let rest = if lost {
                -LOST_GAME_FRAMES
            } else if !grid.viruses().any() {
                0.0
            } else {
                FRAMES_PER_OUTPUT * network.forward(&NetworkInput::of(&grid, &grid_features(&grid, B::NONE))).output
            };
            let value = FRAMES_PER_VIRUS * f32::from(outcome.viruses) - frames as f32 + DISCOUNT * rest;
            visit(Move { grid, frames, value, lost });
        });
    }
}
