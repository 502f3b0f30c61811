//! Sees through proxies: empty tables whose metatables pass each read and write on to another table.

use mlua::{Table, Value};

/// The key under which a proxy's metatable has its owner. No script can make a light userdata, and so forge one.
pub const OWNER: Value = Value::NULL;

/// Returns the table behind a proxy, or the table itself if it is not a proxy.
pub fn contents(table: &Table) -> mlua::Result<Table> {
    match table.metatable() {
        Some(metatable) if !metatable.raw_get::<Value>(OWNER)?.is_nil() => metatable.raw_get("__index"),
        _ => Ok(table.clone()),
    }
}
