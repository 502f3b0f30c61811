//! A game that a network plays with no preview and with time estimated, and what it can learn from each bottle in it.

use crate::ai::features::grid_features;
use crate::ai::look_ahead::steering;
use crate::ai::network::{FRAMES_A_VIRUS, UNIT, ValueNetwork};
use crate::ai::sketch::Sketch;
use crate::engine::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Bottle, Capsule, Color, Kicks, Random, Rules};

/// What each capsule's frames count for against the last one's, which keeps a game that never ends finite.
const DISCOUNT: f32 = 0.99;
/// How much of the next bottle's error is laid to this one.
const TRACE: f32 = 0.8;
/// The frames that a lost game counts as, beyond those of its viruses.
const LOSS: f32 = 5000.0;
/// Placements are misjudged by up to so many frames, so that the second best are learnt about too.
const DOUBT: f32 = 30.0;
/// The same, in choosing the placement that the played one is compared with.
const RIVAL_DOUBT: f32 = 200.0;
const MOST_CAPSULES: usize = 300;

pub struct Lesson {
    pub sketch: Sketch,
    pub answer: f32,
    /// The bottle that another good placement would have left, and by how much this one's answer should be above its.
    pub rival: Option<(Sketch, f32)>,
}

/// Sums over some games.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrainingStats {
    pub games: u32,
    pub wins: u32,
    /// Of those that were won.
    pub frames: u64,
}

pub struct Practice<'a> {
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

/// Each is misjudged by up to `doubt` frames.
fn seemingly_best<'a, G: Copy + 'a>(
    moves: impl Iterator<Item = &'a Move<G>>,
    doubt: f32,
    random: &mut Random,
) -> Option<Move<G>> {
    let seeming = moves.map(|next| (next.value + doubt * random.unit() as f32, next));
    seeming.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, next)| *next)
}

impl Practice<'_> {
    pub fn play(&self, network: &ValueNetwork, random: &mut Random, record: &mut TrainingStats) -> Vec<Lesson> {
        let bottle = &self.bottles[random.below(self.bottles.len() as u64) as usize];
        with_grid!(&bottle.0, grid => self.play_from(grid, self.kicks.as_ref(), network, random, record))
    }

    fn play_from<B: Bits, const C: usize, const T: usize>(
        &self,
        start: &Grid<B, C, T>,
        turns: &Turns<B>,
        network: &ValueNetwork,
        random: &mut Random,
        record: &mut TrainingStats,
    ) -> Vec<Lesson> {
        let (mut grid, mut rival, mut lessons, mut frames) = (*start, None, Vec::new(), 0);
        let (sketch, mut moves) = (|grid: &Grid<B, C, T>| Sketch::of(grid, &grid_features(grid, B::NONE)), Vec::new());
        record.games += 1;
        while lessons.len() < MOST_CAPSULES {
            let dealt = [0; 2].map(|_| random.below(3) as usize);
            moves.clear();
            let answer = self.backed_up(&grid, turns, network, |colors, next| {
                moves.extend((colors == [dealt[0].min(dealt[1]), dealt[0].max(dealt[1])]).then_some(next));
            });
            let lead = |other| (sketch(&other), answer - self.backed_up(&other, turns, network, |_, _| {}));
            lessons.push(Lesson { sketch: sketch(&grid), answer, rival: rival.map(lead) });
            let Some(next) = seemingly_best(moves.iter(), DOUBT, random).filter(|next| !next.lost) else { break };
            let others =
                moves.iter().filter(|other| other.grid != next.grid && !other.lost && other.grid.viruses().any());
            rival = seemingly_best(others, RIVAL_DOUBT, random).map(|other| other.grid);
            (grid, frames) = (next.grid, frames + next.frames);
            if !grid.viruses().any() {
                (record.wins, record.frames) = (record.wins + 1, record.frames + u64::from(frames));
                break;
            }
        }
        let mut later_error = 0.0;
        for lesson in lessons.iter_mut().rev() {
            lesson.answer += TRACE * DISCOUNT * later_error;
            later_error = lesson.answer - network.think(&lesson.sketch).answer;
        }
        lessons
    }

    /// What a bottle is worth by the best placement of each capsule, so that the luck of the deal is no part of a lesson.
    fn backed_up<B: Bits, const C: usize, const T: usize>(
        &self,
        grid: &Grid<B, C, T>,
        turns: &Turns<B>,
        network: &ValueNetwork,
        mut take: impl FnMut([usize; 2], Move<Grid<B, C, T>>),
    ) -> f32 {
        let mut mean = 0.0;
        for second in Color::all().take(3) {
            for first in Color::all().take(second.number() + 1) {
                let mut best = -2.0 * LOSS;
                self.each_move(grid, turns, [first, second], network, |next| {
                    best = best.max(next.value);
                    take([first.number(), second.number()], next);
                });
                mean += best * if first == second { 1.0 / 9.0 } else { 2.0 / 9.0 };
            }
        }
        mean / UNIT
    }

    fn each_move<B: Bits, const C: usize, const T: usize>(
        &self,
        before: &Grid<B, C, T>,
        turns: &Turns<B>,
        colors: [Color; 2],
        network: &ValueNetwork,
        mut take: impl FnMut(Move<Grid<B, C, T>>),
    ) {
        let Rules { spawn_x, spawn_y, .. } = *self.rules;
        let capsule = Capsule::horizontal(spawn_x, spawn_y, colors);
        let entrance = B::at([0, 1].map(|half| (spawn_x + half, spawn_y.max(1))));
        before.reach(self.kicks, turns, &capsule, |at| {
            let mut grid = *before;
            let outcome = grid.place(&at).unwrap_or_default();
            let frames = steering(self.rules, &capsule, &at) + self.rules.frames_after_lock(at.y, &outcome);
            let lost = grid.viruses().any() && (grid.filled() & entrance).any();
            let rest = match () {
                () if lost => -LOSS,
                () if !grid.viruses().any() => 0.0,
                () => UNIT * network.think(&Sketch::of(&grid, &grid_features(&grid, B::NONE))).answer,
            };
            let value = FRAMES_A_VIRUS * f32::from(outcome.viruses) - frames as f32 + DISCOUNT * rest;
            take(Move { grid, frames, value, lost });
        });
    }
}
