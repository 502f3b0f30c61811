//! Lays out a page: the picture of a game that has stopped.
//!
//! A page replaces the cards of a running game, so nothing on it can cover them. It has a sheet of figures, a menu, and
//! the bare boards if they fit. The renderer draws the sheet and the boards. The screen draws the menu and the extra
//! panel, since it handles their input.

use super::format::{PictureFormat, PictureShape};
use super::layout::{self, MAX_SEATS};
use super::rect::Rect;
use super::{results, results_table};
use crate::engine::Game;

const GAP: i32 = 4;
const COLUMN_WIDTH: i32 = 184;
const MAX_TABLE_WIDTH: i32 = 380;
const MIN_SHEET_WIDTH: i32 = 116;
const MIN_SHEET_HEIGHT: i32 = 130;
const MAX_TALL_SHEET_HEIGHT: i32 = 230;
/// A card with six lines of keys.
const KEY_CARD_HEIGHT: i32 = 120;
const WIDE_TOP: i32 = 36;
/// The room below a board for the band with its seat's number.
const BAND_ROOM: i32 = 5;
/// What a menu that scrolls has besides its rows: a title, two arrows and a margin.
const SCROLLING_MENU_FRAME: i32 = 40;
const MIN_MENU_ROWS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    /// The pause of several seats.
    Pause,
    ClearedLevel,
    Results,
}

/// The panel that a page has besides its sheet and its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageExtra {
    None,
    CostliestMoves,
    /// A card of keys for each person.
    Keys,
}

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub kind: PageKind,
    pub layout: PageLayout,
    /// A few words for each seat, which follow its result in the table.
    pub notes: &'a [String],
    /// The headline and the detail of a place among the high scores.
    pub record: Option<(&'a str, &'a str)>,
}

impl Page<'_> {
    pub fn new(kind: PageKind, layout: PageLayout) -> Self {
        Page { kind, layout, notes: &[], record: None }
    }
}

/// The most room that each part may take. A part with no room has an empty rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PageLayout {
    pub sheet: Rect,
    pub menu: Rect,
    pub extra: Rect,
    /// Either every seat's board has room, or none has.
    pub boards: [Rect; MAX_SEATS],
}

/// Cuts a strip from the bottom of `room`, with a gap above it.
fn cut_bottom(room: &mut Rect, height: i32) -> Rect {
    let strip = room.row(room.height - height, height);
    if height > 0 {
        room.height -= height + GAP;
    }
    strip
}

fn below(room: Rect, height: i32) -> Rect {
    room.row(height + GAP, room.height - height - GAP)
}

struct PagePlanner<'a> {
    games: &'a [Game],
    format: PictureFormat,
    room: Rect,
    menu_height: i32,
    moves_height: i32,
}

impl PageLayout {
    pub fn menu_width(format: PictureFormat) -> i32 {
        if format.is_tall() { format.content().width } else { COLUMN_WIDTH }
    }

    /// `menu_height` is the height at which the menu does not scroll.
    pub fn new(games: &[Game], format: PictureFormat, menu_height: i32, extra: PageExtra) -> PageLayout {
        let mut room = format.content();
        if format.shape == PictureShape::Wide {
            room = Rect { y: WIDE_TOP, height: room.bottom() - WIDE_TOP, ..room };
        }
        let moves_height = if extra == PageExtra::CostliestMoves { 18 + format.row_height().max(24) } else { 0 };
        let planner = PagePlanner { games, format, room, menu_height: menu_height.min(room.height), moves_height };
        let has_keys = extra == PageExtra::Keys && games.len() > 1 && format.touch_target.is_none();
        match games.len() {
            _ if format.is_tall() => planner.in_one_column(has_keys),
            1 => planner.around_board(),
            2 if !has_keys && format.shape == PictureShape::Wide => planner.between_boards(),
            _ => planner.side_by_side(has_keys),
        }
    }
}

