//! Runs a line of Lua from a debugger's console, among the variables of a script.

use std::cell::RefCell;
use std::ffi::CStr;
use std::rc::Rc;

use mlua::{Function, MultiValue, Table, Value, ffi};

use super::stack::Stack;
use super::{During, HOOK_BUDGET, RunSpec, Sandbox, ScriptError, capture_prints, environment, stdlib, suggest, vm};
use crate::engine::Random;

pub const MAX_CODE_BYTES: usize = 10_000;
const CHUNK_NAME: &str = "=[console]";

/// A name that evaluated code can read and assign.
#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub value: Value,
    /// The function whose upvalue this is, and the upvalue's number.
    upvalue: Option<(Function, i32)>,
}

pub struct Evaluation {
    /// The values of an expression, or the error's message.
    pub result: Result<Vec<Value>, String>,
    pub printed: Vec<String>,
}

impl Variable {
    /// Assigning to this variable has no effect after the evaluation.
    pub fn new(name: impl Into<String>, value: Value) -> Variable {
        Variable { name: name.into(), value, upvalue: None }
    }
}

impl Sandbox {
    /// Runs code beside whatever the sandbox is doing, even inside a hook of Lua's. The code has its own budget and its
    /// own random numbers, and its time is not charged to the script.
    pub(super) fn run_aside<T>(&self, body: impl FnOnce() -> mlua::Result<T>) -> Result<T, ScriptError> {
        let spec = RunSpec { script: "console", during: &During::Unspecified, budget: HOOK_BUDGET };
        let stream = Rc::new(RefCell::new(Random::new(0, 0)));
        let thread = Stack::of(self.lua());
        // SAFETY: mlua's thread is alive for the whole call, and so is the thread that the meter had before.
        unsafe {
            // Lua turns hooks off inside a hook, and the code would then be unmetered.
            let was_allowed = vm::pillbox_allow_hook(thread.0, 1);
            let previous = self.meter().switch_to(Some(thread));
            self.begin_frame();
            let result = self.run_in_frame(spec, &stream, body);
            self.begin_frame();
            self.meter().switch_to(previous);
            vm::pillbox_allow_hook(thread.0, was_allowed);
            result
        }
    }

    /// Lists the variables that a function in Lua has captured, apart from its globals.
    pub fn upvalues(&self, function: &Function) -> Vec<Variable> {
        let upvalue = |number: i32| {
            let mut name = String::new();
            // SAFETY: mlua protects the call. The name is copied while its function is on the stack.
            let found: mlua::Result<(Value, Value)> = unsafe {
                self.lua().exec_raw(function, |state| {
                    let is_lua = ffi::lua_iscfunction(state, 1) == 0;
                    let found = if is_lua { ffi::lua_getupvalue(state, 1, number) } else { std::ptr::null() };
                    if !found.is_null() {
                        name = CStr::from_ptr(found).to_string_lossy().into_owned();
                    }
                })
            };
            let (_, value) = found.ok().filter(|_| !name.is_empty())?;
            Some(Variable { name, value, upvalue: Some((function.clone(), number)) })
        };
        (1..).map_while(upvalue).filter(|variable| variable.name != "_ENV").collect()
    }

    /// Returns the globals of the script that a function belongs to.
    pub fn globals_of(&self, function: &Function) -> Option<Table> {
        stdlib::environment_of(self.lua(), &function.info().source?)
    }

    /// Runs an expression or statements. An earlier variable hides a later one of the same name. The variables that the
    /// code assigns get their new values, and an upvalue among them is changed for its script too.
    pub fn evaluate(&self, code: &str, variables: &mut [Variable], globals: Option<Table>) -> Evaluation {
        if code.len() > MAX_CODE_BYTES {
            let result = Err(format!("the code is over the limit of {MAX_CODE_BYTES} bytes"));
            return Evaluation { result, printed: Vec::new() };
        }
        let was_muted = self.meter().muted.replace(false);
        let (result, printed) = capture_prints(|| self.run_aside(|| self.run_code(code, variables, globals)));
        self.mute(was_muted);
        // The error's place is dropped: it would often be the line on which the script is stopped.
        Evaluation { result: result.map_err(|error| error.message), printed }
    }

