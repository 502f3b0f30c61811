//! Where scripts are: in the binary, in the player's folder, or at a path.
#![allow(clippy::disallowed_types, reason = "no lock here is in a static, and a round has a library of its own")]

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use super::location::has_ending;
use super::pack::inner_path;
use super::{AllowedProgram, Location, Pack, catalogue, is_script, shipped, short_name};
use crate::engine::sort_by_key;
use crate::lua::suggest;

/// How many of a folder's scripts a misspelt name is compared with, since each of thousands may misspell one.
const MAX_SUGGESTED: usize = 200;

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
        let path = format!("{}/{name}", self.folder());
        let is_pack = self == Kind::Mode && shipped().get_file(format!("{path}/{}", Pack::INIT)).is_some();
        if is_pack { Some(Pack::Shipped(path).mode()) } else { Location::shipped(path + ".lua") }
    }
}

/// An installed script or pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptEntry {
    /// What to ask for: its name, or its path if that name would mean something else.
    pub name: String,
    /// `None` for a shipped script.
    pub path: Option<PathBuf>,
}

/// The scripts and packs directly in a folder.
#[derive(Debug)]
struct FolderListing {
    /// In order.
    paths: Vec<PathBuf>,
    /// For each name, the index of the first path that has it.
    places: HashMap<String, usize>,
}

impl FolderListing {
    fn of(folder: &Path) -> FolderListing {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let is_listed = |entry: &fs::DirEntry| match entry.file_name().to_string_lossy() {
            // Only a link needs a second look at the disk.
            _ if is_script(&entry.path()) => entry.file_type().is_ok_and(|it| it.is_file()) || entry.path().is_file(),
            name if name.starts_with('.') || Kind::ALL.iter().any(|kind| kind.folder() == name) => false,
            _ => Pack::at(&entry.path()).is_some(),
        };
        let mut paths: Vec<_> = entries.filter(is_listed).map(|entry| entry.path()).collect();
        sort_by_key(&mut paths, |path| path.file_name().map(ToOwned::to_owned));
        let places = paths.iter().enumerate().rev().map(|(place, path)| (name_of(path), place)).collect();
        FolderListing { paths, places }
    }
}

fn name_of(path: &Path) -> String {
    short_name(&path.to_string_lossy())
}

type Listings = HashMap<PathBuf, Arc<FolderListing>>;
type FirstTexts = Vec<(Location, Vec<u8>)>;

#[derive(Clone, Debug, Default)]
pub struct Library {
    home: Option<PathBuf>,
    /// The pack that runs as a game of its own. No other mode is listed then.
    own_game: Option<PathBuf>,
    /// Whether `print` is silent in the scripts that come from here.
    pub(super) muted: bool,
    /// Whether those scripts are profiled.
    pub(super) profiled: bool,
    programs: Vec<AllowedProgram>,
    files_read: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The folders that have been listed, if this is a snapshot.
    listings: Option<Arc<Mutex<Listings>>>,
    /// The text of each script as it was first read, if the library is frozen.
    first_texts: Option<Arc<Mutex<FirstTexts>>>,
}

impl Library {
    /// `home` is the player's folder.
    pub fn new(home: Option<PathBuf>) -> Library {
        Library { home, ..Library::default() }
    }

    pub fn from_environment() -> Library {
        Library::in_data_folder("pillbox")
    }

    /// For a pack that runs as a game of its own, and has a folder of its own.
    pub fn for_own_game(pack: PathBuf, id: &str) -> Library {
        Library::in_data_folder(&format!("pillbox-{id}")).with_own_game(pack)
    }

    pub fn with_own_game(self, pack: PathBuf) -> Library {
        Library { own_game: Some(pack), ..self }
    }

    pub fn own_game(&self) -> Option<&Path> {
        self.own_game.as_deref()
    }

    /// The player's folder is `PILLBOX_HOME`, or else the system's usual place for a program of this name.
    fn in_data_folder(program: &str) -> Library {
        let chosen = std::env::var_os("PILLBOX_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", program).map(|folders| folders.data_dir().to_owned());
        Library::new(chosen.map(|home| std::path::absolute(&home).unwrap_or(home)).or_else(usual))
    }

    /// For games that repeat another, whose scripts would print everything twice.
    pub fn muted(&self) -> Library {
        Library { muted: true, ..self.clone() }
    }

    pub fn with_programs(&self, programs: Vec<AllowedProgram>) -> Library {
        Library { programs, ..self.clone() }
    }

    pub fn allowed_program(&self, request: &str) -> Option<&AllowedProgram> {
        self.programs.iter().find(|program| program.request == request)
    }

    pub fn is_muted(&self) -> bool {
        self.muted
    }

