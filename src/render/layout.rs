//! Decides where each seat's board and cards go on the screen.
//!
//! The layout is computed on every frame, in two steps. First each game is reduced to its [`Needs`]: the size of its
//! board and how much each card has to show. Then [`SeatLayout::placed`] places one seat from those alone. So the layout
//! is a plain value, which the renderer compares to find out whether its cached background is still valid, and which
//! the mouse code can compute without drawing.
//!
//! This file has the wide picture's layout, and `fitted_layout` has the others.
//!
//! The wide picture is divided into equal vertical lanes, one for each seat. A board stands in its lane, where
//! `engine::standard_picture` puts it. A single seat has a column of cards on each side.
//! Two narrow boards each have one column, towards the middle. Otherwise a seat has only a plate, a strip above its
//! board. A game that has stopped is shown on a `page`, with no cards.

use super::backdrop::COUNTER_Y;
use super::fitted_layout::LayoutRequest;
use super::format::{PictureFormat, PictureShape};
use super::rect::Rect;
use super::scene::Scene;
use super::slots::Slots;
use super::surface::SCREEN;
use super::{keys, results};
pub use crate::engine::standard_picture::WALL;
use crate::engine::standard_picture::{BoardPlace, BoardSize, MAX_TILE, MIDDLE_CARD_WIDTH};
use crate::engine::{Figure, Game, Panel, Panels};

pub const FIGURE_HEIGHT: i32 = 13;
pub const SCORE_HEIGHT: i32 = 16;
const VIRUSES_HEIGHT: i32 = 52;
pub const SIDE_CARD_WIDTH: i32 = 152;
pub const PLATE_HEIGHT: i32 = 24;
pub const MIN_PORTRAIT: i32 = 36;
/// A portrait at its full size, with room for an exclamation below it.
const MAX_PORTRAIT_HEIGHT: i32 = 132;
/// The height of a sidebar with a score, a next capsule, viruses, and the frame of the figures.
const SIDEBAR_HEIGHT: i32 = 126;
/// The sizes that a bottle's cells may have. The sprites are drawn for 16 and 8, and scaled for the others.
const CELL_SIZES: [i32; 10] = [16, 14, 12, 10, 8, 6, 5, 4, 3, 2];
pub const MAX_SEATS: usize = 4;
/// What a card's heading and margins add to the height of its contents.
pub const CARD_PADDING: i32 = 26;
const CARD_GAP: i32 = 6;
pub const CARDS_TOP: i32 = 40;
const CARDS_BOTTOM: i32 = COUNTER_Y - 4;
/// Smaller cells are too hard to read for a page to show the board.
const MIN_PAGE_CELL: i32 = 4;

/// All that the layout needs to know of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub columns: i32,
    pub rows: i32,
    pub tiles: bool,
    /// Whether the tiles are slices of a picture.
    pub picture: bool,
    pub halves_cells: bool,
    /// The leftmost column under the neck, from 1.
    pub neck: i32,
    /// How many figures are text, and how many are capsules.
    pub figures: usize,
    pub shown_capsules: usize,
    /// How many upcoming capsules to leave room for.
    pub next: usize,
    pub slots: Slots,
    /// The bottle has never had a virus, or the mode hides their count.
    pub virus_free: bool,
    pub score: bool,
    pub best: bool,
    /// The height of the key help.
    pub keys: i32,
    /// The height of the contents of the level card, if that card replaces the keys.
    pub level: Option<i32>,
    pub panels: Panels,
    pub portrait: bool,
    /// Whether the seat has a line of dialogue to show beside the game.
    pub dialogue: bool,
}

impl Needs {
    fn board_size(self) -> BoardSize {
        let Needs { columns, rows, tiles, picture, halves_cells, .. } = self;
        BoardSize { columns, rows, tiles, picture, halves_cells }
    }

