//! The files in `saved/`: one for each mode's `game.saved`, and one for the statistics.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::json_file::{JsonFile, JsonFormat};
use super::progress::Writers;
use crate::mods::{Kind, Library, Pack, saved_data_path, short_name};
use crate::script::{Saved, declared_id};

/// The content of a file in `saved/`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WithHistory<T, H> {
    pub saved: T,
    /// Says which games `saved` already includes, so that a write that is repeated changes nothing.
    #[serde(default)]
    pub history: H,
}

impl<T, H> JsonFormat for WithHistory<T, H>
where
    T: Default + Serialize + DeserializeOwned,
    H: Default + Serialize + DeserializeOwned,
{
    /// Room for the largest table that a mode can save, even if someone has indented the file.
    const SIZE_LIMIT: u64 = 4 << 20;
}

impl<T, H> JsonFile<WithHistory<T, H>>
where
    WithHistory<T, H>: JsonFormat,
{
    /// Returns the default if the file is missing or cannot be read.
    pub fn read(&self, warn: &dyn Fn(String)) -> T {
        self.load_or_default(warn).saved
    }
}

pub(super) type SavedJson = WithHistory<Saved, Writers>;

/// The file of one mode's `game.saved`.
pub type SavedFile = JsonFile<SavedJson>;

impl SavedFile {
    /// The file depends only on the mode's name, so a pack keeps its progress when it is zipped, moved or replaced.
    /// A mode that is neither shipped nor installed is loaded, to learn its `id`.
    pub fn of(home: &Path, request: &str) -> SavedFile {
        let library = Library::new(Some(home.into()));
        let location = Pack::of_init(Path::new(request)).map(Pack::mode);
        let name = match location.or_else(|| library.locate(Kind::Mode, request, Path::new("")).ok()) {
            Some(location) => library.progress_name(&location, || declared_id(&library, location.clone())),
            None => short_name(request),
        };
        JsonFile::at(saved_data_path(home, &name, Kind::Mode.shipped(request).is_some()))
    }

    /// As [`SavedFile::of`], for a mode that is already loaded and whose script may have been deleted since.
    /// `id` is its `ModeInfo::id`.
    pub fn of_loaded(home: &Path, request: &str, id: &str) -> SavedFile {
        if Path::new(request).ends_with(Pack::INIT) {
            return SavedFile::of(home, request);
        }
        JsonFile::at(saved_data_path(home, id, Kind::Mode.shipped(request).is_some()))
    }
}
