//! The folders and packs that one game's scripts have come from.

use std::io;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::pack::{PackFiles, spelling_on_disk};
use super::{Kind, Library, Literals, Location, Pack, shipped, stem};
use crate::lua::{During, SCRIPT_SIZE_LIMIT, ScriptError, suggest};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The name that errors show. It is never a full path, which would differ between machines. In a pack, it begins with
    /// the pack's name.
    pub name: String,
    pub text: Vec<u8>,
    /// Scripts of one folder or pack are a group: they share their globals, and `require` means the same to them.
    pub group: usize,
}

impl Script {
    /// Returns the default name of the script's mode: the pack's name, or the file's without its extension.
    pub fn id(&self) -> String {
        let pack = self.name.strip_suffix(Pack::INIT).and_then(|folder| folder.strip_suffix('/'));
        pack.map_or_else(|| stem(Path::new(&self.name)), String::from)
    }
}

/// The answer to a request, before its file is read.
#[derive(Clone)]
pub(super) struct FoundScript {
    pub location: Location,
    /// The group that the script joins. `None` means the group of its own folder or pack.
    pub group: Option<usize>,
}

impl FoundScript {
    pub fn in_own_group(location: Location) -> FoundScript {
        FoundScript { location, group: None }
    }
}

/// Why a script's request failed.
#[derive(Debug)]
pub(super) struct Missing {
    /// The script can read this, so it goes into replays. It names none of the user's other files.
    pub message: String,
    /// Follows the message on this machine only.
    pub hint: Option<String>,
}

impl Missing {
    pub fn public(message: String) -> Missing {
        Missing { message, hint: None }
    }
}

fn has_scenarios(location: &Location) -> bool {
    location.read().is_ok_and(|text| Literals::of(&text).has_scenarios)
}

fn did_you_mean(name: &str) -> String {
    format!("; did you mean '{name}'?")
}

fn module_name(file: &str) -> Option<String> {
    Some(file.strip_suffix(".lua")?.replace(['/', '\\'], "."))
}

#[derive(Debug)]
enum ScriptGroup {
    Shipped,
    Folder(PathBuf),
    Pack(Pack, PackFiles),
}

#[derive(Debug)]
pub(super) struct Disk {
    pub library: Library,
    /// Where a person's paths start.
    pub base: PathBuf,
    /// Numbered from 1.
    groups: Vec<ScriptGroup>,
    /// Each script's location, so that a file is loaded once however it is asked for.
    pub locations: Vec<Location>,
    /// A file of scenarios, which is often named after the mode that it tests and must not be taken for it.
    pub scenarios: Option<PathBuf>,
    /// The folder of the pack whose `tests/` holds that file. The first group finds the modules there too.
    pub pack_of_scenarios: Option<PathBuf>,
}

impl Disk {
    pub fn new(library: &Library, base: &Path) -> Disk {
        Disk {
            library: library.clone(),
            base: base.to_owned(),
            groups: Vec::new(),
            locations: Vec::new(),
            scenarios: None,
            pack_of_scenarios: None,
        }
    }

    fn group(&self, group: usize) -> Option<&ScriptGroup> {
        self.groups.get(group.checked_sub(1)?)
    }

    /// Returns a group's pack. A loose script's folder counts as one.
    pub fn pack(&self, group: usize) -> Option<Pack> {
        match self.group(group)? {
            ScriptGroup::Shipped => None,
            ScriptGroup::Folder(folder) => Some(Pack::Folder(folder.clone())),
            ScriptGroup::Pack(pack, _) => Some(pack.clone()),
        }
    }

    /// A file in a group's folder or pack. A link that leads out of the folder is not in it.
    pub fn own(&self, group: usize, file: &str) -> Option<FoundScript> {
        let location = match self.group(group)? {
            ScriptGroup::Shipped => None,
            ScriptGroup::Folder(folder) => {
                let pack = self.pack_of_scenarios.as_deref().filter(|_| group == 1);
                match (self.file_in(folder, file), pack.and_then(|pack| self.file_in(pack, file))) {
                    // A file of scenarios is often named after the module that it tests.
                    (Some(beside), Some(in_pack)) if has_scenarios(&beside) => Some(in_pack),
                    (beside, in_pack) => beside.or(in_pack),
                }
            }
            ScriptGroup::Pack(pack, files) => {
                self.library.look_in(pack, file);
                files.has(file).then(|| Location::Packed(pack.clone(), file.into()))
            }
        };
        Some(FoundScript { location: location?, group: Some(group) })
    }

    fn file_in(&self, folder: &Path, file: &str) -> Option<Location> {
        let path = folder.join(file);
        if !self.library.look_for(&path) {
            return None;
        }
        let real = path.canonicalize().ok()?;
        let usable = real.starts_with(folder.canonicalize().ok()?) && self.scenarios.as_ref() != Some(&real);
        // Some disks find a file by a name in any letter case.
        let is_exact = || real.ends_with(file) || spelling_on_disk(folder, file).as_deref() == Some(file);
        (usable && is_exact()).then_some(Location::File(path))
    }

    /// A loose script's file whose name differs in letter case. It is the last resort, so that `Daily.lua` can extend `daily`.
    pub fn own_in_any_case(&self, group: usize, file: &str) -> Option<FoundScript> {
        let ScriptGroup::Folder(folder) = self.group(group)? else { return None };
        self.own(group, &spelling_on_disk(folder, file)?)
    }

