//! Plays batches of trials until one fails or the effort is spent.
//!
//! Each batch is planned from the results of the batches before it alone, so the number of threads changes nothing.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::corpus::Corpus;
use super::dice::Dice;
use super::tactics::{Improviser, whole_games};
use super::trial::{Ending, Plan, Trial, TrialTask, is_from_hook};
use super::variants::{Variant, Variants};
use super::{Exploration, Explorer, Sample, SearchSettings};
use crate::mods::{catalogue, in_order};
use crate::scenario::moves::Move;

/// The default effort, as [`Trial::work`] counts it.
pub const DEFAULT_WORK: u64 = 300_000_000;
/// The first games, which are one move each, last this long at most.
const WHOLE_GAME_FRAMES: u32 = 6000;
const MAX_SAMPLES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum TrialKind {
    /// A game of one move.
    Whole,
    /// A game in which bots play most of the time.
    Long,
    /// A game without bots.
    Quick,
    /// A game that begins as an earlier one did.
    Branch,
}

/// The kinds come in pairs, so that two threads get about the same work.
const BATCH: [TrialKind; 16] = {
    use TrialKind::{Branch, Long, Quick, Whole};
    [Quick, Quick, Long, Long, Branch, Branch, Quick, Quick, Whole, Whole, Branch, Branch, Quick, Quick, Quick, Quick]
};

#[derive(Default)]
struct BotRecord {
    games: u32,
    failures: u32,
}

pub struct Search<'a> {
    pub explorer: &'a Explorer<'a>,
    pub settings: SearchSettings,
    pub variants: Variants,
    pub last_frame: u32,
    pub whole_games: Vec<Move>,
    wanted_games: Option<u32>,
    /// The extreme variants that are still to be tried, the next one last.
    sweep: Vec<Variant>,
    /// The same, for the games that a bot plays from start to end.
    sweep_for_bots: Vec<Variant>,
    corpus: Corpus,
    bots: BTreeMap<String, BotRecord>,
    work: u64,
    done: Exploration,
}

