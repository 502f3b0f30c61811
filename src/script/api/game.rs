//! The `game` object. Modes, bots and scenarios each get the same one, with different rights.

use std::cell::{OnceCell, RefMut};
use std::rc::Rc;

use mlua::{AnyUserData, IntoLua, Lua, Table, Value};

use super::class::{Class, Members, expose};
use super::placements::{self, Sight};
use super::rules::LuaRules;
use super::{LuaBottle, LuaTiles, args, assign_bottle, assign_tiles, capsule, game_display, kick, records, watched};
use crate::engine::{Color, Event, FRAME_LIMIT, Game, Garbage, Kicks, Pace, Request, Routes};
use crate::lua::{Sandbox, fail};
use crate::script::Seat;

const MAX_QUEUE: usize = 1024;

/// What plays a game from a scenario.
pub trait Driver {
    /// Carries out whatever an edit has made due.
    fn settle(&self, lua: &Lua) -> mlua::Result<()>;
    fn member(self: Rc<Self>, lua: &Lua, seat: usize, name: &str) -> mlua::Result<Option<Value>>;
    fn names(&self) -> &'static [&'static str];
}

#[derive(Clone)]
enum Role {
    Mode,
    /// In a Lua state of its own, and may only look.
    Bot(Rc<Sight>),
    Scenario(Rc<dyn Driver>),
}

#[derive(Clone)]
pub struct GameHandle {
    pub seat: Rc<Seat>,
    role: Role,
    bottle: OnceCell<AnyUserData>,
    rules: OnceCell<AnyUserData>,
}

expose!(GameHandle);

impl GameHandle {
    fn new(seat: Rc<Seat>, role: Role) -> GameHandle {
        GameHandle { seat, role, bottle: OnceCell::new(), rules: OnceCell::new() }
    }

    pub fn for_mode(seat: Rc<Seat>) -> GameHandle {
        GameHandle::new(seat, Role::Mode)
    }

    pub fn for_bot(seat: Rc<Seat>, sight: Rc<Sight>) -> GameHandle {
        GameHandle::new(seat, Role::Bot(sight))
    }

    pub fn for_scenario(seat: Rc<Seat>, driver: Rc<dyn Driver>) -> GameHandle {
        GameHandle::new(seat, Role::Scenario(driver))
    }

    /// Where the capsule can go, at a bot's own pace.
    pub(super) fn routes(&self) -> Rc<Routes> {
        let game = self.seat.game.borrow();
        if let Role::Bot(sight) = &self.role { sight.routes(&game) } else { Rc::new(game.routes(Pace::default())) }
    }

    pub(super) fn writable(&self) -> bool {
        !matches!(self.role, Role::Bot(_))
    }

    fn check_writable(&self) -> mlua::Result<()> {
        if self.writable() { Ok(()) } else { Err(fail("a bot cannot change the game")) }
    }

    fn check_insider(&self, field: &str) -> mlua::Result<()> {
        if self.writable() {
            Ok(())
        } else {
            Err(fail(format!("a bot sees only what a player sees, and not game.{field}")))
        }
    }

    pub(super) fn edit(&self) -> mlua::Result<RefMut<'_, Game>> {
        self.check_writable().map(|()| self.seat.game.borrow_mut())
    }

    /// In a hook, an edit's effects wait for the hook to return. A scenario is in no hook.
    fn settle(&self, lua: &Lua) -> mlua::Result<()> {
        match &self.role {
            Role::Scenario(driver) => driver.settle(lua),
            _ => Ok(()),
        }
    }

    pub(super) fn watch(
        &self,
        lua: &Lua,
        copy: Table,
        store: fn(&GameHandle, &Lua, &Value) -> mlua::Result<()>,
    ) -> mlua::Result<Table> {
        if !self.writable() {
            return Ok(copy);
        }
        let this = GameHandle::new(self.seat.clone(), self.role.clone());
        watched::watch(lua, &self.seat, &copy, Rc::new(move |lua, copy| store(&this, lua, &Value::Table(copy.clone()))))
    }

    fn set_capsule(&self, lua: &Lua, value: &Value) -> mlua::Result<()> {
        let rules = self.edit()?.rules.clone();
        let capsule = args::optional(value, |value| capsule::read_new(value, &rules))?;
        let mut game = self.edit()?;
        if let Some(capsule) = capsule.filter(|capsule| !capsule.in_neck() && !game.bottle().clone().lock(capsule)) {
            return Err(capsule::does_not_fit(&capsule));
        }
        game.set_capsule(capsule);
        drop(game);
        self.settle(lua)
    }

    fn set_next(&self, lua: &Lua, value: &Value) -> mlua::Result<()> {
        let rules = self.edit()?.rules.clone();
        let read =
            |item: &Value| Sandbox::charge(lua, capsule::READ_COST).and_then(|()| capsule::read_new(item, &rules));
        let queue = args::list(value, "game.next", MAX_QUEUE, read)?;
        self.edit()?.next = queue.into();
        Ok(())
    }

    fn set_cursor(&self, _: &Lua, value: &Value) -> mlua::Result<()> {
        let (at, size) = (args::table(value, "game.cursor")?, self.edit()?.field_size());
        let (x, y) = args::inside(&at.raw_get("x")?, &at.raw_get("y")?, size)?;
        self.edit()?.set_cursor(x, y);
        Ok(())
    }

    fn opponent(&self, lua: &Lua, seat: Rc<Seat>) -> mlua::Result<AnyUserData> {
        Sandbox::charge(lua, 60)?;
        match self.role {
            Role::Mode => seat.with_values(|values| values.game.clone()),
            Role::Bot(_) => lua.convert(GameHandle::for_bot(seat, Rc::default())),
            _ => lua.convert(GameHandle::new(seat, self.role.clone())),
        }
    }
}

