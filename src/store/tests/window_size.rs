use std::fs;

use super::only_warning;
use crate::store::json_file::JsonFormat;
use crate::store::window_size::{FILE, WindowSize};

const SIZE: WindowSize = WindowSize { width: 901, height: 507 };

#[test]
fn the_first_version_is_read() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(FILE), r#"{"version":1,"width":901,"height":507}"#).unwrap();
    assert_eq!(WindowSize::load(home.path()), Some(SIZE));
}

#[test]
fn a_damaged_or_huge_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let huge = " ".repeat(WindowSize::SIZE_LIMIT as usize) + r#"{"version":1,"width":5,"height":5}"#;
    let negative = r#"{"version":1,"width":-5,"height":5}"#;
    let newer = r#"{"version":2,"width":5,"height":5}"#;
    for text in ["", "[", "7", negative, &huge, newer] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(FILE), text).unwrap();
        assert_eq!(WindowSize::load(home.path()), None, "{text}");
        let message = only_warning(|warn| SIZE.save(home.path(), warn));
        let (expected, kept_as) =
            if text == newer { ("newer Pillbox", FILE) } else { ("set aside", "window.json.damaged") };
        assert!(message.contains(expected), "{message}");
        assert_eq!(fs::read_to_string(home.path().join(kept_as)).unwrap(), text);
        assert_eq!(WindowSize::load(home.path()), (text != newer).then_some(SIZE), "{text}");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_blocks_neither_reading_nor_writing() {
    let home = tempfile::tempdir().unwrap();
    assert!(std::process::Command::new("mkfifo").arg(home.path().join(FILE)).status().unwrap().success());
    assert_eq!(WindowSize::load(home.path()), None);
    assert!(only_warning(|warn| SIZE.save(home.path(), warn)).contains(FILE));
}
