//! `pillbox pipe`.

mod search;

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

use crate::support::TestDir;

/// A client waits for each reply before it sends the next request, so a reply that is not flushed would block it.
struct Client {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn new(dir: &TestDir, arguments: &str) -> Client {
        let mut command = dir.command(&["pipe"]);
        command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Client { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn send(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.child.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let reply = self.send(request.to_string());
        assert_eq!(reply["error"], Value::Null);
        reply
    }

    #[track_caller]
    fn reset(&mut self, seed: u32) -> Value {
        self.ask(json!({ "command": "reset", "seed": seed }))
    }

    #[track_caller]
    fn place(&mut self, placement: impl Into<Value>) -> Value {
        self.ask(json!({ "command": "place", "placement": placement.into() }))
    }

    #[track_caller]
    fn fails(&mut self, line: impl AsRef<[u8]>, cause: &str, text: &str) {
        let reply = self.send(line);
        assert!(reply["cause"] == cause && reply["error"].as_str().unwrap().contains(text), "{text}: {reply}");
    }

    /// Closes stdin, checks that the command exits cleanly, and returns its stderr.
    fn close(self) -> String {
        let output = self.child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), self.replies.lines().count()), (Some(0), 0));
        String::from_utf8(output.stderr).unwrap()
    }
}

const PLACE: &str = r#"{"command": "place", "placement": 0}"#;

fn with_mode(source: &str) -> (TestDir, Client) {
    let dir = TestDir::new();
    let client = Client::new(dir.write("mode.lua", source), "mode.lua");
    (dir, client)
}

#[test]
fn a_program_and_a_lua_bot_that_choose_the_same_play_the_same_game() {
    let dir = TestDir::new();
    let choice = "local all = game:placements() return all[game.capsules * 7 % #all + 1]";
    dir.write("twin.lua", format!("return {{ choose = function(game) {choice} end }}"));
    for (game, seat) in [
        ("classic --set level=9 --player human", 0),
        ("bombs --kick directional --player human", 0),
        ("versus --set rounds=2 --player greedy --player human", 1),
    ] {
        let mut client = Client::new(&dir, &format!("{game} --record out"));
        let mut reply = client.reset(5);
        let mut score = 0;
        while reply["terminated"] == false {
            let capsules = reply["state"]["capsules"].as_u64().unwrap();
            let offered = &reply["placements"];
            let index = capsules as usize * 7 % offered.as_array().unwrap().len();
            reply = client.place(if capsules.is_multiple_of(2) { json!(index) } else { offered[index].clone() });
            score += reply["score_change"].as_i64().unwrap();
        }
        let sim = dir.run(&format!("sim {} --seeds 5 --json", game.replace("human", "twin.lua"))).gives(0, &[]);
        let sim: Value = serde_json::from_str(&sim.out).unwrap();
        let state = &reply["state"];
        for field in ["status", "score", "capsules", "viruses"] {
            assert_eq!(state[field], sim["players"][seat][field], "{game}: {field}");
        }
        assert_eq!(json!([state["frame"], state["score"], reply["truncated"]]), json!([sim["frames"], score, false]));
        let verify = format!("replay out/{}-5-1.replay --verify", game.split(' ').next().unwrap());
        dir.run(&verify).gives(0, &[sim["hash"].as_str().unwrap()]);
        client.fails(PLACE, "request", "the game is over");
        assert_eq!(client.close(), "");
    }
}

#[test]
fn the_state_is_what_a_player_sees() {
    let dir = TestDir::new();
    dir.write(
        "mode.lua",
        "return { rules = { width = 4, height = 4, spawn_x = 2, players = 2, max_players = 2 },
          options = { prize = { default = 1 }, code = { default = 'abc', secret = true } },
          setup = function(game)
            print('hello')
            game.bottle:set(1, 4, 'R*', 3)
            game.next, game.garbage = { { colors = 'RY', tags = { 0, 2 } }, 'BB', 'YY' }, 'RB'
            game.score = game.options.prize
          end }",
    );
    let mut client = Client::new(&dir, "mode.lua --player random --set prize=5");
    let mut reply = client.ask(json!({ "command": "reset", "options": { "2.prize": 8 } }));
    let seen = |seat, prize| {
        json!({
            "seat": seat, "frame": 0, "status": "playing", "phase": "control", "score": prize, "viruses": 1,
            "capsules": 1, "bottle": [".. .. .. ..", ".. .. .. ..", ".. .. .. ..", "R* .. .. .."],
            "tags": [{ "x": 1, "y": 4, "tag": 3 }],
            "capsule": { "x": 2, "y": 0, "dir": "h", "colors": "RY", "tags": [0, 2] },
            "next": [{ "x": 2, "y": 0, "dir": "h", "colors": "BB" }], "garbage": "RB", "tiles": null, "cursor": null,
            "rules": { "colors": 3, "run": 4, "gravity": 30 }, "options": { "prize": prize },
        })
    };
    assert_eq!(reply["state"].as_object_mut().unwrap().remove("opponents"), Some(json!([seen(2, 8)])));
    assert_eq!(reply["state"], seen(1, 5));
    let placed = client.place(json!({ "x": 3, "y": 4, "dir": "h", "colors": "YR" }));
    assert_eq!(placed["state"]["bottle"][3].as_str().unwrap()[6..], *"Y< R>");
    assert_eq!(client.reset(1)["state"]["opponents"][0]["score"], 5);
    assert_eq!(client.close(), "hello\n".repeat(4));
}

