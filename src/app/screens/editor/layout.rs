//! Where everything in the editor is, and how the mouse, a finger and the arrows reach it.
//!
//! The wide shape shows every button at once. The other shapes always show the bottle and the brushes, but only one
//! page of the buttons: to the right of the bottle in the low shape, and below it in the tall one.

use super::brush::Brush;
use super::button::{Button, EditorPage};
use crate::app::input::Intent;
use crate::render::{LINE_HEIGHT, PictureFormat, PictureShape, Rect, widgets};
use crate::store::puzzles::Puzzle;

pub const CELL: i32 = 16;
/// The thickness of the bottle's glass.
pub const GLASS: i32 = 6;
/// The least room above the cells, for the neck and its lip.
pub const SHORT_NECK: i32 = 11;
const BUTTON_HEIGHT: i32 = 18;
const GAP: i32 = 2;
/// The height of the corner that the mouse's Back button takes.
const BACK_BUTTON_HEIGHT: i32 = 24;

pub const NAME: Rect = Rect::new(120, 6, 400, 16);
pub const CAPTION: Rect = Rect::new(8, 326, 624, 19);
pub const PAINT: Rect = Rect::new(16, 28, 216, 162);
pub const CODE: Rect = Rect::new(16, 196, 216, 120);
pub const CAPSULES: Rect = Rect::new(408, 28, 216, 90);
pub const SOLVER: Rect = Rect::new(408, 124, 216, 70);
pub const ACTIONS: Rect = Rect::new(408, 200, 216, 116);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(i32, i32),
    Brush(Brush),
    /// A capsule, and its left (0) or right half.
    Half(usize, usize),
    Button(Button),
}

/// Where a bottle's cells are.
#[derive(Clone, Copy)]
pub struct PuzzleGrid {
    pub area: Rect,
    pub cell: i32,
}

impl PuzzleGrid {
    /// The bottle stands at the bottom left of `room`, with the largest cells that fit.
    pub fn standing_in(room: Rect) -> PuzzleGrid {
        let fitting =
            ((room.width - 2 * GLASS) / Puzzle::WIDTH).min((room.height - GLASS - SHORT_NECK) / Puzzle::HEIGHT);
        let cell = fitting.clamp(4, CELL);
        let height = Puzzle::HEIGHT * cell;
        PuzzleGrid { area: room.column(GLASS, Puzzle::WIDTH * cell).row(room.height - GLASS - height, height), cell }
    }

    pub fn cell_area(self, x: i32, y: i32) -> Rect {
        self.area.column((x - 1) * self.cell, self.cell).row((y - 1) * self.cell, self.cell)
    }
}

pub struct EditorLayout {
    pub format: PictureFormat,
    pub grid: PuzzleGrid,
    /// The place of each of the eight capsules, if they are on this page.
    pub capsules: Vec<Rect>,
    /// The room for the solver's result and for advice, outside the wide shape.
    pub status: Rect,
    /// The backgrounds of the brushes and of the buttons, outside the wide shape.
    pub trays: Vec<Rect>,
    pub targets: Vec<(Target, Rect)>,
}

impl EditorLayout {
    /// `capsules` is how many the puzzle has.
    pub fn new(format: PictureFormat, page: EditorPage, capsules: usize) -> EditorLayout {
        let mut layout = match format.shape {
            PictureShape::Wide => EditorLayout::wide(format),
            PictureShape::Low => EditorLayout::low(format, page),
            PictureShape::Tall => EditorLayout::tall(format, page),
        };
        for (index, &area) in layout.capsules.iter().enumerate().take(capsules) {
            for (half, area) in widgets::equal_columns(area, 2).enumerate() {
                layout.targets.push((Target::Half(index, half), area));
            }
        }
        layout
    }

    fn with_cells(format: PictureFormat, grid: PuzzleGrid) -> EditorLayout {
        let cells = (1..=Puzzle::HEIGHT).flat_map(|y| (1..=Puzzle::WIDTH).map(move |x| (x, y)));
        let targets = cells.map(|(x, y)| (Target::Cell(x, y), grid.cell_area(x, y))).collect();
        EditorLayout { format, grid, capsules: Vec::new(), status: Rect::default(), trays: Vec::new(), targets }
    }

