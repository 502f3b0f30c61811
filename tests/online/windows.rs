//! Two real windows, in a network namespace with a relay of its own.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::desktop::{Desktop, pillbox};
use crate::namespaces::{is_isolated, shell};
use crate::relay::Relay;

/// The word "Ready" beside a name, and the band under the second seat's bottle.
const GREEN: u32 = 0x7be06a;
/// The band under the first seat's.
const ORANGE: u32 = 0xff9a4d;
const MUTED: u32 = 0xa9a6d4;
/// In the lobby, where the second seat says whether it is ready.
const SECOND_STATE: (usize, usize, usize) = (1100, 140, 24);

fn home(name: &str, relay: &Relay) -> TempDir {
    let home = TempDir::new().unwrap();
    let settings = format!("[online]\nrelays = '{}'\nlocal_network = false\n[names]\n1 = '{name}'", relay.url);
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    home
}

/// What `--verify` says of each replay, the earliest first.
fn replays(home: &Path) -> Vec<String> {
    let files = fs::read_dir(home.join("replays")).into_iter().flatten().map(|file| file.unwrap().path());
    let mut files = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|ending| ending == "replay")));
    files.sort();
    let verified = |path| pillbox(home).arg("replay").arg(path).arg("--verify").output().unwrap().stdout;
    files.into_iter().map(|path| String::from_utf8(verified(path)).unwrap()).collect()
}

#[test]
#[ignore = "needs root, network namespaces, Xvfb, xdotool and xclip"]
fn two_windows_meet_by_a_code_play_and_play_again() {
    if !is_isolated("windows::two_windows_meet_by_a_code_play_and_play_again") {
        return;
    }
    shell("mkdir -p /tmp/.X11-unix; mount -t tmpfs tmpfs /tmp/.X11-unix");
    let relay = Relay::at("127.0.0.1:0");
    let homes = [home("Ann", &relay), home("Bob", &relay)];
    let [mut ann, mut bob] = homes.each_ref().map(|home| Desktop::start(home.path(), "softbuffer", &[]));

    ann.xdotool("key Down Down Return Return");
    let code = ann.until("the code is copied", |ann| {
        // The row that copies it, once the lobby has all its rows.
        ann.xdotool("mousemove 300 436 click 1");
        Some(ann.run("xclip -o -selection clipboard")).filter(|code| !code.is_empty())
    });
    bob.xdotool("key Down Down Return Down Return");
    bob.xdotool(&format!("type {}", code.to_lowercase().replace(' ', "")));
    bob.xdotool("key Return");
    bob.until_seen("Bob has a seat", |screen| screen.count_in(SECOND_STATE, MUTED) > 0);
    bob.until("Bob is ready", |bob| {
        bob.xdotool("key Return sleep 1");
        Some(()).filter(|()| bob.until_seen("the lobby", |_| true).count_in(SECOND_STATE, GREEN) > 0)
    });
    ann.xdotool("mousemove 300 180 click 1");

    // Bob fills his bottle three times, with his menu open and shut once on the way.
    bob.until_seen("the match begins", |screen| screen.count(ORANGE) > 0);
    bob.xdotool("key Escape sleep 0.5 key Escape");
    for _ in 0..400 {
        if !replays(homes[1].path()).is_empty() {
            break;
        }
        bob.xdotool("keydown Down sleep 0.4 keyup Down");
    }
    let first = ann.until("Ann has the replay", |_| replays(homes[0].path()).pop());
    assert!(first.contains("ok: versus") && first.contains("; won with"), "{first}");
    assert_eq!(replays(homes[1].path()), [first]);

    for desktop in [&ann, &bob] {
        desktop.xdotool("sleep 3 key Return");
    }
    bob.xdotool("sleep 8 key Escape Down Return");
    ann.until_said("Bob has left");
    for (desktop, home) in [(&mut ann, &homes[0]), (&mut bob, &homes[1])] {
        desktop.until("the second match is kept", |_| {
            replays(home.path()).get(1).filter(|it| it.starts_with("ok")).cloned()
        });
    }
    assert!(replays(homes[0].path())[1].contains("; won with"), "Ann has won by forfeit");
}
