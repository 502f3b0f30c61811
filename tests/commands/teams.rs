//! Teams in the results of commands.

use serde_json::{Value, json};

use crate::support::TestDir;

#[test]
fn sim_names_teams_only_when_they_are_set_and_a_whole_team_wins() {
    let players = |teams: &str| -> Value {
        let seats = "--player random --player random --player greedy --player random";
        let line = format!("sim versus {seats} --seeds 1 --set rounds=1 --set level=0 --set teams={teams} --json");
        serde_json::from_str::<Value>(&TestDir::new().run(&line).gives(0, &[]).out).unwrap()["players"].take()
    };
    let column = |list: &Value, field: &str| Value::from_iter((0..4).map(|seat| list[seat].get(field).cloned()));
    let plain = players("off");
    let teamed = players("sides");
    assert_eq!(column(&plain, "team"), json!([null, null, null, null]));
    assert_eq!(column(&plain, "status"), json!(["lost", "lost", "won", "lost"]));
    assert_eq!(column(&teamed, "team"), json!([1, 1, 2, 2]));
    assert_eq!(column(&teamed, "status"), json!(["lost", "lost", "won", "won"]));
}

#[test]
fn an_arena_credits_nobody_with_a_win_over_a_teammate() {
    let dir = TestDir::new();
    dir.write("friends.lua", "return { rules = { players = 2 }, setup = function(game) game.team = 1 end }");
    dir.run("arena random random --mode friends.lua --seeds 1").gives(1, &["both seats on one team"]);
}
