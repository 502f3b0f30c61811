//! Objects: Rust values stored in Lua's memory. An object's type is identified by its metatable, which neither scripts
//! nor safe Rust can reach.

use std::any::TypeId;
use std::cell::RefCell;
use std::ffi::{c_int, c_void};
use std::ops::Deref;

use mlua::{AnyUserData, Function, Lua, Table, ffi};

use super::natives;
use super::stack::Stack;
use super::state::StateData;

/// The metatable of one Rust type.
#[derive(Clone, Copy)]
struct Metatable {
    type_id: TypeId,
    address: *const c_void,
    registry_index: c_int,
    /// Where the registry has the type's getters.
    getters_index: c_int,
}

/// The types that are defined in one state.
#[derive(Default)]
pub struct Classes(RefCell<Vec<Metatable>>);

impl Classes {
    #[inline]
    fn of<T: 'static>(&self) -> Option<Metatable> {
        self.0.borrow().iter().find(|metatable| metatable.type_id == TypeId::of::<T>()).copied()
    }
}

/// How the objects of a type behave. Each table maps names to functions.
pub struct Behaviour {
    pub name: &'static str,
    pub methods: Table,
    /// Getters and setters are called without the key. `get_other` and `set_other` handle all other keys, and get the
    /// key.
    pub getters: Table,
    pub setters: Table,
    pub get_other: Function,
    pub set_other: Function,
    /// An `__index` or `__newindex` here replaces the fields above.
    pub metamethods: Table,
}

pub fn is_defined<T: 'static>(lua: &Lua) -> bool {
    StateData::of(lua).classes.of::<T>().is_some()
}

pub fn define<T: 'static>(lua: &Lua, behaviour: Behaviour) -> mlua::Result<()> {
    let Behaviour { name, methods, getters, setters, get_other, set_other, metamethods } = behaviour;
    let metatable = lua.create_table()?;
    // SAFETY: each native is given the captured values that its comment names. mlua protects the last call.
    unsafe {
        metatable.raw_set("__index", natives::function(lua, index, (&getters, get_other, methods))?)?;
        metatable.raw_set("__newindex", natives::function(lua, access, (setters, set_other))?)?;
        metamethods.for_each(|event: String, function: Function| metatable.raw_set(event, function))?;
        metatable.raw_set("__gc", natives::function(lua, finalise::<T>, ())?)?;
        metatable.raw_set("__name", name)?;
        metatable.raw_set("__metatable", false)?;
        let address = metatable.to_pointer();
        let mut registry_index = 0;
        lua.exec_raw::<()>(metatable, |state| registry_index = ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX))?;
        let mut getters_index = 0;
        lua.exec_raw::<()>(getters, |state| getters_index = ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX))?;
        let metatable = Metatable { type_id: TypeId::of::<T>(), address, registry_index, getters_index };
        StateData::of(lua).classes.0.borrow_mut().push(metatable);
    }
    Ok(())
}

/// Returns the table that maps each of an object's fields to the function that reads it.
pub(super) fn getters(lua: &Lua, object: &AnyUserData) -> Option<Table> {
    let classes = &StateData::of(lua).classes;
    // SAFETY: mlua protects the call, and the closure owns nothing. It leaves the table or nothing on the stack.
    let found = unsafe {
        lua.exec_raw(object, |state| {
            let has_metatable = ffi::lua_getmetatable(state, 1) != 0;
            let address = if has_metatable { ffi::lua_topointer(state, -1) } else { std::ptr::null() };
            let class = classes.0.borrow().iter().find(|class| class.address == address).copied();
            ffi::lua_settop(state, 0);
            if let Some(class) = class {
                Stack(state).raw_get(ffi::LUA_REGISTRYINDEX, class.getters_index.into());
            }
        })
    };
    found.ok()
}

