//! Zips a pack, and brings packs and scripts into the user's folder and out of it.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::files::{cannot_write, plainly, read_within};
use super::puzzles::PuzzlePack;
use crate::mods::assets::{Carried, Decoded};
use crate::mods::{Kind, Library, Location, Pack, is_script, short_name};
use crate::round::{Round, Setup};
use crate::script::{ModeInfo, Saved, describe, describe_mode, describe_stages, identify};

/// No pack that is within its limits makes a larger zip.
const SIZE_LIMIT: u64 = 2 * Pack::SIZE_LIMIT;

/// With a top folder, and the same bytes for the same files. It leaves out editor types, and the file at `except`.
pub fn zipped(pack: &Pack, except: Option<&Path>) -> io::Result<Vec<u8>> {
    let (mut files, mut zip) = (pack.open()?, ZipWriter::new(Cursor::new(Vec::new())));
    let except = except.and_then(|path| path.canonicalize().ok());
    let is_excepted =
        |file: &str| except.is_some() && except == pack.path().and_then(|it| it.join(file).canonicalize().ok());
    for file in files.list()?.iter().filter(|file| !file.ends_with(".d.lua") && !is_excepted(file)) {
        zip.start_file(format!("{}/{file}", pack.name()), SimpleFileOptions::default())?;
        zip.write_all(&files.read(file, Pack::SIZE_LIMIT)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A copy of a pack or a script that has loaded, and waits in the user's folder to be given its place.
pub struct Delivery {
    pub kind: Kind,
    /// What it will be asked for by.
    pub name: String,
    /// What it calls itself.
    pub label: String,
    /// What has that name now, and is not the same.
    pub replaces: Option<String>,
    copy: PathBuf,
    _folder: TempDir,
}

impl Delivery {
    pub fn of(path: &Path, library: &Library) -> Result<Delivery, String> {
        Delivery::make(path, library).map_err(|why| format!("cannot install '{}': {why}", path.display()))
    }

    fn make(path: &Path, library: &Library) -> Result<Delivery, String> {
        let home = library.home().ok_or("you have no folder of your own: set PILLBOX_HOME")?;
        let (name, ending, bytes) = match Pack::at(path) {
            Some(pack @ Pack::Folder(_)) => (pack.name(), "zip", zipped(&pack, None)),
            Some(pack) => (pack.name(), "zip", read_within(path, SIZE_LIMIT)),
            None if is_script(path) => (short_name(&path.to_string_lossy()), "lua", read_within(path, SIZE_LIMIT)),
            None if !path.exists() => return Err("there is no such file".into()),
            None => return Err("it is not a zip, a folder with an init.lua, or a Lua script".into()),
        };
        let (name, bytes) = (without_copy_number(&name), bytes.map_err(|error| plainly(&error))?);
        if name.is_empty() || name.starts_with('.') || name.contains(char::is_control) {
            return Err("its name cannot be empty, begin with a dot or hold control characters".into());
        }
        // It is tried by itself, as it will be when it is installed.
        let folder = fs::create_dir_all(home).and_then(|()| TempDir::with_prefix_in(".delivery-", home));
        let folder = folder.map_err(|error| cannot_write(home, &error))?;
        let copy = folder.path().join(format!("{name}.{ending}"));
        super::write_whole(&copy, |out| out.write_all(&bytes)).map_err(|error| cannot_write(home, &error))?;
        let kind = if ending == "zip" { Ok(Kind::Mode) } else { identify(library, Location::at(&copy)) };
        let (kind, request) = (kind.map_err(|failure| failure.summary())?, copy.to_string_lossy());
        let label = match kind {
            Kind::Mode => tried(&request, &library.muted())?,
            _ => describe(library, kind, &request)
                .map(|_| format!("another {}", kind.name()))
                .map_err(|it| it.summary())?,
        };
        // A friend's puzzles would take the place of the player's own, which the editor goes on saving to.
        let own_puzzles = home.join(Kind::Mode.folder()).join(PuzzlePack::NAME);
        if kind == Kind::Mode && name == PuzzlePack::NAME && own_puzzles.is_dir() {
            return Err("that is the name of the pack with your own puzzles; rename the file".into());
        }
        let differs = |old: &&PathBuf| !read_within(old, SIZE_LIMIT).is_ok_and(|old| old == bytes);
        let replaces = library.installed_as(kind, name).iter().find(differs).map(|old| {
            let mode = (kind == Kind::Mode).then(|| describe_mode(library, &old.to_string_lossy()).ok()).flatten();
            mode.map_or(format!("a {} of that name", kind.name()), |mode| label_of(&mode))
        });
        Ok(Delivery { kind, name: name.into(), label, replaces, copy, _folder: folder })
    }

    /// Gives where it went. What it replaces is removed.
    pub fn install(self, library: &Library) -> Result<PathBuf, String> {
        let folder = library.folders(self.kind).swap_remove(0);
        let path = folder.join(self.copy.file_name().unwrap_or_default());
        fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))?;
        if self.replaces.is_some() {
            library.installed_as(self.kind, &self.name).iter().try_for_each(|old| remove(old, library).map(drop))?;
        }
        fs::rename(&self.copy, &path).map_err(|error| cannot_write(&path, &error)).map(|()| path)
    }
}

/// A browser numbers a second download of a file, which is still the same pack.
fn without_copy_number(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    numbered.filter(|(stem, number)| is_number(number) && !stem.is_empty()).map_or(name, |(stem, _)| stem.trim_end())
}

fn label_of(mode: &ModeInfo) -> String {
    let by = if mode.author.is_empty() { String::new() } else { format!(" by {}", mode.author) };
    format!("{} {}", mode.name, mode.version).trim_end().to_owned() + &by
}

/// Starts a mode and decodes its assets, and gives its label.
fn tried(request: &str, library: &Library) -> Result<String, String> {
    let (mode, _) = describe_stages(library, request, &Saved::default(), Setup::NO_DATE, &[])
        .map_err(|failure| failure.summary())?;
    Round::start(&Setup::new(request, 1), library).map_err(|failure| failure.summary())?;
    let faults = Decoded::of(&mode.presentation.assets, &Carried::default(), library).faults;
    faults.into_iter().next().map_or_else(|| Ok(label_of(&mode)), Err)
}

/// Moves a pack or a script to `removed` in the user's folder, since it may be the only copy of someone's work.
pub fn remove(path: &Path, library: &Library) -> Result<PathBuf, String> {
    let removed = library.home().unwrap_or(Path::new("")).join("removed");
    let folders = (1..).map(|number| if number == 1 { removed.clone() } else { removed.join(number.to_string()) });
    let mut places = folders.map(|folder| folder.join(path.file_name().unwrap_or_default()));
    let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
    let moved = fs::create_dir_all(super::files::folder_of(&place)).and_then(|()| fs::rename(path, &place));
    moved.map_err(|error| format!("cannot remove '{}': {}", path.display(), plainly(&error))).map(|()| place)
}
