//! The engine on mid-game bottles, beside the bare bitboard in `../shared/bench` when that folder is there.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::engine::{Bottle, Capsule, Cell, Color, Game, Kicks, Pace, Random, Rules, Shape};
use crate::measure::{Bench, rate};
use crate::mods::Library;
use crate::round::{Round, Setup};

/// A bottle, and the colours of the capsule that is about to enter it.
pub type Position = (Bottle, [Color; 2]);

fn shared() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/bench")
}

pub fn positions() -> Vec<Position> {
    let Ok(text) = std::fs::read_to_string(shared().join("bottles.txt")) else {
        return (0..1000).map(made_up).collect();
    };
    let read = |line: &str| {
        let (pair, cells) = line.split_once(' ')?;
        let rows: Vec<_> = (0..16).map(|row| &cells[row * 16..][..16]).collect();
        let colors = [Color::from_letter(pair.chars().next()?)?, Color::from_letter(pair.chars().nth(1)?)?];
        Some((Bottle::from_picture(&rows.join("\n"), &Rules::default()).ok()?, colors))
    };
    text.lines().map(|line| read(line).expect("a capsule, then a bottle")).collect()
}

fn made_up(seed: u32) -> Position {
    let (mut random, mut bottle) = (Random::new(seed, 0), Bottle::new(&Rules::default()));
    let mut below = |bound| random.below(bound) as i32;
    for _ in 0..70 {
        let (x, y, color) = (1 + below(8), 5 + below(12), Color::new(below(3) as usize));
        bottle.set(x, y, color.map(|color| Cell::new(color, Shape::Virus)));
        if !bottle.runs().is_empty() {
            bottle.set(x, y, None);
        }
    }
    (bottle, Capsule::colors_of_number(below(9) as usize, 3).expect("a pair"))
}

/// The baseline's two rates, in millions a second: lock and resolve, and reach.
fn baseline() -> Option<[f64; 2]> {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baseline");
    let source = Some(shared().join("baseline.rs")).filter(|source| source.exists())?;
    Command::new("rustc").args(["-O", "--edition", "2021", "-o"]).args([&program, &source]).status().ok()?;
    let output =
        String::from_utf8(Command::new(program).arg(shared().join("bottles.txt")).output().ok()?.stdout).ok()?;
    let words: Vec<_> = output.split_whitespace().collect();
    let rates = words.windows(2).filter(|pair| pair[1].starts_with("M/s")).filter_map(|pair| pair[0].parse().ok());
    rates.collect::<Vec<_>>().try_into().ok()
}

/// Ours and the baseline take turns, so that a busy moment cannot favour either.
fn beside_baseline(which: usize, mut measure: impl FnMut() -> f64) -> String {
    let rounds = (0..3).map(|_| (measure(), baseline().map(|rates| rates[which])));
    match rounds.fold((0.0, None), |(best, theirs): (f64, Option<f64>), (ours, other)| {
        (best.max(ours), other.map(|rate| rate.max(theirs.unwrap_or(0.0))))
    }) {
        (ours, Some(theirs)) => format!("{ours:.1} M/s, {:.2} of the baseline's {theirs:.1}", ours / theirs),
        (ours, None) => format!("{ours:.1} M/s, on made-up bottles with no baseline"),
    }
}

fn entering(colors: [Color; 2]) -> Capsule {
    Capsule::horizontal(4, 1, colors)
}

/// As the baseline lists them, and in its order: a capsule of one colour comes in both orders too.
fn both_orders(bottle: &Bottle, colors: [Color; 2], kicks: &Kicks) -> Vec<Capsule> {
    let mut placements = bottle.placements(kicks, &entering(colors));
    placements.sort_by_key(|at| (at.dir, at.y, at.x, at.colors != colors));
    placements.into_iter().flat_map(|at| std::iter::repeat_n(at, 1 + usize::from(colors[0] == colors[1]))).collect()
}

/// Games under the rules of `classic` at speed HI, each with a capsule newly under control.
fn games(positions: &[Position]) -> Vec<Game> {
    let setup = Setup { settings: vec!["speed=hi".parse().expect("a setting")], ..Setup::new("classic", 1) };
    let round = Round::start(&setup, &Library::default()).expect("a shipped mode");
    let with = |(bottle, colors): &Position| {
        let mut game = round.game(0).clone();
        *game.bottle_mut() = bottle.clone();
        game.set_capsule(Some(entering(*colors)));
        game
    };
    positions.iter().map(with).collect()
}

pub fn run(bench: &Bench) {
    let (positions, kicks) = (positions(), Kicks::standard(&Rules::default()));
    bench.figure("lock and resolve", || {
        let placements: Vec<_> = positions
            .iter()
            .flat_map(|(bottle, colors)| both_orders(bottle, *colors, &kicks).into_iter().map(move |at| (bottle, at)))
            .collect();
        beside_baseline(0, || {
            rate(placements.len(), || {
                for (bottle, at) in &placements {
                    black_box(&black_box(*bottle).after(at));
                }
            })
        })
    });
    bench.figure("reachable placements, time ignored", || {
        beside_baseline(1, || {
            rate(positions.len(), || {
                for (bottle, colors) in &positions {
                    black_box(black_box(bottle).count_placements(&kicks, &entering(*colors)));
                }
            })
        })
    });
    bench.figure("reachable placements with button paths", || {
        let games = games(&positions);
        let pass = || {
            for routes in games.iter().map(|game| game.routes(Pace::default())) {
                routes.placements().for_each(|(placement, _)| drop(black_box(routes.buttons(&placement))));
            }
        };
        format!("{:.0}/s", 1e6 * rate(games.len(), pass))
    });
}
