//! Drawing a frame into the game's own buffer. Showing it in the window is not included.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use pillbox::internals::{
    Art, DisplaySize, FRAMES_PER_SECOND, GameView, Library, Look, Media, PictureFormat, Player, Round, Scene, Setup,
    Surface, copy_games,
};

const FRAMES: u32 = 60 * FRAMES_PER_SECOND;

/// Every frame of a minute in which four bots play full bottles, with their pops, chains and garbage.
fn four_players(format: PictureFormat, art_of: fn(&Round) -> Arc<Art>) -> String {
    let players = vec![Player::Bot("hard".into()); 4];
    let settings = ["level=20", "rounds=9"].map(|text| text.parse().expect("a setting")).into();
    let setup = Setup { players, settings, ..Setup::new("versus", 1) };
    let mut round = Round::start(&setup, &Library::default()).expect("shipped scripts");
    let art = art_of(&round);
    let mut view = GameView::new("Versus".into(), copy_games(&round.games()));
    let mut surface = Surface::with_format(format);
    let mut times = Vec::new();
    while round.frame() < FRAMES && !round.over() {
        round.step(&[]).expect("working scripts");
        let began = Instant::now();
        view.observe(copy_games(&round.games()));
        view.draw(&Scene { format, ..view.scene(Look::default()) }, &art, black_box(&mut surface));
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let percentile = |share: usize| times[times.len() * share / 100];
    format!("median {:.3} ms, 99th percentile {:.3} ms, over {} frames", percentile(50), percentile(99), times.len())
}

/// The mode's own art, which has each seat's portrait and the place behind them.
fn art_with_portraits(round: &Round) -> Arc<Art> {
    assert!(round.games().iter().all(|game| game.display.portrait.is_some()), "a seat has no portrait");
    Media::default().art_with(&round.mode().presentation, &Library::default())
}

pub fn figures() {
    let phone = DisplaySize { width: 390.0, height: 720.0, touch: true };
    let tall = PictureFormat::for_display(phone, false);
    crate::figure("drawing_four_players", || four_players(PictureFormat::STANDARD, |_| Art::standard()));
    crate::figure("drawing_four_players_tall", || four_players(tall, |_| Art::standard()));
    crate::figure("drawing_portraits", || four_players(PictureFormat::STANDARD, art_with_portraits));
    crate::figure("drawing_portraits_tall", || four_players(tall, art_with_portraits));
}
