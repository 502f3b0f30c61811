//! A JSON file of progress, which any number of copies of the game may change, and which is set aside if damaged.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{cannot_write, folder_of, plainly, read_within, require_regular, set_aside, write_whole};

const VERSION: u64 = 1;
/// Room for the most that a mode can save, laid out by hand.
const SIZE_LIMIT: u64 = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Contents<T> {
    version: u64,
    saved: T,
}

/// All that is known of a later release's file.
#[derive(Deserialize)]
struct Head {
    version: u64,
}

#[derive(Clone)]
pub struct Ledger<T> {
    pub(super) path: PathBuf,
    holds: PhantomData<T>,
}

impl<T: Default + Serialize + DeserializeOwned> Ledger<T> {
    pub(super) fn at(path: PathBuf) -> Ledger<T> {
        Ledger { path, holds: PhantomData }
    }

    /// Empty if there is none, or it cannot be read.
    pub fn read(&self, warn: &dyn Fn(String)) -> T {
        let unread = |error| warn(format!("cannot read '{}': {}", self.path.display(), plainly(&error)));
        self.stored(warn).map_err(unread).unwrap_or_default()
    }

    fn stored(&self, warn: &dyn Fn(String)) -> io::Result<T> {
        let bytes = match read_within(&self.path, SIZE_LIMIT) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(T::default());
            }
            // It is set aside below, like any other that cannot be understood.
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Vec::new(),
            bytes => bytes?,
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if serde_json::from_str(&text).is_ok_and(|head: Head| head.version > VERSION) {
            return Err(io::Error::other("it is from a newer Pillbox, and is left as it is"));
        }
        serde_json::from_str(&text).map(|contents: Contents<T>| contents.saved).or_else(|why| {
            let (why, aside) = (why.to_string(), set_aside(&self.path)?);
            warn(format!("Saved progress is damaged ({why:.100}), and is set aside as '{}'", aside.display()));
            Ok(T::default())
        })
    }

    /// No other copy of the game writes between the reading and the writing.
    pub fn update(&self, change: impl FnOnce(T) -> T, warn: &dyn Fn(String)) -> Result<(), String> {
        let write = || {
            fs::create_dir_all(folder_of(&self.path))?;
            let lock = self.path.with_extension("lock");
            let lock = require_regular(&lock).and_then(|()| File::create(lock))?;
            // A disk without locks is no reason to lose progress.
            let _ = lock.lock();
            let contents = Contents { version: VERSION, saved: change(self.stored(warn)?) };
            write_whole(&self.path, |out| writeln!(out, "{}", serde_json::to_string(&contents)?))
        };
        write().map_err(|error| cannot_write(&self.path, &error))
    }
}