impl<'a> Search<'a> {
    /// Fails if the game cannot start, unless that is for an error in a hook. The first trial finds such an error again.
    pub fn new(explorer: &'a Explorer, settings: SearchSettings) -> Result<Search<'a>, String> {
        let session = explorer.open().map_err(|failure| failure.to_string())?;
        let request = &session.request;
        let survey = session.suite.run_scenario(|| {
            let driver = session.start(&Variant::default())?;
            let round = &driver.driven()?.round;
            Ok((Variants::of(request, round)?, whole_games(round, WHOLE_GAME_FRAMES)))
        });
        let (variants, whole_games) = match survey {
            Ok(survey) => survey,
            Err(error) if is_from_hook(&error) => {
                (Variants::of_seeds(request).map_err(|error| error.to_string())?, vec![Move::wait(1)])
            }
            Err(error) => return Err(error.to_string()),
        };
        let bots = catalogue().exploring_capsule_bots.iter().chain(&catalogue().exploring_tile_bots);
        Ok(Search {
            explorer,
            settings,
            last_frame: request.frames,
            whole_games,
            wanted_games: request.games.map(|games| (u64::from(games) * settings.effort).div_ceil(100) as u32),
            sweep: variants.sweep().into_iter().rev().collect(),
            sweep_for_bots: variants.sweep().into_iter().rev().collect(),
            variants,
            corpus: Corpus::default(),
            bots: bots.map(|bot| (bot.clone(), BotRecord::default())).collect(),
            work: 0,
            done: Exploration::default(),
        })
    }

    pub fn into_exploration(self) -> Exploration {
        self.done
    }

    /// Returns the first trial that fails.
    pub fn run(&mut self) -> Option<Trial> {
        let plain = self.variants.with_seed(self.settings.seed, &Variant::default());
        let whole = |only: &Move| TrialTask {
            plan: Plan { variant: plain.clone(), moves: vec![only.clone()] },
            improviser: None,
            traces: true,
            max_work: self.max_trial_work(),
        };
        let mut tasks = Vec::from_iter(self.whole_games.iter().map(whole));
        // A search of very few games should still have some that press other buttons.
        tasks.truncate(self.wanted_games.map_or(usize::MAX, |games| games.div_ceil(2) as usize));
        while !tasks.is_empty() {
            for trial in self.play_all(&tasks) {
                if trial.error().is_some() {
                    return Some(trial);
                }
                self.learn_from(trial);
            }
            tasks = self.next_batch();
        }
        None
    }

    /// A slow mode gets shorter games, so that one batch cannot take much more than the whole effort.
    fn max_trial_work(&self) -> u64 {
        if self.wanted_games.is_some() {
            u64::MAX
        } else {
            self.work_limit().clamp(DEFAULT_WORK / 10, DEFAULT_WORK) / 12
        }
    }

    fn work_limit(&self) -> u64 {
        DEFAULT_WORK / 100 * self.settings.effort
    }

    pub fn play_all(&self, tasks: &[TrialTask]) -> Vec<Trial> {
        let explorer = self.explorer;
        let mut trials = Vec::new();
        let play = |number: u64| explorer.run_trial(&tasks[number as usize]);
        let _ = in_order(self.settings.jobs, tasks.len() as u64, play, |trial| {
            trials.push(trial);
            Ok::<_, ()>(())
        });
        trials
    }

    fn learn_from(&mut self, trial: Trial) {
        self.work += trial.work;
        self.done.games += 1;
        self.done.frames += u64::from(trial.inputs.frames());
        if let Some(Move::Play { bots, .. }) = trial.plan.moves.iter().rfind(|it| matches!(it, Move::Play { .. })) {
            for bot in bots.iter().flatten() {
                let record = self.bots.entry(bot.clone()).or_default();
                record.games += 1;
                record.failures += u32::from(matches!(trial.ending, Ending::BotFailed));
            }
        }
        let trial = Rc::new(trial);
        if let Some(frame) = self.corpus.add(&trial)
            && let Some(setup) = trial.setup.clone()
            && self.done.samples.len() < MAX_SAMPLES
        {
            let mut inputs = trial.inputs.clone();
            inputs.truncate(frame);
            self.done.samples.push(Sample { plan: trial.plan_up_to(frame), setup, inputs });
        }
    }

    /// Leaves out a bot that nearly always fails in this mode.
    pub fn usable_bots(&self) -> Vec<String> {
        let is_usable = |record: &BotRecord| record.failures < 3 || 4 * record.failures < 3 * record.games;
        self.bots.iter().filter(|(_, record)| is_usable(record)).map(|(bot, _)| bot.clone()).collect()
    }

    fn next_batch(&mut self) -> Vec<TrialTask> {
        let first = self.done.games;
        let kinds = match self.wanted_games {
            Some(games) => BATCH.into_iter().take((games - first) as usize).collect(),
            None if self.work < self.work_limit() => BATCH.to_vec(),
            // Every extreme is tried, however little effort is left.
            None => vec![TrialKind::Quick; self.sweep.len().min(BATCH.len())],
        };
        kinds.into_iter().zip(first..).map(|(kind, number)| self.task(kind, number)).collect()
    }

    fn task(&mut self, kind: TrialKind, number: u32) -> TrialTask {
        let mut dice = Dice::new(self.settings.seed, number.into());
        let branch = if kind == TrialKind::Branch { self.corpus.branch(&mut dice) } else { None };
        let is_sweep_for_bots = kind == TrialKind::Whole && !self.sweep_for_bots.is_empty();
        let mut plan = branch.unwrap_or_else(|| {
            let sweep = if kind == TrialKind::Whole { &mut self.sweep_for_bots } else { &mut self.sweep };
            let extreme = sweep.pop().map(|extreme| self.variants.reseeded(&extreme, &mut dice));
            Plan { variant: extreme.unwrap_or_else(|| self.variants.random(&mut dice)), moves: Vec::new() }
        });
        let bots = self.usable_bots();
        let is_usable = |only: &&Move| matches!(only, Move::Play { bots: seated, .. } if seated.iter().flatten().all(|it| bots.contains(it)));
        let bot_games = Vec::from_iter(self.whole_games.iter().filter(is_usable));
        // Early games are short, so that a fault which needs little is found in a game that is easy to shrink.
        let most_tactics = (number / 2).clamp(4, 80);
        let (tactics, uses_bots) = match kind {
            // The last of these games has the strongest bot.
            TrialKind::Whole if let Some(&strongest) = bot_games.last().filter(|_| is_sweep_for_bots) => {
                plan.moves.push(strongest.clone());
                (0, false)
            }
            TrialKind::Whole if !bot_games.is_empty() && dice.one_in(2) => {
                let frames = dice.spread(WHOLE_GAME_FRAMES / 4, self.last_frame.min(2 * WHOLE_GAME_FRAMES));
                plan.moves.push((*dice.pick(&bot_games)).clone().lasting(frames));
                (dice.between(0, 2), false)
            }
            TrialKind::Whole | TrialKind::Long => (dice.spread(2, most_tactics.min(24)), true),
            TrialKind::Quick => (dice.spread(1, most_tactics), false),
            TrialKind::Branch => (dice.spread(1, 6), dice.one_in(3)),
        };
        TrialTask {
            plan,
            improviser: Some(Improviser::new(dice, tactics, bots, uses_bots)),
            traces: true,
            max_work: self.max_trial_work(),
        }
    }
}
