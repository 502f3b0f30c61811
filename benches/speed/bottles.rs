//! The engine on 1,000 seeded bottles, each about half full.

use std::hint::black_box;

use divan::Bencher;
use pillbox::internals::{
    Bottle, Capsule, Cell, Color, Game, Kicks, Library, Pace, Random, Round, Rules, Setup, Shape,
};

/// A bottle, and the colours of the capsule that is about to enter it.
pub type Position = (Bottle, [Color; 2]);

pub fn positions() -> Vec<Position> {
    (0..1000).map(random_position).collect()
}

fn random_position(seed: u32) -> Position {
    let mut random = Random::new(seed, 0);
    let mut bottle = Bottle::new(&Rules::default());
    let mut below = |bound| random.below(bound) as i32;
    for _ in 0..70 {
        let x = 1 + below(8);
        let y = 5 + below(12);
        let color = Color::new(below(3) as usize);
        bottle.set(x, y, color.map(|color| Cell::new(color, Shape::Virus)));
        if !bottle.runs().is_empty() {
            bottle.set(x, y, None);
        }
    }
    (bottle, Capsule::colors_of_number(below(9) as usize, 3).expect("a pair"))
}

fn entering(colors: [Color; 2]) -> Capsule {
    Capsule::horizontal(4, 1, colors)
}

/// Returns the placements in a fixed order. A capsule of one colour is listed twice, once for each order of its halves.
fn both_orders(bottle: &Bottle, colors: [Color; 2], kicks: &Kicks) -> Vec<Capsule> {
    let mut placements = bottle.placements(kicks, &entering(colors));
    placements.sort_by_key(|at| (at.dir(), at.y, at.x, at.letters() != Color::spell(&colors)));
    placements.into_iter().flat_map(|at| std::iter::repeat_n(at, 1 + usize::from(colors[0] == colors[1]))).collect()
}

/// Games under the rules of `classic` at speed HI, each with a capsule newly under control.
fn games(positions: &[Position]) -> Vec<Game> {
    let setup = Setup { settings: vec!["speed=hi".parse().expect("a setting")], ..Setup::new("classic", 1) };
    let round = Round::start(&setup, &Library::default()).expect("a shipped mode");
    let game_at = |(bottle, colors): &Position| {
        let mut game = round.game(0).clone();
        *game.bottle_mut() = bottle.clone();
        game.set_capsule(Some(entering(*colors)));
        game
    };
    positions.iter().map(game_at).collect()
}

#[divan::bench(min_time = 2, sample_size = 1)]
fn lock_and_resolve(bencher: Bencher) {
    let positions = positions();
    let kicks = Kicks::standard(&Rules::default());
    let placements: Vec<_> = positions
        .iter()
        .flat_map(|(bottle, colors)| both_orders(bottle, *colors, &kicks).into_iter().map(move |at| (bottle, at)))
        .collect();
    bencher.counter(placements.len()).bench_local(|| {
        for (bottle, at) in &placements {
            black_box(&black_box(*bottle).after(at));
        }
    });
}

#[divan::bench(min_time = 2, sample_size = 1)]
fn placements_with_time_ignored(bencher: Bencher) {
    let positions = positions();
    let kicks = Kicks::standard(&Rules::default());
    bencher.counter(positions.len()).bench_local(|| {
        for (bottle, colors) in &positions {
            black_box(black_box(bottle).count_placements(&kicks, &entering(*colors)));
        }
    });
}

#[divan::bench(min_time = 2, sample_count = 3, sample_size = 1)]
fn placements_with_button_paths(bencher: Bencher) {
    let games = games(&positions());
    bencher.counter(games.len()).bench_local(|| {
        for routes in games.iter().map(|game| game.routes(Pace::default())) {
            for (placement, _) in routes.placements() {
                drop(black_box(routes.buttons(&placement)));
            }
        }
    });
}
