//! Bottles in Lua: a script's own copy, or a live view of a game's.

use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use mlua::{Lua, Value};

use super::{args, rules};
use crate::engine::{Bottle, Rules};
use crate::lua::{Held, Lease, Sandbox, fail};
use crate::script::Seat;

const PICTURE_LIMIT: usize = 16 * 1024;

pub enum LuaBottle {
    Own {
        bottle: RefCell<Bottle>,
        /// The base of colours given as a number.
        colors: i32,
        /// Only the larger storage lies outside Lua's own memory.
        memory: OnceCell<Lease>,
    },
    Live {
        seat: Rc<Seat>,
        writable: bool,
    },
}

impl LuaBottle {
    pub fn own(lua: &Lua, bottle: Bottle, colors: i32) -> mlua::Result<LuaBottle> {
        let own = LuaBottle::Own { bottle: RefCell::new(bottle), colors, memory: OnceCell::new() };
        own.count_memory(lua)?;
        Ok(own)
    }

    /// Returns `None` if the bottle has heap memory, which must be counted against the script's limit.
    pub fn small(bottle: Bottle, colors: i32) -> Option<LuaBottle> {
        (bottle.heap_bytes() == 0).then(|| LuaBottle::Own {
            bottle: RefCell::new(bottle),
            colors,
            memory: OnceCell::new(),
        })
    }

    /// Call this after an edit that may have moved the bottle to the larger storage.
    pub(super) fn count_memory(&self, lua: &Lua) -> mlua::Result<()> {
        let bytes = self.get().heap_bytes();
        match self {
            LuaBottle::Own { memory, .. } if bytes > 0 && memory.get().is_none() => {
                Sandbox::lease(lua, bytes).map(|lease| drop(memory.set(lease)))
            }
            _ => Ok(()),
        }
    }

    pub fn read(value: &Value, what: &str) -> mlua::Result<Held<LuaBottle>> {
        args::object(value).ok_or_else(|| args::wrong(what, "a bottle", value))
    }

    pub fn get(&self) -> Ref<'_, Bottle> {
        match self {
            LuaBottle::Own { bottle, .. } => bottle.borrow(),
            LuaBottle::Live { seat, writable } => seat.bottle(*writable),
        }
    }

    pub(super) fn edit(&self) -> mlua::Result<RefMut<'_, Bottle>> {
        match self {
            LuaBottle::Own { bottle, .. } => Ok(bottle.borrow_mut()),
            LuaBottle::Live { seat, writable: true } => {
                Ok(RefMut::map(seat.game.borrow_mut(), |game| game.bottle_mut()))
            }
            LuaBottle::Live { .. } => Err(fail("a bot cannot change the game's bottle; edit game.bottle:copy()")),
        }
    }

    pub fn colors(&self) -> i32 {
        match self {
            LuaBottle::Own { colors, .. } => *colors,
            LuaBottle::Live { seat, .. } => seat.game.borrow().rules.colors,
        }
    }

    /// Rules under which a picture reads as a bottle like this one.
    pub fn shape(&self) -> Rules {
        let bottle = self.get();
        Rules { width: bottle.width(), height: bottle.height(), ..Rules::default() }
    }

    /// Refuses a bottle of another size than a game's.
    pub fn check_size(&self, rules: &Rules) -> mlua::Result<()> {
        let (width, height) = self.size();
        let hint = "make it with pillbox.bottle(picture, game.rules)";
        if (width, height) == (rules.width, rules.height) {
            return Ok(());
        }
        let wanted = format!("{} by {}", rules.width, rules.height);
        Err(fail(format!("the bottle is {width} by {height}, and this game's is {wanted}: {hint}")))
    }

    pub(super) fn size(&self) -> (i32, i32) {
        (self.get().width(), self.get().height())
    }
}

fn read_picture(lua: &Lua, picture: &Value, rules: &Rules) -> mlua::Result<Bottle> {
    let picture = args::text(picture, "a bottle's picture", PICTURE_LIMIT)?;
    Sandbox::charge(lua, 50 + 3 * picture.len() as u64)?;
    Bottle::from_picture(&picture, rules).map_err(fail)
}

/// `pillbox.bottle`.
pub fn from_picture(lua: &Lua, (picture, given): (Value, Value)) -> mlua::Result<LuaBottle> {
    Sandbox::charge(lua, if given.is_table() { 500 } else { 0 })?;
    let rules = args::optional(&given, rules::from_value)?.unwrap_or_default();
    LuaBottle::own(lua, read_picture(lua, &picture, &rules)?, rules.colors)
}

/// Copies a bottle or a picture into a game.
pub fn assign_bottle(lua: &Lua, seat: &Seat, value: &Value) -> mlua::Result<()> {
    let rules = seat.game.borrow().rules.clone();
    let mut bottle = match args::object::<LuaBottle>(value) {
        Some(given) => given.check_size(&rules).map(|()| given.get().clone())?,
        None if value.is_string() => read_picture(lua, value, &rules)?,
        None => return Err(args::wrong("game.bottle", "a bottle or a picture", value)),
    };
    bottle.follow(&rules);
    *seat.game.borrow_mut().bottle_mut() = bottle;
    Ok(())
}
