use crate::app::web::merge::merge;
use crate::store::puzzles::{Puzzle, PuzzlePack};

#[test]
fn settings_keep_both_tabs_changes_and_their_comments() {
    let base = "# Mine\nmuted = false\nskin = 'a'\n[sound]\nmusic = 5\neffects = 5\n";
    let ours = "# Mine\nmuted = true\n[sound]\nmusic = 1\neffects = 5\n";
    let theirs = "# Mine\nmuted = false\nskin = 'a'\n[sound]\nmusic = 5\neffects = 9\n";
    let both = "# Mine\nmuted = true\n[sound]\nmusic = 1\neffects = 9\n";
    assert_eq!(merge("settings.toml", base, ours, theirs).unwrap(), both);
}

#[test]
fn choices_merge_by_key_and_assisted_deals_add_up() {
    let merged = merge("choices.json", r#"{"a":[1],"b":1,"c":1}"#, r#"{"a":[2],"b":1}"#, r#"{"a":[3],"b":2,"c":1}"#);
    assert_eq!(merged.unwrap().trim(), r#"{"a":[2],"b":2}"#);
    let merged = merge("assisted.json", "", r#"{"deals":[["a",1]]}"#, r#"{"deals":[["b",2]]}"#);
    assert_eq!(merged.unwrap().trim(), r#"{"deals":[["b",2],["a",1]]}"#);
}

#[test]
fn damaged_files_and_other_versions_are_not_merged() {
    assert_eq!(merge("choices.json", "", r#"{"version":1}"#, r#"{"version":2}"#), None);
    assert_eq!(merge("choices.json", "", "{}", "["), None);
    assert_eq!(merge("settings.toml", "", "a = 1", "a ="), None);
}

#[test]
fn puzzles_that_either_tab_added_stay_and_one_that_was_deleted_goes() {
    let listing = |names: &[&str]| {
        let home = tempfile::TempDir::new().unwrap();
        let mut pack = PuzzlePack::in_home(home.path());
        for &name in names {
            pack.save(None, &Puzzle { name: name.into(), ..Puzzle::blank() }, &|_| ()).unwrap();
        }
        std::fs::read_to_string(pack.file()).unwrap()
    };
    let merged = merge("puzzles.lua", &listing(&["a", "b"]), &listing(&["b", "ours"]), &listing(&["a", "b", "theirs"]));
    assert_eq!(merged.unwrap(), listing(&["b", "ours", "theirs"]));
}
