//! All of the sandbox's unsafe code: Lua's C API, and a few reaches into its structures.
//!
//! mlua's own tools fall short in ways that matter here. Its hook misses coroutines and can be caught, its allocator
//! cannot charge for strings, and its callbacks are too slow to stand in for `table.insert` or `pairs`.
//! Its tables and userdata take a protected call for every step, which bots would pay millions of times a second.
//!
//! The reaches are a thread's countdown and stack, the instruction about to run, a table's capacity and the name of
//! `__mode`. The C API offers none of them. Their layout is that of the vendored Lua 5.4, and [`MeteredLua::new`] fails
//! if the thread or the state looks different.
//!
//! # Rules for a [`Native`]
//!
//! They are those of a C function in Lua, and keep [`Stack`] inside `script`:
//! - Errors leave by `longjmp`, so no value with a destructor may be alive across a call that can raise. Only methods
//!   that say "never raises" cannot.
//! - There is room for 20 more values on the stack.
//! - Borrowed text is valid for as long as its string is on the stack or in a table that is.

use std::any::TypeId;
use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::rc::Rc;
use std::{fmt, ptr, slice};

use mlua::ffi::{self, lua_State};
use mlua::{AnyUserData, FromLua, Function, IntoLua, Lua, Table};

use super::meter::{BASE_COUNTDOWN, BYTES_PER_INSTRUCTION, Meter, Stop};
use super::stdlib::control;
use crate::lua::fail;

/// A library function. It takes its arguments from the stack and returns how many results it left there.
pub type Native = fn(Stack) -> c_int;

/// The key that makes a table weak, in place of `__mode`: scripts could add that to a metatable at any time.
const WEAK_MODE: &str = "\0weak";

/// The start of `lua_State` in lstate.h.
#[repr(C)]
struct ThreadLayout {
    next: *mut c_void,
    tag_mark_status: [u8; 3],
    allow_hook: u8,
    frame_count: u16,
    top: *mut c_void,
    global: *mut *const c_void,
    frame: *const FrameLayout,
    stack_end: *mut c_void,
    stack: *mut c_void,
    lists: [*mut c_void; 5],
    base_frame: FrameLayout,
    hook: *const c_void,
    error_handler: isize,
    native_calls: u32,
    old_pc: c_int,
    base_countdown: c_int,
    countdown: c_int,
}

/// `CallInfo` in lstate.h, as it is for a Lua function.
#[repr(C)]
struct FrameLayout {
    function_top_previous_next: [*mut c_void; 4],
    next_pc: *const u32,
    variant: FrameVariant,
    transfer: c_int,
    results: i16,
    status: u16,
}

#[repr(C)]
union FrameVariant {
    trap_and_varargs: [c_int; 2],
    native: [isize; 2],
}

/// The start of `Table` in lobject.h.
#[repr(C)]
struct TableLayout {
    next: *mut c_void,
    tag_mark_flags: [u8; 3],
    hash_size_log2: u8,
    array_size: u32,
}

/// What Lua's allocator and hook reach through a pointer. The state's app data owns it, and outlives `lua_close`.
struct Shared {
    meter: Rc<Meter>,
    allocate: ffi::lua_Alloc,
    allocator_data: *mut c_void,
}

/// A Lua state whose instructions and memory go through a meter.
pub struct MeteredLua {
    lua: Lua,
    main: Stack,
    shared: Rc<Shared>,
}

impl MeteredLua {
    pub fn new(lua: Lua) -> mlua::Result<MeteredLua> {
        // With any limit set, mlua expects allocations to fail and guards its own.
        lua.set_memory_limit(isize::MAX as usize)?;
        let meter = Rc::new(Meter::new(lua.used_memory()));
        let main = Stack(lua.exec_raw_lua(|raw| raw.state()));
        // SAFETY: the state is alive and idle. The layout is checked by reading, inside the real structure, before
        // anything is written. New threads inherit the hook and the extra space from the main one.
        let shared = unsafe {
            ffi::lua_sethook(main.0, Some(hook), ffi::LUA_MASKCOUNT, BASE_COUNTDOWN);
            if [(*main.layout()).base_countdown, (*main.layout()).countdown] != [BASE_COUNTDOWN; 2] {
                return Err(fail("this build of Lua has an unknown thread layout"));
            }
            let mut allocator_data = ptr::null_mut();
            let shared =
                Rc::new(Shared { meter, allocate: ffi::lua_getallocf(main.0, &mut allocator_data), allocator_data });
            lua.set_app_data(shared.clone());
            ffi::lua_getextraspace(main.0).cast::<*const Meter>().write(Rc::as_ptr(&shared.meter));
            ffi::lua_setallocf(main.0, allocate, Rc::as_ptr(&shared).cast_mut().cast());
            shared
        };
        shared.meter.switch_to(Some(main));
        let metered = MeteredLua { lua, main, shared };
        metered.rename_weak_mode()?;
        Ok(metered)
    }

