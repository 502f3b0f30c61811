//! Reads and writes a replay's file.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::files::{plainly, read_within, require_regular, write_whole};
use crate::replay::{PACKED_LIMIT, Replay, Summary};

impl Replay {
    /// Replaces the file whole, or leaves it as it was.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let bytes = self.to_bytes()?;
        write_whole(path, |out| out.write_all(&bytes))
    }

    /// The path may be a pipe's.
    pub fn read(path: &Path) -> Result<Replay, String> {
        reading(path, Replay::from_reader)
    }

    /// For a path that no person typed, where waiting on a pipe would be a hang.
    pub fn read_regular(path: &Path) -> Result<Replay, String> {
        reading_regular(path, Replay::from_reader)
    }

    /// Whether the bytes are at fault, and not the disk or the age of this program.
    pub fn is_damaged(path: &Path) -> bool {
        let Ok(bytes) = read_within(path, PACKED_LIMIT) else { return false };
        Replay::are_bytes_damaged(&bytes)
    }
}

impl Summary {
    /// For lists. It reads no more of a replay than this, and so may miss damage, and it cuts long text short.
    pub fn read(path: &Path) -> Result<Summary, String> {
        Summary::read_unabridged(path).map(Summary::abridged)
    }

    pub(super) fn read_unabridged(path: &Path) -> Result<Summary, String> {
        reading_regular(path, Summary::from_reader)
    }
}

type Reader = BufReader<io::Take<File>>;

fn unreadable(path: &Path, why: String) -> String {
    format!("cannot read the replay '{}': {why}", path.display())
}

fn reading<T>(path: &Path, read: impl FnOnce(Reader) -> Result<T, String>) -> Result<T, String> {
    let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    let file = file.map(|file| BufReader::new(file.take(PACKED_LIMIT)));
    file.map_err(|error| plainly(&error)).and_then(read).map_err(|why| unreadable(path, why))
}

fn reading_regular<T>(path: &Path, read: impl FnOnce(Reader) -> Result<T, String>) -> Result<T, String> {
    require_regular(path).map_err(|error| unreadable(path, plainly(&error)))?;
    reading(path, read)
}
