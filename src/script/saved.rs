//! `game.saved`: the table that a mode keeps between launches, and the same as plain data.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use mlua::{Lua, Table, Value};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value as Json};

use super::api::args;
use crate::engine::unshared;
use crate::lua::fail;

const MAX_DEPTH: usize = 32;
/// A large table is checked less often, so that a hook may read it on every frame.
const BYTES_A_FRAME: usize = 4096;

/// A whole number as a key is written `[1]`, and text that begins with a bracket is given one more.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Json>")]
pub struct Saved(Map<String, Json>);

unshared!(struct Saved(entries));

impl TryFrom<Map<String, Json>> for Saved {
    type Error = String;

    fn try_from(entries: Map<String, Json>) -> Result<Saved, String> {
        fn is_valid(entries: &Map<String, Json>, depth: usize) -> bool {
            entries.iter().all(|(key, value)| {
                let key_is_valid = !key.starts_with('[') || key.starts_with("[[") || index_in(key).is_some();
                key_is_valid
                    && match value {
                        Json::Object(inner) => depth < MAX_DEPTH && is_valid(inner, depth + 1),
                        other => !other.is_null() && !other.is_array(),
                    }
            })
        }
        match serde_json::to_string(&entries) {
            Ok(text) if text.len() > Saved::SIZE_LIMIT => Err(too_large()),
            _ if is_valid(&entries, 1) => Ok(Saved(entries)),
            _ => Err("it holds a key or a value that no mode can save".into()),
        }
    }
}

fn too_large() -> String {
    format!("it is over the limit of {} KiB", Saved::SIZE_LIMIT >> 10)
}

fn index_in(key: &str) -> Option<i64> {
    key.strip_prefix('[')?.strip_suffix(']')?.parse().ok()
}

impl Saved {
    /// Bytes, as JSON.
    pub const SIZE_LIMIT: usize = 256 << 10;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An error names the bad key, as a path that begins with `name`.
    pub fn from_lua(table: &Value, name: &str) -> mlua::Result<Saved> {
        Converter::new(name).table(table, 1).map(Saved)
    }

    pub fn to_lua(&self, lua: &Lua) -> mlua::Result<Table> {
        table_of(lua, &self.0)
    }

    /// Adds the changes from `before` to `after`, at the keys where this table still has what `before` had.
    /// The table is unchanged if the result would be too large.
    pub fn with_unopposed_changes(self, before: &Saved, after: &Saved) -> Saved {
        let mut entries = self.0.clone();
        apply_unopposed(&mut entries, &before.0, &after.0);
        Saved::try_from(entries).unwrap_or(self)
    }

    pub fn entries(&self) -> &Map<String, Json> {
        &self.0
    }
}

fn apply_unopposed(target: &mut Map<String, Json>, before: &Map<String, Json>, after: &Map<String, Json>) {
    target.retain(|key, value| after.contains_key(key) || before.get(key) != Some(value));
    for (key, new) in after {
        if target.get(key) == before.get(key) {
            target.insert(key.clone(), new.clone());
        } else if let (Some(Json::Object(inner)), Json::Object(new)) = (target.get_mut(key), new) {
            apply_unopposed(inner, before.get(key).and_then(Json::as_object).unwrap_or(&Map::new()), new);
        }
    }
}

fn table_of(lua: &Lua, entries: &Map<String, Json>) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for (key, value) in entries {
        let value = value_of(lua, value)?;
        table.raw_set(key_of(lua, key)?, value)?;
    }
    Ok(table)
}

fn key_of(lua: &Lua, key: &str) -> mlua::Result<Value> {
    match index_in(key) {
        Some(index) => Ok(Value::Integer(index)),
        None => lua.create_string(key.strip_prefix('[').unwrap_or(key)).map(Value::String),
    }
}

fn value_of(lua: &Lua, value: &Json) -> mlua::Result<Value> {
    Ok(match value {
        Json::Bool(on) => Value::Boolean(*on),
        Json::Number(number) => number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(0.0)), Value::Integer),
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Object(inner) => Value::Table(table_of(lua, inner)?),
        Json::Null | Json::Array(_) => Value::Nil,
    })
}

