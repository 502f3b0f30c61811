//! String functions that pay for their bytes, and text that holds no addresses.

use std::ffi::CStr;
use std::io::Write;

use super::control;
use crate::lua::describe::{Describer, Detail};
use crate::lua::limits::MEMORY_LIMIT;
use crate::lua::meter::Stop;
use crate::lua::natives::Native;
use crate::lua::slow_instructions::conversion_cost;
use crate::lua::stack::{Stack, StackValue};
use crate::lua::{observer, printable};

pub const BASE: &[(&CStr, Native)] = &[(c"print", print), (c"tostring", to_string), (c"tonumber", priced_as_parsing)];
pub const STRING: &[(&CStr, Native)] = &[
    (c"byte", byte),
    (c"char", priced_by_arguments),
    (c"format", format),
    (c"lower", priced_as_mapping),
    (c"pack", pack),
    (c"packsize", packed_size),
    (c"rep", repeat),
    (c"reverse", priced_as_mapping),
    (c"sub", slice),
    (c"unpack", unpack),
    (c"upper", priced_as_mapping),
];
pub const UTF8: &[(&CStr, Native)] =
    &[(c"char", utf8_char), (c"codepoint", utf8_scan::<1>), (c"len", utf8_scan::<{ -1 }>), (c"offset", utf8_offset)];
/// The metamethods that convert strings to numbers in arithmetic.
pub const ARITHMETIC: &[(&CStr, Native)] = &[
    (c"__add", priced_as_parsing),
    (c"__sub", priced_as_parsing),
    (c"__mul", priced_as_parsing),
    (c"__div", priced_as_parsing),
    (c"__idiv", priced_as_parsing),
    (c"__mod", priced_as_parsing),
    (c"__pow", priced_as_parsing),
    (c"__unm", priced_as_parsing),
];

/// Each chunk's globals, by its name.
pub const ENVIRONMENTS: &CStr = c"environments";

/// A hook can print ten thousand lines: plenty to debug with, too few to swamp a terminal.
const PRINT_COST: usize = 1000;
const PRINT_COST_PER_BYTE: usize = 4;

unsafe fn text_length(stack: Stack, index: i32) -> usize {
    if let StackValue::Text(text) = stack.item(index) { text.len() } else { 0 }
}

/// Calls the standard function at a price set by the length of one argument.
pub unsafe fn by_text_length(stack: Stack, index: i32, bytes_per_instruction: usize) -> i32 {
    stack.charge(text_length(stack, index) / bytes_per_instruction);
    stack.call_original()
}

/// Finds a method that strings lack in the calling script's own `string`.
pub unsafe fn added_method(stack: Stack) -> i32 {
    stack.set_top(2);
    stack.push_registered(ENVIRONMENTS);
    stack.push_callers_source();
    let found = stack.raw_get_by_key(3) && {
        stack.push_text(b"string");
        stack.raw_get_by_key(4) && stack.kind(5) == mlua::ffi::LUA_TTABLE
    };
    stack.push_copy(2);
    i32::from(found && stack.raw_get_by_key(5))
}

unsafe fn priced_as_mapping(stack: Stack) -> i32 {
    stack.charge(4);
    by_text_length(stack, 1, 4)
}

unsafe fn priced_as_parsing(stack: Stack) -> i32 {
    stack.charge(8 + text_length(stack, 2));
    by_text_length(stack, 1, 1)
}

unsafe fn priced_by_arguments(stack: Stack) -> i32 {
    stack.charge(stack.top() as usize);
    stack.call_original()
}

/// Clamps a position to 32 bits. Lua casts it to the size of a pointer, so a huge one would wrap on a 32-bit machine.
unsafe fn narrow_position(stack: Stack, index: i32) {
    if let Some(far) = stack.as_integer(index).filter(|&position| i32::try_from(position).is_err()) {
        stack.push_integer(far.signum() * i64::from(i32::MAX));
        stack.replace(index);
    }
}

unsafe fn slice(stack: Stack) -> i32 {
    narrow_position(stack, 2);
    narrow_position(stack, 3);
    stack.call_original()
}

