//! Zips a pack, and installs and uninstalls packs and scripts in the player's folder.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::files::{cannot_write, io_reason, read_within, rename};
use super::puzzles::PuzzlePack;
use crate::mods::assets::{Carried, Undecoded};
use crate::mods::steps::{finish, pause};
use crate::mods::{
    Kind, Library, Location, Pack, REMOVED_FOLDER, Zipped, default_id, is_same_name, is_script, short_name, stem,
};
use crate::round::Round;
use crate::script::{ModeInfo, Program, Saved, Setup, declared_id, describe, describe_mode, describe_stages, identify};

/// No pack that is within its limits makes a larger zip.
const SIZE_LIMIT: u64 = 2 * Pack::SIZE_LIMIT;

/// Zips a pack's scripts, the assets that they declare, its licences and its README.
pub fn zip_pack(pack: &Pack, library: &Library) -> Result<Zipped, String> {
    let files = pack.open().and_then(|files| files.list()).map_err(|error| io_reason(&error))?;
    let program = Program::for_survey(library).map_err(|failure| failure.summary())?;
    let scripts: Vec<_> = files.iter().filter(|file| is_script(Path::new(file))).cloned().collect();
    // Any script may be a mode that only a later stage uses.
    let locations = scripts.iter().map(|file| Location::Packed(pack.clone(), file.clone()));
    let modes = [pack.clone().mode()].into_iter().chain(locations).filter_map(|location| program.add(location));
    let assets = modes.flat_map(|script| program.assets_of(script)).filter(|asset| asset.pack.as_ref() == Some(pack));
    let mut wanted: Vec<_> = assets.map(|asset| asset.file).collect();
    wanted.extend(files.into_iter().filter(|file| is_licence_or_readme(file)));
    wanted.extend(scripts);
    pack.zip(&wanted).map_err(|error| io_reason(&error))
}

/// A licence may be in any folder, as in `art/LICENSE-CC0` or `licenses/font.txt`. The README is at the top.
fn is_licence_or_readme(file: &str) -> bool {
    const LICENCES: &[&str] = &["license", "licence", "licenses", "licences", "unlicense", "copying", "ofl"];
    const TEXT_ENDINGS: &[&str] = &["", "txt", "md", "rst", "html"];
    const LICENCE_ENDINGS: &[&str] = &["mit", "apache", "bsd", "gpl", "lesser", "cc0", "0"];
    let file = file.to_lowercase();
    let path = Path::new(&file);
    let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
    let is_text = TEXT_ENDINGS.contains(&ending);
    let name = stem(path);
    let words: Vec<_> = name.split(['-', '_', '.', ' ']).collect();
    let folder = file.rsplit('/').nth(1);
    // "notice" is an everyday word too, so it counts only as the whole name.
    let is_licence = name == "notice"
        || [words.first().copied(), words.last().copied(), folder].iter().flatten().any(|it| LICENCES.contains(it));
    let is_readme = folder.is_none() && name.split('.').next() == Some("readme");
    (is_licence && (is_text || LICENCE_ENDINGS.contains(&ending))) || (is_readme && is_text)
}

/// A pack or a script that has been copied to a temporary folder and loads there. The caller can ask the player before
/// it calls [`StagedInstall::install`]. Dropping this deletes the copy.
pub struct StagedInstall {
    pub kind: Kind,
    /// The name by which commands and menus will refer to it.
    pub name: String,
    /// A description for the player, such as a mode's title, version and author.
    pub label: String,
    /// The label of a different script or pack that is installed under that name.
    pub replaces: Option<String>,
    /// If a folder is installed, its files that the pack does not need.
    pub left_out: Vec<String>,
    copy: PathBuf,
    _folder: TempDir,
}

impl StagedInstall {
    pub fn of(path: &Path, library: &Library) -> Result<StagedInstall, String> {
        finish(StagedInstall::in_steps(path, library))
    }

    /// As [`StagedInstall::of`], but it [pauses](crate::mods::steps) between its slow steps.
    pub async fn in_steps(path: &Path, library: &Library) -> Result<StagedInstall, String> {
        StagedInstall::stage(path, library).await.map_err(|why| format!("cannot install '{}': {why}", path.display()))
    }

