//! One file in the player's folder, in any format. This implements [the store's policy](super).

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs, io};

use super::files::{folder_of, io_reason, read_within, rename, require_regular, write_atomically};
use super::lock::FileLock;

/// Why a stored file cannot be read or changed.
#[derive(Debug)]
pub enum FileError {
    /// The content cannot be parsed, for this reason.
    Damaged(String),
    /// The file has a version that only a newer Pillbox knows.
    Newer,
    Io(io::Error),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        FileError::Io(error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FileError::Damaged(why) => write!(out, "it is damaged ({why:.100})"),
            FileError::Newer => write!(out, "it is from a newer Pillbox, and is left as it is"),
            FileError::Io(error) => write!(out, "{}", io_reason(error)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct StoredFile {
    pub path: PathBuf,
    /// In bytes.
    size_limit: u64,
    lock_path: PathBuf,
}

impl StoredFile {
    /// The lock of `NAME.ENDING` is `NAME.lock`.
    pub fn new(path: PathBuf, size_limit: u64) -> StoredFile {
        StoredFile { lock_path: path.with_extension("lock"), path, size_limit }
    }

    /// Uses another name for the lock, in the same folder.
    pub fn with_lock_name(self, name: &str) -> StoredFile {
        StoredFile { lock_path: self.path.with_file_name(name), ..self }
    }

    /// Reads the file, and changes nothing on the disk. Returns `None` if the file is missing.
    pub fn peek<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T, FileError>) -> Result<Option<T>, FileError> {
        match read_within(&self.path, self.size_limit) {
            Ok(bytes) => parse(&bytes).map(Some),
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound => Ok(None),
                io::ErrorKind::FileTooLarge => Err(FileError::Damaged(error.to_string())),
                _ => Err(FileError::Io(error)),
            },
        }
    }

    /// Reads the file, and sets it aside if it is damaged. Returns `None` if the file is missing or was set aside.
    pub fn load<T>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T, FileError>,
        warn: &dyn Fn(String),
    ) -> Result<Option<T>, FileError> {
        match self.peek(parse) {
            Err(FileError::Damaged(why)) => {
                self.set_aside(&why, warn)?;
                Ok(None)
            }
            result => result,
        }
    }

    /// As [`StoredFile::load`], but an error becomes a warning and `None`.
    pub fn load_or_warn<T>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T, FileError>,
        warn: &dyn Fn(String),
    ) -> Option<T> {
        self.load(parse, warn).unwrap_or_else(|error| {
            warn(self.cannot_read(&error));
            None
        })
    }

    /// Renames a damaged file and warns the player. If this fails, the caller must not write the file.
    pub fn set_aside(&self, why: &str, warn: &dyn Fn(String)) -> Result<(), FileError> {
        match rename_as_damaged(&self.path) {
            Ok(aside) => {
                let name = self.path.file_name().unwrap_or_default().display();
                warn(format!("{name} is damaged ({why:.100}), and is set aside as '{}'", aside.display()));
                Ok(())
            }
            // Another copy of Pillbox has just set it aside.
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => {
                let message = format!("it is damaged ({why:.100}), and cannot be set aside: {}", io_reason(&error));
                Err(io::Error::other(message).into())
            }
        }
    }

    /// No other copy of Pillbox changes the file until the result is dropped.
    pub fn lock(&self, timeout: Duration) -> io::Result<FileLock> {
        fs::create_dir_all(folder_of(&self.path))?;
        FileLock::acquire(&self.lock_path, timeout)
    }

    /// Replaces the file. The caller holds its lock, and has read it since taking that.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        require_regular(&self.path)?;
        write_atomically(&self.path, |out| out.write_all(bytes))
    }

    pub fn cannot_read(&self, error: &FileError) -> String {
        format!("cannot read '{}': {error}", self.path.display())
    }

    pub fn cannot_write(&self, error: &FileError) -> String {
        format!("cannot write '{}': {error}", self.path.display())
    }
}

/// Moves a file to a free name, such as `settings.toml.damaged-2`, and returns that name.
fn rename_as_damaged(path: &Path) -> io::Result<PathBuf> {
    for copy in 1.. {
        let aside = path.with_added_extension(if copy == 1 { "damaged".into() } else { format!("damaged-{copy}") });
        // An empty file reserves the name first, because a rename would replace an earlier damaged file.
        match fs::File::create_new(&aside) {
            Ok(placeholder) => drop(placeholder),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            Err(error) => return Err(error),
        }
        if let Err(error) = rename(path, &aside) {
            let _ = fs::remove_file(&aside);
            return Err(error);
        }
        return Ok(aside);
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
