//! A round that a scenario has started, and how a [`Move`] is played in it.

use std::cell::{RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, Value};

use super::events::EventLog;
use super::moves::Move;
use super::recorder::{ScenarioRecorder, ScenarioRecording};
use super::start::Check;
use super::suite::SuiteState;
use crate::engine::{Buttons, Click, Event, Input, Phase, Random};
use crate::lua::{During, HOOK_BUDGET, Lease, RunSpec, Sandbox, Stream, fail};
use crate::mods::{Failure, Library};
use crate::round::Round;
use crate::script::{Bot, GameHandle, MAX_SEATS, args};

/// The instructions charged for starting a game, so that an endless loop of starts stops soon.
pub const START_COST: u64 = 25_000;
/// The instructions charged for a frame. The longest game fits in a scenario's budget, but an endless loop does not.
const FRAME_COST: u64 = 5;
/// Roughly the memory that a round uses outside Lua. It counts towards the scenario's memory limit.
const ROUND_BYTES: usize = 32 * 1024;
/// What an error in a game's `check` is reported under.
pub const DURING_CHECK: During = During::Call("check");

/// It lives as long as the scenario holds one of its games, or while its `check` may still be called.
pub struct ScenarioRound {
    /// `None` once the suite has been dropped.
    driven: RefCell<Option<DrivenRound>>,
    /// This is borrowed while the check runs.
    check: RefCell<Option<FrameCheck>>,
    _memory_lease: Lease,
}

pub struct DrivenRound {
    pub round: Round,
    pub log: EventLog,
    /// The buttons that the scenario held on the last frame.
    held: [Buttons; MAX_SEATS],
    recorder: Option<ScenarioRecorder>,
    last_frame: u32,
    /// Where bots and assets are found.
    pub library: Library,
    folder: PathBuf,
}

struct FrameCheck {
    function: Function,
    game: Value,
    script: String,
    stream: Stream,
}

impl ScenarioRound {
    /// Adds a round at frame 0 to the suite.
    pub fn register(lua: &Lua, state: &SuiteState, mut round: Round) -> mlua::Result<Rc<ScenarioRound>> {
        let is_recording = state.settings.records;
        if is_recording {
            round.log_inputs();
        }
        let mut log = EventLog::default();
        log.collect_new_events(lua, &round)?;
        let driven = DrivenRound {
            recorder: is_recording.then(ScenarioRecorder::default),
            round,
            log,
            held: [Buttons::NONE; MAX_SEATS],
            last_frame: state.settings.last_frame.unwrap_or(u32::MAX),
            library: state.library.clone(),
            folder: state.file.folder().to_owned(),
        };
        let driver = Rc::new(ScenarioRound {
            driven: RefCell::new(Some(driven)),
            check: RefCell::default(),
            _memory_lease: Sandbox::lease(lua, ROUND_BYTES)?,
        });
        state.rounds.borrow_mut().retain(|round| round.strong_count() > 0);
        state.rounds.borrow_mut().push(Rc::downgrade(&driver));
        state.last_round.replace(if is_recording { Some(driver.clone()) } else { None });
        Ok(driver)
    }

    /// Returns seat 1's game. `check` is called with it now, and after every frame.
    pub fn first_seat(self: &Rc<Self>, lua: &Lua, check: Option<Check>) -> mlua::Result<Value> {
        let seat = self.driven()?.round.seat(0).clone();
        let game = GameHandle::for_scenario(seat, self.clone()).into_lua(lua)?;
        let stream = Rc::new(RefCell::new(Random::new(0, 0)));
        self.check.replace(check.map(|(function, script)| FrameCheck { function, game: game.clone(), script, stream }));
        self.run_check(lua)?;
        Ok(game)
    }

    fn run_check(&self, lua: &Lua) -> mlua::Result<()> {
        let mut check = self.check.borrow_mut();
        let Some(FrameCheck { function, game, script, stream }) = &*check else { return Ok(()) };
        let spec = RunSpec { script, during: &DURING_CHECK, budget: HOOK_BUDGET };
        Sandbox::of(lua).run_in_frame(spec, stream, || match function.call(game)? {
            Value::Boolean(false) => Err(args::at_function(function, fail("the check returned false"))),
            _ => Ok(()),
        })?;
        if self.driven()?.round.over() {
            *check = None;
        }
        Ok(())
    }

    /// The game so far, if it was recorded.
    pub fn recording(&self, name: &str, caption: &str) -> Option<Result<ScenarioRecording, Failure>> {
        let DrivenRound { round, recorder, .. } = &mut *self.driven().ok()?;
        Some(recorder.take()?.finish(round, name, caption))
    }

    pub fn close(&self) {
        self.check.take();
        self.driven.take();
    }

    pub fn driven(&self) -> mlua::Result<RefMut<'_, DrivenRound>> {
        let driven =
            self.driven.try_borrow_mut().map_err(|_| fail("a game cannot be played from inside its own hooks"))?;
        RefMut::filter_map(driven, Option::as_mut).map_err(|_| fail("this game is gone: its round has ended"))
    }

    /// Plays a move. `interrupts` sees the round after each frame, and ends the move early by returning true.
    pub fn play(&self, lua: &Lua, played: &Move, interrupts: &mut dyn FnMut(&Round) -> bool) -> mlua::Result<()> {
        if self.check.try_borrow().is_err() {
            return Err(fail("a game cannot be played from inside its check"));
        }
        let mut player = MovePlayer { driver: self, lua, interrupts, is_interrupted: false };
        match *played {
            Move::Tap { seat, buttons } => player.tap(seat, buttons),
            Move::Hold { ref inputs, frames } => player.step_while(inputs, frames, |round| !round.over()),
            Move::WaitForTurn { seat } => player.wait_for_turn(seat),
            Move::Drop { seat } => player.drop_capsule(seat),
            Move::Answer { seat, choice } => player.answer(seat, choice),
            Move::Play { ref bots, frames } => player.let_bots_play(bots, frames),
        }
    }
}

