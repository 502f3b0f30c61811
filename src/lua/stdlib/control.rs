//! Protected calls and coroutines. Scripts cannot catch a stop with them, and they get the API's errors as plain
//! strings.

use std::ffi::CStr;

use mlua::ffi::{self, LUA_TFUNCTION, LUA_TUSERDATA};
use mlua::{Lua, Value};

use crate::lua::Sandbox;
use crate::lua::natives::{self, Native};
use crate::lua::stack::Stack;
use crate::lua::vm::stop_panic;

pub const BASE: &[(&CStr, Native)] = &[(c"pcall", pcall), (c"xpcall", xpcall)];
pub const COROUTINE: &[(&CStr, Native)] =
    &[(c"create", create), (c"wrap", wrap), (c"resume", resume), (c"close", close)];

const ERROR_TO_STRING: &CStr = c"plain error";

// Prices, in instructions.
const PROTECTION_COST: usize = 4;
const CATCH_COST: usize = 100;
const API_ERROR_COST: usize = 2000;
const CREATE_COST: usize = 60;
const SWITCH_COST: usize = 12;

pub fn prepare(lua: &Lua) -> mlua::Result<()> {
    let plain = lua.create_function(|lua, value: Value| match value {
        Value::Error(error) => lua.pack(Sandbox::of(lua).caught_text(&error)),
        other => Ok(other),
    })?;
    natives::register(lua, ERROR_TO_STRING, plain)
}

/// Turns an error object of mlua's on top of the stack into a string.
pub unsafe fn error_to_string(stack: Stack) {
    if stack.kind(-1) == LUA_TUSERDATA {
        stack.push_registered(ERROR_TO_STRING);
        stack.insert(-2);
        stack.call(1, 1);
    }
}

/// Charges for catching the error on top of the stack, and converts it for the script. A stop is raised again instead.
unsafe fn prepare_caught_error(stack: Stack) {
    if stack.meter().stopped().is_some() {
        stack.throw();
    }
    stack.charge(CATCH_COST);
    if stack.kind(-1) == LUA_TUSERDATA {
        // mlua has made a traceback, which takes longer the deeper the stack is.
        let depth = (4..20).map(|power| 1 << power).take_while(|&level| stack.has_caller_at(level)).last();
        stack.charge(API_ERROR_COST + 32 * depth.unwrap_or(0) as usize);
        error_to_string(stack);
    }
}

/// Returns `false` and the error on top of the stack.
unsafe fn caught(stack: Stack) -> i32 {
    prepare_caught_error(stack);
    stack.push_boolean(false);
    stack.insert(-2);
    2
}

/// Ends a native with a call that may yield. The results are all values above the first `below`.
unsafe fn call_protected(stack: Stack, arguments: i32, handler: i32, below: ffi::lua_KContext) -> i32 {
    unsafe fn finish(stack: Stack, status: i32, below: ffi::lua_KContext) -> i32 {
        if stack.succeeded(status) { stack.top() - below as i32 } else { caught(stack) }
    }
    unsafe extern "C-unwind" fn after_yield(state: *mut ffi::lua_State, status: i32, below: ffi::lua_KContext) -> i32 {
        stop_panic(|| finish(Stack(state), status, below))
    }
    finish(stack, ffi::lua_pcallk(stack.0, arguments, ffi::LUA_MULTRET, handler, below, Some(after_yield)), below)
}

unsafe fn pcall(stack: Stack) -> i32 {
    stack.check_any(1);
    stack.charge(PROTECTION_COST);
    stack.push_boolean(true);
    stack.insert(1);
    call_protected(stack, stack.top() - 2, 0, 0)
}

unsafe fn xpcall(stack: Stack) -> i32 {
    stack.check_kind(2, LUA_TFUNCTION);
    stack.charge(3 * PROTECTION_COST);
    let arguments = stack.top() - 2;
    stack.push_copy(2);
    stack.push_native(message_handler, 1);
    stack.replace(2);
    stack.push_boolean(true);
    stack.insert(3);
    stack.push_copy(1);
    stack.insert(4);
    call_protected(stack, arguments, 2, 2)
}

/// Wraps a script's message handler. The handler must not see a stop, because it would run inside the hook, unmetered.
unsafe fn message_handler(stack: Stack) -> i32 {
    if stack.meter().stopped().is_none() {
        prepare_caught_error(stack);
        stack.push_copy(Stack::captured(1));
        stack.insert(-2);
        stack.call(1, 1);
    }
    1
}

unsafe fn create(stack: Stack) -> i32 {
    stack.charge(CREATE_COST);
    stack.call_original()
}

unsafe fn resume(stack: Stack) -> i32 {
    let thread = stack.thread(1);
    stack.charge(SWITCH_COST);
    let Some(results) = stack.resume(thread, stack.top() - 1) else { return caught(stack) };
    stack.push_boolean(true);
    stack.insert(-results - 1);
    results + 1
}

unsafe fn wrap(stack: Stack) -> i32 {
    stack.check_kind(1, LUA_TFUNCTION);
    stack.charge(CREATE_COST);
    stack.push_thread(1);
    stack.push_native(resume_wrapped, 1);
    1
}

unsafe fn resume_wrapped(stack: Stack) -> i32 {
    let thread = stack.thread(Stack::captured(1));
    stack.charge(SWITCH_COST);
    stack.resume(thread, stack.top()).unwrap_or_else(|| {
        if thread.has_failed() && stack.meter().stopped().is_none() {
            stack.close(thread);
        }
        stack.throw()
    })
}

unsafe fn close(stack: Stack) -> i32 {
    let thread = stack.thread(1);
    stack.charge(SWITCH_COST);
    if thread.is_active() {
        stack.raise(if thread == stack {
            "cannot close a running coroutine"
        } else {
            "cannot close a normal coroutine"
        });
    }
    if !stack.close(thread) {
        return caught(stack);
    }
    stack.push_boolean(true);
    1
}
