//! Script errors, reported in Lua's terms: script, line, hook and traceback.

use std::fmt;

const TRACEBACK_HEADING: &str = "\nstack traceback:";
/// Longer messages are cut: a script can raise a string of any size.
const MAX_MESSAGE_BYTES: usize = 16 * 1024;

/// Why a script failed, and where. Every frame returns a `Result` with this type, so it must stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    pub kind: ScriptErrorKind,
    pub message: String,
    pub script: String,
    pub line: Option<u32>,
    pub during: During,
    /// One Lua frame a line, innermost first, with no heading or indentation.
    pub traceback: Box<str>,
    /// Advice that follows the message in the full report. It may name the user's files, so scripts and summaries omit
    /// it.
    pub hint: Box<str>,
}

const _: () = assert!(size_of::<ScriptError>() < 128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptErrorKind {
    /// An ordinary error. The other kinds are limits, which no script can catch.
    Other,
    OutOfInstructions,
    OutOfMemory,
    OutOfTime,
    OutOfStack,
}

/// What a script was being run for. Reports and profiles show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum During {
    Unspecified,
    /// Reading or running a script's file, or checking what the file returns.
    Load,
    /// Listing a mode's stages.
    Stages,
    /// Applying the bottle or the capsules that a scenario or a pipe has asked a game to open with.
    Opening,
    /// A hook or another function of a mode, by its name.
    Call(&'static str),
    /// A function of a bot, described with the bot's name.
    BotCall(Box<str>),
}

impl During {
    pub fn label(&self) -> &str {
        match self {
            During::Unspecified => "",
            During::Load => "load",
            During::Stages => "stages",
            During::Opening => "pillbox.start",
            During::Call(name) => name,
            During::BotCall(description) => description,
        }
    }
}

impl ScriptError {
    pub fn new(script: impl Into<String>, message: impl Into<String>) -> ScriptError {
        ScriptError {
            kind: ScriptErrorKind::Other,
            message: message.into(),
            script: script.into(),
            line: None,
            during: During::Unspecified,
            traceback: Box::default(),
            hint: Box::default(),
        }
    }

    pub fn during(self, during: During) -> ScriptError {
        ScriptError { during, ..self }
    }

    /// The first line of the report.
    pub fn summary(&self) -> String {
        self.headline().lines().next().unwrap_or_default().to_owned()
    }

    fn headline(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let during = match &self.during {
            During::Unspecified => String::new(),
            during => format!("in {}: ", during.label()),
        };
        printable(&format!("{}{line}: {during}{}", self.script, self.message))
    }

    /// Translates an error from mlua. `script` and `during` describe the call that failed.
    pub(super) fn from_lua(error: &mlua::Error, script: &str, during: &During, names: &ChunkNames) -> ScriptError {
        if let Some(inner) = ScriptError::inside(error) {
            return inner.clone();
        }
        let (text, traceback) = explain(error);
        let frames: Vec<&str> =
            traceback.lines().map(str::trim).filter(|frame| !frame.is_empty() && !names.is_internal(frame)).collect();
        let mut message = text.as_str();
        let mut place = None;
        // An error that was caught and raised again has several prefixes; the last is where it began.
        while let Some((label, line, rest)) = names.split_place(message) {
            if let Some(script) = names.script(label) {
                place = Some((script, line));
            }
            message = rest;
        }
        let place = place.or_else(|| {
            let (label, line, _) = frames.iter().find_map(|frame| names.split_place(frame))?;
            Some((names.script(label)?, line))
        });
        ScriptError {
            kind: ScriptErrorKind::Other,
            message: reword(message),
            script: place.map_or(script, |(script, _)| script).to_owned(),
            line: place.map(|(_, line)| line),
            during: during.clone(),
            traceback: names.expand(abbreviate(&frames)).into(),
            hint: Box::default(),
        }
    }

    /// The finished report that `error` carries out of an inner run, if any.
    fn inside(error: &mlua::Error) -> Option<&ScriptError> {
        match error {
            mlua::Error::CallbackError { cause, .. } | mlua::Error::WithContext { cause, .. } => Self::inside(cause),
            mlua::Error::ExternalError(external) => external.downcast_ref(),
            _ => None,
        }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.headline(), printable(&self.hint))?;
        if !self.traceback.is_empty() {
            formatter.write_str(TRACEBACK_HEADING)?;
        }
        self.traceback.lines().try_for_each(|frame| write!(formatter, "\n  {}", printable(frame)))
    }
}

