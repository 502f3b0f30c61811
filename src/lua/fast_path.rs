//! Fast paths for API functions. A fast path handles the usual arguments directly on the stack. It leaves every other
//! call to the general function, so that error messages are written in one place.

use std::ffi::{CStr, c_int};

use mlua::{Function, Lua, ffi};

use super::data::{self, Data, STACK_SLOTS};
use super::natives;
use super::stack::{Stack, StackValue};

pub trait FastPath {
    /// Returns the call's price if it has replied, or `None` to leave the call to the general function.
    fn answer(call: &mut Call) -> Option<u64>;
}

/// A call in progress. Nothing is popped during it, so values borrowed from it stay valid until it ends.
pub struct Call {
    stack: Stack,
    arguments: c_int,
    replies: c_int,
}

impl Call {
    /// The index of an argument, from 1, if it was given and there is room to work on it.
    #[inline]
    fn index(&self, argument: u8) -> Option<c_int> {
        // SAFETY: the thread is running this call.
        let has_room = unsafe { self.stack.top() } + 4 <= self.arguments + STACK_SLOTS;
        let index = c_int::from(argument);
        if has_room && (1..=self.arguments).contains(&index) { Some(index) } else { None }
    }

    #[inline]
    pub fn item(&self, argument: u8) -> Option<StackValue<'_>> {
        // SAFETY: the argument stays on the stack.
        self.index(argument).map(|index| unsafe { self.stack.item(index) })
    }

    #[inline]
    pub fn object<T: 'static>(&self, argument: u8) -> Option<&T> {
        // SAFETY: the argument stays on the stack, and so alive.
        unsafe { self.stack.object::<T>(self.index(argument)?).map(|value| &*value) }
    }

    /// A raw field of an argument that is a table.
    #[inline]
    pub fn field(&self, argument: u8, name: &CStr) -> Option<StackValue<'_>> {
        // SAFETY: the memory limit is suspended, and the field's value stays on the stack.
        unsafe {
            let table = self.index(argument).filter(|&index| self.stack.kind(index) == ffi::LUA_TTABLE)?;
            ffi::lua_pushstring(self.stack.0, name.as_ptr());
            self.stack.raw_get_by_key(table);
            Some(self.stack.item(-1))
        }
    }

    /// Adds a result. No field may be read after one.
    #[inline]
    pub fn reply(&mut self, result: impl Data) {
        self.index(1).expect("a fast path has an argument, and few results");
        // SAFETY: the memory limit is suspended, and there is room.
        unsafe { data::push(self.stack, result) };
        self.replies += 1;
    }
}

pub fn with_fast_path<T: FastPath>(lua: &Lua, general: Function) -> mlua::Result<Function> {
    // SAFETY: the native only calls its captured value.
    unsafe { natives::function(lua, answer::<T>, general) }
}

unsafe fn answer<T: FastPath>(stack: Stack) -> c_int {
    // SAFETY: the fast path runs while nothing can raise, and a `Call` has no destructor.
    unsafe {
        let mut call = Call { stack, arguments: stack.top(), replies: 0 };
        if ffi::lua_checkstack(stack.0, STACK_SLOTS) != 0
            && let Some(cost) = stack.meter().without_memory_limit(|| T::answer(&mut call))
        {
            stack.charge(cost as usize);
            return call.replies;
        }
        stack.set_top(call.arguments);
        stack.push_copy(Stack::captured(1));
        stack.insert(1);
        stack.call(call.arguments, ffi::LUA_MULTRET);
        stack.top()
    }
}