    /// Swaps the name under which the collector looks for `__mode`, in the state's list of metamethod names.
    fn rename_weak_mode(&self) -> mlua::Result<()> {
        // SAFETY: the string is the only value on the stack of a protected call.
        let address = |name: &str| unsafe {
            let mut address = ptr::null();
            self.lua.exec_raw::<()>(name, |state| address = ffi::lua_topointer(state, 1)).map(|()| address)
        };
        self.lua.set_named_registry_value(WEAK_MODE, true)?;
        let (wanted, renamed) = ([address("__gc")?, address("__mode")?], address(WEAK_MODE)?);
        // SAFETY: the list lies within the first 64 words of the far larger `global_State`. The new name is a short
        // string like the old, and the registry keeps it alive.
        unsafe {
            let words = (0..64).map(|word| (*self.main.layout()).global.add(word));
            let place = words.into_iter().find(|word| [word.read_volatile(), word.add(1).read_volatile()] == wanted);
            place.ok_or_else(|| fail("this build of Lua has an unknown state layout"))?.add(1).write(renamed);
        }
        Ok(())
    }

    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    pub fn meter(&self) -> &Rc<Meter> {
        &self.shared.meter
    }
}

impl Drop for MeteredLua {
    fn drop(&mut self) {
        self.shared.meter.switch_to(None);
        // SAFETY: the state is still alive, and every block came from this allocator. mlua frees the allocator's data
        // only if it finds it in place.
        unsafe { ffi::lua_setallocf(self.main.0, self.shared.allocate, self.shared.allocator_data) }
    }
}

pub fn meter_of(lua: &Lua) -> Rc<Meter> {
    lua.app_data_ref::<Rc<Shared>>().expect("every state is a sandbox's").meter.clone()
}

unsafe extern "C" fn allocate(shared: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `shared` was installed with this function, and the request goes on unchanged to mlua's allocator.
    unsafe {
        let shared = &*shared.cast::<Shared>();
        // For a new block, `old` is the type of the object.
        let (meter, is_new) = (&shared.meter, block.is_null());
        let is_stack = || meter.thread().is_some_and(|thread| (*thread.layout()).stack == block);
        if (!is_new && new > old && is_stack() && !meter.may_grow_stack(new))
            || !meter.resize(if is_new { 0 } else { old }, new)
        {
            return ptr::null_mut();
        }
        match old as c_int {
            ffi::LUA_TSTRING if is_new => meter.charge_string(new),
            ffi::LUA_TTABLE | ffi::LUA_TFUNCTION if is_new => meter.charge_object(),
            _ => {}
        }
        (shared.allocate)(shared.allocator_data, block, old, new)
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    let stack = Stack(state);
    if let Err(stop) = stack.meter().tick(stack) {
        stack.raise_stop(0, stop);
    }
}

unsafe extern "C-unwind" fn call_native(state: *mut lua_State) -> c_int {
    // SAFETY: only `Stack::push_native` makes closures of this function, and it puts a `Native` in this upvalue.
    let native =
        unsafe { std::mem::transmute::<*mut c_void, Native>(ffi::lua_touserdata(state, ffi::lua_upvalueindex(1))) };
    native(Stack(state))
}

unsafe extern "C-unwind" fn finish_protected(state: *mut lua_State, status: c_int, below: ffi::lua_KContext) -> c_int {
    let stack = Stack(state);
    if stack.succeeded(status) { stack.top() - below as c_int } else { control::caught(stack) }
}

/// Replaces functions of a library. Each native has the function that it replaces as its first captured value.
pub fn replace(lua: &Lua, library: &Table, functions: &[(&CStr, Native)]) -> mlua::Result<()> {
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

/// The local variables and upvalues of the Lua function that called the running callback.
pub fn names_in_scope(lua: &Lua) -> Vec<String> {
    let mut names = Vec::new();
    // SAFETY: mlua protects the call, which adds a level. Each name found comes with a pushed value, which is popped.
    let _ = unsafe {
        lua.exec_raw::<()>((), |state| {
            let mut frame = std::mem::zeroed();
            if ffi::lua_getstack(state, 2, &mut frame) == 0 {
                return;
            }
            ffi::lua_getinfo(state, c"f".as_ptr(), &mut frame);
            let locals = (1..256).map(|n| ffi::lua_getlocal(state, &frame, n)).take_while(|name| !name.is_null());
            let upvalues = (1..256).map(|n| ffi::lua_getupvalue(state, 1, n)).take_while(|name| !name.is_null());
            for name in locals.chain(upvalues) {
                names.push(CStr::from_ptr(name).to_string_lossy().into_owned());
                ffi::lua_pop(state, 1);
            }
        })
    };
    names
}

/// Keeps a value where natives can get it with [`Stack::push_kept`].
pub fn keep(lua: &Lua, name: &CStr, value: impl IntoLua) -> mlua::Result<()> {
    lua.set_named_registry_value(&name.to_string_lossy(), value)
}

/// A table whose entries last only as long as their keys are in use elsewhere.
pub fn weak_keyed_table(lua: &Lua) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    table.set_metatable(Some(lua.create_table_from([(WEAK_MODE, "k")])?))?;
    Ok(table)
}

/// A look at a value on the stack.
#[derive(Clone, Copy, PartialEq)]
pub enum Item<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    /// Any other value, by its type and address.
    Object(c_int, usize),
}

