//! A folder of replays: the recent ones, or a table of records.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::{draft, file_word, name_draft, write_whole};
use super::{Replay, Summary};

const KEPT: usize = 50;

pub struct ReplayFolder {
    folder: PathBuf,
}

impl ReplayFolder {
    /// The replays in a user's folder.
    pub fn recent(home: &Path) -> ReplayFolder {
        ReplayFolder::at(home.join("replays"))
    }

    pub(super) fn at(folder: PathBuf) -> ReplayFolder {
        ReplayFolder { folder }
    }

    /// Adds a replay. Of those that were added like it, it removes the oldest, and the one that it was `kept_as` a hash
    /// before it was continued.
    pub fn keep(&self, replay: &Replay, kept_as: Option<&str>) -> io::Result<PathBuf> {
        let is_beginning = |file: &PathBuf, hash| Summary::read(file).is_ok_and(|summary| summary.hash == hash);
        let beginning = kept_as.and_then(|hash| {
            self.files().into_iter().find(|file| saved_at(file).is_some() && is_beginning(file, hash))
        });
        let path = self.add(replay, SystemTime::now())?;
        beginning.iter().for_each(|file| drop(fs::remove_file(file)));
        let others = self.files().into_iter().filter(|file| saved_at(file).is_some() && *file != path);
        // Another copy of the game may be removing the same files.
        others.skip(KEPT - 1).for_each(|old| drop(fs::remove_file(old)));
        Ok(path)
    }

    /// Adds a replay under a name that is never removed. The same game always gets the same one.
    pub fn keep_for_good(&self, replay: &Replay) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let (bytes, name) = (replay.to_bytes()?, format!("kept-{}.{}", replay.summary.file_name(), Replay::ENDING));
        write_whole(&self.folder.join(&name), |out| out.write_all(&bytes)).map(|()| self.folder.join(name))
    }

    pub(super) fn add(&self, replay: &Replay, now: SystemTime) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let bytes = replay.to_bytes()?;
        let mut file = draft(&self.folder, |out| out.write_all(&bytes))?;
        let time = humantime::format_rfc3339_millis(now.max(SystemTime::UNIX_EPOCH)).to_string().replace(':', "-");
        let Summary { mode, seed, .. } = &replay.summary;
        for copy in 1.. {
            let twin = if copy == 1 { String::new() } else { format!("-{copy}") };
            let path = self.folder.join(format!("{time}-{}-{seed}{twin}.{}", file_word(mode), Replay::ENDING));
            match name_draft(file, &path) {
                Ok(_) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
                Err(failed) => return Err(failed.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// The newest first, and then those that a person has named.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = entries
            .filter(|path| path.extension().is_some_and(|ending| ending == Replay::ENDING) && path.is_file())
            .collect();
        files.sort_by_cached_key(|path| (std::cmp::Reverse(saved_at(path)), path.clone()));
        files
    }
}

/// When the game saved a replay, by its name. `None` for one that a person has renamed, which is never removed.
pub fn saved_at(path: &Path) -> Option<SystemTime> {
    let (date, time) = path.file_name()?.to_str()?.get(..24)?.split_once('T')?;
    humantime::parse_rfc3339(&format!("{date}T{}", time.replace('-', ":"))).ok()
}
