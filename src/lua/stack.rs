//! Lua's C API, for library functions that mlua's callbacks are too slow for. Nothing outside `lua` sees it.
//!
//! # Safety
//!
//! Every method is `unsafe`, under the rules of a C function in Lua:
//! - The thread is alive and belongs to a metered state. An index refers to an existing value, which for a `raw_`
//!   method is a table.
//! - There is room for 20 more values, unless more is made.
//! - Errors leave by `longjmp`, so no value with a destructor may be alive across a call that can raise. Only methods
//!   that say "never raises" cannot.
//! - Borrowed text has an unchecked lifetime. It is valid while its string is on the stack, or in a table that is.
#![allow(unsafe_op_in_unsafe_fn, reason = "each body is under the rules above, as its caller is")]

use std::ffi::{CStr, c_int, c_void};
use std::{fmt, ptr, slice};

use mlua::Lua;
use mlua::ffi::{self, lua_State};

use super::meter::{Meter, Stop};
use super::natives::{self, Native};
use super::state::StateData;
use super::vm;

/// The registry's table of creation indices for plain C functions, which are not allocated and so have no header.
pub const PLAIN_FUNCTIONS: &CStr = c"plain functions";

/// A borrowed view of a value on the stack.
#[derive(Clone, Copy, PartialEq)]
pub enum StackValue<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    /// Any other value, identified by its creation index.
    Object(i64),
}

/// A Lua thread, and the stack of the function running in it.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Stack(pub(super) *mut lua_State);