#[test]
fn buttons_are_held_for_their_frames_until_the_limit_truncates() {
    let dir = TestDir::new();
    let mut client = Client::new(&dir, "default --max-frames 100 --record out");
    client.reset(1);
    client.ask(json!({ "command": "hold", "buttons": ["down"] }));
    let held = client.ask(json!({ "command": "hold", "buttons": ["left", "cw"], "frames": 20.0 }));
    let capsule = &held["state"]["capsule"];
    assert_eq!(json!([held["state"]["frame"], capsule["x"], capsule["dir"]]), json!([21, 1, "v"]));
    assert_eq!(client.ask(json!({ "command": "hold", "buttons": ["hard_drop"] }))["placements"], json!([]));
    client.fails(PLACE, "request", "no placements now");
    let end = client.ask(json!({ "command": "hold", "frames": 500 }));
    assert_eq!(json!([end["state"]["frame"], end["terminated"], end["truncated"]]), json!([100, false, true]));
    client.fails(r#"{"command": "hold"}"#, "request", "the game is over");
    assert_eq!(client.ask(json!({ "command": "state" }))["truncated"], true);
    assert_eq!([client.reset(1)["truncated"].clone(), client.reset(1)["truncated"].clone()], [false, false]);
    client.close();
    for game in 1..=3 {
        dir.run(&format!("replay out/default-1-{game}.replay --verify")).gives(0, &[]);
    }
}

#[test]
fn tiles_are_played_by_clicks() {
    let (_dir, mut client) = with_mode(
        "return { setup = function(game) game.tiles = pillbox.tiles(3, 2, { 1, 3, 2, 4, 5, 6 }) end,
          on_click = function(game, x, y)
            game.tiles:swap(x, y, 3, 1)
            game.score = 7
            if game.tiles.solved then game:win() end
          end }",
    );
    assert_eq!(client.reset(1)["state"]["tiles"], json!([[1, 3, 2], [4, 5, 6]]));
    client.fails(r#"{"command": "click", "x": 1, "y": 3}"#, "request", "y from 1 to 2");
    let end = client.ask(json!({ "command": "click", "x": 2, "y": 1 }));
    assert_eq!(json!([end["state"]["status"], end["terminated"], end["score_change"]]), json!(["won", true, 7]));
}

#[test]
fn a_question_is_seen_and_answered() {
    let (_dir, mut client) = with_mode(
        "return { on_settle = function(game)
          local choices = { { name = 'Gone', enabled = false }, { name = 'Tonic', text = 'Slow', picture = 'R*' } }
          game:ask({ title = 'Shop', choices = choices }, function(_, number) game.score = number end)
        end }",
    );
    assert!(client.reset(1)["state"].get("question").is_none());
    client.fails(r#"{"command": "answer", "choice": 0}"#, "request", "no question is open");
    let state = client.place(0)["state"].clone();
    assert_eq!(json!([state["phase"], state["question"]["title"]]), json!(["asking", "Shop"]));
    let tonic = json!({ "name": "Tonic", "text": "Slow", "picture": "R*", "enabled": true });
    assert_eq!(state["question"]["choices"][1], tonic);
    client.fails(r#"{"command": "answer", "choice": 0}"#, "request", "choice 0, 'Gone', is not enabled");
    client.fails(r#"{"command": "answer", "choice": 2}"#, "request", "the choices run from 0 to 1");
    client.fails(PLACE, "request", "in the phase 'asking'");
    let reply = client.ask(json!({ "command": "answer", "choice": 1 }));
    assert_eq!(json!([reply["score_change"], reply["state"]["phase"]]), json!([2, "control"]));
}

#[test]
fn a_piece_is_seen_and_placed_by_its_shape() {
    let (_dir, mut client) =
        with_mode("return { rules = { match = 'groups' }, spawn = function() return { shape = 'Ro Yo #o' } end }");
    let first = client.reset(1);
    assert_eq!(
        first["state"]["capsule"],
        json!({ "x": 4, "y": 0, "shape": "Ro Yo #o", "turns": "rotate", "facing": 0 })
    );
    assert_eq!(first["state"]["rules"]["match"], "groups");
    client.fails(r#"{"command": "place", "placement": {"x": 1, "y": 16, "shape": "R<"}}"#, "request", "unpaired end");
    let second = client.place(json!({ "x": 1, "y": 16, "shape": "#o Yo Ro" }));
    assert_eq!(second["state"]["bottle"][15], "#o Yo Ro .. .. .. .. ..");
    assert_eq!(client.place(second["placements"][0].clone())["state"]["capsules"], 3);
}

#[test]
fn a_click_has_a_spin_and_tiles_show_their_facings() {
    let (_dir, mut client) = with_mode(
        "return { setup = function(game) game.tiles = pillbox.tiles(2, 2) game.tiles:orient() end,
          on_click = function(game, x, y, spin) game.tiles:twist(x, y, spin) end }",
    );
    client.reset(1);
    client.fails(r#"{"command": "click", "x": 1, "y": 1, "spin": "left"}"#, "request", r#""cw" or "ccw""#);
    let state = client.ask(json!({ "command": "click", "x": 1, "y": 1, "spin": "cw" }))["state"].take();
    assert_eq!(json!([state["tiles"], state["facings"]]), json!([[[3, 1], [4, 2]], [[1, 1], [1, 1]]]));
    assert_eq!(client.ask(json!({ "command": "click", "x": 1, "y": 1 }))["state"]["tiles"], json!([[1, 2], [3, 4]]));
}

#[test]
fn a_seat_that_is_out_gets_the_result_of_its_team() {
    let dir = TestDir::new();
    dir.write(
        "teams.lua",
        "return { rules = { players = 3 }, setup = function(game) game.team = game.seat % 2 end,
          on_lock = function(game) if game.seat == 1 then game:lose() end end,
          on_frame = function(game) if game.seat == 3 and game.frame == 150 then game:win() end end }",
    );
    let mut client = Client::new(&dir, "teams.lua --player human --player greedy --player greedy");
    client.reset(1);
    let end = client.place(0);
    let state = &end["state"];
    assert_eq!(json!([state["status"], state["team"], state["opponents"][0]["team"]]), json!(["won", 1, 0]));
    assert_eq!(end["terminated"], true);
}

#[test]
fn an_invalid_plan_leads_to_a_new_decision_about_the_same_capsule() {
    let (_dir, mut client) =
        with_mode("return { on_frame = function(game) if game.frame == 1 then game.bottle:set(1, 16, 'R*') end end }");
    client.reset(1);
    let interrupted = client.place(0)["state"].clone();
    assert_eq!(json!([interrupted["frame"], interrupted["capsules"], interrupted["phase"]]), json!([1, 1, "control"]));
    assert_eq!(client.place(0)["state"]["capsules"], 2);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let dir = TestDir::new();
    let mut client = Client::new(&dir, "default");
    client.fails(PLACE, "request", "there is no game");
    let before = client.reset(1);
    client.fails(b"{\"command\": \"\xff\"}", "request", "not UTF-8");
    for (line, message) in [
        ("", "not JSON"),
        ("left", "not JSON"),
        (&"[".repeat(100_000), "not JSON"),
        (&"x".repeat(3 << 20), "too long"),
        ("[1]", "must be an object"),
        ("{}", "needs a 'command'"),
        (r#"{"comand": "state"}"#, "did you mean 'command'?"),
        (r#"{"command": "plaec"}"#, "did you mean 'place'?"),
        (r#"{"command": "reset", "sead": 1}"#, "unknown reset field 'sead'; did you mean 'seed'?"),
        (r#"{"command": "reset", "seed": 4294967296}"#, "from 0 to 4294967295"),
        (r#"{"command": "reset", "options": {"levle": 1}}"#, "did you mean 'level'?"),
        (r#"{"command": "reset", "options": {"level": [1]}}"#, "a number, a boolean or text"),
        (r#"{"command": "place"}"#, "'placement' is missing"),
        (r#"{"command": "place", "placement": 999}"#, "no placement 999"),
        (r#"{"command": "place", "placement": -1}"#, "its index from 0"),
        (r#"{"command": "place", "placement": {"colours": "RR"}}"#, "did you mean 'colors'?"),
        (r#"{"command": "place", "placement": {"x": 1, "y": 1, "dir": "h", "colors": "RR"}}"#, "unreachable"),
        (r#"{"command": "hold", "buttons": ["down", "lfet"]}"#, "did you mean 'left'?"),
        (r#"{"command": "hold", "frames": 0}"#, "'frames' must be"),
        (r#"{"command": "click", "x": 1, "y": 1}"#, "takes no clicks"),
    ] {
        client.fails(line, "request", message);
    }
    assert_eq!(client.send("{\"command\": \"state\"}\r"), before);
    assert_eq!(client.close(), "");
}

#[test]
fn a_scripts_error_is_a_reply_and_a_reset_reads_the_script_again() {
    let (dir, mut client) = with_mode("return {");
    client.fails(r#"{"command": "reset"}"#, "script", "mode.lua:1");
    dir.write("mode.lua", "return { on_lock = function() error('ouch') end }");
    client.reset(1);
    client.fails(PLACE, "script", "in on_lock: ouch");
    client.fails(r#"{"command": "state"}"#, "script", "ouch");
    client.reset(1);
    assert_eq!(client.close(), "");

    let mut client = Client::new(dir.write("bad.lua", "return { choose = error }"), "versus --player bad.lua");
    client.reset(1);
    client.fails(PLACE, "script", "bot 'bad'");
}

#[test]
fn a_closed_stdout_ends_the_command_quietly_with_the_game_recorded() {
    let dir = TestDir::new();
    let mut client = Client::new(&dir, "default --record out");
    client.reset(1);
    drop(client.replies);
    writeln!(client.child.stdin.as_ref().unwrap(), "{PLACE}").unwrap();
    let output = client.child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    dir.run("replay out/default-1-1.replay --verify").gives(0, &[]);
}

#[test]
fn wrong_usage_is_refused_before_any_line() {
    let dir = TestDir::new();
    dir.run("pipe clasic").gives(2, &["did you mean 'classic'?"]);
    dir.run("pipe versus").gives(2, &["players, not 1"]);
    dir.run("pipe --help").gives(0, &["Example:\n", "| pillbox pipe "]);
}

#[test]
fn the_python_client_in_the_docs_plays() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pipe.md")).unwrap();
    let client = page.split("```").find_map(|block| block.strip_prefix("python")).unwrap();
    let dir = TestDir::new();
    let binaries = Path::new(env!("CARGO_BIN_EXE_pillbox")).parent().unwrap();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([binaries.to_owned()].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut python = Command::new("python3");
    let output = match python.args(["-c", client]).env("PATH", path).env("PILLBOX_HOME", dir.path("home")).output() {
        Err(error) if error.kind() == ErrorKind::NotFound && env::var_os("CI").is_none() => {
            // The test harness would swallow `eprintln!`.
            return writeln!(std::io::stderr(), "skipped the Python client: there is no python3").unwrap();
        }
        output => output.expect("python3 must run the client"),
    };
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && err.is_empty(), "{err}");
    assert_eq!(out.lines().filter(|line| line.contains(": won") || line.contains(": lost")).count(), 3, "{out}");
}

#[test]
fn a_step_plays_every_game_and_answers_with_records() {
    let dir = TestDir::new();
    let requests = [
        r#"{"command":"step","actions":[{"command":"reset","seed":1},{"command":"reset","seed":2},{"command":"reset","seed":3}]}"#,
        r#"{"command":"step","actions":[null,null,0]}"#,
        r#"{"command":"last","game":2}"#,
        r#"{"command":"step","actions":[0]}"#,
        r#"{"command":"state","game":3}"#,
    ];
    dir.write("requests", requests.join("\n"));
    let output_with = |jobs| {
        let mut pipe = dir.command(&["pipe", "default", "--games", "3", "--jobs", jobs]);
        pipe.stdin(std::fs::File::open(dir.path("requests")).unwrap()).output().unwrap().stdout
    };
    let output = output_with("1");
    assert!(output == output_with("2"));
    let mut rest = &output[..];
    let mut next = || {
        let end = rest.iter().position(|&byte| byte == b'\n').unwrap();
        let reply: serde_json::Value = serde_json::from_slice(&rest[..end]).unwrap();
        rest = &rest[end + 1 + reply["bytes"].as_u64().map_or(0, |bytes| bytes as usize + 1)..];
        reply
    };
    let [all, one, last, short, missing] = [(); 5].map(|()| next());
    assert_eq!(all["bytes"].as_u64().unwrap(), 3 * one["bytes"].as_u64().unwrap());
    assert_eq!(last["state"]["capsules"], 2);
    assert_eq!(last["numbers"].as_array().unwrap().len(), last["placements"].as_array().unwrap().len());
    assert_eq!(short["error"], "give an action for each of the 3 games, not 1");
    assert_eq!(missing["error"], "there is no game 3: the indices run from 0 to 2");
}