impl std::error::Error for ScriptError {}

impl From<ScriptError> for mlua::Error {
    fn from(error: ScriptError) -> mlua::Error {
        mlua::Error::external(error)
    }
}

/// An error for an API function to raise. The script and line of the caller are added later.
pub fn fail(message: impl Into<String>) -> mlua::Error {
    mlua::Error::RuntimeError(message.into())
}

/// Escapes control characters, other than line breaks and tabs, so that text cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// How the names of mlua's own chunks begin.
const MLUA_CHUNKS: &str = "__mlua_";

/// The scripts compiled in one state. Lua cuts long chunk names, so each script has a label that fits.
#[derive(Default)]
pub(super) struct ChunkNames(Vec<ChunkName>);

struct ChunkName {
    label: String,
    script: String,
}

impl ChunkNames {
    /// The number of bytes of a chunk name that Lua keeps, less room for a number and "...".
    const MAX_LABEL_BYTES: usize = 50;

    /// The label under which to compile `script`.
    pub fn label(&mut self, script: &str) -> String {
        if let Some(known) = self.0.iter().find(|known| known.script == script) {
            return known.label.clone();
        }
        let mut label = script.replace(char::is_control, "?");
        if label.len() > Self::MAX_LABEL_BYTES {
            let tail = &label[label.ceil_char_boundary(label.len() - Self::MAX_LABEL_BYTES)..];
            label = format!("{}...{tail}", self.0.len());
        }
        self.0.push(ChunkName { label: label.clone(), script: script.to_owned() });
        label
    }

    pub fn script(&self, label: &str) -> Option<&str> {
        self.0.iter().find(|known| known.label == label).map(|known| known.script.as_str())
    }

    fn is_internal(&self, frame: &str) -> bool {
        (frame.starts_with('[') || frame.starts_with(MLUA_CHUNKS))
            && self.split_place(frame).is_none_or(|(label, ..)| self.script(label).is_none())
    }

    /// Splits `label:line: rest`, where the label is a script's or an internal `[name]`.
    fn split_place<'a>(&self, text: &'a str) -> Option<(&'a str, u32, &'a str)> {
        let internal = if text.starts_with('[') {
            text.find(']').map(|end| end + 1)
        } else if text.starts_with(MLUA_CHUNKS) {
            text.find(':')
        } else {
            None
        };
        let scripts = self.0.iter().filter(|known| text.starts_with(&known.label)).map(|known| known.label.len());
        scripts.chain(internal).find_map(|end| {
            let (line, rest) = text[end..].strip_prefix(':')?.split_once(": ")?;
            Some((&text[..end], line.parse().ok()?, rest))
        })
    }

    fn expand(&self, text: String) -> String {
        let cut = self.0.iter().filter(|known| known.label != known.script);
        cut.fold(text, |text, known| text.replace(&known.label, &known.script))
    }

    /// The string that `pcall` gives a script for an error raised by the API.
    pub fn caught_text(&self, error: &mlua::Error) -> String {
        let report = ScriptError::from_lua(error, "", &During::Unspecified, self);
        if report.script.is_empty() { report.message } else { report.headline() }
    }
}

