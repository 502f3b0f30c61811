//! The calls with which a scenario plays a game: `press`, `hold`, `wait`, `drop`, `click` and `play`.

use std::cell::{Cell, RefCell, RefMut};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Value};

use super::discover::ScenarioFile;
use super::events::Log;
use super::recorder::{Recorder, ScenarioRecording};
use crate::engine::{Buttons, Click, Event, FRAME_LIMIT, Input, Phase};
use crate::lua::{Lease, Sandbox, fail};
use crate::mods::{Failure, Library};
use crate::round::Round;
use crate::script::{Bot, Driver, GameHandle, MAX_SEATS, Program, args, buttons, read_spin};

pub const CALLS: &[&str] = &["press", "hold", "wait", "drop", "click", "play", "events", "hash"];

/// What starting a game costs a scenario, so that an endless loop of them stops soon.
pub const START_COST: u64 = 25_000;
/// What a frame costs a scenario. The longest game fits in its budget, and an endless loop of games does not.
const FRAME_COST: u64 = 5;
/// About what a round holds outside Lua.
const ROUND_BYTES: usize = 32 * 1024;

/// What the scenarios of one file share.
pub struct Context {
    pub library: Library,
    pub file: ScenarioFile,
    pub program: RefCell<Weak<Program>>,
    /// `None` once the file has loaded.
    pub declared: RefCell<Option<Vec<(String, Function)>>>,
    pub rounds: RefCell<Vec<Weak<ScenarioRound>>>,
    pub records: Cell<bool>,
    /// If it records, the round that the running scenario started last.
    pub latest: RefCell<Option<Rc<ScenarioRound>>>,
}

/// A round that a scenario started. It lives as long as the scenario holds one of its games.
pub struct ScenarioRound {
    /// `None` once the file has ended.
    session: RefCell<Option<Session>>,
    _memory: Lease,
}

struct Session {
    round: Round,
    log: Log,
    held: [Buttons; MAX_SEATS],
    recorder: Option<Recorder>,
    /// Where bots are found.
    library: Library,
    folder: PathBuf,
}

impl ScenarioRound {
    /// Gives seat 1's game, once `step` has played its first `frames`.
    pub fn adopt(
        lua: &Lua,
        context: &Context,
        round: Round,
        frames: u32,
        mut step: impl FnMut(&mut Round) -> mlua::Result<()>,
    ) -> mlua::Result<GameHandle> {
        let seat = round.seat(0).clone();
        let recorder = context.records.get().then(|| Recorder::new(&round));
        let (library, folder) = (context.library.clone(), context.file.folder().to_owned());
        let session = Session { round, log: Log::default(), held: Default::default(), recorder, library, folder };
        let session = RefCell::new(Some(session));
        let driver = Rc::new(ScenarioRound { session, _memory: Sandbox::lease(lua, ROUND_BYTES)? });
        context.rounds.borrow_mut().retain(|round| round.strong_count() > 0);
        context.rounds.borrow_mut().push(Rc::downgrade(&driver));
        context.latest.replace(context.records.get().then(|| driver.clone()));

        let mut session = driver.session()?;
        let Session { round, log, .. } = &mut *session;
        log.catch_up(lua, round)?;
        (0..frames).try_for_each(|_| session.advance(lua, &[], &mut step))?;
        drop(session);
        Ok(GameHandle::for_scenario(seat, driver))
    }

    /// The game so far, if it was recorded.
    pub fn recording(&self, name: &str, caption: &str) -> Option<Result<ScenarioRecording, Failure>> {
        let Session { round, recorder, .. } = &mut *self.session().ok()?;
        Some(recorder.take()?.finish(round, name, caption))
    }

    pub fn close(&self) {
        self.session.take();
    }

    fn session(&self) -> mlua::Result<RefMut<'_, Session>> {
        let session =
            self.session.try_borrow_mut().map_err(|_| fail("a game cannot be played from inside its own hooks"))?;
        RefMut::filter_map(session, Option::as_mut).map_err(|_| fail("this game is gone: its round has ended"))
    }
}

impl Driver for ScenarioRound {
    fn settle(&self, lua: &Lua) -> mlua::Result<()> {
        // Inside a hook, the step that called it will do this.
        let Ok(mut session) = self.session() else { return Ok(()) };
        let Session { round, log, .. } = &mut *session;
        Sandbox::charge(lua, 50)?;
        round.settle()?;
        log.catch_up(lua, round)
    }

    fn member(self: Rc<Self>, lua: &Lua, seat: usize, name: &str) -> mlua::Result<Option<Value>> {
        let Some(&call) = CALLS.iter().find(|call| **call == name) else { return Ok(None) };
        Sandbox::charge(lua, 60)?;
        let method = lua.create_function(move |lua, (game, arguments): (Value, MultiValue)| {
            Sandbox::charge(lua, 20 + 5 * arguments.len() as u64)?;
            if args::object::<GameHandle>(&game).is_none() {
                return Err(fail(format!("'{call}' is a method: call it with a colon, as in game:{call}()")));
            }
            self.session()?.call(lua, seat, call, &arguments.into_vec())
        })?;
        Ok(Some(Value::Function(method)))
    }

    fn names(&self) -> &'static [&'static str] {
        CALLS
    }
}

fn frame_count(frames: &Value) -> mlua::Result<i32> {
    let limit = |_| {
        args::wrong("the frames", &format!("a whole number from 0 to {FRAME_LIMIT}, the limit of 24 hours"), frames)
    };
    args::whole(frames, "", 0..=FRAME_LIMIT as i32).map_err(limit)
}