impl PagePlanner<'_> {
    /// Returns the part of `area` in which a seat's board stands, and the board's width. Returns `None` if the board
    /// does not fit.
    fn board_in(&self, seat: usize, area: Rect) -> Option<(Rect, i32)> {
        let mut area = area;
        if self.format.shape == PictureShape::Wide {
            area.height = self.format.counter_y() - area.y;
        }
        layout::bare_board(&self.games[seat], area).map(|seat| (area, seat.board().width))
    }

    /// Returns the rooms of two seats' boards, to the left and the right of `middle`, if both fit.
    fn boards_beside(&self, middle: Rect) -> [Rect; MAX_SEATS] {
        let width = middle.x - GAP - self.room.x;
        let left = self.board_in(0, self.room.column(0, width));
        let right = self.board_in(1, self.room.column(self.room.width - width, width));
        match (left, right) {
            (Some((left, _)), Some((right, _))) => [left, right, Rect::default(), Rect::default()],
            _ => Default::default(),
        }
    }

    /// Shares `area` among the boards, in one row or in two. Returns the smallest cell and the boards' rooms, or `None`
    /// if they do not fit.
    fn boards_within(&self, area: Rect) -> Option<(i32, [Rect; MAX_SEATS])> {
        let seats = self.games.len() as i32;
        let in_rows = |rows: i32| {
            let columns = (seats + rows - 1) / rows;
            let (width, height) = (area.width / columns, area.height / rows);
            let mut rooms = [Rect::default(); MAX_SEATS];
            let mut cell = i32::MAX;
            for ((index, game), room) in (0..).zip(self.games).zip(&mut rooms) {
                let slot = area.column(index % columns * width, width).row(index / columns * height, height);
                *room = slot.inset(1, 0).row(0, height - BAND_ROOM);
                cell = cell.min(layout::bare_board(game, *room)?.cell);
            }
            Some((cell, rooms))
        };
        [2, 1].into_iter().filter_map(in_rows).max_by_key(|&(cell, _)| cell)
    }

    /// The costliest moves go under the menu if they fit there, and else under the sheet.
    fn in_two_columns(&self, mut sheet: Rect, column: Rect) -> PageLayout {
        let under_menu = below(column, self.menu_height);
        let extra = if under_menu.height >= self.moves_height {
            under_menu.row(0, self.moves_height)
        } else {
            cut_bottom(&mut sheet, self.moves_height)
        };
        PageLayout { sheet, menu: column.row(0, self.menu_height), extra, boards: Default::default() }
    }

    fn around_board(&self) -> PageLayout {
        let (area, width) = self.board_in(0, self.room.inset(COLUMN_WIDTH + GAP, 0)).unwrap_or_default();
        let between = (width + 6 * GAP).min(self.room.width - 2 * COLUMN_WIDTH);
        let all = self.room.centered(between + 2 * COLUMN_WIDTH, self.room.height);
        let mut page =
            self.in_two_columns(all.column(0, COLUMN_WIDTH), all.column(all.width - COLUMN_WIDTH, COLUMN_WIDTH));
        page.boards[0] = area;
        page
    }

    /// The table, the menu and the costliest moves stand one below another. The Back button is not in their way, so they
    /// start at the top of the picture.
    fn between_boards(&self) -> PageLayout {
        let middle = self.room.centered(2 * COLUMN_WIDTH + GAP, self.room.height);
        let mut sheet = Rect { y: GAP, height: middle.bottom() - GAP, ..middle };
        let [extra, menu] = [self.moves_height, self.menu_height]
            .map(|height| cut_bottom(&mut sheet, height).centered(COLUMN_WIDTH, height));
        if sheet.height < MIN_SHEET_HEIGHT {
            return self.side_by_side(false);
        }
        PageLayout { sheet, menu, extra, boards: self.boards_beside(middle) }
    }

    fn side_by_side(&self, has_keys: bool) -> PageLayout {
        let table_width = MAX_TABLE_WIDTH.min(self.room.width - COLUMN_WIDTH - GAP);
        let all = self.room.centered(table_width + GAP + COLUMN_WIDTH, self.room.height);
        let columns_in = |all: Rect| [all.column(0, table_width), all.column(table_width + GAP, COLUMN_WIDTH)];
        let [table, column] = columns_in(all);
        let mut page = self.in_two_columns(table, column);
        if has_keys && self.format.shape == PictureShape::Low {
            // There is no room for both the table and whole cards.
            return PageLayout { sheet: Rect::default(), extra: page.sheet, ..page };
        }
        if has_keys {
            page.sheet.height = self.menu_height.max(results_table::min_height(self.games.len()));
            page.extra = below(self.room, page.sheet.height);
            return page;
        }
        // The boards go below the menu or to its right, whichever gives them larger cells.
        let [table, column] = columns_in(self.room);
        let at_left = self.in_two_columns(table, column);
        let mut moves_under_table = PageLayout { sheet: table, ..at_left };
        moves_under_table.extra = cut_bottom(&mut moves_under_table.sheet, self.moves_height);
        let floor = self.room.bottom().min(self.format.counter_y() + BAND_ROOM);
        let area_from = |x, y| Rect::new(x, y, self.room.right() - x, floor - y);
        let below_moves = area_from(column.x, at_left.menu.bottom().max(at_left.extra.bottom()) + GAP);
        let mut choices = vec![(at_left, area_from(column.right() + GAP, column.y)), (at_left, below_moves)];
        if moves_under_table.sheet.height >= self.table_with_rows() {
            choices.insert(0, (moves_under_table, area_from(column.x, at_left.menu.bottom() + GAP)));
        }
        let with_boards = choices.into_iter().filter_map(|(page, area)| Some((page, self.boards_within(area)?)));
        with_boards.max_by_key(|&(_, (cell, _))| cell).map_or(page, |(page, (_, boards))| PageLayout { boards, ..page })
    }

    /// The height of a sheet with the table and the first rows below it.
    fn table_with_rows(&self) -> i32 {
        results_table::min_height(self.games.len()) + 3 * results::ROW_HEIGHT
    }

    fn in_one_column(&self, has_keys: bool) -> PageLayout {
        let seats = self.games.len();
        let least = match seats {
            1 => MIN_SHEET_HEIGHT,
            3.. if has_keys => 2 * KEY_CARD_HEIGHT,
            _ => results_table::min_height(seats),
        };
        let mut sheet = self.room;
        let room_beside = |sheet_height| sheet.height - sheet_height - self.moves_height - 2 * GAP;
        let mut menu_height = self.menu_height.min(room_beside(least));
        if seats > 1 && self.moves_height > 0 {
            // The menu scrolls sooner than the results lose their rows.
            let shortest = SCROLLING_MENU_FRAME + MIN_MENU_ROWS * self.format.row_height();
            menu_height = menu_height.min(room_beside(self.table_with_rows()).max(shortest));
        }
        let menu = cut_bottom(&mut sheet, menu_height);
        let extra = cut_bottom(&mut sheet, self.moves_height);
        if has_keys {
            // There is no room for both the table and whole cards.
            return PageLayout { menu, extra: sheet, ..PageLayout::default() };
        }
        let mut boards = [Rect::default(); MAX_SEATS];
        if seats > 1
            && let Some((_, rooms)) = self.boards_within(below(sheet, self.table_with_rows()))
        {
            boards = rooms;
            sheet.height = self.table_with_rows();
        } else if seats == 1
            && let Some((area, width)) = self.board_in(0, sheet.column(0, sheet.width - MIN_SHEET_WIDTH - GAP))
        {
            boards[0] = area.column(0, width);
            // In a very tall room, the sheet moves down to stay beside the board.
            let spare = (sheet.height - MAX_TALL_SHEET_HEIGHT).max(0);
            sheet = sheet.column(width + GAP, sheet.width - width - GAP).row(spare, sheet.height - spare);
        }
        PageLayout { sheet, menu, extra, boards }
    }
}
