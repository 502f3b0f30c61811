//! Finds out what kind of script a file is, without playing it.

use std::path::Path;
use std::rc::Rc;

use mlua::{Table, Value};

use super::api::args;
use super::mode::read_id;
use super::{BotRequest, BotScript, Occupant, Program, describe_mode};
use crate::lua::suggest;
use crate::mods::{Failure, Kind, Library, Loader, Location};

/// The kind of script that a file returns. Any table that is no bot is taken for a mode.
pub fn identify(library: &Library, location: Location) -> Result<Kind, Failure> {
    let program = Program::alone(Loader::new(&library.muted(), Path::new("")), 0)?;
    let script = program.loader.borrow_mut().open_at(location)?;
    program.kind_of(script)
}

/// Compiles a script without running it.
pub fn check_syntax(library: &Library, location: Location) -> Result<(), Failure> {
    let program = Program::alone(Loader::new(&library.muted(), Path::new("")), 0)?;
    let script = program.loader.borrow_mut().open_at(location)?;
    let source = program.script(script).clone();
    let compile = || Ok(program.sandbox.compile(&source.name, &source.text, &program.sandbox.lua().create_table()?)?);
    Ok(program.load(script, compile).map(drop)?)
}

/// The `id` of a mode, if it loads and has one.
pub fn declared_id(library: &Library, location: Location) -> Option<String> {
    let program = Program::for_survey(library).ok()?;
    let script = program.add(location)?;
    program.load(script, || read_id(&args::table(&program.evaluate(script)?, "what a mode's file returns")?)).ok()?
}

impl Program {
    pub fn kind_of(self: &Rc<Self>, script: usize) -> Result<Kind, Failure> {
        Ok(self.load(script, || match self.evaluate(script)? {
            Value::Function(_) => Ok(Kind::Kick),
            Value::Table(table) if is_bot(&table)? => Ok(Kind::Bot),
            Value::Table(_) => Ok(Kind::Mode),
            other => {
                Err(args::wrong("what the file returns", "a table (a mode or a bot) or a function (a kick)", &other))
            }
        })?)
    }
}

/// A misspelt `choose` counts, so that the mistake is reported as a bot's.
fn is_bot(table: &Table) -> mlua::Result<bool> {
    let fields = args::named_fields(table, "each field")?;
    Ok(fields.iter().any(|(name, _)| name == "pace" || suggest::nearest(name, ["choose", "input"]).is_some()))
}

/// Loads a script, and returns its description.
pub fn describe(library: &Library, kind: Kind, request: &str) -> Result<String, Failure> {
    match kind {
        Kind::Mode => describe_mode(library, request)
            .map(|mode| if mode.description.is_empty() { mode.name } else { mode.description }),
        Kind::Bot => Ok(BotScript::open(&library.muted(), Path::new(""), request, 0)?.description),
        Kind::Kick => {
            let program = Program::alone(Loader::new(&library.muted(), Path::new("")), 0)?;
            program.open_kick(request)?;
            Ok(opening_comment(&program.script(0).text))
        }
    }
}

/// Loads a bot, to check it and to learn its name.
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only online play uses it"))]
pub fn describe_bot(library: &Library, request: &str) -> Result<Occupant, Failure> {
    if BotRequest::is_program(request) {
        return Ok(Occupant::bot(request, None));
    }
    Ok(Occupant::bot(request, BotScript::open(&library.muted(), Path::new(""), request, 0)?.title.as_deref()))
}

/// A kick's file returns a bare function, so the first sentence of its first comment is used as its description.
fn opening_comment(source: &[u8]) -> String {
    let source = String::from_utf8_lossy(source);
    let lines = source.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix("-- "));
    let comment = lines.filter(|line| !line.ends_with(".lua")).collect::<Vec<_>>().join(" ");
    comment.split_inclusive(". ").next().unwrap_or_default().trim().chars().take(200).collect()
}
