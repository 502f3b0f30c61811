//! Finds a line number for a fault in the table that a script returned. It affects only the report.

use super::Program;
use crate::lua::ScriptError;

impl Program {
    /// Lays a fault in a script's table at that script's door, and at the line of the name that it quotes.
    pub(super) fn blame<T>(&self, script: usize, body: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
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
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    quoted.chain(["api", "extends"].into_iter().filter(|word| message.contains(word))).find_map(|name| {
        let names = |line: &str| {
            let code = line.split("--").next().unwrap_or_default();
            code.match_indices(name).any(|(at, _)| {
                let after = code[at + name.len()..].trim_start();
                !code[..at].ends_with(is_word) && (after.starts_with(['=', '(', '"', '\'']) && !after.starts_with("=="))
            })
        };
        source.lines().zip(1..).find(|(line, _)| !name.is_empty() && names(line)).map(|(_, number)| number)
    })
}