    fn wide(format: PictureFormat) -> EditorLayout {
        use Button::*;
        let room = Rect::new(250, 0, 140, format.counter_y());
        let mut layout = EditorLayout::with_cells(format, PuzzleGrid::standing_in(room));
        for (index, brush) in (0..).zip(Brush::all()) {
            let (top, height) = [(20, 24), (44, 24), (68, 24), (92, 40), (132, 24)][index as usize / 3];
            layout.targets.push((Target::Brush(brush), PAINT.column(9 + index % 3 * 67, 64).row(top, height)));
        }
        for index in 0..Puzzle::MAX_CAPSULES as i32 {
            layout.capsules.push(CAPSULES.column(17 + index % 4 * 50, 2 * CELL).row(23 + index / 4 * 22, CELL));
        }
        let panels: [(Rect, &[&[Button]]); 4] = [
            (CODE, &[&[Copy, Paste]]),
            (CAPSULES, &[&[Fewer, More]]),
            (SOLVER, &[&[Show]]),
            (ACTIONS, &[&[Play], &[Undo, Redo], &[Name, Hint], &[Earlier, Later], &[Clear, Delete]]),
        ];
        for (panel, rows) in panels {
            layout.add_buttons(rows, panel.inset(8, 6), BUTTON_HEIGHT);
        }
        layout
    }

    fn low(format: PictureFormat, page: EditorPage) -> EditorLayout {
        const BOTTLE_WIDTH: i32 = Puzzle::WIDTH * CELL + 2 * GLASS;
        const BRUSH_SIDE: i32 = 42;
        const MAX_PAGE_WIDTH: i32 = 300;
        let brushes_width = 3 * BRUSH_SIDE + 4 * GAP;
        let page_width = (format.width - brushes_width - BOTTLE_WIDTH - 8 * GAP).min(MAX_PAGE_WIDTH);
        let width = brushes_width + BOTTLE_WIDTH + page_width + 4 * GAP;
        let room = above_legend(format).column((format.width - width) / 2, width);
        let bottle = room.column(brushes_width + 2 * GAP, BOTTLE_WIDTH);
        let mut layout = EditorLayout::with_cells(format, PuzzleGrid::standing_in(bottle));
        let beside = room.row(BACK_BUTTON_HEIGHT, room.height - BACK_BUTTON_HEIGHT - 2 * GAP);
        layout.add_brushes(beside.column(0, brushes_width), 3);
        layout.add_page(page, beside.column(width - page_width, page_width), format.row_height().max(24));
        layout
    }

    fn tall(format: PictureFormat, page: EditorPage) -> EditorLayout {
        const MIN_BRUSHES_WIDTH: i32 = 64;
        let room = above_legend(format);
        let row_height = format.row_height();
        let rows = 1 + Puzzle::MAX_CAPSULES.div_ceil(capsules_per_row(room.width - 2 * GAP, row_height)) as i32;
        let least_below = rows * row_height + 2 * LINE_HEIGHT + 4 * GAP;
        let full_height = (Puzzle::HEIGHT + 1) * CELL + 2 * GLASS + GAP;
        let top = room.row(0, (room.height - least_below).min(full_height));
        let mut grid = PuzzleGrid::standing_in(top.column(0, top.width - MIN_BRUSHES_WIDTH - GAP));
        grid.area.x = room.right() - GAP - GLASS - grid.area.width;
        let mut layout = EditorLayout::with_cells(format, grid);
        let skipped = if format.touch_target.is_some() { GAP } else { BACK_BUTTON_HEIGHT };
        let brushes = top.column(0, grid.area.x - GLASS - GAP).row(skipped, top.height - skipped);
        let columns = if brushes.width - 2 * GAP >= 3 * row_height.max(26) { 3 } else { 2 };
        layout.add_brushes(brushes, columns);
        layout.add_page(page, room.row(top.height + GAP, room.height - top.height - GAP), row_height);
        layout
    }

    fn add_brushes(&mut self, tray: Rect, columns: usize) {
        self.trays.push(tray);
        let inside = tray.inset(GAP, GAP);
        let brushes = Brush::all();
        let height = inside.height / brushes.len().div_ceil(columns) as i32;
        for (index, row) in (0..).zip(brushes.chunks(columns)) {
            let areas = widgets::equal_columns(inside.row(index * height, height), row.len());
            self.targets.extend(row.iter().map(|&brush| Target::Brush(brush)).zip(areas));
        }
    }