unsafe fn byte(stack: Stack) -> i32 {
    let results = slice(stack);
    stack.charge(results as usize);
    results
}

/// Rewrites a `string.pack` format so that sizes that depend on the platform are those of 64-bit Linux.
unsafe fn fix_sizes(stack: Stack) {
    let layout = stack.check_text(1);
    let explicit = |at: usize| match (layout[at], layout.get(at + 1).is_some_and(u8::is_ascii_digit)) {
        (b'l', _) => &b"i8 "[..],
        (b'L' | b'T', _) => b"I8 ",
        (b's', false) => b"s8",
        (b'!', false) => b"!8",
        _ => &layout[at..=at],
    };
    if (0..layout.len()).any(|at| explicit(at).len() > 1) {
        let fixed: Vec<u8> = (0..layout.len()).flat_map(explicit).copied().collect();
        stack.meter().without_memory_limit(|| stack.push_text(&fixed));
        stack.replace(1);
    }
}

unsafe fn packed_size(stack: Stack) -> i32 {
    stack.charge(8 + text_length(stack, 2) + text_length(stack, 1));
    fix_sizes(stack);
    stack.call_original()
}

/// Pushes a value as text. Objects without `__tostring` are shown by their type alone.
unsafe fn push_as_text(stack: Stack, index: i32) {
    stack.push_copy(index);
    control::error_to_string(stack);
    stack.charge(4 + conversion_cost(stack.item(-1)));
    match stack.item(-1) {
        StackValue::Object(..) if !stack.push_metafield(-1, c"__tostring") => {
            stack.push_text(stack.type_name(-1).as_bytes())
        }
        StackValue::Object(..) => {
            stack.pop(1);
            stack.push_standard_text(-1);
        }
        _ => stack.push_standard_text(-1),
    }
    stack.replace(-2);
}

unsafe fn to_string(stack: Stack) -> i32 {
    stack.check_any(1);
    push_as_text(stack, 1);
    1
}

/// A table is paid for as the word "table", so that showing its contents costs an old replay nothing more.
unsafe fn print(stack: Stack) -> i32 {
    let count = stack.top();
    stack.push_built(|line| {
        for index in 1..=count {
            line.add(if index > 1 { b"\t" } else { b"" });
            push_as_text(stack, index);
            if !is_plain_table(stack, index) {
                stack.push_copy(-1);
                stack.replace(index);
            }
            line.add_top();
        }
        line.add(b"\n");
    });
    stack.charge(PRINT_COST + PRINT_COST_PER_BYTE * stack.check_text(-1).len());
    if !stack.meter().muted.get() {
        write_line(stack, count);
    }
    0
}

unsafe fn is_plain_table(stack: Stack, index: i32) -> bool {
    let has_own_text = stack.push_metafield(index, c"__tostring");
    stack.pop(has_own_text.into());
    !has_own_text && stack.kind(index) == mlua::ffi::LUA_TTABLE
}

/// Prints the first `count` values, which are strings and tables. Never raises.
unsafe fn write_line(stack: Stack, count: i32) {
    let mut describer = Describer::new(stack, Detail::Full);
    let text_of = |index| match stack.item(index) {
        StackValue::Text(text) => String::from_utf8_lossy(text).into_owned(),
        _ => describer.describe(index),
    };
    let line = printable(&(1..=count).map(text_of).collect::<Vec<_>>().join("\t"));
    if !observer::report_print(&line) {
        // A closed stderr must not fail the script.
        let _ = std::io::stderr().write_all((line + "\n").as_bytes());
    }
}

