//! Runs a mode: sets its seats up, and calls its hooks when their games ask.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{AnyUserData, Function, IntoLuaMulti, Lua, Value};

use super::api::{self, Canvas, GameHandle, args, capsule, kick, records};
use super::mode::{HookName, Mode};
use super::options::values_for;
use super::sandbox::HOOK_BUDGET;
use super::seat::Values;
use super::{Bundle, Failure, ModeInfo, OptionValue, Realm, ScriptError, Seat, Setting, Stream, Task};
use crate::engine::{Capsule, Color, Game, Handling, Hook, Input, Kicks, Random, Rules, Status};

/// More than any frame needs, and few enough that hooks which undo each other cannot hold the game up.
const MAX_HOOKS_IN_A_ROW: u32 = 100;
const RECENT_HOOKS: usize = 32;

/// What to play.
pub struct Plan<'a> {
    pub mode: &'a str,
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
struct Chair {
    seat: Rc<Seat>,
    handle: AnyUserData,
    canvas: OnceCell<AnyUserData>,
    streams: [Stream; 3],
    setups: Cell<u64>,
    /// What is left of the opening's capsules.
    forced: RefCell<VecDeque<Capsule>>,
}

pub struct Host {
    realm: Rc<Realm>,
    mode: Rc<Mode>,
    info: Rc<ModeInfo>,
    seed: u32,
    chairs: Vec<Chair>,
    opening: Opening,
    recent: RefCell<VecDeque<HookCall>>,
    stirred: Cell<bool>,
}

impl Host {
    /// Loads the mode and makes its seats. [`Host::settle`] then sets each one up.
    pub fn new(plan: &Plan, realm: Rc<Realm>, opening: Opening) -> Result<Host, Failure> {
        let mode = match &opening.mode {
            Value::Nil => Mode::open(&realm, plan.mode)?,
            table => Mode::inline(&realm, table)?,
        };
        let info = Rc::new(mode.info.clone());
        let mut host = Host {
            realm,
            mode,
            info,
            seed: plan.seed,
            chairs: Vec::new(),
            opening,
            recent: RefCell::default(),
            stirred: Cell::new(true),
        };
        let forced_kick = plan.kick.map(|request| kick::open(&host.realm, request)).transpose()?;
        for index in 0..host.count_seats(plan)? {
            host.chairs.push(host.chair(plan, index, forced_kick.as_ref())?);
        }
        for chair in &host.chairs {
            chair.seat.table.get_or_init(|| host.chairs.iter().map(|chair| Rc::downgrade(&chair.seat)).collect());
        }
        Ok(host)
    }

    fn lua(&self) -> &Lua {
        self.realm.sandbox.lua()
    }

    fn run<T>(&self, during: &str, stream: &Stream, body: impl FnOnce() -> mlua::Result<T>) -> Result<T, ScriptError> {
        self.stirred.set(true);
        self.realm.sandbox.run(Task { script: &self.mode.script, during, budget: HOOK_BUDGET }, stream, body)
    }

    fn options_and_rules(&self, plan: &Plan, seat: usize) -> Result<(Vec<OptionValue>, Rules), Failure> {
        let stream = &loading_stream(self.seed);
        let options = values_for(&self.info.options, plan.settings, Some(seat)).map_err(Failure::Usage)?;
        for ((spec, value), validate) in self.info.options.iter().zip(&options).zip(&self.mode.validators) {
            let Some(validate) = validate else { continue };
            let complaint = self.run("validate", stream, || {
                args::optional(&validate.call(value)?, |why| args::text(why, "what validate returns", 1000))
            })?;
            if let Some(why) = complaint {
                return Err(Failure::Usage(format!("option '{}' cannot be '{value}': {why}", spec.name)));
            }
        }
        let rules = self.run("rules", stream, || self.mode.rules(self.lua(), &options))?;
        Ok((options, rules))
    }

