//! Resumes and closes coroutines, and tells the meter which thread is running.

use std::ffi::c_int;

use mlua::ffi;

use crate::lua::meter::Stop;
use crate::lua::stack::{Stack, api};
use crate::lua::vm;

api! { state;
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
    /// Returns true if the thread died of an error and has not been closed.
    fn has_failed() -> bool { ffi::lua_status(state) > ffi::LUA_YIELD }
    /// Returns true if the thread is running, or waiting for one that it resumed.
    fn is_active() -> bool { ffi::lua_status(state) == ffi::LUA_OK && Stack(state).has_caller_at(0) }
    /// Resumes `thread` with the top `arguments` values. Pushes its results and returns their number, or pushes its
    /// error and returns `None`.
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
    /// Closes a thread that is not active. If that fails, pushes the error and returns false.
    fn close(thread: Stack) -> bool {
        // A thread killed from inside the hook still has hooks off, and its `__close` handlers would run unmetered.
        vm::pillbox_allow_hook(thread.0, 1);
        Stack(state).run_in(thread, || vm::lua_closethread(thread.0, state))
    }
}

impl Stack {
    /// Meters `thread` during `enter`, which returns a status and never raises. Fetches the error if there is one.
    unsafe fn run_in(self, thread: Stack, enter: impl FnOnce() -> c_int) -> bool {
        let previous = self.meter().switch_to(Some(thread));
        let status = enter();
        self.meter().switch_to(previous);
        let succeeded = self.succeeded(status);
        if !succeeded {
            ffi::lua_xmove(thread.0, self.0, 1)
        }
        succeeded
    }

    /// Returns true if a protected call's status is not an error. Running out of memory stops the run.
    pub unsafe fn succeeded(self, status: c_int) -> bool {
        if status == ffi::LUA_ERRMEM {
            self.meter().halt(Stop::Memory);
        }
        status <= ffi::LUA_YIELD
    }
}
