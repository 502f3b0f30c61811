//! `explore`: searches for a game that breaks a mode or its `check`, and turns that game into a short scenario.
//!
//! A *plan* is what is varied in `pillbox.start`'s fields, and a list of moves. A *trial* plays one plan, in a fresh load
//! of the scenario's file. So a check may keep state in its locals, and trials can run on any thread.
//!
//! `search` plays trials in batches. `variants` chooses their seeds and options, and `tactics` makes up their moves as
//! they are played. `corpus` notes the lines and events that few trials have reached, and some later trials begin by
//! playing the moves that led there. `shrink` then looks for a smaller plan that fails in the same way, and `text` writes
//! it as Lua, with the help of `source`.
//!
//! Effort is counted in instructions and frames, and never in time, so the result is the same on every machine.

mod corpus;
mod dice;
mod request;
mod search;
mod shrink;
mod source;
mod tactics;
mod text;
mod trial;
mod variants;

use std::fmt;
use std::path::Path;

use super::discover::ScenarioFile;
use super::literals::table;
use super::recorder::ScenarioRecording;
use super::suite::SuiteSettings;
use super::writer::start_fields;
use crate::lua::without_observers;
use crate::mods::{Failure, Library};
use crate::round::InputLog;
use crate::script::{Setup, lua_string};
pub use request::ExploreRequest;
#[cfg(test)]
pub use request::FIELDS as EXPLORE_FIELDS;
use search::Search;
use trial::{Plan, Session};

#[derive(Clone, Copy)]
pub struct SearchSettings {
    pub seed: u32,
    pub jobs: usize,
    /// A percentage of the usual work, or of the `games` that a script asks for.
    pub effort: u64,
}

impl Default for SearchSettings {
    fn default() -> SearchSettings {
        SearchSettings { seed: 1, jobs: 1, effort: 100 }
    }
}

#[derive(Default)]
pub struct Exploration {
    pub games: u32,
    pub frames: u64,
    /// The games that ran some line for the first time.
    pub samples: Vec<Sample>,
    pub failure: Option<ExploreFailure>,
}

pub struct Sample {
    plan: Plan,
    pub setup: Setup,
    /// Every seat's inputs, a bot's too.
    pub inputs: InputLog,
}

pub struct ExploreFailure {
    error: String,
    /// `None` if no game could start.
    plan: Option<Plan>,
    pub scenario: Option<String>,
    /// The scenario has been run by itself, and has failed in the same way.
    stands_alone: bool,
}

impl fmt::Display for ExploreFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.error)?;
        let Some(scenario) = &self.scenario else { return Ok(()) };
        let heading = if self.stands_alone {
            "This scenario fails in the same way:"
        } else {
            "This is the game. It needs some of this file's locals, so paste it after the explore:"
        };
        write!(formatter, "\n{heading}\n{}", scenario.trim_end())
    }
}

/// One `explore` of a file.
pub struct Explorer<'a> {
    file: &'a ScenarioFile,
    library: Library,
    /// Its place among the file's scenarios.
    index: usize,
}

impl<'a> Explorer<'a> {
    pub fn new(file: &'a ScenarioFile, library: &Library, index: usize) -> Explorer<'a> {
        // A save during the search must not change the scripts from one trial to the next.
        let library = if library.is_frozen() { library.clone() } else { library.frozen() };
        Explorer { file, library: library.snapshot(), index }
    }

    /// Nothing prints, and no observer sees the search.
    pub fn explore(&self, settings: SearchSettings) -> Exploration {
        without_observers(|| {
            let mut search = match Search::new(self, settings) {
                Ok(search) => search,
                Err(error) => {
                    let failure = ExploreFailure { error, plan: None, scenario: None, stands_alone: false };
                    return Exploration { failure: Some(failure), ..Exploration::default() };
                }
            };
            let failure = search.run().map(|failed| text::describe(self, &shrink::shrink(&search, failed)));
            Exploration { failure, ..search.into_exploration() }
        })
    }

    fn open(&self) -> Result<Session, Failure> {
        Session::open(self.file, &self.library.muted(), self.index, SuiteSettings::default())
    }

    /// Plays the samples again on this thread, so that its observers see every line that the search has run.
    pub fn repeat(&self, samples: &[Sample]) {
        for sample in samples {
            if let Ok(session) = self.open() {
                let _ = session.replay(&sample.plan);
            }
        }
    }

    /// Plays the failing game on this thread, with its prints. Returns its recording, if the settings ask for one.
    pub fn show(
        &self,
        failure: &ExploreFailure,
        name: &str,
        settings: SuiteSettings,
    ) -> Option<Result<ScenarioRecording, Failure>> {
        let session = Session::open(self.file, &self.library, self.index, settings).ok()?;
        session.suite.recording(name, &session.replay(failure.plan.as_ref()?).err()?)
    }
}

/// Explores a setup with no check. Its paths start at the working folder. `varies` stands for `vary = true`.
pub fn explore_setup(
    name: &str,
    setup: &Setup,
    varies: bool,
    library: &Library,
    settings: SearchSettings,
) -> Exploration {
    let fields = start_fields(setup, 0).into_iter().filter(|(field, _)| *field != "seed");
    let start = table(fields.map(|(field, value)| format!("{field} = {value}")));
    let text = format!("explore({}, {{ start = {start}, vary = {varies} }})", lua_string(name));
    let file = ScenarioFile::at(Path::new(text::UNSAVED_FILE));
    Explorer::new(&file, &library.with_script(file.location.clone(), text.into()), 0).explore(settings)
}
