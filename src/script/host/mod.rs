//! Runs a mode: sets its seats up, and calls its hooks when their games ask.

mod answers;
mod seating;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{AnyUserData, IntoLuaMulti, Lua, Value};

use super::api::{self, Canvas, args};
use super::hooks::Hook;
use super::mode::{HookName, Mode};
use super::{ModeInfo, Program, Seat, Setting, mix};
use crate::engine::{Capsule, Handling, Input, Random, Status};
use crate::lua::{HOOK_BUDGET, ScriptError, Stream, Task};
use crate::mods::{Bundle, Failure};

/// More than any frame needs, and few enough that hooks which undo each other cannot hold the game up. Hooks that
/// the mode lacks count too. A replay that ends at this limit has the hash of the very state in which it stopped.
const MAX_HOOKS_IN_A_ROW: u32 = 100;
const RECENT_HOOKS: usize = 32;

/// What to play.
pub struct RoundSpec<'a> {
    pub mode: &'a str,
    pub with: &'a [String],
    pub kick: Option<&'a str>,
    pub seed: u32,
    /// `None` is the mode's own number.
    pub seats: Option<usize>,
    pub settings: &'a [Setting],
    pub handling: [Handling; 4],
}

/// A scenario's replacements for what a game opens with, as Lua values: only the seat's rules can say what they mean.
#[derive(Clone, Default)]
pub struct Opening {
    /// A mode written in the scenario's own file.
    pub mode: Value,
    pub bottle: Value,
    pub tiles: Value,
    pub capsules: Value,
}

impl Opening {
    /// What a fault in an opening is reported as happening in.
    pub const DURING: &str = "pillbox.start";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HookCall {
    pub frame: u32,
    pub seat: usize,
    pub hook: &'static str,
}

/// The numbers of a game's random streams. Each restart moves on by `COUNT`.
mod stream {
    pub const SETUP: usize = 0;
    pub const SPAWN: usize = 1;
    pub const OTHER: usize = 2;
    pub const LOAD: usize = 3;
    pub const COUNT: u64 = 4;
}

fn new_stream(seed: u32, number: u64) -> Stream {
    Rc::new(RefCell::new(Random::new(seed, number)))
}

pub fn loading_stream(seed: u32) -> Stream {
    new_stream(seed, stream::LOAD as u64)
}

/// A seat, and what only the host needs of it.
struct HostedSeat {
    seat: Rc<Seat>,
    handle: AnyUserData,
    canvas: OnceCell<AnyUserData>,
    streams: [Stream; 3],
    setups: Cell<u64>,
    /// What is left of the opening's capsules.
    forced: RefCell<VecDeque<Capsule>>,
}

pub struct Host {
    program: Rc<Program>,
    mode: Rc<Mode>,
    info: Rc<ModeInfo>,
    seed: u32,
    hosted_seats: Vec<HostedSeat>,
    opening: Opening,
    recent: RefCell<VecDeque<HookCall>>,
    stirred: Cell<bool>,
    /// Whether the mode has the two hooks that run on every frame, kept at hand.
    watches_frames: bool,
    draws: bool,
}

impl Host {
    /// Loads the mode and makes its seats. [`Host::settle`] then sets each one up.
    pub fn new(wanted: &RoundSpec, program: Rc<Program>, opening: Opening) -> Result<Host, Failure> {
        let mode = mix::open(&program, wanted.mode, &opening.mode, wanted.with)?;
        let info = Rc::new(mode.info.clone());
        let [watches_frames, draws] = [HookName::Frame, HookName::Draw].map(|name| mode.hook(name).is_some());
        let mut host = Host {
            program,
            mode,
            info,
            seed: wanted.seed,
            hosted_seats: Vec::new(),
            opening,
            recent: RefCell::default(),
            stirred: Cell::new(true),
            watches_frames,
            draws,
        };
        let forced_kick = wanted.kick.map(|request| host.program.open_kick(request)).transpose()?;
        for index in 0..host.count_seats(wanted)? {
            host.hosted_seats.push(host.host_seat(wanted, index, forced_kick.as_ref())?);
        }
        for hosted in &host.hosted_seats {
            hosted
                .seat
                .table
                .get_or_init(|| host.hosted_seats.iter().map(|hosted| Rc::downgrade(&hosted.seat)).collect());
        }
        host.begin_frame();
        Ok(host)
    }

