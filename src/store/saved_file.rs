//! Where a mode's `game.saved` is between launches.

use std::path::Path;

use super::json_file::Ledger;
use crate::mods::{Kind, Library, Pack, saved_data_path, short_name};
use crate::script::{Saved, declared_id};

pub type SavedFile = Ledger<Saved>;

impl SavedFile {
    /// It goes by the mode's name alone, so a pack keeps it through being zipped, moved or replaced.
    /// A mode that is neither shipped nor installed is loaded, to learn its `id`.
    pub fn of(home: &Path, request: &str) -> SavedFile {
        let library = Library::new(Some(home.into()));
        let location = Pack::of_init(Path::new(request)).map(Pack::mode);
        let name = match location.or_else(|| library.locate(Kind::Mode, request, Path::new("")).ok()) {
            Some(location) => library.progress_name(&location, || declared_id(&library, location.clone())),
            None => short_name(request),
        };
        Ledger::at(saved_data_path(home, &name, Kind::Mode.shipped(request).is_some()))
    }

    /// The same for a mode that is loaded, and whose file may have gone since. `id` is its `ModeInfo::id`.
    pub fn of_loaded(home: &Path, request: &str, id: &str) -> SavedFile {
        if Path::new(request).ends_with(Pack::INIT) {
            return SavedFile::of(home, request);
        }
        Ledger::at(saved_data_path(home, id, Kind::Mode.shipped(request).is_some()))
    }
}
