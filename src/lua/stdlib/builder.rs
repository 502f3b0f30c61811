//! Building a string in Lua's memory, and paying for it.

use std::mem::MaybeUninit;
use std::ptr;

use mlua::ffi;

use crate::lua::meter::BYTES_PER_INSTRUCTION;
use crate::lua::slow_instructions::conversion_cost;
use crate::lua::stack::Stack;

impl Stack {
    /// Pushes the string that `fill` builds. Between uses of the builder, `fill` must leave the stack as it was.
    pub unsafe fn push_built(self, fill: impl FnOnce(&mut Builder)) {
        // The buffer points into itself, so it must be initialised in place.
        let mut buffer = MaybeUninit::uninit();
        ffi::luaL_buffinit(self.0, buffer.as_mut_ptr());
        fill(&mut Builder { stack: self, buffer: buffer.as_mut_ptr() });
        ffi::luaL_pushresult(buffer.as_mut_ptr());
    }
}

pub struct Builder {
    stack: Stack,
    buffer: *mut ffi::luaL_Buffer,
}

impl Builder {
    pub unsafe fn add(&mut self, text: &[u8]) {
        self.stack.charge(1 + text.len() / BYTES_PER_INSTRUCTION);
        ffi::luaL_addlstring(self.buffer, text.as_ptr().cast(), text.len())
    }

    /// Pops a string or number and adds it.
    pub unsafe fn add_top(&mut self) {
        let conversion = conversion_cost(self.stack.item(-1));
        self.stack.charge(5 + conversion + self.stack.check_text(-1).len() / BYTES_PER_INSTRUCTION);
        ffi::luaL_addvalue(self.buffer)
    }

    /// Repeats what has been added so far until there are `total` bytes.
    pub unsafe fn repeat_to(&mut self, total: usize) {
        // Room for `total` bytes is reserved first, and each copy is from the filled part to just after it.
        let mut filled = ffi::luaL_bufflen(self.buffer);
        ffi::luaL_prepbuffsize(self.buffer, total.saturating_sub(filled));
        let start = ffi::luaL_buffaddr(self.buffer);
        while 0 < filled && filled < total {
            let count = filled.min(total - filled);
            ptr::copy_nonoverlapping(start, start.add(filled), count);
            ffi::luaL_addsize(self.buffer, count);
            filled += count;
        }
    }
}
