use std::cell::RefCell;
use std::fs;
use std::time::Duration;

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

fn write(file: &SavedFile, entries: serde_json::Value) -> Result<(), String> {
    file.edit(Duration::ZERO, &no_warning, |contents| contents.saved = saved(entries))
}

fn no_warning(warning: String) {
    panic!("{warning}");
}

#[test]
fn version_1_is_read() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("saved")).unwrap();
    fs::write(home.path().join("saved/own-gems.json"), r#"{"version":1,"saved":{"[1]":3,"best":{"time":9.5}}}"#)
        .unwrap();
    for request in ["gems", "downloads/gems.zip", "gems.lua"] {
        assert_eq!(
            SavedFile::of(home.path(), request).read(&no_warning),
            saved(json!({"[1]": 3, "best": {"time": 9.5}}))
        );
    }
}

#[test]
fn modes_with_similar_names_have_different_files() {
    let paths = ["puzzle", "puzzle.lua", "Puzzle", "a b", "a_b", "a-b"]
        .map(|name| SavedFile::of("".as_ref(), name).path().to_owned());
    let names: std::collections::BTreeSet<_> = paths.iter().map(|path| path.to_str().unwrap().to_lowercase()).collect();
    assert_eq!(names.len(), paths.len());
}

#[test]
fn a_packs_file_is_named_by_its_id_or_top_folder_unless_the_zips_name_already_has_progress() {
    let folder_of_packs = TempDir::new().unwrap();
    let home = folder_of_packs.path().join("home");
    let file_of =
        |path: &str| SavedFile::of(&home, folder_of_packs.path().join(path).to_str().unwrap()).path().to_owned();
    let zip = |folder: &str, init: &str, name: &str| {
        fs::create_dir_all(folder_of_packs.path().join(folder)).unwrap();
        fs::write(folder_of_packs.path().join(folder).join("init.lua"), init).unwrap();
        let zipped = Pack::Folder(folder_of_packs.path().join(folder)).zip(&["init.lua".into()]).unwrap();
        fs::write(folder_of_packs.path().join(name), zipped.bytes).unwrap();
    };
    zip("orchard", "return {}", "first.zip");
    zip("fruit", "return { id = 'orchard' }", "second.zip");
    for path in ["orchard", "first.zip", "fruit", "fruit/init.lua", "second.zip"] {
        assert_eq!(file_of(path), home.join("saved/own-orchard.json"), "{path}");
    }
    assert_eq!(SavedFile::of_loaded(&home, "gone.zip", "orchard").path(), home.join("saved/own-orchard.json"));

    fs::create_dir_all(home.join("saved")).unwrap();
    fs::write(home.join("saved/own-first.json"), r#"{"version":1,"saved":{}}"#).unwrap();
    assert_eq!(file_of("first.zip"), home.join("saved/own-first.json"));
    fs::copy(folder_of_packs.path().join("second.zip"), home.join("kept.zip")).unwrap();
    assert_eq!(SavedFile::of(&home, "kept").path(), home.join("saved/own-kept.json"));
}

#[test]
fn a_newer_versions_file_is_left_alone() {
    let home = TempDir::new().unwrap();
    let newer = r#"{"version":2,"saved":[]}"#;
    let file = SavedFile::of(home.path(), "gems");
    fs::create_dir(home.path().join("saved")).unwrap();
    fs::write(file.path(), newer).unwrap();
    assert!(write(&file, json!({"a": 1})).unwrap_err().contains("newer Pillbox"));
    assert_eq!(fs::read_to_string(file.path()).unwrap(), newer);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_file_is_read_or_set_aside_whole(place: prop::sample::Index, byte: u8, cut: bool) {
        let home = TempDir::new().unwrap();
        let file = SavedFile::of(home.path(), "gems");
        write(&file, json!({"[1]": 3, "best": {"time": 9.5, "by": "é"}})).unwrap();
        let mut bytes = fs::read(file.path()).unwrap();
        let place = place.index(bytes.len());
        if cut { bytes.truncate(place) } else { bytes[place] = byte }
        fs::write(file.path(), &bytes).unwrap();
        let warnings = RefCell::new(Vec::new());
        let read = file.read(&|text| warnings.borrow_mut().push(text));
        let kept = if file.path().exists() { file.path().to_owned() } else { file.path().with_added_extension("damaged") };
        prop_assert_eq!(fs::read(kept).unwrap(), bytes);
        prop_assert_eq!(read.is_empty(), warnings.borrow().len() == 1);
    }
}
