//! `explore`, and `check`, which uses it.

mod checking;
#[cfg(feature = "all-tests")]
mod planted;

use std::fs;

use crate::support::TestDir;

const COINS: &str = "return {
  extends = 'default',
  options = { prize = { default = 1, min = 1, max = 9 }, title = 'text' },
  actions = { spend = 'C' },
  on_match = function(game) game.state.coins = (game.state.coins or 0) + game.options.prize end,
  on_action = function(game)
    if (game.state.coins or 0) > 0 then game.state.coins = game.state.coins - 2 end
  end,
}";

fn printed_scenario(output: &str) -> String {
    let lines = output.lines().map(|line| line.strip_prefix("        ").unwrap_or(line));
    let lines = Vec::from_iter(lines.skip_while(|line| !line.starts_with("scenario(")));
    lines[..=lines.iter().position(|line| *line == "end)").expect(output)].join("\n") + "\n"
}

/// Runs an explore that must fail, and returns its scenario once that has failed by itself with the same message.
fn found_by(dir: &TestDir, explore: &str, message: &str) -> String {
    let run = dir.write("e_test.lua", explore).run("test e_test.lua").gives(1, &[message, "fails in the same way"]);
    let scenario = printed_scenario(&run.out);
    dir.write("found.lua", &scenario).run("test found.lua").gives(1, &[message]);
    scenario
}

#[test]
fn a_failure_becomes_a_short_scenario_that_passes_once_the_mode_is_fixed() {
    let dir = TestDir::new();
    let explore = "local LEAST = 0\nlocal function coins(game) return game.state.coins or 0 end
        explore('no debt', { start = { mode = 'coins.lua' }, vary = { 'prize', 'level' }, check = function(g)
          expect(g.score >= 0, true)
          if g.status ~= 'playing' then return end
          local left = coins(g)
          assert(left >= LEAST, 'in debt')
          expect(g.seat, 1)
        end })";
    let scenario = found_by(dir.write("coins.lua", COINS), explore, "in debt");
    assert!(scenario.lines().count() <= 10 && scenario.contains("g:press(\"spend\")"), "{scenario}");
    assert!(
        scenario.contains("then return end") && !scenario.contains("expect(") && !scenario.contains("options"),
        "{scenario}"
    );
    dir.write("coins.lua", COINS.replace("> 0", "> 1"))
        .run("test found.lua e_test.lua --effort 10")
        .gives(0, &["2 passed"]);
}

#[test]
fn a_check_with_state_runs_on_every_frame_of_the_scenario() {
    let explore = "local last = 0
        explore('coins never fall', { start = { mode = 'coins.lua' }, check = function(game)
          assert((game.state.coins or 0) >= last, 'they fell')
          last = game.state.coins or 0
        end })";
    let scenario = found_by(TestDir::new().write("coins.lua", COINS), explore, "they fell");
    assert!(scenario.contains("local last = 0") && scenario.contains("check = function(game)"), "{scenario}");
}

#[test]
fn a_mode_in_the_file_a_check_from_a_module_and_a_one_frame_failure_are_written_whole() {
    let dir = TestDir::new();
    dir.write("rules.lua", "return { calm = function(game) assert(not game.state.odd, 'odd') end }");
    let mode = "{ extends = 'default', on_frame = function(game) game.state.odd = game:held('cw') end }";
    let explore = format!(
        "explore('x', {{ start = {{ mode = {mode}, bottle = [[\n  R* .. .. .. .. .. .. ..\n]] }}, check = CHECK }})"
    );
    assert!(
        found_by(&dir, &explore.replace("CHECK", "require('rules').calm"), "odd")
            .contains("check = require(\"rules\").calm")
    );
    let scenario =
        found_by(&dir, &explore.replace("CHECK", "function(game) assert(not game.state.odd, 'odd') end"), "odd");
    assert!(scenario.contains("game:hold(\"cw\", 1)") && !scenario.contains("check ="), "{scenario}");
}