/// Defines methods that are one use of the C API, with `$state` bound to the thread.
macro_rules! api {
    ($state:ident; $($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        impl Stack {
            $($(#[$doc])* #[inline] pub unsafe fn $name(self, $($arg: $type),*) $(-> $result)? {
                let $state = self.0;
                $body
            })*
        }
    };
}
pub(super) use api;

api! { state;
    fn top() -> c_int { ffi::lua_gettop(state) }
    fn set_top(top: c_int) { ffi::lua_settop(state, top) }
    fn make_room_for(count: c_int) { ffi::luaL_checkstack(state, count, c"too many values".as_ptr()) }
    /// Never raises.
    fn pop(count: c_int) { ffi::lua_pop(state, count) }
    fn insert(index: c_int) { ffi::lua_insert(state, index) }
    fn replace(index: c_int) { ffi::lua_replace(state, index) }
    fn kind(index: c_int) -> c_int { ffi::lua_type(state, index) }
    fn is_absent(index: c_int) -> bool { ffi::lua_type(state, index) <= ffi::LUA_TNIL }
    fn is_truthy(index: c_int) -> bool { ffi::lua_toboolean(state, index) != 0 }
    fn is_same(left: c_int, right: c_int) -> bool { ffi::lua_rawequal(state, left, right) != 0 }
    fn is_less(left: c_int, right: c_int) -> bool { ffi::lua_compare(state, left, right, ffi::LUA_OPLT) != 0 }
    fn type_name(index: c_int) -> &'static str {
        CStr::from_ptr(ffi::luaL_typename(state, index)).to_str().unwrap_or("?")
    }

    fn check_any(index: c_int) { ffi::luaL_checkany(state, index) }
    fn check_kind(index: c_int, kind: c_int) { ffi::luaL_checktype(state, index, kind) }
    fn check_integer(index: c_int) -> i64 { ffi::luaL_checkinteger(state, index) }
    fn check_number(index: c_int) -> f64 { ffi::luaL_checknumber(state, index) }
    fn as_integer(index: c_int) -> Option<i64> {
        let mut is_integer = 0;
        let value = ffi::lua_tointegerx(state, index, &mut is_integer);
        if is_integer != 0 { Some(value) } else { None }
    }
    fn integer_or(index: c_int, default: i64) -> i64 { ffi::luaL_optinteger(state, index, default) }
    fn check_argument(holds: bool, index: c_int, problem: &CStr) {
        ffi::luaL_argcheck(state, holds.into(), index, problem.as_ptr())
    }

    /// Never raises.
    fn push_copy(index: c_int) { ffi::lua_pushvalue(state, index) }
    fn push_nil() { ffi::lua_pushnil(state) }
    fn push_boolean(value: bool) { ffi::lua_pushboolean(state, value.into()) }
    fn push_integer(value: i64) { ffi::lua_pushinteger(state, value) }
    fn push_number(value: f64) { ffi::lua_pushnumber(state, value) }
    fn push_text(text: &[u8]) { ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len()); }
    fn push_list(length: i64) { ffi::lua_createtable(state, length.clamp(0, c_int::MAX.into()) as c_int, 0) }
    fn push_registered(name: &CStr) { ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, name.as_ptr()); }
    /// Pushes nothing if the value has no such field.
    fn push_metafield(index: c_int, name: &CStr) -> bool {
        ffi::luaL_getmetafield(state, index, name.as_ptr()) != ffi::LUA_TNIL
    }
    fn push_standard_text(index: c_int) { ffi::luaL_tolstring(state, index, ptr::null_mut()); }
    /// Makes a function of `native` and the top `captured` values.
    fn push_native(native: Native, captured: c_int) {
        ffi::lua_pushlightuserdata(state, native as *mut c_void);
        ffi::lua_insert(state, -captured - 1);
        ffi::lua_pushcclosure(state, natives::call, captured + 1)
    }

    fn length(index: c_int) -> i64 { ffi::luaL_len(state, index) }
    fn get(list: c_int, position: i64) { vm::pillbox_check_time(state); ffi::lua_geti(state, list, position); }
    fn set(list: c_int, position: i64) { ffi::lua_seti(state, list, position) }
    fn get_by_key(table: c_int) { ffi::lua_gettable(state, table); }
    fn raw_length(table: c_int) -> i64 { ffi::lua_rawlen(state, table) as i64 }
    /// Never raises.
    fn raw_get(list: c_int, position: i64) { ffi::lua_rawgeti(state, list, position); }
    /// Never raises within the length that the list was made with.
    fn raw_set(list: c_int, position: i64) { ffi::lua_rawseti(state, list, position) }
    /// Returns whether the value is other than nil.
    fn raw_get_by_key(table: c_int) -> bool { ffi::lua_rawget(state, table) != ffi::LUA_TNIL }
    fn raw_set_by_key(table: c_int) { ffi::lua_rawset(state, table) }
    /// Never raises if the table is not changed during the traversal.
    fn raw_next(table: c_int) -> bool { ffi::lua_next(state, table) != 0 }

    fn call(arguments: c_int, results: c_int) { ffi::lua_call(state, arguments, results) }
    /// Runs the standard function that this native replaced, in the same frame so that its errors read as usual.
    fn call_original() -> c_int { ffi::lua_tocfunction(state, Stack::captured(1)).map_or(0, |stock| stock(state)) }
    /// Raises the value on top of the stack.
    fn throw() -> ! { ffi::lua_error(state) }
    fn has_caller_at(level: c_int) -> bool { ffi::lua_getstack(state, level, &mut std::mem::zeroed()) != 0 }
    /// Never raises: errors in finalisers are warnings.
    fn collect_garbage() { ffi::lua_gc(state, ffi::LUA_GCCOLLECT); }

    fn countdown() -> c_int { *vm::pillbox_countdown(state) }
    fn replace_countdown(count: c_int) -> c_int { vm::pillbox_countdown(state).replace(count) }
    /// Returns true if the running function is written in Lua.
    fn is_in_lua() -> bool { vm::pillbox_is_in_lua(state) != 0 }
    /// About how many slots a table has, in use or not.
    fn capacity(table: c_int) -> usize { vm::pillbox_capacity(state, table) }
    /// Pushes the name of the calling function's chunk.
    fn push_callers_source() {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        let found = ffi::lua_getstack(state, 1, &mut frame) != 0 && ffi::lua_getinfo(state, c"S".as_ptr(), &mut frame) != 0;
        ffi::lua_pushstring(state, if found { frame.source } else { ptr::null() });
    }
}

