//! Notices saved files. It polls paths, so that it also follows editors that save by renaming a new file into place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Kind, Library, Location, ScriptEntry, is_script};

/// A file's modification time and size, or `None` while it is missing.
type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

/// What a watch knows of a file.
#[derive(Clone)]
struct Sighting {
    stamp: Stamp,
    /// The content of a file that is so new that its next save could get the same stamp.
    content: Option<Vec<u8>>,
}

impl Sighting {
    fn of(path: &Path) -> Sighting {
        let stamp = stamp(path);
        Sighting { stamp, content: if is_settled(&stamp) { None } else { script_content(path) } }
    }

    /// Looks at the file again. Returns true if it has changed.
    fn renew(&mut self, path: &Path) -> bool {
        let old = std::mem::replace(self, Sighting::of(path));
        let content = || self.content.clone().or_else(|| script_content(path));
        old.stamp != self.stamp || (old.content.is_some() && old.content != content())
    }
}

fn script_content(path: &Path) -> Option<Vec<u8>> {
    if is_script(path) && path.is_file() { Location::File(path.into()).read().ok() } else { None }
}

#[derive(Clone, Default)]
pub struct Watch {
    /// The library that the latest load used. Hooks may still require more files from it.
    library: Library,
    stamps: BTreeMap<PathBuf, Sighting>,
    /// True if a file changed at the last poll.
    unsettled: bool,
}

impl Watch {
    /// Runs a load, and from then on watches the files that it reads, and not those that other screens read.
    pub fn load<T, E>(&mut self, library: &Library, load: impl FnOnce(&Library) -> Result<T, E>) -> Result<T, E> {
        // Stamped first, so that a save during the load is not missed.
        self.restamp();
        self.unsettled = false;
        self.library = library.unread();
        let loaded = load(&self.library);
        // A failed load may not have reached the file that will fix it.
        if loaded.is_ok() {
            let read = self.library.files_read();
            self.stamps.retain(|path, _| read.contains(path));
        }
        self.restamp_new();
        loaded
    }

    /// For a load that cannot fail.
    pub fn run<T>(&mut self, library: &Library, load: impl FnOnce(&Library) -> T) -> T {
        let Ok(loaded) = self.load(library, |library| Ok::<_, std::convert::Infallible>(load(library)));
        loaded
    }

    /// Whether a file has changed and then stayed the same for one poll, so that half a save is not loaded.
    pub fn saved(&mut self) -> bool {
        self.restamp_new();
        let changing = self.restamp();
        let was_changing = std::mem::replace(&mut self.unsettled, changing);
        was_changing && !changing
    }

    fn restamp_new(&mut self) {
        for path in self.library.files_read() {
            self.stamps.entry(path).or_insert_with_key(|path| Sighting::of(path));
        }
    }

    /// Returns true if any stamp has changed.
    fn restamp(&mut self) -> bool {
        let mut changed = false;
        for (path, known) in &mut self.stamps {
            changed |= known.renew(path);
        }
        changed
    }
}

/// The scripts of some kinds. They are listed again only when one of their folders has changed.
pub struct Installed {
    kinds: &'static [Kind],
    pub entries: Vec<ScriptEntry>,
    /// The snapshot that they were listed from.
    pub library: Library,
    /// The folders' stamps then, or `None` if they could not be trusted.
    stamps: Option<Vec<Stamp>>,
}

impl Installed {
    pub fn new(kinds: &'static [Kind], library: &Library) -> Installed {
        let stamps = settled_stamps(kinds, library);
        let library = library.snapshot();
        Installed { kinds, entries: kinds.iter().flat_map(|&kind| library.list(kind)).collect(), library, stamps }
    }

    /// Returns true if a script has been added or removed.
    pub fn refresh(&mut self) -> bool {
        if self.stamps.is_some() && self.stamps == settled_stamps(self.kinds, &self.library) {
            return false;
        }
        let before = std::mem::replace(self, Installed::new(self.kinds, &self.library));
        before.entries != self.entries
    }
}

fn settled_stamps(kinds: &[Kind], library: &Library) -> Option<Vec<Stamp>> {
    let stamps: Vec<_> = kinds.iter().flat_map(|&kind| library.folders(kind)).map(|folder| stamp(&folder)).collect();
    stamps.iter().all(is_settled).then_some(stamps)
}

/// Returns false if the file changed so recently that, on a coarse file system, the next change could get the same stamp.
fn is_settled(stamp: &Stamp) -> bool {
    const COARSEST: Duration = Duration::from_secs(2);
    let settled = |time: SystemTime| time.elapsed().unwrap_or_else(|ahead| ahead.duration()) > COARSEST;
    stamp.is_none_or(|(time, _)| time.is_some_and(settled))
}

/// The stamps that some files had when they were read.
pub struct Stamps(Vec<(PathBuf, Stamp)>);

impl Stamps {
    /// Returns `None` if a file is too new for its stamp to be trusted.
    pub fn of(paths: Vec<PathBuf>) -> Option<Stamps> {
        let stamps = Vec::from_iter(paths.iter().map(|path| stamp(path)));
        stamps.iter().all(is_settled).then(|| Stamps(paths.into_iter().zip(stamps).collect()))
    }

    pub fn still_hold(&self) -> bool {
        self.0.iter().all(|(path, then)| stamp(path) == *then)
    }
}