    fn of(game: &Game, scene: &Scene) -> Needs {
        let (columns, rows) = game.field_size();
        let tiles = game.tiles.is_some();
        let single_seat = scene.games.len() == 1;
        let panels = game.display.panels;
        let figures = if panels.shows(Panel::Figures) { &game.display.figures[..] } else { &[] };
        let level_sheet = if panels.shows(Panel::Keys) { results::ResultSheet::of_level(scene) } else { None };
        let shown_capsules = figures.iter().filter(|(_, figure)| matches!(figure, Figure::Capsule(_))).count();
        Needs {
            columns,
            rows,
            tiles,
            picture: tiles && game.rules.picture,
            halves_cells: scene.halves_cells,
            neck: game.rules.spawn_x.clamp(1, columns - 1),
            figures: figures.len() - shown_capsules,
            shown_capsules,
            slots: Slots::holding(game.met().size),
            panels,
            virus_free: !game.met().viruses || !panels.shows(Panel::Viruses),
            next: if tiles || !panels.shows(Panel::Next) { 0 } else { game.rules.preview as usize },
            score: panels.shows(Panel::Score) && (!tiles || !single_seat || game.score() != 0),
            best: panels.shows(Panel::Score) && single_seat && scene.best.is_some(),
            portrait: game.display.portrait.is_some(),
            dialogue: game.display.dialogue.as_ref().is_some_and(|line| line.scene.is_none()),
            keys: if panels.shows(Panel::Keys) && scene.format.touch_target.is_none() {
                keys::list_height(scene.keys, SIDE_CARD_WIDTH - 16)
            } else {
                0
            },
            level: level_sheet.map(|sheet| sheet.height()),
        }
    }
}

/// Where everything of a scene goes. An empty rectangle is a part that is not shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLayout {
    pub format: PictureFormat,
    pub seats: Vec<SeatLayout>,
    pub title: Rect,
    /// The strip along the bottom for the key help that has no room on a card.
    pub key_bar: Rect,
    pub dialogue: Rect,
    /// The area of each of the scene's touch buttons.
    pub buttons: Vec<Rect>,
    /// The top of the counter. It is higher than the format's if captions or buttons need the room.
    pub counter_y: i32,
}

impl GameLayout {
    pub fn empty(format: PictureFormat) -> GameLayout {
        GameLayout {
            format,
            seats: Vec::new(),
            title: Rect::default(),
            key_bar: Rect::default(),
            dialogue: Rect::default(),
            buttons: Vec::new(),
            counter_y: format.counter_y(),
        }
    }

    pub fn of(scene: &Scene) -> GameLayout {
        let needs = Vec::from_iter(scene.games.iter().take(MAX_SEATS).map(|game| Needs::of(game, scene)));
        if let Some(page) = scene.page {
            return GameLayout::of_page(scene.format, &needs, page.layout.boards);
        }
        let is_wide = scene.format.shape == PictureShape::Wide;
        if let Some(lane) = scene.showcase {
            let mut layout = GameLayout::empty(scene.format);
            let room = Rect { height: lane.height.min(layout.counter_y - lane.y), ..lane };
            layout.seats.push(match is_wide {
                true => SeatLayout::without_cards(needs[0], lane, needs[0].board_size().in_lane(lane.x, lane.width)),
                false => SeatLayout::fitted(needs[0], room),
            });
            return layout;
        }
        if is_wide && scene.area.is_none() {
            return GameLayout::wide(&needs);
        }
        let has_keys = needs[0].keys > 0 && scene.area.is_none();
        let request = LayoutRequest {
            format: scene.format,
            area: scene.area,
            seats: &needs,
            main_seat: scene.main_seat.or(scene.own_seats.first().copied()).map_or(0, |seat| seat.min(needs.len() - 1)),
            buttons: scene.touch_buttons,
            key_rows: if has_keys { keys::bar_rows(scene.keys, scene.format) } else { 0 },
        };
        let mut layout = request.lay_out();
        if scene.covered {
            layout.clear_for_pause();
        }
        layout
    }

    /// Removes what the pause would partly cover: the key bar, and all but the board of a single seat in a tall picture.
    fn clear_for_pause(&mut self) {
        self.key_bar = Rect::default();
        if let [seat] = &mut self.seats[..]
            && self.format.is_tall()
        {
            let lane = Rect { x: 0, width: self.format.width, ..seat.lane };
            *seat = SeatLayout::with_cell(seat.needs, lane, seat.cell);
            self.dialogue = Rect::default();
        }
    }

