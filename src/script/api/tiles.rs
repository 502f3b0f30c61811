//! Tile grids in Lua: a script's own copy, or a live view of a game's.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{IntoLuaMulti, Lua, Value};

use super::class::{Class, Members, expose};
use super::{args, records};
use crate::engine::{Event, Spin, Tiles, TwistMethod};
use crate::lua::{Lease, OutsideArena, Sandbox, fail};
use crate::script::Seat;

pub enum LuaTiles {
    Own { tiles: RefCell<Tiles>, _memory: Lease },
    Live { seat: Rc<Seat>, writable: bool },
}

expose!(LuaTiles);

impl LuaTiles {
    fn own(lua: &Lua, tiles: Tiles) -> mlua::Result<LuaTiles> {
        let memory = Sandbox::lease(lua, size_of::<LuaTiles>() + 2 * tiles.list().len())?;
        Ok(LuaTiles::Own { tiles: RefCell::new(tiles), _memory: memory })
    }

    pub fn copy(&self) -> mlua::Result<Tiles> {
        match self {
            LuaTiles::Own { tiles, .. } => Ok(tiles.borrow().clone()),
            LuaTiles::Live { seat, .. } => seat.game.borrow().tiles.clone().ok_or_else(gone),
        }
    }

    /// Makes an edit, and if it changes a game's tiles, reports it so that it is animated.
    fn edit(&self, event: Option<Event>, change: impl FnOnce(&mut Tiles) -> bool) -> mlua::Result<bool> {
        match self {
            LuaTiles::Own { tiles, .. } => Ok(change(&mut tiles.borrow_mut())),
            LuaTiles::Live { seat, writable: true } => {
                let mut game = seat.game.borrow_mut();
                let changed = change(game.tiles.as_mut().ok_or_else(gone)?);
                if changed && let Some(event) = event {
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

/// Reads the optional spin of a twist or a click.
pub fn read_spin(spin: &Value) -> mlua::Result<Spin> {
    Ok(if is_clockwise(spin)? { Spin::Clockwise } else { Spin::CounterClockwise })
}

pub(super) fn is_clockwise(spin: &Value) -> mlua::Result<bool> {
    Ok(args::optional(spin, |spin| args::name_among(spin, "spin", &["cw", "ccw"]))? == Some("cw"))
}

fn read_facings(list: &Value) -> mlua::Result<Vec<u8>> {
    args::list(list, "the list of facings", 64, |facing| Ok(args::whole(facing, "a facing", 0..=3)? as u8))
}

fn read_list(list: &Value) -> mlua::Result<Vec<i64>> {
    args::list(list, "the list of tiles", 64, |tile| args::integer(tile, "a tile"))
}

/// `pillbox.tiles`.
pub fn from_list(lua: &Lua, (width, height, list): (Value, Value, Value)) -> mlua::Result<LuaTiles> {
    Sandbox::charge(lua, 300)?;
    let width = args::integer(&width, "the width")?;
    let height = args::integer(&height, "the height")?;
    LuaTiles::own(lua, Tiles::new(width, height, args::optional(&list, read_list)?.as_deref()).map_err(fail)?)
}

/// Copies a grid into a game. A bare list fills the grid that the game has, upright if its tiles have facings.
pub fn assign_tiles(seat: &Seat, value: &Value) -> mlua::Result<()> {
    let former = seat.game.borrow().tiles.clone();
    let tiles = args::optional(value, |value| match (args::object::<LuaTiles>(value), former) {
        (Some(given), _) => given.copy(),
        (None, Some(former)) if value.is_table() => {
            let (width, height) = (former.width().into(), former.height().into());
            let mut tiles = Tiles::new(width, height, Some(&read_list(value)?)).map_err(fail)?;
            if former.facings().is_some() {
                tiles.orient(None).map_err(fail)?;
            }
            Ok(tiles)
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
            let first = args::inside(&x, &y, size)?;
            let second = args::inside(&other_x, &other_y, size)?;
            this.edit(Some(Event::Swap(first, second)), |tiles| tiles.swap(first, second)).map(drop)
        });
        members.method("twist", 15, |_, this, (x, y, spin, size): (Value, Value, Value, Value)| {
            let (x, y) = args::position(&x, &y)?;
            let clockwise = is_clockwise(&spin)?;
            let size = args::optional(&size, |size| args::whole(size, "the block's size", Tiles::BLOCKS))?.unwrap_or(2);
            this.edit(Some(Event::Twist { x, y, clockwise }), |tiles| tiles.twist_block(x, y, clockwise, size))
        });
        members.method("orient", 300, |_, this, facings: Value| {
            let facings = args::optional(&facings, read_facings)?;
            let mut oriented = this.copy()?;
            oriented.orient(facings).map_err(fail)?;
            let replace = |tiles: &mut Tiles| std::mem::replace(tiles, oriented) != *tiles;
            this.edit(None, replace).map(drop)
        });
        members.method("facings", 100, |lua, this, ()| {
            this.copy()?.facings().map(|facings| lua.create_sequence_from(facings.iter().copied())).transpose()
        });
        members.method("solve", 100, |lua, this, ()| {
            let tiles = this.copy()?;
            // An answer grows with the number of tiles and with how far each must travel.
            let (width, height) = (tiles.width() as u64, tiles.height() as u64);
            Sandbox::charge(lua, 16 * width * height * (width + height))?;
            match solve_tiles(&tiles) {
                Ok(twists) => records::list(lua, twists, |at| records::position(lua, at))?.into_lua_multi(lua),
                Err(reason) => (Value::Nil, reason).into_lua_multi(lua),
            }
        });
    }
}

/// Solves a grid with tables that are built once for each size, and shared by all rounds.
pub fn solve_tiles(tiles: &Tiles) -> Result<Vec<(i32, i32)>, String> {
    const SMALLEST: usize = *Tiles::SIDES.start() as usize;
    const SIZES: usize = *Tiles::SIDES.end() as usize - SMALLEST + 1;
    static METHODS: [[OutsideArena<TwistMethod>; SIZES]; SIZES] =
        [const { [const { OutsideArena::empty() }; SIZES] }; SIZES];
    tiles.solve_with(|width, height| {
        METHODS[width - SMALLEST][height - SMALLEST].get_or_init(move || TwistMethod::new(width, height))
    })
}
