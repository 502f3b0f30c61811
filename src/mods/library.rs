//! Where scripts are: in the binary, in the user's folder, or at a path.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, include_dir};

use crate::lua::{SCRIPT_SIZE_LIMIT, suggest};

pub static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// How many of a folder's scripts a misspelt name is compared with, since each of thousands may misspell one.
const MOST_SUGGESTED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mode,
    Bot,
    Kick,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Mode, Kind::Bot, Kind::Kick];

    pub fn name(self) -> &'static str {
        ["mode", "bot", "kick"][self as usize]
    }

    pub fn folder(self) -> &'static str {
        ["modes", "bots", "kicks"][self as usize]
    }

    /// The shipped script of this kind and name.
    pub fn shipped(self, name: &str) -> Option<Location> {
        Location::shipped(format!("{}/{name}.lua", self.folder()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// A path inside `scripts/`.
    Shipped(String),
    File(PathBuf),
}

impl Location {
    pub fn shipped(path: String) -> Option<Location> {
        SHIPPED.get_file(&path).map(|_| Location::Shipped(path))
    }
}

/// An installed script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What to ask for: its name, or its path if a shipped script has that name.
    pub name: String,
    /// `None` for a shipped script.
    pub path: Option<PathBuf>,
}

/// The scripts directly in a folder.
#[derive(Debug)]
struct Listing {
    /// In order.
    paths: Vec<PathBuf>,
    /// The place of the first of each name.
    places: HashMap<String, usize>,
}

impl Listing {
    fn of(folder: &Path) -> Listing {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        // Only a link needs a second look at the disk.
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_file()) || entry.path().is_file());
        let mut paths: Vec<_> = files.map(|entry| entry.path()).filter(|path| is_script(path)).collect();
        paths.sort_by_cached_key(|path| path.file_name().map(ToOwned::to_owned));
        let places = paths.iter().enumerate().rev().map(|(place, path)| (stem(path), place)).collect();
        Listing { paths, places }
    }
}

type Listings = HashMap<PathBuf, Arc<Listing>>;

#[derive(Clone, Debug, Default)]
pub struct Library {
    home: Option<PathBuf>,
    /// Whether `print` is silent in the scripts that come from here.
    pub(super) muted: bool,
    files_read: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The folders that have been listed, if this is a snapshot.
    listings: Option<Arc<Mutex<Listings>>>,
}

impl Library {
    /// `home` is the user's folder.
    pub fn new(home: Option<PathBuf>) -> Library {
        Library { home, ..Library::default() }
    }