    /// The page is at the bottom of `tray`, and the status takes the rest.
    fn add_page(&mut self, page: EditorPage, tray: Rect, row_height: i32) {
        use Button::*;
        const DONE: Button = Page(EditorPage::Main);
        self.trays.push(tray);
        let inside = tray.inset(GAP, GAP);
        let rows: &[&[Button]] = match page {
            EditorPage::Main if self.format.touch_target.is_some() => &[
                &[Move(-1, 0), Move(0, -1), Move(0, 1), Move(1, 0), Paint],
                &[Page(EditorPage::Capsules), Show, Page(EditorPage::Commands)],
                &[Back, Undo, Redo, Play],
            ],
            EditorPage::Main => {
                &[&[Page(EditorPage::Capsules), Show], &[Undo, Redo, Page(EditorPage::Commands)], &[Back, Play]]
            }
            EditorPage::Capsules => &[&[DONE, Fewer, More]],
            EditorPage::Commands => &[&[Copy, Paste, Name], &[Hint, Earlier, Later], &[DONE, Clear, Delete]],
        };
        self.add_buttons(rows, inside, row_height);
        let mut top = inside.height - rows.len() as i32 * row_height;
        if page == EditorPage::Capsules {
            let per_row = capsules_per_row(tray.width - 2 * GAP, row_height);
            top -= Puzzle::MAX_CAPSULES.div_ceil(per_row) as i32 * row_height;
            for index in 0..Puzzle::MAX_CAPSULES {
                let row = inside.row(top + (index / per_row) as i32 * row_height, row_height);
                self.capsules.extend(widgets::equal_columns(row, per_row).nth(index % per_row));
            }
        }
        self.status = inside.inset(GAP, 0).row(0, top);
    }

    /// The rows are aligned to the bottom of `room`.
    fn add_buttons(&mut self, rows: &[&[Button]], room: Rect, row_height: i32) {
        for (above, row) in (1..).zip(rows.iter().rev()) {
            let areas = widgets::equal_columns(room.row(room.height - above * row_height, row_height), row.len());
            self.targets.extend(row.iter().map(|&button| Target::Button(button)).zip(areas));
        }
    }

    pub fn area_of(&self, wanted: Target) -> Option<Rect> {
        self.targets.iter().find(|(target, _)| *target == wanted).map(|&(_, area)| area)
    }

    pub fn target_at(&self, x: i32, y: i32) -> Option<Target> {
        self.targets.iter().find(|(_, area)| area.contains(x, y)).map(|&(target, _)| target)
    }

    /// Returns 0 for what is left of the bottle, 1 for the bottle and 2 for what is right of it. The tall shape has
    /// buttons below the bottle, so there everything counts as one side.
    fn side(&self, area: Rect) -> i32 {
        if self.format.is_tall() {
            return 1;
        }
        i32::from(area.x >= self.grid.area.x) + i32::from(area.x >= self.grid.area.right())
    }

    /// Returns the nearest target in a direction. Only Left and Right move between the sides.
    pub fn neighbour(&self, of: Target, direction: Intent) -> Option<Target> {
        let from = self.area_of(of)?;
        let distance = |to: Rect| {
            let gaps_x = [to.x - from.right(), from.x - to.right()];
            let gaps_y = [to.y - from.bottom(), from.y - to.bottom()];
            let (ahead, aside, off_centre) = match direction {
                Intent::Right | Intent::Left if (self.side(to) - self.side(from)).abs() < 2 => {
                    (gaps_x[usize::from(direction == Intent::Left)], gaps_y, to.center_y() - from.center_y())
                }
                Intent::Down | Intent::Up if self.side(to) == self.side(from) => {
                    (gaps_y[usize::from(direction == Intent::Up)], gaps_x, to.center_x() - from.center_x())
                }
                _ => return None,
            };
            // A target that touches only at a corner counts as being to the side.
            (ahead >= 0).then(|| ((aside[0].max(aside[1]) + 1).max(0), ahead, off_centre.abs()))
        };
        let ranked = self.targets.iter().filter_map(|&(target, area)| Some((distance(area)?, target)));
        let keeps_rows = matches!(direction, Intent::Up | Intent::Down) && !self.format.is_tall();
        ranked
            .min_by_key(|&((aside, ahead, off), _)| (if keeps_rows { (ahead, aside) } else { (aside, ahead) }, off))
            .map(|(_, target)| target)
    }
}

/// On a touch screen the editor has no legend, since its own buttons do everything.
fn above_legend(format: PictureFormat) -> Rect {
    if format.touch_target.is_some() { format.bounds() } else { format.bounds().row(0, format.legend_bar().y) }
}

/// Each half of a capsule is a square target at least.
fn capsules_per_row(width: i32, row_height: i32) -> usize {
    (width / (2 * row_height)).clamp(1, 4) as usize
}
