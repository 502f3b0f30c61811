//! The folder that `--record DIR` names.

use std::path::PathBuf;

use super::{CommandError, CommandResult};
use crate::replay::{Replay, Summary};
use crate::round::Round;
use crate::store::{cannot_write, file_word};

#[derive(clap::Args)]
pub struct Recordings {
    /// Write each game's replay into this folder
    #[arg(long = "record", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Recordings {
    pub fn wanted(&self) -> bool {
        self.folder.is_some()
    }

    pub fn make_folder(&self) -> CommandResult {
        let Some(folder) = &self.folder else { return Ok(()) };
        std::fs::create_dir_all(folder).map_err(|error| CommandError::Usage(cannot_write(folder, &error)))
    }

    pub fn save(&self, round: &Round, details: &[String]) -> CommandResult {
        Replay::of(round).map_or(Ok(()), |replay| self.write(&replay, details))
    }

    /// The file is named after the modes, the seed and the `details` that tell games of one seed apart.
    pub fn write(&self, replay: &Replay, details: &[String]) -> CommandResult {
        let Some(folder) = &self.folder else { return Ok(()) };
        let Summary { mode, with, seed, .. } = &replay.summary;
        // These are shortened, so that a file name with eight mixed-in modes is within the file system's limit.
        let with = with.iter().map(|mixed| mixed.mode.chars().take(12).collect());
        let words = [mode.clone()].into_iter().chain(with).chain([seed.to_string()]).chain(details.iter().cloned());
        let words: Vec<_> = words.map(|word| file_word(&word)).collect();
        let path = folder.join(format!("{}.{}", words.join("-"), Replay::EXTENSION));
        replay.write(&path).map_err(|error| CommandError::cannot_write(&path, error))
    }
}
