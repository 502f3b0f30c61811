//! `pairs` and `next` in a fixed order: numbers, strings, booleans, then the rest in the order of creation.
//!
//! A traversal walks a cursor: a list of the table's keys in order, after one slot that holds the position reached.

use std::cmp::Ordering;
use std::ffi::CStr;

use mlua::ffi::LUA_TTABLE;
use mlua::{Function, Lua, Table, Value};

use crate::lua::meter::BYTES_PER_INSTRUCTION;
use crate::lua::natives::{self, Native};
use crate::lua::stack::{PLAIN_FUNCTIONS, Stack, StackValue};
use crate::lua::vm;

pub const BASE: &[(&CStr, Native)] = &[(c"pairs", pairs), (c"next", next)];

/// A weak table that holds the cursor of each table that `next` is going through.
const CURSORS: &CStr = c"cursors";
const POSITION_SLOT: i64 = 1;
const FIRST_KEY: i64 = 2;
/// The stack indices of the arguments of the functions in this file.
const TABLE: i32 = 1;
const KEY: i32 = 2;

pub fn prepare(lua: &Lua) -> mlua::Result<()> {
    let cursors = lua.create_table()?;
    let weak = lua.create_table_from([("__mode", "k")])?;
    // SAFETY: the one value on the stack is a table, which the registry will keep alive.
    unsafe { lua.exec_raw::<()>(&weak, |state| vm::pillbox_honour_mode(state, 1))? };
    cursors.set_metatable(Some(weak))?;
    natives::register(lua, CURSORS, cursors)
}

/// Gives each plain C function that scripts can reach a creation index, in the order in which they are found.
pub fn number_plain_functions(lua: &Lua) -> mlua::Result<()> {
    let places = lua.create_table_with_capacity(0, 128)?;
    let globals = lua.globals();
    let mut place = i64::MIN;
    let mut number = |function: Value| {
        place += 1;
        if function.is_function() { places.raw_set(function, place) } else { Ok(()) }
    };
    globals.for_each(|_: Value, value: Value| match value {
        Value::Table(library) => library.for_each(|_: Value, function| number(function)),
        function => number(function),
    })?;
    let codes: Function = globals.raw_get::<Table>("utf8")?.raw_get("codes")?;
    number(globals.raw_get::<Function>("ipairs")?.call(&globals)?)?;
    for lax in [false, true] {
        number(codes.call(("", lax))?)?;
    }
    natives::register(lua, PLAIN_FUNCTIONS, places)
}

/// An iterator over these keys and values, which keeps them in Lua's memory and costs nothing.
pub fn iterator(lua: &Lua, entries: impl IntoIterator<Item = (Value, Value)>) -> mlua::Result<Function> {
    unsafe fn advance(stack: Stack) -> i32 {
        let [list, used] = [1, 2].map(Stack::captured);
        let position = stack.check_integer(used);
        stack.push_integer(position + 2);
        stack.replace(used);
        stack.raw_get(list, position + 1);
        stack.raw_get(list, position + 2);
        2
    }
    let list = lua.create_sequence_from(entries.into_iter().flat_map(|(key, value)| [key, value]))?;
    // SAFETY: `advance` needs a table and a count as its captured values.
    unsafe { natives::function(lua, advance, (list, 0)) }
}

/// A table's own entries, in the order of `pairs`.
pub fn sorted_pairs(table: &Table) -> mlua::Result<Vec<(Value, Value)>> {
    // Each live string or table takes one of mlua's references, and it panics when they run out.
    const MAX_ENTRIES: usize = 200_000;
    let mut entries = Vec::new();
    table.for_each(|key: Value, value: Value| {
        let mut creation_index = 0;
        if !matches!(key, Value::Boolean(_) | Value::Integer(_) | Value::Number(_) | Value::String(_)) {
            // SAFETY: mlua protects the call, and the key is the one value on the stack.
            unsafe {
                table
                    .weak_lua()
                    .upgrade()
                    .exec_raw::<()>(&key, |state| creation_index = Stack(state).creation_index(1))?
            };
        }
        entries.push((key.as_string().map(|text| text.as_bytes()), creation_index, key, value));
        if entries.len() > MAX_ENTRIES {
            return Err(crate::lua::fail(format!("the table is over the limit of {MAX_ENTRIES} entries")));
        }
        Ok(())
    })?;
    entries.sort_by(|a, b| compare(item_of(&a.2, a.0.as_deref(), a.1), item_of(&b.2, b.0.as_deref(), b.1)));
    Ok(entries.into_iter().map(|(.., key, value)| (key, value)).collect())
}

