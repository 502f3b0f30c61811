//! The files of a pack that is a folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{MAX_ENTRIES, PackSize, folded, is_junk_file, leads_outside};
use crate::mods::OpenFile;
use crate::mods::location::read_up_to;

/// The exact name wins over one in another letter case.
pub fn find(root: &Path, file: &str) -> Option<PathBuf> {
    let step = |folder: PathBuf, name: &str| {
        let alike = || {
            let entries = fs::read_dir(&folder).ok()?.flatten().take(MAX_ENTRIES);
            let name = folded(name);
            entries.filter(|entry| folded(&entry.file_name().to_string_lossy()) == name).map(|entry| entry.path()).min()
        };
        Some(folder.join(name)).filter(|exact| exact.exists()).or_else(alike)
    };
    file.split('/').try_fold(root.to_owned(), step).filter(|path| path.is_file())
}

/// A file's path inside `root`, as the disk spells it. Unlike `find`, it gives the same answer on every system.
pub fn spelling_on_disk(root: &Path, file: &str) -> Option<String> {
    let mut parts: Vec<String> = Vec::new();
    for name in file.split('/') {
        let entries = fs::read_dir(root.join(parts.join("/"))).ok()?.flatten().take(MAX_ENTRIES);
        let wanted = folded(name);
        let alike = entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|it| folded(it) == wanted);
        parts.push(alike.min_by_key(|found| (found != name, found.clone()))?);
    }
    Some(parts.join("/"))
}

fn is_inside(path: &Path, root: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| root.canonicalize().is_ok_and(|root| real.starts_with(root)))
}

pub fn read(root: &Path, file: &str, limit: u64) -> io::Result<Vec<u8>> {
    let path = find(root, file).ok_or(io::ErrorKind::NotFound)?;
    if is_inside(&path, root) { read_up_to(OpenFile::open(path)?, limit) } else { Err(leads_outside(file)) }
}

fn check_link(link: &Path, name: &str, root: &Path) -> io::Result<()> {
    let refuse = |why| Err(io::Error::other(format!("'{name:.200}' is a link {why}")));
    match link.canonicalize() {
        Err(_) => refuse("that leads nowhere"),
        Ok(_) if !is_inside(link, root) => Err(leads_outside(name)),
        Ok(target) if link.parent().is_some_and(|folder| is_inside(folder, &target)) => {
            refuse("to a folder that it is in")
        }
        Ok(_) => Ok(()),
    }
}

pub fn list(root: &Path) -> io::Result<Vec<String>> {
    let mut folders = vec![String::new()];
    let mut files = Vec::new();
    let mut size = PackSize::default();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            size.add_entry()?;
            let entry = entry?;
            let path = entry.path();
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_junk_file(&name) {
                continue;
            }
            let name = format!("{folder}{name}");
            if entry.file_type()?.is_symlink() {
                check_link(&path, &name, root)?;
            }
            // Links to folders are followed too. The limit on entries ends a cycle of several links.
            let found = path.metadata()?;
            if found.is_dir() {
                folders.push(name + "/");
            } else if found.is_file() {
                size.add_file(found.len())?;
                files.push(name);
            }
        }
    }
    files.sort();
    Ok(files)
}
