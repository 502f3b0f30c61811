use std::cell::RefCell;
use std::fs;

use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use crate::engine::tests::seeded;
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
fn copies_that_run_at_once_keep_each_others_changes() {
    let home = TempDir::new().unwrap();
    let (file, before) = (SavedFile::of(home.path(), "gems"), saved(json!({"old": 1, "stars": {}})));
    file.change(&Saved::default(), &before, &never).unwrap();
    std::thread::scope(|scope| {
        for copy in 1..=8 {
            let (file, before) = (&file, &before);
            scope.spawn(move || {
                file.change(before, &saved(json!({"stars": {format!("[{copy}]"): 3}})), &never).unwrap()
            });
        }
    });
    let stars: serde_json::Map<_, _> = (1..=8).map(|copy| (format!("[{copy}]"), json!(3))).collect();
    assert_eq!(file.read(&never), saved(json!({ "stars": stars })));
}

#[test]
fn a_newer_versions_file_is_left_alone() {
    let (home, newer) = (TempDir::new().unwrap(), r#"{"version":2,"saved":[]}"#);
    let file = SavedFile::of(home.path(), "gems");
    fs::create_dir(home.path().join("saved")).unwrap();
    fs::write(&file.path, newer).unwrap();
    assert!(file.change(&Saved::default(), &saved(json!({"a": 1})), &never).unwrap_err().contains("newer Pillbox"));
    assert_eq!(fs::read_to_string(&file.path).unwrap(), newer);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_file_is_read_or_set_aside_whole(place: prop::sample::Index, byte: u8, cut: bool) {
        let home = TempDir::new().unwrap();
        let file = SavedFile::of(home.path(), "gems");
        file.change(&Saved::default(), &saved(json!({"[1]": 3, "best": {"time": 9.5, "by": "é"}})), &never).unwrap();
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
