//! Writes a failed trial as a scenario.
//!
//! There are several ways to write it, from a few statements of the check after the last move, to the whole check on
//! every frame. Each is run as a file of its own, and the first that fails with the same message is used.

use mlua::{Table, Value};

use super::source::{SourceWriter, mentions};
use super::trial::{Plan, Session, Trial};
use super::{ExploreFailure, Explorer};
use crate::lua::ScriptError;
use crate::mods::Location;
use crate::scenario::discover::ScenarioFile;
use crate::scenario::driver::DURING_CHECK;
use crate::scenario::edit_check::is_name;
use crate::scenario::literals;
use crate::scenario::moves::MoveWriter;
use crate::scenario::start;
use crate::scenario::suite::{ScenarioBody, Suite, SuiteSettings};
use crate::script::Action;

/// The name of a file that is only in memory.
pub const UNSAVED_FILE: &str = "(explored).lua";
/// A longer check is written whole.
const MAX_STATEMENTS: usize = 30;

/// Where a written scenario has the check.
enum CheckPlace {
    Nowhere,
    /// These statements of it follow the last move.
    AtEnd(Vec<String>),
    EveryFrame,
}

pub fn describe(explorer: &Explorer, trial: &Trial) -> ExploreFailure {
    let candidates = candidates(explorer, trial).unwrap_or_default();
    let fails_alike = |text: &&String| {
        let error = first_error(explorer, text, trial.frames() + 1000);
        error.zip(trial.error()).is_some_and(|(new, old)| new.message == old.message)
    };
    let verified = candidates.iter().find(fails_alike);
    ExploreFailure {
        error: trial.error().map(ToString::to_string).unwrap_or_default(),
        plan: Some(trial.plan.clone()),
        scenario: verified.or(candidates.last()).cloned(),
        stands_alone: verified.is_some(),
    }
}

/// Runs a scenario's text as if it were a file beside the explorer's.
fn first_error(explorer: &Explorer, text: &str, last_frame: u32) -> Option<ScriptError> {
    let location = match &explorer.file.location {
        Location::File(path) => Location::File(path.with_file_name(UNSAVED_FILE)),
        _ => Location::Shipped(UNSAVED_FILE.into()),
    };
    let library = explorer.library.with_script(location.clone(), text.into()).muted();
    let settings = SuiteSettings { last_frame: Some(last_frame), ..SuiteSettings::default() };
    let suite = Suite::load(&ScenarioFile { label: UNSAVED_FILE.into(), location }, &library, settings).ok()?;
    let (_, ScenarioBody::Function(body)) = suite.declared.scenarios.first()? else { return None };
    suite.run_scenario(|| body.call::<()>(())).err()
}

/// Returns true if the check changes any of its locals during the game. It must then run on every frame.
fn has_state(explorer: &Explorer, plan: &Plan) -> Option<bool> {
    let session = explorer.open().ok()?;
    let sandbox = &session.suite.program.sandbox;
    let state = || sandbox.fingerprint(session.request.check.iter().cloned().map(Value::Function).collect());
    let mut before = None;
    let _ = session.suite.run_scenario(|| {
        before = Some(state());
        session.play(plan)
    });
    Some(before? != state())
}

fn candidates(explorer: &Explorer, trial: &Trial) -> Option<Vec<String>> {
    let is_from_check = trial.error()?.during == DURING_CHECK;
    let needs_every_frame = has_state(explorer, &trial.plan)?;
    let session = explorer.open().ok()?;
    // A game is started to learn the mode's actions, and its hooks may change the locals that are to be written.
    let actions = explorer.open().ok().and_then(|other| {
        let start = || Ok(other.start(&trial.plan.variant)?.driven()?.round.mode().actions.clone());
        other.suite.run_scenario(start).ok()
    });
    let write_all = || {
        let writer = ScenarioText { session: &session, actions: actions.unwrap_or_default() };
        let mut texts = Vec::new();
        if !is_from_check {
            texts.extend(writer.write(&trial.plan, &CheckPlace::Nowhere));
        } else if !needs_every_frame {
            // A move such as `drop` may go on past the frame on which the check fails.
            let mut plans = vec![trial.plan.clone(), trial.exact_plan()];
            plans.dedup();
            for place in writer.endings() {
                texts.extend(plans.iter().filter_map(|plan| writer.write(plan, &place)));
            }
        }
        if session.request.check.is_some() {
            texts.extend(writer.write(&trial.plan, &CheckPlace::EveryFrame));
        }
        Ok(texts)
    };
    session.suite.run_scenario(write_all).ok()
}