/// A Lua thread, and the stack of the function running in it.
#[derive(Clone, Copy, PartialEq)]
pub struct Stack(*mut lua_State);

/// Defines methods that are one use of the C API, with `$state` bound to the thread.
macro_rules! api {
    ($state:ident; $($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        impl Stack {
            $($(#[$doc])* #[inline] pub fn $name(self, $($arg: $type),*) $(-> $result)? {
                let $state = self.0;
                // SAFETY: a `Stack` is a live thread, and its user keeps the rules at the top of this file.
                unsafe { $body }
            })*
        }
    };
}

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
    fn push_record(fields: c_int) { ffi::lua_createtable(state, 0, fields) }
    /// Pops a value into a field of the table under it, which has no metatable yet.
    fn set_field(name: &CStr) { ffi::lua_setfield(state, -2, name.as_ptr()) }
    /// Gives the value on top the metatable that is kept under this name.
    fn set_kept_metatable(name: &CStr) { ffi::luaL_setmetatable(state, name.as_ptr()) }
    /// Pops a table, and makes it the metatable of the value under it.
    fn set_metatable() { ffi::lua_setmetatable(state, -2); }
    fn push_c_text(text: &CStr) { ffi::lua_pushstring(state, text.as_ptr()); }
    fn push_kept(name: &CStr) { ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, name.as_ptr()); }
    /// Pushes nothing if the value has no such field.
    fn push_metafield(index: c_int, name: &CStr) -> bool {
        ffi::luaL_getmetafield(state, index, name.as_ptr()) != ffi::LUA_TNIL
    }
    /// Lua's own `tostring`, which shows addresses.
    fn push_stock_text(index: c_int) { ffi::luaL_tolstring(state, index, ptr::null_mut()); }
    /// Makes a function of `native` and the top `captured` values.
    fn push_native(native: Native, captured: c_int) {
        ffi::lua_pushlightuserdata(state, native as *mut c_void);
        ffi::lua_insert(state, -captured - 1);
        ffi::lua_pushcclosure(state, call_native, captured + 1)
    }

    fn length(index: c_int) -> i64 { ffi::luaL_len(state, index) }
    fn get(list: c_int, position: i64) { ffi::lua_geti(state, list, position); }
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
    /// Never raises in an undisturbed traversal.
    fn raw_next(table: c_int) -> bool { ffi::lua_next(state, table) != 0 }

    fn call(arguments: c_int, results: c_int) { ffi::lua_call(state, arguments, results) }
    /// Runs the standard function that this native replaced, in the same frame so that its errors read as usual.
    fn call_stock() -> c_int { ffi::lua_tocfunction(state, Stack::captured(1)).map_or(0, |stock| stock(state)) }
    /// Ends a native with a call that may yield. The results are all values above the first `below`.
    fn call_protected(arguments: c_int, handler: c_int, below: c_int) -> c_int {
        let below = below as ffi::lua_KContext;
        let status = ffi::lua_pcallk(state, arguments, ffi::LUA_MULTRET, handler, below, Some(finish_protected));
        finish_protected(state, status, below)
    }
    /// Raises the value on top of the stack.
    fn throw() -> ! { ffi::lua_error(state) }
    fn has_caller_at(level: c_int) -> bool { ffi::lua_getstack(state, level, &mut std::mem::zeroed()) != 0 }
    /// Never raises: errors in finalisers are warnings.
    fn collect_garbage() { ffi::lua_gc(state, ffi::LUA_GCCOLLECT); }

    fn countdown() -> c_int { (*state.cast::<ThreadLayout>()).countdown }
    fn replace_countdown(count: c_int) -> c_int { (&raw mut (*state.cast::<ThreadLayout>()).countdown).replace(count) }
    /// Whether the running function is written in Lua.
    fn is_in_lua() -> bool {
        const NATIVE_FRAME: u16 = 1 << 1;
        (*(*state.cast::<ThreadLayout>()).frame).status & NATIVE_FRAME == 0
    }
    /// About how many slots a table has, in use or not.
    fn capacity(table: c_int) -> usize {
        ffi::luaL_checktype(state, table, ffi::LUA_TTABLE);
        let table = ffi::lua_topointer(state, table).cast::<TableLayout>();
        (*table).array_size as usize + (1 << (*table).hash_size_log2)
    }
    /// The instruction about to run, and how many varargs its function has (nonsense if it takes none).
    fn next_instruction() -> Option<(u32, usize)> {
        let frame = (*state.cast::<ThreadLayout>()).frame;
        if !Stack(state).is_in_lua() {
            return None;
        }
        let instruction = (*frame).next_pc.sub(1).read();
        Some((instruction, (&raw const (*frame).variant.trap_and_varargs[1]).read_volatile() as usize))
    }

    /// Pushes a new thread that will run the function at the absolute index `function`.
    fn push_thread(function: c_int) {
        let thread = ffi::lua_newthread(state);
        ffi::lua_pushvalue(state, function);
        ffi::lua_xmove(state, thread, 1)
    }
    fn thread(index: c_int) -> Stack {
        ffi::luaL_checktype(state, index, ffi::LUA_TTHREAD);
        Stack(ffi::lua_tothread(state, index))
    }
    /// Whether the thread died of an error and has not been closed.
    fn has_failed() -> bool { ffi::lua_status(state) > ffi::LUA_YIELD }
    /// Whether the thread is running, or waiting for one that it resumed.
    fn is_active() -> bool { ffi::lua_status(state) == ffi::LUA_OK && Stack(state).has_caller_at(0) }
    /// Resumes `thread` with the top `arguments` values. Leaves its results and returns their number, or its error.
    fn resume(thread: Stack, arguments: c_int) -> Option<c_int> {
        let stack = Stack(state);
        let refusal: &[u8] = if thread.is_active() {
            b"cannot resume non-suspended coroutine"
        } else if thread.has_failed() || (ffi::lua_status(thread.0) == ffi::LUA_OK && thread.top() == 0) {
            b"cannot resume dead coroutine"
        } else if ffi::lua_checkstack(thread.0, arguments) == 0 {
            b"too many arguments to resume"
        } else {
            ffi::lua_xmove(state, thread.0, arguments);
            let mut results = 0;
            if !stack.run_in(thread, || ffi::lua_resume(thread.0, state, arguments, &mut results)) {
                return None;
            }
            if ffi::lua_checkstack(state, results + 2) != 0 {
                ffi::lua_xmove(thread.0, state, results);
                return Some(results);
            }
            thread.pop(results);
            b"too many results to resume"
        };
        stack.push_text(refusal);
        None
    }
    /// Closes a thread that is not active. If that fails, leaves the error.
    fn close(thread: Stack) -> bool {
        // A thread killed from inside the hook still has hooks off, and its `__close` handlers would run unmetered.
        (*thread.layout()).allow_hook = 1;
        Stack(state).run_in(thread, || ffi::lua_closethread(thread.0, state))
    }
}

