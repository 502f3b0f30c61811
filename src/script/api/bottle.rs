//! Bottles in Lua: a script's own, or a game's, live.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use mlua::{Lua, Value};

use super::class::{Class, Members, expose};
use super::{args, capsule, records, rules, tiles};
use crate::engine::{Bottle, Cell, Event, Rules};
use crate::lua::{Held, Lease, Sandbox, fail};
use crate::script::Seat;

const PICTURE_LIMIT: usize = 16 * 1024;

pub enum LuaBottle {
    Own {
        bottle: RefCell<Bottle>,
        /// The base of colours given as a number.
        colors: i32,
        /// Only the larger storage lies outside Lua's own memory.
        _memory: Option<Lease>,
    },
    Live {
        seat: Rc<Seat>,
        writable: bool,
    },
}

expose!(LuaBottle);

impl LuaBottle {
    pub fn own(lua: &Lua, bottle: Bottle, colors: i32) -> mlua::Result<LuaBottle> {
        let memory =
            Some(bottle.heap_bytes()).filter(|&bytes| bytes > 0).map(|bytes| Sandbox::lease(lua, bytes)).transpose()?;
        Ok(LuaBottle::Own { bottle: RefCell::new(bottle), colors, _memory: memory })
    }

    pub fn read(value: &Value, what: &str) -> mlua::Result<Held<LuaBottle>> {
        args::object(value).ok_or_else(|| args::wrong(what, "a bottle", value))
    }

    pub fn get(&self) -> Ref<'_, Bottle> {
        match self {
            LuaBottle::Own { bottle, .. } => bottle.borrow(),
            LuaBottle::Live { seat, .. } => Ref::map(seat.game.borrow(), |game| game.bottle()),
        }
    }

    fn edit(&self) -> mlua::Result<RefMut<'_, Bottle>> {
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
        Rules { width: bottle.width(), height: bottle.height(), run: bottle.run(), ..Rules::default() }
    }

    /// Refuses a bottle of another size than a game's.
    pub fn check_size(&self, rules: &Rules) -> mlua::Result<()> {
        let ((width, height), hint) = (self.size(), "make it with pillbox.bottle(picture, game.rules)");
        if (width, height) == (rules.width, rules.height) {
            return Ok(());
        }
        let wanted = format!("{} by {}", rules.width, rules.height);
        Err(fail(format!("the bottle is {width} by {height}, and this game's is {wanted}: {hint}")))
    }

    fn size(&self) -> (i32, i32) {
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
    let bottle = match args::object::<LuaBottle>(value) {
        Some(given) => given.check_size(&rules).map(|()| given.get().clone().with_run(rules.run))?,
        None if value.is_string() => read_picture(lua, value, &rules)?,
        None => return Err(args::wrong("game.bottle", "a bottle or a picture", value)),
    };
    *seat.game.borrow_mut().bottle_mut() = bottle;
    Ok(())
}

impl Class for LuaBottle {
    const NAME: &'static str = "bottle";
    const KEY: &'static std::ffi::CStr = c"bottle class";

    fn text(&self) -> String {
        self.get().to_string()
    }

    fn declare(members: &mut Members<Self>) {
        members.field("width", |_, this| Ok(this.get().width()));
        members.field("height", |_, this| Ok(this.get().height()));
        members.field("viruses", |_, this| Ok(this.get().viruses()));
        members.equality(50, |left, right| *left.get() == *right.get());
        super::judgement::declare_for_bottles(members);
        members.method("copy", 60, |lua, this, ()| {
            let copy = this.get().clone();
            LuaBottle::own(lua, copy, this.colors())
        });
        members.method("get", 10, |_, this, (x, y): (Value, Value)| {
            let ((x, y), bottle) = (args::position(&x, &y)?, this.get());
            Ok(bottle.contains(x, y).then(|| Cell::text(bottle.get(x, y))))
        });
        members.method("tag", 10, |_, this, (x, y): (Value, Value)| {
            let ((x, y), bottle) = (args::position(&x, &y)?, this.get());
            Ok(bottle.contains(x, y).then(|| bottle.get(x, y).map_or(0, |cell| cell.tag)))
        });
        members.method("set", 25, |_, this, (x, y, cell, tag): (Value, Value, Value, Value)| {
            let (x, y) = args::inside(&x, &y, this.size())?;
            let cell = Cell::parse(&args::short_text(&cell, "the cell")?).map_err(fail)?;
            let tag =
                args::optional(&tag, |tag| args::whole(tag, "a tag", 0..=Cell::MAX_TAG.into()))?.unwrap_or(0) as u8;
            this.edit()?.set(x, y, cell.map(|cell| Cell { tag, ..cell }));
            Ok(())
        });
        members.method("shift", 2000, |_, this, (dx, dy): (Value, Value)| {
            let (dx, dy) = (args::whole(&dx, "dx", -32..=32)?, args::whole(&dy, "dy", -32..=32)?);
            Ok(this.edit()?.shift(dx, dy))
        });
        members.method("twist", 60, |_, this, (x, y, spin): (Value, Value, Value)| {
            let ((x, y), clockwise) = (args::position(&x, &y)?, tiles::is_clockwise(&spin)?);
            let turned = this.edit()?.twist(x, y, clockwise);
            if turned && let LuaBottle::Live { seat, .. } = this {
                seat.game.borrow_mut().report(Event::Twist { x, y, clockwise });
            }
            Ok(turned)
        });
        members.method("cells", 20, |lua, this, ()| {
            let cells: Vec<_> = this.get().cells().collect();
            records::cells(lua, &cells)
        });
        members.method("after", 60, |lua, this, placement: Value| {
            let placement = capsule::read_placement(&placement, this.colors())?;
            let (after, outcome) = this.get().after(&placement).ok_or_else(|| capsule::does_not_fit(&placement))?;
            Ok((LuaBottle::own(lua, after, this.colors())?, records::outcome(lua, &outcome)?))
        });
        super::quick::for_bottles(members);
    }
}
