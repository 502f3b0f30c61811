//! What reaches the sound device, caught in a file by ALSA.

use std::f32::consts::TAU;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::desktop::{ALSA_CONFIG, Desktop, Process};
use crate::{MODE, home_with};

const RATE: usize = 48_000;
/// The pitch of the `move` effect.
const MOVE_HERTZ: f32 = 880.0;

fn start<'a>(home: &'a Path, settings: &str) -> Desktop<'a> {
    let capture = format!("pcm.!default {{ type file; slave.pcm {{ type null }}; file {:?}; format raw }}", "captured");
    fs::write(home.join(ALSA_CONFIG), capture).unwrap();
    fs::write(home.join("settings.toml"), format!("version = 1\n[sound]\n{settings}")).unwrap();
    let mut desktop = Desktop::start(home, "softbuffer", &["play", "marked.lua"]);
    desktop.until("samples arrive", |_| (!captured(home).is_empty()).then_some(()));
    desktop
}

fn captured(home: &Path) -> Vec<f32> {
    let bytes = fs::read(home.join("captured")).unwrap_or_default();
    bytes.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)).collect()
}

fn silent(samples: &[f32]) -> bool {
    samples.iter().all(|&sample| sample == 0.0)
}

fn strength(samples: &[f32], hertz: f32) -> f32 {
    let along = |wave: fn(f32) -> f32| -> f32 {
        samples.iter().enumerate().map(|(at, sample)| sample * wave(TAU * hertz * at as f32 / RATE as f32)).sum()
    };
    along(f32::sin).hypot(along(f32::cos))
}

/// Waits until the device has been stopped, and returns all that it played.
fn until_stopped(desktop: &mut Desktop, home: &Path) -> Vec<f32> {
    desktop.until("the device stops", |_| {
        let before = captured(home);
        std::thread::sleep(std::time::Duration::from_millis(500));
        (captured(home).len() == before.len()).then_some(before)
    })
}

#[test]
#[ignore = "needs Xvfb and ALSA"]
fn a_move_is_heard_at_its_pitch_until_the_game_is_muted() {
    let home = home_with(MODE);
    let home = home.path();
    let mut desktop = start(home, "music_volume = 0\n");
    assert!(silent(&captured(home)));
    // A capsule cannot move sideways in the neck.
    desktop.xdotool("key --delay 0 Down key --delay 100 Left");
    let effect = desktop.until("the move is heard", |_| {
        let samples = captured(home);
        let onset = samples.iter().position(|&sample| sample != 0.0)?;
        samples.get(onset..onset + RATE / 10).map(<[f32]>::to_vec)
    });
    for other in [0.5, 0.84, 1.19, 1.5] {
        assert!(strength(&effect, MOVE_HERTZ) > 4.0 * strength(&effect, MOVE_HERTZ * other), "against {other}");
    }

    desktop.xdotool("key m");
    let before = until_stopped(&mut desktop, home).len();
    desktop.xdotool("key Left key space");
    desktop.until_said("locked");
    assert!(silent(&until_stopped(&mut desktop, home)[before..]));
}

#[test]
#[ignore = "needs Xvfb and ALSA"]
fn music_and_the_device_stop_in_a_pause_and_when_hidden() {
    let home = home_with(MODE);
    let home = home.path();
    let mut desktop = start(home, "effects_volume = 0\n");
    let mut before = 0;
    for (stop, resume) in [("key Escape", "key Escape"), ("windowunmap --sync WINDOW", "windowmap --sync WINDOW")] {
        desktop.until("music is heard", |_| (!silent(&captured(home)[before..])).then_some(()));
        desktop.xdotool(stop);
        let played = until_stopped(&mut desktop, home);
        before = played.len();
        assert!(silent(&played[before - RATE / 4..]));
        desktop.xdotool(resume);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_device_one_line_says_so_and_scripts_still_print() {
    let home = home_with(MODE);
    let mut desktop = Desktop::start(home.path(), "softbuffer", &["play", "marked.lua"]);
    desktop.until_said("no sound device");
    desktop.xdotool("key space");
    desktop.until_said("locked");
    assert_eq!(desktop.stderr().lines().count(), 2, "{}", desktop.stderr());
}

/// A sound server with a null sink, on a socket in the game's home.
fn pulseaudio(home: &Path) -> Process {
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
    server.args(["-L", "module-null-sink", "-L"]);
    server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", home.join("pulse.socket").display()));
    server.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", home).env("XDG_RUNTIME_DIR", home);
    Process(server.stderr(Stdio::null()).spawn().expect("pulseaudio is installed"))
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn music_begins_when_a_sound_server_does_and_again_when_it_restarts() {
    let home = home_with(MODE);
    let home = home.path();
    let address = format!("unix:{}", home.join("pulse.socket").display());
    let mut desktop = Desktop::empty(home);
    desktop.open(desktop.game("softbuffer").env("PULSE_SERVER", &address));
    desktop.until_said("no sound device");
    for _ in 0..2 {
        let _server = pulseaudio(home);
        let mut record = Command::new("parec");
        record.args(["--server", &address, "--device=null.monitor", "--format=float32ne", "--latency-msec=50"]);
        record.env("HOME", home).stderr(Stdio::null());
        let mut recorder: Option<Process> = None;
        desktop.until("music is heard", |_| {
            // The tool gives up if the server is not ready.
            if recorder.as_mut().is_none_or(|recorder| recorder.0.try_wait().unwrap().is_some()) {
                let captured = fs::File::create(home.join("captured")).unwrap();
                recorder = Some(Process(record.stdout(captured).spawn().expect("parec is installed")));
            }
            (!silent(&captured(home))).then_some(())
        });
    }
    assert_eq!(desktop.stderr().lines().count(), 1, "{}", desktop.stderr());
}