/// `__index`. It captures the getters, the function for other keys, and the methods.
unsafe fn index(stack: Stack) -> c_int {
    // SAFETY: the third captured value is a table.
    unsafe {
        stack.charge(2);
        stack.push_copy(2);
        if stack.raw_get_by_key(Stack::captured(3)) {
            return 1;
        }
        stack.pop(1);
        access(stack)
    }
}

/// `__newindex`, and the rest of `__index`. It captures the getters or setters, and the function for other keys.
unsafe fn access(stack: Stack) -> c_int {
    // SAFETY: the first captured value is a table, and a metamethod has at most three arguments.
    unsafe {
        let arguments = stack.top();
        stack.push_copy(2);
        let known = stack.raw_get_by_key(Stack::captured(1));
        if !known {
            stack.push_copy(Stack::captured(2));
        }
        for argument in 1..=arguments {
            // Argument 2 is the key.
            if argument != 2 || !known {
                stack.push_copy(argument);
            }
        }
        stack.call(arguments - c_int::from(known), 1);
        1
    }
}

unsafe fn finalise<T: 'static>(stack: Stack) -> c_int {
    // SAFETY: nothing can reach an object that is being finalised, and without its metatable it is no longer one.
    unsafe {
        if let Some(value) = stack.object::<T>(1) {
            stack.push_nil();
            ffi::lua_setmetatable(stack.0, 1);
            value.drop_in_place();
        }
    }
    0
}

/// Lua aligns a block for its own types only.
fn aligned<T>(block: *mut c_void) -> *mut T {
    block.map_addr(|address| address.next_multiple_of(align_of::<T>())).cast()
}

impl Stack {
    /// Never raises. The value may be shared for as long as the object is alive.
    #[inline]
    pub unsafe fn object<T: 'static>(self, index: c_int) -> Option<*mut T> {
        // SAFETY: the metatable takes one place on the stack, and is given only to blocks that hold a `T`.
        unsafe {
            if self.kind(index) != ffi::LUA_TUSERDATA || ffi::lua_getmetatable(self.0, index) == 0 {
                return None;
            }
            let metatable = ffi::lua_topointer(self.0, -1);
            self.pop(1);
            if self.state_data().classes.of::<T>()?.address != metatable {
                return None;
            }
            Some(aligned(ffi::lua_touserdata(self.0, index)))
        }
    }

    /// Pushes nothing if the type is not defined. `value` has a destructor, so the memory limit must be suspended.
    #[inline]
    pub unsafe fn push_object<T: 'static>(self, value: T) {
        // SAFETY: the block has room for the padding and the value, and gets its metatable once it has the value.
        unsafe {
            let Some(metatable) = self.state_data().classes.of::<T>() else { return };
            aligned::<T>(ffi::lua_newuserdatauv(self.0, align_of::<T>() + size_of::<T>(), 0)).write(value);
            self.raw_get(ffi::LUA_REGISTRYINDEX, metatable.registry_index.into());
            ffi::lua_setmetatable(self.0, -2);
        }
    }
}

/// A reference to an object's value, which keeps the object and its Lua state alive.
pub struct Held<T> {
    value: *const T,
    _object: AnyUserData,
    _state: Lua,
}

impl<T: 'static> Held<T> {
    #[inline]
    pub fn of(object: &AnyUserData) -> Option<Held<T>> {
        let lua = object.weak_lua().try_upgrade()?;
        // SAFETY: room is made first, pushing a reference never raises, and the stack is left as it was.
        let value = lua.exec_raw_lua(|raw| unsafe {
            let stack = Stack(raw.state());
            if ffi::lua_checkstack(stack.0, 2) == 0 {
                return None;
            }
            raw.push(object).ok()?;
            let value = stack.object::<T>(-1);
            stack.pop(1);
            value
        })?;
        Some(Held { value, _object: object.clone(), _state: lua })
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: Lua never moves a userdata, and its value is only ever shared until its finaliser runs.
        unsafe { &*self.value }
    }
}