    fn run_code(&self, code: &str, variables: &mut [Variable], globals: Option<Table>) -> mlua::Result<Vec<Value>> {
        let globals = globals.map_or_else(|| self.environment([]), Ok)?;
        let environment = self.environment_with(variables, globals)?;
        let compile = |code: &str| self.compile(CHUNK_NAME, code.as_bytes(), &environment);
        let chunk = compile(&format!("return {code}")).or_else(|_| compile(code));
        let values = chunk.map_err(|error| super::fail(error.message))?.call::<MultiValue>(());
        for index in 0..variables.len() {
            let is_hidden = variables[..index].iter().any(|earlier| earlier.name == variables[index].name);
            let variable = &mut variables[index];
            let value: Value = environment.raw_get(variable.name.as_str())?;
            if !is_hidden && !is_same(&value, &variable.value) {
                self.assign(variable, value)?;
            }
        }
        Ok(values?.into_vec())
    }

    /// Makes a table of globals that holds copies of the variables, and passes every other name on to `globals`.
    fn environment_with(&self, variables: &[Variable], globals: Table) -> mlua::Result<Table> {
        let lua = self.lua();
        let environment =
            lua.create_table_from(variables.iter().rev().map(|it| (it.name.as_str(), it.value.clone())))?;
        // A variable that is `nil` is not in the table, so the names are kept apart.
        let declared = lua.create_table_from(variables.iter().map(|variable| (variable.name.as_str(), true)))?;
        let (names, outer) = (declared.clone(), globals.clone());
        let read = lua.create_function(move |_, (_, name): (Table, String)| match outer.raw_get(name.as_str())? {
            _ if names.raw_get(name.as_str())? => Ok(Value::Nil),
            Value::Nil => Err(environment::forbidden(&name).unwrap_or_else(|| unknown_variable(&name, &names))),
            global => Ok(global),
        })?;
        let write = lua.create_function(move |_, (environment, name, value): (Table, String, Value)| match globals
            .raw_get(name.as_str())?
        {
            _ if declared.raw_get(name.as_str())? => environment.raw_set(name, value),
            Value::Nil => Err(unknown_variable(&name, &declared)),
            _ => globals.raw_set(name, value),
        })?;
        environment.set_metatable(Some(lua.create_table_from([("__index", read), ("__newindex", write)])?))?;
        Ok(environment)
    }

    fn assign(&self, variable: &mut Variable, value: Value) -> mlua::Result<()> {
        if let Some((function, number)) = &variable.upvalue {
            // SAFETY: mlua protects the call, and `upvalues` has found this upvalue of a function in Lua.
            unsafe {
                self.lua().exec_raw::<()>((function, &value), |state| _ = ffi::lua_setupvalue(state, 1, *number))?
            };
        }
        variable.value = value;
        Ok(())
    }
}

fn unknown_variable(name: &str, declared: &Table) -> mlua::Error {
    let mut known =
        Vec::from_iter(declared.pairs().filter_map(|entry: mlua::Result<(String, Value)>| Some(entry.ok()?.0)));
    known.sort();
    let advice = match suggest::nearest(name, known.iter().map(String::as_str)) {
        Some(near) => format!("did you mean '{near}'?"),
        None => "a 'local' that you type lasts for its own line only".into(),
    };
    super::fail(format!("there is no variable '{name:.100}' here; {advice}"))
}

/// Unlike `==`, this tells 1 from 1.0, and finds NaN the same as itself.
pub(super) fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.to_bits() == right.to_bits(),
        _ => left.is_integer() == right.is_integer() && left == right,
    }
}
