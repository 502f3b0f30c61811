//! The members of `game` that say where capsules can go, and what that costs.

use std::rc::Rc;

use mlua::{Lua, Table, Value};

use super::bottle::LuaBottle;
use super::class::Members;
use super::game::GameHandle;
use super::{args, capsule};
use crate::engine::{Outcome, Routes};
use crate::lua::{Sandbox, fail};

/// What a search costs for each cell of the bottle: with buttons, and with time ignored.
const TIMED_COST: u64 = 100;
const UNTIMED_COST: u64 = 1;

fn cells(this: &GameHandle) -> u64 {
    let rules = &this.seat.game.borrow().rules;
    (rules.width * rules.height) as u64
}

pub(super) fn charged_routes(lua: &Lua, this: &GameHandle) -> mlua::Result<Rc<Routes>> {
    Sandbox::charge(lua, TIMED_COST * cells(this)).map(|()| this.routes())
}

fn current(lua: &Lua, this: &GameHandle) -> mlua::Result<Table> {
    let routes = charged_routes(lua, this)?;
    let placements: Vec<_> = routes.placements().map(|(placement, frames)| (placement, Some(frames))).collect();
    capsule::to_placements(lua, &placements)
}

fn ahead(lua: &Lua, this: &GameHandle, bottle: &Value, capsule: &Value) -> mlua::Result<Table> {
    Sandbox::charge(lua, UNTIMED_COST * cells(this) + if capsule.is_table() { capsule::READ_COST } else { 0 })?;
    let rules = this.seat.game.borrow().rules.clone();
    let (bottle, capsule) = (LuaBottle::read(bottle, "the first argument")?, capsule::read_new(capsule, &rules)?);
    bottle.check_size(&rules)?;
    let placements = bottle.get().placements(this.seat.game.borrow().kicks(), &capsule);
    capsule::to_placements(lua, &placements.into_iter().map(|placement| (placement, None)).collect::<Vec<_>>())
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.method("placements", 20, |lua, this, (bottle, capsule): (Value, Value)| match (&bottle, &capsule) {
        (Value::Nil, Value::Nil) => current(lua, this),
        (_, Value::Nil) => Err(fail("placements takes nothing, or a bottle and then colours or a capsule")),
        _ => ahead(lua, this, &bottle, &capsule),
    });
    members.method("frames_after", 30, |_, this, (placement, outcome): (Value, Value)| {
        let y = args::whole(&args::table(&placement, "the placement")?.raw_get("y")?, "the placement's y", 0..=32)?;
        let outcome = args::table(&outcome, "the outcome")?;
        let count = |name| args::whole(&outcome.raw_get(name)?, name, 0..=u16::MAX.into()).map(|count| count as u16);
        let outcome = Outcome { chain: count("chain")?, falls: count("falls")?, ..Outcome::default() };
        Ok(this.seat.game.borrow().rules.frames_after_lock(y, &outcome))
    });
}
