//! `pillbox review`.

use serde_json::Value;

use crate::support::TestDir;

fn reviewed(dir: &TestDir, game: &str) -> Value {
    dir.run(&format!("sim {game} --seeds 1 --max-frames 4000 --record out")).gives(0, &[]);
    let mode = game.split([' ', '.']).next().unwrap();
    serde_json::from_str(&dir.run(&format!("review out/{mode}-1.replay --json")).gives(0, &[]).out).unwrap()
}

#[test]
fn the_expert_loses_nothing_and_the_opponents_come_out_in_order() {
    let dir = TestDir::new();
    let loss = |bot| {
        let review = reviewed(&dir, &format!("default --set level=10 --set levels=1 --player {bot}"));
        review["seconds_lost"].as_f64().unwrap() / review["capsules"].as_array().unwrap().len() as f64
    };
    let losses = ["expert", "hard", "normal", "easy"].map(loss);
    assert!(losses[0] == 0.0 && losses.is_sorted_by(|better, worse| better < worse), "{losses:?}");
    assert_eq!(reviewed(&dir, "classic --set level=5 --set levels=1 --player expert")["seconds_lost"], 0.0);
}

#[test]
fn a_missed_win_is_the_worst_move() {
    let dir = TestDir::new();
    let mode = "return { extends = 'default', spawn = function() return 'RR' end,
      setup = function(game) game:super() game.bottle = '.. .. .. .. .. .. R* R*' end, on_lock = function(game) game:lose() end }";
    dir.write("near.lua", mode).write("left.lua", "return { choose = function(game) return game:placements()[1] end }");
    let worst = &reviewed(&dir, "near.lua --player left.lua")["worst"][0];
    assert!(worst["played"]["x"] == 1 && worst["better"]["x"] == 5 && worst["better"]["dir"] == "h", "{worst}");
    assert_eq!(worst["reason"], "The better move clears the last viruses, and this move does not.");
    assert_eq!(worst["kind"], "missed_clear");
    assert_eq!(worst["cells"], serde_json::json!([{ "x": 7, "y": 16 }, { "x": 8, "y": 16 }]));
    dir.run("review out/near-1.replay").gives(
        0,
        &["clears the last viruses", "steering lost 0.0 s", "in 1 capsules", "The worst, ", "better: { x = 5, y = 16"],
    );
    dir.run("review out/near-1.replay --seat 2").gives(2, &["there is no seat 2"]);
}

#[test]
fn what_the_expert_does_not_understand_is_refused() {
    let dir = TestDir::new();
    for mode in ["twist", "puzzle", "clusters"] {
        let replay = format!("{}/tests/replays/{mode}.replay", env!("CARGO_MANIFEST_DIR"));
        dir.run_with(&["review", &replay]).gives(1, &["has no verdict", mode]);
    }
    dir.run("review gone.replay").gives(2, &["gone.replay"]);
    dir.write("bad.replay", "what").run("review bad.replay").gives(1, &["bad.replay"]);
}

#[test]
fn a_guests_replay_is_reviewed_from_the_guests_seat() {
    let dir = TestDir::new();
    dir.run("sim versus --player easy --player easy --seeds 1 --max-frames 400 --record out").gives(0, &[]);
    let file = std::fs::read(dir.path("out/versus-1.replay")).unwrap();
    let (opening, body) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(body)).unwrap();
    let name = |text: String, name: &str| {
        text.replacen(r#""bot":"easy","name":"Easy""#, &format!(r#""bot":null,"name":"{name}""#), 1)
    };
    let text = name(name(text, "Ann"), "Bob").replacen(r#""seats":"#, r#""own_seat":1,"seats":"#, 1);
    let mut guests = flate2::write::GzEncoder::new(opening.to_vec(), flate2::Compression::fast());
    std::io::Write::write_all(&mut guests, text.as_bytes()).unwrap();
    dir.write("guest.replay", guests.finish().unwrap());

    dir.run("review guest.replay").gives(0, &["Seat 2 (Bob) lost"]);
    dir.run("review guest.replay --seat 1 --json").gives(0, &[r#""seat":1,"name":"Ann""#]);
    dir.run("replay guest.replay --seat 3").gives(2, &["there is no seat 3"]);
}