impl Stack {
    /// The index of a native's captured value, counted from 1.
    pub const fn captured(number: c_int) -> c_int {
        ffi::LUA_REGISTRYINDEX - 1 - number
    }

    fn layout(self) -> *mut ThreadLayout {
        self.0.cast()
    }

    #[inline]
    pub fn meter(&self) -> &Meter {
        // SAFETY: `MeteredLua::new` stored the pointer, and the meter outlives the state.
        unsafe { &*ffi::lua_getextraspace(self.0).cast::<*const Meter>().read() }
    }

    /// Meters `thread` during `enter`, which returns a status and never raises. Fetches the error if there is one.
    fn run_in(self, thread: Stack, enter: impl FnOnce() -> c_int) -> bool {
        let previous = self.meter().switch_to(Some(thread));
        let status = enter();
        self.meter().switch_to(previous);
        let succeeded = self.succeeded(status);
        if !succeeded {
            // SAFETY: a failed thread has its error on top.
            unsafe { ffi::lua_xmove(thread.0, self.0, 1) }
        }
        succeeded
    }

    /// Reads the status of a protected call. Running out of memory stops the run.
    fn succeeded(self, status: c_int) -> bool {
        if status == ffi::LUA_ERRMEM {
            self.meter().halt(Stop::Memory);
        }
        status <= ffi::LUA_YIELD
    }

