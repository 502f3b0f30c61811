//! Where two copies of the game keep their files: one shared folder, or a folder for each tab as in the page.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::app::tests::quest::{self, files_in};
use crate::store::Claims;
use crate::store::tests::disk;

pub const COPIES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Window,
    /// Each tab has files of its own, with no locks and no writer thread. They are copied to the browser's storage, and
    /// from there to the other tab, only between steps.
    Page,
}

pub struct TestStorage {
    pub platform: Platform,
    /// The persistent storage: the player's folder, or the browser's storage.
    folder: TempDir,
    tabs: [(TempDir, Claims); COPIES],
    /// How many more files can be written, if there is a limit.
    room: Option<usize>,
}

impl TestStorage {
    pub fn new(platform: Platform) -> TestStorage {
        let folder = quest::home();
        fs::write(folder.path().join("settings.toml"), "[online]\nrelays = \"none\"\nlocal_network = false\n").unwrap();
        let tabs = std::array::from_fn(|_| (TempDir::new().unwrap(), Claims::without_locks()));
        TestStorage { platform, folder, tabs, room: None }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn home(&self, copy: usize) -> &Path {
        match self.platform {
            Platform::Window => self.folder(),
            Platform::Page => self.tabs[copy].0.path(),
        }
    }

    /// For a copy that is starting.
    pub fn open(&self, copy: usize) -> (PathBuf, Claims) {
        let claims = match self.platform {
            Platform::Window => Claims::default(),
            Platform::Page => self.tabs[copy].1.clone(),
        };
        (self.home(copy).to_owned(), claims)
    }

    /// Call this after a copy has acted.
    pub fn synchronise(&self, copy: usize) {
        if self.platform == Platform::Window {
            return;
        }
        // A tab that has never been open has nothing to store.
        if self.home(copy).join("quest.lua").exists() {
            mirror(self.home(copy), self.folder());
        }
        for tab in 0..COPIES {
            mirror(self.folder(), self.home(tab));
            self.tabs[tab].1.set_held_elsewhere(self.tabs[1 - tab].1.held());
        }
    }

    pub fn room(&self) -> Option<usize> {
        self.room
    }

    pub fn has_room(&self) -> bool {
        self.room.is_none()
    }

    pub fn set_room(&mut self, room: Option<usize>) {
        self.room = room;
        for copy in 0..COPIES {
            disk::set_room(self.home(copy), room);
        }
    }

    pub fn without_room(&self, copy: usize, action: impl FnOnce()) {
        disk::set_room(self.home(copy), Some(0));
        action();
        disk::set_room(self.home(copy), self.room);
    }

    /// Another program takes a lock in `saved/`. No program can do that to the page.
    pub fn hold_lock(&self, name: &str) -> Option<File> {
        let lock = File::create(self.folder().join("saved").join(name)).ok()?;
        if self.platform != Platform::Window {
            return None;
        }
        lock.lock().unwrap();
        Some(lock)
    }
}

/// Makes `to` hold what `from` holds, with the same times.
fn mirror(from: &Path, to: &Path) {
    let stamp = |path: &Path| path.metadata().ok().map(|file| (file.modified().unwrap(), file.len()));
    for file in files_in(to).into_iter().filter(|file| !from.join(file).exists()) {
        fs::remove_file(to.join(file)).unwrap();
    }
    for file in files_in(from) {
        let source = from.join(&file);
        let target = to.join(&file);
        if let Some((modified, _)) = stamp(&source).filter(|&source| Some(source) != stamp(&target)) {
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(source, &target).unwrap();
            File::options().write(true).open(target).unwrap().set_modified(modified).unwrap();
        }
    }
}
