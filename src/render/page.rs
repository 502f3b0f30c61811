//! Lays out a page: the picture of a game that has stopped.
//!
//! A page replaces the cards of a running game, so nothing on it can cover them. It has a sheet of figures, a menu, and
//! the bare boards if they fit. The renderer draws the sheet and the boards. The screen draws the menu and the extra
//! panel, since it handles their input.

use super::format::{PictureFormat, PictureShape};
use super::layout;
use super::rect::Rect;
use super::results_table;
use crate::engine::Game;

const GAP: i32 = 4;
const COLUMN_WIDTH: i32 = 184;
const MAX_TABLE_WIDTH: i32 = 380;
const MIN_SHEET_WIDTH: i32 = 116;
const MIN_SHEET_HEIGHT: i32 = 130;
const MAX_TALL_SHEET_HEIGHT: i32 = 230;
const WIDE_TOP: i32 = 36;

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
    /// The boards of one or two seats. More seats have only their table.
    pub boards: [Rect; 2],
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
        let has_keys = extra == PageExtra::Keys && format.touch_target.is_none();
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
        layout::bare_board_width(&self.games[seat], area).map(|width| (area, width))
    }

    /// Returns the rooms of two seats' boards, to the left and the right of `middle`, if both fit.
    fn boards_beside(&self, middle: Rect) -> [Rect; 2] {
        let width = middle.x - GAP - self.room.x;
        let left = self.board_in(0, self.room.column(0, width));
        let right = self.board_in(1, self.room.column(self.room.width - width, width));
        match (left, right) {
            (Some((left, _)), Some((right, _))) => [left, right],
            _ => Default::default(),
        }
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
        let columns =
            self.in_two_columns(all.column(0, COLUMN_WIDTH), all.column(all.width - COLUMN_WIDTH, COLUMN_WIDTH));
        PageLayout { boards: [area, Rect::default()], ..columns }
    }

    /// The menu and the costliest moves stand side by side, under the table.
    fn between_boards(&self) -> PageLayout {
        let middle = self.room.centered(2 * COLUMN_WIDTH + GAP, self.room.height);
        let mut sheet = middle;
        let strip = cut_bottom(&mut sheet, self.menu_height);
        if sheet.height < MIN_SHEET_HEIGHT {
            return self.side_by_side(false);
        }
        let menu = strip.column(if self.moves_height > 0 { 0 } else { (strip.width - COLUMN_WIDTH) / 2 }, COLUMN_WIDTH);
        let extra = strip.column(COLUMN_WIDTH + GAP, COLUMN_WIDTH).row(0, self.moves_height);
        PageLayout { sheet, menu, extra, boards: self.boards_beside(middle) }
    }

    fn side_by_side(&self, has_keys: bool) -> PageLayout {
        let table_width = MAX_TABLE_WIDTH.min(self.room.width - COLUMN_WIDTH - GAP);
        let all = self.room.centered(table_width + GAP + COLUMN_WIDTH, self.room.height);
        let mut page = self.in_two_columns(all.column(0, table_width), all.column(table_width + GAP, COLUMN_WIDTH));
        if has_keys {
            page.sheet.height = self.menu_height.max(results_table::min_height(self.games.len()));
            page.extra = below(self.room, page.sheet.height);
        }
        page
    }

    fn in_one_column(&self, has_keys: bool) -> PageLayout {
        let seats = self.games.len();
        let least = if seats == 1 { MIN_SHEET_HEIGHT } else { results_table::min_height(seats) };
        let mut sheet = self.room;
        let menu_height = self.menu_height.min(sheet.height - least - self.moves_height - 2 * GAP);
        let menu = cut_bottom(&mut sheet, menu_height);
        let mut extra = cut_bottom(&mut sheet, self.moves_height);
        if has_keys {
            extra = below(sheet, least);
            sheet.height = least;
        }
        let mut boards = [Rect::default(); 2];
        if seats == 1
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
