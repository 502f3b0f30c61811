//! The stack of a script that waits while an observer looks at it.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;

use mlua::{Function, Value, ffi};

#[cfg(not(target_family = "wasm"))]
use super::evaluate::is_same;
use super::stack::Stack;
use super::{Line, Sandbox, ScriptKey, Variable, vm};

/// The innermost calls that [`Paused::levels`] looks at.
const MAX_LEVELS: c_int = 200;
/// Calls that are nested deeper all count as this deep, since counting takes time.
#[cfg(not(target_family = "wasm"))]
const MAX_DEPTH: c_int = 1000;

pub struct Paused {
    thread: Stack,
}

/// A call of one of a script's functions.
pub struct Level<'a> {
    /// `None` if Lua cannot tell, as for a hook.
    pub function_name: Option<String>,
    /// The line on which the function begins, or 0 for the file's own code.
    pub first_line: u32,
    pub script_name: String,
    pub line: Line,
    sandbox: Sandbox,
    thread: Stack,
    call: ffi::lua_Debug,
    paused: PhantomData<&'a Paused>,
}

impl Paused {
    /// # Safety
    ///
    /// The thread must be the running one of a sandbox, and must not go on while the result lives.
    pub(super) unsafe fn new(thread: Stack) -> Paused {
        Paused { thread }
    }

    /// Returns `None` while the sandbox is being made or dropped.
    pub fn sandbox(&self) -> Option<Sandbox> {
        // SAFETY: the thread is alive.
        Sandbox::try_of(&unsafe { self.thread.state_data() }.lua.try_upgrade()?)
    }

    /// The running thread, and then the main one if that is a coroutine.
    fn threads(&self) -> impl Iterator<Item = Stack> {
        // SAFETY: the thread is alive.
        let main = Stack(unsafe { vm::pillbox_main_thread(self.thread.0) });
        [self.thread].into_iter().chain(if main == self.thread { None } else { Some(main) })
    }

    /// Returns how many calls are in progress in this sandbox.
    #[cfg(not(target_family = "wasm"))]
    pub fn depth(&self) -> u32 {
        // SAFETY: the threads are alive.
        self.threads().map(|thread| unsafe { vm::pillbox_call_depth(thread.0, MAX_DEPTH) } as u32).sum()
    }

    /// Lists the calls of scripts' functions, the innermost first.
    pub fn levels(&self) -> Vec<Level<'_>> {
        let Some(sandbox) = self.sandbox() else { return Vec::new() };
        let mut levels = Vec::new();
        for thread in self.threads() {
            for number in 0..MAX_LEVELS {
                // SAFETY: the thread is alive, and its calls stay in place while `self` is borrowed.
                unsafe {
                    let mut call = std::mem::zeroed();
                    if ffi::lua_getstack(thread.0, number, &mut call) == 0 {
                        break;
                    }
                    levels.extend(Level::of(&sandbox, thread, call));
                }
            }
        }
        levels
    }
}

