//! The files of a pack that is a zip. It is never unpacked onto the disk.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::{MOST_ENTRIES, Pack, SIZE_LIMIT, Tally, folded, is_litter, leads_outside};
use crate::mods::location::read_up_to;

/// Room for the headers of the most entries.
const PACKED_LIMIT: u64 = SIZE_LIMIT + (8 << 20);

#[derive(Debug)]
pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// Each entry's place, by its path as it is written.
    files: BTreeMap<String, usize>,
    /// The same by folded path, which several may share.
    alike: HashMap<String, usize>,
}

fn unreadable(error: impl Into<ZipError>) -> io::Error {
    io::Error::other(match error.into() {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "the zip has a password".into(),
        ZipError::UnsupportedArchive(why) => format!("this kind of zip cannot be read: {why}"),
        error => format!("the zip is damaged: {error}"),
    })
}

impl Archive {
    /// Reads only the list of entries, and refuses by what that declares.
    pub fn open(path: &Path) -> io::Result<Archive> {
        let file = File::open(path)?;
        if file.metadata()?.len() > PACKED_LIMIT {
            return Err(Tally::too_large());
        }
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| match error {
            ZipError::InvalidArchive(_) => io::Error::other("it is no zip, or it is cut short"),
            error => unreadable(error),
        })?;
        if zip.len() > MOST_ENTRIES {
            return Err(Tally::too_many());
        }
        let (mut entries, mut tally) = (Vec::new(), Tally::default());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            let name = entry.name().map_err(unreadable)?;
            let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
            if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") || parts.contains(&"..") {
                return Err(leads_outside(&name));
            }
            if name.ends_with(['/', '\\']) || parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
                continue;
            }
            if entry.is_symlink() {
                return Err(io::Error::other(format!("'{name:.200}' is a link, which a zipped pack cannot have")));
            }
            tally.add_file(entry.size())?;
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
        Ok(Archive { zip, files, alike })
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

    pub fn read(&mut self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        let index = self.find(file).ok_or(io::ErrorKind::NotFound)?;
        let method = self.zip.by_index_data(index).map_err(unreadable)?.compression();
        if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&method) {
            return Err(io::Error::other("the zip's method is not Deflate, the usual one"));
        }
        let entry = self.zip.by_index(index).map_err(unreadable)?;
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
    holders.sort_by_key(|folders| folders.len());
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
