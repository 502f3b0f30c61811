//! The members of `game` that say where capsules can go, and what that costs.

use std::rc::Rc;

use mlua::{Lua, Table, Value};

use super::bottle::LuaBottle;
use super::class::Members;
use super::game::GameHandle;
use super::{args, capsule};
use crate::engine::{Outcome, Routes, Solution};
use crate::lua::{Sandbox, fail};

/// What a search costs for each cell of the bottle: with buttons, and with time ignored.
const TIMED_COST: u64 = 100;
const UNTIMED_COST: u64 = 1;
/// The placements that `game:solve` tries, and what each costs. That leaves a hook a fifth of its budget.
const SOLVE_WORK: u64 = 4_000_000;
const SOLVE_COST: u64 = 2;

fn cells(this: &GameHandle) -> u64 {
    let rules = &this.seat.game.borrow().rules;
    (rules.width * rules.height) as u64
}

pub(super) fn charged_routes(lua: &Lua, this: &GameHandle) -> mlua::Result<Rc<Routes>> {
    Sandbox::charge(lua, TIMED_COST * cells(this))?;
    Ok(this.routes())
}

fn current(lua: &Lua, this: &GameHandle) -> mlua::Result<Table> {
    let routes = charged_routes(lua, this)?;
    let placements: Vec<_> = routes.placements().map(|(placement, frames)| (placement, Some(frames))).collect();
    capsule::to_placements(lua, &placements)
}

fn ahead(lua: &Lua, this: &GameHandle, bottle: &Value, capsule: &Value) -> mlua::Result<Table> {
    Sandbox::charge(lua, UNTIMED_COST * cells(this) + if capsule.is_table() { capsule::READ_COST } else { 0 })?;
    let rules = this.seat.game.borrow().rules.clone();
    let bottle = LuaBottle::read(bottle, "the first argument")?;
    let capsule = capsule::read_new(capsule, &rules)?;
    bottle.check_size(&rules)?;
    let placements = bottle.get().placements(this.seat.game.borrow().kicks(), &capsule);
    capsule::to_placements(lua, &placements.into_iter().map(|placement| (placement, None)).collect::<Vec<_>>())
}

fn solve(lua: &Lua, this: &GameHandle) -> mlua::Result<(Option<Table>, Option<&'static str>)> {
    let mut work_left = SOLVE_WORK;
    let solution = {
        let game = this.seat.game.borrow();
        let seen = game.next().iter().take(if this.writable() { usize::MAX } else { game.rules.preview as usize });
        let capsules: Vec<_> = game.capsule().into_iter().chain(seen.copied()).collect();
        match this.seat.bottle(this.writable()).solve(
            game.kicks(),
            &capsules[..capsules.len().min(Solution::MOST_CAPSULES)],
            &mut work_left,
        ) {
            Solution::Impossible if capsules.len() > Solution::MOST_CAPSULES => Solution::Unknown,
            solution => solution,
        }
    };
    Sandbox::charge(lua, SOLVE_COST * (SOLVE_WORK - work_left))?;
    Ok(match solution {
        Solution::Found(placements) => {
            (Some(capsule::to_placements(lua, &Vec::from_iter(placements.into_iter().map(|it| (it, None))))?), None)
        }
        Solution::Impossible => (None, Some("impossible")),
        Solution::Unknown => (None, Some("unknown")),
    })
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.method("placements", 20, |lua, this, (bottle, capsule): (Value, Value)| match (&bottle, &capsule) {
        (Value::Nil, Value::Nil) => current(lua, this),
        (_, Value::Nil) => Err(fail("placements takes nothing, or a bottle and then colours or a capsule")),
        _ => ahead(lua, this, &bottle, &capsule),
    });
    members.method("solve", 500, |lua, this, ()| solve(lua, this));
    members.method("frames_after", 30, |_, this, (placement, outcome): (Value, Value)| {
        let y = args::whole(&args::table(&placement, "the placement")?.raw_get("y")?, "the placement's y", 0..=32)?;
        let outcome = args::table(&outcome, "the outcome")?;
        let count = |name| args::whole(&outcome.raw_get(name)?, name, 0..=u16::MAX.into()).map(|count| count as u16);
        let outcome = Outcome { chain: count("chain")?, falls: count("falls")?, ..Outcome::default() };
        Ok(this.seat.game.borrow().rules.frames_after_lock(y, &outcome))
    });
}