    fn count_seats(&self, plan: &Plan) -> Result<usize, Failure> {
        let (_, rules) = self.options_and_rules(plan, 0)?;
        let (least, most) = (rules.players as usize, rules.max_players as usize);
        let seats = plan.seats.unwrap_or(least);
        if !(least..=most).contains(&seats) {
            let takes = match (least, most) {
                (1, 1) => "1 player".to_string(),
                _ if least == most => format!("{least} players"),
                _ => format!("{least} to {most} players"),
            };
            return Err(Failure::Usage(format!("mode '{}' takes {takes}, not {seats}", self.info.id)));
        }
        match plan.settings.iter().find_map(|setting| Some((setting.seat.filter(|&seat| seat >= seats)?, &setting.key)))
        {
            Some((seat, key)) => {
                Err(Failure::Usage(format!("option '{}.{key}' is for a seat that is empty", seat + 1)))
            }
            None => Ok(seats),
        }
    }

    fn chair(&self, plan: &Plan, index: usize, forced_kick: Option<&(String, Function)>) -> Result<Chair, Failure> {
        let lua = self.lua();
        let (options, mut rules) = self.options_and_rules(plan, index)?;
        rules.apply(plan.handling[index]);
        let (script, policy) = match forced_kick {
            Some((script, policy)) => (script, Some(policy)),
            None => (&self.mode.script, self.mode.hook(HookName::Kick)),
        };
        let streams = [0, 1, 2].map(|number| new_stream(self.seed, number));
        let seat = Rc::new(Seat {
            index,
            game: RefCell::new(Game::new(rules.clone(), Rc::new(Kicks::standard(&rules)))),
            mode: self.info.clone(),
            options,
            table: OnceCell::new(),
            values: RefCell::new(None),
            timers: RefCell::default(),
            kick_forced: forced_kick.is_some(),
            drawing: Cell::new(false),
            spawn_stream: streams[stream::SPAWN].clone(),
        });
        let task = Task { script, during: "kick", budget: HOOK_BUDGET };
        let handle = self.realm.sandbox.run(task, &loading_stream(self.seed), || {
            policy.map(|policy| kick::adopt(lua, &seat, policy)).transpose()?;
            let handle: AnyUserData = lua.convert(GameHandle::for_mode(seat.clone()))?;
            let options = records::options(lua, &self.info.options, &seat.options, true)?;
            let values = Values { game: handle.clone(), state: lua.create_table()?, options, kick: policy.cloned() };
            seat.values.replace(Some(values));
            Ok(handle)
        })?;
        Ok(Chair { seat, handle, canvas: OnceCell::new(), streams, setups: Cell::new(0), forced: RefCell::default() })
    }

    pub fn info(&self) -> &ModeInfo {
        &self.info
    }

    pub fn script(&self) -> &str {
        &self.mode.script
    }

    pub fn seats(&self) -> impl ExactSizeIterator<Item = &Rc<Seat>> + Clone {
        self.chairs.iter().map(|chair| &chair.seat)
    }

    /// Every script that has run so far.
    pub fn bundle(&self) -> Bundle {
        self.realm.loader.borrow().bundle().clone()
    }

    /// Oldest first, without the hooks that run on every frame.
    pub fn recent_hooks(&self) -> Vec<HookCall> {
        self.recent.borrow().iter().copied().collect()
    }

    /// Whether a script has run, or could have, since this was last asked. If not, nothing can be waiting to happen.
    #[inline]
    pub fn take_stirred(&self) -> bool {
        self.stirred.take()
    }

    /// One seat's part of a frame.
    #[inline(always)]
    pub fn step(&self, seat: usize, input: Input) -> Result<(), ScriptError> {
        let chair = &self.chairs[seat];
        let hook = chair.seat.game.borrow_mut().step(input);
        if hook.is_some() {
            self.stirred.set(true);
            self.follow(chair, hook)?;
        }
        if self.mode.hook(HookName::Frame).is_some() && chair.seat.game.borrow().status() == Status::Playing {
            self.call(chair, HookName::Frame, |_| Ok(()), |_| Ok(()))?;
            self.settle(seat)?;
        }
        Ok(())
    }

    /// Carries out whatever an edit from outside the seat's own hooks has made due.
    pub fn settle(&self, seat: usize) -> Result<(), ScriptError> {
        let chair = &self.chairs[seat];
        let hook = chair.seat.game.borrow_mut().resume();
        self.follow(chair, hook)
    }