struct ScenarioText<'a> {
    session: &'a Session,
    actions: Vec<Action>,
}

impl ScenarioText<'_> {
    fn source_writer(&self) -> SourceWriter<'_> {
        SourceWriter::new(&self.session.suite.program, self.session.suite.program.first_globals())
    }

    /// Returns each statement of the check that could fail, with the earlier ones that it may need. The whole comes last.
    fn endings(&self) -> Vec<CheckPlace> {
        let writer = self.source_writer();
        let Some(check) = self.session.request.check.as_ref().and_then(|it| writer.own_function_text(it, "check"))
        else {
            return Vec::new();
        };
        let statements = writer.statements(&check.body);
        let slices = (1..=statements.len()).map(|count| needed_for_last(&statements[..count]));
        let mut endings = Vec::from_iter(slices.take(MAX_STATEMENTS));
        endings.push(statements);
        endings.dedup();
        endings.into_iter().map(CheckPlace::AtEnd).collect()
    }

    fn write(&self, plan: &Plan, place: &CheckPlace) -> Option<String> {
        let request = &self.session.request;
        let mut writer = self.source_writer();
        let fields = plan.variant.apply(self.session.suite.program.sandbox.lua(), &request.start).ok()?;
        let mut game = "game".to_owned();
        let mut ending: &[String] = &[];
        match (place, &request.check) {
            (CheckPlace::EveryFrame, check) => fields.raw_set("check", check.clone()).ok()?,
            (CheckPlace::AtEnd(statements), Some(check)) => {
                let parameters = writer.own_function_text(check, "check")?.parameters;
                let first = parameters.split(',').next().unwrap_or_default().trim();
                if is_name(first) && first != "_" {
                    game = first.into();
                }
                writer.define_locals(check, &statements.join("\n"), 0);
                ending = statements;
            }
            _ => {}
        }
        let start = format!("pillbox.start {}", writer.table(in_usual_order(&fields)?, 0)?);
        let mut statements = writer.definitions;
        let is_used = !plan.moves.is_empty() || !ending.is_empty();
        statements.push(if is_used { format!("local {game} = {start}") } else { start });
        statements.extend(MoveWriter { game: &game, actions: &self.actions }.lines(&plan.moves));
        statements.extend_from_slice(ending);
        Some(literals::scenario(&self.session.name, &statements))
    }
}

fn in_usual_order(fields: &Table) -> Option<Vec<(Value, Value)>> {
    let mut entries = crate::lua::sorted_pairs(fields).ok()?;
    let place = |(key, _): &(Value, Value)| {
        start::FIELDS.iter().position(|field| key.as_string().is_some_and(|it| it == field))
    };
    crate::engine::sort_by_key(&mut entries, place);
    Some(entries)
}

/// Drops the earlier statements that only assert something, and the locals that nothing uses then. Whatever could decide
/// if the last statement runs, or what it sees, stays. So the scenario passes once the fault is fixed.
fn needed_for_last(statements: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for statement in statements.iter().rev() {
        let has = |words: &[&str]| words.iter().any(|word| mentions(statement, word));
        let assigns = |line: &str| {
            let line = line.trim_start().replace("==", "").replace("~=", "").replace("<=", "").replace(">=", "");
            line.contains('=') && !line.starts_with("local ") && !line.starts_with("for ")
        };
        let only_asserts = has(&["expect", "expect_near", "assert", "error"])
            && !has(&["return", "goto", "insert"])
            && !statement.lines().any(assigns);
        let is_needed = match statement.strip_prefix("local ") {
            _ if kept.is_empty() => true,
            Some(declaration) => {
                let names = declaration.split(['=', '(']).next().unwrap_or_default().split([',', ' ']);
                names.filter(|name| is_name(name)).any(|name| kept.iter().any(|later| mentions(later, name)))
            }
            None => !only_asserts,
        };
        if is_needed {
            kept.insert(0, statement.clone());
        }
    }
    kept
}
