//! Writes a value as a person would write it in Lua, for `print` and the debuggers.
//!
//! This runs no script and makes no object in Lua, so it changes no game. Its work has a fixed limit, however large a
//! table is, since `print` is charged nothing for it.
#![allow(unsafe_op_in_unsafe_fn, reason = "all of it is under the rules in `stack.rs`")]

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use super::stack::{Stack, StackValue};
use super::{stdlib, vm};

/// A table that would be longer than this has a line for each entry.
const LINE_WIDTH: usize = 80;
/// Only the list part of a table with more slots than this is shown: Lua may have to pass them all to find a key.
const MAX_SLOTS: usize = 1 << 14;
const STACK_SLOTS_PER_TABLE: c_int = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// One short line, for a list of variables.
    Summary,
    /// Several lines if need be.
    Full,
}

struct Limits {
    /// For all the tables together.
    entries: usize,
    bytes: usize,
    depth: usize,
    string_bytes: usize,
}

impl Detail {
    fn limits(self) -> Limits {
        match self {
            Detail::Summary => Limits { entries: 12, bytes: 80, depth: 2, string_bytes: 200 },
            Detail::Full => Limits { entries: 200, bytes: 4096, depth: 8, string_bytes: 1000 },
        }
    }
}

pub struct Describer {
    stack: Stack,
    detail: Detail,
    /// What is left of them.
    limits: Limits,
    /// The tables that are being written, the outermost first.
    open: Vec<*const c_void>,
}

impl Describer {
    pub fn new(stack: Stack, detail: Detail) -> Describer {
        Describer { stack, detail, limits: detail.limits(), open: Vec::new() }
    }

    /// Never raises. `index` must be absolute.
    pub unsafe fn describe(&mut self, index: c_int) -> String {
        if ffi::lua_checkstack(self.stack.0, STACK_SLOTS_PER_TABLE) == 0 {
            return "...".into();
        }
        let text = match self.stack.item(index) {
            StackValue::Nil => "nil".into(),
            StackValue::Boolean(value) => value.to_string(),
            StackValue::Integer(value) => value.to_string(),
            StackValue::Float(value) => float_text(value),
            StackValue::Text(text) => quoted(text, self.limits.string_bytes),
            StackValue::Object(_) if self.stack.kind(index) == ffi::LUA_TTABLE => return self.table(index),
            StackValue::Object(_) => self.class_name(index).unwrap_or_else(|| self.stack.type_name(index).into()),
        };
        self.limits.bytes = self.limits.bytes.saturating_sub(text.len() + 2);
        text
    }

    /// Pushes a field of a value's metatable, or nothing. Never raises if Lua already has `name` as a string.
    unsafe fn push_metafield(&self, index: c_int, name: &CStr) -> bool {
        self.stack.meter().without_memory_limit(|| self.stack.push_metafield(index, name))
    }

    unsafe fn class_name(&self, index: c_int) -> Option<String> {
        if !self.push_metafield(index, c"__name") {
            return None;
        }
        let name = match self.stack.item(-1) {
            StackValue::Text(name) => Some(String::from_utf8_lossy(name).into_owned()),
            _ => None,
        };
        self.stack.pop(1);
        name
    }

    /// Pushes the table behind a [proxy](super::proxy), or the table itself.
    unsafe fn push_contents(&self, table: c_int) {
        let stack = self.stack;
        let mut is_proxy = false;
        if ffi::lua_getmetatable(stack.0, table) != 0 {
            is_proxy = ffi::lua_rawgetp(stack.0, -1, std::ptr::null()) != ffi::LUA_TNIL;
            stack.pop(2);
        }
        if !(is_proxy && self.push_metafield(table, c"__index")) {
            stack.push_copy(table);
        }
    }

    unsafe fn table(&mut self, index: c_int) -> String {
        let address = ffi::lua_topointer(self.stack.0, index);
        if self.open.contains(&address) {
            return "<cycle>".into();
        }
        let below = self.stack.top();
        self.push_contents(index);
        self.open.push(address);
        let (mut entries, is_whole) = self.entries(below + 1);
        self.open.pop();
        self.stack.pop(self.stack.top() - below);
        if !is_whole {
            entries.push("...".into());
        }
        self.lay_out(&entries)
    }

