//! `pillbox arena`.

use serde_json::{Value, json};

use crate::support::TestDir;

/// The first seat to claim the game wins it.
const DUEL: &str = "return { rules = { players = 2, max_players = 2 }, actions = { claim = 'C' },
  options = { needed = { default = true } },
  on_action = function(game) if game.options.needed then game:win() end end }";

fn prepared_dir() -> TestDir {
    let dir = TestDir::new();
    let claims = |when: &str| format!("return {{ input = function(game) return {when} and 'claim' or nil end }}");
    dir.write("duel.lua", DUEL).write("quick.lua", claims("game.frame > 1"));
    dir.write("slow.lua", claims("game.frame > 5")).write("other/quick.lua", claims("game.frame > 9"));
    dir.write("lefty.lua", claims("game.seat == 1")).write("dice.lua", claims("math.random(5) == 1"));
    dir
}

fn results(dir: &TestDir, arguments: &str) -> Value {
    serde_json::from_str(&dir.run(&format!("arena --json {arguments}")).gives(0, &[]).out).unwrap()
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_bot_that_wins_all_200_games_has_a_finite_rating() {
    let run = prepared_dir().run("arena slow.lua quick.lua --mode duel.lua").gives(0, &[]);
    let table = "\
slow v quick: 200 games, draws 0, timeouts 0
  slow   won   0,   0.0% (95% interval 0.0 to 3.7%)
  quick  won 200, 100.0% (95% interval 96.3 to 100.0%)

Elo, with slow at 0 and 95% error bars:
  quick   1041 +/- 483
  slow       0
";
    assert_eq!((run.out.as_str(), run.err.as_str()), (table, ""));
}

#[test]
fn versus_is_the_default_mode_and_its_replays_verify() {
    let dir = TestDir::new();
    let results = results(&dir, "random greedy --seeds 3..4 --set level=0 --set rounds=1 --kick none --record out");
    assert_eq!(column(&results["pairs"][0]["players"], "wins"), json!([0, 4]));
    assert_eq!(std::fs::read_dir(dir.path("out")).unwrap().count(), 4);
    dir.run("replay out/versus-3-1_random-2_greedy.replay --verify").gives(0, &[]);
    dir.run("replay out/versus-4-2_greedy-1_random.replay --verify").gives(0, &[]);
}

#[test]
fn seats_are_swapped() {
    let results = results(&prepared_dir(), "lefty.lua quick.lua --mode duel.lua --seeds 1..5");
    assert_eq!(column(&results["pairs"][0]["players"], "wins"), json!([5, 5]));
    assert_eq!(column(&results["ratings"], "elo"), json!([0, 0]));
}

#[test]
fn draws_and_timeouts_are_counted_separately() {
    let counts = |flags| {
        let pair =
            &results(&prepared_dir(), &format!("quick.lua quick.lua --mode duel.lua --seeds 1..3 {flags}"))["pairs"][0];
        json!([pair["games"], pair["draws"], pair["timeouts"], column(&pair["players"], "wins")])
    };
    assert_eq!(counts(""), json!([6, 6, 0, [0, 0]]));
    assert_eq!(counts("--set needed=false --max-frames 20"), json!([6, 0, 6, [0, 0]]));
}

#[test]
fn every_pair_plays_and_bots_of_the_same_name_get_distinct_labels() {
    let results = results(&prepared_dir(), "slow.lua other/quick.lua quick.lua slow.lua --mode duel.lua --seeds 1..2");
    assert_eq!(column(&results["pairs"], "games"), json!([4, 4, 4, 4, 4, 4]));
    assert_eq!(column(&results["ratings"], "bot"), json!(["quick.lua", "slow #1", "slow #4", "other/quick.lua"]));
    assert_eq!(results["anchor"], "slow #1");
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    let dir = prepared_dir();
    let with =
        |jobs| results(&dir, &format!("dice.lua slow.lua quick.lua --mode duel.lua --seeds 1..20 --jobs {jobs}"));
    let alone = with(1);
    assert!((1..40).contains(&alone["pairs"][0]["players"][0]["wins"].as_u64().unwrap()));
    assert_eq!([with(2), with(7)], [alone.clone(), alone]);
}

#[test]
fn each_bots_error_is_reported_once_by_name() {
    let dir = prepared_dir();
    dir.write("early.lua", "return { input = function() error('ouch') end }");
    dir.write("late.lua", "return { input = function(game) assert(game.frame < 2, 'oof') end }");
    let texts = ["seed 1, slow v early: ", "bot 'early': ouch", "bot 'late': oof", "timeouts 0, errors 40"];
    let run = dir.run("arena slow.lua early.lua late.lua --mode duel.lua --seeds 1..20").gives(1, &texts);
    assert_eq!(run.err.matches("ouch").count(), 1);
    dir.write("broken.lua", "return {");
    assert_eq!(dir.run("arena greedy random broken.lua").gives(1, &["broken.lua:1"]).out, "");
}

#[test]
fn wrong_usage_is_refused_before_any_game() {
    let dir = prepared_dir();
    for (arguments, message) in [
        ("greedy", "2 values required"),
        ("greedy random gredy", "did you mean 'greedy'?"),
        ("greedy human", "a person cannot play"),
        ("greedy random --mode sprint", "takes 1 player, not 2"),
        ("greedy random --set levle=1", "did you mean 'level'?"),
        ("greedy random --record duel.lua", "cannot write 'duel.lua'"),
        (&"random ".repeat(33), "at most 32 bots"),
    ] {
        assert_eq!(dir.run(&format!("arena {arguments}")).gives(2, &[message]).out, "");
    }
    dir.run("arena --help").gives(0, &["Example:\n  pillbox arena "]);
}

#[test]
fn a_sequential_test_stops_when_the_answer_is_known() {
    let dir = TestDir::new();
    let arena = |bots: &str| dir.run(&format!("arena {bots} --sprt 200 --set rounds=1 --set level=0"));
    // Each seed that is won twice adds ln(0.76 / 0.5) to the ratio, which must reach ln(19).
    arena("greedy random").gives(0, &["16 games", "SPRT for 200 Elo: greedy is stronger than random, after 8 seeds"]);
    arena("random greedy --json").gives(0, &[r#""seeds":5,"#, r#""verdict":"not_stronger""#]);
    arena("greedy random --seeds 1..2").gives(0, &["undecided, after 2 seeds"]);
    arena("greedy random easy").gives(2, &["--sprt compares two bots, not 3"]);
}
