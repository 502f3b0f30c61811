use std::cell::Cell;
use std::fs;

use crate::store::choices::{Choices, ChoicesJson, ModeChoices};
use crate::store::json_file::JsonFormat;

fn seeded(seed: u32) -> ModeChoices {
    ModeChoices { seed: Some(seed), ..ModeChoices::default() }
}

#[test]
fn two_copies_keep_each_others_modes() {
    let home = tempfile::tempdir().unwrap();
    let no_warning = |warning| panic!("{warning}");
    let load = || Choices::load(Some(&home.path().join("new")), &no_warning);
    let (mut first, mut second) = (load(), load());
    first.remember("a", seeded(1), &no_warning);
    second.remember("b", seeded(2), &no_warning);
    assert_eq!((load().of("a"), load().of("b"), load().last_mode()), (seeded(1), seeded(2), "b"));
}

#[test]
fn a_file_past_the_limit_is_set_aside() {
    let home = tempfile::tempdir().unwrap();
    let warnings = Cell::new(0);
    let text = format!("{{\"mode\": \"a\"}}{}", " ".repeat(ChoicesJson::SIZE_LIMIT as usize));
    fs::write(home.path().join("choices.json"), &text).unwrap();
    let choices = Choices::load(Some(home.path()), &|_| warnings.set(warnings.get() + 1));
    assert_eq!((choices.last_mode(), warnings.get()), ("", 1));
    assert!(fs::read_to_string(home.path().join("choices.json.damaged")).unwrap() == text);
}

#[test]
fn neither_a_damaged_file_nor_a_newer_one_is_overwritten() {
    let newer = "{\"version\": 2, \"modes\": 3}";
    for text in ["{ \"vers", "", "{\"modes\": 3}", newer] {
        let home = tempfile::tempdir().unwrap();
        let warnings = Cell::new(0);
        let warn = |_| warnings.set(warnings.get() + 1);
        fs::write(home.path().join("choices.json"), text).unwrap();
        let mut choices = Choices::load(Some(home.path()), &warn);
        choices.remember("a", seeded(1), &warn);
        // A newer file is reported when it is read, and again when a change cannot be saved.
        let (name, files, expected_warnings) =
            if text == newer { ("choices.json", 2, 2) } else { ("choices.json.damaged", 3, 1) };
        assert_eq!(fs::read_to_string(home.path().join(name)).unwrap(), text);
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), files, "counting the lock: {text}");
        assert_eq!((warnings.get(), choices.of("a")), (expected_warnings, seeded(1)), "{text}");
    }
}
