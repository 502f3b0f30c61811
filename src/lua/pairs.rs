//! Reads a list of pairs of integers at the speed of the C API. A kick policy returns thousands of them in a row.

use std::ffi::c_int;

use mlua::{Lua, Value, ffi};

/// Returns the pairs of a list such as `{ { 0, 0 }, { -1, 0 } }`, or `None` for a longer list and for any other value.
pub fn integer_pairs(lua: &Lua, list: &Value, most: usize) -> Option<Vec<[i64; 2]>> {
    // SAFETY: room is made first, nothing here allocates in Lua or raises, and the stack is restored.
    lua.exec_raw_lua(|raw| unsafe {
        let state = raw.state();
        let top = ffi::lua_gettop(state);
        if ffi::lua_checkstack(state, 8) == 0 {
            return None;
        }
        let read_pair = || match read_list(state, 2, || read_integer(state))?[..] {
            [first, second] => Some([first, second]),
            _ => None,
        };
        let pairs = raw.push(list).ok().and_then(|()| read_list(state, most, read_pair));
        ffi::lua_settop(state, top);
        pairs
    })
}

/// # Safety
///
/// The stack must have a value.
unsafe fn read_integer(state: *mut ffi::lua_State) -> Option<i64> {
    // SAFETY: the caller's value is read, and not converted.
    unsafe { (ffi::lua_isinteger(state, -1) != 0).then(|| ffi::lua_tointeger(state, -1)) }
}

/// Reads the top value as a list with no metatable and no other keys. `read_item` finds each item on top of the stack.
///
/// # Safety
///
/// The stack must have a value, and room for two more. After `None` it may hold those two.
unsafe fn read_list<T>(state: *mut ffi::lua_State, most: usize, read_item: impl Fn() -> Option<T>) -> Option<Vec<T>> {
    // SAFETY: only a table is traversed, and with its own keys, so `lua_next` does not raise.
    unsafe {
        let list: c_int = ffi::lua_gettop(state);
        if ffi::lua_type(state, list) != ffi::LUA_TTABLE || ffi::lua_getmetatable(state, list) != 0 {
            return None;
        }
        let mut items = Vec::new();
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, list) != 0 {
            let is_next = ffi::lua_isinteger(state, -2) != 0 && ffi::lua_tointeger(state, -2) == items.len() as i64 + 1;
            if !is_next || items.len() == most {
                return None;
            }
            items.push(read_item()?);
            ffi::lua_settop(state, list + 1);
        }
        Some(items)
    }
}
