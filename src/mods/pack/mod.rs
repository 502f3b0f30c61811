//! A pack: a folder, or a zip of one, whose `init.lua` is a mode. Nothing in it can lead outside it.

mod folder;
mod reader;
#[cfg(test)]
mod tests;
mod zipped;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::location::{has_ending, is_plain_name, short_name};
use super::{Location, default_id, id_problem, shipped};
pub(super) use folder::spelling_on_disk;
use zipped::Archive;

/// Bytes, unpacked.
pub const SIZE_LIMIT: u64 = 64 << 20;
const MAX_FILES: usize = 4096;
/// Folders and hidden files are not counted as files, but they have this limit.
const MAX_ENTRIES: usize = 4 * MAX_FILES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pack {
    /// A folder inside `scripts/`.
    Shipped(String),
    Folder(PathBuf),
    Zip(PathBuf),
}

/// A pack that is ready for reading, which keeps no file open. Its paths have `/` between their parts, and any letter case.
#[derive(Debug)]
pub enum PackFiles {
    Shipped(String),
    Folder(PathBuf),
    Zip(Box<Archive>),
}

/// A zip of some of a pack's files.
pub struct Zipped {
    pub bytes: Vec<u8>,
    /// The pack's other files.
    pub left_out: Vec<String>,
}

impl Pack {
    pub const INIT: &str = "init.lua";
    pub const SIZE_LIMIT: u64 = SIZE_LIMIT;

    /// Returns the shipped pack of this name.
    pub fn shipped(name: &str) -> Option<Pack> {
        let folder = format!("modes/{name}");
        shipped().get_file(format!("{folder}/{}", Pack::INIT))?;
        Some(Pack::Shipped(folder))
    }

    pub fn at(path: &Path) -> Option<Pack> {
        if path.join(Pack::INIT).is_file() {
            // `.` and `..` are no names for a pack.
            let named =
                if path.file_name().is_some() { path.components().collect() } else { path.canonicalize().ok()? };
            Some(Pack::Folder(named))
        } else {
            (has_ending(path, "zip") && path.is_file()).then(|| Pack::Zip(path.to_owned()))
        }
    }

    /// The pack whose `init.lua` is at this path.
    pub fn of_init(path: &Path) -> Option<Pack> {
        if !path.ends_with(Pack::INIT) {
            return None;
        }
        let folder = path.parent()?;
        Pack::at(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
    }

    pub fn mode(self) -> Location {
        Location::Packed(self, Pack::INIT.into())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Pack::Shipped(_) => None,
            Pack::Folder(path) | Pack::Zip(path) => Some(path),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Pack::Shipped(folder) => short_name(folder),
            Pack::Folder(path) | Pack::Zip(path) => short_name(&path.to_string_lossy()),
        }
    }

    /// The folder around a zip's `init.lua`, if it has one.
    pub(super) fn top_folder(&self) -> Option<String> {
        let Pack::Zip(path) = self else { return None };
        Archive::open(path).ok()?.top_folder
    }

    /// Zips those of `wanted` that the pack has, under a top folder. The same files give the same bytes.
    pub fn zip(&self, wanted: &[String]) -> io::Result<Zipped> {
        let mut files = self.open()?;
        let all = files.list()?;
        let alike: HashMap<_, _> = all.iter().rev().map(|file| (folded(file), file)).collect();
        let exact = |file: &String| all.binary_search(file).ok().map(|place| &all[place]);
        let chosen: BTreeSet<_> =
            wanted.iter().filter_map(|file| exact(file).or_else(|| alike.get(&folded(file)).copied())).collect();
        let id = self.path().map_or_else(|| self.name(), default_id);
        // A hidden top folder would hide the whole pack.
        let top = if id_problem(&id).is_none() { id + "/" } else { String::new() };
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in &chosen {
            zip.start_file(format!("{top}{file}"), SimpleFileOptions::default())?;
            zip.write_all(&files.read(file, SIZE_LIMIT)?)?;
        }
        let left_out = all.iter().filter(|file| !chosen.contains(file)).cloned().collect();
        Ok(Zipped { bytes: zip.finish()?.into_inner(), left_out })
    }

