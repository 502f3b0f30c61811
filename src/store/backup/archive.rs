//! A backup as a file: a zip of the player's folder. `docs/formats.md` describes it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

use serde::Deserialize;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::store::files::{cannot_write, io_reason, read_within, require_regular, write_atomically};

pub const BACKUP_ENDING: &str = "pillbox";
const VERSION: u64 = 1;
const MANIFEST: &str = "pillbox-backup.json";
const NOT_A_BACKUP: &str = "it is not a Pillbox backup, or it is cut short";
const PREFIX: &str = "folder/";
/// The limit for all the files together, unpacked, in bytes.
pub const SIZE_LIMIT: u64 = 1 << 30;
const MAX_FILES: usize = 50_000;
/// The limit on nested folders, which also ends a cycle of symbolic links.
const MAX_DEPTH: usize = 16;
/// `online` holds keys and tickets, which must not leave the machine.
const LEFT_OUT: [&str; 3] = ["removed", "online", "backups"];

/// The contents of files, by their paths in the player's folder. The paths use `/` on every system.
pub type BackupFiles = BTreeMap<String, Vec<u8>>;

#[derive(Deserialize)]
struct Manifest {
    version: u64,
}

/// Checks the content as well as the name, since a browser may add `.zip` to a download.
pub fn is_backup(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(BACKUP_ENDING))
        || open(path).is_ok_and(|zip| zip.index_for_name(MANIFEST).is_some())
}

/// Returns true if a backup may hold this path. No path that passes can lead out of the folder, on any system.
fn belongs_in_backup(path: &str) -> bool {
    let forbidden: &[char] = if cfg!(windows) { &['\\', '\0', ':'] } else { &['\\', '\0'] };
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(forbidden);
    let top = path.split('/').next().unwrap_or_default().trim_end_matches(['.', ' ']);
    let ending = Path::new(path).extension().unwrap_or_default();
    let is_left_out = LEFT_OUT.iter().any(|folder| top.eq_ignore_ascii_case(folder))
        || ["lock", BACKUP_ENDING].iter().any(|left_out| ending.eq_ignore_ascii_case(left_out));
    path.split('/').all(is_plain) && path.split('/').count() <= MAX_DEPTH && !is_left_out
}

fn too_large() -> String {
    format!("it is over the limit of {MAX_FILES} files or {} GiB", SIZE_LIMIT >> 30)
}

/// Reads the files at or under `path` in the player's folder that a backup holds. An empty path is the whole folder.
pub fn read_folder(home: &Path, path: &str) -> Result<BackupFiles, String> {
    let mut files = BackupFiles::new();
    let mut bytes_left = SIZE_LIMIT;
    let mut waiting = vec![path.to_owned()];
    let mut visits = 0;
    while let Some(path) = waiting.pop() {
        let place = home.join(&path);
        let cannot_read = |error: io::Error| format!("cannot read '{}': {}", place.display(), io_reason(&error));
        visits += 1;
        if files.len() == MAX_FILES || visits > 4 * MAX_FILES {
            return Err(format!("cannot back up '{}': {}", home.display(), too_large()));
        }
        if place.is_dir() {
            for entry in fs::read_dir(&place).map_err(cannot_read)? {
                let name = entry.map_err(cannot_read)?.file_name();
                let inner = format!("{path}/{}", name.to_string_lossy()).trim_start_matches('/').to_owned();
                if !belongs_in_backup(&inner) {
                    continue;
                }
                if name.to_str().is_none() {
                    return Err(format!("cannot back up '{inner}': its name is not UTF-8; rename it"));
                }
                waiting.push(inner);
            }
        } else if place.is_file() {
            match read_within(&place, bytes_left) {
                Ok(bytes) => {
                    bytes_left -= bytes.len() as u64;
                    files.insert(path, bytes);
                }
                // Another copy of the game has just removed it.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                    return Err(format!("cannot back up '{}': {}", home.display(), too_large()));
                }
                Err(error) => return Err(cannot_read(error)),
            }
        }
    }
    Ok(files)
}

pub fn write(home: &Path, file: &Path) -> Result<(), String> {
    let files = read_folder(home, "")?;
    write_atomically(file, |out| out.write_all(&to_zip(&files)?)).map_err(|error| cannot_write(file, &error))
}

pub fn to_zip(files: &BackupFiles) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(MANIFEST, SimpleFileOptions::default())?;
    writeln!(zip, "{}", serde_json::json!({ "version": VERSION }))?;
    for (path, bytes) in files {
        // These are compressed already, and the page would stop for seconds to do it again.
        let is_packed =
            [".replay", ".game", ".zip", ".gif", ".png", ".ogg"].iter().any(|ending| path.ends_with(ending));
        let method = if is_packed { zip::CompressionMethod::Stored } else { zip::CompressionMethod::Deflated };
        zip.start_file(format!("{PREFIX}{path}"), SimpleFileOptions::default().compression_method(method))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, String> {
    let file = require_regular(path).and_then(|()| File::open(path)).map_err(|error| io_reason(&error))?;
    ZipArchive::new(BufReader::new(file)).map_err(|_| NOT_A_BACKUP.into())
}

/// Reads the whole backup, so that damage is found before anything is restored.
pub fn read(path: &Path) -> Result<BackupFiles, String> {
    let mut zip = open(path)?;
    let manifest = zip.by_name(MANIFEST).map_err(|_| NOT_A_BACKUP)?;
    match serde_json::from_reader(manifest.take(4096)) {
        Ok(Manifest { version: VERSION }) => {}
        Ok(Manifest { version }) if version > VERSION => {
            return Err(format!(
                "it has format version {version}, and this Pillbox reads up to {VERSION}: get a newer Pillbox"
            ));
        }
        _ => return Err("it is damaged: its version cannot be read".into()),
    }
    if zip.len() > MAX_FILES + 1 {
        return Err(too_large());
    }
    let mut files = BackupFiles::new();
    let mut bytes_left = SIZE_LIMIT;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| format!("it is damaged: {error}"))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let Some(path) = name.strip_prefix(PREFIX).filter(|path| entry.is_file() && belongs_in_backup(path)) else {
            continue;
        };
        let mut bytes = Vec::new();
        entry
            .take(bytes_left + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| format!("its '{path:.200}' is damaged: {error}"))?;
        bytes_left = bytes_left.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.insert(path.into(), bytes);
    }
    Ok(files)
}
