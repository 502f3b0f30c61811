//! Shows and edits a round between two frames, for the window's debugger.

use std::collections::BTreeSet;

use mlua::Value;

use super::{ConsoleEdit, FailedScript, Round};
use crate::engine::Game;
use crate::lua::{Detail, Sandbox, ScriptError};

const MAX_ROWS: usize = 2000;

/// A row in the tree of a round's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableRow {
    /// Identifies the row on any frame. The first row's is [`VariableRow::STATE`], and a script's is its name.
    pub path: String,
    /// 0 for `game.state` and for the heading of a script's locals.
    pub depth: usize,
    pub name: String,
    pub value: String,
    pub has_children: bool,
}

impl VariableRow {
    pub const STATE: &str = "game.state";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsoleReply {
    pub printed: Vec<String>,
    /// The values, or the error's message.
    pub text: String,
    pub failed: bool,
    pub changes_game: bool,
}

struct Tree<'a> {
    sandbox: &'a Sandbox,
    open: &'a BTreeSet<String>,
    rows: Vec<VariableRow>,
}

impl Tree<'_> {
    /// Adds a row, and its children if it is open.
    fn add(&mut self, row: VariableRow, children: impl FnOnce() -> Vec<(String, Value)>) {
        if self.rows.len() == MAX_ROWS {
            return;
        }
        self.rows.push(row.clone());
        if self.open.contains(&row.path) {
            for (name, value) in children() {
                self.add_value(format!("{}\n{name}", row.path), row.depth + 1, name, &value);
            }
        }
    }

    fn add_value(&mut self, path: String, depth: usize, name: String, value: &Value) {
        let sandbox = self.sandbox;
        let text = sandbox.describe(value, Detail::Summary);
        let has_children = value.is_table() && text != "{}";
        self.add(VariableRow { path, depth, name, value: text, has_children }, || sandbox.entries(value));
    }
}

impl Round {
    /// Lists a seat's `game.state` and then each script's locals, with the children of the rows whose paths are in
    /// `open`. This runs no script and changes nothing.
    pub fn variables(&self, seat: usize, open: &BTreeSet<String>) -> Vec<VariableRow> {
        let mut tree = Tree { sandbox: &self.host.program().sandbox, open, rows: Vec::new() };
        tree.add_value(VariableRow::STATE.into(), 0, VariableRow::STATE.into(), &self.host.state(seat));
        for locals in self.host.script_locals() {
            let data = locals.variables.into_iter().filter(|variable| !variable.value.is_function());
            let children: Vec<_> = data.map(|variable| (variable.name, variable.value)).collect();
            if !children.is_empty() {
                let path = locals.script.clone();
                let row = VariableRow { path, depth: 0, name: locals.script, value: String::new(), has_children: true };
                tree.add(row, || children);
            }
        }
        tree.rows
    }

    /// Runs code from a console, and finds out whether it has changed the game. Even reading may have effects that a
    /// replay would not repeat, so only [`Rewindable::try_code`](super::Rewindable::try_code) calls this.
    pub(super) fn evaluate(&self, seat: usize, code: &str) -> ConsoleReply {
        // A game's hash leaves out what is only shown.
        let shown = |game: &Game| format!("{:?}", (&game.display, &game.rules, &game.events));
        let state = || {
            let shown: Vec<_> = self.games().iter().map(|game| shown(game)).collect();
            (self.hash(), shown, self.host.fingerprint(), self.saved().ok())
        };
        let before = state();
        let evaluation = self.host.evaluate(seat, code);
        let changes_game = state() != before;
        let describe = |value: &Value| self.host.program().sandbox.describe_object(value, Detail::Full);
        let failed = evaluation.result.is_err();
        let text = match evaluation.result {
            Ok(values) => values.iter().map(describe).collect::<Vec<_>>().join(", "),
            Err(message) => message,
        };
        ConsoleReply { printed: evaluation.printed, text, failed, changes_game }
    }

    /// Runs code from a console as a part of the game, between two frames. The round then has no replay. An error in the
    /// code itself is ignored, but one in a hook that the edit makes due fails the round.
    pub fn edit(&mut self, seat: usize, code: &str) -> Result<(), ScriptError> {
        if let Some(input_log) = &mut self.input_log {
            input_log.edits.push(ConsoleEdit { frame: self.frame, seat, code: code.into() });
        }
        self.host.evaluate(seat, code);
        let settled = self.settle().and_then(|()| self.finish_frame());
        settled.map_err(|error| self.record_failure(FailedScript::Mode, error))
    }
}
