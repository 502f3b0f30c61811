//! Finds the scripts that a game asks for, and keeps them, so that a replay can answer the same requests with no disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::library::{Location, stem};
use super::{Failure, Kind, Library, SHIPPED};
use crate::lua::{SCRIPT_SIZE_LIMIT, ScriptError, suggest};

/// How many refusals a game keeps the words of. Later ones have plain words, which a replay can make up again.
pub const MAX_REFUSALS: usize = 256;
/// How many of those later ones it keeps the names of.
const MAX_PLAIN_REFUSALS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// As errors show it. Never a full path, which would differ between machines.
    pub name: String,
    pub text: Vec<u8>,
    /// Scripts of one folder are a group: they share their globals, and `require` means the same to them.
    pub group: usize,
}

/// The answer to one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The group that asked. 0 is the person who started the game.
    pub group: usize,
    /// `mode`, `with N` or `kick` from the person; `extends NAME` or `require NAME` from a script.
    pub request: String,
    pub script: usize,
}

/// A script's request that failed. A script can read the message, which depends on what was on the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub group: usize,
    pub request: String,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub scripts: Vec<Script>,
    pub links: Vec<Link>,
    pub refusals: Vec<Refusal>,
}

#[derive(Debug)]
pub struct Loader {
    bundle: Bundle,
    disk: Option<Disk>,
    /// The group and request of the refusals that the bundle had no room for.
    plain_refusals: HashSet<(usize, String)>,
}

#[derive(Debug)]
struct Disk {
    library: Library,
    /// Where a person's paths start.
    base: PathBuf,
    /// The folder of each group from 1. `None` is the shipped scripts.
    folders: Vec<Option<PathBuf>>,
    /// Each script's, so that a file is loaded once however it is asked for.
    locations: Vec<Location>,
    /// A file of scenarios, which is often named after the mode that it tests and must not be taken for it.
    scenarios: Option<PathBuf>,
}

impl Loader {
    pub fn new(library: &Library, base: &Path) -> Loader {
        let (folders, locations, scenarios) = Default::default();
        let disk = Disk { library: library.clone(), base: base.to_owned(), folders, locations, scenarios };
        Loader { bundle: Bundle::default(), disk: Some(disk), plain_refusals: HashSet::new() }
    }

    /// A loader that has these scripts and no others.
    pub fn recorded(bundle: Bundle) -> Loader {
        Loader { bundle, disk: None, plain_refusals: HashSet::new() }
    }

    pub fn muted(&self) -> bool {
        self.disk.as_ref().is_some_and(|disk| disk.library.muted)
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// The mode, bot or kick that a person asked for.
    pub fn open(&mut self, kind: Kind, request: &str) -> Result<usize, Failure> {
        self.open_as(kind.name().to_string(), kind, request)
    }

    /// The mode at this place, from 0, among those that a person mixes in.
    pub fn open_mixed_in(&mut self, place: usize, request: &str) -> Result<usize, Failure> {
        self.open_as(format!("with {}", place + 1), Kind::Mode, request)
    }

    fn open_as(&mut self, role: String, kind: Kind, request: &str) -> Result<usize, Failure> {
        // A scenario's file starts many games, each with a kick and a mix of its own.
        self.bundle.links.retain(|link| self.disk.is_none() || link.group != 0 || link.request != role);
        self.link(0, role, |disk| Ok((disk.library.locate(kind, request, &disk.base)?, None)))
    }

    /// A file that is no mode, bot or kick.
    pub fn open_at(&mut self, location: Location) -> Result<usize, Failure> {
        self.link(0, "file".to_string(), |_| Ok((location, None)))
    }

    pub fn open_scenarios(&mut self, location: Location) -> Result<usize, Failure> {
        if let (Some(disk), Location::File(path)) = (&mut self.disk, &location) {
            disk.scenarios = path.canonicalize().ok();
        }
        self.open_at(location)
    }

    pub fn parent(&mut self, group: usize, name: &str) -> Result<usize, Failure> {
        let file = name.strip_prefix("./").unwrap_or(name);
        let bare = file.strip_suffix(".lua").unwrap_or(file);
        if !bare.split('/').all(is_plain_name) {
            let advice = "give a mode's name, or a file in this script's folder";
            return Err(Failure::Usage(format!("cannot extend '{name}': {advice}")));
        }
        self.link_or_refuse(group, format!("extends {name}"), suggest::unknown("mode", name, []), |disk| {
            let found = Kind::Mode.shipped(name).map(|shipped| (shipped, None));
            let found = found.or_else(|| disk.own(group, &format!("{bare}.lua")));
            let found = found.or_else(|| Some((disk.library.installed(Kind::Mode, name)?, None)));
            found.ok_or_else(|| disk.library.unknown(Kind::Mode, name))
        })
    }

    pub fn module(&mut self, group: usize, name: &str) -> Result<usize, Failure> {
        if !name.split(['.', '/']).all(is_plain_name) {
            let only = "require finds only shipped modules, installed modes and files in this script's folder";
            return Err(Failure::Usage(format!("'{name}' is not a module name such as \"lib.helpers\"; {only}")));
        }
        let plain = format!("module '{name}' is neither shipped nor in this script's folder");
        self.link_or_refuse(group, format!("require {name}"), plain.clone(), |disk| {
            let file = format!("{}.lua", name.replace('.', "/"));
            let shipped = Location::shipped(file.clone()).map(|shipped| (shipped, None));
            let found = match file.strip_prefix("modes/") {
                Some(mode) => {
                    let installed = || Some((disk.library.installed(Kind::Mode, mode.strip_suffix(".lua")?)?, None));
                    shipped.or_else(|| disk.own(group, &file)).or_else(|| disk.own(group, mode)).or_else(installed)
                }
                // A user's own file comes first, so that a module shipped later cannot take its place.
                None => disk.own(group, &file).or(shipped),
            };
            let hint = || disk.nearest_module(group, name).map(|near| format!("; did you mean '{near}'?"));
            found.ok_or_else(|| plain + &hint().unwrap_or_default())
        })
    }

    /// Answers a script. A request that has failed once fails in the same words all game, and in its replay.
    fn link_or_refuse(
        &mut self,
        group: usize,
        request: String,
        plain: String,
        find: impl FnOnce(&Disk) -> Result<(Location, Option<usize>), String>,
    ) -> Result<usize, Failure> {
        if let Some(refusal) = self.bundle.refusals.iter().find(|it| it.group == group && it.request == request) {
            return Err(Failure::Usage(refusal.message.clone()));
        }
        if self.plain_refusals.contains(&(group, request.clone())) {
            return Err(Failure::Usage(plain));
        }
        self.link(group, request.clone(), find).map_err(|failure| {
            if self.disk.is_some() && self.bundle.refusals.len() < MAX_REFUSALS {
                self.bundle.refusals.push(Refusal { group, request, message: failure.summary() });
                return Failure::Usage(failure.summary());
            }
            if self.plain_refusals.len() < MAX_PLAIN_REFUSALS {
                self.plain_refusals.insert((group, request));
            }
            Failure::Usage(plain)
        })
    }

    /// `find` gives the file, and its group if that is not its own folder's.
    fn link(
        &mut self,
        group: usize,
        request: String,
        find: impl FnOnce(&Disk) -> Result<(Location, Option<usize>), String>,
    ) -> Result<usize, Failure> {
        if let Some(link) = self.bundle.links.iter().find(|link| link.group == group && link.request == request) {
            return Ok(link.script);
        }
        let disk =
            self.disk.as_mut().ok_or_else(|| Failure::Usage(format!("the replay has no script for '{request}'")))?;
        let (location, own_group) = find(disk).map_err(Failure::Usage)?;
        let script = match disk.locations.iter().position(|known| *known == location) {
            Some(script) => script,
            None => {
                self.bundle.scripts.push(disk.read(location, own_group)?);
                self.bundle.scripts.len() - 1
            }
        };
        self.bundle.links.push(Link { group, request, script });
        Ok(script)
    }
}

impl Disk {
    fn folder(&self, group: usize) -> Option<&Path> {
        self.folders.get(group.checked_sub(1)?)?.as_deref()
    }