    pub fn profiled(&self) -> Library {
        Library { profiled: true, ..self.clone() }
    }

    /// For going through many scripts: it lists each folder once, and so misses files that are added later.
    pub fn snapshot(&self) -> Library {
        Library { listings: Some(Arc::default()), ..self.clone() }
    }

    /// For playing one game several times: a script keeps the text that it first had, even if its file is saved.
    pub fn frozen(&self) -> Library {
        Library { first_texts: Some(Arc::default()), ..self.clone() }
    }

    pub fn is_frozen(&self) -> bool {
        self.first_texts.is_some()
    }

    /// A frozen library with one more script, which is on no disk.
    pub fn with_script(&self, location: Location, text: Vec<u8>) -> Library {
        let known = self.first_texts.iter().flat_map(|it| it.lock().unwrap_or_else(PoisonError::into_inner).clone());
        let texts = [(location, text)].into_iter().chain(known).collect();
        Library { first_texts: Some(Arc::new(Mutex::new(texts))), ..self.clone() }
    }

    /// Returns the text to use for a script, given what reading it has just given.
    pub(super) fn text_to_use(&self, location: &Location, read: io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
        let Some(first_texts) = &self.first_texts else { return read };
        let mut first_texts = first_texts.lock().unwrap_or_else(PoisonError::into_inner);
        match first_texts.iter().find(|(known, _)| known == location) {
            Some((_, text)) => Ok(text.clone()),
            None => read.inspect(|text| first_texts.push((location.clone(), text.clone()))),
        }
    }

    /// The same scripts, with no file read yet.
    pub fn unread(&self) -> Library {
        Library { files_read: Arc::default(), ..self.clone() }
    }

    /// The same scripts, sharing no memory with this library. It can start no program.
    pub fn detached(&self) -> Library {
        let home = self.home().map(Path::to_owned);
        Library { muted: self.muted, own_game: self.own_game.clone(), ..Library::new(home) }
    }

    /// The player's folder.
    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// The player's folder, for a command that cannot work without one.
    pub fn require_home(&self) -> Result<&Path, String> {
        self.home().ok_or_else(|| "you have no folder of your own: set PILLBOX_HOME".into())
    }

    /// Every file that was read or looked for: the ones whose change can change a game.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.files_read.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// Returns true if the file exists. Either way, its path is added to [`Library::files_read`].
    pub fn look_for(&self, path: &Path) -> bool {
        let mut files = self.files_read.lock().unwrap_or_else(PoisonError::into_inner);
        // A script can ask for any number of modules that are not there.
        if files.len() < 5000 {
            files.insert(path.to_owned());
        }
        path.is_file()
    }

    /// Remembers a file of a pack, whether it is there or not.
    pub(super) fn look_in(&self, pack: &Pack, file: &str) {
        if let Some(path) = pack.path_to_watch(file) {
            self.look_for(&path);
        }
    }

    /// The shipped scripts of a kind, the default mode first, and then the user's.
    pub fn list(&self, kind: Kind) -> Vec<ScriptEntry> {
        match &self.own_game {
            Some(pack) if kind == Kind::Mode => {
                vec![ScriptEntry { name: pack.to_string_lossy().into_owned(), path: Some(pack.clone()) }]
            }
            _ => self.list_some(kind, usize::MAX),
        }
    }

    /// As [`Library::list`], with at most `most` entries from each of the player's folders.
    fn list_some(&self, kind: Kind, most: usize) -> Vec<ScriptEntry> {
        let shipped = shipped().get_dir(kind.folder()).into_iter().flat_map(|folder| folder.entries());
        let mut entries: Vec<_> =
            shipped.map(|entry| ScriptEntry { name: name_of(entry.path()), path: None }).collect();
        sort_by_key(&mut entries, |entry| (entry.name != catalogue().default_mode, entry.name.clone()));
        let mut taken: HashSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
        for folder in self.folders(kind) {
            for path in
                self.listing(&folder).paths.iter().filter(|path| kind == Kind::Mode || is_script(path)).take(most)
            {
                // The name of `gems.zip.zip` would be taken for a path.
                let has_own_name = short_name(&name_of(path)) == name_of(path) && taken.insert(name_of(path));
                let name = if has_own_name { name_of(path) } else { path.to_string_lossy().into_owned() };
                entries.push(ScriptEntry { name, path: Some(path.clone()) });
            }
        }
        entries
    }

    /// Where the user's scripts are. A file dropped into the player's folder itself is taken for a mode.
    pub fn folders(&self, kind: Kind) -> Vec<PathBuf> {
        let Some(home) = &self.home else { return Vec::new() };
        let mut folders = vec![home.join(kind.folder())];
        if kind == Kind::Mode {
            folders.push(home.clone());
        }
        folders
    }

