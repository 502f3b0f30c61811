//! `pillbox tune`.

use crate::support::TestDir;

/// A game of one capsule. The score is the column in which the capsule lands.
const RIGHTWARDS: &str = r#"return { on_lock = function(game, capsule) game.score = capsule.x; game:win() end }"#;

fn aiming_bot(weights: &str) -> String {
    let choose = "function(game)
      local best
      for _, at in ipairs(game:placements()) do
        local column = weights.aim[1].column
        best = best and math.abs(best.x - column) <= math.abs(at.x - column) and best or at
      end
      return best
    end";
    format!("{weights}\nreturn {{ weights = weights, choose = {choose} }}")
}

fn prepared_dir() -> TestDir {
    let dir = TestDir::new();
    let weights = r#"local weights = { aim = { { column = 3 } }, list = { 1, 2.5 }, ["end"] = 4, ["a\"\0001"] = -1 }"#;
    dir.write("mode.lua", RIGHTWARDS).write("toy.lua", aiming_bot(weights));
    dir
}

const TUNE: &str = "tune toy.lua mode.lua --goal score --games 1 --population 8 --generations 15 --step 0.5";

#[test]
fn tuning_improves_a_toy_bot_and_prints_weights_that_work() {
    let dir = prepared_dir();
    let run =
        dir.run(&format!("{TUNE} --out saved.lua")).gives(0, &["generation 15: won 8 of 8", "before: won 4 of 4"]);
    assert!(run.err.contains("mean score 3\n") && run.err.ends_with("mean score 8\n"), "{}", run.err);
    assert_eq!(std::fs::read_to_string(dir.path("saved.lua")).unwrap(), run.out);
    dir.write("tuned.lua", aiming_bot(&run.out))
        .run("sim mode.lua --player tuned.lua --seeds 1 --json")
        .gives(0, &["\"score\":8,"]);
}

#[test]
fn the_seed_alone_decides_the_result() {
    let dir = prepared_dir();
    let with = |flags: &str| dir.run(&format!("{TUNE} {flags}")).gives(0, &[]).out;
    assert_eq!(with("--jobs 1"), with("--jobs 3"));
    assert_ne!(with("--seed 1"), with("--seed 2"));
}

#[test]
fn the_only_flag_leaves_the_other_weights_unchanged() {
    let kept = ["  list = { 1, 2.5 },\n", "  [\"end\"] = 4,\n", "  [\"a\\\"\\0001\"] = -1,\n", "mean score 8"];
    prepared_dir().run(&format!("{TUNE} --only column")).gives(0, &kept);
}

#[test]
fn the_expert_is_tuned_against_an_opponent() {
    let tune = "tune expert versus --against easy --set level=0 --set rounds=1 --only versus";
    let run = prepared_dir().run(&format!("{tune} --generations 1 --population 2 --games 1"));
    run.gives(0, &["generation 1: won 2 of 2", "virus_stacks = { ", "combo = "]);
}

#[test]
fn what_cannot_be_tuned_is_refused_with_the_reason() {
    let dir = prepared_dir();
    dir.run("tune random").gives(2, &["bot 'random' has no 'weights' table"]);
    dir.run("tune toy.lua --only colum").gives(2, &["unknown weight 'colum'; did you mean 'column'?"]);
    dir.run("tune toy.lua --out ./toy.lua").gives(2, &["is a script that these games run"]);
    dir.run("tune toy.lua --step 0").gives(2, &["above 0"]);
    dir.run("tune toy.lua versus --against human").gives(2, &["a person cannot play"]);
    for (weights, problem) in [
        ("local weights = { a = { b = 'c' } }", "weight 'a.b' must be a finite number"),
        ("local weights = { [true] = 1 }", "a key in 'weights' must be a name or a whole number"),
        ("local weights = {}; weights.again = weights", "'weights' is too large"),
        ("local weights = { aim = 1 }", "seed 1000000: "),
    ] {
        dir.write("bad.lua", aiming_bot(weights)).run("tune bad.lua mode.lua").gives(1, &[problem, "bad.lua"]);
    }
}

#[test]
fn a_weight_varies_in_proportion_to_its_size_and_the_bot_may_print() {
    let dir = prepared_dir();
    let bot =
        "local weights = { small = -1, large = { 90, 90, 2000 } } return { weights = weights, choose = function(game)
      assert(math.abs(weights.small + 1) < 1.5, weights.small) print('thinking') return game:placements()[1] end }";
    dir.write("bot.lua", bot).run("tune bot.lua mode.lua --generations 1 --games 1").gives(0, &["thinking\n"]);
}

#[test]
fn levels_are_advised_only_where_they_can_be_set() {
    let advice =
        |game: &str| prepared_dir().run(&format!("tune toy.lua {game} --generations 1 --population 2 --games 1")).err;
    assert!(advice("default").contains("try --set levels=1"));
    assert!(["marathon", "default --set levels=1"].iter().all(|game| advice(game).contains("try --goal score")));
}
