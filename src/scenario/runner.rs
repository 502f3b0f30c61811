//! Runs files of scenarios, on one core or several, and gives their results in order.

use std::cell::RefCell;
use std::io::Write;

use super::coverage::Coverage;
use super::discover::ScenarioFile;
use super::explore::{Explorer, SearchSettings};
use super::recorder::ScenarioRecording;
use super::report::{ScenarioResult, Verdict};
use super::suite::{ScenarioBody, Suite, SuiteSettings};
use crate::lua::{Observer, observe};
use crate::mods::{Failure, Library, in_order};

/// What one scenario on another thread may print before its lines are written at once, out of order.
const MAX_HELD_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Runner<'a> {
    /// Only the scenarios whose names contain this run, or all those in a file of this name.
    pub filter: &'a str,
    pub suite: SuiteSettings,
    pub search: SearchSettings,
    pub coverage: Option<&'a Coverage>,
}

/// A result, and what only some commands use.
pub struct Finished {
    pub result: ScenarioResult,
    /// The last game of a failed scenario.
    pub recording: Option<Result<ScenarioRecording, Failure>>,
    /// The scenario that a failed `explore` has written.
    pub found: Option<String>,
    /// Warnings about the file so far.
    pub remarks: Vec<String>,
}

/// An `explore` uses every core by itself, so the thread that has loaded its file leaves it to the caller's thread.
enum Progress {
    Finished(Box<Finished>),
    Explore { index: usize, name: String },
}

#[derive(Default)]
struct HeldPrints(RefCell<String>);

impl Observer for HeldPrints {
    fn printed(&self, line: &str) -> bool {
        let mut text = self.0.borrow_mut();
        let has_room = text.len() < MAX_HELD_BYTES;
        if has_room {
            text.extend([line, "\n"]);
        }
        has_room
    }
}

impl Runner<'_> {
    /// Passes each result to `take`, in the order of the files and their scenarios.
    pub fn run<E>(
        &self,
        files: &[ScenarioFile],
        library: &Library,
        mut take: impl FnMut(Finished) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut finish = |file: &ScenarioFile, progress| match progress {
            Progress::Finished(finished) => take(*finished),
            Progress::Explore { index, name } => take(self.explore(file, library, index, name)),
        };
        if self.search.jobs == 1 || files.len() == 1 {
            return files.iter().try_for_each(|file| self.run_file(file, library, &mut |it| finish(file, it)));
        }
        let run_and_hold = |number: u64| {
            let (file, prints) = (&files[number as usize], HeldPrints::default());
            let mut held = Vec::new();
            let mut hold = |progress| {
                held.push((prints.0.take(), progress));
                Ok::<_, ()>(())
            };
            let _ = observe(&prints, || self.run_file(file, library, &mut hold));
            (file, held, prints.0.take())
        };
        let print = |text: String| drop(std::io::stderr().write_all(text.as_bytes()));
        in_order(self.search.jobs, files.len() as u64, run_and_hold, |(file, held, last_prints)| {
            for (prints, progress) in held {
                print(prints);
                finish(file, progress)?;
            }
            print(last_prints);
            Ok(())
        })
    }

    fn measured<T>(&self, body: impl FnOnce() -> T) -> T {
        match self.coverage {
            Some(coverage) => coverage.measure(body),
            None => body(),
        }
    }

    fn run_file<E>(
        &self,
        file: &ScenarioFile,
        library: &Library,
        report: &mut dyn FnMut(Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        let finished = |name: &str, verdict, recording, remarks| {
            let result = ScenarioResult { file: file.label.clone(), name: name.into(), verdict };
            Progress::Finished(Box::new(Finished { result, recording, found: None, remarks }))
        };
        let suite = match self.measured(|| Suite::load(file, library, self.suite)) {
            Ok(suite) => suite,
            Err(failure) => {
                return report(finished("the file loads", Verdict::Failed(failure.to_string()), None, Vec::new()));
            }
        };
        let filter = self.filter.to_lowercase();
        let is_whole_file = file.stem().to_lowercase() == filter;
        for (index, (name, body)) in suite.declared.scenarios.iter().enumerate() {
            if !is_whole_file && !name.to_lowercase().contains(&filter) {
                continue;
            }
            let (verdict, recording) = match body {
                ScenarioBody::Explore(_) => {
                    report(Progress::Explore { index, name: name.clone() })?;
                    continue;
                }
                ScenarioBody::Skipped => (Verdict::Skipped, None),
                ScenarioBody::Function(body) => match self.measured(|| suite.run_scenario(|| body.call::<()>(()))) {
                    Ok(()) => (Verdict::Passed, None),
                    Err(error) => (Verdict::Failed(error.to_string()), suite.recording(name, &error)),
                },
            };
            report(finished(name, verdict, recording, suite.program.sandbox.remarks()))?;
        }
        Ok(())
    }

    fn explore(&self, file: &ScenarioFile, library: &Library, index: usize, name: String) -> Finished {
        let explorer = Explorer::new(file, library, index);
        let exploration = explorer.explore(self.search);
        if let Some(coverage) = self.coverage {
            coverage.measure(|| explorer.repeat(&exploration.samples));
        }
        let (verdict, recording, found) = match exploration.failure {
            None => (Verdict::Explored { games: exploration.games, frames: exploration.frames }, None, None),
            Some(failure) => {
                let recording = self.measured(|| explorer.show(&failure, &name, self.suite));
                (Verdict::Failed(failure.to_string()), recording, failure.scenario)
            }
        };
        let result = ScenarioResult { file: file.label.clone(), name, verdict };
        Finished { result, recording, found, remarks: Vec::new() }
    }
}
