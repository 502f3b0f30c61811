//! Recording, verifying and exporting.

use std::fs;
use std::path::Path;

use crate::support::TestDir;

const MODE: &str = "return { extends = 'default', on_lock = function(game) game.score = game.score + 1 end }";

/// A folder with a replay at `r/m-1.replay`, whose mode and bot have been deleted.
fn recorded(mode: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("m.lua", mode).write("b.lua", "return require('bots.greedy')");
    dir.run("sim m.lua --player b.lua --kick none --seeds 1 --max-frames 300 --record r");
    for file in ["m.lua", "b.lua"] {
        fs::remove_file(dir.path(file)).unwrap();
    }
    dir
}

#[test]
fn every_shipped_mode_has_a_pinned_replay_that_still_plays_back() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let dir = TestDir::new();
    for mode in fs::read_dir(root.join("scripts/modes")).unwrap() {
        let pinned = root.join("tests/replays").join(mode.unwrap().file_name()).with_extension("replay");
        assert!(pinned.exists(), "record {} with `pillbox sim --record`", pinned.display());
    }
    for pinned in fs::read_dir(root.join("tests/replays")).unwrap() {
        dir.run_with(&["replay", pinned.unwrap().path().to_str().unwrap(), "--verify"]).gives(0, &["ok: "]);
    }
}

#[test]
fn a_replay_verifies_without_its_scripts_and_installs_nothing() {
    let dir = recorded(MODE);
    dir.run("replay r/m-1.replay --verify").gives(0, &["ok: m, seed 1, 300 frames"]);
    assert!(!dir.path("home").exists());
}

#[test]
fn pictures_and_animations_need_no_display() {
    let dir = recorded(MODE);
    dir.run("replay r/m-1.replay --png a.png --frame 10 --gif a.gif --from 30 --to 60").gives(0, &[]);
    dir.run("replay r/m-1.replay --png b.png").gives(0, &[]);
    let read = |file| fs::read(dir.path(file)).unwrap();
    assert!(read("a.png").starts_with(b"\x89PNG") && read("a.png") != read("b.png"));
    let mut animation = gif::DecodeOptions::new().read_info(fs::File::open(dir.path("a.gif")).unwrap()).unwrap();
    let delays = std::iter::from_fn(|| animation.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.sum::<u16>(), 55);

    dir.run("replay r/m-1.replay --png c.png --frame 301").gives(2, &["ends at frame 300"]);
    dir.run("replay r/m-1.replay --png no/c.png").gives(2, &["cannot write 'no/c.png'"]);
    dir.run("replay r/m-1.replay --gif r/m-1.replay").gives(2, &["is the replay itself"]);
}

#[test]
fn a_bad_file_is_named_with_the_reason() {
    let dir = recorded(MODE);
    dir.write("cut.replay", &fs::read(dir.path("r/m-1.replay")).unwrap()[..500]);
    dir.run("replay cut.replay --verify").gives(1, &["'cut.replay': it is cut short"]);
    dir.run("replay none.replay").gives(2, &["'none.replay'", "no such file"]);
    dir.run("play --record no/where.replay").gives(2, &["cannot write 'no/where.replay'"]);
}

#[test]
fn a_bug_report_becomes_a_test() {
    let dir = recorded(&MODE.replace("game.score = game.score + 1", "assert(game.capsules < 3, 'the bug')"));
    dir.run("replay r/m-1.replay --verify").gives(0, &["ended in an error", "the bug"]);
    let scenarios = "
        scenario('before', function()
          local game = pillbox.replay('r/m-1.replay', 20)
          expect(game.frame, 20)
          expect(#game:events('lock') > 0, true)
          game:press('left')
          expect(game.frame, 22)
        end)
        scenario('it fails', function() expect_error(function() pillbox.replay('r/m-1.replay') end, 'the bug') end)
        scenario('the fix holds', function() expect(pillbox.replay('r/m-1.replay', nil, 'fixed.lua').score, 3) end)";
    dir.write("fixed.lua", MODE).write("s.lua", scenarios).run("test s.lua").gives(0, &["3 passed"]);
}

#[test]
fn a_bot_clicks_with_either_spin_and_its_replay_records_the_spin() {
    let dir = TestDir::new();
    dir.write(
        "spins.lua",
        "return { extends = 'twist', on_click = function(game, _, _, spin)
          game.score = game.score * 10 + #spin
          if game.score > 100 then game:win() end
        end }",
    );
    let clicker =
        |spin: &str| format!("return {{ choose = function(game) return {{ x = 1, y = 1, spin = {spin} }} end }}");
    dir.write("both.lua", clicker("game.score ~= 2 and 'cw' or nil")).write("bad.lua", clicker("'left'"));
    dir.run("sim spins.lua --player both.lua --seeds 1 --record kept").gives(0, &[]);
    let replay = std::fs::read_dir(dir.path("kept")).unwrap().next().unwrap().unwrap().path();
    dir.run_with(&["replay", replay.to_str().unwrap(), "--verify"]).gives(0, &["won with 232"]);
    dir.run("sim spins.lua --player bad.lua --seeds 1").gives(1, &["bad choice", "spin 'left'"]);
}
