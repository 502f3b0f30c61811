//! Bots, and `sim`.

use serde_json::Value;

use crate::support::{Run, TestDir};

fn games(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sim(bot: &str, flags: &str) -> Run {
    TestDir::new().write("b.lua", bot).run(&format!("sim {flags} --player b.lua --seeds 1..1 --json"))
}

#[test]
fn every_offered_placement_is_reached_under_each_kick_and_speed() {
    let mode = "local parent = require('modes.PARENT')
        return { extends = 'PARENT', on_lock = function(game, at)
          parent.on_lock(game, at)
          print('locked', at.x, at.y, at.dir, at.colors, game.frame)
        end }";
    // The bot prefers low placements, which are the hardest to reach and keep the game going.
    let bot = "return { choose = function(game)
        local all = game:placements()
        table.sort(all, function(a, b) return a.y > b.y end)
        local at = all[math.random(math.random(#all))]
        print('chosen', at.x, at.y, at.dir, at.colors, game.frame + at.frames)
        return at
    end }";
    for parent in ["default", "classic"] {
        let dir = TestDir::new();
        dir.write("m.lua", mode.replace("PARENT", parent)).write("b.lua", bot);
        for kick in ["classic", "directional", "none"] {
            for speed in ["low", "med", "hi"] {
                let flags = format!("--kick {kick} --set speed={speed} --set level=6 --seeds 1..6 --jobs 1");
                let output = dir.run(&format!("sim m.lua --player b.lua {flags}")).gives(0, &[]).err;
                let lines = |word| output.lines().filter_map(|line| line.strip_prefix(word)).collect::<Vec<_>>();
                assert!(lines("chosen").len() > 100);
                assert_eq!(lines("chosen"), lines("locked"), "{parent} {flags}");
            }
        }
    }
}

#[test]
fn json_is_the_same_for_any_jobs_and_ranges_concatenate() {
    let dir = TestDir::new();
    let out = |flags: &str| dir.run(&format!("sim default --player random --json {flags}")).gives(0, &[]).out;
    let whole = out("--seeds 1..9 --jobs 1");
    assert_eq!(whole, out("--seeds 1..9 --jobs 4"));
    assert_eq!(whole, out("--seeds 1..4") + &out("--seeds 5..9"));
    assert!(
        whole.starts_with("{\"seed\":1,\"frames\":")
            && whole.contains("[{\"bot\":\"random\",\"status\":\"lost\",\"score\":")
    );
    assert_eq!(out("--seeds 4294967294..4294967295").lines().count(), 2);
}

#[test]
fn the_summary_has_the_rate_its_interval_medians_and_failed_seeds() {
    let dir = TestDir::new();
    dir.run("sim default --player greedy --set levels=1 --seeds 1..4")
        .gives(0, &["won 4 of 4, 100.00% (95% interval 51.01 to", "medians"]);
    dir.run("sim default --player greedy --seeds 7..8 --max-frames 10")
        .gives(0, &["timeout: 2, with seeds 7, 8", "10 frames"]);
}

#[test]
fn a_lost_bottles_viruses_are_counted_before_it_is_emptied() {
    let run = sim("return { input = function() return { 'down' } end }", "default --set level=20").gives(0, &[]);
    let seat = &games(&run)[0]["players"][0];
    assert!(seat["status"] == "lost" && seat["viruses"].as_u64().unwrap() > 70, "{seat}");
}

#[test]
fn a_broken_bot_ends_its_game_with_an_error_that_names_it() {
    for (body, why) in [
        ("error('ouch')", "ouch"),
        ("while true do end", "instructions"),
        ("return { x = 1, y = 3, dir = 'h', colors = game.capsule.colors }", "unreachable"),
        ("return nil", "must be one of game:placements(), not nil"),
        ("return game:placements()", "not a list"),
        ("game.score = 1", "cannot change the game"),
        ("game.bottle:set(1, 1, 'R*')", "cannot change the game"),
        ("game.rules.gravity = 0", "cannot be changed"),
        ("return game.state", "only what a player sees"),
    ] {
        let run = sim(&format!("return {{ choose = function(game) {body} end }}"), "default");
        let run = run.gives(1, &["b.lua:1: in choose of bot 'b'", why]);
        assert_eq!(games(&run)[0]["players"][0]["status"], "error");
    }
    sim("return { input = function() return { 'lefft' } end }", "default").gives(1, &["did you mean 'left'"]);
    TestDir::new().run("sim twist --player expert --seeds 1").gives(1, &["bot 'expert'", "played by clicks"]);
    sim("return { chose = function() end }", "default").gives(1, &["b.lua:1", "did you mean 'choose'"]);
}

#[test]
fn a_bot_sees_no_seed_and_no_further_than_the_preview() {
    let bot = "return { choose = function(game)
        assert(game.options.nes_seed == nil and #game.next == 1 and game.options.level == 0)
        for _, shown in pairs(game.figures) do assert(not shown:find('8988')) end
        return game:placements()[1]
    end }";
    sim(bot, "classic --set nes_seed=8988").gives(0, &[]);
}

#[test]
fn a_bot_is_asked_again_only_when_its_plan_becomes_invalid() {
    let asked = |edit: &str| {
        let dir = TestDir::new();
        dir.write("b.lua", "return { choose = function(game) print('asked') return game:placements()[1] end }");
        dir.write("m.lua", format!("return {{ on_frame = function(game) if game.frame == 2 then {edit} end end, on_lock = function(game) game:win() end }}"));
        dir.run("sim m.lua --player b.lua --seeds 1").gives(0, &["won 1"]).err.matches("asked").count()
    };
    assert_eq!([asked("game.bottle:set(8, 16, 'R*')"), asked("game.bottle:set(1, 16, 'R*')")], [1, 2]);
}

#[test]
fn a_bot_clicks_at_its_pace() {
    let dir = TestDir::new();
    dir.write("b.lua", "return { pace = { tap = 10 }, choose = function() return { x = 2, y = 1 } end }");
    let mode = "return { setup = function(game) game.tiles = pillbox.tiles(2, 2) end,
        on_click = function(game, x) game.score = game.score + x end }";
    let run = dir.write("m.lua", mode).run("sim m.lua --player b.lua --seeds 1 --max-frames 35 --json");
    assert_eq!(games(&run)[0]["players"][0]["score"], 6);
}

#[test]
fn a_pace_may_be_a_function_of_the_game_and_the_options() {
    let dir = TestDir::new();
    let bot = "return { options = { slow = 0 }, choose = function(game) return game:placements()[1] end,
        pace = function(game, options) return { reaction = game.capsules == 2 and options.slow or 0 } end }";
    let mode = "return { rules = { gravity = 0, spawn_y = 1 }, spawn = function() return 'RR' end,
        on_lock = function(game) game.bottle = '' if game.capsules == 3 then game:lose() end end }";
    dir.write("b.lua", bot).write("m.lua", mode);
    let frames =
        |bot| games(&dir.run(&format!("sim m.lua --player {bot} --seeds 1 --json")))[0]["frames"].as_u64().unwrap();
    assert_eq!(frames("b.lua:slow=100"), frames("b.lua") + 100);
    dir.run("sim m.lua --player b.lua:slow=601 --seeds 1").gives(1, &["in pace of bot", "'reaction' must be", "600"]);
}

#[test]
fn wrong_usage_is_refused_before_any_game() {
    for (line, why) in [
        ("sim default --player human", "a person cannot play"),
        ("sim default --player gredy", "did you mean 'greedy'"),
        ("sim default --player bot.js", "as in \"exec:INTERPRETER bot.js\""),
        ("sim versus --player greedy", "takes 2 to 4 players"),
        ("sim default --player greedy --seeds 5..1", "after the last"),
        ("sim default --player greedy --seeds 1..4294967296", "0 to 4294967295"),
        ("sim default --player greedy --jobs 0", "--jobs"),
        ("sim default --player greedy --set level=99", "from 0 to 24"),
    ] {
        assert_eq!(TestDir::new().run(line).gives(2, &[why]).out, "");
    }
}
