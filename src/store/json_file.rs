//! A JSON file of progress, which any number of copies of the game may change, and which is set aside if damaged.

use std::fs;
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{cannot_write, folder_of, plainly, read_within, set_aside, write_whole};
use super::lock::FileLock;

const VERSION: u64 = 1;
/// Room for the most that a mode can save, laid out by hand.
pub(super) const SIZE_LIMIT: u64 = 4 << 20;

/// `history` says which games `saved` already includes, so that a write that is repeated changes nothing.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Contents<T, H> {
    version: u64,
    pub saved: T,
    #[serde(default)]
    pub history: H,
}

/// All that is known of a later release's file.
#[derive(Deserialize)]
struct Head {
    version: u64,
}

#[derive(Clone)]
pub struct Ledger<T, H = super::progress::Writers> {
    pub(super) path: PathBuf,
    holds: PhantomData<(T, H)>,
}

/// Why a file's text cannot be used.
pub(super) enum Unreadable {
    Newer,
    Damaged(serde_json::Error),
}

impl<T: DeserializeOwned, H: Default + DeserializeOwned> Contents<T, H> {
    pub fn parse(bytes: &[u8]) -> Result<Contents<T, H>, Unreadable> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if serde_json::from_str(&text).is_ok_and(|head: Head| head.version > VERSION) {
            return Err(Unreadable::Newer);
        }
        serde_json::from_str(&text).map_err(Unreadable::Damaged)
    }
}

impl<T: Default + Serialize + DeserializeOwned, H: Default + Serialize + DeserializeOwned> Ledger<T, H> {
    pub(super) fn at(path: PathBuf) -> Ledger<T, H> {
        Ledger { path, holds: PhantomData }
    }

    /// Empty if there is none, or it cannot be read.
    pub fn read(&self, warn: &dyn Fn(String)) -> T {
        self.try_read(warn).unwrap_or_default()
    }

    /// Empty if there is none, and `None` if it cannot be read.
    pub fn try_read(&self, warn: &dyn Fn(String)) -> Option<T> {
        let unread = |error| warn(format!("cannot read '{}': {}", self.path.display(), plainly(&error)));
        self.contents(warn).map(|contents| contents.saved).map_err(unread).ok()
    }

    pub(super) fn contents(&self, warn: &dyn Fn(String)) -> io::Result<Contents<T, H>> {
        let bytes = match read_within(&self.path, SIZE_LIMIT) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Contents::default());
            }
            // It is set aside below, like any other that cannot be understood.
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Vec::new(),
            bytes => bytes?,
        };
        match Contents::parse(&bytes) {
            Ok(contents) => Ok(contents),
            Err(Unreadable::Newer) => Err(io::Error::other("it is from a newer Pillbox, and is left as it is")),
            Err(Unreadable::Damaged(why)) => {
                let aside = set_aside(&self.path)?;
                let why = why.to_string();
                warn(format!("Saved progress is damaged ({why:.100}), and is set aside as '{}'", aside.display()));
                Ok(Contents::default())
            }
        }
    }

    /// No other copy of the game writes between the reading and the writing. `timeout` is for the lock.
    pub(super) fn edit(
        &self,
        timeout: Duration,
        warn: &dyn Fn(String),
        change: impl FnOnce(&mut Contents<T, H>),
    ) -> Result<(), String> {
        let write = || {
            fs::create_dir_all(folder_of(&self.path))?;
            let _lock = FileLock::acquire(&self.path.with_extension("lock"), timeout)?;
            let mut contents = self.contents(warn)?;
            change(&mut contents);
            contents.version = VERSION;
            write_whole(&self.path, |out| writeln!(out, "{}", serde_json::to_string(&contents)?))
        };
        write().map_err(|error| cannot_write(&self.path, &error))
    }

    #[cfg(test)]
    pub fn update(&self, change: impl FnOnce(T) -> T, warn: &dyn Fn(String)) -> Result<(), String> {
        self.edit(Duration::from_secs(10), warn, |contents| {
            contents.saved = change(std::mem::take(&mut contents.saved))
        })
    }
}