impl DrivenRound {
    /// Plays a frame by calling `step`, and logs and records it.
    pub fn advance(&mut self, lua: &Lua, step: impl FnOnce(&mut Round) -> mlua::Result<()>) -> mlua::Result<()> {
        Sandbox::charge(lua, FRAME_COST)?;
        if self.round.frame() >= self.last_frame {
            return Err(fail(format!("the game may not go past frame {}", self.last_frame)));
        }
        self.log.collect_new_events(lua, &self.round)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.capture(&self.round);
        }
        step(&mut self.round)?;
        self.log.collect_new_events(lua, &self.round)
    }
}

/// Borrows the round only for one step at a time, so that the check can use the game between steps.
struct MovePlayer<'a> {
    driver: &'a ScenarioRound,
    lua: &'a Lua,
    interrupts: &'a mut dyn FnMut(&Round) -> bool,
    is_interrupted: bool,
}

impl MovePlayer<'_> {
    fn step_while(
        &mut self,
        inputs: &[Input],
        frames: u32,
        mut goes_on: impl FnMut(&Round) -> bool,
    ) -> mlua::Result<()> {
        for _ in 0..frames {
            let mut driven = self.driver.driven()?;
            if self.is_interrupted || !goes_on(&driven.round) {
                break;
            }
            driven.held = std::array::from_fn(|seat| Input::of_seat(inputs, seat).buttons);
            driven.advance(self.lua, |round| Ok(round.step(inputs)?))?;
            self.is_interrupted = (self.interrupts)(&driven.round);
            drop(driven);
            self.driver.run_check(self.lua)?;
        }
        Ok(())
    }

    /// The bots play until their seats' games have ended, or for at most `frames` frames.
    fn let_bots_play(&mut self, bots: &[Option<String>], frames: u32) -> mlua::Result<()> {
        let mut driven = self.driver.driven()?;
        let mut loaded = Vec::new();
        for (seat, bot) in bots.iter().enumerate() {
            let Some(bot) = bot else { continue };
            Sandbox::charge(self.lua, START_COST)?;
            let DrivenRound { round, library, folder, .. } = &*driven;
            loaded.push(Bot::seated(library, folder, bot, round.seat(seat), round.setup().seed)?);
        }
        let seats = Vec::from_iter(loaded.iter().map(|bot| bot.seat().index));
        for bot in loaded {
            driven.round.attach_bot(bot);
        }
        drop(driven);
        let played =
            self.step_while(&[], frames, |round| seats.iter().any(|&seat| round.game(seat).phase() != Phase::Over));
        for &seat in &seats {
            self.driver.driven()?.round.detach_bot(seat);
        }
        played
    }

    /// Takes two frames: a press and then a release. The release comes first if the buttons are already held, or if the
    /// rules would ignore `down` on the next frame.
    fn tap(&mut self, seat: usize, buttons: Buttons) -> mlua::Result<()> {
        let driven = self.driver.driven()?;
        let next_frame_is_even = driven.round.frame() % 2 == 1;
        let needs_odd_frame = buttons.has(Buttons::DOWN) && driven.round.game(seat).rules.odd_frame_drop;
        let releases_first = if needs_odd_frame { next_frame_is_even } else { driven.held[seat].has(buttons) };
        drop(driven);
        for buttons in if releases_first { [Buttons::NONE, buttons] } else { [buttons, Buttons::NONE] } {
            self.step_while(&pressing(seat, buttons), 1, |round| !round.over())?;
        }
        Ok(())
    }

    fn answer(&mut self, seat: usize, choice: usize) -> mlua::Result<()> {
        let checked = match self.driver.driven()?.round.game(seat).question() {
            Some(question) => question.index_of(choice as i64 + 1, 1),
            None => Err("no question is open".into()),
        };
        let mut inputs = [Input::default(); MAX_SEATS];
        inputs[seat] = Click::answer(checked.map_err(fail)?).into();
        self.step_while(&inputs, 1, |round| !round.over())
    }

    fn drop_capsule(&mut self, seat: usize) -> mlua::Result<()> {
        self.wait_for_turn(seat)?;
        let first_frame = self.driver.driven()?.round.frame();
        let ends_capsule = |event: &Event| matches!(event, Event::Lock(_) | Event::TopOut | Event::Setup);
        self.step_while(&pressing(seat, Buttons::DOWN), u32::MAX, |round| {
            let game = round.game(seat);
            game.phase() == Phase::Control && (round.frame() == first_frame || !game.events.iter().any(ends_capsule))
        })?;
        self.wait_for_turn(seat)
    }

    /// Steps until a capsule is under control, or the game is idle, asking, over, or halted with no timer that could resume it.
    fn wait_for_turn(&mut self, seat: usize) -> mlua::Result<()> {
        self.step_while(&[], u32::MAX, |round| match round.game(seat).phase() {
            Phase::Waiting | Phase::Resolving => true,
            Phase::Halted => round.seat(seat).everyone().any(|seat| seat.has_timers()),
            Phase::Control | Phase::Idle | Phase::Over | Phase::Asking => false,
        })
    }
}

fn pressing(seat: usize, buttons: Buttons) -> [Input; MAX_SEATS] {
    std::array::from_fn(|other| if other == seat { buttons.into() } else { Input::default() })
}