impl Session {
    fn call(&mut self, lua: &Lua, seat: usize, call: &str, arguments: &[Value]) -> mlua::Result<MultiValue> {
        let [first, second, third] = [0, 1, 2].map(|index| arguments.get(index).cloned().unwrap_or_default());
        match call {
            "press" => {
                let taps = arguments
                    .iter()
                    .map(|tap| buttons::read(tap, self.round.mode()))
                    .collect::<mlua::Result<Vec<_>>>()?;
                taps.into_iter().try_for_each(|tap| self.tap(lua, seat, tap))?;
            }
            "hold" => self.hold(lua, seat, buttons::read(&first, self.round.mode())?, frame_count(&second)?)?,
            "wait" if first.is_nil() => self.wait_for_turn(lua, seat)?,
            "wait" => self.hold(lua, seat, Buttons::NONE, frame_count(&first)?)?,
            "drop" => self.drop_capsule(lua, seat)?,
            "click" => {
                let ((x, y), spin) = (args::position(&first, &second)?, read_spin(&third)?);
                let click = u8::try_from(x).ok().zip(u8::try_from(y).ok()).map(|(x, y)| Click { x, y, spin });
                self.step(lua, seat, Input { buttons: Buttons::NONE, click })?;
            }
            "play" => {
                self.play(lua, seat, &args::text(&first, "the bot", 4096)?, args::optional(&second, frame_count)?)?
            }
            "events" => return self.log.list(lua, &self.round, seat, &first)?.into_lua_multi(lua),
            _ => return self.round.hash_text().into_lua_multi(lua),
        }
        Ok(MultiValue::new())
    }

    fn step(&mut self, lua: &Lua, seat: usize, input: Input) -> mlua::Result<()> {
        let mut inputs = [Input::default(); MAX_SEATS];
        inputs[seat] = input;
        self.held = inputs.map(|input| input.buttons);
        self.advance(lua, &inputs, |round| Ok(round.step(&inputs)?))
    }

    /// Has `step` play a frame, with the scenario's `inputs` or with its own.
    fn advance(
        &mut self,
        lua: &Lua,
        inputs: &[Input],
        step: impl FnOnce(&mut Round) -> mlua::Result<()>,
    ) -> mlua::Result<()> {
        Sandbox::charge(lua, FRAME_COST)?;
        self.log.catch_up(lua, &self.round)?;
        match &mut self.recorder {
            Some(recorder) => recorder.follow(&mut self.round, inputs, step)?,
            None => step(&mut self.round)?,
        }
        self.log.catch_up(lua, &self.round)
    }

    fn hold(&mut self, lua: &Lua, seat: usize, buttons: Buttons, frames: i32) -> mlua::Result<()> {
        for _ in 0..frames {
            if self.round.over() {
                break;
            }
            self.step(lua, seat, buttons.into())?;
        }
        Ok(())
    }

    /// Lends a seat to a bot, until the seat's game ends or for so many frames.
    fn play(&mut self, lua: &Lua, seat: usize, bot: &str, frames: Option<i32>) -> mlua::Result<()> {
        Sandbox::charge(lua, START_COST)?;
        let bot = Bot::seated(&self.library, &self.folder, bot, self.round.seat(seat), self.round.setup().seed)?;
        self.round.attach_bot(bot);
        let mut left = frames.map_or(u32::MAX, |frames| frames as u32);
        let mut played = Ok(());
        while played.is_ok() && left > 0 && self.round.game(seat).phase() != Phase::Over {
            (played, left) = (self.step(lua, seat, Input::default()), left - 1);
        }
        self.round.detach_bot(seat);
        played
    }

    /// Down, then up; or up, then down, where only that makes it a tap.
    fn tap(&mut self, lua: &Lua, seat: usize, buttons: Buttons) -> mlua::Result<()> {
        let next_frame_is_even = self.round.frame() % 2 == 1;
        let waits = match buttons.has(Buttons::DOWN) && self.round.game(seat).rules.odd_frame_drop {
            true => next_frame_is_even,
            false => self.held[seat].has(buttons),
        };
        let frames = if waits { [Buttons::NONE, buttons] } else { [buttons, Buttons::NONE] };
        frames.into_iter().try_for_each(|buttons| self.step(lua, seat, buttons.into()))
    }

    fn drop_capsule(&mut self, lua: &Lua, seat: usize) -> mlua::Result<()> {
        self.wait_for_turn(lua, seat)?;
        while self.round.game(seat).phase() == Phase::Control {
            self.step(lua, seat, Buttons::DOWN.into())?;
            if self
                .round
                .game(seat)
                .events
                .iter()
                .any(|event| matches!(event, Event::Lock(_) | Event::TopOut | Event::Setup))
            {
                break;
            }
        }
        self.wait_for_turn(lua, seat)
    }

    /// Until a capsule is under control, the game is idle or over, or it has halted with nothing due to wake it.
    fn wait_for_turn(&mut self, lua: &Lua, seat: usize) -> mlua::Result<()> {
        loop {
            let phase = self.round.game(seat).phase();
            let may_wake = || self.round.seat(seat).everyone().any(|seat| seat.has_timers());
            if !(matches!(phase, Phase::Waiting | Phase::Resolving) || (phase == Phase::Halted && may_wake())) {
                return Ok(());
            }
            self.step(lua, seat, Input::default())?;
        }
    }
}
