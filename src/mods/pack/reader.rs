//! A reader of a file that can be kept without keeping the file open.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::mods::OpenFile;

/// The file is opened at its first use. A clone starts closed, so its user must seek before reading.
#[derive(Debug)]
pub struct LazyFile {
    path: PathBuf,
    file: Option<BufReader<OpenFile>>,
}

impl LazyFile {
    pub fn new(path: &Path) -> LazyFile {
        LazyFile { path: path.to_owned(), file: None }
    }

    fn opened(&mut self) -> io::Result<&mut BufReader<OpenFile>> {
        let file = match self.file.take() {
            Some(file) => file,
            None => BufReader::new(OpenFile::open(&self.path)?),
        };
        Ok(self.file.insert(file))
    }
}

impl Clone for LazyFile {
    fn clone(&self) -> LazyFile {
        LazyFile::new(&self.path)
    }
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.opened()?.read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.opened()?.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.opened()?.stream_position()
    }
}
