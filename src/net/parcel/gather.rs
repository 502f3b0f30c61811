//! Finds the files that a game could reach, and no others: a loose mode may lie among a person's private things.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{MOST_FILES, Parcel, SIZE_LIMIT};
use crate::mods::{Kind, Library, Loader, Location, Pack, is_script, short_name};
use crate::net::recipe::Recipe;
use crate::round::{Round, Setup};
use crate::script::{Opening, Program};
use crate::store::{plainly, read_within, zipped};

struct Gatherer<'a> {
    library: &'a Library,
    parcel: Parcel,
    bytes: usize,
    /// The folders that hold what has been taken. Those outside the user's own are known by their place here.
    folders: Vec<PathBuf>,
    /// Folders inside those of loose scripts, with their paths in the parcel, until a script mentions them.
    unmentioned: Vec<(PathBuf, String)>,
    /// The words of all the scripts so far, each name with its dots and slashes.
    words: BTreeSet<String>,
    /// The paths in the parcel of the folders whose scripts have been taken.
    searched: BTreeSet<String>,
}

/// Starts the game, to learn what it loads. What it might load later is guessed from the words in its scripts.
pub fn gather(setup: &Setup, library: &Library) -> Result<(Parcel, Recipe), String> {
    let here = Path::new("");
    let program = Program::alone(Loader::new(&library.muted(), here), setup.seed).map_err(|error| error.summary())?;
    let settings = setup.settings.iter().filter(|setting| setting.seat.is_none()).cloned().collect();
    let trial = Setup { players: Vec::new(), settings, record: false, ..setup.clone() };
    let round = Round::start_in(&trial, program.clone(), Opening::default()).map_err(|failure| failure.summary())?;

    let (parcel, bytes, folders, unmentioned, words, searched) = Default::default();
    let mut gatherer = Gatherer { library, parcel, bytes, folders, unmentioned, words, searched };
    let mut take = |kind: Kind, request: &String| gatherer.take(&library.locate(kind, request, here)?);
    let setting = |it: &crate::script::Setting| (it.seat.map(|seat| seat as u8), it.key.clone(), it.value.to_string());
    let recipe = Recipe {
        mode: take(Kind::Mode, &setup.mode)?,
        with: setup.with.iter().map(|mode| take(Kind::Mode, mode)).collect::<Result<_, _>>()?,
        kick: setup.kick.as_ref().map(|kick| take(Kind::Kick, kick)).transpose()?,
        stage: round.setup().stage.map(|stage| stage as u16),
        settings: setup.settings.iter().map(setting).collect(),
        saved: serde_json::to_string(&setup.saved).map_err(|error| error.to_string())?,
        today: setup.today.clone(),
    };
    for location in program.loader.borrow().locations() {
        gatherer.take_loaded(location)?;
    }
    for asset in &round.mode().presentation.assets {
        if let Some(pack @ Pack::Folder(folder)) = &asset.pack {
            gatherer.take_asset(pack, folder, &asset.file)?;
        }
    }
    while gatherer.take_mentioned()? {}
    Ok((gatherer.parcel, recipe))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unread(path: &Path, error: &io::Error) -> String {
    format!("cannot send '{}': {}", path.display(), plainly(error))
}

impl Gatherer<'_> {
    /// The start of the paths of a folder's files. Installed modes keep their place, so that their names find them.
    fn prefix(&mut self, folder: &Path) -> String {
        let real = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.into());
        let folder = real(folder);
        match self.library.folders(Kind::Mode).iter().position(|own| real(own) == folder) {
            Some(0) => "modes/".into(),
            Some(_) => String::new(),
            None => {
                let place = self.folders.iter().position(|known| *known == folder).unwrap_or_else(|| {
                    self.folders.push(folder);
                    self.folders.len() - 1
                });
                format!("sent/{place}/")
            }
        }
    }

    fn add(&mut self, path: String, content: Vec<u8>) -> Result<(), String> {
        self.bytes += path.len() + content.len() + 8;
        self.parcel.0.insert(path, content);
        if self.bytes > SIZE_LIMIT || self.parcel.0.len() > MOST_FILES {
            let limit = SIZE_LIMIT >> 20;
            return Err(format!("the game is over the limit of {limit} MiB or {MOST_FILES} files for sending"));
        }
        Ok(())
    }

    fn note_words(&mut self, script: &[u8]) {
        let text = String::from_utf8_lossy(script).replace('/', ".");
        // Only what stands between quotes can name a file, but quotes of all kinds are hard to pair.
        let pieces = text.split(['"', '\'', '[', ']', '\n']).filter(|piece| piece.contains('.') && piece.len() < 300);
        self.words.extend(pieces.map(String::from));
    }

    /// Gives the name under which a recipe asks for it.
    fn take(&mut self, location: &Location) -> Result<String, String> {
        match location {
            Location::Shipped(path) => Ok(short_name(path)),
            Location::File(path) => {
                let prefix = self.prefix(folder_of(path));
                self.take_folder(folder_of(path), &prefix)?;
                Ok(prefix + &name_of(path))
            }
            Location::Packed(pack, file) => {
                let name = self.take_pack(pack)?;
                Ok(if file == Pack::INIT { name } else { format!("{name}:{file}") })
            }
        }
    }

    /// A module in a folder below a loose mode's belongs with that mode, however its name was put together.
    fn take_loaded(&mut self, location: &Location) -> Result<(), String> {
        if let Location::File(path) = location {
            let real = path.canonicalize().unwrap_or_default();
            let holds = |(folder, _): &(PathBuf, String)| folder.canonicalize().is_ok_and(|it| real.starts_with(it));
            let mut below = false;
            while let Some(place) = self.unmentioned.iter().position(holds) {
                let (folder, prefix) = self.unmentioned.swap_remove(place);
                self.take_folder(&folder, &prefix)?;
                below = true;
            }
            let is_installed = self.library.folders(Kind::Mode).iter().any(|folder| folder == folder_of(path));
            if below || !is_installed {
                return Ok(());
            }
        }
        self.take(location).map(drop)
    }

    fn take_pack(&mut self, pack: &Pack) -> Result<String, String> {
        let Some(path) = pack.path() else { return Ok(pack.name()) };
        let name = format!("{}{}.zip", self.prefix(folder_of(path)), pack.name());
        if !self.parcel.0.contains_key(&name) {
            let mut files = pack.open().map_err(|error| unread(path, &error))?;
            for file in files.list().iter().flatten().filter(|file| is_script(Path::new(file))) {
                self.note_words(&files.read(file, Pack::SIZE_LIMIT).unwrap_or_default());
            }
            self.add(name.clone(), zipped(pack, None).map_err(|error| unread(path, &error))?)?;
        }
        Ok(name)
    }

    /// The scripts directly in a folder. A link that leads out of it is no more reachable here than in a game.
    fn take_folder(&mut self, folder: &Path, prefix: &str) -> Result<(), String> {
        if !self.searched.insert(prefix.into()) {
            return Ok(());
        }
        let real = folder.canonicalize().map_err(|error| unread(folder, &error))?;
        let is_installed = ["", "modes/"].contains(&prefix);
        for entry in fs::read_dir(folder).map_err(|error| unread(folder, &error))?.flatten() {
            let (path, name) = (entry.path(), name_of(&entry.path()));
            let usable = is_installed || path.canonicalize().is_ok_and(|it| it.starts_with(&real));
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !name.starts_with('.') {
                self.unmentioned.push((path, format!("{prefix}{name}/")));
            } else if usable && is_script(&path) && path.is_file() && super::is_harmless(&name) {
                let text = read_within(&path, Pack::SIZE_LIMIT).map_err(|error| unread(&path, &error))?;
                self.note_words(&text);
                self.add(format!("{prefix}{name}"), text)?;
            }
        }
        Ok(())
    }

    /// A pack's are in its zip already. One that is missing is as missing for everyone.
    fn take_asset(&mut self, pack: &Pack, folder: &Path, file: &str) -> Result<(), String> {
        let prefix = self.prefix(folder);
        match pack.open().and_then(|mut files| files.read(file, Pack::SIZE_LIMIT)) {
            Ok(content) if self.searched.contains(&prefix) => self.add(prefix + file, content),
            _ => Ok(()),
        }
    }

    /// Takes the folders and installed modes that a script names as `require` would. Says whether there were any.
    fn take_mentioned(&mut self) -> Result<bool, String> {
        let before = (self.parcel.0.len(), self.searched.len());
        for (folder, prefix) in std::mem::take(&mut self.unmentioned) {
            let name = name_of(&folder);
            let (first, later) = (format!("{name}."), format!(".{name}."));
            // `modes.` names installed modes, which are taken one by one.
            if prefix != "modes/" && self.words.iter().any(|word| word.starts_with(&first) || word.contains(&later)) {
                self.take_folder(&folder, &prefix)?;
            } else {
                self.unmentioned.push((folder, prefix));
            }
        }
        let named = self.words.iter().filter_map(|word| word.strip_prefix("modes."));
        let installed: Vec<_> = named.filter_map(|name| self.library.installed(Kind::Mode, name)).collect();
        installed.iter().try_for_each(|location| self.take(location).map(drop))?;
        Ok(before != (self.parcel.0.len(), self.searched.len()))
    }
}
