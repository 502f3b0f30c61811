//! The file type for code that a round may run.
//!
//! Restoring a snapshot runs no destructor, so a file that a round kept open would leak or be closed twice (see
//! `round/rewind`). A debug build counts each thread's open files, and aborts if a round leaves one open.
#![allow(clippy::disallowed_types, clippy::disallowed_macros, reason = "this replaces File; a count allocates nothing")]

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

#[cfg(debug_assertions)]
thread_local! {
    static OPEN_COUNT: std::cell::Cell<isize> = const { std::cell::Cell::new(0) };
}

/// A file that is open for reading. Drop it before the call into the round returns.
#[derive(Debug)]
pub struct OpenFile(File);

impl OpenFile {
    pub fn open(path: impl AsRef<Path>) -> io::Result<OpenFile> {
        let file = File::open(path)?;
        #[cfg(debug_assertions)]
        OPEN_COUNT.set(OPEN_COUNT.get() + 1);
        Ok(OpenFile(file))
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        self.0.metadata()
    }

    /// Returns how many more files this thread has opened than it has closed.
    #[cfg(debug_assertions)]
    pub fn count() -> isize {
        OPEN_COUNT.get()
    }
}

#[cfg(debug_assertions)]
impl Drop for OpenFile {
    fn drop(&mut self) {
        OPEN_COUNT.set(OPEN_COUNT.get() - 1);
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for OpenFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}
