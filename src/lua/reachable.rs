//! Walks the values that can be reached from some roots, through tables and the variables that functions have captured.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use mlua::{Function, Table, Value};

use super::{Sandbox, Variable, vm};

/// The values that a walk looks at. Each takes one of mlua's references, which are limited.
const MAX_VALUES: usize = 100_000;

/// The locals of one script that its functions still use. Lua has discarded the others.
pub struct ScriptLocals {
    pub script: String,
    /// In the order of their names. Of several with one name, this has the first that was found.
    pub variables: Vec<Variable>,
    pub globals: Option<Table>,
}

impl Sandbox {
    /// Calls `visit` with each value, breadth first, in an order that depends only on what the scripts have done.
    fn walk(&self, roots: Vec<Value>, mut visit: impl FnMut(&Value, &[Variable])) {
        let mut room = MAX_VALUES;
        let mut waiting = VecDeque::from(roots);
        let mut seen = HashSet::new();
        while let Some(value) = waiting.pop_front() {
            let is_new = (value.is_table() || value.is_function()) && seen.insert(value.to_pointer());
            let upvalues = match &value {
                Value::Function(function) if is_new => self.upvalues(function),
                _ => Vec::new(),
            };
            visit(&value, &upvalues);
            let mut add = |value: Value| {
                room = room.checked_sub(1).ok_or(mlua::Error::StackError)?;
                waiting.push_back(value);
                Ok(())
            };
            // An error only ends the loop, once there is no more room.
            let _ = match &value {
                Value::Table(table) if is_new => table.for_each(|key, value| add(key).and_then(|()| add(value))),
                _ => upvalues.into_iter().try_for_each(|upvalue| add(upvalue.value)),
            };
        }
    }

    /// Returns the name of the script that a function belongs to.
    pub fn script_of(&self, function: &Function) -> Option<String> {
        let mut key = 0;
        // SAFETY: mlua protects the call, and the function is the one value on the stack.
        unsafe { self.lua().exec_raw::<()>(function, |state| key = vm::pillbox_function_key(state, 1)).ok()? };
        if key == 0 { None } else { self.script_of_chunk(&function.info().source?) }
    }

    /// Lists the locals of each script whose functions can be reached. This runs no code.
    pub fn script_locals(&self, roots: Vec<Value>) -> Vec<ScriptLocals> {
        let mut scripts: Vec<ScriptLocals> = Vec::new();
        self.walk(roots, |value, upvalues| {
            let Some(function) = value.as_function() else { return };
            let Some(script) = self.script_of(function) else { return };
            let index = scripts.iter().position(|known| known.script == script).unwrap_or_else(|| {
                scripts.push(ScriptLocals { script, variables: Vec::new(), globals: self.globals_of(function) });
                scripts.len() - 1
            });
            let variables = &mut scripts[index].variables;
            for upvalue in upvalues {
                if let Err(place) = variables.binary_search_by(|known| known.name.cmp(&upvalue.name)) {
                    variables.insert(place, upvalue.clone());
                }
            }
        });
        scripts
    }

    /// Returns a hash that changes when any value that can be reached does. It is valid only in this sandbox.
    pub fn fingerprint(&self, roots: Vec<Value>) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.walk(roots, |value, _| match value {
            Value::Boolean(on) => on.hash(&mut hasher),
            Value::Integer(whole) => whole.hash(&mut hasher),
            Value::Number(number) => number.to_bits().hash(&mut hasher),
            Value::String(text) => text.as_bytes().hash(&mut hasher),
            other => other.to_pointer().hash(&mut hasher),
        });
        hasher.finish()
    }
}
