mod folders;
mod zips;

use std::io;

use super::{Pack, SIZE_LIMIT};

/// Every file's path and text.
fn contents(pack: &Pack) -> io::Result<Vec<(String, String)>> {
    let mut files = pack.open()?;
    let paths = files.list()?;
    let read = |path: String| files.read(&path, SIZE_LIMIT).map(|bytes| (path, String::from_utf8_lossy(&bytes).into()));
    paths.into_iter().map(read).collect()
}

fn text(pack: &Pack, file: &str) -> String {
    String::from_utf8(pack.open().unwrap().read(file, SIZE_LIMIT).unwrap()).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: io::Result<T>, why: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(why), "{why:?} is not in {message:?}");
}

/// Names as a script asks for them and as they are stored, in a pack whose every file holds its own name.
const SPELLINGS: [(&str, &str); 4] = [
    ("art/gem.png", "Art/GEM.PNG"),
    ("caf\u{e9}.wav", "Cafe\u{301}.wav"),
    ("twin.png", "twin.png"),
    ("Twin.png", "Twin.png"),
];

#[test]
fn a_path_in_a_script_has_one_form_and_stays_inside() {
    for path in ["art/gem.png", "./art/gem.png", r"art\gem.png", r".\art\.\gem.png"] {
        assert_eq!(super::inner_path(path).as_deref(), Some("art/gem.png"));
    }
    for path in ["", ".", "../gem.png", r"art\..\..\gem.png", "/gem.png", r"C:\gem.png", ".git/config", "gem\0.png"] {
        assert_eq!(super::inner_path(path), None, "{path}");
    }
}