#[test]
fn a_check_that_cannot_be_written_says_so() {
    let dir = TestDir::new();
    dir.write(
        "e.lua",
        "local limit = setmetatable({}, { __index = function() return 9 end })
        explore('x', { start = { mode = 'default' }, check = function(game) assert(game.frame < limit.frames) end })",
    );
    dir.run("test e.lua").gives(1, &["paste it after the explore", "game:wait(9)"]);
}

#[test]
fn the_output_is_the_same_on_any_number_of_cores_and_follows_the_seed() {
    let dir = TestDir::new();
    dir.write("coins.lua", COINS).write("a_test.lua", "print('loading') scenario('a', function() print('a') end)");
    dir.write(
        "b_test.lua",
        "explore('calm', { start = { mode = 'coins.lua' }, vary = true, games = 30, frames = 900 })
        explore('debt', { start = { mode = 'coins.lua' }, check = function(game)
          if (game.state.coins or 0) < 0 then print('found') error('debt') end
        end })",
    );
    let [one, three, other] =
        ["--jobs 1", "--jobs 3", "--seed 2"].map(|flag| dir.run(&format!("test . {flag}")).gives(1, &["games: 30,"]));
    assert_eq!((&one.out, &*one.err), (&three.out, "loading\na\nfound\n"));
    assert_eq!(one.err, three.err);
    assert_ne!(one.out, other.out);
}

#[test]
fn record_writes_a_scenario_that_runs_where_it_is_and_a_replay() {
    let dir = TestDir::new();
    dir.write(
        "crash.lua",
        "return { rules = { players = 2 }, on_lock = function(game) assert(game.seat == 1, 'two') end }",
    );
    dir.write("e_test.lua", "explore('calm', { start = { mode = 'crash.lua' } })");
    let run = dir.run("test e_test.lua --record out").gives(1, &["replay: out", "scenario: out"]);
    assert_eq!(fs::read_to_string(dir.path("out/e_test-calm_test.lua")).unwrap(), printed_scenario(&run.out));
    dir.run("test out/e_test-calm_test.lua").gives(1, &["crash.lua:1: in on_lock: two"]);
    dir.run("replay out/e_test-calm.replay --verify").gives(0, &["in on_lock: two"]);
}

#[test]
fn every_game_starts_afresh_within_its_limits() {
    let dir = TestDir::new();
    dir.write("e.lua", "local frames, is_ready = 0, false
        before_each(function() is_ready = true end)
        explore('x', { start = { mode = 'versus', seed = 5, options = { level = 1 } }, vary = { 'players' }, games = 20, frames = 50,
          check = function(game)
            expect({ is_ready, game.frame, frames <= 50, game.options.level }, { true, frames, true, 1 })
            frames = frames + 1
          end })");
    dir.run("test e.lua").gives(0, &["games: 20,"]);
}

#[test]
fn a_wrong_explore_is_an_error_that_names_the_cause() {
    for (fields, cause) in [
        ("", "explore's 'start' must be a table"),
        ("start = { mode = 'coins.lua' }, chek = print", "did you mean 'check'?"),
        ("start = { mode = 'coins.lua', check = print }", "goes beside 'start'"),
        ("start = { mode = 'coins.lua' }, vary = { 'prise' }", "did you mean 'prize'?"),
        ("start = { mode = 'coins.lua' }, vary = { 'title' }", "option 'title' cannot be varied"),
        ("start = { mode = 'coins.lua' }, games = 0", "'games' must be a whole number from 1 to 1000000"),
        ("start = { mode = 'coins.lua' }, check = function(game) return game.frame < 9 end", "returned false"),
        ("start = { mode = 'gone.lua' }", "'gone.lua' does not exist"),
        (
            "start = { mode = 'coins.lua' }, check = function(game) game:drop() end",
            "cannot be played from inside its check",
        ),
        (
            "start = { mode = 'coins.lua' }, check = function() while true do end end",
            "limit of 10 million instructions",
        ),
    ] {
        let dir = TestDir::new();
        dir.write("coins.lua", COINS).write("e.lua", format!("explore('x', {{ {fields} }})"));
        dir.run("test e.lua").gives(1, &[cause]);
    }
}
