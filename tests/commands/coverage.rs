//! `test --coverage`.

use std::fs;

use crate::support::TestDir;

const MODE: &str = "local function never()
  return 1
end
return setmetatable({
  extends = 'default',
  on_lock = function(game)
    if game.score < 0 then
      never()
    end
    game.state.locks = 1
  end,
}, nil)
";

#[test]
fn coverage_counts_each_line_and_changes_no_game() {
    let dir = TestDir::new();
    dir.write("mode.lua", MODE).write("unused.lua", "return 1");
    dir.write("a_test.lua", "scenario('a', function() local game = pillbox.start { mode = 'mode.lua' } game:drop() game:drop() print(game:hash()) end)");
    let measured = dir.run("test . --coverage c.info").gives(0, &["mode.lua  never run: 2, 8\n", "0/1  unused.lua"]);
    assert_eq!(measured.err, dir.run("test .").err);
    let lcov = fs::read_to_string(dir.path("c.info")).unwrap();
    assert!(
        lcov.contains("mode.lua\nDA:2,0\n") && lcov.contains("DA:7,2\nDA:8,0\nDA:10,2\n") && !lcov.contains("a_test"),
        "{lcov}"
    );
    assert!(!dir.run("test . --coverage c.info --format tap").out.contains("never run"));
    dir.run("test --coverage unused.lua a_test.lua").gives(2, &["is not a file of coverage"]);
    dir.run("test . --coverage no/such/c.info").gives(2, &["no/such"]);
}

#[test]
fn an_explore_counts() {
    let dir = TestDir::new();
    dir.write("mode.lua", MODE)
        .write("a_test.lua", "explore('a', { start = { mode = 'mode.lua' }, games = 2, frames = 200 })");
    dir.run("test a_test.lua --coverage c.info").gives(0, &["mode.lua  never run: 2, 8\n"]);
}

#[cfg(feature = "all-tests")]
#[test]
fn the_shipped_scenarios_run_nearly_every_line_of_the_modes_and_their_modules() {
    let dir = TestDir::new();
    dir.run("test --coverage c.info --effort 1").gives(0, &[]);
    let lcov = fs::read_to_string(dir.path("c.info")).unwrap().replace('\\', "/");
    for folder in ["/scripts/modes/", "/scripts/lib/"] {
        let records = Vec::from_iter(lcov.split("end_of_record").filter(|record| record.contains(folder)));
        let sum = |key| -> usize {
            records
                .iter()
                .flat_map(|it| it.lines())
                .filter_map(|line| line.strip_prefix(key)?.parse::<usize>().ok())
                .sum()
        };
        assert!(sum("LF:") > 1000 && sum("LH:") * 100 >= sum("LF:") * 95, "{folder}: {} of {}", sum("LH:"), sum("LF:"));
    }
}
