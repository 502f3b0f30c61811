//! A safe way to build tables and objects at the speed of the C API. mlua's way takes a protected call for every step.
//!
//! Only a failed allocation could raise an error here, and the memory limit is suspended while this code runs. If the
//! result is over the limit, the script stops at its next instruction.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;

use mlua::{FromLua, Lua, ffi};

use super::stack::Stack;

/// Enough for tables nested eight deep.
pub(super) const STACK_SLOTS: c_int = 40;
/// The stack slots that one table needs while it is filled.
const SLOTS_PER_TABLE: c_int = 5;

/// The destination of one value. If nothing is put in it, the value is `nil`.
pub struct Slot<'a>(Stack, PhantomData<&'a mut ()>);

/// A record that is being filled. Its lifetime keeps it from being swapped with another.
pub struct Fields<'a>(Stack, c_int, PhantomData<fn(&'a ()) -> &'a ()>);

/// A list in a record that is being filled. [`Slot::item_of`] reuses its items elsewhere in the record.
#[derive(Clone, Copy)]
pub struct ListRef(c_int);

pub trait Data {
    fn put(self, slot: Slot);
}

macro_rules! data {
    ($($type:ty: |$value:ident, $stack:ident| $push:expr;)*) => {$(
        impl Data for $type {
            #[inline]
            fn put(self, Slot($stack, _): Slot) {
                let $value = self;
                // SAFETY: a slot has room for its value, and the memory limit is suspended.
                unsafe { $push }
            }
        }
    )*};
}

data! {
    bool: |value, stack| stack.push_boolean(value);
    i64: |value, stack| stack.push_integer(value);
    &[u8]: |value, stack| stack.push_text(value);
    &str: |value, stack| stack.push_text(value.as_bytes());
}

impl<F: FnOnce(Slot)> Data for F {
    #[inline]
    fn put(self, slot: Slot) {
        self(slot)
    }
}

/// Pushes exactly one value. Never raises.
///
/// # Safety
///
/// The memory limit must be suspended, and there must be room for two values.
#[inline]
pub(super) unsafe fn push(stack: Stack, data: impl Data) {
    // SAFETY: a slot takes at most one value, and cannot outlive this call.
    unsafe {
        let below = stack.top();
        data.put(Slot(stack, PhantomData));
        if stack.top() == below {
            stack.push_nil();
        }
    }
}

pub fn make<T: FromLua>(lua: &Lua, data: impl Data) -> mlua::Result<T> {
    // SAFETY: room is made first, nothing raises while the memory limit is suspended, and the value is popped again.
    lua.exec_raw_lua(|raw| unsafe {
        let stack = Stack(raw.state());
        if ffi::lua_checkstack(stack.0, STACK_SLOTS) == 0 {
            return Err(mlua::Error::StackError);
        }
        stack.meter().without_memory_limit(|| push(stack, data));
        raw.pop()
    })
}

impl Slot<'_> {
    #[inline]
    fn table(self, items: usize, fields: usize) -> (Stack, c_int) {
        let [items, fields] = [items, fields].map(|count| c_int::try_from(count).unwrap_or(0));
        // SAFETY: the memory limit is suspended, and the stack is made to have room.
        unsafe {
            assert!(ffi::lua_checkstack(self.0.0, SLOTS_PER_TABLE) != 0, "tables are nested too deep");
            ffi::lua_createtable(self.0.0, items, fields);
            (self.0, self.0.top())
        }
    }

    #[inline]
    pub fn list(self, items: impl ExactSizeIterator<Item: Data>) {
        let (stack, list) = self.table(items.len(), 0);
        for (position, item) in (1..).zip(items) {
            // SAFETY: the list is still at its index, since every use of the stack leaves what was below it.
            unsafe {
                push(stack, item);
                stack.raw_set(list, position);
            }
        }
    }

    /// A table of about `size` fields, with the metatable that the registry has under the name `kind`.
    #[inline]
    pub fn record(self, kind: &CStr, size: usize, fill: impl FnOnce(&mut Fields)) {
        let (stack, record) = self.table(0, size);
        fill(&mut Fields(stack, record, PhantomData));
        // SAFETY: as in `list`. Only a table is made a metatable.
        unsafe {
            stack.push_registered(kind);
            if stack.kind(-1) == ffi::LUA_TTABLE {
                ffi::lua_setmetatable(stack.0, record);
            }
            stack.set_top(record);
        }
    }

    /// Puts `nil` if the type is not defined.
    #[inline]
    pub fn object<T: 'static>(self, value: T) {
        // SAFETY: the memory limit is suspended, and a slot has room for the object and its metatable.
        unsafe { self.0.push_object(value) }
    }

    /// Puts the item of a list at `position`, counted from 1.
    #[inline]
    pub fn item_of(self, ListRef(list): ListRef, position: usize) {
        // SAFETY: a `ListRef` may have outlived its record, so what is at its index is checked.
        unsafe {
            if list <= self.0.top() && self.0.kind(list) == ffi::LUA_TTABLE {
                self.0.raw_get(list, position as i64);
            }
        }
    }
}

impl Fields<'_> {
    #[inline]
    pub fn set(&mut self, name: &CStr, value: impl Data) {
        // SAFETY: the record is at its index and has no metatable yet, so only memory could fail.
        unsafe {
            push(self.0, value);
            ffi::lua_setfield(self.0.0, self.1, name.as_ptr());
        }
    }

    #[inline]
    pub fn set_list(&mut self, name: &CStr, items: impl ExactSizeIterator<Item: Data>) -> ListRef {
        // SAFETY: as in `set`. The list makes room for what follows it, and stays until the record is done.
        unsafe {
            push(self.0, |slot: Slot| slot.list(items));
            self.0.push_copy(-1);
            ffi::lua_setfield(self.0.0, self.1, name.as_ptr());
            ListRef(self.0.top())
        }
    }
}
