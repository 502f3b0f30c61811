//! Finds the scripts that a game asks for, and keeps them, so that a replay can answer the same requests with no disk.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::assets::{Asset, Carried};
use super::disk::{Disk, FoundScript, Missing};
use super::location::is_plain_name;
use super::{Failure, Kind, Library, Location, Pack, Script, is_same_name, short_name};
use crate::lua::{During, suggest};

/// How many failed requests a replay stores the messages of. Later ones get a plain message, which a replay can rebuild.
pub const MAX_REFUSALS: usize = 256;
/// How many of those later failures the loader remembers.
const MAX_PLAIN_REFUSALS: usize = 10_000;

/// The answer to one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptLink {
    /// The group that asked. 0 is the person who started the game.
    pub group: usize,
    /// `mode`, `with N` or `kick` from the person; `extends NAME` or `require NAME` from a script.
    /// A script that has asked for a mode of its own name adds ` from FILE`.
    /// `id NAME` is not a request: it records that the script's mode is not named after its file.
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
    pub links: Vec<ScriptLink>,
    pub refusals: Vec<Refusal>,
    pub assets: Carried,
}

#[derive(Debug, Default)]
pub struct Loader {
    bundle: Bundle,
    disk: Option<Disk>,
    /// The group and request of the refusals that the bundle had no room for.
    plain_refusals: HashSet<(usize, String)>,
    /// For the message of a refusal, a hint that is shown on this machine and left out of the replay.
    hints: HashMap<String, String>,
    /// The name of each script's mode, once it has been asked for.
    ids: HashMap<usize, String>,
    /// The bots that stages have named among their mode's own files, each with its group.
    stage_bots: Vec<(Location, usize)>,
}

impl Loader {
    pub fn new(library: &Library, base: &Path) -> Loader {
        Loader { disk: Some(Disk::new(library, base)), ..Loader::default() }
    }

    /// A loader that has these scripts and no others.
    pub fn recorded(bundle: Bundle) -> Loader {
        Loader { bundle, ..Loader::default() }
    }

    pub fn muted(&self) -> bool {
        self.disk.as_ref().is_some_and(|disk| disk.library.muted)
    }