    /// The seats are those whose boards the page shows.
    fn of_page(format: PictureFormat, needs: &[Needs], lanes: [Rect; MAX_SEATS]) -> GameLayout {
        let mut layout = GameLayout::empty(format);
        for (&needs, lane) in needs.iter().zip(lanes).filter(|(_, lane)| !lane.is_empty()) {
            layout.seats.push(SeatLayout::fitted(needs, lane));
        }
        // The lowest boards stand on the counter.
        layout.counter_y =
            layout.seats.iter().map(|seat| seat.lane.bottom()).max().unwrap_or(i32::MAX).min(layout.counter_y);
        layout
    }

    fn wide(needs: &[Needs]) -> GameLayout {
        let format = PictureFormat::STANDARD;
        let mut layout = GameLayout { key_bar: format.legend_bar(), ..GameLayout::empty(format) };
        let dialogue = needs.iter().any(|needs| needs.dialogue);
        for (index, &seat) in needs.iter().enumerate() {
            layout.seats.push(SeatLayout::placed(Needs { dialogue, ..seat }, index, needs.len(), &mut layout.dialogue));
        }
        let has_plates = layout.seats.iter().any(|seat| seat.card(Card::Plate).is_some());
        layout.title = if has_plates { SCREEN.inset(8, 0).row(0, 12) } else { SCREEN.inset(24, 0).row(6, 22) };
        layout
    }
}

/// The area that two seats' cards share in the wide picture.
fn between_the_boards() -> Rect {
    SCREEN.centered(232, SCREEN.height).row(CARDS_TOP, CARDS_BOTTOM - CARDS_TOP)
}

/// Returns a game's board when it fills `lane`, or `None` if its cells would be too small.
pub fn bare_board(game: &Game, lane: Rect) -> Option<SeatLayout> {
    let (columns, rows) = game.field_size();
    let seat = SeatLayout::fitted(Needs { columns, rows, tiles: game.tiles.is_some(), ..Needs::default() }, lane);
    (seat.cell >= MIN_PAGE_CELL).then_some(seat)
}

