//! `pillbox test`, and the functions that scenarios use.

use crate::support::TestDir;

#[test]
fn the_shipped_scenarios_pass() {
    TestDir::new().run("test").gives(0, &["scenarios/default.lua", " passed, 0 failed"]);
}

#[test]
fn a_failed_bottle_comparison_shows_both_and_marks_the_difference() {
    let scenario = r#"scenario("differs", function()
        expect(pillbox.bottle("R* .. Yo ..", { width = 4 }), "R* .. Bo ..")
    end)"#;
    let picture = "\
#       actual         expected
#   16  R* .. Yo ..    R* .. Bo ..
#             ^^             ^^
";
    TestDir::new()
        .write("a.lua", scenario)
        .run("test a.lua --format tap")
        .gives(1, &["not ok 1 - differs", "a.lua:2:", picture]);
}

#[test]
fn expect_names_the_first_difference_and_cannot_pass_by_omission() {
    let scenarios = r#"
        scenario("deep", function() expect({ a = { 1, 2 } }, { a = { 1, 3 } }) end)
        scenario("surplus", function() expect({ 1, b = true }, { 1 }) end)
        scenario("one value", function() expect(nil) end)
        scenario("no error", function() expect_error(function() end, "boom") end)
        scenario("other error", function() expect_error(function() error("bang") end, "boom") end)
        scenario("cycles", function() local a, b = {}, {}; a.a, b.a = a, b; expect(a, b) end)"#;
    let texts =
        ["at .a[2]: expected 3, got 2", "at .b: expected nil, got true", "takes two values", "nothing failed", "bang"];
    TestDir::new().write("a.lua", scenarios).run("test a.lua").gives(1, &texts).gives(1, &["1 passed, 5 failed"]);
}

#[test]
fn expect_compares_two_grids_and_two_games() {
    let scenarios = r#"
        scenario("grids", function() expect(pillbox.tiles(2, 2), pillbox.tiles(2, 2)) end)
        scenario("other grids", function() expect(pillbox.tiles(2, 2), pillbox.tiles(2, 2, { 2, 1, 3, 4 })) end)
        local game = pillbox.start { mode = "versus" }
        scenario("games", function() expect(game.opponents[1].opponents[1], game) end)
        scenario("other games", function() expect(game.opponents[1], game) end)"#;
    let run = TestDir::new().write("a.lua", scenarios).run("test a.lua").gives(1, &["pass  grids", "pass  games"]);
    assert_eq!(run.out.matches(": expected ").count(), 2, "{}", run.out);
}

#[test]
fn failing_and_runaway_scenarios_do_not_stop_the_rest() {
    let dir = TestDir::new();
    dir.write("all/a.lua", "scenario('broken', function() end");
    dir.write("all/deep/b.lua", "scenario('loops', function() while true do end end) scenario('fine', function() end)");
    dir.write("all/deep/helper.lua", "return error('not a scenario file')");
    let run =
        dir.run("test all --format tap").gives(1, &["not ok 1 - the file loads", "not ok 2 - loops", "\nok 3 - fine"]);
    assert!(run.out.ends_with("1..3\n"));
    dir.run("test all/deep --filter FINE").gives(0, &["1 passed, 0 failed"]);
    dir.write("all/deep/typo.lua", "scenaro('x', function()\n  return 1\nend)");
    dir.run("test all/deep --filter FINE").gives(1, &["typo.lua:1", "did you mean 'scenario'"]);
}

#[test]
fn finding_no_scenario_is_a_failure() {
    let dir = TestDir::new();
    dir.write("empty/a.lua", "");
    dir.run("test empty").gives(1, &["no scenario was found"]);
    dir.run("test --filter nothing-has-this-name").gives(1, &["no scenario matches"]);
    dir.run("test missing.lua").gives(2, &["cannot read 'missing.lua'"]);
}