    pub fn profiled(&self) -> bool {
        self.disk.as_ref().is_some_and(|disk| disk.library.profiled)
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.disk.as_ref().map_or_else(Vec::new, |disk| disk.library.files_read())
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// Returns the file that a script was read from. A shipped, zipped or recorded script has none.
    pub fn path(&self, script: usize) -> Option<PathBuf> {
        match self.disk.as_ref()?.locations.get(script)? {
            Location::File(path) => Some(path.clone()),
            Location::Packed(Pack::Folder(folder), file) => Some(folder.join(file)),
            Location::Shipped(_) | Location::Packed(..) => None,
        }
    }

    /// Where each script so far came from.
    #[cfg(feature = "online")]
    pub fn locations(&self) -> &[Location] {
        self.disk.as_ref().map_or(&[], |disk| &disk.locations)
    }

    /// Reads the bots that stages have named among their mode's own files, and returns their scripts.
    #[cfg(feature = "online")]
    pub fn add_stage_bots(&mut self) -> Vec<usize> {
        let bots = std::mem::take(&mut self.stage_bots);
        bots.into_iter().filter_map(|(location, group)| self.read_once(location, Some(group)).ok()).collect()
    }

    /// Returns the hint to show after the message of a refusal.
    pub fn hint(&self, message: &str) -> Option<&str> {
        self.hints.get(message).map(String::as_str)
    }

    /// The name of a script's mode, which its records are stored under. `declared` is its `id`.
    pub fn mode_id(&mut self, script: usize, declared: Option<String>) -> String {
        if let Some(id) = self.ids.get(&script) {
            return id.clone();
        }
        let usual = self.bundle.scripts[script].id();
        let id = match &self.disk {
            Some(disk) => match &disk.locations[script] {
                Location::Packed(_, file) if file != Pack::INIT => usual,
                location => {
                    let id = disk.library.progress_name(location, || declared);
                    if id != usual {
                        let group = self.bundle.scripts[script].group;
                        self.bundle.links.push(ScriptLink { group, request: format!("id {id}"), script });
                    }
                    id
                }
            },
            None => {
                let mut links = self.bundle.links.iter().filter(|link| link.script == script);
                links.find_map(|link| link.request.strip_prefix("id ")).map_or(usual, String::from)
            }
        };
        self.ids.insert(script, id.clone());
        id
    }

    /// Returns the pack that holds a script's assets. A replay has none.
    pub fn pack_of(&self, script: usize) -> Option<Pack> {
        self.disk.as_ref()?.pack(self.bundle.scripts[script].group)
    }

    /// Puts the assets in the bundle, if they are small enough. A replay's own bundle stays as it is.
    pub fn carry(&mut self, assets: &[Asset]) {
        if self.disk.is_some() {
            self.bundle.assets = Carried::of(assets);
        }
    }

    /// Returns the name or path of the bot that a script means: a file of its own, or a shipped or installed one.
    pub fn bot_request(&mut self, script: usize, name: &str) -> Result<String, String> {
        let Some(disk) = &self.disk else { return Ok(name.into()) };
        let file = format!("{}.lua", name.strip_suffix(".lua").unwrap_or(name));
        let group = self.bundle.scripts[script].group;
        let is_known = || disk.library.list(Kind::Bot).iter().any(|bot| bot.name == name);
        let in_any_case = || if is_known() { None } else { disk.own_in_any_case(group, &file) };
        let own = if file.split('/').all(is_plain_name) { disk.own(group, &file).or_else(in_any_case) } else { None };
        let own = own.map(|found| found.location);
        if let Some(location) = &own
            && !self.stage_bots.iter().any(|(known, _)| known == location)
        {
            self.stage_bots.push((location.clone(), group));
        }
        match own {
            Some(Location::Packed(pack, file)) => Ok(format!("{}:./{file}", pack.request())),
            Some(Location::File(path)) => Ok(std::path::absolute(&path).unwrap_or(path).to_string_lossy().into()),
            _ if is_known() => Ok(name.into()),
            _ => Err(disk.library.unknown(Kind::Bot, name)),
        }
    }

    /// Returns the request for the mode that a bot is made for. A path starts at the bot's own file.
    pub fn mode_request(&self, script: usize, mode: &str) -> String {
        let Some(disk) = &self.disk else { return mode.into() };
        let base = match &disk.locations[script] {
            // A pack in a zip has no folder to start from, so any path to a folder means the pack itself.
            Location::Packed(pack, _) if mode.split('/').all(|part| matches!(part, "" | "." | "..")) => {
                return pack.request();
            }
            _ => self.path(script).and_then(|file| file.parent().map(Path::to_owned)),
        };
        let is_name = Kind::Mode.shipped(mode).is_some() || disk.library.installed(Kind::Mode, mode).is_some();
        let Some(base) = base.filter(|_| !is_name) else { return mode.into() };
        let path = match disk.library.locate(Kind::Mode, mode, &base) {
            Ok(Location::File(path) | Location::Packed(Pack::Folder(path) | Pack::Zip(path), _)) => path,
            _ if mode.contains(['/', '.']) => base.join(mode),
            _ => return mode.into(),
        };
        Path::new(".").join(path).to_string_lossy().into_owned()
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
        self.link(0, role, |disk| disk.library.locate(kind, request, &disk.base).map(FoundScript::in_own_group))
    }

    /// Opens a file whose kind is not known, or that is not a mode, bot or kick.
    pub fn open_at(&mut self, location: Location) -> Result<usize, Failure> {
        self.link(0, "file".to_string(), |_| Ok(FoundScript::in_own_group(location)))
    }

    /// Reads a script that nothing has asked for.
    pub fn add(&mut self, location: Location) -> Result<usize, Failure> {
        self.read_once(location, None)
    }

    /// Opens a loader's first script. It also finds the modules in the folder of `pack`.
    pub fn open_scenarios(&mut self, location: Location, pack: Option<PathBuf>) -> Result<usize, Failure> {
        if let (Some(disk), Location::File(path)) = (&mut self.disk, &location) {
            disk.scenarios = path.canonicalize().ok();
            disk.pack_of_scenarios = pack;
        }
        self.open_at(location)
    }

    /// Returns the mode that the script `asker` names in `extends`.
    pub fn parent(&mut self, asker: usize, name: &str) -> Result<usize, Failure> {
        let file = name.strip_prefix("./").unwrap_or(name);
        let bare = file.strip_suffix(".lua").unwrap_or(file);
        if !bare.split('/').all(is_plain_name) {
            let advice = "give a mode's name, or a file in this script's folder";
            return Err(Failure::Usage(format!("cannot extend '{name}': {advice}")));
        }
        let group = self.bundle.scripts[asker].group;
        let request = format!("extends {name}");
        let file = format!("{bare}.lua");
        let candidates = |disk: &Disk| disk.mode_candidates(group, name, &[&file]);
        if let Some(script) = self.link_past_asker(asker, &request, name, candidates)? {
            return Ok(script);
        }
        let plain = suggest::unknown("mode", name, []);
        self.link_or_refuse(group, request, &plain, |disk| {
            candidates(disk).into_iter().next().ok_or_else(|| disk.missing_mode(group, name, &plain))
        })
    }

    /// Returns the script that `require(name)` means in a group. `asker` is the script that made the call, if known.
    pub fn module(&mut self, group: usize, asker: Option<usize>, name: &str) -> Result<usize, Failure> {
        if !name.split(['.', '/']).all(is_plain_name) {
            let only = "require finds only shipped modules, installed modes and files in this script's folder";
            return Err(Failure::Usage(format!("'{name}' is not a module name such as \"lib.helpers\"; {only}")));
        }
        let request = format!("require {name}");
        let path = name.replace('.', "/");
        let file = format!("{path}.lua");
        let mode = path.strip_prefix("modes/");
        let candidates = |disk: &Disk, mode: &str| disk.mode_candidates(group, mode, &[&file, &format!("{mode}.lua")]);
        if let (Some(asker), Some(mode)) = (asker, mode)
            && let Some(script) = self.link_past_asker(asker, &request, mode, |disk| candidates(disk, mode))?
        {
            return Ok(script);
        }
        let plain = format!("module '{name}' is neither shipped nor in this script's folder");
        self.link_or_refuse(group, request, &plain, |disk| {
            let found = match mode {
                Some(mode) => candidates(disk, mode).into_iter().next(),
                // A user's own file comes first, so that a module shipped later cannot take its place.
                None => disk
                    .own(group, &file)
                    .or_else(|| Location::shipped(file.clone()).map(FoundScript::in_own_group))
                    .or_else(|| disk.own_in_any_case(group, &file)),
            };
            found.ok_or_else(|| disk.missing_module(group, name, &plain))
        })
    }

    /// Answers a script that asks for a mode of its own name, as a user's `classic.lua` that extends `classic` does.
    /// The script gets the next candidate, through a link of its own, since to the rest of its group the name means the
    /// script itself. Returns `None` if the group's usual answer applies.
    fn link_past_asker(
        &mut self,
        asker: usize,
        request: &str,
        mode: &str,
        candidates: impl FnOnce(&Disk) -> Vec<FoundScript>,
    ) -> Result<Option<usize>, Failure> {
        let script = &self.bundle.scripts[asker];
        let group = script.group;
        let request = format!("{request} from {}", script.name);
        if let Some(linked) = self.linked(group, &request) {
            return Ok(Some(linked));
        }
        let Some(disk) = &self.disk else { return Ok(None) };
        // This keeps every other request away from the disk.
        if !is_same_name(&script.id(), &short_name(mode)) {
            return Ok(None);
        }
        let candidates = candidates(disk);
        let is_asker = |found: &FoundScript| found.location.is_same_file(&disk.locations[asker]);
        if !candidates.first().is_some_and(is_asker) {
            return Ok(None);
        }
        let Some(next) = candidates.into_iter().find(|found| !is_asker(found)) else { return Ok(None) };
        self.link(group, request, |_| Ok(next)).map(Some)
    }

    fn linked(&self, group: usize, request: &str) -> Option<usize> {
        self.bundle.links.iter().find(|link| link.group == group && link.request == request).map(|link| link.script)
    }

    /// Answers a script's request. A request that has failed once fails with the same message for the rest of the game,
    /// and in its replay.
    fn link_or_refuse(
        &mut self,
        group: usize,
        request: String,
        plain: &str,
        find: impl FnOnce(&Disk) -> Result<FoundScript, Missing>,
    ) -> Result<usize, Failure> {
        if let Some(refusal) = self.bundle.refusals.iter().find(|it| it.group == group && it.request == request) {
            return Err(Failure::Usage(refusal.message.clone()));
        }
        if self.plain_refusals.contains(&(group, request.clone())) {
            return Err(Failure::Usage(plain.into()));
        }
        let mut hint = None;
        let find = |disk: &Disk| {
            find(disk).map_err(|missing| {
                hint = missing.hint;
                missing.message
            })
        };
        self.link(group, request.clone(), find).map_err(|failure| {
            if self.disk.is_some() && self.bundle.refusals.len() < MAX_REFUSALS {
                let message = match failure {
                    // The reason for refusing a whole pack may name any file in it.
                    Failure::Script(error) if error.during == During::Load => {
                        hint = Some(format!(": {}", error.message));
                        format!("the pack '{}' cannot be used", error.script)
                    }
                    failure => failure.summary(),
                };
                self.hints.extend(hint.map(|hint| (message.clone(), hint)));
                self.bundle.refusals.push(Refusal { group, request, message: message.clone() });
                return Failure::Usage(message);
            }
            if self.plain_refusals.len() < MAX_PLAIN_REFUSALS {
                self.plain_refusals.insert((group, request));
            }
            Failure::Usage(plain.into())
        })
    }

    /// Returns the earlier answer to this request, or else reads the script that `find` gives and records the answer.
    fn link(
        &mut self,
        group: usize,
        request: String,
        find: impl FnOnce(&Disk) -> Result<FoundScript, String>,
    ) -> Result<usize, Failure> {
        if let Some(script) = self.linked(group, &request) {
            return Ok(script);
        }
        let disk =
            self.disk.as_ref().ok_or_else(|| Failure::Usage(format!("the replay has no script for '{request}'")))?;
        let found = find(disk).map_err(Failure::Usage)?;
        let script = self.read_once(found.location, found.group)?;
        self.bundle.links.push(ScriptLink { group, request, script });
        Ok(script)
    }

    fn read_once(&mut self, location: Location, group: Option<usize>) -> Result<usize, Failure> {
        let disk = self.disk.as_mut().ok_or_else(|| Failure::Usage("a replay has only its own scripts".into()))?;
        if let Some(script) = disk.locations.iter().position(|known| *known == location) {
            return Ok(script);
        }
        self.bundle.scripts.push(disk.read(location, group)?);
        Ok(self.bundle.scripts.len() - 1)
    }
}
