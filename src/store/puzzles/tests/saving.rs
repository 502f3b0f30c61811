use std::cell::RefCell;
use std::fs;

use tempfile::TempDir;

use super::{any_puzzle, puzzle};
use crate::engine::Random;
use crate::mods::Library;
use crate::round::Round;
use crate::script::Setup;
use crate::store::puzzles::{Puzzle, PuzzlePack, listing};

fn named(name: &str) -> Puzzle {
    Puzzle { name: name.into(), ..puzzle(".. R* R* .. .. .. .. ..", &[4]) }
}

fn no_warning(warning: String) {
    panic!("{warning}");
}

fn opened(home: &TempDir) -> PuzzlePack {
    let mut pack = PuzzlePack::in_home(home.path());
    pack.read().unwrap();
    pack
}

fn names(home: &TempDir) -> Vec<String> {
    opened(home).puzzles().iter().map(|puzzle| puzzle.name.clone()).collect()
}

fn home_with(names: &[&str]) -> TempDir {
    let home = TempDir::new().unwrap();
    for name in names {
        opened(&home).save(None, &named(name), &no_warning).unwrap();
    }
    home
}

#[test]
fn any_puzzle_with_any_name_survives_being_written_as_lua_and_read() {
    let words = ["", "\"]] .. error('x') --", "a\\", "\0\n\r1\u{85}", "Zoë ★ \u{feff}\u{2028}"];
    let puzzles = Vec::from_iter((0..PuzzlePack::MAX_PUZZLES).map(|seed| Puzzle {
        name: words[seed % 5].into(),
        hint: words[seed / 5 % 5].into(),
        ..any_puzzle(&mut Random::new(seed as u32, 0))
    }));
    assert_eq!(listing::read(listing::write(&puzzles).as_bytes()), Ok(puzzles));
}

#[test]
fn the_pack_plays_its_finished_puzzles_under_the_editors_rules() {
    let home = home_with(&["first"]);
    let long = Puzzle { capsules: puzzle("", &[0, 1, 2, 3, 4, 5, 6, 7]).capsules, ..named("") };
    let mut pack = opened(&home);
    for added in [&Puzzle::blank(), &long] {
        pack.save(None, added, &no_warning).unwrap();
    }
    assert_eq!((pack.stage_of(&Puzzle::blank()), pack.stage_of(&long)), (None, Some(2)));
    let setup = Setup { stage: Some(2), ..Setup::new("my_puzzles", 0) };
    let round = Round::start(&setup, &Library::new(Some(home.path().into()))).unwrap();
    let game = round.game(0);
    let dealt = Vec::from_iter(game.capsule().into_iter().chain(game.next().iter().copied()));
    assert_eq!((game.bottle(), dealt), (&long.bottle, long.dealt()));
}

#[test]
fn the_folder_is_a_pack_while_it_has_a_puzzle_and_a_changed_init_stays() {
    let home = home_with(&["a"]);
    let mut pack = opened(&home);
    let init = pack.folder().join("init.lua");
    pack.remove(&named("a"), &no_warning).unwrap();
    assert!(!init.exists());
    fs::write(&init, "mine").unwrap();
    pack.save(None, &named("b"), &no_warning).unwrap();
    pack.remove(&named("b"), &no_warning).unwrap();
    assert_eq!(fs::read_to_string(init).unwrap(), "mine");
}

#[test]
fn two_copies_keep_each_others_work_even_on_one_puzzle() {
    let home = home_with(&["a", "b"]);
    let [mut one, mut other] = [opened(&home), opened(&home)];
    one.save(Some(&named("a")), &named("a1"), &no_warning).unwrap();
    other.save(Some(&named("a")), &named("a2"), &no_warning).unwrap();
    one.shift(&named("b"), -1, &no_warning).unwrap();
    other.remove(&named("a"), &no_warning).unwrap();
    assert_eq!(names(&home), ["b", "a1", "a2"]);
}

#[test]
fn copies_that_save_at_once_lose_nothing() {
    let home = home_with(&[]);
    std::thread::scope(|scope| {
        for copy in 0..3 {
            let mut pack = opened(&home);
            scope.spawn(move || {
                for number in 0..4 {
                    pack.save(None, &named(&format!("{copy}{number}")), &no_warning).unwrap();
                }
            });
        }
    });
    assert_eq!(names(&home).len(), 12);
}

#[test]
fn an_edited_file_is_used_a_damaged_one_is_not_and_a_copy_of_each_is_kept() {
    let edited =
        "\u{feff}-- mine\r\nreturn { { name = 'x', capsules = { 'rb' }, bottle = ('r*'):rep(3) .. ('..'):rep(5) } }";
    let huge = " ".repeat(2 << 20);
    for (text, copy, after) in [(edited, "edited-1", "x"), ("return {", "damaged", "a"), (&huge, "damaged", "a")] {
        let home = home_with(&["a"]);
        let warnings = RefCell::new(Vec::new());
        let mut pack = opened(&home);
        fs::write(pack.file(), text).unwrap();
        assert_eq!(pack.clone().read().is_ok(), text == edited);
        pack.save(None, &named("b"), &|warning| warnings.borrow_mut().push(warning)).unwrap();
        pack.save(None, &named("c"), &no_warning).unwrap();
        assert_eq!(names(&home), [after, "b", "c"]);
        assert_eq!(fs::read_to_string(pack.file().with_added_extension(copy)).unwrap(), text);
        assert!(warnings.borrow()[0].contains(copy));
    }
}

#[test]
fn a_fault_in_the_file_is_named_with_its_place() {
    let second = |fields| format!("return {{ {{ capsules = {{ 'RR' }}, bottle = '' }}, {{ {fields} }} }}");
    for (text, why) in [
        ("\nreturn {{".into(), "puzzles.lua:2"),
        ("while true do end".into(), "instructions"),
        (second("capsules = { 'RG' }, bottle = ''"), "puzzle 2: a capsule is two of the letters Y R B, not \"RG\""),
        (second("capsules = {}, bottle = ''"), "puzzle 2: it needs a capsule"),
        (second("capsules = { 'RR' }, bottle = 'R*'"), "puzzle 2: picture row 1, column 2"),
        (second("capsules = { 'RR' }, bottle = ('G*'):rep(8)"), "holds \"G*\""),
        (second("capsule = 'RR'"), "did you mean 'capsules'"),
    ] {
        let error = listing::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_full_pack_refuses_one_more_and_stays_as_it_was() {
    let home = home_with(&["a"]);
    let mut pack = opened(&home);
    let full = listing::write(&vec![named("a"); PuzzlePack::MAX_PUZZLES]);
    fs::write(pack.file(), &full).unwrap();
    assert!(pack.save(None, &named("b"), &no_warning).unwrap_err().reason.contains("limit of 200 puzzles"));
    assert_eq!(fs::read_to_string(pack.file()).unwrap(), full);
}