/// Makes `table` hold `entries` and nothing else. A table that is under two keys is reused only for the first, so
/// `reused` has the addresses of those that are taken.
fn overwrite(lua: &Lua, table: &Table, entries: &Map<String, Json>, reused: &mut BTreeSet<usize>) -> mlua::Result<()> {
    reused.insert(table.to_pointer().addr());
    for (key, _) in crate::lua::sorted_pairs(table)? {
        let name = match &key {
            Value::Integer(index) => format!("[{index}]"),
            Value::String(name) if name.as_bytes().starts_with(b"[") => format!("[{}", name.to_string_lossy()),
            Value::String(name) => name.to_string_lossy(),
            _ => continue,
        };
        if !entries.contains_key(&name) {
            table.raw_set(key, Value::Nil)?;
        }
    }
    for (key, value) in entries {
        let key = key_of(lua, key)?;
        match (table.raw_get(&key)?, value) {
            (Value::Table(inner), Json::Object(entries)) if !reused.contains(&inner.to_pointer().addr()) => {
                overwrite(lua, &inner, entries, reused)?;
            }
            _ => table.raw_set(key, value_of(lua, value)?)?,
        }
    }
    Ok(())
}

/// Converts a Lua table to JSON. It stops at the size limit, so that tables which share their parts cannot make it slow.
struct Converter {
    path: String,
    bytes: usize,
}

impl Converter {
    fn new(name: &str) -> Converter {
        Converter { path: name.into(), bytes: 0 }
    }

    fn refuse(&self, why: &str) -> mlua::Error {
        fail(format!("{:.300} cannot be saved: {why}", self.path))
    }

    fn add_bytes(&mut self, bytes: usize) -> mlua::Result<()> {
        self.bytes += bytes;
        let why = || format!("the saved table would be over the limit of {} KiB", Saved::SIZE_LIMIT >> 10);
        if self.bytes > Saved::SIZE_LIMIT { Err(self.refuse(&why())) } else { Ok(()) }
    }

    fn text(&mut self, text: &mlua::LuaString) -> mlua::Result<String> {
        self.add_bytes(text.as_bytes().len())?;
        let text = text.to_str().map_err(|_| self.refuse("its text is not UTF-8"))?.to_owned();
        // JSON adds quotes and escapes.
        self.add_bytes(Json::from(&*text).to_string().len() - text.len())?;
        Ok(text)
    }

    fn table(&mut self, table: &Value, depth: usize) -> mlua::Result<Map<String, Json>> {
        if depth > MAX_DEPTH {
            return Err(self.refuse(&format!("tables may be {MAX_DEPTH} deep, and none may hold itself")));
        }
        let table = args::table(table, &self.path)?;
        // Sorting millions of keys would be slow, and all for nothing.
        let entries = table.pairs::<Value, Value>().take(Saved::SIZE_LIMIT / 2).count();
        self.add_bytes((2 * entries + 1).max(2))?;
        crate::lua::sorted_pairs(&table)?.iter().map(|(key, value)| self.entry(key, value, depth)).collect()
    }

    fn entry(&mut self, key: &Value, value: &Value, depth: usize) -> mlua::Result<(String, Json)> {
        let outer = self.path.len();
        let key = match key {
            Value::Integer(index) => {
                self.path += &format!("[{index}]");
                self.add_bytes(self.path.len() - outer + 2)?;
                format!("[{index}]")
            }
            Value::String(name) => {
                let name = self.text(name)?;
                self.path += &format!(".{name:.40}");
                if name.starts_with('[') {
                    self.add_bytes(1)?;
                    format!("[{name}")
                } else {
                    name
                }
            }
            other => {
                self.path += &format!("[{}]", args::describe(other));
                return Err(self.refuse("a key must be text or a whole number"));
            }
        };
        let saved = match value {
            Value::Table(_) => Json::Object(self.table(value, depth + 1)?),
            Value::String(text) => Json::String(self.text(text)?),
            Value::Boolean(on) => Json::Bool(*on),
            Value::Integer(whole) => Json::from(*whole),
            Value::Number(number) if let Some(number) = Number::from_f64(*number) => Json::Number(number),
            other => {
                let kinds = "not a boolean, a finite number, text or a table of those";
                return Err(self.refuse(&format!("it is {}, and {kinds}", args::describe(other))));
            }
        };
        if !saved.is_object() && !saved.is_string() {
            self.add_bytes(saved.to_string().len())?;
        }
        self.path.truncate(outer);
        Ok((key, saved))
    }
}

