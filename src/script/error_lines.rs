//! Finds a line number for an error in the table that a script returned. The line is only for the report.

use super::Program;
use crate::lua::ScriptError;

impl Program {
    /// Runs `body`, which checks a script's table. An error is attributed to that script, and to the line of the name that
    /// its message quotes.
    pub(super) fn with_error_line<T>(&self, script: usize, body: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        self.load(script, body).map_err(|error| self.with_line(script, error).into())
    }

    pub fn with_line(&self, script: usize, mut error: ScriptError) -> ScriptError {
        let source = self.script(script);
        let located = error.line.is_some()
            && self.loader.borrow().bundle().scripts.iter().any(|known| known.name == error.script);
        if !located && error.script == source.name {
            error.line = line_naming(&String::from_utf8_lossy(&source.text), &error.message);
        }
        error
    }
}

/// A table holds no line numbers, so this looks for where the name that a message is about is given a value.
fn line_naming(source: &str, message: &str) -> Option<u32> {
    let quoted = message.split('\'').skip(1).step_by(2).take(2);
    let unquoted = ["api", "extends"].into_iter().filter(|word| message.contains(word));
    for name in quoted.chain(unquoted).filter(|name| !name.is_empty()) {
        if let Some(index) = source.lines().position(|line| gives_value(line, name)) {
            return Some(index as u32 + 1);
        }
    }
    None
}

/// Returns true if the line assigns to `name`, calls it, or has it at the end of a string.
fn gives_value(line: &str, name: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let code = line.split("--").next().unwrap_or_default();
    code.match_indices(name).any(|(at, _)| {
        let after = code[at + name.len()..].trim_start();
        !code[..at].ends_with(is_word) && after.starts_with(['=', '(', '"', '\'']) && !after.starts_with("==")
    })
}
