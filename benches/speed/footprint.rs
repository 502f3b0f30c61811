//! Measures whether memory grows during a long game. This reads Linux's `/proc`.

use pillbox::internals::{Art, FRAMES_PER_SECOND, GameView, Library, Look, Player, Round, Setup, Surface, copy_games};

/// Returns a field of the process's status in MB: `VmRSS` for the current size, or `VmHWM` for the peak.
pub fn megabytes(process: &str, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(field))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// One match of four bots, animated on every frame and drawn on every tenth, as fast as it will go.
fn an_hour() -> String {
    let players = ["expert", "hard", "normal", "easy"].map(|bot| Player::Bot(bot.into())).into();
    let setup = |seed| Setup {
        players: Vec::clone(&players),
        settings: vec!["rounds=9".parse().expect("a setting")],
        ..Setup::new("versus", seed)
    };
    let start = |seed| {
        let round = Round::start(&setup(seed), &Library::default()).expect("shipped scripts");
        let view = GameView::new("Versus".into(), copy_games(&round.games()));
        (round, view)
    };
    let (mut round, mut view) = start(0);
    let mut surface = Surface::new();
    let mut readings = Vec::new();
    for frame in 1..=3600 * FRAMES_PER_SECOND {
        if round.over() {
            (round, view) = start(frame);
        }
        round.step(&[]).expect("working scripts");
        view.observe(copy_games(&round.games()));
        if frame % 10 == 0 {
            view.draw(&view.scene(Look::default()), &Art::standard(), &mut surface);
        }
        if frame % (600 * FRAMES_PER_SECOND) == 0 {
            readings.push(megabytes("self", "VmRSS").map_or("?".into(), |size| format!("{size:.1}")));
        }
    }
    format!("{} MB resident, every ten minutes", readings.join(", "))
}

pub fn figures() {
    crate::figure("memory_over_an_hour", an_hour);
}
