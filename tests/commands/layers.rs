//! Checks the imports of each folder of `src` against the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder, and the folders that it may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("engine", &[]),
    ("ai", &["engine"]),
    ("lua", &["engine"]),
    ("mods", &["engine", "lua"]),
    ("script", &["engine", "ai", "lua", "mods"]),
    ("round", &["engine", "ai", "lua", "mods", "script"]),
    ("replay", &["engine", "ai", "lua", "mods", "script", "round"]),
    ("render", &["engine"]),
    ("store", &["engine", "ai", "lua", "mods", "script", "round", "replay"]),
    ("scenario", &["engine", "ai", "lua", "mods", "script", "round", "replay", "render", "store"]),
    ("debug", &["engine", "ai", "lua", "mods", "script", "round", "replay", "store"]),
    ("net", &["engine", "ai", "lua", "mods", "script", "round", "replay", "store"]),
    (
        "app",
        &["engine", "ai", "lua", "mods", "script", "round", "replay", "render", "store", "scenario", "debug", "net"],
    ),
    (
        "cli",
        &[
            "engine", "ai", "lua", "mods", "script", "round", "replay", "render", "store", "scenario", "debug", "net",
            "app",
        ],
    ),
];

/// These two know nothing of bottles, so they may take only these names from the engine.
const LIMITED_USERS_OF_ENGINE: [&str; 2] = ["lua", "mods"];
const GENERAL_PARTS_OF_ENGINE: [&str; 3] = ["Digest", "Random", "sort_by_key"];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The Rust files in a folder, with their text. Tests may use any layer, so they are left out.
fn files_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            files.extend(files_in(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            files.push((path, code.join("\n")));
        }
    }
    files
}

/// The names that directly follow each `prefix`, including each name of a list in braces.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let first_word = |text: &str| text.trim().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
    let mut names: Vec<String> = Vec::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list.split(';').next().unwrap().split(',').map(first_word)),
            None => names.push(first_word(rest)),
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn every_folder_has_a_layer() {
    for entry in fs::read_dir(source()).unwrap() {
        let path = entry.unwrap().path();
        assert!(!path.is_dir() || LAYERS.iter().any(|(folder, _)| path.ends_with(folder)), "{}", path.display());
    }
}

#[test]
fn no_folder_uses_one_above_it() {
    for (folder, allowed) in LAYERS {
        for (path, code) in files_in(&source().join(folder)) {
            for used in names_after("crate::", &code) {
                assert!(used == *folder || allowed.contains(&&*used), "{} may not use crate::{used}", path.display());
            }
        }
    }
}

#[test]
fn lua_and_mods_know_nothing_of_bottles() {
    for folder in LIMITED_USERS_OF_ENGINE {
        for (path, code) in files_in(&source().join(folder)) {
            for used in names_after("crate::engine::", &code) {
                assert!(GENERAL_PARTS_OF_ENGINE.contains(&&*used), "{} may not use engine::{used}", path.display());
            }
        }
    }
}

#[test]
fn imports_are_found_in_every_spelling() {
    let code = "use crate::app::ui;\nuse crate::{\n    net::Code,\n    store,\n};\nlet it = crate::cli::run();";
    assert_eq!(names_after("crate::", code), ["app", "net", "store", "cli"]);
}

/// Returns the modules of `app/screens` that some code names. `depth` counts the `super`s that lead to that folder.
fn screens_named_in(code: &str, depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    for prefix in ["screens::", &"super::".repeat(depth)] {
        names.extend(names_after(prefix, code));
        // A glob would bring in every screen unnamed.
        if code.contains(&format!("{prefix}*")) {
            names.push("*".into());
        }
    }
    names
}

#[test]
fn no_screen_names_another() {
    let folder = source().join("app/screens");
    for (path, code) in files_in(&folder) {
        let inner = path.strip_prefix(&folder).unwrap();
        if inner == Path::new("mod.rs") || inner == Path::new("routes.rs") {
            continue;
        }
        let own = Path::new(inner.iter().next().unwrap()).file_stem().unwrap();
        let depth = inner.iter().count() - usize::from(inner.ends_with("mod.rs"));
        for name in screens_named_in(&code, depth) {
            assert!(*name == *own, "{} may not use screens::{name}: return a Route", path.display());
        }
    }
}

#[test]
fn the_parts_of_screens_know_no_screen() {
    for folder in ["ui", "game", "input", "sound"] {
        for (path, code) in files_in(&source().join("app").join(folder)) {
            for used in [names_after("app::", &code), names_after("super::", &code)].concat() {
                assert!(used != "screens" && used != "navigator", "{} may not use app::{used}", path.display());
            }
        }
    }
}

#[test]
fn screens_are_found_in_every_spelling() {
    let code =
        "use crate::app::screens::{play, title};\nuse super::super::viewer;\nuse super::own;\nuse super::super::*;";
    assert_eq!(screens_named_in(code, 2), ["play", "title", "viewer", "*"]);
}
