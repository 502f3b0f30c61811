//! Reads files without waiting or filling the memory, and writes them so that a kill or a full disk leaves the old
//! content or the new, and never a part.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

pub use crate::mods::file_word;

/// Refuses a folder, and a pipe or a device, whose opening or reading may never end. A missing file passes.
pub fn require_regular(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        _ => Ok(()),
    }
}

/// All of a regular file. One of more than `limit` bytes fails as `FileTooLarge`.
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

/// Replaces the file at `path` with what `fill` writes.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write_boxed(path, Box::new(fill))
}

/// The box lets all callers share one copy of the code that writes.
type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

fn write_boxed(path: &Path, fill: Fill) -> io::Result<()> {
    // Renaming would replace a link or a device, not write to it.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&mut File::options().write(true).open(path)?);
    }
    let draft = draft(folder_of(path), fill)?.into_temp_path();
    rename(&draft, path)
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

/// A hidden file in `folder`, complete and on the disk, that goes again unless it is given a name.
pub fn draft(folder: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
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

/// Gives a draft a name, unless that is taken. A failure returns the draft.
pub fn name_draft(mut draft: NamedTempFile, path: &Path) -> Result<File, PersistError> {
    let mut retries = BusyRetries::new(cfg!(windows));
    loop {
        // A page's files have no hard links, and no other program to race with.
        let named = match cfg!(target_family = "wasm") {
            false => draft.persist_noclobber(path),
            true if path.exists() => Err(PersistError { error: io::ErrorKind::AlreadyExists.into(), file: draft }),
            true => draft.persist(path),
        };
        match named {
            Err(failure) if retries.wait_after(&failure.error) => draft = failure.file,
            named => return named,
        }
    }
}

/// Moves a damaged file to a name that nothing else has, such as `settings.toml.damaged-2`, and gives that name.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    for copy in 1.. {
        let aside = path.with_added_extension(if copy == 1 { "damaged".into() } else { format!("damaged-{copy}") });
        // The name is claimed first, since renaming replaces whatever has it.
        match File::create_new(&aside) {
            Ok(claim) => drop(claim),
            Err(taken) if taken.kind() == io::ErrorKind::AlreadyExists => continue,
            Err(error) => return Err(error),
        }
        rename(path, &aside).inspect_err(|_| drop(fs::remove_file(&aside)))?;
        return Ok(aside);
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Finds out before a game, and not after it, that its file cannot be written.
pub fn check_destination(path: &Path) -> Result<(), String> {
    let tried = match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => draft(folder_of(path), |_| Ok(())).map(drop),
    };
    tried.map_err(|error| cannot_write(path, &error))
}

/// How every failed write is told.
pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write '{}': {}", path.display(), plainly(error))
}

/// The reason alone, without the system's number.
pub fn plainly(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        _ if error.kind() == io::ErrorKind::NotFound => "no such file or folder".into(),
        Some((reason, _)) => reason.trim_end_matches('.').to_lowercase(),
        None => text,
    }
}