fn item_of<'a>(key: &Value, text: Option<&'a [u8]>, creation_index: i64) -> StackValue<'a> {
    match *key {
        Value::Boolean(value) => StackValue::Boolean(value),
        Value::Integer(value) => StackValue::Integer(value),
        Value::Number(value) => StackValue::Float(value),
        _ => text.map_or(StackValue::Object(creation_index), StackValue::Text),
    }
}

#[inline]
pub fn compare(left: StackValue, right: StackValue) -> Ordering {
    let rank = |item| match item {
        StackValue::Nil => 0,
        StackValue::Integer(_) | StackValue::Float(_) => 1,
        StackValue::Text(_) => 2,
        StackValue::Boolean(_) => 3,
        StackValue::Object(..) => 4,
    };
    // Converting the integer to a float can make a false tie, so ties are compared again as integers.
    let mixed = |integer: i64, float: f64| {
        (integer as f64).total_cmp(&(float + 0.0)).then(i128::from(integer).cmp(&(float as i128)))
    };
    match (left, right) {
        (StackValue::Integer(left), StackValue::Integer(right)) => left.cmp(&right),
        (StackValue::Text(left), StackValue::Text(right)) => left.cmp(right),
        (StackValue::Float(left), StackValue::Float(right)) => left.total_cmp(&right),
        (StackValue::Integer(left), StackValue::Float(right)) => mixed(left, right),
        (StackValue::Float(left), StackValue::Integer(right)) => mixed(right, left).reverse(),
        (StackValue::Boolean(left), StackValue::Boolean(right)) => left.cmp(&right),
        (StackValue::Object(left), StackValue::Object(right)) => left.cmp(&right),
        _ => rank(left).cmp(&rank(right)),
    }
}

unsafe fn pairs(stack: Stack) -> i32 {
    stack.check_any(TABLE);
    if stack.push_metafield(TABLE, c"__pairs") {
        stack.pop(1);
        return stack.call_original();
    }
    stack.check_kind(TABLE, LUA_TTABLE);
    stack.push_copy(TABLE);
    push_cursor(stack);
    stack.push_native(step, 2);
    stack.push_copy(TABLE);
    stack.push_nil();
    3
}

/// The iterator that `pairs` returns. It has captured the table and a cursor.
unsafe fn step(stack: Stack) -> i32 {
    if !stack.is_same(TABLE, Stack::captured(1)) {
        return next(stack);
    }
    stack.set_top(KEY);
    advance(stack, Stack::captured(2))
}

unsafe fn next(stack: Stack) -> i32 {
    const ALL_CURSORS: i32 = 3;
    const CURSOR: i32 = 4;
    let remember = || {
        stack.push_copy(TABLE);
        stack.insert(-2);
        stack.raw_set_by_key(ALL_CURSORS);
    };
    stack.check_kind(TABLE, LUA_TTABLE);
    stack.charge(6);
    stack.set_top(KEY);
    stack.push_registered(CURSORS);
    if stack.is_absent(KEY) {
        stack.push_nil();
        remember();
        return first(stack);
    }
    stack.push_copy(TABLE);
    if !stack.raw_get_by_key(ALL_CURSORS) {
        push_cursor(stack);
        stack.replace(CURSOR);
        stack.push_copy(CURSOR);
        remember();
    }
    let results = advance(stack, CURSOR);
    if results == 1 {
        stack.push_nil();
        remember();
    }
    results
}

/// Calls `visit` with each key on top of the stack, in Lua's own order. Never raises unless `visit` does.
unsafe fn each_key(stack: Stack, mut visit: impl FnMut()) {
    stack.push_nil();
    while stack.raw_next(TABLE) {
        stack.pop(1);
        visit();
    }
}

/// What it costs to compare a key with another.
fn weight(key: StackValue) -> usize {
    if let StackValue::Text(text) = key { 1 + text.len() / BYTES_PER_INSTRUCTION } else { 1 }
}

