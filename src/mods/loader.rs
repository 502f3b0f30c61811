//! Finds the scripts that a game asks for, and keeps them, so that a replay can answer the same requests with no disk.

use std::collections::HashSet;
use std::path::Path;

use super::assets::{Asset, Carried};
use super::disk::Disk;
use super::location::is_plain_name;
use super::{Failure, Kind, Library, Location, Pack, Script};
use crate::lua::suggest;

/// How many refusals a game keeps the words of. Later ones have plain words, which a replay can make up again.
pub const MAX_REFUSALS: usize = 256;
/// How many of those later ones it keeps the names of.
const MAX_PLAIN_REFUSALS: usize = 10_000;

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
    pub assets: Carried,
}

#[derive(Debug)]
pub struct Loader {
    bundle: Bundle,
    disk: Option<Disk>,
    /// The group and request of the refusals that the bundle had no room for.
    plain_refusals: HashSet<(usize, String)>,
}

impl Loader {
    pub fn new(library: &Library, base: &Path) -> Loader {
        Loader { bundle: Bundle::default(), disk: Some(Disk::new(library, base)), plain_refusals: HashSet::new() }
    }

    /// A loader that has these scripts and no others.
    pub fn recorded(bundle: Bundle) -> Loader {
        Loader { bundle, disk: None, plain_refusals: HashSet::new() }
    }

    pub fn muted(&self) -> bool {
        self.disk.as_ref().is_some_and(|disk| disk.library.muted)
    }

    pub fn profiled(&self) -> bool {
        self.disk.as_ref().is_some_and(|disk| disk.library.profiled)
    }

    pub fn files_read(&self) -> Vec<std::path::PathBuf> {
        self.disk.as_ref().map_or_else(Vec::new, |disk| disk.library.files_read())
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// Where each script so far came from.
    #[cfg(feature = "online")]
    pub fn locations(&self) -> &[Location] {
        self.disk.as_ref().map_or(&[], |disk| &disk.locations)
    }

    /// Where a script's assets are. In a replay they are nowhere.
    pub fn pack_of(&self, script: usize) -> Option<Pack> {
        self.disk.as_ref()?.pack(self.bundle.scripts[script].group)
    }

    /// Puts these in the bundle, if they are small enough. A replay's own bundle stays as it is.
    pub fn carry(&mut self, assets: &[Asset]) {
        if self.disk.is_some() {
            self.bundle.assets = Carried::of(assets);
        }
    }

    /// What to ask for to get the bot that a script means: a file of its own, or a shipped or installed one.
    pub fn bot_request(&self, script: usize, name: &str) -> Result<String, String> {
        let Some(disk) = &self.disk else { return Ok(name.into()) };
        let file = format!("{}.lua", name.strip_suffix(".lua").unwrap_or(name));
        let own = file.split('/').all(is_plain_name).then(|| disk.own(self.bundle.scripts[script].group, &file));
        match own.flatten() {
            Some((Location::Packed(pack, file), _)) => Ok(format!("{}:./{file}", pack.request())),
            Some((Location::File(path), _)) => Ok(std::path::absolute(&path).unwrap_or(path).to_string_lossy().into()),
            _ if disk.library.list(Kind::Bot).iter().any(|bot| bot.name == name) => Ok(name.into()),
            _ => Err(disk.library.unknown(Kind::Bot, name)),
        }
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
            let found = disk.mode(group, name, || disk.own(group, &format!("{bare}.lua")));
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
                    let own = || disk.own(group, &file).or_else(|| disk.own(group, mode));
                    let name = mode.strip_suffix(".lua").unwrap_or(mode);
                    disk.mode(group, name, own)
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
