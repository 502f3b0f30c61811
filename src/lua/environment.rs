//! Strict tables of globals, one for each script.

use std::ffi::CStr;

use mlua::{Lua, Table, Value, ffi};

use super::Sandbox;
use crate::lua::{fail, suggest::nearest};

/// Standard globals that scripts lack, and why.
const FORBIDDEN: [(&[&str], &str); 5] = [
    (&["io", "os"], "they cannot reach files, programs or the clock"),
    (&["load", "loadstring", "loadfile", "dofile", "package"], "use require to load other Lua files"),
    (&["debug", "warn"], "use print, or error for a traceback"),
    (&["collectgarbage"], "the game manages memory"),
    (&["unpack"], "in Lua 5.4 it is table.unpack"),
];

/// Instructions charged for comparing a misspelt name with one global.
const SUGGESTION_COST: u64 = 50;

pub fn create(lua: &Lua, extra: impl IntoIterator<Item = (&'static str, Value)>) -> mlua::Result<Table> {
    let globals = copy(lua, &lua.globals())?;
    globals.raw_set("_G", &globals)?;
    for (name, value) in extra {
        globals.raw_set(name, value)?;
    }
    let strict = lua.create_table()?;
    strict.raw_set(
        "__index",
        lua.create_function(|lua, (globals, key)| undeclared_global(lua, &globals, &key, false))?,
    )?;
    strict.raw_set(
        "__newindex",
        lua.create_function(|lua, (globals, key)| undeclared_global(lua, &globals, &key, true))?,
    )?;
    strict.raw_set("__metatable", false)?;
    globals.set_metatable(Some(strict))?;
    Ok(globals)
}

/// Removes the forbidden names from the state's own globals, which every environment copies.
pub fn remove_forbidden(globals: &Table) -> mlua::Result<()> {
    let names = FORBIDDEN.iter().flat_map(|(names, _)| names.iter());
    for name in names.chain(&["_G"]) {
        globals.raw_set(*name, Value::Nil)?;
    }
    Ok(())
}

fn copy(lua: &Lua, original: &Table) -> mlua::Result<Table> {
    let table = lua.create_table_with_capacity(0, 32)?;
    original.for_each(|key: Value, value: Value| match value {
        Value::Table(library) => table.raw_set(key, copy(lua, &library)?),
        value => table.raw_set(key, value),
    })?;
    Ok(table)
}

/// Returns the error for reading one of Lua's standard names that scripts do not have.
pub fn forbidden(name: &str) -> Option<mlua::Error> {
    let (_, reason) = FORBIDDEN.iter().find(|(names, _)| names.contains(&name))?;
    Some(fail(format!("scripts do not have '{name}': {reason}")))
}

fn undeclared_global(lua: &Lua, globals: &Table, key: &Value, assigning: bool) -> mlua::Result<()> {
    let text_of =
        |key: &Value| key.as_string().filter(|key| key.as_bytes().len() <= 100).map(|key| key.to_string_lossy());
    let name = text_of(key).unwrap_or_else(|| "?".into());
    if !assigning && let Some(error) = forbidden(&name) {
        return Err(error);
    }
    let mut known = Vec::new();
    globals.for_each(|key: Value, _: Value| {
        known.extend(text_of(&key));
        Sandbox::charge(lua, SUGGESTION_COST)
    })?;
    known.extend(names_in_scope(lua));
    let near = nearest(&name, known.iter().map(String::as_str).filter(|known| *known != name));
    Err(fail(match (assigning, near) {
        (false, Some(near)) => format!("undeclared global '{name}'; did you mean '{near}'?"),
        (false, None) => format!("undeclared global '{name}'; declare it with 'local' before this line"),
        (true, Some(near)) => {
            format!("assignment to undeclared global '{name}'; did you mean '{near}', or 'local {name}'?")
        }
        (true, None) => format!("assignment to undeclared global '{name}'; declare it with 'local {name}'"),
    }))
}

/// The local variables and upvalues of the Lua function that called the running callback.
fn names_in_scope(lua: &Lua) -> Vec<String> {
    let mut names = Vec::new();
    // SAFETY: mlua protects the call, which adds a level. Each name found comes with a pushed value, which is popped.
    let _ = unsafe {
        lua.exec_raw::<()>((), |state| {
            let mut frame = std::mem::zeroed();
            if ffi::lua_getstack(state, 2, &mut frame) == 0 {
                return;
            }
            ffi::lua_getinfo(state, c"f".as_ptr(), &mut frame);
            let locals = (1..256).map(|n| ffi::lua_getlocal(state, &frame, n)).take_while(|name| !name.is_null());
            let upvalues = (1..256).map(|n| ffi::lua_getupvalue(state, 1, n)).take_while(|name| !name.is_null());
            for name in locals.chain(upvalues) {
                names.push(CStr::from_ptr(name).to_string_lossy().into_owned());
                ffi::lua_pop(state, 1);
            }
        })
    };
    names
}