    fn follow(&self, chair: &Chair, mut next: Option<Hook>) -> Result<(), ScriptError> {
        for _ in 0..MAX_HOOKS_IN_A_ROW {
            let Some(hook) = next else { return Ok(()) };
            self.answer(chair, hook)?;
            next = chair.seat.game.borrow_mut().resume();
        }
        let last = self.recent.borrow().back().map_or("", |call| call.hook);
        let why = "do they restart the game, or take its capsule away, every time?";
        let message = format!("the frame cannot end: it has called {MAX_HOOKS_IN_A_ROW} hooks in a row; {why}");
        Err(ScriptError::new(&self.mode.script, message).during(last))
    }

    /// Calls the functions given to `game:later` that are due. They share one hook's budget.
    #[inline(always)]
    pub fn run_timers(&self, seat: usize) -> Result<(), ScriptError> {
        let chair = &self.chairs[seat];
        if chair.seat.has_timers() { self.run_due_timers(chair) } else { Ok(()) }
    }

    fn run_due_timers(&self, chair: &Chair) -> Result<(), ScriptError> {
        let (frame, playing) = {
            let game = chair.seat.game.borrow();
            (game.frame(), game.status() == Status::Playing)
        };
        let due: Vec<_> = chair.seat.timers.borrow_mut().extract_if(.., |(due, _)| *due <= frame || !playing).collect();
        if playing && !due.is_empty() {
            self.note(chair, "later");
            let call_all = || due.iter().try_for_each(|(_, function)| function.call::<()>(&chair.handle));
            self.run("later", &chair.streams[stream::OTHER], call_all)?;
        }
        Ok(())
    }

    #[inline]
    pub fn draws(&self) -> bool {
        self.mode.hook(HookName::Draw).is_some()
    }

    pub fn draw(&self, seat: usize) -> Result<(), ScriptError> {
        let chair = &self.chairs[seat];
        chair.seat.game.borrow_mut().display.commands.clear();
        chair.seat.drawing.set(true);
        let drawn = self.call(
            chair,
            HookName::Draw,
            |lua| api::cached(lua, &chair.canvas, || Canvas(chair.seat.clone())),
            |_| Ok(()),
        );
        chair.seat.drawing.set(false);
        drawn.map(drop)
    }

    fn note(&self, chair: &Chair, hook: &'static str) {
        let mut recent = self.recent.borrow_mut();
        if recent.len() == RECENT_HOOKS {
            recent.pop_front();
        }
        recent.push_back(HookCall { frame: chair.seat.game.borrow().frame(), seat: chair.seat.index, hook });
    }

    /// Calls a hook, if the mode has it, with the game and `arguments`, and reads its answer.
    fn call<A: IntoLuaMulti, T>(
        &self,
        chair: &Chair,
        name: HookName,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
        read: impl FnOnce(Value) -> mlua::Result<T>,
    ) -> Result<Option<T>, ScriptError> {
        let Some(hook) = self.mode.hook(name) else { return Ok(None) };
        let during = HookName::NAMES[name as usize];
        if !matches!(name, HookName::Frame | HookName::Draw) {
            self.note(chair, during);
        }
        let stream = match name {
            HookName::Setup => stream::SETUP,
            HookName::Spawn => stream::SPAWN,
            _ => stream::OTHER,
        };
        self.run(during, &chair.streams[stream], || {
            let answer = hook.call((&chair.handle, arguments(self.lua())?))?;
            read(answer).map(Some).map_err(|error| api::at_function(hook, error))
        })
    }

