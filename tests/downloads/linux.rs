use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::desktop::{Desktop, pillbox};
use crate::marked::{MODE, home_with};
use crate::{download, play_a_capsule, with_program};

const NOBODY: u32 = 65534;

/// Runs as the folder's owner, who is not root.
fn as_player<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    if home.metadata().unwrap().uid() == 0 {
        chown(home, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let owner = home.metadata().unwrap();
    command.uid(owner.uid()).gid(owner.gid()).env("HOME", home).env_remove("XDG_DATA_HOME").current_dir(home)
}

fn unpack(home: &Path) {
    let mut shell = Command::new("sh");
    shell.args(["-c", "mkdir 'my games' && tar -xz --strip-components 1 -C 'my games'"]);
    assert!(as_player(&mut shell, home).stdin(File::open(download()).unwrap()).status().unwrap().success());
}

#[test]
#[ignore = "needs the archive, Xvfb and weston"]
fn it_plays_on_x11_and_wayland_and_keeps_the_replay() {
    for on_wayland in [false, true] {
        let home = home_with(MODE);
        let home = home.path();
        let mut desktop = Desktop::empty(home);
        unpack(home);
        let mut game = with_program(&desktop.game(""), &[home.join("my games/pillbox")]);
        as_player(&mut game, home).args(["play", "marked.lua"]).stderr(File::create(home.join("stderr")).unwrap());
        if on_wayland {
            desktop.start_weston(as_player(&mut Command::new("weston"), home), 1);
            desktop.use_wayland(&mut game);
            desktop.launch(&mut game);
        } else {
            desktop.open(&mut game);
        }
        play_a_capsule(&mut desktop);
        desktop.signal("TERM");
        assert_eq!(desktop.exit_code(), Some(0));
        let replay = fs::read_dir(home.join("replays")).unwrap().next().unwrap().unwrap().path();
        assert_ne!(replay.metadata().unwrap().uid(), 0);
        assert!(pillbox(home).arg("replay").arg(replay).arg("--verify").output().unwrap().status.success());
    }
}

#[test]
#[ignore = "needs the archive and desktop-file-utils"]
fn it_adds_itself_to_the_menu() {
    let home = home_with(MODE);
    let home = home.path();
    unpack(home);
    assert!(as_player(&mut Command::new(home.join("my games/add-to-menu")), home).status().unwrap().success());
    let entry = home.join(".local/share/applications/pillbox.desktop");
    assert!(Command::new("desktop-file-validate").arg(&entry).status().unwrap().success());
    assert!(fs::read_to_string(entry).unwrap().contains(&format!("Exec=\"{}/my games/pillbox\"", home.display())));
}
