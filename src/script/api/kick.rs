//! Asks a Lua kick policy about every turn, once.

use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, Value};

use super::records::{KICK, whole};
use super::rules::LuaRules;
use super::{args, at_function, capsule, explained};
use crate::engine::{Kicks, Offset};
use crate::lua::Sandbox;
use crate::mods::{Failure, Kind};
use crate::script::{Program, Seat};

/// The policy in a kick's file, and the file's name.
pub fn open(program: &Rc<Program>, request: &str) -> Result<(String, Function), Failure> {
    let script = program.loader.borrow_mut().open(Kind::Kick, request)?;
    let policy = program.load(script, || args::function(&program.evaluate(script)?, "what a kick's file returns"))?;
    Ok((program.script(script).name.clone(), policy))
}

pub fn standard(lua: &Lua, turn: Value) -> mlua::Result<Vec<[i32; 2]>> {
    Sandbox::charge(lua, 50)?;
    let to = capsule::read_dir(&args::table(&turn, "the turn")?.raw_get("to")?)?;
    Ok(Kicks::standard_offsets(to).iter().map(|&(dx, dy)| [dx, dy]).collect())
}

pub fn adopt(lua: &Lua, seat: &Rc<Seat>, policy: &Function) -> mlua::Result<()> {
    let rules = seat.game.borrow().rules.clone();
    let shown = lua.create_userdata(LuaRules { seat: seat.clone(), writable: false })?;
    let kicks = Kicks::ask(&rules, |question| {
        Sandbox::charge(lua, 50)?;
        let (to, spin) = (question.to.name(), question.spin.name());
        let (x, y) = (question.x, question.y);
        let turn =
            KICK.make(lua, [to.into_lua(lua)?, spin.into_lua(lua)?, whole(x), whole(y), (&shown).into_lua(lua)?])?;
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
