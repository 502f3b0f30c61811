//! A JSON file in the player's folder: one object with a `version` field. It follows [the store's policy](super).
//!
//! To add a file, declare a struct for the other fields, implement [`JsonFormat`] for it, and describe it in
//! `docs/formats.md`. `window_size.rs` is the smallest example.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stored_file::{FileError, StoredFile};

/// The fields of a JSON file, apart from `version`. The default value stands for a missing file.
pub trait JsonFormat: Default + Serialize + DeserializeOwned {
    /// In bytes.
    const SIZE_LIMIT: u64;
    /// The version that is written. The struct must be able to read every earlier one too.
    const VERSION: u64 = 1;
    const IS_INDENTED: bool = false;

    fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        // This drops the byte order mark that some editors add.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let damaged = |error: serde_json::Error| FileError::Damaged(error.to_string());
        // The version is read alone first, because a newer file may not fit the struct.
        let VersionField { version } = serde_json::from_str(&text).map_err(damaged)?;
        if version > Self::VERSION {
            return Err(FileError::Newer);
        }
        serde_json::from_str(&text).map_err(damaged)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct VersionField {
    #[serde(default)]
    version: u64,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    fields: &'a T,
}

#[derive(Clone)]
pub struct JsonFile<T> {
    file: StoredFile,
    format: PhantomData<T>,
}

impl<T: JsonFormat> JsonFile<T> {
    pub(super) fn at(path: PathBuf) -> JsonFile<T> {
        JsonFile { file: StoredFile::new(path, T::SIZE_LIMIT), format: PhantomData }
    }

    pub(super) fn path(&self) -> &Path {
        &self.file.path
    }

    /// Changes nothing on the disk. Returns `None` if the file is missing or cannot be used.
    pub(super) fn peek(&self) -> Option<T> {
        self.file.peek(T::parse).ok().flatten()
    }

    /// Returns the default if the file is missing, or was damaged and is now set aside.
    pub(super) fn load(&self, warn: &dyn Fn(String)) -> Result<T, String> {
        let fields = self.file.load(T::parse, warn).map_err(|error| self.file.cannot_read(&error))?;
        Ok(fields.unwrap_or_default())
    }

    /// As [`JsonFile::load`], but an error becomes a warning and the default.
    pub(super) fn load_or_default(&self, warn: &dyn Fn(String)) -> T {
        self.file.load_or_warn(T::parse, warn).unwrap_or_default()
    }

    /// Reads, changes and writes the file under its lock, so that what other copies of Pillbox have written stays.
    pub(super) fn edit(
        &self,
        lock_timeout: Duration,
        warn: &dyn Fn(String),
        change: impl FnOnce(&mut T),
    ) -> Result<(), String> {
        let edit = || -> Result<(), FileError> {
            let _lock = self.file.lock(lock_timeout)?;
            let mut fields = self.file.load(T::parse, warn)?.unwrap_or_default();
            change(&mut fields);
            Ok(self.write(&fields)?)
        };
        edit().map_err(|error| self.file.cannot_write(&error))
    }

    fn write(&self, fields: &T) -> std::io::Result<()> {
        let object = Versioned { version: T::VERSION, fields };
        let text = if T::IS_INDENTED { serde_json::to_string_pretty(&object) } else { serde_json::to_string(&object) };
        self.file.write((text? + "\n").as_bytes())
    }
}
