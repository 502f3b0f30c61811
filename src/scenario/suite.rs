//! Loads a file of scenarios, and runs one of them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use mlua::{Function, Lua, Table, Value};

use super::discover::ScenarioFile;
use super::driver::ScenarioRound;
use super::explore::ExploreRequest;
use super::recorder::ScenarioRecording;
use super::screens::{ScreenFiles, expect_screen};
use super::{expect, replay, start};
use crate::engine::Random;
use crate::lua::{During, RunSpec, SCENARIO_BUDGET, Sandbox, ScriptError, fail};
use crate::mods::{Failure, Library, Loader};
use crate::script::{Program, Seat, args};

/// The globals that declare something.
pub const DECLARATIONS: [&str; 4] = ["scenario", "explore", "skip", "before_each"];

#[derive(Clone, Copy, Default)]
pub struct SuiteSettings {
    /// Whether the last game of a scenario is recorded.
    pub records: bool,
    pub screen_files: ScreenFiles,
    /// Playing past this frame is an error.
    pub last_frame: Option<u32>,
}

#[derive(Clone)]
pub enum ScenarioBody {
    Function(Function),
    Explore(ExploreRequest),
    Skipped,
}

#[derive(Default)]
pub struct Declared {
    /// Each scenario's name and body.
    pub scenarios: Vec<(String, ScenarioBody)>,
    before_each: Vec<Function>,
}

/// What the scenarios of one file share.
pub struct SuiteState {
    pub library: Library,
    pub file: ScenarioFile,
    pub settings: SuiteSettings,
    pub program: RefCell<Weak<Program>>,
    /// `None` once the file has loaded, when no more may be declared.
    declared: RefCell<Option<Declared>>,
    pub rounds: RefCell<Vec<Weak<ScenarioRound>>>,
    /// The round that the running scenario started last. It is kept only for recording.
    pub last_round: RefCell<Option<Rc<ScenarioRound>>>,
}

impl SuiteState {
    pub fn round_of(&self, seat: &Rc<Seat>) -> Option<Rc<ScenarioRound>> {
        let has_seat = |driver: &Rc<ScenarioRound>| {
            let round = driver.driven();
            round.is_ok_and(|it| seat.index < it.round.seats() && Rc::ptr_eq(it.round.seat(seat.index), seat))
        };
        self.rounds.borrow().iter().rev().filter_map(Weak::upgrade).find(has_seat)
    }

    fn declare(&self, lua: &Lua, kind: &str, (first, second): (Value, Value)) -> mlua::Result<()> {
        Sandbox::charge(lua, 200)?;
        let Some(declared) = &mut *self.declared.borrow_mut() else {
            return Err(fail(format!(
                "a scenario cannot be declared inside another, and so {kind} cannot be called here"
            )));
        };
        if kind == "before_each" {
            declared.before_each.push(args::function(&first, "before_each's argument")?);
            return Ok(());
        }
        let name = args::text(&first, "the scenario's name", 1000)?;
        let body = match kind {
            "explore" => ScenarioBody::Explore(ExploreRequest::read(&second)?),
            "skip" => ScenarioBody::Skipped,
            _ => ScenarioBody::Function(args::function(&second, "the scenario")?),
        };
        declared.scenarios.push((name, body));
        Ok(())
    }
}

/// Adds `pillbox.start` and `pillbox.replay`, and returns the globals that only scenarios have.
fn globals(shared: &Rc<SuiteState>, lua: &Lua, pillbox: &Table) -> mlua::Result<Vec<(&'static str, Value)>> {
    let state = shared.clone();
    let start = lua.create_function(move |lua, request| {
        // If this game cannot start, the previous game must not be recorded as the one that failed.
        state.last_round.take();
        let (driver, check) = start::start(lua, &state, &request)?;
        driver.first_seat(lua, check)
    })?;
    pillbox.raw_set("start", start)?;
    let state = shared.clone();
    pillbox.raw_set("replay", lua.create_function(move |lua, request| replay::replay(lua, &state, request))?)?;
    let state = shared.clone();
    let mut globals = vec![
        ("expect", lua.create_function(expect::expect)?),
        ("expect_near", lua.create_function(expect::expect_near)?),
        ("expect_error", lua.create_function(expect::expect_error)?),
        ("expect_screen", lua.create_function(move |lua, given| expect_screen(lua, &state, given))?),
    ];
    for kind in DECLARATIONS {
        let state = shared.clone();
        globals.push((kind, lua.create_function(move |lua, given| state.declare(lua, kind, given))?));
    }
    Ok(globals.into_iter().map(|(name, function)| (name, Value::Function(function))).collect())
}

/// A file of scenarios, loaded and ready to run.
pub struct Suite {
    pub state: Rc<SuiteState>,
    pub program: Rc<Program>,
    script: String,
    pub declared: Declared,
}

impl Suite {
    pub fn load(file: &ScenarioFile, library: &Library, settings: SuiteSettings) -> Result<Suite, Failure> {
        let sandbox = Sandbox::new().map_err(|error| ScriptError::new(&file.label, error.to_string()))?;
        sandbox.mute(library.is_muted());
        let state = Rc::new(SuiteState {
            library: library.clone(),
            file: file.clone(),
            settings,
            program: RefCell::default(),
            declared: RefCell::new(Some(Declared::default())),
            rounds: RefCell::default(),
            last_round: RefCell::default(),
        });
        let mut loader = Loader::new(library, file.folder());
        let script = loader.open_scenarios(file.location.clone(), file.pack_folder())?;
        let shared = state.clone();
        let program =
            Program::new(&sandbox, loader, 0, Some(Box::new(move |lua, pillbox| globals(&shared, lua, pillbox))));
        state.program.replace(Rc::downgrade(&program));
        let name = program.script(script).name.clone();
        let mut suite = Suite { state, program, script: name, declared: Declared::default() };
        suite.run_code(&During::Load, || suite.program.evaluate(script).map(drop))?;
        suite.declared = suite.state.declared.take().unwrap_or_default();
        Ok(suite)
    }

    /// Each run has the same random numbers, so that filtering does not change what a scenario does.
    fn run_code<T>(&self, during: &During, body: impl FnOnce() -> mlua::Result<T>) -> Result<T, ScriptError> {
        let stream = Rc::new(RefCell::new(Random::new(0, 0)));
        self.program.sandbox.run(RunSpec { script: &self.script, during, budget: SCENARIO_BUDGET }, &stream, body)
    }

    /// Runs the file's `before_each` functions, and then `body`.
    pub fn run_scenario<T>(&self, body: impl FnOnce() -> mlua::Result<T>) -> Result<T, ScriptError> {
        self.state.last_round.take();
        self.run_code(&During::Unspecified, || {
            self.declared.before_each.iter().try_for_each(|before| before.call::<()>(()))?;
            body()
        })
    }

    /// The last game of the scenario that has just failed.
    pub fn recording(&self, name: &str, error: &ScriptError) -> Option<Result<ScenarioRecording, Failure>> {
        self.state.last_round.take()?.recording(name, &error.summary())
    }
}

impl Drop for Suite {
    /// Breaks the reference cycles: a round and a declared function own the Lua state, which owns them.
    fn drop(&mut self) {
        self.state.declared.take();
        self.state.last_round.take();
        for round in self.state.rounds.take().iter().filter_map(Weak::upgrade) {
            round.close();
        }
    }
}
