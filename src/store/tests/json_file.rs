use std::cell::RefCell;
use std::fs;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::store::AssistedDeals;
use crate::store::json_file::{JsonFile, JsonFormat};
use crate::store::lock::FileLock;

#[derive(Default, Serialize, Deserialize)]
struct CounterJson {
    count: u32,
}

impl JsonFormat for CounterJson {
    const SIZE_LIMIT: u64 = 1024;
}

fn no_warning(warning: String) {
    panic!("{warning}");
}

fn counter(home: &TempDir) -> JsonFile<CounterJson> {
    JsonFile::at(home.path().join("counter.json"))
}

#[test]
fn copies_that_edit_at_once_lose_no_change() {
    let home = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..5 {
                    counter(&home).edit(Duration::from_secs(60), &no_warning, |json| json.count += 1).unwrap();
                }
            });
        }
    });
    assert_eq!(fs::read_to_string(counter(&home).path()).unwrap(), "{\"version\":1,\"count\":20}\n");
}

#[test]
fn a_locked_file_can_be_read_but_not_changed() {
    let home = TempDir::new().unwrap();
    let file = counter(&home);
    fs::write(file.path(), "\u{feff}{\"count\": 3}").unwrap();
    let _lock = FileLock::acquire(&home.path().join("counter.lock"), Duration::ZERO).unwrap();
    let error = file.edit(Duration::ZERO, &no_warning, |json| json.count = 0).unwrap_err();
    assert!(error.ends_with("another program has locked it"), "{error}");
    assert_eq!(file.load(&no_warning).unwrap().count, 3);
}

#[test]
fn a_damaged_file_is_set_aside_by_loading_but_not_by_peeking() {
    let home = TempDir::new().unwrap();
    let file = counter(&home);
    fs::write(file.path(), "{").unwrap();
    assert!(file.peek().is_none() && file.path().exists());
    let warnings = RefCell::new(Vec::new());
    assert_eq!(file.load(&|warning| warnings.borrow_mut().push(warning)).unwrap().count, 0);
    assert!(warnings.borrow()[0].starts_with("counter.json is damaged ("));
    assert_eq!(fs::read_to_string(home.path().join("counter.json.damaged")).unwrap(), "{");
}

#[test]
fn assisted_deals_overwrite_neither_a_damaged_file_nor_a_newer_one() {
    let cases = [("{", "set aside", "assisted.json.damaged"), (r#"{"version":2,"deals":7}"#, "newer", "assisted.json")];
    for (text, expected, kept_as) in cases {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("assisted.json"), text).unwrap();
        let mut deals = AssistedDeals::in_folder(Some(home.path()));
        assert!(super::only_warning(|warn| deals.add("default", 7, warn)).contains(expected));
        assert!(deals.contains("default", 7));
        assert_eq!(fs::read_to_string(home.path().join(kept_as)).unwrap(), text);
        assert_eq!(AssistedDeals::in_folder(Some(home.path())).contains("default", 7), text == "{");
    }
}
