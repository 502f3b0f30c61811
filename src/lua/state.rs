//! A Lua state whose instructions and memory go through a meter.
//!
//! mlua's own tools fall short here: its hook misses coroutines and can be caught, and its allocator cannot charge
//! for strings.

use std::ffi::{c_int, c_void};
use std::ptr;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Lua, WeakLua};

use super::meter::{BASE_COUNTDOWN, Meter, Stop};
use super::object::Classes;
use super::observer::{self, Flow};
use super::stack::Stack;
use super::vm;

/// What every thread of a state points to. The state's app data owns it, and outlives `lua_close`.
pub struct StateData {
    pub meter: Rc<Meter>,
    pub classes: Classes,
    pub lua: WeakLua,
    allocate: ffi::lua_Alloc,
    allocator_data: *mut c_void,
}

impl StateData {
    pub fn of(lua: &Lua) -> &StateData {
        // SAFETY: `lua` keeps the state alive, and the state owns the data.
        unsafe { Stack::of(lua).state_data() }
    }
}

pub struct MeteredLua {
    pub lua: Lua,
    main: *mut lua_State,
}

impl MeteredLua {
    pub fn new(lua: Lua) -> mlua::Result<MeteredLua> {
        // With any limit set, mlua expects allocations to fail and guards its own.
        lua.set_memory_limit(isize::MAX as usize)?;
        let meter = Rc::new(Meter::new(lua.used_memory()));
        let main = lua.exec_raw_lua(|raw| raw.state());
        // SAFETY: the state is alive and idle. New threads inherit the hook and the extra space from the main one,
        // which stays alive until `drop` takes it from the meter.
        unsafe {
            let mut allocator_data = ptr::null_mut();
            let original_allocator = ffi::lua_getallocf(main, &mut allocator_data);
            let shared = Rc::new(StateData {
                meter,
                classes: Classes::default(),
                lua: lua.weak(),
                allocate: original_allocator,
                allocator_data,
            });
            lua.set_app_data(shared.clone());
            ffi::lua_getextraspace(main).cast::<*const StateData>().write(Rc::as_ptr(&shared));
            ffi::lua_sethook(main, Some(hook), ffi::LUA_MASKCOUNT, BASE_COUNTDOWN);
            ffi::lua_setallocf(main, allocate, Rc::as_ptr(&shared).cast_mut().cast());
            shared.meter.switch_to(Some(Stack(main)));
        }
        Ok(MeteredLua { lua, main })
    }

    #[inline]
    pub fn meter(&self) -> &Rc<Meter> {
        // SAFETY: `self.lua` keeps the state alive.
        unsafe { &Stack(self.main).state_data().meter }
    }
}

impl Drop for MeteredLua {
    fn drop(&mut self) {
        // SAFETY: the state is still alive, and every block came from this allocator. mlua frees the allocator's data
        // only if it finds it in place.
        unsafe {
            let shared = Stack(self.main).state_data();
            shared.meter.switch_to(None);
            ffi::lua_setallocf(self.main, shared.allocate, shared.allocator_data)
        }
    }
}

unsafe extern "C" fn allocate(shared: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `shared` was installed with this function, and the request goes on unchanged to mlua's allocator.
    unsafe {
        let shared = &*shared.cast::<StateData>();
        // For a new block, `old` is the type of the object.
        let is_new = block.is_null();
        let meter = &shared.meter;
        if (!is_new && new > old && !meter.may_grow(block, new)) || !meter.resize(if is_new { 0 } else { old }, new) {
            return ptr::null_mut();
        }
        match old as c_int {
            ffi::LUA_TSTRING if is_new => meter.charge_string(vm::pillbox_string_length(new)),
            ffi::LUA_TTABLE | ffi::LUA_TFUNCTION if is_new => meter.charge_object(),
            _ => {}
        }
        (shared.allocate)(shared.allocator_data, block, old, new)
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, event: *mut ffi::lua_Debug) {
    let stack = Stack(state);
    // SAFETY: the thread is running, in a metered state, and a hook follows the rules of a native.
    vm::stop_panic(|| unsafe {
        if (*event).event == ffi::LUA_HOOKLINE {
            if observer::report_line(stack, &*event) == Flow::Abort {
                stack.raise_stop(0, Stop::Time);
            }
        } else if let Err(stop) = stack.meter().tick(stack) {
            stack.raise_stop(0, stop);
        }
    })
}