/// The object in `cache`, made on first use.
pub fn cached<T: IntoLua>(
    lua: &Lua,
    cache: &OnceCell<AnyUserData>,
    make: impl FnOnce() -> T,
) -> mlua::Result<AnyUserData> {
    match cache.get() {
        Some(object) => Ok(object.clone()),
        None => lua.convert(make()).map(|object: AnyUserData| cache.get_or_init(|| object).clone()),
    }
}

impl Class for GameHandle {
    const NAME: &'static str = "game";
    const KEY: &'static std::ffi::CStr = c"game class";

    fn extra(&self, lua: &Lua, name: &str) -> mlua::Result<Option<Value>> {
        match &self.role {
            Role::Scenario(driver) => driver.clone().member(lua, self.seat.index, name),
            _ => Ok(None),
        }
    }

    fn extra_names(&self) -> &'static [&'static str] {
        match &self.role {
            Role::Scenario(driver) => driver.names(),
            _ => &[],
        }
    }

    fn declare(members: &mut Members<Self>) {
        members.equality(5, |left, right| Rc::ptr_eq(&left.seat, &right.seat));
        declare_pieces(members);
        declare_facts(members);
        declare_flow(members);
        declare_garbage(members);
        game_display::declare(members);
        placements::declare(members);
        super::quick::for_games(members);
        super::judgement::declare_for_games(members);
    }
}

fn declare_pieces(members: &mut Members<GameHandle>) {
    members.field("bottle", |lua, this| {
        cached(lua, &this.bottle, || LuaBottle::Live { seat: this.seat.clone(), writable: this.writable() })
    });
    members.setter("bottle", 30, |lua, this, value| {
        this.check_writable().and_then(|()| assign_bottle(lua, &this.seat, &value))
    });
    members.field("tiles", |lua, this| {
        Sandbox::charge(lua, 25)?;
        let has_tiles = this.seat.game.borrow().tiles.is_some();
        Ok(has_tiles.then(|| LuaTiles::Live { seat: this.seat.clone(), writable: this.writable() }))
    });
    members
        .setter("tiles", 300, |_, this, value| this.check_writable().and_then(|()| assign_tiles(&this.seat, &value)));
    members.field("capsule", |lua, this| {
        let current = this.seat.game.borrow().capsule();
        current.map(|current| this.watch(lua, capsule::to_table(lua, &current)?, GameHandle::set_capsule)).transpose()
    });
    members.setter("capsule", capsule::READ_COST, |lua, this, value| this.set_capsule(lua, &value));
    members.field("next", |lua, this| {
        Sandbox::charge(lua, 30)?;
        let queue: Vec<_> = {
            let game = this.seat.game.borrow();
            game.next
                .iter()
                .copied()
                .take(if this.writable() { MAX_QUEUE } else { game.rules.preview as usize })
                .collect()
        };
        let tables = queue.iter().map(|queued| capsule::to_table(lua, queued)).collect::<mlua::Result<Vec<_>>>()?;
        this.watch(lua, lua.create_sequence_from(tables)?, GameHandle::set_next)
    });
    members.setter("next", 20, |lua, this, value| this.set_next(lua, &value));
    members.field("cursor", |lua, this| {
        let cursor = this.seat.game.borrow().cursor();
        cursor.map(|cursor| this.watch(lua, records::position(lua, cursor)?, GameHandle::set_cursor)).transpose()
    });
    members.setter("cursor", 30, |lua, this, value| this.set_cursor(lua, &value));
    members.field("kick", |lua, this| {
        this.check_insider("kick")?;
        this.seat.with_values(|values| values.kick.clone())?.map_or_else(|| super::standard_hook(lua, "kick"), Ok)
    });
    members.setter("kick", 500, |lua, this, value| {
        let rules = this.edit()?.rules.clone();
        let policy = args::optional(&value, |policy| args::function(policy, "game.kick"))?;
        match &policy {
            _ if this.seat.kick_forced => return Ok(()),
            Some(policy) => kick::adopt(lua, &this.seat, policy)?,
            None => this.edit()?.set_kicks(Rc::new(Kicks::standard(&rules))),
        }
        this.seat.with_values(|values| values.kick = policy)
    });
}

