//! Tells a table that stands for another, as those of `watched.rs` do.

use mlua::{Table, Value};

/// The key under which a proxy's metatable has its owner. No script can make a light userdata, and so forge one.
pub const OWNER: Value = Value::NULL;

/// The table itself, or what it stands for if it is a proxy.
pub fn contents(table: &Table) -> mlua::Result<Table> {
    match table.metatable() {
        Some(metatable) if !metatable.raw_get::<Value>(OWNER)?.is_nil() => metatable.raw_get("__index"),
        _ => Ok(table.clone()),
    }
}