#[test]
fn users_text_stays_text_in_every_format() {
    let dir = TestDir::new();
    dir.write("é&.lua", r#"scenario("<a> & \"b\" # TODO\nok 9 \27[31m\0", function() error("]]> \255\nok 8") end)"#);
    let junit = dir.run("test é&.lua --format junit").gives(1, &[]).out;
    let document = roxmltree::Document::parse(&junit).unwrap();
    let case = document.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    assert_eq!(case.attribute("name"), Some("<a> & \"b\" # TODO\nok 9 \\u{1b}[31m\\u{0}"));
    assert_eq!(case.attribute("classname"), Some("é&.lua"));
    assert!(case.first_element_child().unwrap().text().unwrap().contains("]]>"));

    let tap = dir.run("test é&.lua --format tap").gives(1, &["\\# TODO"]).out;
    assert!(!tap.lines().any(|line| line.starts_with("ok")), "{tap}");
    assert!(!dir.run("test é&.lua").out.contains('\x1b'));
}

#[test]
fn a_file_of_scenarios_is_not_mistaken_for_the_mode_of_its_name() {
    let dir = TestDir::new();
    dir.write("home/modes/mine.lua", "return { extends = 'default', rules = { width = 5 } }");
    let check = "expect(pillbox.start { mode = { extends = 'mine' } }.bottle.width, 5)";
    dir.write("mine.lua", format!("scenario('narrow', function() {check} end)"));
    dir.run("test mine.lua").gives(0, &["1 passed"]);
}

#[test]
fn require_finds_an_installed_mode_after_the_scripts_own() {
    let dir = TestDir::new();
    dir.write("home/modes/theirs.lua", "return { name = 'Installed', spawn = require('parts.deal') }");
    dir.write("home/modes/parts/deal.lua", "return function() return 'RB' end");
    let check = "local mode = require('modes.theirs') print(mode.name, mode.spawn())";
    dir.write("t.lua", format!("scenario('found', function() {check} end)"));
    dir.run("test t.lua").gives(0, &["Installed\tRB"]);
    dir.write("typo.lua", "return require('modes.thiers')")
        .run("check --effort 5 typo.lua")
        .gives(1, &["'modes.theirs'?"]);
    dir.write("theirs.lua", "return { name = 'Beside', spawn = math.random }").run("test t.lua").gives(0, &["Beside"]);
}

#[test]
fn the_shipped_scripts_can_be_read_from_a_folder_with_no_build() {
    let dir = TestDir::new();
    dir.write("scripts/modes/default.lua", "return { rules = { width = 5 } }");
    dir.write("scripts/catalogue.toml", include_str!("../../scripts/catalogue.toml"));
    let scenario = "scenario('edited', function() expect(pillbox.start { mode = 'default' }.rules.width, 5) end)";
    dir.write("scripts/scenarios/edited.lua", scenario);
    let test = |folder| dir.command(&["test"]).env("PILLBOX_SCRIPTS", folder).output().unwrap();
    assert!(String::from_utf8_lossy(&test("scripts").stdout).contains("1 passed, 0 failed"));
    let refusal = test("scripts/modes");
    assert_eq!(refusal.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&refusal.stderr).contains("PILLBOX_SCRIPTS, 'scripts/modes': it has no catalogue.toml")
    );
}

#[test]
fn a_file_in_a_folder_holds_scenarios_if_loading_it_declares_one() {
    let dir = TestDir::new();
    dir.write("tests/declare.lua", "return function(name) scenario(name, function() end) end");
    dir.write("tests/indirect.lua", "require('declare')('it is found')\nreturn true");
    dir.write("tests/part.lua", "local missing = require('only.in.its.pack')\nreturn missing");
    dir.run("test tests").gives(0, &["1 passed, 0 failed"]);
    dir.write("tests/broken.lua", "scenario('it is cut short', function()\nreturn");
    dir.run("test tests").gives(1, &["1 passed, 1 failed"]);
}
