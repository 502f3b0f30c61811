use std::cell::RefCell;
use std::fs;

use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use crate::engine::tests::seeded;
use crate::mods::Pack;
use crate::script::Saved;
use crate::store::SavedFile;

fn saved(entries: serde_json::Value) -> Saved {
    serde_json::from_value(entries).unwrap()
}

fn never(warning: String) {
    panic!("{warning}");
}

#[test]
fn version_1_is_read() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("saved")).unwrap();
    fs::write(home.path().join("saved/own-gems.json"), r#"{"version":1,"saved":{"[1]":3,"best":{"time":9.5}}}"#)
        .unwrap();
    for request in ["gems", "downloads/gems.zip", "gems.lua"] {
        assert_eq!(SavedFile::of(home.path(), request).read(&never), saved(json!({"[1]": 3, "best": {"time": 9.5}})));
    }
}

#[test]
fn modes_of_like_names_have_their_own() {
    let paths =
        ["puzzle", "puzzle.lua", "Puzzle", "a b", "a_b", "a-b"].map(|name| SavedFile::of("".as_ref(), name).path);
    let names: std::collections::BTreeSet<_> = paths.iter().map(|path| path.to_str().unwrap().to_lowercase()).collect();
    assert_eq!(names.len(), paths.len());
}

#[test]
fn a_pack_goes_by_its_id_or_top_folder_unless_its_files_name_has_progress() {
    let desk = TempDir::new().unwrap();
    let home = desk.path().join("home");
    let file_of = |path: &str| SavedFile::of(&home, desk.path().join(path).to_str().unwrap()).path;
    let zip = |folder: &str, init: &str, name: &str| {
        fs::create_dir_all(desk.path().join(folder)).unwrap();
        fs::write(desk.path().join(folder).join("init.lua"), init).unwrap();
        let zipped = Pack::Folder(desk.path().join(folder)).zip(&["init.lua".into()]).unwrap();
        fs::write(desk.path().join(name), zipped.bytes).unwrap();
    };
    zip("orchard", "return {}", "first.zip");
    zip("fruit", "return { id = 'orchard' }", "second.zip");
    for path in ["orchard", "first.zip", "fruit", "fruit/init.lua", "second.zip"] {
        assert_eq!(file_of(path), home.join("saved/own-orchard.json"), "{path}");
    }
    assert_eq!(SavedFile::of_loaded(&home, "gone.zip", "orchard").path, home.join("saved/own-orchard.json"));

    fs::create_dir_all(home.join("saved")).unwrap();
    fs::write(home.join("saved/own-first.json"), r#"{"version":1,"saved":{}}"#).unwrap();
    assert_eq!(file_of("first.zip"), home.join("saved/own-first.json"));
    fs::copy(desk.path().join("second.zip"), home.join("kept.zip")).unwrap();
    assert_eq!(SavedFile::of(&home, "kept").path, home.join("saved/own-kept.json"));
}

#[test]
fn a_newer_versions_file_is_left_alone() {
    let (home, newer) = (TempDir::new().unwrap(), r#"{"version":2,"saved":[]}"#);
    let file = SavedFile::of(home.path(), "gems");
    fs::create_dir(home.path().join("saved")).unwrap();
    fs::write(&file.path, newer).unwrap();
    assert!(file.update(|_| saved(json!({"a": 1})), &never).unwrap_err().contains("newer Pillbox"));
    assert_eq!(fs::read_to_string(&file.path).unwrap(), newer);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_file_is_read_or_set_aside_whole(place: prop::sample::Index, byte: u8, cut: bool) {
        let home = TempDir::new().unwrap();
        let file = SavedFile::of(home.path(), "gems");
        file.update(|_| saved(json!({"[1]": 3, "best": {"time": 9.5, "by": "é"}})), &never).unwrap();
        let mut bytes = fs::read(&file.path).unwrap();
        let place = place.index(bytes.len());
        if cut { bytes.truncate(place) } else { bytes[place] = byte }
        fs::write(&file.path, &bytes).unwrap();
        let warnings = RefCell::new(Vec::new());
        let read = file.read(&|text| warnings.borrow_mut().push(text));
        let kept = if file.path.exists() { file.path.clone() } else { file.path.with_added_extension("damaged") };
        prop_assert_eq!(fs::read(kept).unwrap(), bytes);
        prop_assert_eq!(read.is_empty(), warnings.borrow().len() == 1);
    }
}
