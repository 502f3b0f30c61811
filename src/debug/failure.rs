//! Finds the locals of each level of an error's traceback. They are gone once the error is reported, so the game is
//! played again under an observer. Ordinary play then pays nothing for this.

use std::cell::{Cell, RefCell};
use std::path::Path;

use crate::lua::{Detail, During, Flow, Level, Line, Observer, Paused, ScriptError, Tracing, observe};
use crate::mods::Failure;
use crate::round::{InputCursor, InputLog, Round, Source};
use crate::script::Setup;

const MAX_LEVELS: usize = 20;

/// One call that was in progress when a script failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedLevel {
    pub script: String,
    pub line: u32,
    pub function: String,
    /// The locals and then the upvalues, each with a summary of its value. Functions are left out.
    pub variables: Vec<(String, String)>,
}

/// Names a level's function. `hook` is what the run was for, if this is its outermost level.
pub(super) fn function_name(level: &Level, hook: Option<&str>) -> String {
    match (&level.function_name, hook) {
        _ if level.first_line == 0 => {
            Path::new(&level.script_name).file_name().unwrap_or_default().display().to_string()
        }
        (Some(name), _) => name.clone(),
        (None, Some(hook)) if !hook.is_empty() => hook.into(),
        (None, _) => format!("function at line {}", level.first_line),
    }
}

#[derive(Default)]
struct LevelRecorder {
    tracing: RefCell<Option<Tracing>>,
    /// What each run in progress is for.
    runs: RefCell<Vec<During>>,
    /// The levels of the latest error. They are dropped if a script goes on afterwards, since it has caught the error.
    raised: RefCell<Option<Vec<FailedLevel>>>,
    has_failed: Cell<bool>,
}

impl Observer for LevelRecorder {
    fn run_started(&self, during: &During) {
        self.runs.borrow_mut().push(during.clone());
    }

    fn run_ended(&self, error: Option<&ScriptError>, _: u64) {
        self.runs.borrow_mut().pop();
        self.has_failed.set(error.is_some());
    }

    fn line(&self, _: Line, _: &Paused) -> Flow {
        self.raised.take();
        Flow::Continue
    }

    fn raised(&self, paused: &Paused) {
        // A native function that passes an error on raises it again, with fewer levels.
        if self.tracing.borrow().is_none() || self.raised.borrow().is_some() {
            return;
        }
        let Some(sandbox) = paused.sandbox() else { return };
        let levels = paused.levels();
        let runs = self.runs.borrow();
        let describe = |(index, level): (usize, &Level)| {
            let variables = level.locals().into_iter().chain(level.upvalues()).filter(|it| !it.value.is_function());
            FailedLevel {
                script: level.script_name.clone(),
                line: level.line.number,
                function: function_name(level, runs.first().filter(|_| index + 1 == levels.len()).map(During::label)),
                variables: variables.map(|it| (it.name, sandbox.describe(&it.value, Detail::Summary))).collect(),
            }
        };
        self.raised.replace(Some(levels.iter().enumerate().take(MAX_LEVELS).map(describe).collect()));
    }

    fn printed(&self, _: &str) -> bool {
        true
    }
}

/// Plays a game that failed again, and returns the levels of its error, the innermost first. `log` has the game's
/// inputs, and is empty if the game could not start. An error that no line raised has no levels.
pub fn levels_at_failure(setup: &Setup, source: Source, log: &InputLog) -> Vec<FailedLevel> {
    let recorder = LevelRecorder::default();
    let last_frame = log.frames();
    let trace_if = |is_near_end: bool| {
        if is_near_end {
            recorder.tracing.borrow_mut().get_or_insert_with(Tracing::begin);
        }
    };
    let play = || -> Result<(), Failure> {
        trace_if(last_frame == 0);
        let mut round = Round::start(setup, source)?;
        let mut cursor = InputCursor::default();
        // A bot fails before its frame is logged, so this plays one frame more.
        while cursor.frame() <= last_frame {
            trace_if(cursor.frame() + 1 >= last_frame);
            cursor.step(log, &mut round)?;
        }
        Ok(())
    };
    let has_failed = observe(&recorder, play).is_err() && recorder.has_failed.get();
    if has_failed { recorder.raised.take().unwrap_or_default() } else { Vec::new() }
}
