//! Reads and writes any file safely. A read has a size limit and never waits on a pipe. A write is atomic: a kill or a
//! full disk leaves the old content or the new, and never a part.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

pub use crate::mods::file_word;

/// Fails for a folder, a pipe or a device: opening or reading the last two may never end. A missing file passes.
pub fn require_regular(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        _ => Ok(()),
    }
}

/// Returns true if nothing is at `path`, for certain. Returns false if something hides the answer: a folder that cannot
/// be searched, a file in the place of a folder, or a link whose target has gone.
pub fn is_certainly_missing(path: &Path) -> bool {
    for ancestor in path.ancestors() {
        match fs::symlink_metadata(ancestor) {
            Ok(_) => return ancestor != path && ancestor.is_dir(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(_) => return false,
        }
    }
    true
}

/// Reads a whole regular file. A file of more than `limit` bytes fails as `FileTooLarge`.
pub fn read_within(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    require_regular(path)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let size = if limit < 1 << 20 { format!("{} KiB", limit >> 10) } else { format!("{} MiB", limit >> 20) };
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over {size}")));
    }
    Ok(bytes)
}

/// Replaces the file at `path` with what `fill` writes. It writes a temporary file and renames that.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write_boxed(path, Box::new(fill))
}

/// The box lets all callers share one copy of the code that writes.
type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

fn write_boxed(path: &Path, fill: Fill) -> io::Result<()> {
    // A rename would replace a link or a device. So a link is followed, and a device is written directly.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&mut File::options().write(true).open(path)?);
    }
    let temporary = write_temporary(folder_of(path), fill)?.into_temp_path();
    rename(&temporary, path)
}

/// As [`fs::rename`], but it waits for a file that is busy.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut retries = BusyRetries::new(cfg!(windows));
    loop {
        match fs::rename(from, to) {
            Err(error) if retries.wait_after(&error) => {}
            renamed => return renamed,
        }
    }
}

/// On Windows a rename fails while a virus scanner or an indexer has either file open, which they do for a moment after
/// every write. This waits for them, about half a second in all.
pub(super) struct BusyRetries {
    waits: std::ops::Range<u32>,
}

impl BusyRetries {
    /// Windows' codes for a denied access, a sharing violation and a lock violation.
    const BUSY: [i32; 3] = [5, 32, 33];

    pub fn new(is_windows: bool) -> BusyRetries {
        BusyRetries { waits: if is_windows { 0..9 } else { 0..0 } }
    }

    /// Returns true, after a wait, if the operation that gave this error should be tried again.
    pub fn wait_after(&mut self, error: &io::Error) -> bool {
        if !error.raw_os_error().is_some_and(|code| BusyRetries::BUSY.contains(&code)) {
            return false;
        }
        let Some(doublings) = self.waits.next() else { return false };
        std::thread::sleep(Duration::from_millis(1 << doublings));
        true
    }
}

/// Writes a hidden file in `folder` and flushes it to the disk. The file is deleted when the result is dropped.
pub fn write_temporary(
    folder: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    #[cfg(test)]
    super::tests::disk::spend_write(folder)?;
    let file = tempfile::Builder::new().prefix(".draft-").make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(file.as_file());
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    file.as_file().sync_all()?;
    Ok(file)
}

/// Renames a temporary file to `path`. Fails as `AlreadyExists` if that name is taken, and returns the file in the
/// error.
pub fn persist_new(mut temporary: NamedTempFile, path: &Path) -> Result<File, PersistError> {
    let mut retries = BusyRetries::new(cfg!(windows));
    loop {
        // `persist_noclobber` needs hard links. The web page has none, but it has no other process to race with either.
        let result = if cfg!(not(target_family = "wasm")) {
            temporary.persist_noclobber(path)
        } else if path.exists() {
            Err(PersistError { error: io::ErrorKind::AlreadyExists.into(), file: temporary })
        } else {
            temporary.persist(path)
        };
        match result {
            Err(failure) if retries.wait_after(&failure.error) => temporary = failure.file,
            result => return result,
        }
    }
}

/// The folder that holds `path`. Unlike [`Path::parent`], this returns `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fails if `path` cannot be written. A command calls this before its long work, so that the result is not lost.
pub fn check_destination(path: &Path) -> Result<(), String> {
    let tried = match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => write_temporary(folder_of(path), |_| Ok(())).map(drop),
    };
    tried.map_err(|error| cannot_write(path, &error))
}

/// The message for a failed write.
pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write '{}': {}", path.display(), io_reason(error))
}

/// The error's text without the system's error number, to follow a colon in a message.
pub fn io_reason(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        _ if error.kind() == io::ErrorKind::NotFound => "no such file or folder".into(),
        Some((reason, _)) => reason.trim_end_matches('.').to_lowercase(),
        None => text,
    }
}
