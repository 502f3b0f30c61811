//! What the window costs to have open. It needs Xvfb, xdotool and xwd.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::window::desktop::Desktop;

/// The title's selected row, and the pause menu's.
const GOLD: u32 = 0xffd23f;
const WATCHED: Duration = Duration::from_secs(5);

/// The most that a process has had resident, in MB.
fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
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
        peak_megabytes(process).unwrap_or(f64::NAN),
    )
}

pub fn figures() {
    crate::figure("window_through_softbuffer", window);
}
