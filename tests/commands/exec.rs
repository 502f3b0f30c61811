//! `exec:` players, which are shell scripts here.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::{Run, TestDir};

const FIRST: &str = r#"while read -r line; do echo '{"command": "place", "placement": 0}'; done"#;
/// Never answers, and has a child that would outlive it.
const HANGS: &str = "sleep 600 & echo $! >child; echo $$ >parent; wait";

fn sim(dir: &TestDir, script: &str, more: &[&str]) -> Run {
    dir.write("bot.sh", script).run_with(&[&["sim", "default", "--player", "exec:sh bot.sh"], more].concat())
}

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(60), "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn assert_gone(dir: &TestDir) {
    for file in ["child", "parent"] {
        let id = std::fs::read_to_string(dir.path(file)).unwrap();
        let state = || std::process::Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap().stdout;
        eventually(file, || matches!(state().trim_ascii(), [] | [b'Z', ..]));
    }
}

#[test]
fn a_program_plays_the_same_game_as_a_lua_bot_that_chooses_alike() {
    let dir = TestDir::new();
    dir.write("bot.lua", "return { choose = function(game) return game:placements()[1] end }");
    let lua = dir.run("sim default --player bot.lua --seeds 1..3 --json").gives(0, &[]);
    assert_eq!(sim(&dir, FIRST, &["--seeds", "1..3", "--json", "--record", "games"]).gives(0, &[]).out, lua.out);
    dir.run("replay games/default-1.replay --verify").gives(0, &[]);
}

#[test]
fn a_program_takes_a_seat_in_the_arena_and_against_a_pipe() {
    let dir = TestDir::new();
    dir.write("my bot.sh", FIRST);
    dir.run_with(&["arena", "easy", "exec:sh 'my bot.sh' --key=secret", "--seeds", "1"])
        .gives(0, &["easy v my bot: 2 games", "won 2"]);
    dir.write("requests", "{\"command\":\"reset\"}\n{\"command\":\"hold\",\"frames\":5000}\n");
    let mut pipe = dir.command(&["pipe", "versus", "--player", "exec:sh 'my bot.sh'", "--set", "rounds=1"]);
    let replies = pipe.stdin(std::fs::File::open(dir.path("requests")).unwrap()).output().unwrap().stdout;
    let last: serde_json::Value =
        serde_json::from_str(str::from_utf8(&replies).unwrap().lines().last().unwrap()).unwrap();
    assert_eq!((&last["terminated"], &last["state"]["status"]), (&true.into(), &"won".into()));
}

#[test]
fn a_program_that_fails_gets_an_error_that_says_how() {
    let dir = TestDir::new();
    for (script, error) in [
        ("read -r line; exit 3", "bot: the program ended (exit status: 3) before it had answered"),
        ("echo hello; cat >/dev/null", "the program answered \"hello\": the line is not JSON"),
        (r#"echo '{"command": "reset"}'; cat >/dev/null"#, "the command must be place, hold, click, answer or act"),
        (r#"echo '{"command": "place", "placement": 99}'; cat >/dev/null"#, "there is no placement 99"),
        ("yes | tr -d '\\n'", "the line is too long"),
    ] {
        sim(&dir, script, &["--seeds", "1"]).gives(1, &[error]);
    }
    for (request, error) in [
        ("exec:nonesuch", "there is no program 'nonesuch'"),
        ("exec: ", "give a command after exec:"),
        ("exec:sh 'bot.sh", "has a ' that is not closed"),
    ] {
        dir.run_with(&["sim", "default", "--player", request]).gives(2, &[error]);
    }
}

#[test]
fn a_program_that_hangs_is_waited_for_once_and_leaves_no_process() {
    let dir = TestDir::new();
    sim(&dir, HANGS, &["--exec-timeout", "2", "--jobs", "1"])
        .gives(1, &["did not answer within 2 s", "in an earlier game"]);
    assert_gone(&dir);
}

#[test]
fn killing_pillbox_ends_its_programs() {
    let dir = TestDir::new();
    dir.write("bot.sh", format!("read -r line; {HANGS}"));
    let mut command =
        dir.command(&["sim", "default", "--player", "exec:sh bot.sh", "--seeds", "1", "--exec-timeout", "600"]);
    let mut pillbox = command.stderr(Stdio::null()).spawn().unwrap();
    eventually("it starts", || std::fs::read(dir.path("parent")).is_ok_and(|id| id.ends_with(b"\n")));
    pillbox.kill().unwrap();
    pillbox.wait().unwrap();
    assert_gone(&dir);
}

#[test]
fn a_command_goes_through_no_shell_and_only_a_command_line_can_give_one() {
    let dir = TestDir::new();
    dir.run_with(&["sim", "default", "--player", "exec:echo $HOME; touch ran", "--seeds", "1"])
        .gives(1, &["$HOME; touch ran"]);
    let stage = "return { extends = 'default', stages = function() return { { name = 'x', players = { 'exec:touch ran' } } } end }";
    dir.write("stage.lua", stage).run("check stage.lua").gives(1, &["exec:touch ran"]);
    for call in [
        "pillbox.start { mode = 'default', players = { 'exec:touch ran' } }",
        "pillbox.start({ mode = 'default' }):play('exec:touch ran')",
    ] {
        dir.write("a_test.lua", format!("scenario('x', function() {call} end)"))
            .run("test a_test.lua")
            .gives(1, &["command line"]);
    }
    assert!(!dir.path("ran").exists());
}