    /// Never raises.
    #[inline]
    pub fn item(&self, index: c_int) -> Item<'_> {
        // SAFETY: each value is read as the type that it has, so nothing is converted or allocated.
        unsafe {
            match self.kind(index) {
                ffi::LUA_TNONE | ffi::LUA_TNIL => Item::Nil,
                ffi::LUA_TBOOLEAN => Item::Boolean(self.is_truthy(index)),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(self.0, index) != 0 => Item::Integer(self.check_integer(index)),
                ffi::LUA_TNUMBER => Item::Float(self.check_number(index)),
                ffi::LUA_TSTRING => Item::Text(self.check_text(index)),
                kind => Item::Object(kind, ffi::lua_topointer(self.0, index).addr()),
            }
        }
    }

    /// The string at `index`. A number there is turned into one.
    #[inline]
    pub fn check_text(&self, index: c_int) -> &[u8] {
        let mut length = 0;
        // SAFETY: Lua returns `length` bytes or raises, and never moves a string.
        unsafe { slice::from_raw_parts(ffi::luaL_checklstring(self.0, index, &mut length).cast(), length) }
    }

    /// Pays from the run's budget, or raises.
    #[inline]
    pub fn charge(self, instructions: usize) {
        if let Err(stop) = self.meter().charge(instructions as u64) {
            self.raise_stop(1, stop);
        }
    }

    /// Raises a message with the caller's script and line.
    #[cold]
    pub fn raise(self, message: impl fmt::Display + Copy) -> ! {
        self.raise_at(1, || message.to_string())
    }

    /// Stops the run, blaming the function `level` calls up.
    #[cold]
    pub fn raise_stop(self, level: c_int, stop: Stop) -> ! {
        self.raise_at(level, || self.meter().explain(self.meter().halt(stop)))
    }

    fn raise_at(self, level: c_int, message: impl FnOnce() -> String + Copy) -> ! {
        // The `String` must be gone before anything can raise.
        let mut text = [0; 256];
        let length = text.iter_mut().zip(message().bytes()).map(|(to, from)| *to = from).count();
        // SAFETY: two strings are pushed and joined.
        unsafe {
            ffi::luaL_where(self.0, level);
            self.push_text(&text[..length]);
            ffi::lua_concat(self.0, 2);
        }
        self.throw()
    }

    /// Pushes the string that `fill` builds. Between uses of the builder, `fill` must leave the stack as it was.
    pub fn push_built(self, fill: impl FnOnce(&mut Builder)) {
        let mut buffer = MaybeUninit::uninit();
        // SAFETY: the buffer is initialised in place and does not move.
        unsafe {
            ffi::luaL_buffinit(self.0, buffer.as_mut_ptr());
            fill(&mut Builder { stack: self, buffer: buffer.as_mut_ptr() });
            ffi::luaL_pushresult(buffer.as_mut_ptr());
        }
    }
}

/// Runs `push`, which keeps the rules of a native, and gives the one value that it leaves.
pub fn build<T: FromLua>(lua: &Lua, push: impl FnOnce(Stack)) -> mlua::Result<T> {
    // SAFETY: mlua protects the call, and gives it the room of a C function.
    unsafe { lua.exec_raw((), |state| push(Stack(state))) }
}

/// Makes a function of a native and the values that it captures.
pub fn native_function(lua: &Lua, native: Native, captured: impl mlua::IntoLuaMulti) -> mlua::Result<Function> {
    // SAFETY: mlua protects the call, and the captured values are all that is on the stack.
    unsafe { lua.exec_raw(captured, |state| Stack(state).push_native(native, ffi::lua_gettop(state))) }
}

/// Its address opens every userdata that holds an object. mlua's own userdata open with a word that is never this.
static OBJECT_MARK: u8 = 0;

/// The start of an object's userdata. The value follows, at its own alignment.
#[repr(C)]
struct ObjectHead {
    mark: *const u8,
    kind: TypeId,
}