/// The saved table and the date, which the seats of a round share.
pub struct Memory {
    /// The data that the Lua table is made from.
    start: RefCell<Saved>,
    pub today: String,
    pub practice: bool,
    /// Made when a script first asks for it.
    table: RefCell<Option<Table>>,
    /// A script has asked for the table since it was last checked.
    touched: Cell<bool>,
    next_check: Cell<u32>,
}

impl Memory {
    const NAME: &str = "game.saved";

    pub fn new(start: Saved, today: String, practice: bool) -> Memory {
        Memory {
            start: RefCell::new(start),
            today,
            practice,
            table: RefCell::default(),
            touched: Cell::new(false),
            next_check: Cell::new(0),
        }
    }

    pub(super) fn table(&self, lua: &Lua) -> mlua::Result<Table> {
        if self.table.borrow().is_none() {
            self.replace(lua, &self.start.borrow())?;
        }
        self.touched.set(true);
        self.table.borrow().clone().ok_or_else(|| fail("this game is gone: its round has ended"))
    }

    /// `game.saved = table`.
    pub(super) fn assign(&self, lua: &Lua, table: &Value) -> mlua::Result<()> {
        self.replace(lua, &Saved::from_lua(table, Memory::NAME)?)
    }

    /// Applies what other games have saved. The tables are changed in place, since a script may have kept them.
    pub(super) fn update(&self, lua: &Lua, saved: &Saved) -> mlua::Result<()> {
        match self.table.borrow().clone() {
            Some(table) => overwrite(lua, &table, &saved.0, &mut BTreeSet::new()),
            None => {
                self.start.replace(saved.clone());
                Ok(())
            }
        }
    }

    fn replace(&self, lua: &Lua, saved: &Saved) -> mlua::Result<()> {
        // Most mistakes are a new key at the top, and checking them here gives the error a line number.
        let add = lua.create_function(|lua, (table, key, value): (Table, Value, Value)| {
            let mut converter = Converter::new(Memory::NAME);
            args::optional(&value, |value| converter.entry(&key, value, 1))?;
            crate::lua::Sandbox::charge(lua, 30 + converter.bytes as u64).and_then(|()| table.raw_set(key, value))
        })?;
        let table = saved.to_lua(lua)?;
        table.set_metatable(Some(lua.create_table_from([("__newindex", add)])?))?;
        self.table.replace(Some(table));
        Ok(())
    }

    /// Checks, after a hook, that the table can still be saved.
    #[inline]
    pub(super) fn check(&self, frame: impl FnOnce() -> u32) -> mlua::Result<()> {
        if self.touched.get() { self.check_on(frame()) } else { Ok(()) }
    }

    fn check_on(&self, frame: u32) -> mlua::Result<()> {
        if frame < self.next_check.get() {
            return Ok(());
        }
        let Some(table) = self.table.borrow().clone() else { return Ok(()) };
        let mut converter = Converter::new(Memory::NAME);
        self.touched.set(false);
        converter.table(&Value::Table(table), 1)?;
        self.next_check.set(frame + (converter.bytes / BYTES_A_FRAME) as u32);
        Ok(())
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.table.borrow().is_some()
    }

    pub(super) fn current(&self) -> mlua::Result<Saved> {
        let table = self.table.borrow().clone();
        match table {
            Some(table) => Saved::from_lua(&Value::Table(table), Memory::NAME),
            None => Ok(self.start.borrow().clone()),
        }
    }

    /// Breaks a reference cycle: the table may hold a `game`, which holds this value.
    pub(super) fn release(&self) {
        self.table.take();
    }
}
