//! Places the panels of a paused or finished round, so that they cover no card, caption or verdict.

use super::backdrop::COUNTER_Y;
use super::layout::{self, CARDS_TOP, DIALOG_HEIGHT, Needs, PLAQUE_HEIGHT, RESULTS_TOP, SIDE_CARD_WIDTH, SeatLayout};
use super::rect::Rect;
use super::scene::Scene;
use super::surface::SCREEN;
use crate::engine::Game;

const WIDTH: i32 = SIDE_CARD_WIDTH;

/// The most room that each panel may take.
pub struct DialogLayout {
    pub pause: Rect,
    /// Each seat's key help during a pause. Empty for a single seat, whose keys are already beside its board.
    pub keys: Vec<Rect>,
    pub results: Rect,
    pub plaque: Rect,
}

impl DialogLayout {
    pub fn of(games: &[Game]) -> DialogLayout {
        DialogLayout::new(layout::seats(&Scene::new(games, ""))[0].needs, games.len())
    }

    pub(super) fn new(first: Needs, count: usize) -> DialogLayout {
        let middle = SCREEN.centered(WIDTH, SCREEN.height);
        let top = middle.row(CARDS_TOP, DIALOG_HEIGHT);
        let bottom = COUNTER_Y + 4;
        // A single seat's results go beside the board, which leaves a solved picture in view.
        let column = if count == 1 { SeatLayout::new(first, 0, 1).side_columns()[1] } else { middle };
        let results = Rect { y: RESULTS_TOP, height: DIALOG_HEIGHT, ..column };
        let (pause, keys) = match count as i32 {
            1 => (middle.row(100, DIALOG_HEIGHT), Vec::new()),
            2 => (results, [48, SCREEN.width - 48 - WIDTH].map(|x| Rect::new(x, 100, WIDTH, bottom - 100)).into()),
            count => {
                let lane = |seat| SCREEN.column(seat * SCREEN.width / count, SCREEN.width / count);
                let card =
                    |seat| lane(seat).centered(WIDTH, SCREEN.height).row(top.bottom() + 2, bottom - top.bottom() - 2);
                (top, (0..count).map(card).collect())
            }
        };
        DialogLayout { pause, keys, results, plaque: results.row(-PLAQUE_HEIGHT - 4, PLAQUE_HEIGHT) }
    }
}
