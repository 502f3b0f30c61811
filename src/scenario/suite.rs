//! Loads a file of scenarios, and runs them.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use mlua::{Function, Lua, Table, Value};

use super::discover::ScenarioFile;
use super::driver::Context;
use super::recorder::ScenarioRecording;
use super::report::ScenarioResult;
use super::{expect, replay, start};
use crate::engine::Random;
use crate::lua::{During, RunSpec, SCENARIO_BUDGET, Sandbox, ScriptError, fail};
use crate::mods::{Failure, Library, Loader};
use crate::script::{Program, args};

fn globals(shared: &Rc<Context>, lua: &Lua, pillbox: &Table) -> mlua::Result<Vec<(&'static str, Value)>> {
    let context = shared.clone();
    let start = lua.create_function(move |lua, request| {
        // If this game cannot start, the one before it is not the one that failed.
        context.latest.take();
        start::start(lua, &context, &request)
    })?;
    pillbox.raw_set("start", start)?;
    let context = shared.clone();
    pillbox.raw_set("replay", lua.create_function(move |lua, request| replay::replay(lua, &context, request))?)?;
    let context = shared.clone();
    let scenario = lua.create_function(move |lua, (name, body): (Value, Value)| {
        Sandbox::charge(lua, 200)?;
        let declared = (args::text(&name, "the scenario's name", 1000)?, args::function(&body, "the scenario")?);
        let mut all = context.declared.borrow_mut();
        all.as_mut().ok_or_else(|| fail("a scenario cannot be declared inside another"))?.push(declared);
        Ok(())
    })?;
    let globals = [
        ("scenario", scenario),
        ("expect", lua.create_function(expect::expect)?),
        ("expect_error", lua.create_function(expect::expect_error)?),
    ];
    Ok(globals.map(|(name, function)| (name, Value::Function(function))).into())
}

/// A file of scenarios, loaded and ready to run.
pub struct Suite {
    context: Rc<Context>,
    pub(super) program: Rc<Program>,
    script: String,
    scenarios: Vec<(String, Function)>,
}

impl Suite {
    pub fn load(file: &ScenarioFile, library: &Library) -> Result<Suite, Failure> {
        let sandbox = Sandbox::new().map_err(|error| ScriptError::new(&file.label, error.to_string()))?;
        let context = Rc::new(Context {
            library: library.clone(),
            file: file.clone(),
            program: RefCell::default(),
            declared: RefCell::new(Some(Vec::new())),
            rounds: RefCell::default(),
            records: Cell::new(false),
            latest: RefCell::default(),
        });
        let mut loader = Loader::new(library, file.folder());
        let script = loader.open_scenarios(file.location.clone())?;
        let shared = context.clone();
        let program =
            Program::new(&sandbox, loader, 0, Some(Box::new(move |lua, pillbox| globals(&shared, lua, pillbox))));
        context.program.replace(Rc::downgrade(&program));
        let name = program.script(script).name.clone();
        let mut suite = Suite { context, program, script: name, scenarios: Vec::new() };
        suite.run_code(&During::Load, || suite.program.evaluate(script).map(drop))?;
        suite.scenarios = suite.context.declared.take().unwrap_or_default();
        Ok(suite)
    }

    pub fn remarks(&self) -> Vec<String> {
        self.program.sandbox.remarks()
    }

    /// Each run has the same random numbers, so that a filter changes no scenario.
    fn run_code(&self, during: &During, body: impl FnOnce() -> mlua::Result<()>) -> Result<(), ScriptError> {
        let stream = Rc::new(RefCell::new(Random::new(0, 0)));
        self.program.sandbox.run(RunSpec { script: &self.script, during, budget: SCENARIO_BUDGET }, &stream, body)
    }

    /// Runs, as they are asked for, the scenarios whose name contains `filter`, or all if it is the file's name.
    pub fn run(&self, filter: &str) -> impl Iterator<Item = ScenarioResult> {
        let (file, filter) = (&self.context.file.label, filter.to_lowercase());
        let whole_file = self.context.file.stem().to_lowercase() == filter;
        let chosen = self.scenarios.iter().filter(move |(name, _)| whole_file || name.to_lowercase().contains(&filter));
        chosen.map(|(name, body)| {
            self.context.latest.take();
            let failure = self.run_code(&During::Unspecified, || body.call(())).err().map(|error| error.to_string());
            ScenarioResult { file: file.clone(), name: name.clone(), failure }
        })
    }

    /// The last game of the scenario that has just run, if that failed.
    fn recording(&self, result: &ScenarioResult) -> Option<Result<ScenarioRecording, Failure>> {
        let caption = result.failure.as_ref()?.lines().next().unwrap_or_default();
        self.context.latest.take()?.recording(&result.name, caption)
    }
}

impl Drop for Suite {
    /// A round holds the Lua state that holds the round.
    fn drop(&mut self) {
        self.context.latest.take();
        self.context.rounds.take().iter().filter_map(Weak::upgrade).for_each(|round| round.close());
    }
}

/// Runs the files in order, and hands over each verdict as it comes. If it `records`, a failure comes with its game.
pub fn run_files<E>(
    files: &[ScenarioFile],
    library: &Library,
    filter: &str,
    records: bool,
    mut take: impl FnMut(ScenarioResult, Option<Result<ScenarioRecording, Failure>>) -> Result<(), E>,
) -> Result<(), E> {
    files.iter().try_for_each(|file| match Suite::load(file, library) {
        Ok(suite) => {
            suite.context.records.set(records);
            suite.run(filter).try_for_each(|result| {
                let recording = suite.recording(&result);
                take(result, recording)
            })
        }
        Err(failure) => {
            let failure = Some(failure.to_string());
            take(ScenarioResult { file: file.label.clone(), name: "the file loads".into(), failure }, None)
        }
    })
}
