//! Which standard functions are removed or replaced, to make them bounded and the same everywhere.
//!
//! Every `unsafe fn` in this folder is a native or a part of one, under the rules in `stack.rs`.
#![allow(unsafe_op_in_unsafe_fn, reason = "a native is one long use of the stack")]

mod builder;
mod control;
mod matcher;
mod maths;
mod order;
mod patterns;
mod tables;
mod text;
mod threads;

use mlua::{Lua, Table, Value};

use super::environment;
use super::natives::{self, replace};
pub use order::{compare as compare_keys, iterator, sorted_pairs};

/// Left over from Lua 5.3 in some builds.
const OLD_MATHS: [&str; 8] = ["atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh"];

/// Makes the state's own globals safe.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = lua.globals();
    let library = |name: &str| globals.raw_get::<Table>(name);
    let math = library("math")?;
    let string = library("string")?;
    let string_metatable = lua.type_metatable::<mlua::LuaString>().expect("the string library is open");
    environment::remove_forbidden(&globals)?;
    for name in OLD_MATHS {
        math.raw_set(name, Value::Nil)?;
    }
    string.raw_set("dump", Value::Nil)?;
    control::prepare(lua)?;
    order::prepare(lua)?;
    natives::register(lua, text::ENVIRONMENTS, lua.create_table()?)?;

    // SAFETY: each list is written for the library that it goes into, and what they keep in the registry is there.
    unsafe {
        for functions in [control::BASE, order::BASE, tables::BASE, text::BASE] {
            replace(lua, &globals, functions)?;
        }
        replace(lua, &library("coroutine")?, control::COROUTINE)?;
        replace(lua, &library("table")?, tables::TABLE)?;
        replace(lua, &library("utf8")?, text::UTF8)?;
        replace(lua, &math, maths::MATH)?;
        replace(lua, &string, text::STRING)?;
        replace(lua, &string, patterns::STRING)?;
        replace(lua, &string_metatable, text::ARITHMETIC)?;
        string.set_metatable(Some(
            lua.create_table_from([("__index", natives::function(lua, text::added_method, ())?)])?,
        ))?;
    }
    // All environments share the strings' metatable, so none may reach it.
    string_metatable.raw_set("__metatable", false)?;
    order::number_plain_functions(lua)
}

/// Returns the globals that [`note_environment`] has recorded for a chunk.
pub fn environment_of(lua: &Lua, chunk_name: &str) -> Option<Table> {
    lua.named_registry_value::<Table>(&text::ENVIRONMENTS.to_string_lossy()).ok()?.raw_get(chunk_name).ok()
}

/// Records a chunk's globals, so that functions that the script adds to its `string` table work as string methods.
pub fn note_environment(lua: &Lua, chunk_name: &str, environment: &Table) -> mlua::Result<()> {
    lua.named_registry_value::<Table>(&text::ENVIRONMENTS.to_string_lossy())?.raw_set(chunk_name, environment)
}
