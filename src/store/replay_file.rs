//! Reads and writes a replay's file.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::files::{io_reason, require_regular, write_atomically};
use crate::replay::{PACKED_LIMIT, Replay, ReplayError, Summary};

impl Replay {
    /// Replaces the file atomically.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let bytes = self.to_bytes()?;
        write_atomically(path, |out| out.write_all(&bytes))
    }

    /// For a path that a person typed, which may be a pipe.
    pub fn read(path: &Path) -> Result<Replay, String> {
        read_with(path, Replay::decode)
    }

    /// For a path that no person typed, where waiting on a pipe would be a hang.
    pub fn read_regular(path: &Path) -> Result<Replay, String> {
        read_regular_with(path, Replay::decode)
    }
}

impl Summary {
    /// For lists. This reads only the start of the file, so it may miss damage, and it shortens long text.
    pub fn read(path: &Path) -> Result<Summary, String> {
        Summary::read_unabridged(path).map(Summary::abridged)
    }

    pub(super) fn read_unabridged(path: &Path) -> Result<Summary, String> {
        read_regular_with(path, Summary::decode)
    }
}

type LimitedReader = BufReader<io::Take<File>>;

fn cannot_read(path: &Path, why: String) -> String {
    format!("cannot read the replay '{}': {why}", path.display())
}

fn read_with<T>(path: &Path, read: impl FnOnce(LimitedReader) -> Result<T, ReplayError>) -> Result<T, String> {
    let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    let file = file.map_err(|error| cannot_read(path, io_reason(&error)))?;
    read(BufReader::new(file.take(PACKED_LIMIT))).map_err(|error| cannot_read(path, error.to_string()))
}

fn read_regular_with<T>(path: &Path, read: impl FnOnce(LimitedReader) -> Result<T, ReplayError>) -> Result<T, String> {
    require_regular(path).map_err(|error| cannot_read(path, io_reason(&error)))?;
    read_with(path, read)
}
