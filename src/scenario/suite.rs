//! Loads a file of scenarios, and runs them.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use mlua::{Function, Lua, Table, Value};

use super::discover::ScenarioFile;
use super::driver::SuiteState;
use super::recorder::ScenarioRecording;
use super::report::ScenarioResult;
use super::{expect, replay, start};
use crate::engine::Random;
use crate::lua::{During, RunSpec, SCENARIO_BUDGET, Sandbox, ScriptError, fail};
use crate::mods::{Failure, Library, Loader};
use crate::script::{Program, args};

/// Adds `pillbox.start` and `pillbox.replay`, and returns the globals that only scenarios have.
fn globals(shared: &Rc<SuiteState>, lua: &Lua, pillbox: &Table) -> mlua::Result<Vec<(&'static str, Value)>> {
    let state = shared.clone();
    let start = lua.create_function(move |lua, request| {
        // If this game cannot start, the previous game must not be recorded as the one that failed.
        state.last_round.take();
        start::start(lua, &state, &request)
    })?;
    pillbox.raw_set("start", start)?;
    let state = shared.clone();
    pillbox.raw_set("replay", lua.create_function(move |lua, request| replay::replay(lua, &state, request))?)?;
    let state = shared.clone();
    let scenario = lua.create_function(move |lua, (name, body): (Value, Value)| {
        Sandbox::charge(lua, 200)?;
        let name = args::text(&name, "the scenario's name", 1000)?;
        let body = args::function(&body, "the scenario")?;
        let Some(declared) = &mut *state.declared.borrow_mut() else {
            return Err(fail("a scenario cannot be declared inside another"));
        };
        declared.push((name, body));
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
    state: Rc<SuiteState>,
    pub(super) program: Rc<Program>,
    script: String,
    scenarios: Vec<(String, Function)>,
}

impl Suite {
    pub fn load(file: &ScenarioFile, library: &Library) -> Result<Suite, Failure> {
        let sandbox = Sandbox::new().map_err(|error| ScriptError::new(&file.label, error.to_string()))?;
        sandbox.mute(library.is_muted());
        let state = Rc::new(SuiteState {
            library: library.clone(),
            file: file.clone(),
            program: RefCell::default(),
            declared: RefCell::new(Some(Vec::new())),
            rounds: RefCell::default(),
            is_recording: Cell::new(false),
            last_round: RefCell::default(),
        });
        let mut loader = Loader::new(library, file.folder());
        let script = loader.open_scenarios(file.location.clone())?;
        let shared = state.clone();
        let program =
            Program::new(&sandbox, loader, 0, Some(Box::new(move |lua, pillbox| globals(&shared, lua, pillbox))));
        state.program.replace(Rc::downgrade(&program));
        let name = program.script(script).name.clone();
        let mut suite = Suite { state, program, script: name, scenarios: Vec::new() };
        suite.run_code(&During::Load, || suite.program.evaluate(script).map(drop))?;
        suite.scenarios = suite.state.declared.take().unwrap_or_default();
        Ok(suite)
    }

    pub fn remarks(&self) -> Vec<String> {
        self.program.sandbox.remarks()
    }

    /// Each run has the same random numbers, so that filtering does not change what a scenario does.
    fn run_code(&self, during: &During, body: impl FnOnce() -> mlua::Result<()>) -> Result<(), ScriptError> {
        let stream = Rc::new(RefCell::new(Random::new(0, 0)));
        self.program.sandbox.run(RunSpec { script: &self.script, during, budget: SCENARIO_BUDGET }, &stream, body)
    }

    /// Lazily runs the scenarios whose names contain `filter`. Runs all of them if `filter` is the file's name.
    pub fn run(&self, filter: &str) -> impl Iterator<Item = ScenarioResult> {
        let file = &self.state.file.label;
        let filter = filter.to_lowercase();
        let whole_file = self.state.file.stem().to_lowercase() == filter;
        let chosen = self.scenarios.iter().filter(move |(name, _)| whole_file || name.to_lowercase().contains(&filter));
        chosen.map(|(name, body)| {
            self.state.last_round.take();
            let failure = self.run_code(&During::Unspecified, || body.call(())).err().map(|error| error.to_string());
            ScenarioResult { file: file.clone(), name: name.clone(), failure }
        })
    }

    /// The last game of the scenario that has just run, if the scenario failed.
    fn recording(&self, result: &ScenarioResult) -> Option<Result<ScenarioRecording, Failure>> {
        let caption = result.failure.as_ref()?.lines().next().unwrap_or_default();
        self.state.last_round.take()?.recording(&result.name, caption)
    }
}

impl Drop for Suite {
    /// Breaks a reference cycle: a round owns the Lua state, which owns the round.
    fn drop(&mut self) {
        self.state.last_round.take();
        for round in self.state.rounds.take().iter().filter_map(Weak::upgrade) {
            round.close();
        }
    }
}

/// Runs the files in order, and passes each result to `on_result` as soon as it is known. If `record` is set, a failure
/// comes with a recording of its last game.
pub fn run_files<E>(
    files: &[ScenarioFile],
    library: &Library,
    filter: &str,
    record: bool,
    mut on_result: impl FnMut(ScenarioResult, Option<Result<ScenarioRecording, Failure>>) -> Result<(), E>,
) -> Result<(), E> {
    for file in files {
        match Suite::load(file, library) {
            Ok(suite) => {
                suite.state.is_recording.set(record);
                for result in suite.run(filter) {
                    let recording = suite.recording(&result);
                    on_result(result, recording)?;
                }
            }
            Err(failure) => {
                let failure = Some(failure.to_string());
                on_result(ScenarioResult { file: file.label.clone(), name: "the file loads".into(), failure }, None)?;
            }
        }
    }
    Ok(())
}
