use super::printed_scenario;
use crate::support::TestDir;

#[test]
fn check_finds_an_error_on_the_next_level_and_prints_a_scenario() {
    let dir = TestDir::new();
    dir.write(
        "m.lua",
        "return { extends = 'default', setup = function(game) game:super() assert(game.frame == 0, 'late') end }",
    );
    let run = dir.run("check m.lua").gives(1, &["m.lua:1: in setup: late"]);
    dir.write("found.lua", printed_scenario(&run.err)).run("test found.lua").gives(1, &["in setup: late"]);
}

#[test]
fn check_and_pack_read_every_script_of_a_pack() {
    let dir = TestDir::new();
    dir.write("gems/init.lua", "return { extends = 'default', rules = { width = 6 } }");
    dir.write(
        "gems/bots/mine.lua",
        "return { choose = function(game) assert(game.rules.width == 6) return game:placements()[1] end }",
    );
    dir.run("check gems --effort 1").gives(0, &["bots/mine.lua: a bot"]);
    for (file, text, fault) in [
        ("gems/bots/mine.lua", "return {", "gems/bots/mine.lua:1:"),
        (
            "gems/bots/mine.lua",
            "return { choose = function(game) return game.nothing end }",
            "unknown game field 'nothing'",
        ),
        ("gems/a_module.lua", "local x = = 1", "gems/a_module.lua:1:"),
    ] {
        dir.write(file, text).run("check gems --effort 1").gives(1, &[fault]);
        dir.run("pack gems").gives(1, &[fault]);
    }
}

#[test]
fn a_bots_mode_and_a_tests_modules_are_found_from_their_own_files() {
    let dir = TestDir::new();
    dir.write("gems/init.lua", "return { extends = 'default', rules = { width = require('size').width } }");
    dir.write("gems/size.lua", "return { width = require('parts.six') }").write("gems/parts/six.lua", "return 6");
    dir.write("gems/bots/mine.lua", "return { mode = '../', choose = function(game) assert(game.rules.width == 6) return game:placements()[1] end }");
    dir.run("check gems/bots/mine.lua --effort 1").gives(0, &["a bot"]);
    let test = |mode| {
        format!(
            "scenario('w', function() expect(pillbox.start {{ mode = '{mode}' }}.rules.width, require('size').width) end)"
        )
    };
    dir.write("gems/tests/size.lua", test("./"))
        .write("gems/tests/other.lua", test("../"))
        .write("gems/tests/deep/a.lua", test("./"));
    dir.run("test gems").gives(0, &["3 passed"]);
}

#[test]
fn check_rolls_back_a_mode_of_several_seats_and_says_how_heavy_it_is() {
    let dir = TestDir::new();
    dir.write("light.lua", "return { rules = { max_players = 2 } }");
    dir.run("check light.lua --effort 1").gives(0, &["online: light", "frames rolled back alike"]);
    dir.write(
        "heavy.lua",
        "local big = ('x'):rep(5 << 20) return { rules = { players = 2 }, setup = function() return #big end }",
    );
    dir.run("check heavy.lua --effort 1").gives(0, &["online: heavy"]);
}
