//! Runs a mode: sets its seats up, and calls its hooks when their games ask.

mod answers;
mod inspection;
mod seating;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{AnyUserData, IntoLua, IntoLuaMulti, Lua, Value};
use serde_json::Value as Json;

use super::api::{self, Canvas, args};
use super::hooks::{HookName, ModeHook};
use super::mode::Mode;
use super::saved::Memory;
use super::{LoadError, ModeInfo, Player, Program, Saved, Seat, Setting, Setup, Stage, mix, streams};
use crate::engine::{Capsule, Input, Status};
use crate::lua::{During, HOOK_BUDGET, RunSpec, ScriptError, Stream};
use crate::mods::{Bundle, Failure};

/// More than any frame needs, and few enough that hooks which undo each other cannot hang the game. Hooks that the mode
/// lacks count too. The value must not change: a replay that ends at this limit stores the hash of the state it stopped in.
const MAX_HOOKS_IN_A_ROW: u32 = 100;
const RECENT_HOOKS: usize = 32;

/// A scenario's replacements for what a game opens with, as Lua values: only the seat's rules can say what they mean.
#[derive(Clone, Default)]
pub struct Opening {
    /// A mode written in the scenario's own file.
    pub mode: Value,
    pub bottle: Value,
    pub tiles: Value,
    pub capsules: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HookCall {
    pub frame: u32,
    pub seat: usize,
    pub hook: &'static str,
}

/// A seat, and what only the host needs of it.
struct HostedSeat {
    seat: Rc<Seat>,
    handle: AnyUserData,
    canvas: OnceCell<AnyUserData>,
    opened: Cell<bool>,
    /// What is left of the opening's capsules.
    forced: RefCell<VecDeque<Capsule>>,
}

pub struct ModeHost {
    program: Rc<Program>,
    mode: Rc<Mode>,
    info: Rc<ModeInfo>,
    seed: u32,
    hosted_seats: Vec<HostedSeat>,
    opening: Opening,
    recent: RefCell<VecDeque<HookCall>>,
    memory: Rc<Memory>,
    dirty: Cell<bool>,
    /// Whether the mode has `on_frame` and `draw`. They are cached, since every frame needs them.
    watches_frames: bool,
    draws: bool,
}

impl ModeHost {
    /// Loads the mode and makes its seats. [`ModeHost::settle`] then sets each one up.
    /// Also returns the setup with its stage and with a player for every seat.
    pub fn new(requested: &Setup, program: Rc<Program>, opening: Opening) -> Result<(ModeHost, Setup), LoadError> {
        let open = |stage| mix::open(&program, &requested.mode, &opening.mode, &requested.with, stage);
        let mut mode = open(None)?;
        let stage = mode.stage(&program, requested.stage, &requested.saved, &requested.today, &requested.settings)?;
        let mut setup = Setup { stage: stage.as_ref().map(|stage| stage.number), ..requested.clone() };
        if let Some(stage) = &stage {
            if !stage.extends.is_empty() {
                mode = open(Some(stage))?;
            }
            setup.players = stage.seating(&requested.players);
            setup.settings = stage.settings(&requested.settings);
        }
        let info = Rc::new(ModeInfo { stage, ..mode.info.clone() });
        let watches_frames = mode.hook(HookName::Frame).is_some();
        let draws = mode.hook(HookName::Draw).is_some();
        let mut host = ModeHost {
            program,
            mode,
            info,
            seed: setup.seed,
            hosted_seats: Vec::new(),
            opening,
            recent: RefCell::default(),
            memory: Rc::new(Memory::new(setup.saved.clone(), setup.today.clone(), setup.practice)),
            dirty: Cell::new(true),
            watches_frames,
            draws,
        };
        let forced_kick = setup.kick.as_ref().map(|request| host.program.open_kick(request)).transpose()?;
        let seats = host.count_seats(&setup)?;
        for (index, attended) in setup.attended.iter_mut().enumerate() {
            *attended &= index < seats && !matches!(setup.players.get(index), Some(Player::Bot(_)));
        }
        for index in 0..seats {
            host.hosted_seats.push(host.host_seat(&setup, index, forced_kick.as_ref())?);
        }
        Seat::introduce(host.seats());
        host.begin_frame();
        setup.players.resize(host.hosted_seats.len(), Player::Human);
        // A restart applies the stage's options again, so they are not kept as the player's own.
        setup.settings.clone_from(&requested.settings);
        Ok((host, setup))
    }

    fn lua(&self) -> &Lua {
        self.program.sandbox.lua()
    }

