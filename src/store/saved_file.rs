//! Where a mode's `game.saved` is between launches.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{cannot_write, file_word, folder_of, plainly, read_within, require_regular, set_aside, write_whole};
use crate::engine::Digest;
use crate::mods::{Kind, Pack, short_name};
use crate::script::Saved;

const VERSION: u64 = 1;
/// Room for a person to have laid it out by hand.
const SIZE_LIMIT: u64 = 16 * Saved::SIZE_LIMIT as u64;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    saved: Saved,
}

/// All that is known of a later release's file.
#[derive(Deserialize)]
struct Head {
    version: u64,
}

#[derive(Clone)]
pub struct SavedFile {
    pub(super) path: PathBuf,
}

impl SavedFile {
    /// It goes by the mode's name alone, so a pack keeps it through being zipped, moved or replaced.
    pub fn of(home: &Path, request: &str) -> SavedFile {
        let path = Path::new(request);
        let pack = Pack::at(if path.ends_with(Pack::INIT) { folder_of(path) } else { path });
        let name = pack.map_or_else(|| short_name(request), |pack| pack.name());
        let mut word = file_word(&name);
        // Other letters may be lost in a file's name, and some systems ignore their case.
        if word != name || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
        {
            let mut digest = Digest::default();
            name.bytes().for_each(|byte| digest.byte(byte));
            word += &format!("-{:016x}", digest.value());
        }
        let whose = if Kind::Mode.shipped(request).is_some() { "shipped" } else { "own" };
        SavedFile { path: home.join("saved").join(format!("{whose}-{word}.json")) }
    }

    /// Empty if there is none, or it cannot be read.
    pub fn read(&self, warn: &dyn Fn(String)) -> Saved {
        let unread = |error| warn(format!("cannot read '{}': {}", self.path.display(), plainly(&error)));
        self.stored(warn).map_err(unread).unwrap_or_default()
    }

    fn stored(&self, warn: &dyn Fn(String)) -> io::Result<Saved> {
        let bytes = match read_within(&self.path, SIZE_LIMIT) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Saved::default()),
            // It is set aside below, like any other that cannot be understood.
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Vec::new(),
            bytes => bytes?,
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if serde_json::from_str(&text).is_ok_and(|head: Head| head.version > VERSION) {
            return Err(io::Error::other("it is from a newer Pillbox, and is left as it is"));
        }
        serde_json::from_str(&text).map(|contents: Contents| contents.saved).or_else(|why| {
            let (why, aside) = (why.to_string(), set_aside(&self.path)?);
            warn(format!("A mode's saved data is damaged ({why:.100}), and is set aside as '{}'", aside.display()));
            Ok(Saved::default())
        })
    }

    /// Makes the changes from `before` to `after`, and keeps those that another copy of the game has made meanwhile.
    pub fn change(&self, before: &Saved, after: &Saved, warn: &dyn Fn(String)) -> Result<(), String> {
        let write = || {
            fs::create_dir_all(folder_of(&self.path))?;
            let lock = self.path.with_extension("lock");
            let lock = require_regular(&lock).and_then(|()| File::create(lock))?;
            // A disk without locks is no reason to lose progress.
            let _ = lock.lock();
            let contents = Contents { version: VERSION, saved: self.stored(warn)?.with_changes(before, after) };
            write_whole(&self.path, |out| writeln!(out, "{}", serde_json::to_string(&contents)?))
        };
        if before == after { Ok(()) } else { write().map_err(|error| cannot_write(&self.path, &error)) }
    }
}
