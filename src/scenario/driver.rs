//! The calls with which a scenario plays a game: `press`, `hold`, `hold_all`, `wait`, `drop`, `click` and `play`.

use std::cell::{Cell, RefCell, RefMut};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Value};

use super::discover::ScenarioFile;
use super::events::EventLog;
use super::recorder::{ScenarioRecorder, ScenarioRecording};
use crate::engine::{Buttons, Click, Event, FRAME_LIMIT, Input, Phase};
use crate::lua::{Lease, Sandbox, fail};
use crate::mods::{Failure, Library};
use crate::round::Round;
use crate::script::{Bot, Driver, GameHandle, MAX_SEATS, Program, Saved, args, buttons, read_spin};

pub const CALLS: &[&str] =
    &["press", "hold", "hold_all", "wait", "drop", "click", "play", "update_saved", "events", "hash"];

/// The instructions charged for starting a game, so that an endless loop of starts stops soon.
pub const START_COST: u64 = 25_000;
/// The instructions charged for a frame. The longest game fits in a scenario's budget, but an endless loop does not.
const FRAME_COST: u64 = 5;
/// Roughly the memory that a round uses outside Lua. It counts towards the scenario's memory limit.
const ROUND_BYTES: usize = 32 * 1024;

/// What the scenarios of one file share.
pub struct SuiteState {
    pub library: Library,
    pub file: ScenarioFile,
    pub program: RefCell<Weak<Program>>,
    /// The names and bodies of the scenarios so far. `None` once the file has loaded, when no more may be declared.
    pub declared: RefCell<Option<Vec<(String, Function)>>>,
    pub rounds: RefCell<Vec<Weak<ScenarioRound>>>,
    pub is_recording: Cell<bool>,
    /// The round that the running scenario started last. It is kept only if `is_recording` is set.
    pub last_round: RefCell<Option<Rc<ScenarioRound>>>,
}

/// A round that a scenario started. It lives as long as the scenario holds one of its games.
pub struct ScenarioRound {
    /// `None` once the suite has been dropped.
    driven: RefCell<Option<DrivenRound>>,
    _memory_lease: Lease,
}

struct DrivenRound {
    round: Round,
    log: EventLog,
    /// The buttons that the scenario held on the last frame.
    held: [Buttons; MAX_SEATS],
    recorder: Option<ScenarioRecorder>,
    /// Where bots are found.
    library: Library,
    folder: PathBuf,
}

impl ScenarioRound {
    /// Adds the round to the suite, plays its first `frames` frames with `step`, and returns seat 1's game.
    pub fn register(
        lua: &Lua,
        state: &SuiteState,
        round: Round,
        frames: u32,
        mut step: impl FnMut(&mut Round) -> mlua::Result<()>,
    ) -> mlua::Result<GameHandle> {
        let seat = round.seat(0).clone();
        let is_recording = state.is_recording.get();
        let driven = DrivenRound {
            recorder: if is_recording { Some(ScenarioRecorder::new(&round)) } else { None },
            round,
            log: EventLog::default(),
            held: [Buttons::NONE; MAX_SEATS],
            library: state.library.clone(),
            folder: state.file.folder().to_owned(),
        };
        let driver = Rc::new(ScenarioRound {
            driven: RefCell::new(Some(driven)),
            _memory_lease: Sandbox::lease(lua, ROUND_BYTES)?,
        });
        state.rounds.borrow_mut().retain(|round| round.strong_count() > 0);
        state.rounds.borrow_mut().push(Rc::downgrade(&driver));
        state.last_round.replace(if is_recording { Some(driver.clone()) } else { None });

        let mut driven = driver.driven()?;
        let DrivenRound { round, log, .. } = &mut *driven;
        log.collect_new_events(lua, round)?;
        for _ in 0..frames {
            driven.advance(lua, &[], &mut step)?;
        }
        drop(driven);
        Ok(GameHandle::for_scenario(seat, driver))
    }

    /// The game so far, if it was recorded.
    pub fn recording(&self, name: &str, caption: &str) -> Option<Result<ScenarioRecording, Failure>> {
        let DrivenRound { round, recorder, .. } = &mut *self.driven().ok()?;
        Some(recorder.take()?.finish(round, name, caption))
    }