/// The message and the innermost traceback of an error.
fn explain(error: &mlua::Error) -> (String, &str) {
    use mlua::Error::*;
    let message = match error {
        CallbackError { cause, traceback } => {
            let (message, inner) = explain(cause);
            let outer = traceback.trim_start_matches(TRACEBACK_HEADING.trim_start());
            return (message, if inner.is_empty() { outer } else { inner });
        }
        WithContext { context, cause } => {
            let (message, traceback) = explain(cause);
            return (format!("{context}: {message}"), traceback);
        }
        RuntimeError(text) | SyntaxError { message: text, .. } => {
            let (message, traceback) = text.rsplit_once(TRACEBACK_HEADING).unwrap_or((text, ""));
            let kept = &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)];
            return (format!("{kept}{}", if kept.len() < message.len() { "..." } else { "" }), traceback);
        }
        BadArgument { to, pos, name, cause } => explain_argument(to.as_deref(), *pos, name.as_deref(), cause),
        FromLuaConversionError { from, to, message } => explain_conversion(from, to, message.as_deref()),
        MemoryError(_) => super::OUT_OF_MEMORY.into(),
        UserDataTypeMismatch => "got the wrong kind of object".into(),
        UserDataDestructed | CallbackDestructed => "this object is no longer valid".into(),
        UserDataBorrowError | UserDataBorrowMutError => "this object is in use by a call that has not returned".into(),
        RecursiveMutCallback => "this function cannot be called again before it returns".into(),
        StackError | BindError => "too many arguments or results".into(),
        other => other.to_string(),
    };
    (message, "")
}

fn explain_argument(function: Option<&str>, position: usize, name: Option<&str>, cause: &mlua::Error) -> String {
    let cause = explain(cause).0;
    // Methods come as `RustType.method`, and their positions count `self`.
    let method = function.and_then(|function| function.rsplit_once('.')).map(|(_, method)| method);
    match (method, name) {
        (Some(method), Some("self")) => {
            format!("'{method}' is a method: call it on its object with a colon, as in object:{method}()")
        }
        (Some(method), _) => format!("bad argument #{} to '{method}' ({cause})", position.saturating_sub(1).max(1)),
        (None, _) => format!("bad argument #{position} ({cause})"),
    }
}

fn explain_conversion(from: &str, to: &str, detail: Option<&str>) -> String {
    let from = if from == "integer" { "number" } else { from };
    let is_integer = to.strip_prefix(['i', 'u']).is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
    let expected = match to {
        _ if is_integer && from == "number" => return "number is out of range".into(),
        _ if is_integer => "integer",
        "f32" | "f64" => "number",
        "bool" => "boolean",
        _ if to.to_lowercase().contains("str") && !to.starts_with("Vec") => "string",
        _ if ["Vec", "Hash", "BTree", "["].iter().any(|start| to.starts_with(start)) => "table",
        _ if to.to_lowercase().contains("userdata") => "object",
        _ => to.rsplit("::").next().unwrap_or(to),
    };
    match detail {
        _ if from == "string" && expected == "string" => "text is not valid UTF-8".into(),
        Some(detail) if from == expected => detail.into(),
        _ => format!("{expected} expected, got {from}"),
    }
}

/// Replaces those of Lua's messages that contain an address or do not say what happened.
fn reword(message: &str) -> String {
    match message.split_once(": ") {
        // `c/config.h` writes this for an address.
        Some((kind, "(an object)")) => format!("error raised with a {kind} instead of a message"),
        _ if matches!(message, "" | "nil" | "<no error object>") => "error raised without a message".into(),
        _ if matches!(message, "true" | "false") => format!("error raised with {message} instead of a message"),
        _ if matches!(message, "stack overflow" | "C stack overflow" | "error in error handling") => {
            super::limits::TOO_DEEP.into()
        }
        _ => message.into(),
    }
}

/// Joins frames, showing a run of equal ones once.
fn abbreviate(frames: &[&str]) -> String {
    let mut lines = Vec::new();
    for run in frames.chunk_by(|a, b| a == b) {
        lines.push(run[0].replace('\t', " "));
        if run.len() > 1 {
            lines.push(format!("... ({} more of the same)", run.len() - 1));
        }
    }
    lines.join("\n")
}
