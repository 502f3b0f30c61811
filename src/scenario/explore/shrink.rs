//! Looks for a smaller plan that fails in the same way.

use super::dice::Dice;
use super::search::{DEFAULT_WORK, Search};
use super::tactics::{Improviser, MOMENTS, Until};
use super::trial::{Plan, Trial, TrialTask};
use super::variants::Variant;
use crate::engine::{Buttons, Input};
use crate::lua::ScriptError;
use crate::scenario::moves::{Move, MoveWriter};
use crate::script::{Action, OptionValue};

/// How many candidates are played at once. It must not depend on the number of threads.
const CANDIDATES_AT_ONCE: usize = 4;
/// A candidate plays on for this long, in case its failure comes a little later.
const EXTRA_FRAMES: u32 = 240;
/// A bot that plays for no longer than this may have pressed only one button that matters.
const FRAMES_OF_ONE_PRESS: u32 = 30;
/// The most moves after a bot's that are tried at other moments of other games.
const MAX_TAIL: usize = 6;

/// What makes a scenario hard to read, the most important first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    /// A bot's line counts twice, since the reader cannot see its moves.
    lines: usize,
    varied_fields: usize,
    presses: u32,
    frames: u32,
    distance_from_usual: u64,
    seed: Option<u32>,
}

struct Shrinker<'a> {
    search: &'a Search<'a>,
    best: Trial,
    work: u64,
    work_limit: u64,
}

pub fn shrink(search: &Search, failed: Trial) -> Trial {
    // Even a slow failure, such as an endless loop, gets some tries.
    let allowance = (DEFAULT_WORK / 3).max(8 * failed.work);
    let mut shrinker = Shrinker { search, best: failed, work: 0, work_limit: 0 };
    let phases = [Shrinker::simplify, Shrinker::search_again, Shrinker::simplify];
    for phase in phases {
        shrinker.work_limit = shrinker.work + allowance;
        phase(&mut shrinker);
    }
    shrinker.best
}

/// The values in a message may differ from game to game.
fn is_same_failure(one: &ScriptError, other: &ScriptError) -> bool {
    // A limit stops a loop on any of its lines.
    let is_limit = one.kind != crate::lua::ScriptErrorKind::Other;
    (one.kind, &one.script, &one.during) == (other.kind, &other.script, &other.during)
        && (is_limit || one.line == other.line)
}

fn presses(played: &Move) -> u32 {
    let of_input =
        |input: &Input| input.buttons.0.count_ones() + input.click.map_or(0, |click| 2 - click.spin as u32 % 2);
    1 + match played {
        Move::Tap { seat, buttons } => buttons.0.count_ones() + *seat as u32,
        Move::Hold { inputs, .. } => inputs.iter().map(of_input).sum::<u32>() * 2,
        Move::WaitForTurn { seat } | Move::Drop { seat } => *seat as u32,
        Move::Answer { seat, choice } => (seat + choice) as u32,
        Move::Play { bots, .. } => bots.iter().flatten().count() as u32,
    }
}

/// Returns moves that each do a little less than this one.
fn simpler_moves(played: &Move) -> Vec<Move> {
    let each_button = |buttons: Buttons| (0..32).map(|bit| Buttons(1 << bit)).filter(move |&one| buttons.has(one));
    let mut simpler = Vec::new();
    match *played {
        Move::Tap { seat, buttons } => {
            simpler.extend(each_button(buttons).map(|buttons| Move::Tap { seat, buttons }));
            simpler.push(Move::Tap { seat: 0, buttons });
        }
        Move::Hold { inputs, frames } => {
            for (seat, input) in inputs.into_iter().enumerate().filter(|(_, input)| *input != Input::default()) {
                simpler.extend(each_button(input.buttons).map(|buttons| Move::Tap { seat, buttons }));
                simpler.extend(each_button(input.buttons).map(|one| Move::hold(seat, one, frames)));
                let mut fewer = inputs;
                fewer[seat] = Input::default();
                simpler.push(Move::Hold { inputs: fewer, frames });
            }
        }
        Move::Play { ref bots, frames } => {
            simpler.extend([Move::wait(frames), Move::hold(0, Buttons::DOWN, frames)]);
            if frames <= FRAMES_OF_ONE_PRESS {
                simpler.extend((0..Buttons::NAMES.len()).map(|index| Move::hold(0, Buttons(1 << index), frames)));
            }
            simpler.extend(
                bots.iter().enumerate().filter_map(|(seat, bot)| Some(Move::play(&[seat], bot.as_ref()?, frames))),
            );
        }
        Move::Answer { seat, choice } => simpler.extend((0..choice).map(|choice| Move::Answer { seat, choice })),
        Move::WaitForTurn { .. } | Move::Drop { .. } => {}
    }
    simpler.retain(|other| other != played);
    simpler
}