    pub fn close(&self) {
        self.driven.take();
    }

    fn driven(&self) -> mlua::Result<RefMut<'_, DrivenRound>> {
        let driven =
            self.driven.try_borrow_mut().map_err(|_| fail("a game cannot be played from inside its own hooks"))?;
        RefMut::filter_map(driven, Option::as_mut).map_err(|_| fail("this game is gone: its round has ended"))
    }
}

impl Driver for ScenarioRound {
    fn settle(&self, lua: &Lua) -> mlua::Result<()> {
        // Inside a hook, the step that called it will do this.
        let Ok(mut driven) = self.driven() else { return Ok(()) };
        let DrivenRound { round, log, .. } = &mut *driven;
        Sandbox::charge(lua, 50)?;
        round.settle()?;
        log.collect_new_events(lua, round)
    }

    fn member(self: Rc<Self>, lua: &Lua, seat: usize, name: &str) -> mlua::Result<Option<Value>> {
        let Some(&call) = CALLS.iter().find(|call| **call == name) else { return Ok(None) };
        Sandbox::charge(lua, 60)?;
        let method = lua.create_function(move |lua, (game, arguments): (Value, MultiValue)| {
            Sandbox::charge(lua, 20 + 5 * arguments.len() as u64)?;
            if args::object::<GameHandle>(&game).is_none() {
                return Err(fail(format!("'{call}' is a method: call it with a colon, as in game:{call}()")));
            }
            self.driven()?.call(lua, seat, call, &arguments.into_vec())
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

/// Returns `None` for a cell that is far outside any board.
fn read_click(x: &Value, y: &Value, spin: &Value) -> mlua::Result<Option<Click>> {
    let (x, y) = args::position(x, y)?;
    let spin = read_spin(spin)?;
    Ok(u8::try_from(x).ok().zip(u8::try_from(y).ok()).map(|(x, y)| Click { x, y, spin }))
}

impl DrivenRound {
    /// Reads one seat's part of `hold_all`: buttons, or a table with `click` and perhaps `buttons`.
    fn read_input(&self, input: &Value) -> mlua::Result<Input> {
        let read_buttons = |value: &Value| buttons::read(value, self.round.mode());
        let Some(fields) = input.as_table() else { return read_buttons(input).map(Input::from) };
        let Some(click) = args::optional(&fields.raw_get("click")?, |click| args::table(click, "click"))? else {
            return read_buttons(input).map(Input::from);
        };
        args::only_fields(fields, "hold_all field", &["buttons", "click"])?;
        Ok(Input {
            buttons: args::optional(&fields.raw_get("buttons")?, read_buttons)?.unwrap_or_default(),
            click: read_click(&click.raw_get(1)?, &click.raw_get(2)?, &click.raw_get(3)?)?,
        })
    }

    fn call(&mut self, lua: &Lua, seat: usize, call: &str, arguments: &[Value]) -> mlua::Result<MultiValue> {
        let [first, second, third] = [0, 1, 2].map(|index| arguments.get(index).cloned().unwrap_or_default());
        match call {
            "press" => {
                let taps = arguments
                    .iter()
                    .map(|tap| buttons::read(tap, self.round.mode()))
                    .collect::<mlua::Result<Vec<_>>>()?;
                for tap in taps {
                    self.tap(lua, seat, tap)?;
                }
            }
            "hold" => self.hold(lua, seat, buttons::read(&first, self.round.mode())?, frame_count(&second)?)?,
            "hold_all" => {
                let inputs =
                    args::list(&first, "the seats' buttons", self.round.seats(), |input| self.read_input(input))?;
                self.hold_all(lua, &inputs, frame_count(&second)?)?;
            }
            "update_saved" => {
                let saved = Saved::from_lua(&first, "saved")?;
                Sandbox::charge(lua, START_COST)?;
                self.round.update_saved(&saved)?;
            }
            "wait" if first.is_nil() => self.wait_for_turn(lua, seat)?,
            "wait" => self.hold(lua, seat, Buttons::NONE, frame_count(&first)?)?,
            "drop" => self.drop_capsule(lua, seat)?,
            "click" => {
                let click = read_click(&first, &second, &third)?;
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
        self.step_all(lua, &inputs)
    }

    fn step_all(&mut self, lua: &Lua, inputs: &[Input]) -> mlua::Result<()> {
        self.held = std::array::from_fn(|seat| Input::of_seat(inputs, seat).buttons);
        self.advance(lua, inputs, |round| Ok(round.step(inputs)?))
    }

    /// Plays a frame by calling `step`, and logs and records it. `inputs` is empty if `step` has inputs of its own.
    fn advance(
        &mut self,
        lua: &Lua,
        inputs: &[Input],
        step: impl FnOnce(&mut Round) -> mlua::Result<()>,
    ) -> mlua::Result<()> {
        Sandbox::charge(lua, FRAME_COST)?;
        self.log.collect_new_events(lua, &self.round)?;
        match &mut self.recorder {
            Some(recorder) => recorder.record_frame(&mut self.round, inputs, step)?,
            None => step(&mut self.round)?,
        }
        self.log.collect_new_events(lua, &self.round)
    }

    fn hold(&mut self, lua: &Lua, seat: usize, buttons: Buttons, frames: i32) -> mlua::Result<()> {
        let mut inputs = [Input::default(); MAX_SEATS];
        inputs[seat] = buttons.into();
        self.hold_all(lua, &inputs, frames)
    }

    fn hold_all(&mut self, lua: &Lua, inputs: &[Input], frames: i32) -> mlua::Result<()> {
        for _ in 0..frames {
            if self.round.over() {
                break;
            }
            self.step_all(lua, inputs)?;
        }
        Ok(())
    }

    /// Lets a bot play a seat until the seat's game ends, or for at most `frames` frames.
    fn play(&mut self, lua: &Lua, seat: usize, bot: &str, frames: Option<i32>) -> mlua::Result<()> {
        Sandbox::charge(lua, START_COST)?;
        let bot = Bot::seated(&self.library, &self.folder, bot, self.round.seat(seat), self.round.setup().seed)?;
        self.round.attach_bot(bot);
        let mut left = frames.map_or(u32::MAX, |frames| frames as u32);
        let mut played = Ok(());
        while played.is_ok() && left > 0 && self.round.game(seat).phase() != Phase::Over {
            played = self.step(lua, seat, Input::default());
            left -= 1;
        }
        self.round.detach_bot(seat);
        played
    }

    /// Takes two frames: a press and then a release. The release comes first if the buttons are already held, or if the
    /// rules would ignore `down` on the next frame.
    fn tap(&mut self, lua: &Lua, seat: usize, buttons: Buttons) -> mlua::Result<()> {
        let next_frame_is_even = self.round.frame() % 2 == 1;
        let needs_odd_frame = buttons.has(Buttons::DOWN) && self.round.game(seat).rules.odd_frame_drop;
        let releases_first = if needs_odd_frame { next_frame_is_even } else { self.held[seat].has(buttons) };
        let frames = if releases_first { [Buttons::NONE, buttons] } else { [buttons, Buttons::NONE] };
        for buttons in frames {
            self.step(lua, seat, buttons.into())?;
        }
        Ok(())
    }

    fn drop_capsule(&mut self, lua: &Lua, seat: usize) -> mlua::Result<()> {
        self.wait_for_turn(lua, seat)?;
        while self.round.game(seat).phase() == Phase::Control {
            self.step(lua, seat, Buttons::DOWN.into())?;
            let ends_capsule = |event: &Event| matches!(event, Event::Lock(_) | Event::TopOut | Event::Setup);
            if self.round.game(seat).events.iter().any(ends_capsule) {
                break;
            }
        }
        self.wait_for_turn(lua, seat)
    }

    /// Steps until a capsule is under control, or the game is idle, over, or halted with no timer that could resume it.
    fn wait_for_turn(&mut self, lua: &Lua, seat: usize) -> mlua::Result<()> {
        loop {
            let phase = self.round.game(seat).phase();
            let may_resume = || self.round.seat(seat).everyone().any(|seat| seat.has_timers());
            if !(matches!(phase, Phase::Waiting | Phase::Resolving) || (phase == Phase::Halted && may_resume())) {
                return Ok(());
            }
            self.step(lua, seat, Input::default())?;
        }
    }
}
