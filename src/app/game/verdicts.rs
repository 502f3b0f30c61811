//! Puts the coach's verdicts into words and marks, for every screen that shows them.

use crate::engine::{Align, Command, PlacedCell, SpriteRef};
use crate::render::Argb;
use crate::replay::{Review, ReviewedMove};

/// A smaller loss is rounded to no loss.
const MIN_SHOWN_LOSS: f64 = 0.05;
/// Only a likely overflow is priced this high, and its seconds would mean nothing to the player.
const FATAL_LOSS: f64 = 40.0;

fn seconds(seconds: f64) -> String {
    let decimals = usize::from(seconds < 9.95);
    format!("{seconds:.decimals$} s")
}

/// The expert estimates how much longer the rest of the bottle will take, which may be longer than the game lasted.
pub fn later_cost(verdict: &ReviewedMove) -> String {
    if verdict.seconds_lost >= FATAL_LOSS {
        return "may cost the game".into();
    }
    format!("may cost {} later", seconds(verdict.seconds_lost))
}

/// The loss in a word or two.
pub fn short_cost(verdict: &ReviewedMove) -> String {
    if verdict.seconds_lost >= FATAL_LOSS { "overflow".into() } else { seconds(verdict.seconds_lost) }
}

/// Returns a verdict in one or two sentences, and their colour.
pub fn describe(verdict: &ReviewedMove) -> (String, Argb) {
    match &verdict.fault {
        Some(fault) => (format!("{} It {}.", fault.reason.sentence, later_cost(verdict)), Argb::GOLD),
        None if verdict.seconds_lost < MIN_SHOWN_LOSS => ("As good as the expert's move.".into(), Argb::GREEN),
        None => (format!("Good: within {} of the expert's move.", seconds(verdict.seconds_lost)), Argb::GREEN),
    }
}

pub fn time_lost(review: &Review) -> String {
    let lost = review.time_lost();
    let [placement, steering, hesitating] = [review.capped_seconds_lost(), lost.steering, lost.hesitating].map(seconds);
    format!("In all, hesitating took {hesitating} and slow steering {steering}. Placements may cost {placement} more.")
}

/// Crosses out the placement that was played, except where the better one lies too, and boxes the cells that the reason is about.
pub fn marks(verdict: &ReviewedMove) -> Vec<Command> {
    let cells = verdict.fault.iter().flat_map(|fault| &fault.reason.cells);
    let is_apart = |played: &PlacedCell| verdict.better.cells().all(|better| better.position() != played.position());
    verdict.played.cells().filter(is_apart).flat_map(crossed_out).chain(cells.flat_map(|&cell| boxed(cell))).collect()
}

fn boxed((x, y): (i32, i32)) -> [Command; 4] {
    const LINE: f32 = 0.14;
    let (x, y) = (x as f32, y as f32);
    let sides = [(x, y, 1.0, LINE), (x, y + 1.0 - LINE, 1.0, LINE), (x, y, LINE, 1.0), (x + 1.0 - LINE, y, LINE, 1.0)];
    sides.map(|(x, y, width, height)| Command::Rect { x, y, width, height, color: [255, 210, 63, 255] })
}

fn crossed_out(placed: PlacedCell) -> [Command; 3] {
    let (x, y) = (placed.x as f32, placed.y as f32);
    [
        Command::Rect { x: x - 0.07, y: y - 0.07, width: 1.14, height: 1.14, color: [255, 48, 72, 170] },
        Command::Sprite {
            sprite: SpriteRef::Cell(placed.cell),
            x,
            y,
            alpha: 190,
            width: 1.0,
            height: None,
            frame: None,
        },
        Command::Text {
            text: "×".into(),
            x: x + 0.5,
            y: y + 0.15,
            color: [255; 4],
            align: Align::Center,
            size: 1,
            width: None,
        },
    ]
}