    fn listing(&self, folder: &Path) -> Arc<FolderListing> {
        let list = || Arc::new(FolderListing::of(folder));
        let Some(listings) = &self.listings else { return list() };
        listings.lock().unwrap_or_else(PoisonError::into_inner).entry(folder.to_owned()).or_insert_with(list).clone()
    }

    /// The names in a folder that a misspelt one is compared with.
    pub(super) fn suggestions_in(&self, folder: &Path) -> Vec<String> {
        self.listing(folder).paths.iter().take(MAX_SUGGESTED).map(|path| name_of(path)).collect()
    }

    /// The script or pack at a path, if there is one.
    fn found_at(&self, kind: Kind, path: &Path) -> Option<Location> {
        if kind == Kind::Mode
            && let Some(pack) = Pack::at(path)
        {
            return Some(pack.mode());
        }
        self.look_for(path).then(|| Location::File(path.to_owned()))
    }

    /// Returns every path in the player's folder that has this name. The first is the one that the name means.
    pub fn installed_as(&self, kind: Kind, name: &str) -> Vec<PathBuf> {
        let named = |folder: &PathBuf| {
            Vec::from_iter(self.listing(folder).paths.iter().filter(|path| name_of(path) == name).cloned())
        };
        self.folders(kind).iter().flat_map(named).collect()
    }

    /// A script or pack in the player's folder.
    pub fn installed(&self, kind: Kind, name: &str) -> Option<Location> {
        let path = self.folders(kind).iter().find_map(|folder| {
            let listing = self.listing(folder);
            listing.places.get(name).map(|&place| listing.paths[place].clone())
        })?;
        self.found_at(kind, &path)
    }

    /// Where the assets of a shipped or installed mode are, or those of the game of its own.
    pub(super) fn pack_of(&self, mode: &str) -> Option<Pack> {
        let own_game = self.own_game().and_then(Pack::at).map(Pack::mode);
        let found = [self.installed(Kind::Mode, mode), Kind::Mode.shipped(mode), own_game];
        found.into_iter().flatten().find_map(|location| match location {
            Location::Packed(pack, _) => Some(pack),
            Location::File(path) => path.parent().map(|folder| Pack::Folder(folder.into())),
            Location::Shipped(_) => None,
        })
    }

    /// Finds what a person asked for: a name, a path from `base`, or `PACK:FILE`.
    pub fn locate(&self, kind: Kind, request: &str, base: &Path) -> Result<Location, String> {
        let path = base.join(request);
        // An unfinished game holds the path at which a game of its own was, and the player may have moved that.
        if let Some(own_game) = self.own_game()
            && kind == Kind::Mode
            && path.file_name() == own_game.file_name()
        {
            return Ok(Location::at(own_game));
        }
        if kind != Kind::Mode
            && let Some((pack, file)) = request.rsplit_once(':')
            && !path.exists()
            && let (Ok(Location::Packed(pack, _)), Some(file)) = (self.locate(Kind::Mode, pack, base), inner_path(file))
        {
            return Ok(Location::Packed(pack, if is_script(Path::new(&file)) { file } else { file + ".lua" }));
        }
        let is_zip = kind == Kind::Mode && has_ending(&path, "zip");
        if is_zip || has_ending(Path::new(request), "lua") || request.contains(std::path::is_separator) {
            let problem = if path.is_dir() && kind == Kind::Mode {
                "is a folder, not a Lua file, and has no init.lua to make it a pack"
            } else if path.is_dir() {
                "is a folder, not a Lua file"
            } else if request.contains(char::REPLACEMENT_CHARACTER) {
                "has a path that is not UTF-8; rename it"
            } else {
                "does not exist"
            };
            return self
                .found_at(kind, &path)
                .or_else(|| self.installed(kind, request))
                .ok_or_else(|| format!("the {} file '{}' {problem}", kind.name(), path.display()));
        }
        let pack_beside = || {
            if kind != Kind::Mode || request.is_empty() {
                return None;
            }
            Pack::at(&path).or_else(|| Pack::at(&path.with_added_extension("zip")))
        };
        kind.shipped(request)
            .or_else(|| self.installed(kind, request))
            .or_else(|| self.found_at(kind, &base.join(format!("{request}.lua"))))
            .or_else(|| pack_beside().map(Pack::mode))
            .ok_or_else(|| self.unknown(kind, request))
    }

    pub fn unknown(&self, kind: Kind, name: &str) -> String {
        let known = self.list_some(kind, MAX_SUGGESTED);
        let names = known.iter().map(|entry| entry.name.as_str());
        suggest::unknown(kind.name(), name, names.filter(|name| !name.contains(std::path::is_separator)))
    }
}
