//! The files of a pack that is a zip. It is never unpacked onto the disk.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::reader::LazyFile;
use super::{MAX_ENTRIES, Pack, PackSize, SIZE_LIMIT, folded, is_junk_file, leads_outside};
use crate::engine::sort_by_key;
use crate::mods::OpenFile;
use crate::mods::location::read_up_to;

/// Room for the headers of the most entries.
const PACKED_LIMIT: u64 = SIZE_LIMIT + (8 << 20);

const HAS_PASSWORD: &str = "the zip has a password";
const CODE_PAGE_NAMES: &str = "the zip has names in a Windows code page, and not in UTF-8: \
    make it with `pillbox pack`, or use only ASCII in its names";

/// A round may be restored from a snapshot without being dropped, so this must own nothing but memory.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    /// The file's size and modification time when the entries were listed.
    stamp: (u64, Option<SystemTime>),
    /// Each read uses a clone of this, since reading from it directly would leave the file open.
    zip: ZipArchive<LazyFile>,
    pub(super) top_folder: Option<String>,
    /// Some name is not UTF-8, and was read as code page 437.
    has_code_page_names: bool,
    /// Each entry's index, by its path as it is written.
    files: BTreeMap<String, usize>,
    /// The same by folded path, which several may share.
    alike: HashMap<String, usize>,
}

fn unreadable(error: impl Into<ZipError>) -> io::Error {
    io::Error::other(match error.into() {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => HAS_PASSWORD.into(),
        ZipError::UnsupportedArchive(why) => format!("this kind of zip cannot be read: {why}"),
        error => format!("the zip is damaged: {error}"),
    })
}

fn stamp(path: &Path) -> io::Result<(u64, Option<SystemTime>)> {
    let file = OpenFile::open(path)?.metadata()?;
    Ok((file.len(), file.modified().ok()))
}

impl Archive {
    /// Reads only the list of entries, and checks the limits against the sizes that it declares.
    pub fn open(path: &Path) -> io::Result<Archive> {
        let stamp = stamp(path)?;
        if stamp.0 > PACKED_LIMIT {
            return Err(PackSize::too_large());
        }
        let zip = ZipArchive::new(LazyFile::new(path)).map_err(|error| match error {
            ZipError::InvalidArchive(_) => io::Error::other("it is no zip, or it is cut short"),
            error => unreadable(error),
        })?;
        if zip.len() > MAX_ENTRIES {
            return Err(PackSize::too_many());
        }
        let mut entries = Vec::new();
        let mut size = PackSize::default();
        let mut has_code_page_names = false;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            let name = entry.name().map_err(unreadable)?;
            let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
            if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") || parts.contains(&"..") {
                return Err(leads_outside(&name));
            }
            if name.ends_with(['/', '\\']) || parts.is_empty() || parts.iter().any(|part| is_junk_file(part)) {
                continue;
            }
            if entry.is_symlink() {
                return Err(io::Error::other(format!("'{name:.200}' is a link, which a zipped pack cannot have")));
            }
            has_code_page_names |= str::from_utf8(entry.name_raw()).is_err();
            size.add_file(entry.size())?;
            entries.push((index, parts.into_iter().map(String::from).collect::<Vec<_>>()));
        }
        let top = top_folder(entries.iter().map(|(_, parts)| &parts[..]))?;
        let inside = entries.iter().filter_map(|(index, parts)| {
            let (folders, path) = parts.split_at_checked(top.len()).filter(|(_, path)| !path.is_empty())?;
            is_same_folder(folders, top).then(|| (path.join("/"), *index))
        });
        let files: BTreeMap<_, _> = inside.collect();
        // The first wins, as in a folder.
        let alike = files.iter().rev().map(|(path, &index)| (folded(path), index)).collect();
        let top_folder = top.last().filter(|name| name.is_ascii() || !has_code_page_names).cloned();
        // The clone has the list of entries, and not the open file.
        Ok(Archive { path: path.to_owned(), stamp, zip: zip.clone(), top_folder, has_code_page_names, files, alike })
    }

    pub fn list(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    /// The exact name wins over one in another letter case.
    fn find(&self, file: &str) -> Option<usize> {
        self.files.get(file).or_else(|| self.alike.get(&folded(file))).copied()
    }

    pub fn has(&self, file: &str) -> bool {
        self.find(file).is_some()
    }

    pub fn naming_problem(&self, file: &str) -> Option<&'static str> {
        (self.has_code_page_names && !file.is_ascii()).then_some(CODE_PAGE_NAMES)
    }

    pub fn read(&mut self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        if stamp(&self.path)? != self.stamp {
            *self = Archive::open(&self.path)?;
        }
        let index = self.find(file).ok_or_else(|| match self.naming_problem(file) {
            Some(problem) => io::Error::other(format!("there is no such file; {problem}")),
            None => io::ErrorKind::NotFound.into(),
        })?;
        let listed = self.zip.by_index_data(index).map_err(unreadable)?;
        // Before the method, since AES has a method number of its own.
        if listed.encrypted() {
            return Err(io::Error::other(HAS_PASSWORD));
        }
        if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&listed.compression()) {
            return Err(io::Error::other("the zip's method is not Deflate, the usual one"));
        }
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index).map_err(unreadable)?;
        let declared = entry.size();
        let bytes = read_up_to(entry, limit.min(declared)).map_err(unreadable)?;
        if bytes.len() as u64 > declared {
            return Err(io::Error::other("the zip is damaged: a file is larger than it says"));
        }
        Ok(bytes)
    }
}

fn is_same_folder(first: &[String], second: &[String]) -> bool {
    folded(&first.join("/")) == folded(&second.join("/"))
}

/// The folders around the uppermost `init.lua`.
fn top_folder<'a>(paths: impl Iterator<Item = &'a [String]>) -> io::Result<&'a [String]> {
    let holders = paths.filter_map(<[_]>::split_last).filter(|(name, _)| folded(name) == Pack::INIT);
    let mut holders: Vec<_> = holders.map(|(_, folders)| folders).collect();
    sort_by_key(&mut holders, |folders| folders.len());
    match holders[..] {
        [] => Err(io::Error::other("it is no pack: it has no init.lua")),
        [first, second, ..] if first.len() == second.len() && !is_same_folder(first, second) => {
            Err(io::Error::other(format!(
                "it holds several packs, '{:.200}' and '{:.200}': zip each by itself",
                first.join("/"),
                second.join("/")
            )))
        }
        [first, ..] => Ok(first),
    }
}
