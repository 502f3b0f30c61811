//! Tile grids in Lua: a script's own, or a game's, live.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{IntoLuaMulti, Lua, Value};

use super::class::{Class, Members, expose};
use super::{args, records};
use crate::engine::{Event, Tiles};
use crate::lua::{Lease, Sandbox, fail};
use crate::script::Seat;

pub enum LuaTiles {
    Own { tiles: RefCell<Tiles>, _memory: Lease },
    Live { seat: Rc<Seat>, writable: bool },
}

expose!(LuaTiles);

impl LuaTiles {
    fn own(lua: &Lua, tiles: Tiles) -> mlua::Result<LuaTiles> {
        let memory = Sandbox::lease(lua, size_of::<LuaTiles>() + tiles.list().len())?;
        Ok(LuaTiles::Own { tiles: RefCell::new(tiles), _memory: memory })
    }

    pub fn copy(&self) -> mlua::Result<Tiles> {
        match self {
            LuaTiles::Own { tiles, .. } => Ok(tiles.borrow().clone()),
            LuaTiles::Live { seat, .. } => seat.game.borrow().tiles.clone().ok_or_else(gone),
        }
    }

    /// Makes an edit, and if it changes a game's tiles, reports it so that it is animated.
    fn edit(&self, event: Event, change: impl FnOnce(&mut Tiles) -> bool) -> mlua::Result<bool> {
        match self {
            LuaTiles::Own { tiles, .. } => Ok(change(&mut tiles.borrow_mut())),
            LuaTiles::Live { seat, writable: true } => {
                let mut game = seat.game.borrow_mut();
                let changed = change(game.tiles.as_mut().ok_or_else(gone)?);
                if changed {
                    game.report(event);
                }
                Ok(changed)
            }
            LuaTiles::Live { .. } => Err(fail("a bot cannot change the game's tiles; edit game.tiles:copy()")),
        }
    }
}

fn gone() -> mlua::Error {
    fail("these tiles are gone: game.tiles was set to nil")
}

/// Reads a twist's optional spin.
pub(super) fn is_clockwise(spin: &Value) -> mlua::Result<bool> {
    Ok(args::optional(spin, |spin| args::name_among(spin, "spin", &["cw", "ccw"]))? == Some("cw"))
}

fn read_list(list: &Value) -> mlua::Result<Vec<i64>> {
    args::list(list, "the list of tiles", 64, |tile| args::integer(tile, "a tile"))
}

/// `pillbox.tiles`.
pub fn from_list(lua: &Lua, (width, height, list): (Value, Value, Value)) -> mlua::Result<LuaTiles> {
    Sandbox::charge(lua, 300)?;
    let (width, height) = (args::integer(&width, "the width")?, args::integer(&height, "the height")?);
    LuaTiles::own(lua, Tiles::new(width, height, args::optional(&list, read_list)?.as_deref()).map_err(fail)?)
}

/// Copies a grid into a game. A bare list fills the grid that the game has.
pub fn assign_tiles(seat: &Seat, value: &Value) -> mlua::Result<()> {
    let size = seat.game.borrow().tiles.as_ref().map(|tiles| (tiles.width(), tiles.height()));
    let tiles = args::optional(value, |value| match (args::object::<LuaTiles>(value), size) {
        (Some(given), _) => given.copy(),
        (None, Some((width, height))) if value.is_table() => {
            Tiles::new(width.into(), height.into(), Some(&read_list(value)?)).map_err(fail)
        }
        _ => Err(args::wrong("game.tiles", "a grid from pillbox.tiles", value)),
    })?;
    seat.game.borrow_mut().tiles = tiles;
    Ok(())
}

impl Class for LuaTiles {
    const NAME: &'static str = "tiles";

    fn text(&self) -> String {
        self.copy().map_or_else(|_| "no tiles".to_string(), |tiles| tiles.to_string())
    }

    fn declare(members: &mut Members<Self>) {
        members.field("width", |_, this| Ok(this.copy()?.width()));
        members.field("height", |_, this| Ok(this.copy()?.height()));
        members.field("solved", |_, this| Ok(this.copy()?.solved()));
        members.equality(20, |left, right| left.copy().ok() == right.copy().ok());
        members.method("copy", 60, |lua, this, ()| LuaTiles::own(lua, this.copy()?));
        members.method("list", 100, |lua, this, ()| lua.create_sequence_from(this.copy()?.list().iter().copied()));
        members.method("get", 10, |_, this, (x, y): (Value, Value)| {
            let (x, y) = args::position(&x, &y)?;
            Ok(this.copy()?.get(x, y))
        });
        members.method("swap", 15, |_, this, (x, y, other_x, other_y): (Value, Value, Value, Value)| {
            let size = this.copy().map(|tiles| (tiles.width(), tiles.height()))?;
            let (first, second) = (args::inside(&x, &y, size)?, args::inside(&other_x, &other_y, size)?);
            this.edit(Event::Swap(first, second), |tiles| tiles.swap(first, second)).map(drop)
        });
        members.method("twist", 15, |_, this, (x, y, spin): (Value, Value, Value)| {
            let (x, y) = args::position(&x, &y)?;
            let clockwise = is_clockwise(&spin)?;
            this.edit(Event::Twist { x, y, clockwise }, |tiles| tiles.twist(x, y, clockwise))
        });
        members.method("solve", 100, |lua, this, ()| {
            let tiles = this.copy()?;
            // An answer grows with the number of tiles and with how far each must travel.
            let (width, height) = (tiles.width() as u64, tiles.height() as u64);
            Sandbox::charge(lua, 16 * width * height * (width + height))?;
            match tiles.solve() {
                Ok(twists) => records::list(lua, twists, |at| records::position(lua, at))?.into_lua_multi(lua),
                Err(reason) => (Value::Nil, reason).into_lua_multi(lua),
            }
        });
    }
}