fn value_place<T>(head: *mut ObjectHead) -> *mut T {
    head.wrapping_add(1).map_addr(|address| address.next_multiple_of(align_of::<T>())).cast()
}

/// `block` is a userdata's, or null.
unsafe fn object_in<T: 'static>(block: *const c_void) -> Option<*mut T> {
    let head = block.cast::<ObjectHead>().cast_mut();
    // SAFETY: every userdata is at least a word long, and one that has the mark has the whole head.
    let is_one =
        !head.is_null() && unsafe { (*head).mark == &raw const OBJECT_MARK && (*head).kind == TypeId::of::<T>() };
    is_one.then(|| value_place(head))
}

/// A Rust value in Lua's memory, which is kept alive while this is.
pub struct Held<T>(*const T, #[expect(dead_code)] AnyUserData);

impl<T: 'static> Held<T> {
    pub fn of(userdata: &AnyUserData) -> Option<Held<T>> {
        // SAFETY: the pointer is to the block of a live userdata.
        unsafe { object_in::<T>(userdata.to_pointer()) }.map(|value| Held(value, userdata.clone()))
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: Lua never moves a userdata, and an object is only ever shared until its finaliser runs.
        unsafe { &*self.0 }
    }
}

/// The `__gc` of objects of a type. Scripts cannot reach it: an object's metatable is hidden.
pub fn drop_object<T: 'static>(stack: Stack) -> c_int {
    // SAFETY: the value is dropped once, since the object loses its mark.
    unsafe {
        let block = ffi::lua_touserdata(stack.0, 1);
        if let Some(value) = stack.object::<T>(1).and(object_in::<T>(block)) {
            (*block.cast::<ObjectHead>()).mark = ptr::null();
            value.drop_in_place();
        }
    }
    0
}

impl Stack {
    /// Never raises. The object is valid for as long as it is on the stack.
    #[inline]
    pub fn object<T: 'static>(&self, index: c_int) -> Option<&T> {
        // SAFETY: only a full userdata's block is read.
        unsafe {
            let block = (self.kind(index) == ffi::LUA_TUSERDATA).then(|| ffi::lua_touserdata(self.0, index))?;
            object_in::<T>(block).map(|value| &*value)
        }
    }

    /// Pushes the object that `make` gives, with the metatable kept under a name, or else nothing. `make` must not raise.
    #[inline]
    pub fn push_object<T: 'static>(self, metatable: &CStr, make: impl FnOnce() -> Option<T>) -> bool {
        // SAFETY: the block has room for the head, the padding and the value. All that can raise is done before there
        // is a value to leak, and the block gets its mark with the value.
        unsafe {
            let size = size_of::<ObjectHead>() + align_of::<T>() + size_of::<T>();
            let head = ffi::lua_newuserdatauv(self.0, size, 0).cast::<ObjectHead>();
            head.write(ObjectHead { mark: ptr::null(), kind: TypeId::of::<T>() });
            self.push_kept(metatable);
            let Some(value) = (self.kind(-1) == ffi::LUA_TTABLE).then(make).flatten() else {
                self.pop(2);
                return false;
            };
            value_place::<T>(head).write(value);
            (*head).mark = &raw const OBJECT_MARK;
            ffi::lua_setmetatable(self.0, -2);
        }
        true
    }
}

/// A string being built in Lua's memory.
pub struct Builder {
    stack: Stack,
    buffer: *mut ffi::luaL_Buffer,
}

impl Builder {
    pub fn add(&mut self, text: &[u8]) {
        self.stack.charge(1 + text.len() / BYTES_PER_INSTRUCTION);
        // SAFETY: the buffer lives for the whole of `push_built`.
        unsafe { ffi::luaL_addlstring(self.buffer, text.as_ptr().cast(), text.len()) }
    }

    /// Pops a string or number and adds it.
    pub fn add_top(&mut self) {
        let conversion = super::slow_instructions::conversion_cost(self.stack.item(-1));
        self.stack.charge(5 + conversion + self.stack.check_text(-1).len() / BYTES_PER_INSTRUCTION);
        // SAFETY: as in `add`, and the value on top is now a string.
        unsafe { ffi::luaL_addvalue(self.buffer) }
    }

    /// Repeats what has been added so far until there are `total` bytes.
    pub fn repeat_to(&mut self, total: usize) {
        // SAFETY: room for `total` bytes is reserved first, and each copy is from the filled part to just after it.
        unsafe {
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
}