    fn run<T>(
        &self,
        name: &'static str,
        stream: &Stream,
        body: impl FnOnce() -> mlua::Result<T>,
    ) -> Result<T, ScriptError> {
        self.dirty.set(true);
        self.program.sandbox.run_in_frame(
            RunSpec { script: &self.mode.script, during: &During::Call(name), budget: HOOK_BUDGET },
            stream,
            body,
        )
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Changes the seed. Call it before any seat is set up, and only if no script has drawn a random number.
    pub fn reseed(&mut self, seed: u32) {
        self.seed = seed;
        self.program.reseed(seed);
        for seat in self.seats() {
            seat.streams.begin_with(seed);
        }
    }

    /// Sets the bottle and capsules that the game opens with. Call it before any seat is set up.
    pub fn open_with_json(&mut self, bottle: &Json, capsules: &Json) -> Result<(), ScriptError> {
        let spec = RunSpec { script: &self.mode.script, during: &During::Opening, budget: HOOK_BUDGET };
        let convert = || Ok((from_json(self.lua(), bottle)?, from_json(self.lua(), capsules)?));
        (self.opening.bottle, self.opening.capsules) = self.program.sandbox.run(spec, &self.program.stream, convert)?;
        Ok(())
    }

    pub fn info(&self) -> &ModeInfo {
        &self.info
    }

    pub fn script(&self) -> &str {
        &self.mode.script
    }

    pub fn seats(&self) -> impl ExactSizeIterator<Item = &Rc<Seat>> + Clone {
        self.hosted_seats.iter().map(|hosted| &hosted.seat)
    }

    /// Every script that has run so far.
    pub fn bundle(&self) -> Bundle {
        self.program.loader.borrow().bundle().clone()
    }

    /// Adds the assets to [`ModeHost::bundle`], if they are small enough.
    pub fn carry_assets(&self) {
        self.program.loader.borrow_mut().carry(&self.info.presentation.assets);
    }

    pub fn uses_saved(&self) -> bool {
        self.memory.is_in_use()
    }

    /// Returns the current contents of `game.saved`.
    pub fn saved(&self) -> Result<Saved, ScriptError> {
        let spec = RunSpec { script: &self.mode.script, during: &During::Call("saved"), budget: HOOK_BUDGET };
        self.program.sandbox.run_in_frame(spec, &self.program.stream, || self.memory.current())
    }

    pub fn update_saved(&self, saved: &Saved) -> Result<(), ScriptError> {
        let spec = RunSpec { script: &self.mode.script, during: &During::Call("saved"), budget: HOOK_BUDGET };
        self.program.sandbox.run(spec, &self.program.stream, || self.memory.update(self.lua(), saved))
    }

    /// Lists the stages for the current saved data. This runs a script, so call it only once the game is over.
    pub fn stages(&self, settings: &[Setting]) -> Result<Vec<Stage>, Failure> {
        self.mode.stages(&self.program, &self.saved()?, &self.memory.today, settings)
    }

    /// Returns the latest calls, the oldest first, without the hooks that run on every frame.
    pub fn recent_hooks(&self) -> Vec<HookCall> {
        self.recent.borrow().iter().copied().collect()
    }

    /// Returns true if a timer is set, or if a script has run or a game has ended since the last call.
    #[inline]
    pub fn take_dirty(&self) -> bool {
        self.dirty.take()
    }

    /// Whether the frame needs more than [`ModeHost::step`].
    #[inline]
    pub fn has_unfinished_work(&self) -> bool {
        self.dirty.get() | self.draws
    }

    #[inline]
    fn begin_frame(&self) {
        self.program.sandbox.begin_frame();
    }

    /// Steps each seat's game, in order, and calls the hooks that this makes due.
    #[inline(always)]
    pub fn step(&self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.begin_frame();
        for (seat, hosted) in self.hosted_seats.iter().enumerate() {
            let hook_waits = hosted.seat.game.borrow_mut().step(Input::of_seat(inputs, seat));
            if hook_waits || self.watches_frames || hosted.seat.has_timers() {
                self.run_scripts(seat)?;
            }
        }
        Ok(())
    }

    /// Runs the scripts for a seat's step. Most frames need none, so this is kept out of line.
    #[inline(never)]
    fn run_scripts(&self, seat: usize) -> Result<(), ScriptError> {
        let hosted = &self.hosted_seats[seat];
        self.settle(seat)?;
        let playing = hosted.seat.game.borrow().status() == Status::Playing;
        // If the game only stopped for a hook that the mode lacks, the round has nothing more to do.
        if !playing || hosted.seat.has_timers() {
            self.dirty.set(true);
        }
        if self.watches_frames && playing && hosted.seat.game.borrow().question().is_none() {
            self.call(hosted, HookName::Frame, |_| Ok(()), |_| Ok(()))?;
            self.settle(seat)?;
        }
        Ok(())
    }

    /// Calls the hooks that are due, whether from a step or from an edit outside the seat's own hooks.
    pub fn settle(&self, seat: usize) -> Result<(), ScriptError> {
        let hosted = &self.hosted_seats[seat];
        let mut next = hosted.seat.game.borrow_mut().resume();
        for _ in 0..MAX_HOOKS_IN_A_ROW {
            let Some(hook) = next else { return Ok(()) };
            self.answer(hosted, hook)?;
            next = hosted.seat.game.borrow_mut().resume();
        }
        let last = self.recent.borrow().back().map_or(During::Unspecified, |call| During::Call(call.hook));
        let why = "do they restart the game, or take its capsule away, every time?";
        let message = format!("the frame cannot end: it has called {MAX_HOOKS_IN_A_ROW} hooks in a row; {why}");
        Err(ScriptError::new(&self.mode.script, message).during(last))
    }

    /// Calls the functions given to `game:later` that are due. They share one hook's budget.
    #[inline(always)]
    pub fn run_timers(&self, seat: usize) -> Result<(), ScriptError> {
        let hosted = &self.hosted_seats[seat];
        if hosted.seat.has_timers() { self.run_due_timers(hosted) } else { Ok(()) }
    }

    fn run_due_timers(&self, hosted: &HostedSeat) -> Result<(), ScriptError> {
        let frame = hosted.seat.game.borrow().frame();
        let playing = hosted.seat.game.borrow().status() == Status::Playing;
        if hosted.seat.game.borrow().question().is_some() {
            // Timers stand still while a question is open.
            for (due, _) in hosted.seat.timers.borrow_mut().iter_mut() {
                *due = due.saturating_add(1);
            }
            return Ok(());
        }
        let due: Vec<_> =
            hosted.seat.timers.borrow_mut().extract_if(.., |(due, _)| *due <= frame || !playing).collect();
        if playing && !due.is_empty() {
            self.log_call(hosted, "later");
            let call_all = || {
                for (index, (_, function)) in due.iter().enumerate() {
                    if hosted.seat.game.borrow().question().is_some() {
                        // An earlier timer has asked it, so the rest wait for the answer.
                        hosted.seat.timers.borrow_mut().splice(..0, due[index..].iter().cloned());
                        break;
                    }
                    function.call::<()>(&hosted.handle)?;
                }
                self.memory.check(|| frame)
            };
            self.run("later", &hosted.seat.streams.each[streams::OTHER], call_all)?;
        }
        Ok(())
    }

    #[inline]
    pub fn draws(&self) -> bool {
        self.draws
    }

    pub fn draw(&self, seat: usize) -> Result<(), ScriptError> {
        let hosted = &self.hosted_seats[seat];
        hosted.seat.game.borrow_mut().display.commands.clear();
        hosted.seat.drawing.set(true);
        let drawn = self.call(
            hosted,
            HookName::Draw,
            |lua| {
                api::cached(lua, &hosted.canvas, || Canvas {
                    seat: hosted.seat.clone(),
                    list: |display| &mut display.commands,
                })
            },
            |_| Ok(()),
        );
        hosted.seat.drawing.set(false);
        drawn.map(drop)
    }

    fn log_call(&self, hosted: &HostedSeat, hook: &'static str) {
        let mut recent = self.recent.borrow_mut();
        if recent.len() == RECENT_HOOKS {
            recent.pop_front();
        }
        recent.push_back(HookCall { frame: hosted.seat.game.borrow().frame(), seat: hosted.seat.index, hook });
    }

    /// Calls a hook, if the mode has it, with the game and `arguments`, and reads its answer.
    fn call<A: IntoLuaMulti, T>(
        &self,
        hosted: &HostedSeat,
        name: HookName,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
        read: impl FnOnce(Value) -> mlua::Result<T>,
    ) -> Result<Option<T>, ScriptError> {
        let Some(ModeHook { chain, .. }) = self.mode.hook(name) else { return Ok(None) };
        let during = HookName::NAMES[name as usize];
        if !matches!(name, HookName::Frame | HookName::Draw) {
            self.log_call(hosted, during);
        }
        let stream = match name {
            HookName::Setup => streams::SETUP,
            HookName::Spawn => streams::SPAWN,
            _ => streams::OTHER,
        };
        self.run(during, &hosted.seat.streams.each[stream], || {
            let call = || chain.function.call((&hosted.handle, arguments(self.lua())?));
            let answer = hosted.seat.run_as_hook(chain, Value::UserData(hosted.handle.clone()), call)?;
            let checked = self.memory.check(|| hosted.seat.game.borrow().frame());
            checked.and_then(|()| read(answer)).map(Some).map_err(|error| args::at_function(&chain.function, error))
        })
    }
}

fn from_json(lua: &Lua, json: &Json) -> mlua::Result<Value> {
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(on) => on.into_lua(lua),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into_lua(lua), |it| it.into_lua(lua)),
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(items) => {
            items.iter().map(|item| from_json(lua, item)).collect::<Result<Vec<_>, _>>()?.into_lua(lua)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            for (name, value) in fields {
                table.raw_set(name.as_str(), from_json(lua, value)?)?;
            }
            Ok(Value::Table(table))
        }
    }
}

impl Drop for ModeHost {
    fn drop(&mut self) {
        self.memory.release();
        for hosted in &self.hosted_seats {
            hosted.seat.values.take();
            hosted.seat.timers.take();
        }
    }
}
