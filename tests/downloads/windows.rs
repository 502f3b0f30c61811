use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::desktop::Desktop;
use crate::machine::{DIRECT, Machine, agree};
use crate::marked::{MAGENTA, MODE, home_with};
use crate::support::TestDir;
use crate::{download, play_a_capsule, with_program};

fn in_wine(command: Command) -> Command {
    with_program(&command, &["wine", &download()])
}

fn open(desktop: &mut Desktop, home: &Path) {
    let mut game = in_wine(desktop.game(""));
    desktop.open(game.args(["play", "marked.lua"]).stderr(File::create(home.join("stderr")).unwrap()));
}

#[test]
#[ignore = "needs the program, Wine and Xvfb"]
fn keys_play_a_capsule_and_saved_data_is_there_next_time() {
    let counting = r#"on_capsule = function(game)
      game.saved.capsules = (game.saved.capsules or 0) + 1
      print("capsule " .. game.saved.capsules)
    end"#;
    let home = home_with(&MODE.replace("on_capsule = function() end", counting));
    let home = home.path();
    let mut desktop = Desktop::empty(home);
    open(&mut desktop, home);
    play_a_capsule(&mut desktop);
    desktop.until_said("capsule 2");
    desktop.xdotool("key --delay 200 Escape Up Return");
    assert_eq!(desktop.exit_code(), Some(0));
    assert_eq!(fs::read_dir(home.join("replays")).unwrap().count(), 1);

    open(&mut desktop, home);
    desktop.until_seen("the game is drawn", |shot| shot.count(MAGENTA) > 0);
    desktop.until_said("capsule 3");
    assert!(!desktop.stderr().contains("capsule 1"));
}

#[test]
#[ignore = "needs the program and Wine"]
fn it_plays_a_match_against_linux() {
    let mut host = Machine::start(&format!("host versus --seed 3 --player hard --max-frames 600 {DIRECT}"));
    let line = format!("join {} --address {} --no-relay --player normal", host.code(), host.says("Listening at "));
    let guest = Machine::start_by(TestDir::new(), &line, in_wine);
    assert_eq!(agree(&mut [host, guest])["frames"], 600);
}
