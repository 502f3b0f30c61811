//! Prices for the VM instructions whose time depends on their operands.
//!
//! The meter samples one instruction in every 100 to 227. After a slow one, it inspects every instruction for a while.
//! So a loop of slow instructions pays in full, and other code runs at full speed.
#![allow(unsafe_op_in_unsafe_fn, reason = "all of it is under the rules in `stack.rs`")]

use std::ffi::CStr;

use super::meter::BYTES_PER_INSTRUCTION;
use super::stack::{Stack, StackValue};
use super::vm;

// `c/accessors.h` checks these opcodes, and the positions of the operands, against Lua's.
const GET_TABLE: u32 = 12;
const GET_INDEX: u32 = 13;
const GET_FIELD: u32 = 14;
const SET_TABLE: u32 = 16;
const SET_INDEX: u32 = 17;
const SET_FIELD: u32 = 18;
const METHOD: u32 = 20;
const CONCAT: u32 = 53;
const EQUAL: u32 = 57;
const LESS: u32 = 58;
const LESS_OR_EQUAL: u32 = 59;
const EQUAL_CONSTANT: u32 = 60;
const CALL: u32 = 68;
const TAIL_CALL: u32 = 69;
const RETURN: u32 = 70;
const VARARG: u32 = 80;

/// Work worth less than this many instructions is not charged.
const NEGLIGIBLE: usize = 8;
/// Lua gives up on a chain of metatables this long.
const MAX_CHAIN: usize = 2000;

/// What the instruction that `thread` is about to execute costs, beyond the usual one.
pub unsafe fn surcharge(thread: Stack) -> u64 {
    if !thread.is_in_lua() {
        return 0;
    }
    let instruction = vm::pillbox_next_instruction(thread.0);
    let [a, b, c] = [7, 16, 24].map(|shift| (instruction >> shift & 0xff) as i32);
    let text_length =
        |register: i32| if let StackValue::Text(text) = thread.item(register + 1) { text.len() } else { 0 };
    let cost = match instruction & 0x7f {
        EQUAL if text_length(a) == text_length(b) => text_length(a) / BYTES_PER_INSTRUCTION,
        EQUAL_CONSTANT => text_length(a) / BYTES_PER_INSTRUCTION,
        LESS | LESS_OR_EQUAL => comparison_cost(thread, a + 1, b + 1),
        GET_TABLE => text_length(c) / BYTES_PER_INSTRUCTION + metatable_chain_cost(thread, b + 1, c"__index"),
        SET_TABLE => text_length(b) / BYTES_PER_INSTRUCTION + metatable_chain_cost(thread, a + 1, c"__newindex"),
        GET_INDEX | GET_FIELD | METHOD => metatable_chain_cost(thread, b + 1, c"__index"),
        SET_INDEX | SET_FIELD => metatable_chain_cost(thread, a + 1, c"__newindex"),
        CONCAT => (a..a + b).map(|register| conversion_cost(thread.item(register + 1))).sum(),
        CALL | TAIL_CALL | RETURN if b == 0 => (thread.top() - a).max(0) as usize / 8,
        VARARG if c == 0 => vm::pillbox_varargs(thread.0) as usize / 2,
        _ => 0,
    };
    if cost < NEGLIGIBLE { 0 } else { cost as u64 }
}

/// The price of turning a value into text.
pub fn conversion_cost(item: StackValue) -> usize {
    match item {
        StackValue::Integer(_) => 30,
        StackValue::Float(_) => 50,
        _ => 0,
    }
}

/// The price of `<`. Lua compares strings piece by piece between zero bytes, which is far slower than copying.
pub unsafe fn comparison_cost(stack: Stack, left: i32, right: i32) -> usize {
    match (stack.item(left), stack.item(right)) {
        (StackValue::Text(left), StackValue::Text(right)) => {
            left.iter().zip(right).take_while(|(a, b)| a == b).count() / 2
        }
        _ => 0,
    }
}

/// The price of the chain of metatables that a lookup may have to follow.
unsafe fn metatable_chain_cost(thread: Stack, index: i32, event: &CStr) -> usize {
    if !thread.push_metafield(index, event) {
        return 0;
    }
    let mut length = 0;
    while length < MAX_CHAIN && thread.push_metafield(-1, event) {
        thread.replace(-2);
        length += 1;
    }
    thread.pop(1);
    if length < NEGLIGIBLE { 0 } else { 4 * length }
}