impl Shrinker<'_> {
    fn size(&self, trial: &Trial) -> Size {
        let Plan { variant, moves } = &trial.plan;
        // The names of the actions hardly change the number of lines.
        let actions = vec![Action { name: "action".into(), key: String::new() }; Buttons::MAX_ACTIONS];
        let bot_lines = moves.iter().filter(|played| matches!(played, Move::Play { .. })).count();
        let distance = |(field, value): &(_, OptionValue)| match (value, self.search.variants.usual(field)) {
            (OptionValue::Whole(value), Some(OptionValue::Whole(usual))) => value.abs_diff(*usual),
            _ => 0,
        };
        Size {
            lines: MoveWriter { game: "game", actions: &actions }.lines(moves).len() + bot_lines,
            varied_fields: variant.changes.len(),
            presses: moves.iter().map(presses).sum(),
            frames: trial.frames(),
            distance_from_usual: variant.changes.iter().map(distance).fold(0, u64::saturating_add),
            seed: variant.seed,
        }
    }

    /// Plays the tasks in order until one is better than the best trial, and returns true if one was.
    fn try_tasks(&mut self, tasks: impl IntoIterator<Item = TrialTask>) -> bool {
        let mut tasks = tasks.into_iter();
        while self.work < self.work_limit {
            let batch = Vec::from_iter(tasks.by_ref().take(CANDIDATES_AT_ONCE));
            let mut has_improved = false;
            for trial in self.search.play_all(&batch) {
                self.work += trial.work;
                let fails_alike =
                    trial.error().zip(self.best.error()).is_some_and(|(new, old)| is_same_failure(new, old));
                if fails_alike && self.size(&trial) < self.size(&self.best) {
                    self.best = trial;
                    has_improved = true;
                }
            }
            if has_improved || batch.is_empty() {
                return has_improved;
            }
        }
        false
    }

    fn try_plans(&mut self, plans: impl IntoIterator<Item = Plan>) -> bool {
        self.try_tasks(plans.into_iter().map(|mut plan| {
            match plan.moves.pop() {
                Some(last) if let Some(frames) = last.frames().filter(|&frames| frames > 1) => {
                    plan.moves.push(last.lasting(frames + frames / 2 + EXTRA_FRAMES));
                }
                last => plan.moves.extend(last.into_iter().chain([Move::wait(EXTRA_FRAMES)])),
            }
            TrialTask { plan, improviser: None, traces: false, max_work: u64::MAX }
        }))
    }

    fn with_moves(&self, moves: Vec<Move>) -> Plan {
        Plan { variant: self.best.plan.variant.clone(), moves }
    }

    /// Returns the best plan with a range of its moves replaced.
    fn spliced(&self, range: std::ops::Range<usize>, replacement: impl IntoIterator<Item = Move>) -> Plan {
        let mut plan = self.best.plan.clone();
        plan.moves.splice(range, replacement);
        plan
    }

    fn frames_of(&self, range: std::ops::Range<usize>) -> u32 {
        self.best.ends[range.end - 1] - if range.start == 0 { 0 } else { self.best.ends[range.start - 1] }
    }

    fn simplify(&mut self) {
        if self.best.plan.moves.len() > 1 {
            let frames = self.best.frames();
            let whole_games =
                self.search.whole_games.iter().map(|only| self.with_moves(vec![only.clone().lasting(frames)]));
            self.try_plans(Vec::from_iter(whole_games));
        }
        loop {
            let before = self.size(&self.best);
            self.remove_moves();
            self.simplify_variant();
            self.simplify_each_move();
            if self.size(&self.best) == before {
                return;
            }
        }
    }

    /// Removes runs of moves, from long runs to single moves. Where the timing matters, a wait or a bot takes their place.
    fn remove_moves(&mut self) {
        let mut length = self.best.plan.moves.len().next_power_of_two();
        while length > 0 {
            let mut start = 0;
            while start < self.best.plan.moves.len() && self.work < self.work_limit {
                let range = start..(start + length).min(self.best.plan.moves.len());
                let frames = self.frames_of(range.clone());
                let mut plans = vec![self.spliced(range.clone(), [])];
                let run = &self.best.plan.moves[range.clone()];
                if run != [Move::wait(frames)] {
                    plans.push(self.spliced(range.clone(), [Move::wait(frames)]));
                }
                if run.len() > 1 {
                    let stand_in = match run.iter().find(|played| matches!(played, Move::Play { .. })) {
                        Some(bots) => bots.clone(),
                        None => Move::hold(0, Buttons::DOWN, 0),
                    };
                    plans.push(self.spliced(range.clone(), [stand_in.lasting(frames)]));
                }
                if !self.try_plans(plans) {
                    start += length;
                }
            }
            length /= 2;
        }
    }

    fn simplify_variant(&mut self) {
        loop {
            let Plan { variant, moves } = self.best.plan.clone();
            let mut variants = Vec::new();
            for (index, (field, value)) in variant.changes.iter().enumerate() {
                let mut without = variant.clone();
                without.changes.remove(index);
                variants.push(without);
                let (&OptionValue::Whole(value), Some(&OptionValue::Whole(usual))) =
                    (value, self.search.variants.usual(field))
                else {
                    continue;
                };
                let steps = (1..64).map(|halvings| (i128::from(usual) - i128::from(value)) / (1 << halvings));
                for step in steps.take_while(|&step| step != 0) {
                    let mut nearer = variant.clone();
                    nearer.changes[index].1 = OptionValue::Whole(value + step as i64);
                    variants.push(nearer);
                }
            }
            if variant.seed.is_some_and(|seed| seed > 1) {
                variants.push(Variant { seed: Some(1), ..variant.clone() });
            }
            if !self.try_plans(variants.into_iter().map(|variant| Plan { variant, moves: moves.clone() })) {
                return;
            }
        }
    }

    fn simplify_each_move(&mut self) {
        let mut index = 0;
        while let Some(played) = self.best.plan.moves.get(index).cloned() {
            let mut replacements = simpler_moves(&played);
            // The last move already ends at the failure.
            if let Some(frames) = played.frames().filter(|_| index + 1 < self.best.plan.moves.len()) {
                let cuts = (1..32).map(|halvings| frames >> halvings).take_while(|&cut| cut > 0);
                replacements.extend(cuts.map(|cut| played.clone().lasting(frames - cut)));
            }
            let plans =
                Vec::from_iter(replacements.into_iter().map(|simpler| self.spliced(index..index + 1, [simpler])));
            if !self.try_plans(plans) {
                index += 1;
            }
        }
    }

    /// A small change to a game's first moves changes all the rest, so removing moves often fails. This plays new games
    /// instead: short ones, and ones that end with the same moves as the best.
    fn search_again(&mut self) {
        let search = self.search;
        let mut number = 0;
        while self.work < self.work_limit && (self.best.plan.moves.len() > 1 || self.best.frames() > EXTRA_FRAMES) {
            let tasks = Vec::from_iter((0..CANDIDATES_AT_ONCE).map(|_| {
                number += 1;
                self.new_game(Dice::new(search.settings.seed, u64::MAX - u64::from(number)), number)
            }));
            self.try_tasks(tasks);
        }
    }

    fn new_game(&self, mut dice: Dice, number: u32) -> TrialTask {
        let Plan { variant, moves } = &self.best.plan;
        let mut variant = self.search.variants.with_seed(number, variant);
        variant.changes.retain(|_| !dice.one_in(3));
        let last_bots = moves.iter().rposition(|played| matches!(played, Move::Play { .. }));
        let tail = &moves[last_bots.map_or(0, |last| last + 1).max(moves.len().saturating_sub(MAX_TAIL))..];
        let tail = &tail[if dice.one_in(2) { 0 } else { dice.between(0, tail.len() as u32) as usize }..];
        let lead = match last_bots {
            Some(last) if dice.one_in(2) => &moves[last],
            _ => dice.pick(&self.search.whole_games),
        };
        let frames = if moves.len() > 1 { self.best.frames() * 2 } else { self.best.frames() };
        let lead = lead.clone().lasting(frames);
        let (beginning, tactics) = match dice.between(1, 4) {
            1 => (Vec::new(), dice.between(1, 3)),
            _ if tail.is_empty() || moves.len() == 1 => (vec![(lead, Until::End)], 0),
            _ => {
                let moments =
                    if self.best.moments.is_empty() || dice.one_in(4) { &MOMENTS[..] } else { &self.best.moments };
                let until = Until::Moment(*dice.pick(moments), dice.spread(1, frames / 2));
                let rest = tail.iter().cloned().chain([Move::wait(EXTRA_FRAMES)]).map(|next| (next, Until::End));
                ([(lead, until)].into_iter().chain(rest).collect(), 0)
            }
        };
        let improviser = Improviser::new(dice, tactics, Vec::new(), false).beginning_with(beginning);
        TrialTask {
            plan: Plan { variant, moves: Vec::new() },
            improviser: Some(improviser),
            traces: false,
            max_work: u64::MAX,
        }
    }
}
