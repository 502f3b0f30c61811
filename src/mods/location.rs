//! The place of one script, and what it is called.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Pack, shipped};
use crate::lua::SCRIPT_SIZE_LIMIT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// A path inside `scripts/`.
    Shipped(String),
    File(PathBuf),
    /// A path inside a pack.
    Packed(Pack, String),
}

impl Location {
    pub fn shipped(path: String) -> Option<Location> {
        shipped().get_file(&path).map(|_| Location::Shipped(path))
    }

    /// The mode of the pack at this path, or else the script there.
    pub fn at(path: &Path) -> Location {
        Pack::at(path).map_or_else(|| Location::File(path.to_owned()), Pack::mode)
    }

    #[cfg(feature = "online")]
    pub fn is_shipped(&self) -> bool {
        matches!(self, Location::Shipped(_) | Location::Packed(Pack::Shipped(_), _))
    }

    /// Returns true if both are one file, even if their paths are spelt differently.
    pub(super) fn is_same_file(&self, other: &Location) -> bool {
        let real_path = |location: &Location| match location {
            Location::Shipped(_) => None,
            Location::File(path) => path.canonicalize().ok(),
            Location::Packed(pack, file) => Some(pack.path()?.canonicalize().ok()?.join(file)),
        };
        self == other || real_path(self).is_some_and(|path| Some(path) == real_path(other))
    }

    /// Reads the script. Stops just past the size limit, so that a file past it can be refused.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match self {
            Location::Shipped(path) => Ok(shipped().get_file(path).ok_or(io::ErrorKind::NotFound)?.contents().into()),
            Location::File(path) => read_up_to(super::OpenFile::open(path)?, SCRIPT_SIZE_LIMIT as u64),
            Location::Packed(pack, path) => pack.open()?.read(path, SCRIPT_SIZE_LIMIT as u64),
        }
    }
}

/// Reads at most `limit` bytes and one more, so that the caller can tell if the source is over the limit.
pub(super) fn read_up_to(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// What to call a script or a pack that was asked for by name or by path.
pub fn short_name(request: &str) -> String {
    let path = Path::new(request);
    if has_ending(path, "lua") || has_ending(path, "zip") {
        stem(path)
    } else {
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

pub(super) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Whether a path is named like a script. Hidden files are editors' leftovers, and `.d.lua` files are editor types.
pub fn is_script(path: &Path) -> bool {
    let name = stem(path);
    has_ending(path, "lua") && !name.starts_with('.') && !name.ends_with(".d")
}

/// Whether a part of a path names something inside its folder, on any system.
pub(super) fn is_plain_name(part: &str) -> bool {
    let odd = |character: char| character.is_control() || "\\:".contains(character);
    !part.is_empty() && part.len() <= 255 && !part.starts_with('.') && !part.contains(odd)
}
