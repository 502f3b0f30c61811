//! A bot's options, actions and drawing, and `--profile`.

use crate::support::TestDir;

const SIDED: &str = "return {
  options = { side = { choices = { 'left', 'right' } }, by = { default = 0, validate = function(by) return by == 13 and 'unlucky' or nil end } },
  choose = function(game, options)
    local all = game:placements()
    return all[options.side == 'left' and 1 + options.by or #all - options.by]
  end }";

#[test]
fn options_make_variants_of_one_file() {
    let dir = TestDir::new();
    dir.write("bots/sided.lua", SIDED)
        .write("column.lua", "return { on_lock = function(game, at) game.score = at.x game:win() end }");
    let sim = |bot: &str| dir.run(&format!("sim column.lua --seeds 1 --json --player {bot}"));
    sim("bots/sided.lua").gives(0, &[r#""bot":"sided","#, r#""score":1,"#]);
    sim("bots/sided.lua:side=right,by=0").gives(0, &[r#""bot":"sided:side=right,by=0""#, r#""score":8,"#]);
    sim("bots/sided.lua:sied=right").gives(2, &["bot 'sided:sied=right'", "did you mean 'side'?"]);
    sim("bots/sided.lua:side=up").gives(2, &["one of left, right"]);
    sim("bots/sided.lua:by=13").gives(2, &["unlucky"]);
    sim("greedy:depth=2").gives(2, &["it has no options"]);
    dir.run("arena bots/sided.lua bots/sided.lua:side=right --seeds 1 --record out").gives(0, &["sided:side=right"]);
}

#[test]
fn a_bots_option_can_be_declared_by_its_default_value() {
    let dir = TestDir::new();
    let bot = "return { options = { depth = 3 }, choose = function(_, options) error('at ' .. options.depth) end }";
    dir.write("deep.lua", bot).run("sim default --player deep.lua --seeds 1").gives(1, &["at 3"]);
    dir.run("sim default --player deep.lua:depth=5 --seeds 1").gives(1, &["at 5"]);
}

#[test]
fn a_bot_with_no_options_is_passed_only_the_game() {
    let dir = TestDir::new();
    dir.write(
        "old.lua",
        "return { choose = function(game, ...) assert(select('#', ...) == 0) return game:placements()[1] end }",
    );
    dir.run("sim default --player old.lua --seeds 1").gives(0, &[]);
}

#[test]
fn choose_takes_actions_and_is_then_asked_again() {
    let dir = TestDir::new();
    let mode = "return { actions = { ring = 'R' }, on_action = function(game) game.score = game.score + 1 end,
      on_lock = function(game) game:win() end }";
    let bot = "return { pace = { reaction = 3, tap = 4 }, choose = function(game)
      return game.score < 3 and { action = game.actions[1] or 'ring' } or game:placements()[1] end }";
    dir.write("bell.lua", mode).write("ringer.lua", bot);
    dir.run("sim bell.lua --player ringer.lua --seeds 1 --json").gives(0, &[r#""status":"won","score":3,"#]);
    dir.run("sim default --player ringer.lua --seeds 1")
        .gives(1, &["ringer.lua:", "unknown action 'ring'; this mode has no"]);
    dir.write("odd.lua", "return { choose = function() return { action = 1 } end }");
    dir.run("sim modern --player odd.lua --seeds 1").gives(1, &["'action' must be"]);
}

#[test]
fn a_bots_draw_hook_changes_no_game_even_if_it_uses_random_numbers() {
    let dir = TestDir::new();
    let with = |draw: &str| {
        let choose = "function(game) local all = game:placements() return all[math.random(#all)] end";
        dir.write("bot.lua", format!("return {{ choose = {choose}, draw = {draw} }}"));
        dir.run("sim default --player bot.lua --seeds 1 --json")
    };
    assert_eq!(with("function(_, canvas) canvas:rect(math.random(8), 1, 1, 1) end").gives(0, &[]).out, with("nil").out);
    with("function(game) game.score = 1 end").gives(1, &["in draw of bot 'bot'", "cannot change the game"]);
}

#[test]
fn a_profile_names_the_most_expensive_line_and_changes_no_result() {
    let dir = TestDir::new();
    let bot = "return { choose = function(game)\nlocal sum = 0\nfor i = 1, 1e5 do sum = sum + i end\nreturn game:placements()[1] end }";
    let sim = "sim default --player busy.lua --seeds 1..2 --json";
    let profiled =
        dir.write("busy.lua", bot).run(&format!("{sim} --profile")).gives(0, &["busy.lua: choose of bot 'busy'"]);
    assert_eq!(profiled.out, dir.run(sim).out);
    let lines = Vec::from_iter(profiled.err.lines().skip_while(|line| !line.ends_with("Line")).skip(1));
    assert!(
        lines[0].ends_with("busy.lua:3") && lines[0].trim().starts_with('9') && lines[1].ends_with("busy.lua:4"),
        "{lines:#?}"
    );
}

#[test]
fn a_bot_that_waits_presses_nothing_and_is_then_asked_again() {
    let dir = TestDir::new();
    let bot = |wait: &str| {
        format!(
            "return {{ choose = function(game) print(game.frame, game.capsule.x)
               return game.frame < 60 and {{ wait = {wait} }} or game:placements()[1] end }}"
        )
    };
    let sim = "sim default --player bot.lua --seeds 1 --max-frames 71";
    let run = dir.write("bot.lua", bot("35")).run(sim).gives(0, &[]);
    assert_eq!(Vec::from_iter(run.err.lines().take(3)), ["0\t4", "35\t4", "70\t4"]);
    dir.write("bot.lua", bot("0")).run(sim).gives(1, &["'wait' must be a whole number from 1 to 3600"]);
}

#[test]
fn hidden_cells_are_empty_to_all_of_a_bots_helpers() {
    let dir = TestDir::new();
    let mode = "return { rules = { players = 2 }, spawn = function() return 'RR' end, on_lock = function(game) game:win() end,
      setup = function(game) game.bottle = 'R* R* .. .. B< B> .. Y*' game:hide(1, 16, 5, 1) assert(game.bottle.viruses == 3) end }";
    let bot = "return { choose = function(game)
      for _, seen in ipairs { game, game.opponents[1] } do
        assert(tostring(seen.bottle):sub(-23) == '.. .. .. .. .. Bo .. Y*' and seen.bottle:get(1, 16) == '..')
        assert(seen:hidden() and seen:hidden(5, 16) and not seen:hidden(6, 16) and seen.bottle:features().viruses == 1)
      end
      local best = game:look_ahead({ viruses = -1 }, { beam = { 1 }, plan = true })[1]
      assert(best.value == -1 and #best.plan == 1 and not pcall(game.reveal, game))
      return best end }";
    dir.write("fog.lua", mode)
        .write("bot.lua", bot)
        .run("sim fog.lua --player bot.lua --player bot.lua --seeds 1")
        .gives(0, &[]);
}
