//! What scripts can see and call. `scripts/pillbox.d.lua` describes it, and a test holds the two together.
//!
//! Native work is charged to a script's budget at about an instruction for each 20 ns, from its arguments alone.

pub mod args;
mod bottle;
pub mod buttons;
mod canvas;
pub mod capsule;
mod class;
mod game;
mod game_display;
mod judgement;
pub mod kick;
mod placements;
mod quick;
pub mod records;
pub mod rules;
mod tiles;
#[cfg(test)]
mod vocabulary;
mod watched;
pub mod wave;

use mlua::{Function, IntoLua, Lua, MultiValue, Table, Value};

use super::API_VERSION;
use crate::lua::{Held, Sandbox, fail};
pub use bottle::{LuaBottle, assign_bottle};
pub use canvas::Canvas;
pub use game::{Driver, GameHandle, cached};
pub use placements::Sight;
pub use tiles::{LuaTiles, assign_tiles};
#[cfg(test)]
pub use vocabulary::vocabulary;

pub fn pillbox_table(lua: &Lua) -> mlua::Result<Table> {
    records::install(lua)?;
    wave::install(lua)?;
    let pillbox = lua.create_table()?;
    pillbox.raw_set("api", API_VERSION)?;
    pillbox.raw_set("bottle", lua.create_function(bottle::from_picture)?)?;
    pillbox.raw_set("tiles", lua.create_function(tiles::from_list)?)?;
    Ok(pillbox)
}

/// What the engine does in a hook's place, so that a child can call any hook of its parent.
pub fn standard_hook(lua: &Lua, name: &str) -> mlua::Result<Function> {
    match name {
        "spawn" => lua.create_function(|lua, game: Value| {
            Sandbox::charge(lua, 20)?;
            Ok(game_of(&game)?.seat.random_capsule().map(|capsule| capsule.letters()))
        }),
        "kick" => lua.create_function(kick::standard),
        "garbage_columns" => lua.create_function(|lua, (game, colors): (Value, Value)| {
            Sandbox::charge(lua, 50)?;
            let count = args::colors(&colors, "the garbage")?.len();
            game_of(&game)?.seat.game.borrow().spread_garbage(count).into_lua(lua)
        }),
        _ => lua.create_function(|lua, _: MultiValue| Sandbox::charge(lua, 5)),
    }
}

pub fn game_of(value: &Value) -> mlua::Result<Held<GameHandle>> {
    args::object(value).ok_or_else(|| args::wrong("the first argument", "a game", value))
}

/// Places an error about what a function returned at that function, since no line of it is running any more.
pub fn at_function(function: &Function, error: mlua::Error) -> mlua::Error {
    let info = function.info();
    match (&error, info.source.as_deref().and_then(|source| source.strip_prefix('@')), info.line_defined) {
        (mlua::Error::RuntimeError(message), Some(script), Some(line)) => fail(format!("{script}:{line}: {message}")),
        _ => error,
    }
}

pub fn explained(context: &str, error: mlua::Error) -> mlua::Error {
    match error {
        mlua::Error::RuntimeError(message) => fail(format!("{context}: {message}")),
        other => other,
    }
}
