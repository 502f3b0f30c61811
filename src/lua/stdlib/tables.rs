//! Table functions that pay for each element. Each asks for a list's length once, since `__len` can lie.

use std::ffi::CStr;

use mlua::ffi::{LUA_TFUNCTION, LUA_TNUMBER, LUA_TSTRING, LUA_TTABLE, LUA_TUSERDATA};

use super::text::by_text_length;
use crate::lua::natives::Native;
use crate::lua::slow_instructions::comparison_cost;
use crate::lua::stack::Stack;

pub const BASE: &[(&CStr, Native)] = &[
    (c"setmetatable", set_metatable),
    (c"rawequal", |stack| unsafe { by_text_length(stack, 2, crate::lua::meter::BYTES_PER_INSTRUCTION) }),
    (c"rawget", |stack| unsafe { by_text_length(stack, 2, crate::lua::meter::BYTES_PER_INSTRUCTION) }),
    (c"rawset", |stack| unsafe { by_text_length(stack, 2, crate::lua::meter::BYTES_PER_INSTRUCTION) }),
];
pub const TABLE: &[(&CStr, Native)] = &[
    (c"concat", concat),
    (c"insert", insert),
    (c"move", move_range),
    (c"pack", pack),
    (c"remove", remove),
    (c"sort", sort),
    (c"unpack", unpack),
];

const LIST: i32 = 1;

unsafe fn set_metatable(stack: Stack) -> i32 {
    stack.charge(4);
    if stack.kind(2) == LUA_TTABLE {
        for (field, feature) in [("__gc", "finalisers"), ("__mode", "weak tables")] {
            stack.push_text(field.as_bytes());
            if stack.raw_get_by_key(2) {
                stack.raise(format_args!("scripts do not have {feature} ({field}): they would make replays differ"));
            }
            stack.pop(1);
        }
    }
    stack.call_original()
}

unsafe fn list_length(stack: Stack) -> i64 {
    if stack.kind(LIST) != LUA_TUSERDATA {
        stack.check_kind(LIST, LUA_TTABLE);
    }
    stack.length(LIST)
}

/// How many integers there are from `first` to `last`, up to far more than any budget.
fn span(first: i64, last: i64) -> usize {
    (i128::from(last) - i128::from(first) + 1).clamp(0, (usize::MAX >> 2) as i128) as usize
}

unsafe fn insert(stack: Stack) -> i32 {
    if stack.top() != 3 {
        return stack.call_original();
    }
    let end = list_length(stack).wrapping_add(1);
    let position = stack.check_integer(2);
    stack.check_argument((1..=end).contains(&position), 2, c"position out of bounds");
    stack.charge(span(position, end));
    for from in (position..end).rev() {
        stack.get(LIST, from);
        stack.set(LIST, from + 1);
    }
    stack.set(LIST, position);
    0
}

unsafe fn remove(stack: Stack) -> i32 {
    let length = list_length(stack);
    let position = stack.integer_or(2, length);
    let in_bounds = position == length || (position >= 1 && position - 1 <= length);
    stack.check_argument(in_bounds, 2, c"position out of bounds");
    stack.charge(span(position, length));
    stack.get(LIST, position);
    for to in position..length {
        stack.get(LIST, to + 1);
        stack.set(LIST, to);
    }
    stack.push_nil();
    stack.set(LIST, position.max(length));
    1
}

unsafe fn move_range(stack: Stack) -> i32 {
    stack.charge(span(stack.check_integer(2), stack.check_integer(3)));
    stack.call_original()
}

unsafe fn pack(stack: Stack) -> i32 {
    stack.charge(10 + stack.top() as usize);
    stack.call_original()
}

unsafe fn unpack(stack: Stack) -> i32 {
    stack.set_top(3);
    let last = if stack.is_absent(3) { stack.length(LIST) } else { stack.check_integer(3) };
    stack.push_integer(last);
    stack.replace(3);
    // Lua refuses more than a million results, with a better message than a spent budget's.
    stack.charge(span(stack.integer_or(2, 1), last).min(1_000_000));
    stack.call_original()
}

unsafe fn concat(stack: Stack) -> i32 {
    let length = list_length(stack);
    let separator = if stack.is_absent(2) { &[] } else { stack.check_text(2) };
    let first = stack.integer_or(3, 1);
    let last = stack.integer_or(4, length);
    stack.charge(6);
    stack.push_built(|text| {
        for position in first..=last {
            stack.get(LIST, position);
            if !matches!(stack.kind(-1), LUA_TSTRING | LUA_TNUMBER) {
                let kind = stack.type_name(-1);
                stack.raise(format_args!("invalid value ({kind}) at index {position} in table for 'concat'"));
            }
            text.add_top();
            if position < last && !separator.is_empty() {
                text.add(separator);
            }
        }
    });
    1
}

/// A stable merge sort. It always ends, and keeps every element, even if the comparator is inconsistent.
unsafe fn sort(stack: Stack) -> i32 {
    let length = list_length(stack).max(0);
    if !stack.is_absent(2) {
        stack.check_kind(2, LUA_TFUNCTION);
    }
    stack.set_top(2);
    stack.charge(12 + 2 * span(1, length));
    // The stack indices of two scratch lists. Each pass merges from one into the other.
    let (mut from, mut to) = (3, 4);
    stack.push_list(length);
    stack.push_list(length);
    for position in 1..=length {
        stack.get(LIST, position);
        stack.raw_set(from, position);
    }
    let mut width = 1;
    while width < length {
        for start in (1..=length).step_by(2 * width as usize) {
            merge(stack, from, to, [start, start + width, start + 2 * width].map(|edge| edge.min(length + 1)));
        }
        std::mem::swap(&mut from, &mut to);
        width *= 2;
    }
    for position in 1..=length {
        stack.raw_get(from, position);
        stack.set(LIST, position);
    }
    0
}

unsafe fn merge(stack: Stack, from: i32, to: i32, [start, middle, end]: [i64; 3]) {
    let (mut left, mut right) = (start, middle);
    stack.charge(3 * (end - start) as usize);
    for position in start..end {
        let take_right = left == middle || (right < end && comes_before(stack, from, right, left));
        let taken = if take_right { &mut right } else { &mut left };
        stack.raw_get(from, *taken);
        stack.raw_set(to, position);
        *taken += 1;
    }
}

unsafe fn comes_before(stack: Stack, list: i32, a: i64, b: i64) -> bool {
    let top = stack.top();
    stack.push_copy(2);
    stack.raw_get(list, a);
    stack.raw_get(list, b);
    let before = if stack.is_absent(2) {
        stack.charge(comparison_cost(stack, -2, -1));
        stack.is_less(-2, -1)
    } else {
        stack.call(2, 1);
        stack.is_truthy(-1)
    };
    stack.set_top(top);
    before
}