    /// A file under a group's folder. A link that leads out of the folder is not in it.
    fn own(&self, group: usize, file: &str) -> Option<(Location, Option<usize>)> {
        let folder = self.folder(group)?;
        let path = folder.join(file);
        let real = self.library.look_for(&path).then(|| path.canonicalize().ok())??;
        let usable = real.starts_with(folder.canonicalize().ok()?) && self.scenarios.as_ref() != Some(&real);
        usable.then_some((Location::File(path), Some(group)))
    }

    fn nearest_module(&self, group: usize, name: &str) -> Option<String> {
        let shipped = SHIPPED.dirs().filter(|folder| !folder.path().ends_with("scenarios")).flat_map(Dir::files);
        let shipped = shipped.map(|file| file.path().with_extension("").to_string_lossy().replace(['/', '\\'], "."));
        let own = self.folder(group).map(|folder| self.library.suggestions_in(folder)).unwrap_or_default();
        let installed = self.library.folders(Kind::Mode).into_iter().flat_map(|it| self.library.suggestions_in(&it));
        let known: Vec<_> = own.into_iter().chain(shipped).chain(installed.map(|it| format!("modes.{it}"))).collect();
        suggest::nearest(name, known.iter().map(String::as_str)).map(String::from)
    }

    fn read(&mut self, location: Location, group: Option<usize>) -> Result<Script, ScriptError> {
        let folder = match &location {
            Location::Shipped(_) => None,
            Location::File(path) => {
                let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
                Some(group.and_then(|group| self.folder(group)).unwrap_or(parent).to_owned())
            }
        };
        let name = match (&location, &folder) {
            (Location::File(path), Some(folder)) => {
                path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
            }
            (Location::File(path), None) => stem(path),
            (Location::Shipped(path), _) => path.clone(),
        };
        let text =
            location.read().map_err(|error| ScriptError::new(&name, format!("cannot read it: {}", error.kind())))?;
        // Refused here, since a replay could not hold it.
        if text.len() > SCRIPT_SIZE_LIMIT {
            let limit = SCRIPT_SIZE_LIMIT >> 20;
            return Err(ScriptError::new(&name, format!("the file is over the limit of {limit} MiB for a script")));
        }
        if !self.folders.contains(&folder) {
            self.folders.push(folder.clone());
        }
        self.locations.push(location);
        Ok(Script { name, text, group: 1 + self.folders.iter().take_while(|known| **known != folder).count() })
    }
}

fn is_plain_name(part: &str) -> bool {
    let odd = |character: char| character.is_control() || "\\:".contains(character);
    !part.is_empty() && part.len() <= 255 && !part.starts_with('.') && !part.contains(odd)
}