    /// Returns a name or path that finds this pack from any working directory.
    pub fn request(&self) -> String {
        let whole = self.path().and_then(|path| std::path::absolute(path).ok());
        whole.map_or_else(|| self.name(), |path| path.to_string_lossy().into_owned())
    }

    /// Returns the path to watch for changes to a file of the pack: the file itself, or the zip.
    pub(super) fn path_to_watch(&self, file: &str) -> Option<PathBuf> {
        match self {
            Pack::Folder(path) => Some(folder::find(path, file).unwrap_or_else(|| path.join(file))),
            _ => self.path().map(Path::to_owned),
        }
    }

    pub fn open(&self) -> io::Result<PackFiles> {
        Ok(match self {
            Pack::Shipped(folder) => PackFiles::Shipped(folder.clone()),
            Pack::Folder(path) => PackFiles::Folder(path.clone()),
            Pack::Zip(path) => PackFiles::Zip(Box::new(Archive::open(path)?)),
        })
    }
}

impl PackFiles {
    /// Every file, in order. Fails if the pack is over a limit, or has a link that leads out of it.
    pub fn list(&self) -> io::Result<Vec<String>> {
        match self {
            PackFiles::Shipped(folder) => {
                let mut folders = Vec::from_iter(shipped().get_dir(folder));
                let mut files = Vec::new();
                while let Some(next) = folders.pop() {
                    folders.extend(next.dirs());
                    files.extend(
                        next.files().filter_map(|file| inner_path(file.path().strip_prefix(folder).ok()?.to_str()?)),
                    );
                }
                files.sort();
                Ok(files)
            }
            PackFiles::Folder(path) => folder::list(path),
            PackFiles::Zip(archive) => Ok(archive.list()),
        }
    }

    pub fn has(&self, file: &str) -> bool {
        match self {
            PackFiles::Shipped(folder) => shipped().get_file(format!("{folder}/{file}")).is_some(),
            PackFiles::Folder(path) => folder::find(path, file).is_some(),
            PackFiles::Zip(archive) => archive.has(file),
        }
    }

    /// What to add to the report of a missing file, if its name may be there in a form that cannot be read.
    pub fn naming_problem(&self, file: &str) -> Option<&'static str> {
        let PackFiles::Zip(archive) = self else { return None };
        archive.naming_problem(file)
    }

    /// Stops just past `limit`, so that a file past it can be refused.
    pub fn read(&mut self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        match self {
            PackFiles::Shipped(folder) => Location::Shipped(format!("{folder}/{file}")).read(),
            PackFiles::Folder(path) => folder::read(path, file, limit),
            PackFiles::Zip(archive) => archive.read(file, limit),
        }
    }
}

/// A path as people write it, in the one form that a pack knows. `None` if it is hidden or would lead outside.
pub fn inner_path(path: &str) -> Option<String> {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|&part| part != ".").collect();
    (!parts.is_empty() && parts.iter().all(|part| is_plain_name(part))).then(|| parts.join("/"))
}

/// Normalises a name, so that names which Windows or macOS treats as the same are equal. Both ignore letter case, and
/// macOS also stores accents apart from their letters.
pub fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// Returns true for the files that systems and editors leave in a folder.
fn is_junk_file(name: &str) -> bool {
    name.starts_with('.') || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*folded(name))
}

/// Counts a pack's contents against the limits.
#[derive(Default)]
struct PackSize {
    entries: usize,
    files: usize,
    bytes: u64,
}

impl PackSize {
    fn too_many() -> io::Error {
        io::Error::other(format!("it is over the limit of {MAX_FILES} files for a pack"))
    }

    fn too_large() -> io::Error {
        io::Error::other(format!("it is over the limit of {} MiB, unpacked, for a pack", SIZE_LIMIT >> 20))
    }

    fn add_entry(&mut self) -> io::Result<()> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES { Err(PackSize::too_many()) } else { Ok(()) }
    }

    fn add_file(&mut self, bytes: u64) -> io::Result<()> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.files > MAX_FILES {
            Err(PackSize::too_many())
        } else if self.bytes > SIZE_LIMIT {
            Err(PackSize::too_large())
        } else {
            Ok(())
        }
    }
}

fn leads_outside(name: &str) -> io::Error {
    io::Error::other(format!("'{name:.200}' leads outside the pack"))
}
