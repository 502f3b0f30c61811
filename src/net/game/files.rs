//! The host's own files that a game needs, laid out as a player's folder would be.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::mods::assets::Medium;
use crate::mods::{Kind, Library, Pack, folded, inner_path, is_device_name, is_script, short_name};
use crate::net::text::plain;
use crate::store::{folder_of, io_reason};

/// The most bytes that a host sends. A pack at its own limit fits.
pub const SIZE_LIMIT: usize = Pack::SIZE_LIMIT as usize + (8 << 20);
pub(super) const MAX_FILES: usize = 4096;
const MAX_DEPTH: usize = 12;

/// The content of each file, by its path.
#[derive(Debug, Default, PartialEq)]
pub struct ModFiles(pub BTreeMap<String, Vec<u8>>);

/// [`ModFiles`] in a temporary folder, which is deleted when this value is dropped.
pub struct ModFolder {
    folder: TempDir,
    paths: BTreeSet<String>,
}

/// Returns false for a path that a system would run, take for a device, or place outside the folder.
fn is_harmless(path: &str) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
    inner_path(path).as_deref() == Some(path)
        && path.split('/').count() <= MAX_DEPTH
        && !(cfg!(windows) && path.split('/').any(is_device_name))
        && (ending == "lua" || ending == "zip" || Medium::of(path).is_some())
}

pub(super) fn cannot_send(path: &Path, error: &io::Error) -> String {
    format!("cannot send '{}': {}", path.display(), io_reason(error))
}

/// A path without the `sent/N/` that keeps the host's folders apart.
fn without_prefix(path: &str) -> &str {
    path.strip_prefix("sent/").and_then(|rest| rest.split_once('/')).map_or(path, |(_, file)| file)
}

impl ModFiles {
    /// Every file that will be sent, for the host to read. A pack's files are listed one by one, as `PACK/FILE`.
    pub fn file_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (path, content) in &self.0 {
            if path.ends_with(".zip")
                && let Ok(zip) = zip::ZipArchive::new(Cursor::new(content))
            {
                names.extend(zip.file_names().flatten().map(String::from));
            } else {
                names.push(without_prefix(path).to_owned());
            }
        }
        names
    }

    /// No files give no bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let file = |file| postcard::to_allocvec(&file).expect("paths and contents are plain data");
        self.0.iter().flat_map(file).collect()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Result<ModFiles, String> {
        let mut files = BTreeMap::new();
        let mut by_folded_path = HashMap::new();
        while !bytes.is_empty() {
            let ((path, content), rest) =
                postcard::take_from_bytes::<(&str, &[u8])>(bytes).map_err(|_| "the game's files are damaged")?;
            if !is_harmless(path) {
                return Err(format!("a game cannot have a file named '{}'", plain(path, 80)));
            }
            // On Windows and macOS one would overwrite the other.
            if by_folded_path.insert(folded(path), content).is_some_and(|other| other != content) {
                let name = plain(without_prefix(path), 80);
                return Err(format!("the game has two files named '{name}' but for letter case; rename one"));
            }
            if files.insert(path.to_owned(), content.to_vec()).is_some() || files.len() > MAX_FILES {
                return Err(format!("the game has a file twice, or more than {MAX_FILES} files"));
            }
            bytes = rest;
        }
        Ok(ModFiles(files))
    }

    pub fn unpack(self) -> Result<ModFolder, String> {
        let unwritten = |error| format!("cannot save the game's files: {}", io_reason(&error));
        let folder = TempDir::with_prefix("pillbox-online-").map_err(unwritten)?;
        for (path, content) in &self.0 {
            let path = folder.path().join(path);
            fs::create_dir_all(folder_of(&path)).map_err(unwritten)?;
            fs::write(&path, content).map_err(unwritten)?;
        }
        Ok(ModFolder { folder, paths: self.0.into_keys().collect() })
    }
}

/// Returns the path to install for a mode that was received. A loose script that came with modules or assets becomes a pack.
pub fn installable(mode: &Path) -> Result<PathBuf, String> {
    let folder = match mode.parent() {
        Some(folder) if is_script(mode) => folder,
        _ => return Ok(mode.into()),
    };
    let make_pack = || {
        let mut sent = Pack::Folder(folder.into()).open()?;
        let mut files = sent.list()?;
        files.retain(|file| !file.ends_with(".zip"));
        if files.len() == 1 {
            return Ok(mode.into());
        }
        // The host cannot send a hidden folder, so this name is free.
        let pack = folder.join(".install").join(short_name(&mode.to_string_lossy()));
        for file in &files {
            let copy = pack.join(file);
            fs::create_dir_all(folder_of(&copy))?;
            fs::write(copy, sent.read(file, Pack::SIZE_LIMIT)?)?;
        }
        fs::copy(mode, pack.join(Pack::INIT)).map(|_| pack)
    };
    make_pack().map_err(|error| format!("cannot make a pack of the game's files: {}", io_reason(&error)))
}

impl ModFolder {
    pub fn library(&self) -> Library {
        Library::new(Some(self.folder.path().into()))
    }

    pub fn path(&self, file: &str) -> Option<PathBuf> {
        self.paths.contains(file).then(|| self.folder.path().join(file))
    }

    /// Turns the host's name for a script into a request to the library. It accepts only shipped names and files that
    /// were sent, so a host cannot name any other file of this machine.
    pub fn request(&self, kind: Kind, wanted: &str) -> Result<String, String> {
        let whole = |file: &str| Some(self.path(file)?.to_string_lossy().into_owned());
        let in_pack = || {
            let (pack, file) = wanted.split_once(':').filter(|(_, file)| kind == Kind::Kick && is_harmless(file))?;
            let pack = whole(pack).or_else(|| Kind::Mode.shipped(pack).map(|_| pack.into()))?;
            Some(format!("{pack}:{file}"))
        };
        let shipped = (!wanted.contains(['/', '\\', '.']) && kind.shipped(wanted).is_some()).then(|| wanted.into());
        let missing = || format!("the host's {} '{}' was not sent", kind.name(), plain(wanted, 80));
        shipped.or_else(|| whole(wanted)).or_else(in_pack).ok_or_else(missing)
    }
}