    async fn stage(path: &Path, library: &Library) -> Result<StagedInstall, String> {
        let home = library.require_home()?;
        let read = || read_within(path, SIZE_LIMIT).map(|bytes| Zipped { bytes, left_out: Vec::new() });
        let pack = Pack::at(path);
        let Zipped { bytes, left_out } = match &pack {
            Some(pack @ Pack::Folder(_)) => zip_pack(pack, library)?,
            None if !path.exists() => return Err("there is no such file".into()),
            None if !is_script(path) => {
                return Err("it is not a zip, a folder with an init.lua, or a Lua script".into());
            }
            _ => read().map_err(|error| io_reason(&error))?,
        };
        let (ending, kind) = match &pack {
            Some(_) => ("zip", Kind::Mode),
            None => ("lua", identify(library, Location::at(path)).map_err(|failure| failure.summary())?),
        };
        let name = name_to_install(kind, pack.as_ref().and_then(Pack::path).unwrap_or(path), library);
        if name.is_empty() || name.starts_with('.') || name.contains(char::is_control) {
            return Err("its name cannot be empty, begin with a dot or hold control characters".into());
        }
        // The copy is loaded in an empty folder, so that it cannot depend on files beside the original.
        let folder = fs::create_dir_all(home).and_then(|()| TempDir::with_prefix_in(".install-", home));
        let folder = folder.map_err(|error| cannot_write(home, &error))?;
        let copy = folder.path().join(format!("{name}.{ending}"));
        super::write_atomically(&copy, |out| out.write_all(&bytes)).map_err(|error| cannot_write(home, &error))?;
        let request = copy.to_string_lossy();
        let label = match kind {
            Kind::Mode => load_and_label(&request, &library.muted()).await?,
            _ => describe(library, kind, &request)
                .map(|_| format!("another {}", kind.name()))
                .map_err(|it| it.summary())?,
        };
        // A friend's puzzles would take the place of the player's own, which the editor goes on saving to.
        let own_puzzles = home.join(Kind::Mode.folder()).join(PuzzlePack::NAME);
        if kind == Kind::Mode && is_same_name(&name, PuzzlePack::NAME) && own_puzzles.is_dir() {
            return Err("that is the name of the pack with your own puzzles; give this one another id, or rename it and the folder in it".into());
        }
        let differs = |old: &&PathBuf| !read_within(old, SIZE_LIMIT).is_ok_and(|old| old == bytes);
        let replaces = library.installed_as(kind, &name).iter().find(differs).map(|old| {
            let mode = if kind == Kind::Mode { describe_mode(library, &old.to_string_lossy()).ok() } else { None };
            mode.map_or(format!("a {} of that name", kind.name()), |mode| label_of(&mode))
        });
        Ok(StagedInstall { kind, name, label, replaces, left_out, copy, _folder: folder })
    }

    /// Moves the copy into place, and returns its path. Whatever had that name is uninstalled.
    pub fn install(self, library: &Library) -> Result<PathBuf, String> {
        let folder = library.folders(self.kind).swap_remove(0);
        let path = folder.join(self.copy.file_name().unwrap_or_default());
        fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))?;
        // The folder is listed again, since another copy of Pillbox may have installed something meanwhile.
        let new = read_within(&self.copy, SIZE_LIMIT).ok();
        for old in installed(self.kind, library).iter().filter(|old| name_of(old) == self.name) {
            if *old != path || read_within(old, SIZE_LIMIT).ok() != new {
                uninstall(old, library)?;
            }
        }
        rename(&self.copy, &path).map_err(|error| cannot_write(&path, &error)).map(|()| path)
    }
}

fn name_of(path: &Path) -> String {
    short_name(&path.to_string_lossy())
}

fn installed(kind: Kind, library: &Library) -> Vec<PathBuf> {
    library.list(kind).into_iter().filter_map(|entry| entry.path).collect()
}

/// If another version of this script or pack is installed, returns that one's name. Otherwise returns a new name.
fn name_to_install(kind: Kind, path: &Path, library: &Library) -> String {
    let id_in = |path: &Path| if kind == Kind::Mode { declared_id(library, Location::at(path)) } else { None };
    let declared = id_in(path);
    let id = declared.clone().unwrap_or_else(|| default_id(path));
    let is_version = |old: &PathBuf| {
        let old_id = || id_in(old).unwrap_or_else(|| default_id(old));
        is_same_name(&name_of(old), &id) || is_same_name(&old_id(), &id)
    };
    let others = installed(kind, library);
    let versions = others.iter().filter(|old| is_version(old));
    let rank = |old: &&PathBuf| {
        let name = name_of(old);
        (name == name_of(path), name == id, library.has_progress(&name))
    };
    if let Some(old) = versions.max_by_key(rank) {
        return name_of(old);
    }
    let name = if kind == Kind::Mode { library.name_for_new(path, declared) } else { id };
    // No two installed files may differ only in letter case.
    others.iter().map(|old| name_of(old)).find(|old| is_same_name(old, &name)).unwrap_or(name)
}

fn label_of(mode: &ModeInfo) -> String {
    let by = if mode.author.is_empty() { String::new() } else { format!(" by {}", mode.author) };
    format!("{} {}", mode.name, mode.version).trim_end().to_owned() + &by
}

/// Checks that a mode starts and that its assets decode, and returns its label.
async fn load_and_label(request: &str, library: &Library) -> Result<String, String> {
    let (mode, _) = describe_stages(library, request, &Saved::default(), Setup::NO_DATE, &[])
        .map_err(|failure| failure.summary())?;
    pause().await;
    Round::start(&Setup::new(request, 1), library).map_err(|failure| failure.summary())?;
    pause().await;
    let faults = Undecoded::read(&mode.presentation.assets, &Carried::default(), library).decode().await.errors;
    faults.into_iter().next().map_or_else(|| Ok(label_of(&mode)), Err)
}

/// Moves a pack or a script to `removed/`, and returns its new path. It may be the only copy of someone's work.
pub fn uninstall(path: &Path, library: &Library) -> Result<PathBuf, String> {
    let removed = library.home().unwrap_or(Path::new("")).join(REMOVED_FOLDER);
    let folders = (1..).map(|number| if number == 1 { removed.clone() } else { removed.join(number.to_string()) });
    let mut places = folders.map(|folder| folder.join(path.file_name().unwrap_or_default()));
    let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
    let moved = fs::create_dir_all(super::files::folder_of(&place)).and_then(|()| rename(path, &place));
    moved.map_err(|error| format!("cannot remove '{}': {}", path.display(), io_reason(&error))).map(|()| place)
}
