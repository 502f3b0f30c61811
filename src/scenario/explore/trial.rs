//! Plays one plan, and notes what it reaches.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::Value;
use rustc_hash::FxHashSet;

use super::Explorer;
use super::corpus::{Feature, event_features};
use super::request::ExploreRequest;
use super::tactics::{Improviser, MOMENTS, Moment, Until};
use super::variants::Variant;
use crate::engine::Input;
use crate::lua::{During, Flow, Line, Observer, Paused, ScriptError, Tracing, observe};
use crate::mods::{Failure, Library, catalogue};
use crate::round::{InputCursor, InputLog, Round};
use crate::scenario::discover::ScenarioFile;
use crate::scenario::driver::ScenarioRound;
use crate::scenario::moves::Move;
use crate::scenario::start;
use crate::scenario::suite::{ScenarioBody, Suite, SuiteSettings};
use crate::script::{Player, Setup};

/// Work is counted in instructions. These are the prices of what Lua does not count.
const START_WORK: u64 = 250_000;
const SEAT_FRAME_WORK: u64 = 30;
const RUN_WORK: u64 = 60;
const BOT_LOAD_WORK: u64 = 80_000;
/// A search is charged for its worst case, so the instructions of a decision by one of the search's own bots overstate it.
const OWN_DECISION_DIVISOR: u64 = 2;
const MAX_OWN_DECISION_WORK: u64 = 50_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub variant: Variant,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, Default)]
pub enum Ending {
    #[default]
    Passed,
    /// The game could not start, through no fault of a hook.
    Refused,
    /// A bot that the search had chosen could not play this game.
    BotFailed,
    Failed(ScriptError),
}

#[derive(Default)]
pub struct Trial {
    /// The moves as they were played: none is longer than it lasted, and none follows the end of the game.
    pub plan: Plan,
    /// The frame on which each move ended.
    pub ends: Vec<u32>,
    /// The moments at which the last move of bots ended.
    pub moments: Vec<Moment>,
    pub inputs: InputLog,
    /// `None` if the game did not begin.
    pub setup: Option<Setup>,
    pub ending: Ending,
    /// What the game has reached, in order, each with the frame on which it first did.
    pub features: Vec<(Feature, u32)>,
    pub work: u64,
}

impl Trial {
    pub fn frames(&self) -> u32 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn error(&self) -> Option<&ScriptError> {
        if let Ending::Failed(error) = &self.ending { Some(error) } else { None }
    }

    /// Returns the plan that plays exactly the frames up to this one.
    pub fn plan_up_to(&self, frame: u32) -> Plan {
        self.cut(self.ends.partition_point(|&end| end <= frame), frame)
    }

    /// Returns a plan that stops on the failing frame, even in the middle of a move.
    pub fn exact_plan(&self) -> Plan {
        self.cut(self.ends.len().saturating_sub(1), self.frames())
    }

    /// Keeps the first `whole` moves, and the next one up to `frame`.
    fn cut(&self, whole: usize, frame: u32) -> Plan {
        let start = if whole == 0 { 0 } else { self.ends[whole - 1] };
        let mut moves = self.plan.moves[..whole].to_vec();
        match self.plan.moves.get(whole).filter(|_| start < frame) {
            None => {}
            Some(&(Move::Tap { seat, .. } | Move::WaitForTurn { seat } | Move::Drop { seat })) => {
                let mut cursor = InputCursor::default();
                let each_frame = (0..frame).map(|_| cursor.inputs(&self.inputs)[seat]).skip(start as usize);
                let alone = |input| std::array::from_fn(|other| if other == seat { input } else { Input::default() });
                moves.extend(Move::holds(each_frame.map(alone)));
            }
            Some(timed) => moves.push(timed.clone().lasting(frame - start)),
        }
        Plan { variant: self.plan.variant.clone(), moves }
    }
}

