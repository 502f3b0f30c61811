//! Asks a Lua kick policy about every turn, once.

use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, Value};

use super::args::{self, at_function, explained};
use super::capsule;
use super::records::{KICK, whole};
use super::rules::LuaRules;
use crate::engine::{Kicks, Offset};
use crate::lua::Sandbox;
use crate::script::seat::Seat;

pub fn standard(lua: &Lua, turn: Value) -> mlua::Result<Vec<[i32; 2]>> {
    Sandbox::charge(lua, 50)?;
    let to = capsule::read_dir(&args::table(&turn, "the turn")?.raw_get("to")?)?;
    Ok(Kicks::standard_offsets(to).iter().map(|&(dx, dy)| [dx, dy]).collect())
}

/// Makes `policy` the seat's kick policy. Its answers are stored as a table, so searches never call Lua.
pub fn adopt(lua: &Lua, seat: &Rc<Seat>, policy: &Function) -> mlua::Result<()> {
    let rules = seat.game.borrow().rules.clone();
    let pieces = seat.game.borrow().met().pieces;
    let shown = LuaRules { seat: seat.clone(), writable: false }.into_lua(lua)?;
    let kicks = Kicks::ask(&rules, pieces, |question| {
        Sandbox::charge(lua, 50)?;
        let to = question.to.name();
        let spin = question.spin.name();
        let (x, y) = (question.x, question.y);
        let turn = KICK.make(lua, [to.into_lua(lua)?, spin.into_lua(lua)?, whole(x), whole(y), shown.clone()])?;
        if let Some(facing) = question.facing {
            turn.raw_set("facing", facing)?;
        }
        read_offsets(&policy.call(turn)?).map_err(|error| {
            at_function(policy, explained(&format!("bad answer for a {spin} turn to \"{to}\" at {x}, {y}"), error))
        })
    })?;
    seat.game.borrow_mut().set_kicks(Rc::new(kicks));
    Ok(())
}

fn read_offsets(answer: &Value) -> mlua::Result<Vec<Offset>> {
    args::list(answer, "what kick returns", Kicks::MAX_OFFSETS, |offset| {
        let step = |step: &Value| args::whole(step, "dx and dy", -Kicks::MAX_DISTANCE..=Kicks::MAX_DISTANCE);
        match offset.as_table().map(|_| args::list(offset, "an offset", 2, step)).transpose()?.as_deref() {
            Some(&[dx, dy]) => Ok((dx, dy)),
            _ => Err(args::wrong("each offset", "two numbers, as in { { 0, 0 }, { -1, 0 } }", offset)),
        }
    })
}