    pub fn from_environment() -> Library {
        let chosen = std::env::var_os("PILLBOX_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "pillbox").map(|folders| folders.data_dir().to_owned());
        Library::new(chosen.map(|home| std::path::absolute(&home).unwrap_or(home)).or_else(usual))
    }

    /// For games that repeat another, whose scripts would print everything twice.
    pub fn muted(&self) -> Library {
        Library { muted: true, ..self.clone() }
    }

    /// For going through many scripts: it lists each folder once, and so misses files that are added later.
    pub fn snapshot(&self) -> Library {
        Library { listings: Some(Arc::default()), ..self.clone() }
    }

    /// The same scripts, with no file read yet.
    pub fn unread(&self) -> Library {
        Library { files_read: Arc::default(), ..self.clone() }
    }

    /// The same scripts, sharing no memory with this library.
    pub fn detached(&self) -> Library {
        Library { muted: self.muted, ..Library::new(self.home.clone()) }
    }

    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Every file that was read or looked for: the ones whose change can change a game.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.files_read.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// Whether there is such a file. It is remembered either way.
    pub fn look_for(&self, path: &Path) -> bool {
        let mut files = self.files_read.lock().unwrap_or_else(PoisonError::into_inner);
        // A script can ask for any number of modules that are not there.
        if files.len() < 1000 {
            files.insert(path.to_owned());
        }
        path.is_file()
    }

    /// The shipped scripts of a kind, the usual one first, and then the user's.
    pub fn list(&self, kind: Kind) -> Vec<Entry> {
        self.list_some(kind, usize::MAX)
    }

    /// With at most so many from each of the user's folders.
    fn list_some(&self, kind: Kind, most: usize) -> Vec<Entry> {
        let shipped = SHIPPED.get_dir(kind.folder()).into_iter().flat_map(Dir::files);
        let mut entries: Vec<_> = shipped.map(|file| Entry { name: stem(file.path()), path: None }).collect();
        entries.sort_by_key(|entry| (entry.name != "default", entry.name.clone()));
        let mut taken: HashSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
        for folder in self.folders(kind) {
            for path in self.listing(&folder).paths.iter().take(most) {
                let name = if taken.insert(stem(path)) { stem(path) } else { path.to_string_lossy().into_owned() };
                entries.push(Entry { name, path: Some(path.clone()) });
            }
        }
        entries
    }

    /// Where the user's scripts are. A file dropped into the user's folder itself is taken for a mode.
    pub fn folders(&self, kind: Kind) -> Vec<PathBuf> {
        let Some(home) = &self.home else { return Vec::new() };
        [home.join(kind.folder())].into_iter().chain((kind == Kind::Mode).then(|| home.clone())).collect()
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let list = || Arc::new(Listing::of(folder));
        let Some(listings) = &self.listings else { return list() };
        listings.lock().unwrap_or_else(PoisonError::into_inner).entry(folder.to_owned()).or_insert_with(list).clone()
    }

    /// The names in a folder that a misspelt one is compared with.
    pub(super) fn suggestions_in(&self, folder: &Path) -> Vec<String> {
        self.listing(folder).paths.iter().take(MOST_SUGGESTED).map(|path| stem(path)).collect()
    }

    /// A script in the user's folder.
    pub fn installed(&self, kind: Kind, name: &str) -> Option<Location> {
        let path = self.folders(kind).iter().find_map(|folder| {
            let listing = self.listing(folder);
            listing.places.get(name).map(|&place| listing.paths[place].clone())
        })?;
        self.look_for(&path).then_some(Location::File(path))
    }

    /// Finds what a person asked for: a name, or a path from `base`.
    pub fn locate(&self, kind: Kind, request: &str, base: &Path) -> Result<Location, String> {
        let is_path = has_lua_ending(Path::new(request)) || request.contains(std::path::is_separator);
        if is_path {
            let path = base.join(request);
            let fault = if path.is_dir() {
                "is a folder, not a Lua file"
            } else if request.contains(char::REPLACEMENT_CHARACTER) {
                "has a path that is not UTF-8; rename it"
            } else {
                "does not exist"
            };
            let found = self.look_for(&path).then(|| Location::File(path.clone()));
            return found.ok_or_else(|| format!("the {} file '{}' {fault}", kind.name(), path.display()));
        }
        let beside = base.join(format!("{request}.lua"));
        kind.shipped(request)
            .or_else(|| self.installed(kind, request))
            .or_else(|| self.look_for(&beside).then_some(Location::File(beside)))
            .ok_or_else(|| self.unknown(kind, request))
    }

    pub fn unknown(&self, kind: Kind, name: &str) -> String {
        // No paths, since the words may go into a replay.
        let known = self.list_some(kind, MOST_SUGGESTED);
        let names = known.iter().map(|entry| entry.name.as_str());
        suggest::unknown(kind.name(), name, names.filter(|name| !name.contains(std::path::is_separator)))
    }
}

impl Location {
    /// Stops just past the size limit, so that a file past it can be refused.
    pub fn read(&self) -> std::io::Result<Vec<u8>> {
        match self {
            Location::Shipped(path) => {
                Ok(SHIPPED.get_file(path).ok_or(std::io::ErrorKind::NotFound)?.contents().into())
            }
            Location::File(path) => {
                let mut text = Vec::new();
                fs::File::open(path)?.take(SCRIPT_SIZE_LIMIT as u64 + 1).read_to_end(&mut text)?;
                Ok(text)
            }
        }
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// What to call a script that was asked for by name or by path.
pub fn short_name(request: &str) -> String {
    let path = Path::new(request);
    if has_lua_ending(path) { stem(path) } else { path.file_name().unwrap_or_default().to_string_lossy().into_owned() }
}

fn has_lua_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua"))
}

/// Whether a path is named like a script. Hidden files are editors' leftovers, and `.d.lua` files are editor types.
pub fn is_script(path: &Path) -> bool {
    let name = stem(path);
    has_lua_ending(path) && !name.starts_with('.') && !name.ends_with(".d")
}
