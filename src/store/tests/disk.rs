//! A disk that fills up, for tests. A kill looks the same to the disk: some writes are made, and then no more.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Folders, and how many more files can be written in each.
static ROOM: Mutex<Vec<(PathBuf, usize)>> = Mutex::new(Vec::new());

/// `None` is room without a limit.
pub fn set_room(folder: &Path, writes: Option<usize>) {
    let folder = folder.canonicalize().unwrap();
    let mut room = ROOM.lock().unwrap();
    room.retain(|(limited, _)| *limited != folder);
    room.extend(writes.map(|writes| (folder, writes)));
}

pub fn spend_write(folder: &Path) -> io::Result<()> {
    let folder = folder.canonicalize()?;
    match ROOM.lock().unwrap().iter_mut().find(|(limited, _)| folder.starts_with(limited)) {
        Some((_, 0)) => return Err(io::ErrorKind::StorageFull.into()),
        Some((_, writes)) => *writes -= 1,
        None => {}
    }
    Ok(())
}