    fn tell<A: IntoLuaMulti>(
        &self,
        chair: &Chair,
        name: HookName,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<(), ScriptError> {
        self.call(chair, name, arguments, |_| Ok(())).map(drop)
    }

    fn answer(&self, chair: &Chair, hook: Hook) -> Result<(), ScriptError> {
        match hook {
            Hook::Setup => self.set_up(chair),
            Hook::Spawn => self.spawn(chair),
            Hook::Garbage(colors) => self.drop_garbage(chair, &colors),
            Hook::Capsule => self.tell(chair, HookName::Capsule, |_| Ok(())),
            Hook::Turn(turn) => self.tell(chair, HookName::Turn, |lua| records::turn(lua, &turn)),
            Hook::Lock(locked) => self.tell(chair, HookName::Lock, |lua| capsule::to_table(lua, &locked)),
            Hook::Match(wave) => self.tell(chair, HookName::Match, |lua| records::wave(lua, &wave)),
            Hook::Settle(outcome) => self.tell(chair, HookName::Settle, |lua| records::outcome(lua, &outcome)),
            Hook::Clear => self.tell(chair, HookName::Clear, |_| Ok(())),
            Hook::TopOut => self.tell(chair, HookName::TopOut, |_| Ok(())),
            Hook::Action(index) => match self.info.actions.get(index) {
                Some(action) => self.tell(chair, HookName::Action, |_| Ok(action.name.as_str())),
                None => Ok(()),
            },
            Hook::Click(x, y) => self.tell(chair, HookName::Click, |_| Ok((x, y))),
        }
    }

    fn set_up(&self, chair: &Chair) -> Result<(), ScriptError> {
        let earlier = chair.setups.replace(chair.setups.get() + 1);
        for (number, stream) in (0..).zip(&chair.streams) {
            stream.replace(Random::new(self.seed, earlier * stream::COUNT + number));
        }
        chair.seat.timers.borrow_mut().clear();
        chair.forced.borrow_mut().clear();
        self.tell(chair, HookName::Setup, |_| Ok(()))?;
        if earlier == 0 { self.open_with(chair) } else { Ok(()) }
    }

    fn open_with(&self, chair: &Chair) -> Result<(), ScriptError> {
        let Opening { bottle, tiles, capsules, .. } = &self.opening;
        let task = Task { script: &self.mode.script, during: Opening::DURING, budget: HOOK_BUDGET };
        self.realm.sandbox.run(task, &self.realm.stream, || {
            args::optional(bottle, |bottle| api::assign_bottle(self.lua(), &chair.seat, bottle))?;
            args::optional(tiles, |tiles| api::assign_tiles(&chair.seat, tiles))?;
            let rules = chair.seat.game.borrow().rules.clone();
            let read = |list: &Value| args::list(list, "capsules", 100_000, |item| capsule::read_new(item, &rules));
            let mut forced = VecDeque::from(args::optional(capsules, read)?.unwrap_or_default());
            let mut game = chair.seat.game.borrow_mut();
            if let Some(first) = game.capsule().and_then(|_| forced.pop_front()) {
                game.set_capsule(Some(first));
            }
            game.next.iter_mut().for_each(|queued| *queued = forced.pop_front().unwrap_or(*queued));
            chair.forced.replace(forced);
            Ok(())
        })
    }

    fn spawn(&self, chair: &Chair) -> Result<(), ScriptError> {
        let read = |answer: Value| {
            args::optional(&answer, |answer| capsule::read_new(answer, &chair.seat.game.borrow().rules))
                .map_err(|error| api::explained("spawn returned a bad capsule", error))
        };
        let dealt = self.call(chair, HookName::Spawn, |_| Ok(()), read)?.unwrap_or_else(|| chair.seat.random_capsule());
        chair.seat.game.borrow_mut().supply(chair.forced.borrow_mut().pop_front().or(dealt));
        Ok(())
    }

    fn drop_garbage(&self, chair: &Chair, colors: &[Color]) -> Result<(), ScriptError> {
        let width = chair.seat.game.borrow().rules.width;
        let read = |answer: Value| {
            args::list(&answer, "what garbage_columns returns", 64, |x| args::whole(x, "a garbage column", 1..=width))
        };
        let columns = self.call(chair, HookName::GarbageColumns, |_| Ok(Color::spell(colors)), read)?;
        let mut game = chair.seat.game.borrow_mut();
        let columns = columns.unwrap_or_else(|| game.spread_garbage(colors.len()));
        game.drop_garbage(colors, &columns);
        Ok(())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        for chair in &self.chairs {
            chair.seat.values.take();
            chair.seat.timers.take();
        }
    }
}
