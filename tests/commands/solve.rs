//! `pillbox solve`.

use serde_json::{Value, json};

use crate::support::TestDir;

/// The code of a puzzle with the capsule `RR` and the bottle `.. R* R* .. .. .. .. ..`.
const CODE: &str = "PB12G241XPYARN0";

const PACK: &str = r#"return require("lib.puzzle_mode") { puzzles = {
  { name = "Spare", capsules = { "RR", "BB" }, bottle = "R* R* .. .. .. .. .. .." },
  { draft = true, capsules = { "RR" }, bottle = "" },
  { capsules = { "RY" }, bottle = "R* R* .. .. .. .. .. .." },
  { name = "Eighth", capsules = { "YY", "YY", "YY", "YY", "YY", "YY", "YY", "RY" }, bottle = "R* R* R* .. .. .. .. .." },
} }"#;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_shipped_puzzle_needs_all_its_capsules() {
    let puzzles = lines(&TestDir::new().run("solve puzzle --json").gives(0, &[]).out);
    assert_eq!(puzzles.len(), 24);
    for puzzle in puzzles {
        assert_eq!(
            puzzle["solution"].as_array().map(Vec::len),
            puzzle["capsules"].as_array().map(Vec::len),
            "{puzzle}"
        );
    }
}

#[test]
fn each_puzzle_of_a_pack_has_an_answer() {
    let dir = TestDir::new();
    dir.write("mine/init.lua", PACK);
    dir.run("solve mine")
        .gives(0, &["1. Spare: solved in 1: RR 3,16 h\n2. Puzzle 2: no solution with RY\n", "solved in 8"]);
    dir.run("solve mine --work 5").gives(0, &["1. Spare: unknown: stopped at the bound of 5 placements"]);
    let answers = lines(&dir.run("solve mine --json").out);
    assert_eq!(answers[0]["solution"], json!([{ "x": 3, "y": 16, "dir": "h", "colors": "RR" }]));
    let none = json!({ "puzzle": 2, "name": "Puzzle 2", "capsules": ["RY"], "result": "impossible", "solution": null });
    assert_eq!(answers[1], none);
}

#[test]
fn the_kick_policy_changes_what_can_be_solved() {
    let dir = TestDir::new();
    let nook = "[[.. .. .. .. .. ## ## ..\n.. .. ## R* R* R* .. ..]]";
    dir.write(
        "nook.lua",
        format!("return require('lib.puzzle_mode') {{ puzzles = {{ {{ capsules = {{ 'RY' }}, bottle = {nook} }} }} }}"),
    );
    dir.run("solve nook.lua").gives(0, &["solved in 1: RY 7,16 h"]);
    dir.run("solve nook.lua --kick none").gives(0, &["no solution with RY"]);
}

#[test]
fn a_code_is_read_whole_or_in_pieces_or_from_a_file() {
    let dir = TestDir::new();
    let (start, end) = CODE.split_at(7);
    dir.write("note.txt", format!("\u{feff}Try this:\r\n{start}\r\n{end}\r\n"));
    for request in [CODE, &format!("{start} {}", end.to_lowercase()), "note.txt"] {
        assert_eq!(dir.run(&format!("solve {request}")).gives(0, &[]).out, "solved in 1: RR 4,16 h\n");
    }
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    let dir = TestDir::new();
    dir.write("note.txt", "hello").write("bare.lua", PACK.replace("capsules = { \"RY\" }, ", ""));
    dir.run(&format!("solve {}", &CODE[..CODE.len() - 1])).gives(2, &["a character is wrong or missing"]);
    dir.run("solve note.txt").gives(2, &["cannot read a code in 'note.txt'", "begins with PB1"]);
    dir.run("solve puzle").gives(2, &["did you mean 'puzzle'"]);
    dir.run("solve twist").gives(2, &["begins with 0 capsules"]);
    dir.run("solve bare.lua").gives(1, &["puzzle 3 needs a list of 'capsules'"]);
}
