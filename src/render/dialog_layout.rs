//! Where the panels of a paused or finished round go, so that they cover no card, caption or verdict.

use super::backdrop::COUNTER_Y;
use super::layout::{self, CARDS_TOP, Needs, SIDE_CARD_WIDTH, SeatLayout};
use super::{Rect, SCREEN, Scene};
use crate::engine::Game;

const WIDTH: i32 = SIDE_CARD_WIDTH;
/// Enough for six choices and the seed.
const HEIGHT: i32 = 136;
const PLAQUE_HEIGHT: i32 = 56;
const RESULTS_TOP: i32 = COUNTER_Y - HEIGHT;
/// With several seats, cards and verdicts stay above this while a dialog is up.
pub const CLEAR_ABOVE: i32 = RESULTS_TOP - PLAQUE_HEIGHT - 8;

/// The most room that each panel may take.
pub struct DialogLayout {
    pub pause: Rect,
    /// Each seat's card of keys in a pause. A lone seat has its keys beside it already.
    pub keys: Vec<Rect>,
    pub results: Rect,
    pub plaque: Rect,
}

impl DialogLayout {
    pub fn of(games: &[&Game]) -> DialogLayout {
        DialogLayout::new(layout::seats(&Scene::new(games, ""))[0].needs, games.len())
    }

    pub(super) fn new(first: Needs, count: usize) -> DialogLayout {
        let middle = SCREEN.centered(WIDTH, SCREEN.height);
        let (top, bottom) = (middle.row(CARDS_TOP, HEIGHT), COUNTER_Y + 4);
        // Beside a lone board, which leaves a solved picture in view.
        let column = if count == 1 { SeatLayout::new(first, 0, 1).side_columns()[1] } else { middle };
        let results = Rect { y: RESULTS_TOP, height: HEIGHT, ..column };
        let (pause, keys) = match count as i32 {
            1 => (middle.row(100, HEIGHT), Vec::new()),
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
