//! What the game costs to have open. It reads Linux's `/proc`, and the window's figures need Xvfb, xdotool and xwd.

use std::process::Command;
use std::time::{Duration, Instant};

use pillbox::internals::{FRAMES_PER_SECOND, Library, Player, Renderer, Round, Scene, Setup, Surface};

use crate::desktop::Desktop;

/// The title's selected row, and the pause menu's.
const GOLD: u32 = 0xffd23f;
const WATCHED: Duration = Duration::from_secs(5);

/// `VmRSS` now or `VmHWM` at its highest, in MB.
pub fn megabytes(process: &str, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(field))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The share of a core that all of a process's threads use over a few seconds.
fn percent_busy(process: u32) -> f64 {
    let nanoseconds = || -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        let used = |thread: std::fs::DirEntry| {
            std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
        };
        threads.filter_map(used).sum()
    };
    std::thread::sleep(Duration::from_secs(1));
    let before = nanoseconds();
    std::thread::sleep(WATCHED);
    100.0 * nanoseconds().saturating_sub(before) as f64 / WATCHED.as_nanos() as f64
}

fn window() -> String {
    if !cfg!(feature = "desktop") {
        return "not measured: this build has no window".into();
    }
    if ["Xvfb", "xdotool", "xwd"].iter().any(|tool| Command::new(tool).arg("-help").output().is_err()) {
        return "not measured: it needs Xvfb, xdotool and xwd".into();
    }
    let home = tempfile::tempdir().expect("a temporary folder");
    // A sound device that takes anything, so that the figures include the mixer.
    std::fs::write(home.path().join("alsa.conf"), "pcm.!default { type null }").expect("a temporary file");
    let mut desktop = Desktop::start(home.path(), "softbuffer", &[]);
    desktop.until_seen("the title is drawn", |shot| shot.count(GOLD) > 0);
    let (first_frame, process) = (Instant::now() - desktop.launched, desktop.process());
    // Left in the middle, the pointer would choose another row as the window comes back under it.
    desktop.xdotool("mousemove 1399 799 windowunmap --sync WINDOW");
    let hidden = percent_busy(process);
    desktop.xdotool("windowmap --sync WINDOW windowfocus --sync WINDOW key Return");
    let playing = percent_busy(process);
    desktop.xdotool("key Escape");
    let paused = percent_busy(process);
    format!(
        "first frame seen after {} ms; at most {:.0} MB resident; {playing:.1}% of a core in play, {paused:.2}% paused, {hidden:.2}% hidden",
        first_frame.as_millis(),
        megabytes(&process.to_string(), "VmHWM").unwrap_or(f64::NAN),
    )
}

/// One match of four bots, animated on every frame and drawn on every tenth, as fast as it will go.
fn an_hour() -> String {
    let players = ["expert", "hard", "normal", "easy"].map(|bot| Player::Bot(bot.into())).into();
    let setup = |seed| Setup {
        players: Vec::clone(&players),
        settings: vec!["rounds=9".parse().expect("a setting")],
        ..Setup::new("versus", seed)
    };
    let start = |seed| (Round::start(&setup(seed), &Library::default()).expect("shipped scripts"), Renderer::new());
    let ((mut round, mut renderer), mut surface, mut readings) = (start(0), Surface::new(), Vec::new());
    for frame in 1..=3600 * FRAMES_PER_SECOND {
        if round.over() {
            (round, renderer) = start(frame);
        }
        round.step(&[]).expect("sound scripts");
        let games = round.games();
        let games: Vec<_> = games.iter().map(|game| &**game).collect();
        renderer.observe(&games);
        if frame % 10 == 0 {
            renderer.draw(&Scene::new(&games, "Versus"), &mut surface);
        }
        if frame % (600 * FRAMES_PER_SECOND) == 0 {
            readings.push(megabytes("self", "VmRSS").map_or("?".into(), |size| format!("{size:.1}")));
        }
    }
    format!("{} MB resident, every ten minutes", readings.join(", "))
}

pub fn figures() {
    crate::figure("memory_over_an_hour", an_hour);
    crate::figure("window_through_softbuffer", window);
}
