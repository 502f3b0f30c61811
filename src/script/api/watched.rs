//! `game.capsule`, `game.next`, `game.cursor` and `game.hint` as tables whose edits reach the game at once.
//!
//! Each is a copy, so one that a script keeps still says what was true when it was read. It writes back only on the
//! frame on which it was read.

use std::rc::Rc;

use mlua::{AnyUserData, Function, Lua, Table, UserDataRef, Value};

use super::capsule;
use crate::lua::Sandbox;
use crate::script::Seat;

/// Stores the edited copy in the game.
pub type Store = Rc<dyn Fn(&Lua, &Table) -> mlua::Result<()>>;

struct Owner {
    seat: Rc<Seat>,
    frame: u32,
    store: Store,
}

/// The keys under which a proxy's metatable holds its owner and the whole copy that it is a part of.
const OWNER: i64 = 1;
const WHOLE: i64 = 2;

fn owner_in(metatable: &Table) -> mlua::Result<Option<UserDataRef<Owner>>> {
    Ok(metatable.raw_get::<Value>(OWNER)?.as_userdata().and_then(|owner| owner.borrow().ok()))
}

/// The table itself, or what it stands for if it is a proxy.
pub fn contents(table: &Table) -> mlua::Result<Table> {
    match table.metatable() {
        Some(metatable) if owner_in(&metatable)?.is_some() => metatable.raw_get("__index"),
        Some(metatable) => super::wave::complete(table, &metatable).map(|()| table.clone()),
        None => Ok(table.clone()),
    }
}

/// A proxy for `copy`. The tables inside it become proxies too.
pub fn watch(lua: &Lua, seat: &Rc<Seat>, copy: &Table, store: Store) -> mlua::Result<Table> {
    let frame = seat.game.borrow().frame();
    proxy(lua, copy, &lua.create_any_userdata(Owner { seat: seat.clone(), frame, store })?, copy)
}

fn proxy(lua: &Lua, part: &Table, owner: &AnyUserData, whole: &Table) -> mlua::Result<Table> {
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

/// `__pairs` for a table whose contents are not all in it.
pub fn entries(lua: &Lua, table: Table) -> mlua::Result<Function> {
    let mut entries = Sandbox::sorted_pairs(&contents(&table)?)?.into_iter();
    Sandbox::charge(lua, 100 + 10 * entries.len() as u64)?;
    lua.create_function_mut(move |_, ()| Ok(entries.next().unwrap_or_default()))
}

fn write(lua: &Lua, (proxy, key, value): (Table, Value, Value)) -> mlua::Result<()> {
    Sandbox::charge(lua, capsule::READ_COST)?;
    let (part, Some(metatable)) = (contents(&proxy)?, proxy.metatable()) else { return Ok(()) };
    let former: Value = part.raw_get(&key)?;
    part.raw_set(&key, value)?;
    let current = owner_in(&metatable)?.filter(|owner| owner.seat.game.borrow().frame() == owner.frame);
    let Some(store) = current.map(|owner| owner.store.clone()) else { return Ok(()) };
    store(lua, &metatable.raw_get(WHOLE)?).or_else(|refusal| part.raw_set(key, former).and(Err(refusal)))
}