    fn lua(&self) -> &Lua {
        self.program.sandbox.lua()
    }

    fn run<T>(&self, during: &str, stream: &Stream, body: impl FnOnce() -> mlua::Result<T>) -> Result<T, ScriptError> {
        self.stirred.set(true);
        self.program.sandbox.run_in_frame(Task { script: &self.mode.script, during, budget: HOOK_BUDGET }, stream, body)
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

    /// Oldest first, without the hooks that run on every frame.
    pub fn recent_hooks(&self) -> Vec<HookCall> {
        self.recent.borrow().iter().copied().collect()
    }

    /// Whether a timer is set, or a script has run or a game ended since this was last asked. If not, nothing waits.
    #[inline]
    pub fn take_stirred(&self) -> bool {
        self.stirred.take()
    }

    /// Whether the frame needs more than [`Host::step`].
    #[inline]
    pub fn has_unfinished_work(&self) -> bool {
        self.stirred.get() | self.draws
    }

    #[inline]
    fn begin_frame(&self) {
        self.program.sandbox.begin_frame();
    }

    pub fn remarks(&self) -> Vec<String> {
        self.program.sandbox.remarks()
    }

    /// Each seat's own part of a frame, in order.
    #[inline(always)]
    pub fn step(&self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.begin_frame();
        for (seat, hosted) in self.hosted_seats.iter().enumerate() {
            let hook_waits = hosted.seat.game.borrow_mut().step(Input::of_seat(inputs, seat));
            if hook_waits || self.watches_frames || hosted.seat.has_timers() {
                self.attend(seat)?;
            }
        }
        Ok(())
    }

    /// The scripts' share of a seat's step. Most frames have none, and stay quick by keeping it apart.
    #[inline(never)]
    fn attend(&self, seat: usize) -> Result<(), ScriptError> {
        let hosted = &self.hosted_seats[seat];
        self.settle(seat)?;
        let playing = hosted.seat.game.borrow().status() == Status::Playing;
        // A stop for a hook that the mode lacks leaves nothing else to do.
        if !playing || hosted.seat.has_timers() {
            self.stirred.set(true);
        }
        if self.watches_frames && playing {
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
        let last = self.recent.borrow().back().map_or("", |call| call.hook);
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
        let (frame, playing) = {
            let game = hosted.seat.game.borrow();
            (game.frame(), game.status() == Status::Playing)
        };
        let due: Vec<_> =
            hosted.seat.timers.borrow_mut().extract_if(.., |(due, _)| *due <= frame || !playing).collect();
        if playing && !due.is_empty() {
            self.note(hosted, "later");
            let call_all = || due.iter().try_for_each(|(_, function)| function.call::<()>(&hosted.handle));
            self.run("later", &hosted.streams[stream::OTHER], call_all)?;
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
            |lua| api::cached(lua, &hosted.canvas, || Canvas(hosted.seat.clone())),
            |_| Ok(()),
        );
        hosted.seat.drawing.set(false);
        drawn.map(drop)
    }

    fn note(&self, hosted: &HostedSeat, hook: &'static str) {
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
        let Some(Hook { link, .. }) = self.mode.hook(name) else { return Ok(None) };
        let during = HookName::NAMES[name as usize];
        if !matches!(name, HookName::Frame | HookName::Draw) {
            self.note(hosted, during);
        }
        let stream = match name {
            HookName::Setup => stream::SETUP,
            HookName::Spawn => stream::SPAWN,
            _ => stream::OTHER,
        };
        self.run(during, &hosted.streams[stream], || {
            let call = || link.function.call((&hosted.handle, arguments(self.lua())?));
            let answer = hosted.seat.within(link, Value::UserData(hosted.handle.clone()), call)?;
            read(answer).map(Some).map_err(|error| args::at_function(&link.function, error))
        })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        for hosted in &self.hosted_seats {
            hosted.seat.values.take();
            hosted.seat.timers.take();
        }
    }
}
