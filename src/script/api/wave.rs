//! The `match` that `on_match` gets. Its cells and runs cost more than the rest of a capsule's frames together, and most
//! hooks never look at them, so they are made when first asked for.

use std::ffi::CStr;
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::{args, records};
use crate::engine::Match;
use crate::script::Sandbox;
use crate::script::sandbox::{build, drop_object, keep, native_function};

const DEFERRED: [&str; 2] = ["runs", "cells"];
/// Where a match's own metatable holds its wave.
const WAVE: i64 = 3;
const FUNCTIONS: [(&CStr, &CStr); 2] = [(c"__index", c"match index"), (c"__pairs", c"match pairs")];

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
    keep(lua, FUNCTIONS[0].1, lua.create_function(index)?)?;
    keep(lua, FUNCTIONS[1].1, lua.create_function(super::watched::entries)?)
}

pub fn deferred(lua: &Lua, wave: &Rc<Match>) -> mlua::Result<Table> {
    build(lua, |stack| {
        stack.push_record(4);
        for (field, count) in [(c"viruses", wave.viruses), (c"chain", wave.chain)] {
            stack.push_integer(count.into());
            stack.set_field(field);
        }
        stack.push_record(4);
        for (field, kept) in FUNCTIONS {
            stack.push_kept(kept);
            stack.set_field(field);
        }
        stack.push_boolean(false);
        stack.set_field(c"__metatable");
        if stack.push_object(c"wave", || Some(Wave(wave.clone()))) {
            stack.raw_set(-2, WAVE);
        }
        stack.set_metatable();
    })
}

/// Makes a deferred match an ordinary one. A field that the script has assigned stays.
fn fill(lua: &Lua, table: Table) -> mlua::Result<()> {
    Sandbox::charge(lua, 50)?;
    let wave = table.metatable().map(|metatable| metatable.raw_get::<Value>(WAVE)).transpose()?.unwrap_or_default();
    let Some(wave) = args::object::<Wave>(&wave) else { return Ok(()) };
    let whole = records::wave(lua, &wave.0)?;
    for field in DEFERRED {
        if table.raw_get::<Value>(field)?.is_nil() {
            table.raw_set(field, whole.raw_get::<Value>(field)?)?;
        }
    }
    table.set_metatable(whole.metatable())
}

/// Fills the table if it is a deferred match, for native code that reads it raw.
pub fn complete(table: &Table, metatable: &Table) -> mlua::Result<()> {
    match args::object::<Wave>(&metatable.raw_get(WAVE)?) {
        Some(_) => metatable.raw_get::<Function>("__index")?.call((table, DEFERRED[0])),
        None => Ok(()),
    }
}
