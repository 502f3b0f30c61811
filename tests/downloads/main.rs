//! The release files, as a player meets them. `.ci/release` runs these, and names the file in `PILLBOX_DOWNLOAD`.
#![cfg(target_os = "linux")]
#![allow(dead_code, reason = "other tests use the rest of the shared modules")]

#[path = "../window/desktop.rs"]
mod desktop;
mod linux;
#[path = "../online/machine.rs"]
mod machine;
#[path = "../window/marked.rs"]
mod marked;
#[path = "../commands/support.rs"]
mod support;
mod windows;

use std::ffi::OsStr;
use std::process::Command;

use desktop::Desktop;
use marked::MAGENTA;

fn download() -> String {
    std::env::var("PILLBOX_DOWNLOAD").expect("PILLBOX_DOWNLOAD names a release file")
}

/// Returns the same command, with `words` in place of the path of the test's own build.
fn with_program(command: &Command, words: &[impl AsRef<OsStr>]) -> Command {
    let mut other = Command::new(&words[0]);
    other.args(&words[1..]).args(command.get_args()).current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => other.env(name, value),
            None => other.env_remove(name),
        };
    }
    other
}

fn play_a_capsule(desktop: &mut Desktop) {
    let shot = desktop.until_seen("the game is drawn", |shot| shot.count(MAGENTA) > 0);
    let [left, top, side, _] = shot.bounds(MAGENTA).unwrap();
    desktop.xdotool(&format!("mousemove {} {} sleep 0.3 click 1", left + side * 5 / 2, top + side * 11 / 2));
    desktop.until_said("clicked 3,6");
    desktop.xdotool("key --delay 200 Down Left Left z space");
    desktop.until_said("locked 2,16,v");
}
