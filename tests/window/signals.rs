//! A signal closes the window as its button does.

use std::fs::{self, File};
use std::path::Path;

use crate::desktop::{Desktop, pillbox};
use crate::{MAGENTA, MODE, RED, holds, home_with};

fn verifies(home: &Path, replay: &Path) -> bool {
    pillbox(home).arg("replay").arg(replay).arg("--verify").output().unwrap().status.success()
}

#[test]
#[ignore = "needs Xvfb"]
fn each_signal_keeps_the_replay_and_the_recording() {
    // A terminal that closes may send its signal twice.
    for signals in [&["INT"][..], &["TERM"], &["HUP", "HUP"]] {
        let home = home_with(MODE);
        let home = home.path();
        let mut desktop = Desktop::empty(home);
        let mut game = desktop.game("softbuffer");
        // Every write to this fails, as to a terminal that has gone.
        let gone = || File::options().write(true).open("/dev/full").unwrap();
        desktop.open(game.args(["play", "marked.lua", "--record", "kept.replay"]).stdout(gone()).stderr(gone()));
        desktop.xdotool("windowsize WINDOW 1280 720 windowmove WINDOW 0 0");
        desktop.until_seen("the game is drawn", |shot| shot.square(MAGENTA).is_some());
        desktop.xdotool("key space");
        desktop.until_seen("a capsule has been dropped", |shot| holds(shot, 4, 16, RED));

        for signal in signals {
            desktop.signal(signal);
        }
        assert_eq!(desktop.exit_code(), Some(0), "{signals:?}");
        let archived: Vec<_> = fs::read_dir(home.join("replays")).unwrap().map(|file| file.unwrap().path()).collect();
        assert_eq!(archived.len(), 1, "{signals:?}");
        assert!(verifies(home, &archived[0]) && verifies(home, &home.join("kept.replay")), "{signals:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_second_signal_ends_a_game_that_is_stuck() {
    let home = home_with(MODE);
    // Nobody reads this, so saving to it never ends.
    assert!(std::process::Command::new("mkfifo").arg(home.path().join("pipe")).status().unwrap().success());
    let mut desktop = Desktop::start(home.path(), "softbuffer", &["play", "marked.lua", "--record", "pipe"]);
    desktop.until_seen("the game is drawn", |shot| shot.square(MAGENTA).is_some());
    desktop.xdotool("key space");
    desktop.until_said("locked");
    desktop.signal("INT");
    desktop.signal("TERM");
    assert_eq!(desktop.exit_code(), Some(1));
}