unsafe fn format(stack: Stack) -> i32 {
    let template = stack.check_text(1);
    stack.charge(6 + template.len() / 4);
    let mut bytes = template.iter();
    let mut index = 1;
    while index < stack.top() && bytes.any(|&byte| byte == b'%') {
        let conversion = bytes.find(|byte| !b"-+ #0123456789.".contains(byte));
        index += i32::from(conversion != Some(&b'%'));
        match conversion {
            Some(b'%') => {}
            Some(b'p') => stack.raise("scripts do not have '%p': addresses would make replays differ"),
            Some(b's') => {
                push_as_text(stack, index);
                stack.replace(index);
                stack.charge(text_length(stack, index) / 16);
            }
            Some(b'f' | b'F' | b'e' | b'E' | b'g' | b'G') => {
                // Every digit before the point is worked out.
                stack.charge(40 + 2 * libm::ilogb(stack.check_number(index)).clamp(0, 1024) as usize);
            }
            _ => stack.charge(12 + 4 * text_length(stack, index)),
        }
    }
    let results = stack.call_original();
    stack.charge(text_length(stack, -1).min(100 * index as usize) / 2);
    results
}

unsafe fn repeat(stack: Stack) -> i32 {
    let text = stack.check_text(1);
    let count = usize::try_from(stack.check_integer(2).max(0)).unwrap_or(usize::MAX);
    let separator = if stack.is_absent(3) { &[] } else { stack.check_text(3) };
    let total = (text.len() + separator.len()).saturating_mul(count).saturating_sub(separator.len());
    if total > MEMORY_LIMIT {
        stack.raise_stop(1, Stop::Memory);
    }
    stack.charge(6);
    stack.push_built(|result| {
        if count > 0 {
            result.add(text);
        }
        if count > 1 {
            result.add(separator);
            result.repeat_to(total);
        }
    });
    1
}

unsafe fn pack(stack: Stack) -> i32 {
    // A size in the format, as in "c1000", is padded out byte by byte.
    let layout = stack.check_text(1);
    stack.charge(6 + 2 * layout.len());
    let size = |digits: &[u8]| {
        digits.iter().fold(0, |size: u32, digit| size.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
    };
    for digits in layout.split(|byte| !byte.is_ascii_digit()) {
        stack.charge(size(digits) as usize / 4);
    }
    stack.charge((2..=stack.top()).map(|index| text_length(stack, index) / 16).sum());
    fix_sizes(stack);
    stack.call_original()
}

unsafe fn unpack(stack: Stack) -> i32 {
    // The search for the end of a "z" string may fail, and then no new string pays for it.
    if stack.check_text(1).contains(&b'z') {
        let data = stack.check_text(2);
        stack.charge(data.iter().rev().take_while(|&&byte| byte != 0).count() / 16);
    }
    stack.charge(6 + 2 * text_length(stack, 1));
    // Grow the stack in one step, or the meter would mistake its repeated growth for endless recursion.
    stack.make_room_for(text_length(stack, 1).min(500_000) as i32);
    narrow_position(stack, 3);
    fix_sizes(stack);
    stack.call_original()
}

unsafe fn utf8_char(stack: Stack) -> i32 {
    stack.charge(4 * stack.top() as usize);
    stack.call_original()
}

/// A position that may count from the end, kept inside a text of `length` bytes.
fn position_in(length: usize, position: i64) -> usize {
    let length = length as i64;
    (if position < 0 { length + position + 1 } else { position }).clamp(0, length) as usize
}

/// For functions that read from one position to another, which defaults to the end or (if 1) to the first.
unsafe fn utf8_scan<const DEFAULT_END: i64>(stack: Stack) -> i32 {
    let length = stack.check_text(1).len();
    let first = stack.integer_or(2, 1);
    let last = stack.integer_or(3, if DEFAULT_END < 0 { DEFAULT_END } else { first });
    stack.charge(2 + position_in(length, last).saturating_sub(position_in(length, first)) / 2);
    stack.call_original()
}

unsafe fn utf8_offset(stack: Stack) -> i32 {
    let length = stack.check_text(1).len();
    let start = position_in(length, stack.integer_or(3, if stack.check_integer(2) < 0 { -1 } else { 1 }));
    let results = stack.call_original();
    let walked = if let StackValue::Integer(end) = stack.item(-1) { start.abs_diff(end as usize) } else { length };
    stack.charge(2 + walked / 4);
    results
}
