//! `pillbox test`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{CommandError, CommandResult, tell};
use crate::mods::{Failure, Library, Watch, stem};
use crate::replay::Replay;
use crate::scenario::{
    ReportFormat, Reporter, ScenarioFile, ScenarioRecording, ScenarioResult, files_in, run_files, scripts_under,
    shipped_files,
};
use crate::store::{cannot_write, file_word};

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
    /// Write a replay of each failed scenario's last game into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

impl TestCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        if let Some(folder) = &self.record {
            std::fs::create_dir_all(folder).map_err(|error| CommandError::Usage(cannot_write(folder, &error)))?;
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
        let filter = self.filter.unwrap_or_default();
        Ok(crate::debug::Target::Scenarios {
            files: files.len(),
            // The results are dropped, since the command itself reports them afterwards.
            run: Box::new(move |file, library| {
                _ = run_files(&files[file..=file], library, &filter, false, |_, _| Ok::<_, ()>(()))
            }),
        })
    }

    fn run_once(&self, library: &Library) -> CommandResult {
        let files = self.files()?;
        let mut report = Reporter::begin(anstream::stdout().lock(), self.format)?;
        let mut replays = self.record.as_deref().map(|folder| FailureReplays { folder, names: HashSet::new() });
        let filter = self.filter.as_deref().unwrap_or_default();
        run_files(&files, library, filter, replays.is_some(), |mut result, recording| {
            if let (Some(replays), Some(failure)) = (&mut replays, &result.failure) {
                result.failure = Some(format!("{failure}\n{}", replays.write(&result, recording)));
            }
            report.add(result)
        })?;
        let (total, failed) = report.end()?;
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

/// The folder that `--record` names.
struct FailureReplays<'a> {
    folder: &'a Path,
    /// The names that this run has used, in lower case, since some file systems ignore letter case.
    names: HashSet<String>,
}

impl FailureReplays<'_> {
    /// Writes a failure's replay, and returns the line that says where it is or why there is none.
    fn write(&mut self, result: &ScenarioResult, recording: Option<Result<ScenarioRecording, Failure>>) -> String {
        let (kind, replay) = match recording {
            Some(Ok(ScenarioRecording::Game(replay))) => ("replay", replay),
            Some(Ok(ScenarioRecording::Film(replay))) => ("film", replay),
            Some(Err(failure)) => return format!("no replay: {}", failure.summary()),
            None => return "no replay: no game had started".into(),
        };
        let path = self.folder.join(self.name_for(result));
        match replay.write(&path) {
            Ok(()) => format!("{kind}: {}", path.display()),
            Err(error) => format!("no replay: {}", cannot_write(&path, &error)),
        }
    }

    fn name_for(&mut self, result: &ScenarioResult) -> String {
        // This is shortened, so that the name is within the file system's limit even with letters of four bytes.
        let file: String = stem(Path::new(&result.file)).chars().take(16).collect();
        let plain = format!("{}-{}", file_word(&file), file_word(&result.name));
        let mut name = plain.clone();
        let mut copy = 1;
        while !self.names.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{plain}-{copy}");
        }
        format!("{name}.{}", Replay::EXTENSION)
    }
}
