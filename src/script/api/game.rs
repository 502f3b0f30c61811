//! The `game` object. Modes, bots and scenarios each get the same one, with different rights.

use std::cell::{OnceCell, RefMut};
use std::rc::Rc;

use mlua::{AnyUserData, IntoLua, Lua, Value};

use super::route_cache::RouteCache;
use crate::engine::{Game, Pace, Routes};
use crate::lua::{Lease, Sandbox, fail};
use crate::script::seat::Seat;

/// The memory that is charged for another seat's `game`. It keeps objects alive through mlua, which can hold only so many.
const HANDLE_BYTES: usize = 1024;

/// What plays a game from a scenario.
pub trait Driver {
    /// Carries out whatever an edit has made due.
    fn settle(&self, lua: &Lua) -> mlua::Result<()>;
    fn member(self: Rc<Self>, lua: &Lua, seat: usize, name: &str) -> mlua::Result<Option<Value>>;
    fn names(&self) -> &'static [&'static str];
}

#[derive(Clone)]
pub(super) enum Caller {
    Mode,
    /// A bot runs in a Lua state of its own, and may only read. It has a cache of routes only for its own seat.
    Bot(Option<Rc<RouteCache>>),
    Scenario(Rc<dyn Driver>),
}

pub struct GameHandle {
    pub seat: Rc<Seat>,
    pub(super) caller: Caller,
    pub(super) bottle: OnceCell<AnyUserData>,
    pub(super) rules: OnceCell<AnyUserData>,
    _memory: Option<Lease>,
}

impl GameHandle {
    fn new(seat: Rc<Seat>, caller: Caller) -> GameHandle {
        GameHandle { seat, caller, bottle: OnceCell::new(), rules: OnceCell::new(), _memory: None }
    }

    pub fn for_mode(seat: Rc<Seat>) -> GameHandle {
        GameHandle::new(seat, Caller::Mode)
    }

    pub fn for_bot(seat: Rc<Seat>, route_cache: Rc<RouteCache>) -> GameHandle {
        GameHandle::new(seat, Caller::Bot(Some(route_cache)))
    }

    pub fn for_scenario(seat: Rc<Seat>, driver: Rc<dyn Driver>) -> GameHandle {
        GameHandle::new(seat, Caller::Scenario(driver))
    }

    /// Returns a handle to another seat's game, with the same rights.
    pub(super) fn at(&self, seat: Rc<Seat>) -> GameHandle {
        GameHandle::new(seat, if self.writable() { self.caller.clone() } else { Caller::Bot(None) })
    }

    /// Where the capsule can go, at a bot's own pace.
    pub(super) fn routes(&self) -> Rc<Routes> {
        let game = self.seat.game.borrow();
        if let Caller::Bot(Some(route_cache)) = &self.caller {
            route_cache.routes(&game)
        } else {
            Rc::new(game.routes(Pace::default()))
        }
    }

    pub(super) fn writable(&self) -> bool {
        !matches!(self.caller, Caller::Bot(_))
    }

    pub(super) fn check_writable(&self) -> mlua::Result<()> {
        if self.writable() { Ok(()) } else { Err(fail("a bot cannot change the game")) }
    }

    pub(super) fn refuse_bots(&self, field: &str) -> mlua::Result<()> {
        if self.writable() {
            Ok(())
        } else {
            Err(fail(format!("a bot sees only what a player sees, and not game.{field}")))
        }
    }

    pub(super) fn edit(&self) -> mlua::Result<RefMut<'_, Game>> {
        self.check_writable()?;
        Ok(self.seat.game.borrow_mut())
    }

    /// In a hook, an edit's effects wait for the hook to return. A scenario is in no hook.
    pub(super) fn settle(&self, lua: &Lua) -> mlua::Result<()> {
        match &self.caller {
            Caller::Scenario(driver) => driver.settle(lua),
            _ => Ok(()),
        }
    }

    pub(super) fn opponent(&self, lua: &Lua, seat: Rc<Seat>) -> mlua::Result<AnyUserData> {
        Sandbox::charge(lua, 60)?;
        match self.caller {
            Caller::Mode => seat.with_values(|values| values.game.clone()),
            _ => lua.convert(GameHandle { _memory: Some(Sandbox::lease(lua, HANDLE_BYTES)?), ..self.at(seat) }),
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
