//! What scripts can ask of a bottle, and do to one.

use mlua::Value;

use super::bottle::LuaBottle;
use super::class::{Class, Members, expose};
use super::fast_paths::{AFTER_COST, After, GET_COST, Get};
use super::{args, capsule, records, tiles};
use crate::ai::{bottle_features, column_heights};
use crate::engine::{Cell, Event};
use crate::lua::fail;

expose!(LuaBottle);

impl Class for LuaBottle {
    const NAME: &'static str = "bottle";

    fn text(&self) -> String {
        self.get().to_string()
    }

    fn declare(members: &mut Members<Self>) {
        members.field("width", |_, this| Ok(this.get().width()));
        members.field("height", |_, this| Ok(this.get().height()));
        members.field("viruses", |_, this| Ok(this.get().viruses()));
        members.equality(50, |left, right| *left.get() == *right.get());
        members.method("heights", 60, |_, this, ()| Ok(column_heights(&this.get())));
        members.method("features", 250, |lua, this, ()| {
            let counts = bottle_features(&this.get());
            records::FEATURE_COUNTS.make(lua, counts.map(records::whole))
        });
        members.method("copy", 60, |lua, this, ()| {
            let copy = this.get().clone();
            LuaBottle::own(lua, copy, this.colors())
        });
        members.method("get", GET_COST, |_, this, (x, y): (Value, Value)| {
            let (x, y) = args::position(&x, &y)?;
            let bottle = this.get();
            Ok(bottle.contains(x, y).then(|| Cell::text(bottle.get(x, y))))
        });
        members.with_fast_path::<Get>();
        members.method("tag", 10, |_, this, (x, y): (Value, Value)| {
            let (x, y) = args::position(&x, &y)?;
            let bottle = this.get();
            Ok(bottle.contains(x, y).then(|| bottle.get(x, y).map_or(0, |cell| cell.tag)))
        });
        members.method("set", 25, |lua, this, (x, y, cell, tag): (Value, Value, Value, Value)| {
            let (x, y) = args::inside(&x, &y, this.size())?;
            let cell = Cell::parse(&args::short_text(&cell, "the cell")?).map_err(fail)?;
            let tag =
                args::optional(&tag, |tag| args::whole(tag, "a tag", 0..=Cell::MAX_TAG.into()))?.unwrap_or(0) as u8;
            this.edit()?.set(x, y, cell.map(|cell| Cell { tag, ..cell }));
            this.count_memory(lua)
        });
        members.method("shift", 2000, |_, this, (dx, dy): (Value, Value)| {
            let dx = args::whole(&dx, "dx", -32..=32)?;
            let dy = args::whole(&dy, "dy", -32..=32)?;
            Ok(this.edit()?.shift(dx, dy))
        });
        members.method("twist", 60, |_, this, (x, y, spin): (Value, Value, Value)| {
            let (x, y) = args::position(&x, &y)?;
            let clockwise = tiles::is_clockwise(&spin)?;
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
        members.method("after", AFTER_COST, |lua, this, placement: Value| {
            let placement = capsule::read_placement(&placement, this.colors())?;
            let (after, outcome) = this.get().after(&placement).ok_or_else(|| capsule::does_not_fit(&placement))?;
            Ok((LuaBottle::own(lua, after, this.colors())?, records::outcome(lua, &outcome)?))
        });
        members.with_fast_path::<After>();
    }
}
