//! Times whole commands, as processes. `PILLBOX_OTHER` names another build to time in turn with this one, for a ratio.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

const PASSES: usize = 5;
const THIS_BUILD: &str = env!("CARGO_BIN_EXE_pillbox");

/// Returns how long the program ran, or `None` if it failed or refused a request.
fn seconds(program: &str, arguments: &[&str], input: &str) -> Option<f64> {
    let folder = tempfile::tempdir().ok()?;
    let [requests, replies] = ["requests", "replies"].map(|name| folder.path().join(name));
    std::fs::write(&requests, input).ok()?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(File::open(requests).ok()?).stdout(File::create(&replies).ok()?);
    let began = Instant::now();
    let status = command.stderr(Stdio::null()).status().ok()?;
    let time = began.elapsed();
    (status.success() && !std::fs::read_to_string(replies).ok()?.contains("{\"error\"")).then_some(time.as_secs_f64())
}

/// Returns the best time for one of `count` requests. `script` returns the requests, and gets true for this build.
fn pipe(count: usize, script: impl Fn(bool) -> String) -> String {
    let programs = Vec::from_iter([THIS_BUILD.into()].into_iter().chain(std::env::var("PILLBOX_OTHER")));
    let mut best = [f64::NAN; 2];
    for (index, program) in (0..PASSES).flat_map(|_| programs.iter().enumerate()) {
        let time = seconds(program, &["pipe", "default"], &script(index == 0)).unwrap_or(f64::NAN);
        best[index] = best[index].min(1000.0 * time / count as f64);
    }
    let [own, other] = best;
    let ratio = format!("; the other takes {other:.3} ms, {:.1} times as long", other / own);
    format!("{own:.4} ms{}", if other.is_nan() { "" } else { &ratio })
}

fn reset(seed: usize) -> String {
    format!("{{\"command\": \"reset\", \"seed\": {seed}}}\n")
}

fn hold_requests(own: bool) -> String {
    let hold = format!("{{\"command\": \"hold\"{}}}\n", if own { r#", "placements": false"# } else { "" });
    // Left alone for much longer, a bottle can overflow.
    (0..20).map(|seed| reset(seed) + &hold.repeat(500)).collect()
}

fn review(bot: &str) -> String {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let out = folder.path().to_string_lossy();
    let replay = folder.path().join("classic-1.replay");
    let game = ["sim", "classic", "--set", "level=10", "--seeds", "1", "--max-frames", "18000", "--player", bot];
    seconds(THIS_BUILD, &[&game[..], &["--record", &out]].concat(), "").expect("a working game");
    let times = (0..PASSES).filter_map(|_| seconds(THIS_BUILD, &["review", &replay.to_string_lossy()], ""));
    format!("{:.2} s", times.fold(f64::NAN, f64::min))
}

pub fn figures() {
    crate::figure("pipe_reset", || pipe(1000, |_| (0..1000).map(reset).collect()));
    crate::figure("pipe_hold", || pipe(10_000, hold_requests));
    let load = "{\"command\": \"load\", \"id\": 1}\n";
    crate::figure("pipe_load", || pipe(3000, |_| reset(1) + "{\"command\": \"save\"}\n" + &load.repeat(3000)));
    crate::figure("review_of_five_minutes", || review("hard"));
}