    /// Counts one more entry, if the limits have room for it.
    fn take_entry(&mut self) -> bool {
        let has_room = self.limits.entries > 0 && self.limits.bytes > 0 && self.open.len() <= self.limits.depth;
        self.limits.entries -= usize::from(has_room);
        has_room
    }

    /// Returns the text of each entry that there is room for, and whether those are all. Leaves values on the stack.
    unsafe fn entries(&mut self, table: c_int) -> (Vec<String>, bool) {
        let stack = self.stack;
        let mut entries = Vec::new();
        while ffi::lua_rawgeti(stack.0, table, entries.len() as i64 + 1) != ffi::LUA_TNIL {
            if !self.take_entry() {
                return (entries, false);
            }
            entries.push(self.describe(stack.top()));
            stack.pop(1);
        }
        if stack.capacity(table) > MAX_SLOTS {
            return (entries, false);
        }
        let (keys, are_all_keys) = self.push_keys(table, entries.len() as i64);
        for key in keys {
            if !self.take_entry() {
                return (entries, false);
            }
            let name = self.key(key);
            stack.push_copy(key);
            stack.raw_get_by_key(table);
            entries.push(format!("{name} = {}", self.describe(stack.top())));
            stack.pop(1);
        }
        (entries, are_all_keys)
    }

    /// Pushes the keys that are not in the list part. Returns their indices in the order of `pairs`, and whether there
    /// was room for all.
    unsafe fn push_keys(&self, table: c_int, list_length: i64) -> (Vec<c_int>, bool) {
        let stack = self.stack;
        let mut keys = Vec::new();
        let mut are_all = true;
        stack.push_nil();
        while stack.raw_next(table) {
            stack.pop(1);
            if matches!(stack.item(-1), StackValue::Integer(key) if (1..=list_length).contains(&key)) {
                continue;
            }
            let most = Detail::Full.limits().entries;
            if keys.len() == most
                || self.limits.entries == 0
                || ffi::lua_checkstack(stack.0, STACK_SLOTS_PER_TABLE) == 0
            {
                are_all = false;
                break;
            }
            keys.push(stack.top());
            stack.push_copy(-1);
        }
        keys.sort_unstable_by(|&left, &right| stdlib::compare_keys(stack.item(left), stack.item(right)));
        (keys, are_all)
    }

    /// Returns a key as it is written in a table's constructor. Never raises. `index` must be absolute.
    pub unsafe fn key(&mut self, index: c_int) -> String {
        match self.stack.item(index) {
            StackValue::Text(text) if is_name(text) => {
                self.limits.bytes = self.limits.bytes.saturating_sub(text.len() + 3);
                String::from_utf8_lossy(text).into_owned()
            }
            _ => format!("[{}]", self.describe(index)),
        }
    }

    fn lay_out(&self, entries: &[String]) -> String {
        if entries.is_empty() {
            return "{}".into();
        }
        let line = format!("{{ {} }}", entries.join(", "));
        let is_short_list = || entries.iter().all(|entry| entry.len() <= 12 && !entry.contains(" = "));
        if self.detail == Detail::Summary || (line.len() <= LINE_WIDTH && !line.contains('\n')) || is_short_list() {
            return line;
        }
        let lines: String = entries.iter().map(|entry| format!("  {},\n", entry.replace('\n', "\n  "))).collect();
        format!("{{\n{lines}}}")
    }
}

fn is_name(text: &[u8]) -> bool {
    text.len() <= 100
        && text.first().is_some_and(|first| !first.is_ascii_digit())
        && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// As `tostring` writes it.
fn float_text(number: f64) -> String {
    let mut text = [0; 64];
    // SAFETY: the size is the buffer's, and no number needs more.
    let length = unsafe { vm::pillbox_number_text(number, text.as_mut_ptr(), text.len()) };
    let text = String::from_utf8_lossy(&text[..length as usize]);
    let looks_whole = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    format!("{text}{}", if looks_whole { ".0" } else { "" })
}

fn quoted(text: &[u8], limit: usize) -> String {
    let shown = String::from_utf8_lossy(&text[..text.len().min(limit)]);
    format!("{shown:?}{}", if text.len() > limit { "..." } else { "" })
}
