//! `pillbox test`.

mod coverage;
mod failures;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::search_args::SearchArgs;
use super::{CommandError, CommandResult, tell};
use crate::mods::{Library, Watch};
use crate::scenario::{
    Coverage, ReportFormat, Reporter, Runner, ScenarioFile, ScreenFiles, SuiteSettings, Verdict, files_in,
    scripts_under, shipped_files,
};
use crate::store::cannot_write;
use failures::FailureFiles;

const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Run scenarios, with no display
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox test my_scenarios --filter kick --format junit")]
pub struct TestCommand {
    /// Scenario files, or folders of them [default: the shipped scenarios]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the scenarios with this in their name, or those in the file of this name
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How to write the results
    #[arg(long, default_value = "pretty")]
    format: ReportFormat,
    /// Run them again whenever one of their files is saved, until Ctrl-C
    #[arg(long, requires = "paths")]
    watch: bool,
    /// Write a replay of each failed scenario's last game into this folder, and the scenario that a failed explore found
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Write the pictures of expect_screen that are missing or differ
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    search: SearchArgs,
    /// Write how often each line ran, as LCOV, and print the lines that never did
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
}

impl TestCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        if let Some(folder) = &self.record {
            std::fs::create_dir_all(folder).map_err(|error| CommandError::Usage(cannot_write(folder, &error)))?;
        }
        if let Some(file) = &self.coverage {
            coverage::check_file(file).map_err(CommandError::Usage)?;
        }
        if self.watch { self.run_on_every_save(library) } else { self.run_once(library) }
    }

    fn files(&self) -> Result<Vec<ScenarioFile>, CommandError> {
        let mut files = if self.paths.is_empty() { shipped_files() } else { Vec::new() };
        for path in &self.paths {
            let cannot_read = |error| CommandError::Usage(format!("cannot read '{}': {error}", path.display()));
            files.extend(files_in(path).map_err(cannot_read)?);
        }
        Ok(files)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn debug_target(self) -> Result<crate::debug::Target, CommandError> {
        if self.watch {
            return Err(CommandError::Usage("the debugger runs scenarios once: leave out --watch".into()));
        }
        let files = self.files()?;
        let search = self.search.settings();
        let filter = self.filter.unwrap_or_default();
        Ok(crate::debug::Target::Scenarios {
            files: files.len(),
            // The results are dropped, since the command itself reports them afterwards.
            run: Box::new(move |file, library| {
                let runner = Runner { filter: &filter, search, ..Runner::default() };
                _ = runner.run(&files[file..=file], library, |_| Ok::<_, ()>(()))
            }),
        })
    }

    fn run_once(&self, library: &Library) -> CommandResult {
        let files = self.files()?;
        let mut report = Reporter::begin(anstream::stdout(), self.format)?;
        let mut failure_files = self.record.as_deref().map(FailureFiles::new);
        let counts = self.coverage.as_ref().map(|_| Coverage::default());
        let screen_files = if self.update { ScreenFiles::Screens } else { ScreenFiles::Differences };
        let runner = Runner {
            filter: self.filter.as_deref().unwrap_or_default(),
            suite: SuiteSettings { records: self.record.is_some(), screen_files, last_frame: None },
            search: self.search.settings(),
            coverage: counts.as_ref(),
        };
        runner.run(&files, library, |mut finished| {
            if let (Some(files), Some(failure)) = (&mut failure_files, finished.result.failure()) {
                finished.result.verdict = Verdict::Failed(format!("{failure}\n{}", files.write(&finished)));
            }
            report.add(finished.result)
        })?;
        let (total, failed) = report.end()?;
        if let (Some(file), Some(counts), 1..) = (&self.coverage, &counts, total) {
            let summary = coverage::write(file, counts, &self.scripts())?;
            // TAP and JUnit are read by programs, so the summary stays out of them.
            match self.format {
                ReportFormat::Pretty => write!(std::io::stdout(), "\n{summary}")?,
                ReportFormat::Tap | ReportFormat::Junit => tell(summary.trim_end()),
            }
        }
        if total == 0 {
            return Err(CommandError::Failed(match &self.filter {
                Some(filter) => format!("no scenario matches '{filter}'"),
                None => "no scenario was found; declare one with scenario(name, function)".into(),
            }));
        }
        if failed == 0 { Ok(()) } else { Err(CommandError::Reported) }
    }

    /// Lists every script under the paths, even one with no scenario, since an edit may add one.
    fn scripts(&self) -> Vec<PathBuf> {
        self.paths.iter().flat_map(|path| scripts_under(path).unwrap_or_default()).collect()
    }

    fn run_on_every_save(&self, library: &Library) -> CommandResult {
        let mut watch = Watch::default();
        let mut has_run = false;
        loop {
            let scripts = self.scripts();
            let note_scripts = |library: &Library| {
                for script in &scripts {
                    let _ = library.look_for(script);
                }
            };
            // This load only records the scripts' times before the run, so that a save during the run is noticed. It
            // fails on purpose: a failed load keeps watching the files of the load before it.
            let _: Result<(), ()> = watch.load(library, |library| {
                note_scripts(library);
                Err(())
            });
            let done = watch.load(library, |library| {
                note_scripts(library);
                self.run_once(library)
            });
            match done {
                Ok(()) | Err(CommandError::Reported) => {}
                Err(CommandError::Failed(message)) => tell(&format!("error: {message}")),
                // A path that has gone may come back.
                Err(CommandError::Usage(message)) if has_run => tell(&format!("error: {message}")),
                Err(stop) => return Err(stop),
            }
            has_run = true;
            tell("Waiting for a save. Ctrl-C stops.");
            while !watch.saved() && self.scripts() == scripts {
                std::thread::sleep(POLL_INTERVAL);
            }
        }
    }
}
