//! Where each seat's board and figures go on the screen.

use super::backdrop::COUNTER_Y;
use super::{Rect, SCREEN, Scene};
use crate::engine::Game;

/// The thickness of a bottle's glass and of a tile tray's frame.
pub const WALL: i32 = 6;
pub const FIGURE_HEIGHT: i32 = 13;
pub const SCORE_HEIGHT: i32 = 16;
pub const KEY_PITCH: i32 = 15;
const MAX_BOTTLE_HEIGHT: i32 = 256;
const MAX_SEATS: usize = 4;
const MAX_TILE: i32 = 72;
/// What a card's heading and margins add to the height of its contents.
const CARD_TRIM: i32 = 26;
const CARD_GAP: i32 = 6;
const CARDS_TOP: i32 = 40;
const CARDS_BOTTOM: i32 = COUNTER_Y - 4;

/// All that the layout needs to know of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub columns: i32,
    pub rows: i32,
    pub tiles: bool,
    /// Whether the tiles are slices of a picture.
    pub picture: bool,
    /// The left of the two columns under the neck, from 1.
    pub neck: i32,
    pub figures: usize,
    /// How many coming capsules to leave room for.
    pub next: usize,
    pub score: bool,
    pub best: bool,
    /// The lines of key help.
    pub keys: usize,
}

impl Plan {
    fn of(game: &Game, scene: &Scene) -> Plan {
        let (columns, rows) = game.field_size();
        let (tiles, alone) = (game.tiles.is_some(), scene.games.len() == 1);
        Plan {
            columns,
            rows,
            tiles,
            picture: tiles && game.rules.picture,
            neck: game.rules.spawn_x.clamp(1, columns - 1),
            figures: game.display.figures.len(),
            next: if tiles { 0 } else { game.rules.preview as usize },
            score: !tiles || !alone || game.score() != 0,
            best: alone && scene.best.is_some(),
            keys: scene.keys.len(),
        }
    }
}

pub fn seats(scene: &Scene) -> Vec<Seat> {
    if let Some(lane) = scene.showcase {
        return vec![Seat::bare(Plan::of(scene.games[0], scene), lane)];
    }
    let count = scene.games.len().min(MAX_SEATS);
    (0..count).map(|index| Seat::new(Plan::of(scene.games[index], scene), index, count)).collect()
}

/// A panel beside a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Score,
    Figures,
    Viruses,
    Next,
    Goal,
    Keys,
    /// Name, score, viruses and next capsule in one strip, for seats with no room at the side.
    Plate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub plan: Plan,
    /// The seat's share of the screen.
    pub lane: Rect,
    /// The cells, without the glass or the tray.
    pub grid: Rect,
    pub cell: i32,
    pub cards: Vec<(Card, Rect)>,
    /// The seat's part of the counter's front, where its message goes.
    pub caption: Rect,
}

impl Seat {
    /// A board with no cards.
    fn bare(plan: Plan, lane: Rect) -> Seat {
        let room = (lane.width - 2 * WALL - 8).min(288);
        let cell = match plan.tiles {
            true => (room / plan.columns).min(264 / plan.rows).min(MAX_TILE),
            false if plan.columns * 16 <= room && plan.rows * 16 <= MAX_BOTTLE_HEIGHT => 16,
            false => 8,
        };
        let (grid_width, grid_height) = (plan.columns * cell, plan.rows * cell);
        let grid = lane.centered(grid_width, SCREEN.height);
        // A bottle stands on the counter; a tray hangs on the wall.
        let lift = if plan.tiles { (264 - grid_height) / 2 + 2 } else { 0 };
        let grid = grid.row(COUNTER_Y - WALL - grid_height - lift, grid_height);
        let caption = lane.inset(4, 0).row(COUNTER_Y + 6, 19);
        Seat { plan, lane, grid, cell, cards: Vec::new(), caption }
    }

    /// Lays out seat `index` of `count`.
    pub fn new(plan: Plan, index: usize, count: usize) -> Seat {
        let width = SCREEN.width / count as i32;
        let lane = SCREEN.column(index as i32 * width, width);
        let mut seat = Seat::bare(plan, lane);
        if count == 1 {
            seat.add_cards_on_both_sides();
        } else if count == 2 && seat.grid.width <= 176 && !plan.picture {
            seat.add_cards_towards_the_middle(index == 0);
        } else {
            seat.cards.push((Card::Plate, lane.centered((width - 4).min(200), SCREEN.height).row(12, 24)));
        }
        seat
    }