fn declare_facts(members: &mut Members<GameHandle>) {
    members.field("frame", |_, this| Ok(this.seat.game.borrow().frame()));
    members.field("seat", |_, this| Ok(this.seat.index + 1));
    members.field("status", |_, this| Ok(this.seat.game.borrow().status().name()));
    members.field("phase", |_, this| Ok(this.seat.game.borrow().phase().name()));
    members.field("capsules", |_, this| Ok(this.seat.game.borrow().capsules()));
    members.field("score", |_, this| Ok(this.seat.game.borrow().score()));
    members.setter("score", 10, |_, this, value| {
        this.edit()?.set_score(args::integer(&value, "game.score")?);
        Ok(())
    });
    members.field("rules", |lua, this| {
        cached(lua, &this.rules, || LuaRules { seat: this.seat.clone(), writable: this.writable() })
    });
    members.field("options", |lua, this| match this.role {
        Role::Bot(_) => records::options(lua, &this.seat.mode.options, &this.seat.options, false),
        _ => this.seat.with_values(|values| values.options.clone()),
    });
    members.field("state", |_, this| {
        this.check_insider("state")?;
        this.seat.with_values(|values| values.state.clone())
    });
    members.setter("state", 10, |_, this, value| {
        this.check_writable()?;
        let state = args::table(&value, "game.state")?;
        this.seat.with_values(|values| values.state = state)
    });
    members.field("opponents", |lua, this| {
        let others = this.seat.everyone().filter(|seat| seat.index != this.seat.index);
        Sandbox::charge(lua, 15)?;
        records::list(lua, others, |seat| this.opponent(lua, seat))
    });
}

fn declare_flow(members: &mut Members<GameHandle>) {
    let requests = [
        ("win", Request::Win),
        ("lose", Request::Lose),
        ("tie", Request::Draw),
        ("resolve", Request::Resolve),
        ("restart", Request::Restart),
        ("halt", Request::Halt),
    ];
    for (name, request) in requests {
        members.method(name, 10, move |lua, this, ()| {
            this.edit()?.request(request);
            this.settle(lua)
        });
    }
    members.method("pop", 40, |_, this, (x, y): (Value, Value)| {
        let (x, y) = args::position(&x, &y)?;
        Ok(this.edit()?.burst(x, y))
    });
    members.method("later", 30, |_, this, (frames, function): (Value, Value)| {
        let due = this.edit()?.frame() + args::whole(&frames, "the frames", 0..=FRAME_LIMIT as i32)? as u32;
        let function = args::function(&function, "what to do later")?;
        let mut timers = this.seat.timers.borrow_mut();
        if timers.len() == Seat::MAX_TIMERS {
            return Err(fail(format!("too many calls wait for later: the limit is {}", Seat::MAX_TIMERS)));
        }
        timers.push((due, function));
        Ok(())
    });
}

fn declare_garbage(members: &mut Members<GameHandle>) {
    members.field("garbage", |lua, this| {
        let pending = Color::spell(&this.seat.game.borrow().garbage.pending);
        pending.into_lua(lua)
    });
    members.setter("garbage", 30, |_, this, value| {
        this.edit()?.garbage.pending = args::colors(&value, "game.garbage")?;
        Ok(())
    });
    members.method("send_garbage", 30, |lua, this, (colors, seat): (Value, Value)| {
        let colors = args::colors(&colors, "the garbage")?;
        let seats = this.seat.everyone().count() as i32;
        let target =
            args::optional(&seat, |seat| args::whole(seat, "the seat", 1..=seats))?.map(|seat| seat as usize - 1);
        let mut game = this.edit()?;
        if !colors.is_empty() && game.garbage.outgoing.len() < Garbage::MAX_PENDING {
            game.report(Event::Attack(colors.len()));
            game.garbage.outgoing.push((target, colors));
        }
        drop(game);
        this.settle(lua)
    });
}
