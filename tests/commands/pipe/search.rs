//! The parts of `pillbox pipe` for search and learning: quick resets, saved states and several seats.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{Client, PLACE, with_mode};
use crate::support::TestDir;

fn play_five_moves(client: &mut Client) -> Vec<Value> {
    (0..5).map(|turn| client.place(turn * 4)).collect()
}

/// Writes a file and dates it `age` seconds back, because a reset always reloads a file that has just been written.
fn write_old(dir: &TestDir, name: &str, source: &str, age: u64) {
    let file = File::options().write(true).open(dir.write(name, source).path(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
}

#[test]
fn a_later_reset_gives_the_game_that_a_first_one_does() {
    let dir = TestDir::new();
    write_old(
        &dir,
        "lucky.lua",
        "local luck = math.random(1e9) return { setup = function(game) game.score = luck end }",
        60,
    );
    for game in ["classic", "versus --player random", "clusters --with modern", "lucky.lua", "campaign --stage 1"] {
        let mut used = Client::new(&dir, game);
        let mut fresh = Client::new(&dir, game);
        used.reset(1);
        used.ask(json!({ "command": "hold", "frames": 50 }));
        assert_eq!(used.reset(2), fresh.reset(2), "{game}");
        let wait = json!({ "command": "hold", "frames": 300 });
        assert_eq!(used.ask(wait.clone()), fresh.ask(wait), "{game}");
    }
}

#[test]
fn a_reset_notices_a_changed_script() {
    let dir = TestDir::new();
    let scoring = |score| format!("return {{ setup = function(game) game.score = {score} end }}");
    write_old(&dir, "mode.lua", &scoring(1), 60);
    let mut client = Client::new(&dir, "mode.lua");
    assert_eq!(client.reset(1)["state"]["score"], 1);
    write_old(&dir, "mode.lua", &scoring(2), 30);
    assert_eq!(client.reset(1)["state"]["score"], 2);
}

#[test]
fn a_saved_state_continues_the_same_after_other_games_and_is_recorded_in_full() {
    let dir = TestDir::new();
    let mut client = Client::new(&dir, "versus --player normal --record out");
    client.reset(1);
    client.place(3);
    let mut saved = client.ask(json!({ "command": "save" }));
    let id = saved.as_object_mut().unwrap().remove("id");
    let first = play_five_moves(&mut client);
    for options in [json!({}), json!({ "level": 3 })] {
        client.ask(json!({ "command": "reset", "seed": 2, "options": options }));
        assert_eq!(client.ask(json!({ "command": "load", "id": id })), saved);
        assert_eq!(play_five_moves(&mut client), first);
    }
    client.ask(json!({ "command": "forget", "id": id }));
    client.fails(json!({ "command": "load", "id": id }).to_string(), "request", "no saved state 1");
    client.fails(r#"{"command": "forget"}"#, "request", "'id' is missing");
    client.close();
    dir.run("replay out/versus-1-3.replay --verify").gives(0, &[&format!("{} frames", first[4]["state"]["frame"])]);
}

#[test]
fn saved_states_have_a_limit_and_forget_makes_room() {
    let (_dir, mut client) = with_mode("return {}");
    let save = json!({ "command": "save", "placements": false });
    client.reset(1);
    for _ in 0..10_000 {
        client.ask(save.clone());
    }
    client.fails(save.to_string(), "request", "10000 states");
    client.ask(json!({ "command": "forget", "id": 7 }));
    assert_eq!(client.ask(save)["id"], 10_001);
}

#[test]
fn a_reset_takes_a_bottle_and_capsules_and_a_wrong_one_changes_nothing() {
    let dir = TestDir::new();
    let mut client = Client::new(&dir, "default --set levels=1");
    let capsules = json!(["RR", { "colors": "YB", "dir": "v" }]);
    let first = client.ask(json!({ "command": "reset", "bottle": "R* R* .. .. .. .. .. ..", "capsules": capsules }));
    assert_eq!(json!([first["state"]["capsule"]["colors"], first["state"]["next"][0]["dir"]]), json!(["RR", "v"]));
    client.fails(r#"{"command": "reset", "bottle": ["R* Q*"]}"#, "request", "picture row 1");
    client.fails(r#"{"command": "reset", "capsules": ["RQ"]}"#, "request", "two of the letters");
    let won = client.place(json!({ "x": 3, "y": 16, "dir": "h", "colors": "RR" }));
    assert_eq!(won["state"]["status"], "won");
    let wave = won["events"].as_array().unwrap().iter().find(|event| event["type"] == "match").unwrap();
    assert_eq!(json!([wave["viruses"], wave["count"], won["figures"]["Level"]]), json!([2, 4, "0"]));
    let again = client.ask(json!({ "command": "reset", "bottle": first["state"]["bottle"], "placements": false }));
    assert_eq!(json!([again["state"]["bottle"], again["placements"]]), json!([first["state"]["bottle"], []]));
    client.place(0);

    let mut recorded = Client::new(&dir, "default --record out");
    recorded.fails(r#"{"command": "reset", "capsules": ["RR"]}"#, "request", "leave out --record");
}

#[test]
fn two_seats_take_turns_and_play_the_game_that_two_bots_would() {
    let dir = TestDir::new();
    dir.write("twin.lua", "return { choose = function(game) local all = game:placements() return all[(game.capsules * 7 + game.seat) % #all + 1] end }");
    let mut client = Client::new(&dir, "versus --player human --player human --record out");
    let mut reply = client.reset(5);
    while reply["terminated"] == false {
        let [capsules, seat] = ["capsules", "seat"].map(|field| reply["state"][field].as_u64().unwrap() as usize);
        reply = client.place((capsules * 7 + seat) % reply["placements"].as_array().unwrap().len());
    }
    client.fails(PLACE, "request", "the game is over");
    let sim = dir.run("sim versus --player twin.lua --player twin.lua --seeds 5 --json").gives(0, &[]).out;
    let sim: Value = serde_json::from_str(&sim).unwrap();
    dir.run("replay out/versus-5-1.replay --verify").gives(0, &[sim["hash"].as_str().unwrap()]);
}

#[test]
fn the_dark_hides_the_bottle_until_a_flare() {
    let dir = TestDir::new();
    let mut client = Client::new(&dir, "blackout --set look=0");
    let shows_viruses = |reply: &Value| reply["state"]["bottle"].to_string().contains('*');
    assert!(shows_viruses(&client.reset(1)));
    let dark = client.ask(json!({ "command": "hold", "frames": 130 }));
    assert!(!shows_viruses(&dark) && dark["state"]["hidden"][15][7] == true && dark["actions"] == json!(["flare"]));
    let lit = client.ask(json!({ "command": "hold", "buttons": ["flare"] }));
    assert!(shows_viruses(&lit) && lit["state"]["hidden"].is_null());
}
