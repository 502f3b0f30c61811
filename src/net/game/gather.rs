//! Finds the files that a game needs, and no others: a loose mode may be in a folder of private files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::{MAX_FILES, ModFiles, SIZE_LIMIT, cannot_send};
use super::pack_scripts::game_scripts;
use super::setup::{WireSetting, WireSetup};
use crate::mods::assets::Asset;
use crate::mods::{Failure, Kind, Library, Loader, Location, Pack, short_name};
use crate::round::Round;
use crate::script::{Opening, Player, Program, Setup};
use crate::store::folder_of;

/// Starts the game, to learn which scripts it loads. Then adds the scripts that those name, and all their assets.
pub fn gather(setup: &Setup, library: &Library) -> Result<(ModFiles, WireSetup), String> {
    let here = Path::new("");
    let loader = Loader::new(&library.muted().snapshot(), here);
    let program = Program::alone(loader, setup.seed).map_err(|error| error.summary())?;
    let settings = setup.settings.iter().filter(|setting| setting.seat.is_none()).cloned().collect();
    let trial = Setup { players: Vec::new(), settings, record: false, ..setup.clone() };
    let start = |setup: &Setup| -> Result<Round, Failure> {
        Ok(Round::load_into(program.clone(), setup, Opening::default())?.begin()?)
    };
    let round = start(&trial).map_err(|failure| failure.summary())?;
    // More seats, and their own options, may load more. If that game cannot start, the lobby says why.
    let seats = if setup.players.is_empty() { round.game(0).rules.max_players as usize } else { setup.players.len() };
    let full = Setup { players: vec![Player::Human; seats], record: false, ..setup.clone() };
    let _ = start(&full);
    let assets = complete(&program, setup, library)?;

    let mut collector = FileCollector { library, files: ModFiles::default(), bytes: 0, folders: Vec::new() };
    let mut name = |kind: Kind, request: &String| library.locate(kind, request, here).map(|it| collector.request(&it));
    let wire_setup = WireSetup {
        mode: name(Kind::Mode, &setup.mode)?,
        with: setup.with.iter().map(|mode| name(Kind::Mode, mode)).collect::<Result<_, _>>()?,
        kick: setup.kick.as_ref().map(|kick| name(Kind::Kick, kick)).transpose()?,
        stage: round.setup().stage.map(|stage| stage as u16),
        settings: setup.settings.iter().map(WireSetting::of).collect(),
        saved: serde_json::to_string(&setup.saved).map_err(|error| error.to_string())?,
        today: setup.today.clone(),
    };
    collector.add_all(&program.loader.borrow(), &assets)?;
    Ok((collector.files, wire_setup))
}

/// Loads into `program` all the scripts that its game could ask for later, and returns the assets that they declare.
fn complete(program: &Rc<Program>, setup: &Setup, library: &Library) -> Result<Vec<Asset>, String> {
    // A mode whose stages seat a bot of its own cannot start without that file.
    program.loader.borrow_mut().add_stage_bots();
    let mut assets = Vec::new();
    let mut packs = Vec::new();
    let mut done = 0;
    loop {
        let locations = program.loader.borrow().locations()[done..].to_vec();
        if locations.is_empty() {
            return Ok(assets);
        }
        let new = (done..).zip(&locations).filter(|(_, location)| !location.is_shipped());
        let scripts: Vec<usize> = new.map(|(script, _)| script).collect();
        done += locations.len();
        for location in locations.iter().filter(|location| !location.is_shipped()) {
            if let Location::Packed(pack, _) = location
                && !packs.contains(pack)
            {
                packs.push(pack.clone());
                for script in game_scripts(pack, setup, library)? {
                    program.add(script);
                }
            }
        }
        assets.extend(scripts.iter().flat_map(|&script| program.assets_of(script)));
        program.reach(scripts);
    }
}

/// Gives each file the path under which it is sent.
struct FileCollector<'a> {
    library: &'a Library,
    files: ModFiles,
    bytes: usize,
    /// The folders outside the user's own. Each is sent under its index in this list.
    folders: Vec<PathBuf>,
}

impl FileCollector<'_> {
    /// The start of the paths of a folder's files. Installed modes keep their place, so that their names find them.
    fn prefix(&mut self, folder: &Path) -> String {
        // An empty path means the current folder.
        let real = |folder: &Path| Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.into());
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

    /// A shipped pack has only its name.
    fn pack_path(&mut self, pack: &Pack) -> String {
        pack.path().map_or_else(|| pack.name(), |path| format!("{}{}.zip", self.prefix(folder_of(path)), pack.name()))
    }

    /// The name under which a [`WireSetup`] asks for a script.
    fn request(&mut self, location: &Location) -> String {
        match location {
            Location::Shipped(path) => short_name(path),
            Location::File(path) => {
                self.prefix(folder_of(path)) + &path.file_name().unwrap_or_default().to_string_lossy()
            }
            Location::Packed(pack, file) if file == Pack::INIT => self.pack_path(pack),
            Location::Packed(pack, file) => format!("{}:{file}", self.pack_path(pack)),
        }
    }

    fn add(&mut self, path: String, content: Vec<u8>) -> Result<(), String> {
        if !self.files.0.contains_key(&path) {
            self.bytes += path.len() + content.len() + 8;
            self.files.0.insert(path, content);
        }
        if self.bytes > SIZE_LIMIT || self.files.0.len() > MAX_FILES {
            let limit = SIZE_LIMIT >> 20;
            return Err(format!("the game is over the limit of {limit} MiB or {MAX_FILES} files for sending"));
        }
        Ok(())
    }

    /// Adds every script that `loader` has, and the assets. A missing asset is skipped, and so is missing for everyone.
    fn add_all(&mut self, loader: &Loader, assets: &[Asset]) -> Result<(), String> {
        let mut folders = BTreeSet::new();
        let mut packs = BTreeMap::new();
        for (number, (script, location)) in loader.bundle().scripts.iter().zip(loader.locations()).enumerate() {
            match (location, loader.pack_of(number)) {
                (Location::File(_), Some(Pack::Folder(folder))) => {
                    let path = self.prefix(&folder) + &script.name;
                    self.add(path, script.text.clone())?;
                    folders.insert(folder);
                }
                (Location::Packed(pack, file), _) if !location.is_shipped() => {
                    packs.entry(self.pack_path(pack)).or_insert((pack, Vec::new())).1.push(file.clone());
                }
                _ => {}
            }
        }
        let files_in = |pack: &Pack| -> BTreeSet<String> {
            assets.iter().filter(|asset| asset.pack.as_ref() == Some(pack)).map(|asset| asset.file.clone()).collect()
        };
        for folder in folders {
            let prefix = self.prefix(&folder);
            let pack = Pack::Folder(folder);
            for file in files_in(&pack) {
                if let Ok(content) = pack.open().and_then(|mut files| files.read(&file, Pack::SIZE_LIMIT)) {
                    self.add(format!("{prefix}{file}"), content)?;
                }
            }
        }
        for (path, (pack, mut files)) in packs {
            files.extend(files_in(pack));
            let zip = pack.zip(&files).map_err(|error| cannot_send(pack.path().unwrap_or(Path::new("")), &error))?;
            self.add(path, zip.bytes)?;
        }
        Ok(())
    }
}
