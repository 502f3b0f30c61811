//! The folder that `--record DIR` names.

use std::path::{Path, PathBuf};

use super::{Done, Stop};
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

    pub fn make_folder(&self) -> Done {
        let make = |folder: &Path| {
            let unusable = |error| Stop::Usage(cannot_write(folder, &error));
            std::fs::create_dir_all(folder).map_err(unusable)
        };
        self.folder.as_deref().map_or(Ok(()), make)
    }

    pub fn save(&self, round: &Round, details: &[String]) -> Done {
        Replay::of(round).map_or(Ok(()), |replay| self.write(&replay, details))
    }

    /// The file is named after the modes, the seed and the `details` that tell games of one seed apart.
    pub fn write(&self, replay: &Replay, details: &[String]) -> Done {
        let Some(folder) = &self.folder else { return Ok(()) };
        let Summary { mode, with, seed, .. } = &replay.summary;
        // Short, so that a name with eight of them still fits a disk's limit.
        let with = with.iter().map(|mixed| mixed.mode.chars().take(12).collect());
        let words = [mode.clone()].into_iter().chain(with).chain([seed.to_string()]).chain(details.iter().cloned());
        let words: Vec<_> = words.map(|word| file_word(&word)).collect();
        let path = folder.join(format!("{}.{}", words.join("-"), Replay::ENDING));
        let written = replay.write(&path);
        written.map_err(|error| Stop::unwritten(&path, error))
    }
}
