//! Which standard functions are removed or replaced. The rest take constant time and stay as they are.

pub mod control;
mod matcher;
mod maths;
pub mod order;
mod patterns;
mod tables;
mod text;

use mlua::{Lua, Table, Value};

use super::environment;
use super::raw::replace;

/// Left over from Lua 5.3 in some builds.
const OLD_MATHS: [&str; 8] = ["atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh"];

/// Makes the state's own globals safe.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = lua.globals();
    let library = |name: &str| globals.raw_get::<Table>(name);
    environment::withhold(&globals)?;
    control::prepare(lua)?;
    order::prepare(lua)?;

    for functions in [control::BASE, order::BASE, tables::BASE, text::BASE] {
        replace(lua, &globals, functions)?;
    }
    replace(lua, &library("coroutine")?, control::COROUTINE)?;
    replace(lua, &library("table")?, tables::TABLE)?;
    replace(lua, &library("utf8")?, text::UTF8)?;

    let math = library("math")?;
    replace(lua, &math, maths::MATH)?;
    OLD_MATHS.iter().try_for_each(|name| math.raw_set(*name, Value::Nil))?;

    let string = library("string")?;
    replace(lua, &string, text::STRING)?;
    replace(lua, &string, patterns::STRING)?;
    string.raw_set("dump", Value::Nil)?;
    // All environments share the strings' metatable, so none may reach it.
    lua.type_metatable::<mlua::LuaString>().map_or(Ok(()), |metatable| {
        replace(lua, &metatable, text::ARITHMETIC)?;
        metatable.raw_set("__metatable", false)
    })
}