/// What it costs to walk a large table that has been mostly emptied, since Lua keeps its slots.
unsafe fn empty_slots_cost(stack: Stack, count: usize) -> usize {
    let capacity = stack.capacity(TABLE);
    if capacity > 256 + 16 * count { capacity / 4 } else { 0 }
}

/// Returns the first entry without sorting, since `next(t)` mostly asks whether a table is empty.
unsafe fn first(stack: Stack) -> i32 {
    let mut count = 0;
    let mut cost = 0;
    each_key(stack, || {
        count += 1;
        cost += 8 + weight(stack.item(-1));
        if stack.is_absent(KEY) || compare(stack.item(-1), stack.item(KEY)).is_lt() {
            stack.push_copy(-1);
            stack.replace(KEY);
        }
    });
    stack.charge(cost + empty_slots_cost(stack, count));
    stack.set_top(KEY);
    stack.push_copy(KEY);
    if stack.raw_get_by_key(TABLE) { 2 } else { 1 }
}

unsafe fn push_cursor(stack: Stack) {
    let mut count = 0;
    let mut largest = 0;
    let mut total_weight = 0;
    let mut is_list = true;
    each_key(stack, || {
        count += 1;
        let key = stack.item(-1);
        total_weight += weight(key);
        match key {
            StackValue::Integer(key @ 1..) => largest = key.max(largest),
            _ => is_list = false,
        }
    });
    // The price must not depend on the order in which Lua happens to hold the keys.
    is_list &= largest == count;
    stack.charge(16 + total_weight * if is_list { 3 } else { 4 + 2 * (count + 1).ilog2() as usize });
    stack.charge(empty_slots_cost(stack, count as usize));

    stack.push_list(count + 1);
    let cursor = stack.top();
    stack.push_integer(POSITION_SLOT);
    stack.raw_set(cursor, POSITION_SLOT);
    if is_list {
        for key in 1..=count {
            stack.push_integer(key);
            stack.raw_set(cursor, key + POSITION_SLOT);
        }
    } else {
        fill_in_order(stack, cursor, count as usize);
    }
}

/// Writes the sorted keys into the cursor. This never raises, so it may hold values with destructors.
unsafe fn fill_in_order(stack: Stack, cursor: i32, count: usize) {
    let mut keys = Vec::with_capacity(count);
    each_key(stack, || keys.push((stack.item(-1), keys.len())));
    keys.sort_unstable_by(|a, b| compare(a.0, b.0));
    let mut slots = vec![0; keys.len()];
    for (slot, (_, found_at)) in (FIRST_KEY..).zip(keys) {
        slots[found_at] = slot;
    }
    let mut slots = slots.into_iter();
    each_key(stack, || {
        if let Some(slot) = slots.next() {
            stack.push_copy(-1);
            stack.raw_set(cursor, slot);
        }
    });
}

/// Returns the entry after `KEY`, passing over keys that have been cleared, or nil.
unsafe fn advance(stack: Stack, cursor: i32) -> i32 {
    stack.raw_get(cursor, POSITION_SLOT);
    let mut position = stack.check_integer(-1);
    stack.raw_get(cursor, position);
    if stack.is_absent(KEY) {
        position = POSITION_SLOT;
    } else if position == POSITION_SLOT || !stack.is_same(-1, KEY) {
        position = search(stack, cursor);
    }
    loop {
        position += 1;
        stack.raw_get(cursor, position);
        if stack.is_absent(-1) {
            return 1;
        }
        stack.charge(2);
        stack.push_copy(-1);
        if stack.raw_get_by_key(TABLE) {
            stack.push_integer(position);
            stack.raw_set(cursor, POSITION_SLOT);
            return 2;
        }
        stack.pop(2);
    }
}

/// The position of the last key that is not after `KEY`.
unsafe fn search(stack: Stack, cursor: i32) -> i64 {
    let (mut low, mut high) = (POSITION_SLOT, stack.raw_length(cursor));
    stack.charge(2 * weight(stack.item(KEY)) * (high + 1).ilog2() as usize);
    while low < high {
        let middle = (low + high + 1) / 2;
        stack.raw_get(cursor, middle);
        if compare(stack.item(-1), stack.item(KEY)).is_le() {
            low = middle;
        } else {
            high = middle - 1;
        }
        stack.pop(1);
    }
    low
}
