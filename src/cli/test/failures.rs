//! The files that `test --record` writes.

use std::collections::HashSet;
use std::path::Path;

use crate::mods::stem;
use crate::replay::Replay;
use crate::scenario::{Finished, ScenarioRecording};
use crate::store::{cannot_write, file_word, write_atomically};

pub struct FailureFiles<'a> {
    folder: &'a Path,
    /// The names that this run has used, in lower case, since some file systems ignore letter case.
    names: HashSet<String>,
}

impl FailureFiles<'_> {
    pub fn new(folder: &Path) -> FailureFiles<'_> {
        FailureFiles { folder, names: HashSet::new() }
    }

    /// Writes a failure's files, and returns the lines that say where they are or why there are none.
    pub fn write(&mut self, Finished { result, recording, found, .. }: &Finished) -> String {
        let name = self.name_for(&result.file, &result.name);
        let path = self.folder.join(format!("{name}.{}", Replay::EXTENSION));
        let write_replay = |kind, replay: &Replay| match replay.write(&path) {
            Ok(()) => format!("{kind}: {}", path.display()),
            Err(error) => format!("no replay: {}", cannot_write(&path, &error)),
        };
        let replay_line = match recording {
            Some(Ok(ScenarioRecording::Game(replay))) => write_replay("replay", replay),
            Some(Ok(ScenarioRecording::Film(replay))) => write_replay("film", replay),
            Some(Err(failure)) => format!("no replay: {}", failure.summary()),
            None => "no replay: no game had started".into(),
        };
        let Some(scenario) = found else { return replay_line };
        let path = self.folder.join(format!("{name}_test.lua"));
        match write_atomically(&path, |file| file.write_all(scenario.as_bytes())) {
            Ok(()) => format!("{replay_line}\nscenario: {} (its paths start beside {})", path.display(), result.file),
            Err(error) => format!("{replay_line}\nno scenario: {}", cannot_write(&path, &error)),
        }
    }

    fn name_for(&mut self, file: &str, scenario: &str) -> String {
        // This is shortened, so that the name is within the file system's limit even with letters of four bytes.
        let file: String = stem(Path::new(file)).chars().take(16).collect();
        let plain = format!("{}-{}", file_word(&file), file_word(scenario));
        let mut name = plain.clone();
        let mut copy = 1;
        while !self.names.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{plain}-{copy}");
        }
        name
    }
}
