//! `game.capsule`, `game.next`, `game.cursor` and `game.hint` as tables whose edits reach the game at once.
//!
//! Each is a copy, so one that a script keeps still says what was true when it was read. It writes back only on the
//! frame on which it was read.

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::class::{Class, Members, expose};
use super::game::{Caller, GameHandle};
use super::{args, capsule};
use crate::lua::proxy::{OWNER, contents};
use crate::lua::{self, Sandbox};
use crate::script::api_v1;

/// Stores the edited copy in the game.
pub type Store = fn(&GameHandle, &Lua, &Value) -> mlua::Result<()>;

struct Owner {
    game: GameHandle,
    frame: u32,
    store: Store,
}

expose!(Owner);

impl Class for Owner {
    const NAME: &'static str = "owner";

    fn declare(_: &mut Members<Self>) {}
}

/// The key under which a proxy's metatable holds the whole copy that it is a part of.
const WHOLE: i64 = 1;

/// A proxy for `copy`, unless the game is read-only. The tables inside it become proxies too.
pub fn watch(lua: &Lua, game: &GameHandle, copy: Table, store: Store) -> mlua::Result<Table> {
    if !game.writable() {
        return Ok(copy);
    }
    let frame = game.seat.game.borrow().frame();
    proxy(lua, &copy, &Owner { game: game.at(game.seat.clone()), frame, store }.into_lua(lua)?, &copy)
}

fn proxy(lua: &Lua, part: &Table, owner: &Value, whole: &Table) -> mlua::Result<Table> {
    Sandbox::charge(lua, 80)?;
    let keys = (1..=part.raw_len() as i64).map(Value::Integer).chain([Value::String(lua.create_string("tags")?)]);
    for key in keys {
        if let Value::Table(inner) = part.raw_get(&key)? {
            part.raw_set(key, proxy(lua, &inner, owner, whole)?)?;
        }
    }
    let metatable = lua.create_table()?;
    shared_methods(lua)?.for_each(|name: Value, method: Value| metatable.raw_set(name, method))?;
    metatable.raw_set("__index", part)?;
    metatable.raw_set(OWNER, owner)?;
    metatable.raw_set(WHOLE, whole)?;
    let proxy = lua.create_table()?;
    proxy.set_metatable(Some(metatable))?;
    Ok(proxy)
}

fn shared_methods(lua: &Lua) -> mlua::Result<Table> {
    if let Some(methods) = lua.named_registry_value("watched")? {
        return Ok(methods);
    }
    let methods = lua.create_table()?;
    methods.raw_set("__metatable", false)?;
    methods.raw_set("__newindex", lua.create_function(write)?)?;
    methods.raw_set(
        "__len",
        lua.create_function(|lua, proxy: Table| {
            Sandbox::charge(lua, 10)?;
            Ok(contents(&proxy)?.raw_len())
        })?,
    )?;
    methods.raw_set("__pairs", lua.create_function(entries)?)?;
    lua.set_named_registry_value("watched", &methods)?;
    Ok(methods)
}

fn entries(lua: &Lua, proxy: Table) -> mlua::Result<Function> {
    let entries = lua::sorted_pairs(&contents(&proxy)?)?;
    Sandbox::charge(lua, 100 + 10 * entries.len() as u64)?;
    lua::iterator(lua, entries)
}

fn write(lua: &Lua, (proxy, key, value): (Table, Value, Value)) -> mlua::Result<()> {
    Sandbox::charge(lua, capsule::READ_COST)?;
    let part = contents(&proxy)?;
    let Some(metatable) = proxy.metatable() else { return Ok(()) };
    let former: Value = part.raw_get(&key)?;
    let changes_facing = key.as_string().is_some_and(|key| key == "facing") && !former.is_nil() && former != value;
    part.raw_set(&key, value)?;
    let owner = args::object::<Owner>(&metatable.raw_get(OWNER)?);
    let Some(owner) = owner.filter(|owner| owner.game.seat.game.borrow().frame() == owner.frame) else { return Ok(()) };
    let store = || (owner.store)(&owner.game, lua, &metatable.raw_get(WHOLE)?);
    let stored = if changes_facing {
        api_v1::assign_facing(lua, matches!(owner.game.caller, Caller::Mode)).and_then(|()| store())
    } else {
        store()
    };
    if stored.is_err() {
        part.raw_set(key, former)?;
    }
    stored
}