/// Notes the features and the work of the trial on this thread.
#[derive(Default)]
struct Watcher {
    /// The frame that is being played.
    frame: Cell<u32>,
    seen: RefCell<FxHashSet<Feature>>,
    features: RefCell<Vec<(Feature, u32)>>,
    work: Cell<u64>,
    is_in_bot: Cell<bool>,
    is_in_own_bot: Cell<bool>,
}

impl Watcher {
    fn note(&self, feature: Feature) {
        if self.seen.borrow_mut().insert(feature) {
            self.features.borrow_mut().push((feature, self.frame.get()));
        }
    }

    fn add_work(&self, work: u64) {
        self.work.update(|total| total + work);
    }

    fn frame_played(&self, round: &Round) {
        event_features(round, &mut |feature| self.note(feature));
        self.add_work(SEAT_FRAME_WORK * round.seats() as u64);
        self.frame.set(round.frame() + 1);
    }
}

impl Observer for Watcher {
    fn run_started(&self, during: &During) {
        let is_bot = matches!(during, During::BotCall(_));
        self.is_in_bot.set(is_bot);
        self.is_in_own_bot.set(is_bot && catalogue().exploring_capsule_bots.iter().any(|bot| is_call_of(during, bot)));
    }

    fn run_ended(&self, _: Option<&ScriptError>, instructions: u64) {
        self.is_in_bot.set(false);
        let own_decision = (instructions / OWN_DECISION_DIVISOR).min(MAX_OWN_DECISION_WORK);
        self.add_work(RUN_WORK + if self.is_in_own_bot.take() { own_decision } else { instructions });
    }

    fn line(&self, line: Line, _: &Paused) -> Flow {
        if !self.is_in_bot.get() {
            self.note(Feature::Line(line));
        }
        Flow::Continue
    }
}

/// A fresh load of the scenario's file, in which one game is played.
pub struct Session {
    pub suite: Suite,
    pub name: String,
    pub request: ExploreRequest,
}

impl Session {
    pub fn open(
        file: &ScenarioFile,
        library: &Library,
        index: usize,
        settings: SuiteSettings,
    ) -> Result<Session, Failure> {
        let suite = Suite::load(file, library, settings)?;
        let Some((name, ScenarioBody::Explore(request))) = suite.declared.scenarios.get(index).cloned() else {
            return Err(Failure::Usage("the file has changed since it was loaded".into()));
        };
        Ok(Session { suite, name, request })
    }

    /// Starts the game, but does not yet run the check.
    pub fn start(&self, variant: &Variant) -> mlua::Result<Rc<ScenarioRound>> {
        let lua = self.suite.program.sandbox.lua();
        let fields = Value::Table(variant.apply(lua, &self.request.start)?);
        Ok(start::start(lua, &self.suite.state, &fields)?.0)
    }

    fn begin_checking(&self, driver: &Rc<ScenarioRound>) -> mlua::Result<()> {
        let check = self.request.check.clone().map(|check| (check, self.suite.state.file.label.clone()));
        driver.first_seat(self.suite.program.sandbox.lua(), check).map(drop)
    }

    /// Plays a plan inside [`Suite::run_scenario`].
    pub fn play(&self, plan: &Plan) -> mlua::Result<()> {
        let driver = self.start(&plan.variant)?;
        self.begin_checking(&driver)?;
        let lua = self.suite.program.sandbox.lua();
        let is_too_late = &mut |round: &Round| round.frame() >= self.request.frames;
        plan.moves.iter().try_for_each(|next| driver.play(lua, next, is_too_late))
    }

    pub fn replay(&self, plan: &Plan) -> Result<(), ScriptError> {
        self.suite.run_scenario(|| self.play(plan))
    }

