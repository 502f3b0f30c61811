//! The files of a pack that is a zip. It is never unpacked onto the disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::{MOST_ENTRIES, Pack, SIZE_LIMIT, Tally, folded, is_litter, leads_outside};
use crate::mods::location::read_up_to;

/// Room for the headers of the most entries.
const PACKED_LIMIT: u64 = SIZE_LIMIT + (8 << 20);

#[derive(Debug)]
pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// By folded path: the entry's place, and its path as it is written.
    files: BTreeMap<String, (usize, String)>,
}

fn unreadable(error: impl Into<ZipError>) -> io::Error {
    io::Error::other(match error.into() {
        ZipError::CompressionMethodNotSupported(_) => "the zip's method is not Deflate, the usual one".into(),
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
        let zip = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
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
        let inside = entries.iter().filter_map(|(index, parts)| Some((*index, parts.strip_prefix(top)?.join("/"))));
        let files = inside.map(|(index, path)| (folded(&path), (index, path))).collect();
        Ok(Archive { zip, files })
    }

    pub fn list(&self) -> Vec<String> {
        self.files.values().map(|(_, path)| path.clone()).collect()
    }

    pub fn has(&self, file: &str) -> bool {
        self.files.contains_key(&folded(file))
    }

    pub fn read(&mut self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        let &(index, _) = self.files.get(&folded(file)).ok_or(io::ErrorKind::NotFound)?;
        let entry = self.zip.by_index(index).map_err(unreadable)?;
        let declared = entry.size();
        let bytes = read_up_to(entry, limit.min(declared)).map_err(unreadable)?;
        if bytes.len() as u64 > declared {
            return Err(io::Error::other("the zip is damaged: a file is larger than it says"));
        }
        Ok(bytes)
    }
}

/// The folders around the uppermost `init.lua`.
fn top_folder<'a>(paths: impl Iterator<Item = &'a [String]>) -> io::Result<&'a [String]> {
    let holders = paths.filter_map(<[_]>::split_last).filter(|(name, _)| folded(name) == Pack::INIT);
    let mut holders: Vec<_> = holders.map(|(_, folders)| folders).collect();
    holders.sort_by_key(|folders| folders.len());
    match holders[..] {
        [] => Err(io::Error::other("it is no pack: it has no init.lua")),
        [first, second, ..] if first.len() == second.len() && first != second => Err(io::Error::other(format!(
            "it holds several packs, '{:.200}' and '{:.200}': zip each by itself",
            first.join("/"),
            second.join("/")
        ))),
        [first, ..] => Ok(first),
    }
}
