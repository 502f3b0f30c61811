use std::cell::Cell;
use std::fs;

use crate::store::choices::{Choices, Chosen, SIZE_LIMIT};

fn seeded(seed: u32) -> Chosen {
    Chosen { seed: Some(seed), ..Chosen::default() }
}

#[test]
fn two_copies_keep_each_others_modes() {
    let home = tempfile::tempdir().unwrap();
    let quiet = |warning| panic!("{warning}");
    let load = || Choices::load(Some(&home.path().join("new")), &quiet);
    let (mut first, mut second) = (load(), load());
    first.remember("a", seeded(1), &quiet);
    second.remember("b", seeded(2), &quiet);
    assert_eq!((load().of("a"), load().of("b"), load().last_mode()), (seeded(1), seeded(2), "b"));
}

#[test]
fn a_file_past_the_limit_is_set_aside() {
    let (home, warnings) = (tempfile::tempdir().unwrap(), Cell::new(0));
    let text = format!("{{\"mode\": \"a\"}}{}", " ".repeat(SIZE_LIMIT as usize));
    fs::write(home.path().join("choices.json"), &text).unwrap();
    let choices = Choices::load(Some(home.path()), &|_| warnings.set(warnings.get() + 1));
    assert_eq!((choices.last_mode(), warnings.get()), ("", 1));
    assert!(fs::read_to_string(home.path().join("choices.json.damaged")).unwrap() == text);
}

#[test]
fn neither_a_damaged_file_nor_a_newer_one_is_overwritten() {
    for (text, damaged) in [("{ \"vers", 1), ("", 1), ("{\"modes\": 3}", 1), ("{\"version\": 2, \"modes\": 3}", 0)] {
        let (home, warnings) = (tempfile::tempdir().unwrap(), Cell::new(0));
        let warn = |_| warnings.set(warnings.get() + 1);
        fs::write(home.path().join("choices.json"), text).unwrap();
        let mut choices = Choices::load(Some(home.path()), &warn);
        choices.remember("a", seeded(1), &warn);
        let files = fs::read_dir(home.path()).unwrap().map(|file| fs::read_to_string(file.unwrap().path()));
        let files: Vec<_> = files.flatten().collect();
        assert!(files.contains(&text.into()), "{text}");
        assert_eq!((files.len(), warnings.get(), choices.of("a")), (1 + damaged, damaged, seeded(1)), "{text}");
    }
}
