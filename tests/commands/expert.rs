//! The shipped bots' strength, on a few seeds. `docs/expert.md` has the figures for many.

use crate::support::TestDir;

#[test]
fn the_expert_clears_level_20_within_155_seconds() {
    let sim = "sim classic --player expert --set level=20 --set speed=hi --set levels=1 --max-frames 9300";
    let out = TestDir::new().run(&format!("{sim} --seeds 1..5 --json")).gives(0, &[]).out;
    assert!(out.matches("\"won\"").count() >= 3 && !out.contains("\"lost\""), "{out}");
}

#[test]
fn the_expert_wins_under_other_rules() {
    let dir = TestDir::new();
    for rules in ["preview = 0", "preview = 3", "run = 3", "run = 5", "width = 5, height = 24", "colors = 4"] {
        dir.write("mode.lua", format!("return {{ extends = 'default', rules = {{ {rules} }} }}"));
        dir.run("sim mode.lua --player expert --set level=1 --set levels=1 --seeds 1").gives(0, &["won 1 of 1"]);
    }
    for mode in ["wide --set levels=1", "flash --set levels=1", "marathon --set rows=3"] {
        dir.run(&format!("sim {mode} --player expert --seeds 1")).gives(0, &["won 1 of 1"]);
    }
}

#[test]
fn each_opponent_beats_the_one_below() {
    for pair in ["expert", "hard", "normal", "easy"].windows(2) {
        let sim = format!("sim versus --player {} --player {} --seeds 1..2", pair[0], pair[1]);
        TestDir::new().run(&sim).gives(0, &[&format!("{}: won 2 of 2", pair[0])]);
    }
}

#[test]
fn easy_does_not_top_out_on_the_first_level() {
    TestDir::new().run("sim default --player easy --set levels=1 --seeds 1..20").gives(0, &["won 20 of 20"]);
}
