//! Fast twins: functions that answer the usual case from the stack, and leave any other to their general twin, so that
//! errors are worded in one place.

use std::ffi::{CStr, c_int};

use mlua::{Function, Lua, ffi};

use super::data::{self, Data, ROOM};
use super::natives;
use super::stack::{Stack, StackValue};

pub trait FastPath {
    /// Gives the cost if it has replied.
    fn answer(call: &mut Call) -> Option<u64>;
}

/// A call in progress. Nothing leaves the stack during it, so what it lends lasts as long as it does.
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
        let has_room = unsafe { self.stack.top() } + 4 <= self.arguments + ROOM;
        Some(c_int::from(argument)).filter(|index| has_room && (1..=self.arguments).contains(index))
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
        // SAFETY: the meter is granting, and the field's value stays on the stack.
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
        self.index(1).expect("a twin has an argument, and few results");
        // SAFETY: the meter is granting, and there is room.
        unsafe { data::push(self.stack, result) };
        self.replies += 1;
    }
}

pub fn with_fast_path<T: FastPath>(lua: &Lua, general: Function) -> mlua::Result<Function> {
    // SAFETY: the native only calls its captured value.
    unsafe { natives::function(lua, answer::<T>, general) }
}

unsafe fn answer<T: FastPath>(stack: Stack) -> c_int {
    // SAFETY: the twin runs while nothing can raise, and a `Call` has no destructor.
    unsafe {
        let mut call = Call { stack, arguments: stack.top(), replies: 0 };
        if ffi::lua_checkstack(stack.0, ROOM) != 0
            && let Some(cost) = stack.meter().granting(|| T::answer(&mut call))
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
