//! A bot's script, in a Lua state of its own.

use std::path::Path;
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::request::BotRequest;
use crate::engine::Pace;
use crate::lua::{ScriptError, fail};
use crate::mods::{Failure, Kind, Library, Loader};
use crate::script::api::{args, records};
use crate::script::mode::{check_api, read_options};
use crate::script::options::values_for;
use crate::script::weights::{self, Weight};
use crate::script::{OptionSpec, Program};

pub const BOT_FIELDS: &[&str] = &[
    "api",
    "name",
    "description",
    "mode",
    "choose",
    "input",
    "pace",
    "weights",
    "options",
    "draw",
    "review",
    "answer",
];
pub const PACE_FIELDS: &[&str] = &["reaction", "tap"];

/// A bot's file, loaded and checked.
pub struct BotScript {
    pub(super) program: Rc<Program>,
    pub(super) script: String,
    /// The name that results show.
    pub(super) name: String,
    pub(super) decide: Function,
    pub(super) draw: Option<Function>,
    pub(super) review: Option<Function>,
    pub(super) answer: Option<Function>,
    /// Each option's value, if it declares any.
    pub(super) options: Option<Table>,
    weights: Value,
    /// True if the bot has `input`, and not `choose`.
    pub presses_buttons: bool,
    /// The default, if the bot has a `pace_function`.
    pub(super) pace: Pace,
    pub(super) pace_function: Option<Function>,
    /// The bot's own `name`, which the screens show.
    pub title: Option<String>,
    pub description: String,
    /// The mode that the bot says it is made for, as a name or a path from the working folder.
    pub mode: Option<String>,
}

impl BotScript {
    pub fn open(library: &Library, base: &Path, request: &str, seed: u32) -> Result<BotScript, Failure> {
        if BotRequest::is_program(request) {
            return Err(Failure::Usage(
                "this needs a Lua bot: an exec: player can only take a seat on a command line".into(),
            ));
        }
        let program = Program::alone(Loader::new(library, base), seed)?;
        let request = BotRequest::of(request);
        let opened = program.loader.borrow_mut().open(Kind::Bot, request.file);
        let script = opened.map_err(|failure| match failure {
            Failure::Usage(_) if request.is_in_another_language() => Failure::Usage(format!(
                "'{0}' is not a Lua bot. To seat a program, give its whole command, as in \"exec:INTERPRETER {0}\"",
                request.file
            )),
            failure => failure,
        })?;
        let read = || {
            let table = args::table(&program.evaluate(script)?, "what a bot's file returns")?;
            let bot = BotScript::read(&program, script, request.name(), &table)?;
            let read = |options: &Value| read_options(program.sandbox.lua(), &args::table(options, "'options'")?);
            let options = args::optional(&table.raw_get("options")?, read)?;
            Ok((bot, options.unwrap_or_default()))
        };
        let (bot, declared) = program.load(script, read).map_err(|error| program.with_line(script, error))?;
        Ok(BotScript { options: bot.resolve_options(&request, declared)?, ..bot })
    }

    fn resolve_options(
        &self,
        request: &BotRequest,
        (specs, validators): (Vec<OptionSpec>, Vec<Option<Function>>),
    ) -> Result<Option<Table>, Failure> {
        let refused = |why: String| Failure::Usage(format!("bot '{}': {why}", self.name));
        let settings = request.settings();
        if specs.is_empty() {
            return if settings.is_empty() { Ok(None) } else { Err(refused("it has no options".into())) };
        }
        let values = values_for(&specs, &settings, None).map_err(refused)?;
        for ((spec, value), validate) in specs.iter().zip(&values).zip(validators) {
            let Some(validate) = validate else { continue };
            let ask = || args::optional(&validate.call(value)?, |why| args::text(why, "what validate returns", 1000));
            if let Some(why) = self.program.load(0, ask)? {
                return Err(refused(spec.refusal(value, &why)));
            }
        }
        Ok(Some(self.program.load(0, || records::options(self.program.sandbox.lua(), &specs, &values, true))?))
    }

    fn read(program: &Rc<Program>, script: usize, name: String, table: &Table) -> mlua::Result<BotScript> {
        check_api(table)?;
        args::only_fields(table, "bot field", BOT_FIELDS)?;
        let function =
            |name: &str| args::optional(&table.raw_get(name)?, |given| args::function(given, &format!("'{name}'")));
        let text =
            |name: &str| args::optional(&table.raw_get(name)?, |given| args::text(given, &format!("'{name}'"), 1000));
        let (hook, decide) = match (function("choose")?, function("input")?) {
            (Some(choose), None) => ("choose", choose),
            (None, Some(input)) => ("input", input),
            _ => return Err(fail("a bot needs either a 'choose' function or an 'input' function, and not both")),
        };
        let (pace, pace_function) = match table.raw_get("pace")? {
            Value::Function(function) => (None, Some(function)),
            fixed => (args::optional(&fixed, read_pace)?, None),
        };
        Ok(BotScript {
            program: program.clone(),
            script: program.script(script).name.clone(),
            name,
            decide,
            draw: function("draw")?,
            review: function("review")?,
            answer: function("answer")?,
            options: None,
            weights: table.raw_get("weights")?,
            presses_buttons: hook == "input",
            pace: pace.unwrap_or_default(),
            pace_function,
            title: text("name")?.filter(|name| !name.trim().is_empty()),
            description: text("description")?.or(text("name")?).unwrap_or_default(),
            mode: text("mode")?.map(|mode| program.loader.borrow().mode_request(script, &mode)),
        })
    }

    /// Returns the numbers in the bot's `weights` table, if it has one.
    pub fn weights(&self) -> Result<Vec<Weight>, ScriptError> {
        self.program.load(0, || Ok(args::optional(&self.weights, weights::read)?.unwrap_or_default()))
    }

    pub fn set_weights(&self, changed: &[Weight]) -> Result<(), ScriptError> {
        self.program.load(0, || weights::write(&self.weights, changed))
    }
}

pub(super) fn read_pace(pace: &Value) -> mlua::Result<Pace> {
    let pace = args::table(pace, "'pace'")?;
    args::only_fields(&pace, "pace field", PACE_FIELDS)?;
    let frames = |name: &str, least, most| {
        let given =
            args::optional(&pace.raw_get(name)?, |given| args::whole(given, &format!("'{name}'"), least..=most));
        given.map(|frames| frames.unwrap_or(least))
    };
    Ok(Pace { reaction: frames("reaction", 0, 600)? as u16, tap: frames("tap", 1, 60)? as u8 })
}