impl Stack {
    /// The chunk name and line of the innermost function that belongs to a script. Never raises.
    pub unsafe fn script_line(self) -> Option<(String, u32)> {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        (0..4).find_map(|level| {
            let found = ffi::lua_getstack(self.0, level, &mut frame) != 0
                && ffi::lua_getinfo(self.0, c"Sl".as_ptr(), &mut frame) != 0;
            if !found {
                return None;
            }
            let chunk = CStr::from_ptr(frame.source).to_str().ok()?.strip_prefix('@')?;
            Some((chunk.to_owned(), frame.currentline.try_into().ok()?))
        })
    }

    /// The thread that mlua is working in.
    #[inline]
    pub fn of(lua: &Lua) -> Stack {
        Stack(lua.exec_raw_lua(|raw| raw.state()))
    }

    /// The index of a native's captured value, counted from 1.
    pub const fn captured(number: c_int) -> c_int {
        ffi::LUA_REGISTRYINDEX - 1 - number
    }

    /// The result lives as long as the Lua state. Panics if the state does not belong to a sandbox.
    #[inline]
    pub unsafe fn state_data<'a>(self) -> &'a StateData {
        ffi::lua_getextraspace(self.0).cast::<*const StateData>().read().as_ref().expect("every state is a sandbox's")
    }

    #[inline]
    pub unsafe fn meter<'a>(self) -> &'a Meter {
        &self.state_data().meter
    }

    /// Never raises: each value is read as the type that it has, so nothing is converted.
    #[inline]
    pub unsafe fn item<'a>(self, index: c_int) -> StackValue<'a> {
        match self.kind(index) {
            ffi::LUA_TNONE | ffi::LUA_TNIL => StackValue::Nil,
            ffi::LUA_TBOOLEAN => StackValue::Boolean(self.is_truthy(index)),
            ffi::LUA_TNUMBER if ffi::lua_isinteger(self.0, index) != 0 => {
                StackValue::Integer(self.check_integer(index))
            }
            ffi::LUA_TNUMBER => StackValue::Float(self.check_number(index)),
            ffi::LUA_TSTRING => StackValue::Text(self.check_text(index)),
            _ => StackValue::Object(self.creation_index(index)),
        }
    }

    /// A number that orders objects by when they were created. Never raises.
    pub unsafe fn creation_index(self, index: c_int) -> i64 {
        let creation_index = vm::pillbox_creation_index(self.0, index);
        if creation_index > 0 {
            return creation_index;
        }
        self.push_copy(index);
        self.push_registered(PLAIN_FUNCTIONS);
        self.insert(-2);
        self.raw_get_by_key(-2);
        let place = self.as_integer(-1).unwrap_or(0);
        self.pop(2);
        place
    }

    /// The string at `index`. A number there is turned into one.
    #[inline]
    pub unsafe fn check_text<'a>(self, index: c_int) -> &'a [u8] {
        let mut length = 0;
        slice::from_raw_parts(ffi::luaL_checklstring(self.0, index, &mut length).cast(), length)
    }

    /// Pays from the run's budget, or raises.
    #[inline]
    pub unsafe fn charge(self, instructions: usize) {
        if let Err(stop) = self.meter().charge(instructions as u64) {
            self.raise_stop(1, stop);
        }
    }

    /// Raises a message with the caller's script and line.
    #[cold]
    pub unsafe fn raise(self, message: impl fmt::Display + Copy) -> ! {
        self.raise_at(1, || message.to_string())
    }

    /// Stops the run, blaming the function `level` calls up.
    #[cold]
    pub unsafe fn raise_stop(self, level: c_int, stop: Stop) -> ! {
        self.raise_at(level, || self.meter().explain(self.meter().halt(stop)))
    }

    unsafe fn raise_at(self, level: c_int, message: impl FnOnce() -> String + Copy) -> ! {
        // The `String` must be gone before anything can raise.
        let mut text = [0; 256];
        let mut length = 0;
        for (to, from) in text.iter_mut().zip(message().bytes()) {
            *to = from;
            length += 1;
        }
        ffi::luaL_where(self.0, level);
        self.push_text(&text[..length]);
        ffi::lua_concat(self.0, 2);
        self.throw()
    }
}