    /// Plays the plan, and then the improviser's moves.
    fn record(
        &self,
        driver: &Rc<ScenarioRound>,
        task: &TrialTask,
        watcher: &Watcher,
        trial: &mut Trial,
    ) -> mlua::Result<()> {
        let lua = self.suite.program.sandbox.lua();
        let must_end = |round: &Round| round.frame() >= self.request.frames || watcher.work.get() > task.max_work;
        let mut improviser = task.improviser.clone();
        let mut planned = task.plan.moves.iter().map(|next| (next.clone(), Until::End));
        self.begin_checking(driver)?;
        watcher.frame.set(1);
        loop {
            let driven = driver.driven()?;
            let start = driven.round.frame();
            if driven.round.over() || must_end(&driven.round) {
                return Ok(());
            }
            let Some((next, until)) = planned.next().or_else(|| improviser.as_mut()?.next(&driven.round)) else {
                return Ok(());
            };
            drop(driven);
            let played = driver.play(lua, &next, &mut |round| {
                watcher.frame_played(round);
                must_end(round) || until.is_met(round, round.frame() - start)
            });
            let round = &driver.driven()?.round;
            // A bot fails before its frame is counted.
            let end = round.frame() + u32::from(round.bot_error().is_some());
            if let Move::Play { bots, .. } = &next {
                trial.moments = MOMENTS.into_iter().filter(|&it| Until::Moment(it, 0).is_met(round, 0)).collect();
                watcher.add_work(BOT_LOAD_WORK * bots.iter().flatten().count() as u64);
            }
            if end > start {
                trial.plan.moves.push(next.lasting(end - start));
                trial.ends.push(end);
            }
            played?;
        }
    }
}

/// A trial that is still to be played.
#[derive(Clone)]
pub struct TrialTask {
    pub plan: Plan,
    pub improviser: Option<Improviser>,
    /// Whether to note the lines that run, which is slower.
    pub traces: bool,
    /// The game is cut short at this much work.
    pub max_work: u64,
}

impl Explorer<'_> {
    pub(super) fn run_trial(&self, task: &TrialTask) -> Trial {
        let watcher = Watcher::default();
        let tracing = task.traces.then(Tracing::begin);
        let mut trial = observe(&watcher, || match self.open() {
            Ok(session) => play_trial(&session, task, &watcher),
            Err(_) => Trial { ending: Ending::Refused, ..Trial::default() },
        });
        drop(tracing);
        trial.features = watcher.features.into_inner();
        trial.work = START_WORK + watcher.work.get();
        trial
    }
}

fn play_trial(session: &Session, task: &TrialTask, watcher: &Watcher) -> Trial {
    let mut trial = Trial { plan: Plan { variant: task.plan.variant.clone(), moves: Vec::new() }, ..Trial::default() };
    let mut started = None;
    let played = session.suite.run_scenario(|| {
        let driver = started.insert(session.start(&task.plan.variant)?);
        driver.driven()?.round.log_inputs();
        session.record(driver, task, watcher, &mut trial)
    });
    let driven = started.as_ref().and_then(|driver| driver.driven().ok());
    let round = driven.as_ref().map(|driven| &driven.round);
    trial.inputs = round.and_then(Round::input_log).cloned().unwrap_or_default();
    trial.setup = round.map(|round| round.setup().clone());
    trial.ending = match (played, round) {
        (Ok(()), _) => Ending::Passed,
        (Err(error), None) if !is_from_hook(&error) => Ending::Refused,
        (Err(error), Some(round)) if is_from_own_bot(&error, round) => Ending::BotFailed,
        (Err(error), _) => Ending::Failed(error),
    };
    trial
}

pub fn is_from_hook(error: &ScriptError) -> bool {
    matches!(error.during, During::Call(_) | During::Stages)
}

fn is_call_of(during: &During, bot: &str) -> bool {
    during.label().split_once(" of bot '").is_some_and(|(_, name)| name.strip_suffix('\'') == Some(bot))
}

/// Returns true if the error is that of a bot which `start` has not seated.
fn is_from_own_bot(error: &ScriptError, round: &Round) -> bool {
    let is_seated = |name: String| is_call_of(&error.during, &name);
    round.bot_error().is_some() && !round.players().iter().filter_map(Player::bot_name).any(is_seated)
}
