//! The size that the player last gave the window.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{cannot_write, read_within, require_regular, write_whole};

const FILE: &str = "window.json";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 4096;

/// In the desktop's units, which are pixels at a scale factor of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
}

impl WindowSize {
    /// A damaged file is as good as none: nothing of worth is lost with it.
    pub fn load(home: &Path) -> Option<WindowSize> {
        let json = Some(read(&home.join(FILE))).filter(|json| json["version"] == VERSION)?;
        serde_json::from_value(json).ok()
    }

    /// Leaves a newer version's file alone.
    pub fn save(self, home: &Path) -> Result<(), String> {
        let path = home.join(FILE);
        if read(&path)["version"].as_u64() > Some(VERSION) {
            return Ok(());
        }
        let json = json!({ "version": VERSION, "width": self.width, "height": self.height });
        // Writing to a FIFO would wait for its other end.
        let ready = if path.exists() { require_regular(&path) } else { fs::create_dir_all(home) };
        ready.and_then(|()| write_whole(&path, |out| writeln!(out, "{json}"))).map_err(|why| cannot_write(&path, &why))
    }
}

/// Null if the file is missing or damaged.
fn read(path: &Path) -> Value {
    serde_json::from_slice(&read_within(path, MAX_BYTES).unwrap_or_default()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
