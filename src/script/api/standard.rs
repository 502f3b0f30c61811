//! The `pillbox` table, and what the engine does in the place of a hook.

use mlua::{Function, IntoLua, Lua, MultiValue, Table, Value};

use super::class::{Arguments, take_arguments};
use super::game::GameHandle;
use super::{args, bottle, kick, records, tiles};
use crate::lua::{Held, Sandbox};

pub const API_VERSION: i64 = 1;

fn add_function<A: Arguments + 'static, R: IntoLua + 'static>(
    lua: &Lua,
    (pillbox, name): (&Table, &'static str),
    call: fn(&Lua, A) -> mlua::Result<R>,
) -> mlua::Result<()> {
    pillbox.raw_set(
        name,
        lua.create_function(move |lua, given| call(lua, take_arguments(lua, given, ["pillbox", ".", name])))?,
    )
}

pub fn pillbox_table(lua: &Lua) -> mlua::Result<Table> {
    records::install(lua)?;
    let pillbox = lua.create_table()?;
    pillbox.raw_set("api", API_VERSION)?;
    add_function(lua, (&pillbox, "bottle"), bottle::from_picture)?;
    add_function(lua, (&pillbox, "tiles"), tiles::from_list)?;
    Ok(pillbox)
}

/// Returns a function that does what the engine does when a mode lacks this hook, so that a child can call any hook of its parent.
pub fn standard_hook(lua: &Lua, name: &str) -> mlua::Result<Function> {
    match name {
        "spawn" => lua.create_function(|lua, game: Value| {
            Sandbox::charge(lua, 20)?;
            Ok(game_of(&game)?.seat.random_capsule().map(|capsule| capsule.letters()))
        }),
        "kick" => lua.create_function(kick::standard),
        "find_matches" => lua.create_function(|lua, (_, runs): (Value, Value)| Sandbox::charge(lua, 5).map(|()| runs)),
        "garbage_columns" => lua.create_function(|lua, (game, colors): (Value, Value)| {
            Sandbox::charge(lua, 50)?;
            let count = args::garbage(&colors, "the garbage")?.len();
            game_of(&game)?.seat.game.borrow().spread_garbage(count).into_lua(lua)
        }),
        _ => lua.create_function(|lua, _: MultiValue| Sandbox::charge(lua, 5)),
    }
}

fn game_of(value: &Value) -> mlua::Result<Held<GameHandle>> {
    args::object(value).ok_or_else(|| args::wrong("the first argument", "a game", value))
}
