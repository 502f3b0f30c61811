//! The calls between Rust and Lua's virtual machine that go beyond the C API. `c/` has the C side.
//!
//! A panic in a function that Lua calls ends the process there, and never unwinds through C. So such a function is
//! `extern "C"`, or if it may raise one of Lua's errors, which leave by `longjmp`, it does its work in [`stop_panic`].

use std::ffi::{c_int, c_void};

use mlua::ffi::lua_State;

use super::meter::Stop;
use super::stack::Stack;

unsafe extern "C" {
    /// mlua declares this only for a Lua that it has built itself.
    pub fn lua_closethread(thread: *mut lua_State, from: *mut lua_State) -> c_int;

    pub fn pillbox_countdown(state: *mut lua_State) -> *mut c_int;
    /// Returns whether hooks were allowed before.
    pub fn pillbox_allow_hook(state: *mut lua_State, allowed: c_int) -> c_int;
    pub fn pillbox_is_in_lua(state: *mut lua_State) -> c_int;
    pub fn pillbox_stack_block(state: *mut lua_State) -> *const c_void;
    pub fn pillbox_header_bytes(state: *mut lua_State) -> usize;
    pub safe fn pillbox_string_length(block: usize) -> usize;
    pub fn pillbox_creation_index(state: *mut lua_State, index: c_int) -> i64;
    pub fn pillbox_honour_mode(state: *mut lua_State, index: c_int);
    pub fn pillbox_capacity(state: *mut lua_State, index: c_int) -> usize;
    pub fn pillbox_next_instruction(state: *mut lua_State) -> u32;
    pub fn pillbox_varargs(state: *mut lua_State) -> c_int;
    pub fn pillbox_number_text(number: f64, text: *mut u8, size: usize) -> c_int;
    pub fn pillbox_set_script_key(
        state: *mut lua_State,
        index: c_int,
        key: u64,
        visit: Option<unsafe extern "C" fn(data: *mut c_void, line: c_int)>,
        data: *mut c_void,
    );
    pub fn pillbox_function_key(state: *mut lua_State, index: c_int) -> u64;
    pub fn pillbox_running_key(state: *mut lua_State) -> u64;
    #[cfg(not(target_family = "wasm"))]
    pub fn pillbox_call_depth(state: *mut lua_State, limit: c_int) -> c_int;
    pub fn pillbox_main_thread(state: *mut lua_State) -> *mut lua_State;
}

unsafe extern "C-unwind" {
    pub fn pillbox_check_time(state: *mut lua_State);
}

#[cfg(not(target_os = "emscripten"))]
pub extern "C" fn stop_panic<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Here `longjmp` is an exception, which `extern "C"` would stop too.
#[cfg(target_os = "emscripten")]
pub fn stop_panic<T>(work: impl FnOnce() -> T) -> T {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| std::process::abort())
}

/// Correctly rounded, and so the same on every platform.
#[unsafe(no_mangle)]
extern "C" fn pillbox_pow(base: f64, exponent: f64) -> f64 {
    pxfm::f_pow(base, exponent)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_poll(stack: Stack) -> c_int {
    // SAFETY: Lua calls this with a running thread of a metered state.
    unsafe { stack.meter() }.check_time().into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_is_out_of_time(stack: Stack) -> c_int {
    // SAFETY: as above.
    let meter = unsafe { stack.meter() };
    (meter.is_running() && meter.stopped() == Some(Stop::Time)).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_raised(stack: Stack) {
    // SAFETY: as above. The thread's calls are still in place, since Lua has not begun to unwind them.
    unsafe { super::observer::report_raise(stack) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn pillbox_raise_if_out_of_time(stack: Stack) {
    // SAFETY: as above, and at a place where Lua's own code may raise.
    stop_panic(|| unsafe {
        if stack.meter().check_time() {
            stack.raise_stop(1, Stop::Time);
        }
    })
}
