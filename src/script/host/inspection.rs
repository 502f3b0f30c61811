//! What a mode's scripts hold between two frames, for the window's debugger.

use mlua::Value;

use super::ModeHost;
use crate::lua::{Evaluation, ScriptLocals, Variable};

impl ModeHost {
    /// Returns a seat's `game.state`.
    pub fn state(&self, seat: usize) -> Value {
        self.hosted_seats[seat].seat.with_values(|values| Value::Table(values.state.clone())).unwrap_or_default()
    }

    /// The values from which the scripts can reach everything that they have kept.
    fn roots(&self) -> Vec<Value> {
        let mut roots = self.program.modules();
        for (index, seat) in self.seats().enumerate() {
            roots.push(self.state(index));
            roots.extend(seat.timers.borrow().iter().map(|(_, function)| Value::Function(function.clone())));
        }
        roots
    }

    /// Lists the scripts' locals, in the order in which the scripts were loaded. The mode's own file is first.
    pub fn script_locals(&self) -> Vec<ScriptLocals> {
        let mut locals = self.program.sandbox.script_locals(self.roots());
        let loader = self.program.loader.borrow();
        locals.sort_by_key(|locals| loader.bundle().scripts.iter().position(|script| script.name == locals.script));
        locals
    }

    /// Returns a hash of all that the scripts have kept.
    pub fn fingerprint(&self) -> u64 {
        self.program.sandbox.fingerprint(self.roots())
    }

    /// Runs code that sees a seat's `game`, and the locals of every script.
    pub fn evaluate(&self, seat: usize, code: &str) -> Evaluation {
        let scripts = self.script_locals();
        let globals = scripts.first().and_then(|script| script.globals.clone());
        let mut variables = vec![Variable::new("game", Value::UserData(self.hosted_seats[seat].handle.clone()))];
        variables.extend(scripts.into_iter().flat_map(|script| script.variables));
        self.program.sandbox.evaluate(code, &mut variables, globals)
    }
}
