//! The shipped scripts: those in the binary, or for whoever is editing them, those in a folder.
#![allow(clippy::disallowed_types, reason = "the static is set at the start, and a round only reads it")]

use std::fs;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, DirEntry, File, include_dir};

use super::Pack;
use super::catalogue::{self, Catalogue};

const MAX_DEPTH: usize = 8;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
/// This is set before any round exists, so it is never made in a round's arena.
static FROM_DISK: OnceLock<Dir> = OnceLock::new();

pub fn shipped() -> &'static Dir<'static> {
    FROM_DISK.get().unwrap_or(&EMBEDDED)
}

/// Puts a copy of `scripts/` in the place of the scripts in the binary. Call it once, at the start.
pub fn read_shipped_from(folder: &Path) -> io::Result<()> {
    if !folder.join(catalogue::FILE).is_file() {
        return Err(io::Error::other(format!("it has no {}, so it is no copy of Pillbox's scripts", catalogue::FILE)));
    }
    let mut bytes_left = Pack::SIZE_LIMIT;
    let scripts = read_folder(folder, "", &mut bytes_left)?;
    Catalogue::read(&scripts).map_err(io::Error::other)?;
    FROM_DISK.get_or_init(|| scripts);
    Ok(())
}

/// `bytes_left` is how many more bytes may be read.
fn read_folder(top: &Path, path: &'static str, bytes_left: &mut u64) -> io::Result<Dir<'static>> {
    let too_large =
        || io::Error::other(format!("it is over {} MiB, or {MAX_DEPTH} folders deep", Pack::SIZE_LIMIT >> 20));
    if path.matches('/').count() >= MAX_DEPTH {
        return Err(too_large());
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(top.join(path))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    let mut entries = Vec::new();
    for name in names.into_iter().filter(|name| !name.starts_with('.')) {
        let inner: &'static str = if path.is_empty() { name } else { format!("{path}/{name}") }.leak();
        let file = fs::metadata(top.join(inner))?;
        if file.is_dir() {
            entries.push(DirEntry::Dir(read_folder(top, inner, bytes_left)?));
        } else if file.is_file() {
            *bytes_left = bytes_left.checked_sub(file.len()).ok_or_else(too_large)?;
            entries.push(DirEntry::File(File::new(inner, fs::read(top.join(inner))?.leak())));
        }
    }
    Ok(Dir::new(path, entries.leak()))
}
