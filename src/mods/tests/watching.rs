use std::fs::{self, File};
use std::time::SystemTime;

use crate::mods::{Library, Watch};

#[test]
fn a_save_with_the_same_size_and_time_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("draft.lua");
    let time = SystemTime::now();
    let save = |text: &str| {
        fs::write(&path, text).unwrap();
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    };
    save("return 1");
    let mut watch = Watch::default();
    assert!(watch.run(&Library::default(), |library| library.look_for(&path)));
    save("return 2");
    assert_eq!([watch.saved(), watch.saved(), watch.saved()], [false, true, false]);
}
