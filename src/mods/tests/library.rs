use std::fs;

use crate::mods::library::{Kind, Library};

#[test]
fn a_snapshot_lists_a_folder_once() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(Some(home.path().into()));
    let snapshot = library.snapshot();
    let found = |name| [&library, &snapshot.unread()].map(|library| library.installed(Kind::Mode, name).is_some());
    fs::write(home.path().join("a.LUA"), "").unwrap();
    assert_eq!(found("a"), [true, true]);
    fs::write(home.path().join("b.lua"), "").unwrap();
    assert_eq!(found("b"), [true, false]);
}