pub fn seats(scene: &Scene) -> Vec<SeatLayout> {
    GameLayout::of(scene).seats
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
    Level,
    /// Name, score, viruses and next capsule in one strip, for seats with no room at the side.
    Plate,
    /// Name and viruses in one line, above a small board.
    Tag,
    /// Score, next capsules, viruses and figures in small panels.
    Sidebar,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatLayout {
    pub needs: Needs,
    /// The seat's share of the screen.
    pub lane: Rect,
    /// The cells, without the glass or the tray.
    pub grid: Rect,
    pub cell: i32,
    pub cards: Vec<(Card, Rect)>,
    /// The seat's part of the counter's front, where its message goes.
    pub caption: Rect,
    /// Where a message goes if the caption has no room for it.
    pub message_panel: Rect,
    pub portrait: Rect,
    /// The seat has no room for a card of figures.
    pub has_figures_in_caption: bool,
    /// False for a seat in the wide picture's own layout.
    is_fitted: bool,
}

impl SeatLayout {
    /// Places a board with no cards.
    fn without_cards(needs: Needs, lane: Rect, BoardPlace { x, y, cell, .. }: BoardPlace) -> SeatLayout {
        let grid = Rect::new(x, y, needs.columns * cell, needs.rows * cell);
        let caption = lane.inset(4, 0).row(COUNTER_Y + 6, 19);
        SeatLayout { grid, caption, is_fitted: false, ..SeatLayout::with_cell(needs, lane, cell) }
    }

    pub fn largest_cell(needs: Needs, lane: Rect) -> i32 {
        let across = (lane.width - 2 * WALL) / needs.columns;
        let down = (lane.height - 2 * WALL) / (needs.rows + i32::from(!needs.tiles));
        across.min(down)
    }

    /// Places a board with no cards in `lane`, with the largest cells that fit.
    pub fn fitted(needs: Needs, lane: Rect) -> SeatLayout {
        let most = SeatLayout::largest_cell(needs, lane);
        let cell = match needs.tiles {
            true => most.clamp(2, MAX_TILE),
            false => CELL_SIZES.into_iter().find(|&size| size <= most).unwrap_or(1),
        };
        SeatLayout::with_cell(needs, lane, cell)
    }

    /// Places a bottle at the bottom of `lane`, or a tray in its middle.
    pub fn with_cell(needs: Needs, lane: Rect, cell: i32) -> SeatLayout {
        let mut grid = lane.centered(needs.columns * cell, needs.rows * cell);
        if !needs.tiles {
            grid.y = lane.bottom() - WALL - grid.height;
        }
        SeatLayout {
            needs,
            lane,
            grid,
            cell,
            cards: Vec::new(),
            caption: Rect::default(),
            message_panel: Rect::default(),
            portrait: Rect::default(),
            has_figures_in_caption: false,
            is_fitted: true,
        }
    }

    /// Lays out seat `index` of `count` in the wide picture.
    #[cfg(test)]
    pub fn new(needs: Needs, index: usize, count: usize) -> SeatLayout {
        SeatLayout::placed(needs, index, count, &mut Rect::default())
    }

    /// Also sets `dialogue` to the area for the dialogue, if there is any.
    fn placed(needs: Needs, index: usize, count: usize, dialogue: &mut Rect) -> SeatLayout {
        let place = needs.board_size().place(index, count);
        let mut seat = SeatLayout::without_cards(needs, SCREEN.column(place.lane_x, place.lane_width), place);
        if count == 1 {
            seat.add_cards_on_both_sides(dialogue);
        } else if place.has_cards_in_middle {
            seat.add_cards_towards_the_middle(index == 0, dialogue);
        } else {
            seat.add_plate();
            if needs.dialogue {
                // Only the counter's front has room left.
                seat.caption = Rect::default();
                *dialogue = SCREEN.row(COUNTER_Y + 1, SCREEN.height - COUNTER_Y - 1);
            }
        }
        seat.extend_caption_to(SCREEN.height);
        seat
    }

    /// Lets a message that is too long for the caption use a panel from there down to `bottom`, over the key bar.
    pub fn extend_caption_to(&mut self, bottom: i32) {
        self.message_panel = Rect { height: bottom - self.caption.y, ..self.caption };
    }

    fn add_plate(&mut self) {
        let strip = self.lane.centered((self.lane.width - 4).min(200), SCREEN.height);
        self.add_plate_in(strip.row(12, PLATE_HEIGHT), 112);
    }

    /// Adds a plate, and at its left a portrait if that leaves `min_width` for the plate.
    pub fn add_plate_in(&mut self, mut strip: Rect, min_width: i32) {
        let rest = strip.width - MIN_PORTRAIT - 2;
        let portrait = Rect { width: MIN_PORTRAIT, height: MIN_PORTRAIT, ..strip };
        let is_clear = self.parts().iter().all(|part| part.intersection(portrait).is_empty());
        if self.needs.portrait && rest >= min_width && is_clear {
            self.portrait = portrait;
            strip = strip.column(MIN_PORTRAIT + 2, rest);
        }
        self.add_plate_or_tag(strip, min_width);
    }

    /// Adds a plate, or only a tag if the strip is narrower than `min_width`.
    pub fn add_plate_or_tag(&mut self, strip: Rect, min_width: i32) {
        if [Panel::Score, Panel::Viruses, Panel::Next].iter().any(|&panel| self.needs.panels.shows(panel)) {
            self.cards.push((if strip.width < min_width { Card::Tag } else { Card::Plate }, strip));
            self.has_figures_in_caption = true;
        }
    }

    /// Puts the portrait, if the seat has one, at the top of a column, leaving `below`. Returns the rest of the column.
    fn add_portrait(&mut self, column: Rect, below: i32) -> Rect {
        if !self.needs.portrait {
            return column;
        }
        let height = (column.height - below).clamp(MIN_PORTRAIT, MAX_PORTRAIT_HEIGHT).min(column.width + 34);
        self.portrait = column.row(0, height);
        column.row(height + 4, column.height - height - 4)
    }

    pub fn add_sidebar(&mut self, column: Rect) {
        let figures = (self.needs.figures + self.needs.shown_capsules).max(2) as i32;
        let rest = self.add_portrait(column, SIDEBAR_HEIGHT + figures * 10 + 4);
        self.cards.push((Card::Sidebar, rest));
    }

    /// Fills a single seat's right column with its portrait and cards. Dialogue takes the place of the key help. Returns
    /// the rest of the column.
    pub fn add_right_column(&mut self, cards: &[Card], column: Rect, dialogue: &mut Rect) -> Rect {
        let rest = self.add_portrait(column, if self.needs.dialogue { 220 } else { 150 });
        if !self.needs.dialogue {
            return self.stack(cards, rest);
        }
        let cards = Vec::from_iter(cards.iter().copied().filter(|card| matches!(card, Card::Next | Card::Goal)));
        let rest = self.stack(&cards, rest);
        *dialogue = rest.row(0, rest.height.min(190) - 2);
        rest.row(dialogue.height + 2, rest.height - dialogue.height - 2)
    }

    /// Returns a single seat's left and right columns of cards. The pause dialog fits between them.
    pub fn side_columns(&self) -> [Rect; 2] {
        let between = self.board().inset(-((148 - self.grid.width) / 2).max(10), 0);
        [between.x - SIDE_CARD_WIDTH, between.right()]
            .map(|x| Rect::new(x, CARDS_TOP, SIDE_CARD_WIDTH, CARDS_BOTTOM - CARDS_TOP))
    }

    fn add_cards_on_both_sides(&mut self, dialogue: &mut Rect) {
        let [left_column, right_column] = self.side_columns();
        let (left, right): (&[Card], _) = match self.needs.tiles {
            true => (&[Card::Score, Card::Figures], [Card::Goal, Card::Keys]),
            false if self.needs.level.is_some() => {
                (&[Card::Score, Card::Figures, Card::Viruses], [Card::Next, Card::Level])
            }
            false => (&[Card::Score, Card::Figures, Card::Viruses], [Card::Next, Card::Keys]),
        };
        self.stack(left, left_column);
        self.add_right_column(&right, right_column, dialogue);
    }

    fn add_cards_towards_the_middle(&mut self, on_the_left: bool, dialogue: &mut Rect) {
        let middle = SCREEN.center_x();
        let reach = self.grid.center_x().min(SCREEN.width - self.grid.center_x()).min(116);
        self.caption = Rect { x: self.grid.center_x() - reach, width: 2 * reach, ..self.caption }.inset(4, 0);
        let x = if on_the_left { middle - 4 - MIDDLE_CARD_WIDTH } else { middle + 4 };
        let down_to = |bottom| Rect::new(x, CARDS_TOP, MIDDLE_CARD_WIDTH, bottom - CARDS_TOP);
        if self.needs.dialogue {
            *dialogue = between_the_boards().row(0, 92);
            self.add_sidebar(down_to(CARDS_BOTTOM).row(96, CARDS_BOTTOM - CARDS_TOP - 96));
        } else if self.needs.portrait {
            self.add_sidebar(down_to(CARDS_BOTTOM));
        } else if self.needs.shown_capsules > 0 {
            // The last card may find no room, and a held capsule is needed to play.
            self.stack(&[Card::Score, Card::Next, Card::Figures, Card::Viruses], down_to(CARDS_BOTTOM));
        } else {
            self.stack(&[Card::Score, Card::Next, Card::Viruses, Card::Figures], down_to(CARDS_BOTTOM));
        }
    }

    /// Puts cards one below another, leaving out those with nothing to show and shortening the last to fit. Returns
    /// the rest of the column.
    pub fn stack(&mut self, cards: &[Card], column: Rect) -> Rect {
        let needs = self.needs;
        let mut y = column.y;
        for &card in cards {
            let contents = match card {
                Card::Score => i32::from(needs.score) * SCORE_HEIGHT + i32::from(needs.best) * FIGURE_HEIGHT,
                Card::Figures => {
                    needs.figures as i32 * FIGURE_HEIGHT + needs.shown_capsules as i32 * needs.slots.line()
                }
                Card::Viruses if !needs.tiles && !needs.virus_free => VIRUSES_HEIGHT,
                Card::Next => needs.slots.queue_height(needs.next, column.width - 16),
                Card::Goal if needs.picture => self.goal_size().1,
                Card::Keys => needs.keys,
                Card::Level => needs.level.unwrap_or(0),
                _ => 0,
            };
            let contents = contents.min(column.bottom() - y - CARD_PADDING);
            let min_contents = if card == Card::Viruses { VIRUSES_HEIGHT } else { FIGURE_HEIGHT };
            if contents >= min_contents {
                self.cards.push((card, Rect { y, height: contents + CARD_PADDING, ..column }));
                y += contents + CARD_PADDING + CARD_GAP;
            }
        }
        Rect { y, height: column.bottom() - y, ..column }
    }

    /// The width and height of the small copy of a tile picture.
    pub fn goal_size(&self) -> (i32, i32) {
        (self.grid.width / 3, self.grid.height / 3)
    }

    pub fn card(&self, wanted: Card) -> Option<Rect> {
        self.cards.iter().find(|(card, _)| *card == wanted).map(|(_, area)| *area)
    }

    /// Returns the area of a cell, counted from 1. Row 0 is in the neck.
    pub fn cell_area(&self, x: i32, y: i32) -> Rect {
        let offset = |at: i32| at.saturating_sub(1).saturating_mul(self.cell);
        Rect::new(self.grid.x, self.grid.y, self.cell, self.cell).moved(offset(x), offset(y))
    }

    pub fn cell_at(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        self.grid.contains(x, y).then(|| ((x - self.grid.x) / self.cell + 1, (y - self.grid.y) / self.cell + 1))
    }

    /// Returns the area in which a capsule appears: two cells wide, or as wide as the widest piece.
    pub fn neck(&self) -> Rect {
        let width = self.needs.slots.columns.max(2);
        self.cell_area(self.needs.neck.min(self.needs.columns + 1 - width), 0).column(0, width * self.cell)
    }

    /// Returns the square of `size` cells whose top left is `(x, y)`, if all of it is on the board.
    pub fn block(&self, x: i32, y: i32, size: i32) -> Option<Rect> {
        let block = Rect { width: size * self.cell, height: size * self.cell, ..self.cell_area(x, y) };
        (block.intersection(self.grid) == block).then_some(block)
    }

    /// Returns the area of the ribbon that says how the seat's game ended.
    pub fn verdict(&self) -> Rect {
        let board = self.board();
        if self.is_fitted {
            let height = if board.width < 100 { 16 } else { 28 };
            let y = if self.needs.tiles { board.bottom() - height } else { board.y + board.height / 5 };
            return Rect { y, height, ..board.centered((board.width + 8).max(120).min(self.lane.width), 0) };
        }
        let single_seat = self.lane.width == SCREEN.width;
        // The ribbon would hide too much of a solved picture or of a short bottle, so it is moved off them.
        let (y, height) = match (self.needs.tiles, single_seat) {
            (true, true) => ((board.bottom() - 3).min(self.caption.y - 26), 24),
            (true, false) => (CARDS_TOP, 24),
            (false, _) => (board.y + if board.height < 150 { -60 } else { board.height / 5 }, 32),
        };
        let ribbon = Rect { y, height, ..board.centered((board.width + 8).max(120), 0) };
        // A ribbon that is wider than its board extends away from the cards beside the board.
        let Some(card) = self.cards.iter().map(|&(_, card)| card).find(|card| !single_seat && card.y == CARDS_TOP)
        else {
            return ribbon;
        };
        let x = if card.x > board.x { ribbon.x.min(card.x - 4 - ribbon.width) } else { ribbon.x.max(card.right() + 4) };
        Rect { x, ..ribbon }
    }

    /// The board, and the neck with its lip. A tray's neck is empty.
    pub fn parts(&self) -> [Rect; 2] {
        let neck = if self.needs.tiles { Rect::default() } else { self.neck().inset(-WALL, 0).moved(0, -WALL) };
        [self.board(), neck]
    }

    /// The board with its glass or frame, and a bottle's neck.
    pub fn outline(&self) -> Rect {
        let neck = if self.needs.tiles { 0 } else { self.cell };
        self.board().row(-neck, self.board().height + neck)
    }

    /// The board with its glass or frame.
    pub fn board(&self) -> Rect {
        self.grid.inset(-WALL, -WALL)
    }
}