impl Level<'_> {
    /// # Safety
    ///
    /// `call` must be from `lua_getstack` on `thread`, and stay in progress while the result lives.
    unsafe fn of(sandbox: &Sandbox, thread: Stack, mut call: ffi::lua_Debug) -> Option<Self> {
        // SAFETY: as promised. These options push the function, which is popped. Their strings are copied at once.
        unsafe {
            if ffi::lua_checkstack(thread.0, 1) == 0 {
                return None;
            }
            ffi::lua_getinfo(thread.0, c"Slnf".as_ptr(), &mut call);
            let key = vm::pillbox_function_key(thread.0, -1);
            thread.pop(1);
            let script = ScriptKey::from_lua(key)?;
            let name = if call.name.is_null() { None } else { Some(CStr::from_ptr(call.name).to_string_lossy()) };
            Some(Level {
                function_name: name.map(String::from).filter(|name| name != "?"),
                first_line: call.linedefined as u32,
                script_name: sandbox.script_of_chunk(&CStr::from_ptr(call.source).to_string_lossy())?,
                line: Line { script, number: call.currentline.max(1) as u32 },
                sandbox: sandbox.clone(),
                thread,
                call,
                paused: PhantomData,
            })
        }
    }

    /// Returns the value that `push` has left on this level's thread, if it returns true.
    ///
    /// # Safety
    ///
    /// `push` must never raise, and must push one value exactly if it returns true.
    unsafe fn take(&self, push: impl FnOnce() -> bool) -> Option<Value> {
        // SAFETY: room is made on both threads, which belong to one state.
        self.sandbox.lua().exec_raw_lua(|raw| unsafe {
            let has_room = ffi::lua_checkstack(self.thread.0, 1) != 0 && ffi::lua_checkstack(raw.state(), 4) != 0;
            if !has_room || !push() {
                return None;
            }
            ffi::lua_xmove(self.thread.0, raw.state(), 1);
            Some(raw.pop_value())
        })
    }

    fn function(&self) -> Option<Function> {
        let mut call = self.call_copy();
        // SAFETY: this option pushes the function.
        let function = unsafe { self.take(|| ffi::lua_getinfo(self.thread.0, c"f".as_ptr(), &mut call) != 0) };
        function?.as_function().cloned()
    }

    fn call_copy(&self) -> ffi::lua_Debug {
        // SAFETY: the struct is plain data.
        unsafe { std::ptr::read(&self.call) }
    }

    /// Returns each local with its number, in the order of declaration.
    fn numbered_locals(&self) -> Vec<(c_int, Variable)> {
        let local = |number| {
            let mut name = std::ptr::null();
            // SAFETY: Lua pushes a value exactly if it returns a name, which lasts as long as the function.
            unsafe {
                let value = self.take(|| {
                    name = ffi::lua_getlocal(self.thread.0, &self.call, number);
                    !name.is_null()
                })?;
                Some((number, Variable::new(CStr::from_ptr(name).to_string_lossy(), value)))
            }
        };
        // Lua's own variables, such as the state of a loop, have names in brackets. Temporary ones come last.
        let declared = (1..).map_while(local).take_while(|(_, local)| local.name != "(temporary)");
        declared.filter(|(_, local)| !local.name.starts_with('(') && local.name != "_ENV").collect()
    }

    /// Lists the locals that are in scope, in the order of declaration.
    pub fn locals(&self) -> Vec<Variable> {
        self.numbered_locals().into_iter().map(|(_, local)| local).collect()
    }

    pub fn upvalues(&self) -> Vec<Variable> {
        self.function().map_or_else(Vec::new, |function| self.sandbox.upvalues(&function))
    }

    /// As [`Sandbox::evaluate`], with this call's locals and upvalues.
    #[cfg(not(target_family = "wasm"))]
    pub fn evaluate(&self, code: &str) -> super::Evaluation {
        let mut locals = self.numbered_locals();
        locals.reverse();
        let mut variables: Vec<_> = locals.iter().map(|(_, local)| local.clone()).chain(self.upvalues()).collect();
        let globals = self.function().and_then(|function| self.sandbox.globals_of(&function));
        let evaluation = self.sandbox.evaluate(code, &mut variables, globals);
        for ((number, before), after) in locals.iter().zip(&variables) {
            if !is_same(&before.value, &after.value) {
                self.set_local(*number, &after.value);
            }
        }
        evaluation
    }

    #[cfg(not(target_family = "wasm"))]
    fn set_local(&self, number: c_int, value: &Value) {
        // SAFETY: room is made on both threads. The local exists, so Lua pops the value, and it is one that the script
        // could assign itself.
        self.sandbox.lua().exec_raw_lua(|raw| unsafe {
            let has_room = ffi::lua_checkstack(self.thread.0, 1) != 0 && ffi::lua_checkstack(raw.state(), 4) != 0;
            if has_room && raw.push_value(value).is_ok() {
                ffi::lua_xmove(raw.state(), self.thread.0, 1);
                ffi::lua_setlocal(self.thread.0, &self.call, number);
            }
        });
    }
}
