//! `pillbox test`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Done, Stop, tell};
use crate::mods::{Failure, Library, Watch, stem};
use crate::replay::Replay;
use crate::scenario::{Format, Recording, Report, Verdict, files_in, run_files, scripts_under, shipped_files};
use crate::store::{cannot_write, file_word};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Run scenarios, with no display
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox test my_scenarios --filter kick --format junit")]
pub struct Test {
    /// Scenario files, or folders of them [default: the shipped scenarios]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the scenarios with this in their name, or those in the file of this name
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How to write the results
    #[arg(long, default_value = "pretty")]
    format: Format,
    /// Run them again whenever one of their files is saved, until Ctrl-C
    #[arg(long, requires = "paths")]
    watch: bool,
    /// Write a replay of each failed scenario's last game into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

impl Test {
    pub fn run(self, library: &Library) -> Done {
        if let Some(folder) = &self.record {
            std::fs::create_dir_all(folder).map_err(|error| Stop::Usage(cannot_write(folder, &error)))?;
        }
        if self.watch { self.keep_running(library) } else { self.run_once(library) }
    }

    fn run_once(&self, library: &Library) -> Done {
        let mut files = if self.paths.is_empty() { shipped_files() } else { Vec::new() };
        for path in &self.paths {
            let unread = |error| Stop::Usage(format!("cannot read '{}': {error}", path.display()));
            files.extend(files_in(path).map_err(unread)?);
        }
        let mut report = Report::begin(anstream::stdout().lock(), self.format)?;
        let mut replays = self.record.as_deref().map(|folder| Replays { folder, names: HashSet::new() });
        let filter = self.filter.as_deref().unwrap_or_default();
        run_files(&files, library, filter, replays.is_some(), |mut verdict, recording| {
            if let (Some(replays), Some(failure)) = (&mut replays, &verdict.failure) {
                verdict.failure = Some(format!("{failure}\n{}", replays.keep(&verdict, recording)));
            }
            report.add(verdict)
        })?;
        match (report.end()?, &self.filter) {
            ((0, _), Some(filter)) => Err(Stop::Failed(format!("no scenario matches '{filter}'"))),
            ((0, _), None) => {
                Err(Stop::Failed("no scenario was found; declare one with scenario(name, function)".into()))
            }
            ((_, 0), _) => Ok(()),
            _ => Err(Stop::Reported),
        }
    }

    /// Those that hold no scenario too, since a save may give them one.
    fn scripts(&self) -> Vec<PathBuf> {
        self.paths.iter().flat_map(|path| scripts_under(path).unwrap_or_default()).collect()
    }

    fn keep_running(&self, library: &Library) -> Done {
        let mut watch = Watch::default();
        let mut has_run = false;
        loop {
            let scripts = self.scripts();
            let note_scripts = |library: &Library| scripts.iter().for_each(|script| _ = library.look_for(script));
            // A load that fails forgets no file. This one stamps the scripts, so that a save during the run counts.
            let _: Result<(), ()> = watch.load(library, |library| {
                note_scripts(library);
                Err(())
            });
            let done = watch.load(library, |library| {
                note_scripts(library);
                self.run_once(library)
            });
            match done {
                Ok(()) | Err(Stop::Reported) => {}
                Err(Stop::Failed(message)) => tell(&format!("error: {message}")),
                // A path that has gone may come back.
                Err(Stop::Usage(message)) if has_run => tell(&format!("error: {message}")),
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
struct Replays<'a> {
    folder: &'a Path,
    /// The names that this run has used, in lower case, since some disks tell no cases apart.
    names: HashSet<String>,
}

impl Replays<'_> {
    /// Writes a failure's replay, and gives the line that says where it is or why there is none.
    fn keep(&mut self, verdict: &Verdict, recording: Option<Result<Recording, Failure>>) -> String {
        let (kind, replay) = match recording {
            Some(Ok(Recording::Game(replay))) => ("replay", replay),
            Some(Ok(Recording::Film(replay))) => ("film", replay),
            Some(Err(failure)) => return format!("no replay: {}", failure.summary()),
            None => return "no replay: no game had started".into(),
        };
        let path = self.folder.join(self.name_for(verdict));
        match replay.write(&path) {
            Ok(()) => format!("{kind}: {}", path.display()),
            Err(error) => format!("no replay: {}", cannot_write(&path, &error)),
        }
    }

    fn name_for(&mut self, verdict: &Verdict) -> String {
        // Short, so that letters of four bytes still fit a disk's limit.
        let file: String = stem(Path::new(&verdict.file)).chars().take(16).collect();
        let plain = format!("{}-{}", file_word(&file), file_word(&verdict.name));
        let (mut name, mut copy) = (plain.clone(), 1);
        while !self.names.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{plain}-{copy}");
        }
        format!("{name}.{}", Replay::ENDING)
    }
}
