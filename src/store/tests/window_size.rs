use std::fs;

use crate::store::window_size::{FILE, MAX_BYTES, WindowSize};

const SIZE: WindowSize = WindowSize { width: 901, height: 507 };

#[test]
fn the_first_version_is_read() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(FILE), r#"{"version":1,"width":901,"height":507}"#).unwrap();
    assert_eq!(WindowSize::load(home.path()), Some(SIZE));
}

#[test]
fn a_damaged_or_huge_file_is_replaced_and_a_newer_one_is_not() {
    let huge = " ".repeat(MAX_BYTES as usize) + r#"{"version":1,"width":5,"height":5}"#;
    let negative = r#"{"version":1,"width":-5,"height":5}"#;
    let newer = r#"{"version":2,"width":5,"height":5}"#;
    for text in ["", "[", "7", negative, &huge, newer] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(FILE), text).unwrap();
        assert_eq!(WindowSize::load(home.path()), None, "{text}");
        SIZE.save(home.path()).unwrap();
        assert_eq!(WindowSize::load(home.path()), (text != newer).then_some(SIZE), "{text}");
    }
}

#[test]
#[cfg(unix)]
fn a_fifo_holds_up_neither_reading_nor_writing() {
    let home = tempfile::tempdir().unwrap();
    assert!(std::process::Command::new("mkfifo").arg(home.path().join(FILE)).status().unwrap().success());
    assert_eq!(WindowSize::load(home.path()), None);
    assert!(SIZE.save(home.path()).unwrap_err().contains(FILE));
}