    fn add_cards_on_both_sides(&mut self) {
        let board = self.grid.inset(-WALL, 0).inset(-((140 - self.grid.width) / 2).clamp(10, 40), 0);
        let width = (board.x - 8).min(152);
        let (left, right): (&[Card], _) = match self.plan.tiles {
            true => (&[Card::Score, Card::Figures], [Card::Goal, Card::Keys]),
            false => (&[Card::Score, Card::Figures, Card::Viruses], [Card::Next, Card::Keys]),
        };
        self.stack(left, board.x - width, width);
        self.stack(&right, board.right(), width);
    }

    fn add_cards_towards_the_middle(&mut self, on_the_left: bool) {
        const WIDTH: i32 = 112;
        let from_middle = WIDTH + 4 + 8 + WALL;
        let middle = SCREEN.center_x();
        self.grid.x = if on_the_left { middle - from_middle - self.grid.width } else { middle + from_middle };
        let reach = self.grid.center_x().min(SCREEN.width - self.grid.center_x()).min(116);
        self.caption = Rect { x: self.grid.center_x() - reach, width: 2 * reach, ..self.caption }.inset(4, 0);
        let x = if on_the_left { middle - 4 - WIDTH } else { middle + 4 };
        self.stack(&[Card::Score, Card::Next, Card::Viruses, Card::Figures], x, WIDTH);
    }

    /// Puts cards one below another, leaving out those with nothing to show and shortening the last to fit.
    fn stack(&mut self, cards: &[Card], x: i32, width: i32) {
        let plan = self.plan;
        let mut y = CARDS_TOP;
        for &card in cards {
            let contents = match card {
                Card::Score => i32::from(plan.score) * SCORE_HEIGHT + i32::from(plan.best) * FIGURE_HEIGHT,
                Card::Figures => plan.figures as i32 * FIGURE_HEIGHT,
                Card::Viruses if !plan.tiles => 52,
                Card::Next => [0, 18, 30][plan.next.min(2)],
                Card::Goal if plan.picture => self.goal_size().1,
                Card::Keys => plan.keys.min(32) as i32 * KEY_PITCH,
                _ => 0,
            };
            let contents = contents.min(CARDS_BOTTOM - y - CARD_TRIM);
            if contents >= FIGURE_HEIGHT {
                self.cards.push((card, Rect::new(x, y, width, contents + CARD_TRIM)));
                y += contents + CARD_TRIM + CARD_GAP;
            }
        }
    }

    /// The width and height of the small copy of a tile picture.
    pub fn goal_size(&self) -> (i32, i32) {
        (self.grid.width / 3, self.grid.height / 3)
    }

    pub fn card(&self, wanted: Card) -> Option<Rect> {
        self.cards.iter().find(|(card, _)| *card == wanted).map(|(_, area)| *area)
    }

    /// The pixels of a cell, counted from 1. Row 0 is the neck's.
    pub fn cell_area(&self, x: i32, y: i32) -> Rect {
        let offset = |at: i32| at.saturating_sub(1).saturating_mul(self.cell);
        Rect::new(self.grid.x, self.grid.y, self.cell, self.cell).moved(offset(x), offset(y))
    }

    pub fn cell_at(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        self.grid.contains(x, y).then(|| ((x - self.grid.x) / self.cell + 1, (y - self.grid.y) / self.cell + 1))
    }

    /// The two cells in which a capsule appears.
    pub fn neck(&self) -> Rect {
        self.cell_area(self.plan.neck, 0).column(0, 2 * self.cell)
    }

    /// The square of `size` cells whose top left is `(x, y)`, if all of it is on the board.
    pub fn block(&self, x: i32, y: i32, size: i32) -> Option<Rect> {
        let block = Rect { width: size * self.cell, height: size * self.cell, ..self.cell_area(x, y) };
        (block.intersection(self.grid) == block).then_some(block)
    }

    /// The board with its glass or frame.
    pub fn board(&self) -> Rect {
        self.grid.inset(-WALL, -WALL)
    }
}
