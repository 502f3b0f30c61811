//! The `match` that `on_match` gets. Its cells and runs cost more than the rest of a capsule's frames together, and most
//! hooks never look at them, so they are made when first asked for.

use std::ffi::CStr;
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::{args, records};
use crate::engine::Match;
use crate::lua::{Sandbox, build, drop_object, keep, native_function, weak_keyed_table};

const DEFERRED: [&str; 2] = ["runs", "cells"];
/// The metatable of a match that is not filled yet.
const UNFILLED: &CStr = c"unfilled match";
/// Where that metatable holds a weak table from each such match to its wave. It is far cheaper than a metatable each.
/// The first two places are those in which `watched` looks for a proxy's owner and whole.
const WAVES: i64 = 3;

struct Wave(Rc<Match>);

pub fn install(lua: &Lua) -> mlua::Result<()> {
    if !lua.named_registry_value::<Value>("wave")?.is_nil() {
        return Ok(());
    }
    keep(lua, c"wave", lua.create_table_from([("__gc", native_function(lua, drop_object::<Wave>, ())?)])?)?;
    let index = |lua: &Lua, (table, key): (Table, Value)| match key.as_string() {
        Some(name) if DEFERRED.iter().any(|deferred| name == deferred) => {
            fill(lua, table.clone()).and_then(|()| table.raw_get(key))
        }
        _ => records::MATCH.metatable(lua)?.raw_get::<Function>("__index")?.call::<Value>((table, key)),
    };
    let unfilled = records::guarded(lua, lua.create_function(index)?)?;
    unfilled.raw_set("__pairs", lua.create_function(super::watched::entries)?)?;
    unfilled.raw_set(WAVES, weak_keyed_table(lua)?)?;
    keep(lua, UNFILLED, unfilled)
}

pub fn deferred(lua: &Lua, wave: &Rc<Match>) -> mlua::Result<Table> {
    build(lua, |stack| {
        stack.push_record(2);
        for (field, count) in [(c"viruses", wave.viruses), (c"chain", wave.chain)] {
            stack.push_integer(count.into());
            stack.set_field(field);
        }
        stack.push_kept(UNFILLED);
        stack.raw_get(-1, WAVES);
        stack.push_copy(-3);
        if stack.push_object(c"wave", || Some(Wave(wave.clone()))) {
            stack.raw_set_by_key(-3);
        }
        stack.set_top(2);
        stack.set_metatable();
    })
}

fn wave_of(table: &Table, metatable: &Table) -> mlua::Result<Option<Rc<Match>>> {
    let Value::Table(waves) = metatable.raw_get(WAVES)? else { return Ok(None) };
    Ok(args::object::<Wave>(&waves.raw_get(table)?).map(|wave| wave.0.clone()))
}

/// Makes a deferred match an ordinary one. A field that the script has assigned stays.
fn fill(lua: &Lua, table: Table) -> mlua::Result<()> {
    Sandbox::charge(lua, 50)?;
    let Some(metatable) = table.metatable() else { return Ok(()) };
    let Some(wave) = wave_of(&table, &metatable)? else { return Ok(()) };
    let whole = records::wave(lua, &wave)?;
    for field in DEFERRED {
        if table.raw_get::<Value>(field)?.is_nil() {
            table.raw_set(field, whole.raw_get::<Value>(field)?)?;
        }
    }
    table.set_metatable(whole.metatable())
}

/// Fills the table if it is a deferred match, for native code that reads it raw.
pub fn complete(table: &Table, metatable: &Table) -> mlua::Result<()> {
    match wave_of(table, metatable)? {
        Some(_) => metatable.raw_get::<Function>("__index")?.call((table, DEFERRED[0])),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Cell, Color, Shape};

    fn wave_at(x: i32) -> Rc<Match> {
        let cell = Cell::new(Color::new(0).unwrap(), Shape::Virus);
        Rc::new(Match {
            runs: Vec::new(),
            cells: vec![crate::engine::PlacedCell { x, y: 1, cell }],
            viruses: 1,
            chain: 1,
        })
    }

    #[test]
    fn a_match_keeps_its_own_wave_for_as_long_as_a_script_keeps_the_match() {
        let sandbox = Sandbox::new().unwrap();
        let lua = sandbox.lua();
        super::super::pillbox_table(lua).unwrap();
        let waves = [1, 2, 3].map(wave_at);
        let [first, dropped, last] = waves.each_ref().map(|wave| deferred(lua, wave).unwrap());
        drop(dropped);
        (0..2).for_each(|_| lua.gc_collect().unwrap());

        assert_eq!(waves.each_ref().map(Rc::strong_count), [2, 1, 2]);
        let column = lua.load("return (...).cells[1].x").into_function().unwrap();
        assert_eq!([first, last].map(|kept| column.call::<i32>(kept).unwrap()), [1, 3]);
    }
}