    /// Returns the files that a mode's name may mean to a script, in order: those of `files` that are beside the script,
    /// an installed mode, and a shipped one. A shipped script never sees an installed mode.
    pub fn mode_candidates(&self, group: usize, name: &str, files: &[&str]) -> Vec<FoundScript> {
        let mut found: Vec<_> = files.iter().filter_map(|file| self.own(group, file)).collect();
        let is_shipped_script = matches!(self.pack(group), None | Some(Pack::Shipped(_)));
        let installed = if is_shipped_script { None } else { self.library.installed(Kind::Mode, name) };
        found.extend(installed.into_iter().chain(Kind::Mode.shipped(name)).map(FoundScript::in_own_group));
        // A file of scenarios is often named after the mode that it tests.
        if found.len() > 1 {
            found.retain(|script| !has_scenarios(&script.location));
        }
        if found.is_empty() {
            found.extend(files.iter().find_map(|file| self.own_in_any_case(group, file)));
        }
        found
    }

    /// The user's own modules in a group's folder or pack.
    fn own_modules(&self, group: usize) -> Vec<String> {
        match self.group(group) {
            Some(ScriptGroup::Folder(folder)) => self.library.suggestions_in(folder),
            Some(ScriptGroup::Pack(_, files)) => {
                files.list().iter().flatten().filter_map(|it| module_name(it)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn installed_modes(&self) -> Vec<String> {
        self.library.folders(Kind::Mode).iter().flat_map(|folder| self.library.suggestions_in(folder)).collect()
    }

    /// Adds a suggestion to `plain`, the message that the module was not found.
    pub fn missing_module(&self, group: usize, name: &str, plain: &str) -> Missing {
        if let Some(ScriptGroup::Pack(_, files)) = self.group(group)
            && let Some(problem) = files.naming_problem(name)
        {
            return Missing::public(format!("{plain}; {problem}"));
        }
        let shipped = shipped().dirs().filter(|folder| !folder.path().ends_with("scenarios")).flat_map(Dir::files);
        let shipped: Vec<_> = shipped.filter_map(|file| module_name(file.path().to_str()?)).collect();
        let installed = self.installed_modes().into_iter().map(|mode| format!("modes.{mode}"));
        let own: Vec<_> = self.own_modules(group).into_iter().chain(installed).collect();
        match suggest::nearest(name, own.iter().chain(&shipped).map(String::as_str)) {
            Some(near) if shipped.iter().any(|it| it == near) => {
                Missing::public(format!("{plain}{}", did_you_mean(near)))
            }
            near => Missing { message: plain.into(), hint: near.map(did_you_mean) },
        }
    }

    /// Adds a suggestion to `plain`, the message that the mode was not found.
    pub fn missing_mode(&self, group: usize, name: &str, plain: &str) -> Missing {
        let own = [self.own_modules(group), self.installed_modes()].concat();
        match suggest::nearest(name, own.iter().map(String::as_str)) {
            Some(near) => Missing { message: plain.into(), hint: Some(did_you_mean(near)) },
            None => Missing::public(Library::default().unknown(Kind::Mode, name)),
        }
    }

    /// Returns the index in `groups` of a script's group. A new pack is checked against its limits.
    fn join_group(&mut self, location: &Location) -> Result<usize, ScriptError> {
        let folder = |path: &Path| {
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned()
        };
        let known = self.groups.iter().position(|group| match (group, location) {
            (ScriptGroup::Shipped, Location::Shipped(_)) => true,
            (ScriptGroup::Folder(known), Location::File(path)) => *known == folder(path),
            (ScriptGroup::Pack(known, _), Location::Packed(pack, _)) => known == pack,
            _ => false,
        });
        if let Some(place) = known {
            return Ok(place);
        }
        self.groups.push(match location {
            Location::Shipped(_) => ScriptGroup::Shipped,
            Location::File(path) => ScriptGroup::Folder(folder(path)),
            Location::Packed(pack, file) => {
                self.library.look_in(pack, file);
                let refused = |error| {
                    let file = pack.path().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
                    ScriptError::new(file.unwrap_or_else(|| pack.name()), describe_read_error(&error))
                        .during(During::Load)
                };
                let files = pack.open().and_then(|files| files.list().map(|_| files)).map_err(refused)?;
                ScriptGroup::Pack(pack.clone(), files)
            }
        });
        Ok(self.groups.len() - 1)
    }

    /// Reads a script into `group`, or into the group of its own folder or pack.
    pub fn read(&mut self, location: Location, group: Option<usize>) -> Result<Script, ScriptError> {
        let place = group.map_or_else(|| self.join_group(&location), |group| Ok(group - 1))?;
        let (name, text) = match (&location, &mut self.groups[place]) {
            (Location::Packed(pack, file), ScriptGroup::Pack(_, files)) => {
                (format!("{}/{file}", pack.name()), files.read(file, SCRIPT_SIZE_LIMIT as u64))
            }
            (Location::File(path), ScriptGroup::Folder(folder)) => {
                let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
                (name.replace(std::path::MAIN_SEPARATOR, "/"), location.read())
            }
            (Location::Shipped(path), _) => (path.clone(), location.read()),
            _ => unreachable!("a group holds one kind of location"),
        };
        let text = self.library.text_to_use(&location, text);
        let text = text.map_err(|error| ScriptError::new(&name, describe_read_error(&error)))?;
        // Refused here, since a replay could not hold it.
        if text.len() > SCRIPT_SIZE_LIMIT {
            let limit = SCRIPT_SIZE_LIMIT >> 20;
            return Err(ScriptError::new(&name, format!("the file is over the limit of {limit} MiB for a script")));
        }
        self.locations.push(location);
        Ok(Script { name, text, group: place + 1 })
    }
}

/// Describes a failed read in words that are the same on every system, since they may go into a replay.
pub(super) fn describe_read_error(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::Other => error.to_string(),
        io::ErrorKind::NotFound => "there is no such file".into(),
        kind => format!("cannot read it: {kind}"),
    }
}
