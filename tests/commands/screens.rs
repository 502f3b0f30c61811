//! `expect_screen`, and the runner's other everyday calls.

use std::fs;

use crate::support::TestDir;

#[test]
fn a_screen_is_written_by_update_and_then_compared() {
    let dir = TestDir::new();
    let with_seed = |seed| {
        format!(
            "scenario('s', function() expect_screen(pillbox.start {{ mode = 'default', seed = {seed} }}, 'start') end)"
        )
    };
    let (screen, difference) = (dir.path("t/screens/start.png"), dir.path("t/screens/start.diff.png"));
    dir.write("t/s.lua", with_seed(1)).run("test t").gives(1, &["start.png' does not exist", "--update"]);
    assert!(!screen.exists() && difference.exists());
    dir.run("test t --update").gives(0, &[]);
    dir.run("test t").gives(0, &[]);
    assert!(!difference.exists());
    let stored = fs::read(&screen).unwrap();
    dir.write("t/s.lua", with_seed(2)).run("check t/s.lua").gives(1, &["differs in"]);
    assert!(!difference.exists());
    dir.run("test t").gives(1, &["differs in", "start.diff.png"]);
    assert!(difference.exists() && fs::read(&screen).unwrap() == stored);
    dir.write("t/screens/start.png", "text").run("test t").gives(1, &["it is not a PNG image"]);
    dir.write("t/s.lua", with_seed(1).replace("'start'", "'../start'"))
        .run("test t --update")
        .gives(1, &["is no name for a screen"]);
}

#[test]
fn a_skipped_scenario_is_reported_in_every_format() {
    let dir = TestDir::new();
    dir.write(
        "s.lua",
        "local runs = 0
        skip('later', error)
        scenario('a', function() expect(runs, 1) end)
        scenario('b', function() expect(runs, 2) end)
        before_each(function() runs = runs + 1 end)",
    );
    dir.run("test .").gives(0, &["skip  later", "2 passed, 0 failed, 1 skipped"]);
    dir.run("test . --format tap").gives(0, &["ok 1 - later # SKIP\n"]);
    dir.run("test . --format junit").gives(0, &["skipped=\"1\"", "<skipped/>"]);
}
