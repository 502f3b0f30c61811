//! Natives: Rust functions that work directly on Lua's stack, and how they become Lua functions.

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi::{self, lua_State};
use mlua::{Function, IntoLua, IntoLuaMulti, Lua, Table};

use super::stack::Stack;
use super::vm::stop_panic;

/// A native takes its arguments from the stack, under the rules in `stack.rs`, and returns how many results it left
/// there.
pub type Native = unsafe fn(Stack) -> c_int;

pub unsafe extern "C-unwind" fn call(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this with the running thread. Only `Stack::push_native` makes closures of `call`, and it puts
    // a `Native` in this upvalue.
    stop_panic(|| unsafe {
        std::mem::transmute::<*mut c_void, Native>(ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)))(Stack(state))
    })
}

/// # Safety
///
/// `native` must be sound with these captured values, whatever its arguments.
pub unsafe fn function(lua: &Lua, native: Native, captured: impl IntoLuaMulti) -> mlua::Result<Function> {
    // SAFETY: mlua protects the call, and the captured values are all that is on the stack.
    unsafe { lua.exec_raw(captured, |state| Stack(state).push_native(native, ffi::lua_gettop(state))) }
}

/// Replaces functions of a library.
///
/// # Safety
///
/// Each native must be sound with the function that it replaces as its one captured value.
pub unsafe fn replace(lua: &Lua, library: &Table, functions: &[(&CStr, Native)]) -> mlua::Result<()> {
    // SAFETY: mlua protects the call, the table is at index 1, and the closure owns nothing.
    unsafe {
        lua.exec_raw(library, |state| {
            for &(name, native) in functions {
                ffi::lua_getfield(state, 1, name.as_ptr());
                Stack(state).push_native(native, 1);
                ffi::lua_setfield(state, 1, name.as_ptr());
            }
        })
    }
}

/// Stores a value in the registry, where natives can get it with [`Stack::push_registered`].
pub fn register(lua: &Lua, name: &CStr, value: impl IntoLua) -> mlua::Result<()> {
    lua.set_named_registry_value(&name.to_string_lossy(), value)
}
