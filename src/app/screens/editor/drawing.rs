//! Draws the editor.

use super::brush::Brush;
use super::button::{Button, CURSOR_ADVICE};
use super::editing::Editor;
use super::layout::{self, CELL, EditorLayout, PuzzleGrid, Target};
use super::{painter, title_of};
use crate::engine::{Capsule, PlacedCell};
use crate::render::{Argb, Art, LINE_HEIGHT, PictureShape, Rect, Surface, TextStyle, text_width, widgets, wrap};
use crate::store::puzzles::code;

const FAINT: u8 = 110;

pub struct EditorDrawing<'a> {
    pub editor: &'a Editor,
    pub layout: EditorLayout,
    pub art: &'a Art,
}

impl EditorDrawing<'_> {
    pub fn draw(&self, surface: &mut Surface) {
        self.art.draw_background(surface, None);
        if self.layout.format.shape == PictureShape::Wide {
            self.wide_panels(surface);
        } else {
            for &tray in &self.layout.trays {
                widgets::panel(surface, tray);
            }
            self.status(surface);
        }
        self.capsules(surface);
        match self.editor.solution_step {
            Some(step) => self.solution(surface, &self.editor.solver.placements()[..=step]),
            None => painter::bottle(surface, self.art, self.layout.grid, 0, &self.editor.open.puzzle().bottle),
        }
        for &(target, area) in &self.layout.targets {
            self.target(surface, target, area);
        }
    }

    fn name(&self) -> String {
        let open = &self.editor.open;
        let position = open.index().map(|index| format!(" · {} of {}", index + 1, open.pack.puzzles().len()));
        title_of(open.puzzle()).to_owned() + &position.unwrap_or_default()
    }

    fn save_failure(&self) -> Option<String> {
        self.editor.open.failure.as_ref().map(|failure| format!("Not saved: {}", failure.reason))
    }

    /// Describes the target in focus.
    fn advice(&self) -> &'static str {
        match self.editor.focus {
            Target::Cell(..) if self.layout.format.touch_target.is_some() => CURSOR_ADVICE,
            Target::Cell(..) => self.editor.brush.advice(),
            Target::Brush(brush) => brush.advice(),
            Target::Half(..) => "Press a half to change its colour",
            Target::Button(button) => button.text().1,
        }
    }

    fn wide_panels(&self, surface: &mut Surface) {
        let style = TextStyle::new(Argb::CREAM).centered().outline();
        surface.label(&self.name(), layout::NAME, style.may_shorten());
        widgets::titled_panel(surface, layout::PAINT, "Paint");
        let inside = widgets::titled_panel(surface, layout::CODE, "Code to share");
        let characters: Vec<_> = code::write(self.editor.open.puzzle()).chars().collect();
        let groups: Vec<_> = characters.chunks(5).map(String::from_iter).collect();
        surface.paragraph(&groups.join(" "), inside.inset(4, 0).row(2, 6 * LINE_HEIGHT), TextStyle::new(Argb::SKY));
        widgets::titled_panel(surface, layout::CAPSULES, "Capsules");
        let inside = widgets::titled_panel(surface, layout::SOLVER, "Solver");
        let (text, color) = self.editor.solver.text();
        surface.paragraph(&text, inside.row(0, 2 * LINE_HEIGHT), TextStyle::new(color).centered());
        widgets::titled_panel(surface, layout::ACTIONS, "Puzzle");
        if let Some(failure) = self.save_failure() {
            surface.fill_rounded(layout::CAPTION.inset(0, 2), 4, Argb::INK);
            surface.label(&failure, layout::CAPTION, TextStyle::new(Argb::RED).centered().may_shorten());
        } else {
            surface.label(self.advice(), layout::CAPTION, style);
        }
    }

    /// Draws the solver's result. The advice and the name are added if there is room for them.
    fn status(&self, surface: &mut Surface) {
        let room = self.layout.status;
        if let Some(failure) = self.save_failure() {
            surface.paragraph(&failure, room, TextStyle::new(Argb::RED).centered().may_shorten());
            return;
        }
        let height_of = |text: &str| wrap(text, room.width).count() as i32 * LINE_HEIGHT;
        let (result, color) = self.editor.solver.text();
        let mut spare = room.height - height_of(&result);
        let shows_advice = spare >= height_of(self.advice());
        if shows_advice {
            spare -= height_of(self.advice());
        }
        let gap = ((spare - LINE_HEIGHT) / 4).clamp(0, LINE_HEIGHT);
        let mut top = gap;
        if spare >= LINE_HEIGHT {
            surface.label(
                &self.name(),
                room.row(top, LINE_HEIGHT),
                TextStyle::new(Argb::GOLD).centered().may_shorten(),
            );
            top += LINE_HEIGHT + gap;
        }
        top += surface.paragraph(&result, room.row(top, room.height - top), TextStyle::new(color).centered()) + gap;
        if shows_advice {
            surface.paragraph(self.advice(), room.row(top, room.height - top), TextStyle::new(Argb::CREAM).centered());
        }
    }

    fn capsules(&self, surface: &mut Surface) {
        for (index, &area) in self.layout.capsules.iter().enumerate() {
            if let Some(&colors) = self.editor.open.puzzle().capsules.get(index) {
                painter::capsule(surface, self.art, colors, area, CELL);
            } else {
                surface.fill_rounded(area.centered(2 * CELL, CELL - 2), 7, Argb::INK);
                surface.label(&(index + 1).to_string(), area, TextStyle::new(Argb::PANEL_EDGE).centered());
            }
        }
    }

    /// Draws the bottle as it is when the last of the placements locks.
    fn solution(&self, surface: &mut Surface, placements: &[Capsule]) {
        let Some((last, earlier)) = placements.split_last() else { return };
        let grid = self.layout.grid;
        let mut bottle = self.editor.open.puzzle().bottle.clone();
        for placement in earlier {
            if let Some((after, _)) = bottle.after(placement) {
                bottle = after;
            }
        }
        painter::bottle(surface, self.art, grid, 0, &bottle);
        painter::cells(surface, self.art, grid, last.cells(), 255);
        let placed = last.cells().map(|cell| grid.cell_area(cell.x, cell.y.max(1))).reduce(Rect::union);
        let dealt = self.layout.capsules.get(earlier.len()).map(|area| area.centered(2 * CELL, CELL));
        for area in placed.into_iter().chain(dealt) {
            frame(surface, area, Argb::GREEN);
        }
    }

    fn target(&self, surface: &mut Surface, target: Target, area: Rect) {
        let editor = self.editor;
        let focused = match self.layout.format.touch_target {
            Some(_) => target == Target::Cell(editor.cursor.0, editor.cursor.1),
            None => target == editor.focus,
        };
        // To a finger the bottle is one target, in which it moves the cursor.
        surface.mark_target(if matches!(target, Target::Cell(..)) { self.layout.grid.area } else { area });
        match target {
            Target::Button(button) => self.button(surface, button, area, focused),
            Target::Brush(brush) => {
                self.brush_sample(surface, brush, area);
                if focused {
                    frame(surface, area.inset(2, 3), Argb::WHITE);
                }
            }
            Target::Cell(x, y) if focused && editor.solution_step.is_none() => {
                let is_free = |cell: &PlacedCell| editor.open.puzzle().bottle.get(cell.x, cell.y).is_none();
                let cells = editor.brush.cells(x, y).into_iter().filter(is_free);
                painter::cells(surface, self.art, self.layout.grid, cells, FAINT);
                frame(surface, area, Argb::WHITE);
            }
            Target::Half(capsule, half) if focused => {
                let whole = self.layout.capsules[capsule].centered(2 * CELL, CELL);
                frame(surface, whole.column(half as i32 * CELL, CELL), Argb::WHITE);
            }
            Target::Cell(..) | Target::Half(..) => {}
        }
    }

    fn button(&self, surface: &mut Surface, button: Button, area: Rect, focused: bool) {
        let (face, ink) = match (self.editor.offers(button), focused) {
            (true, true) => (Argb::GOLD, Argb::INK),
            (true, false) => (Argb::PANEL_EDGE, Argb::CREAM),
            (false, true) => (Argb::GOLD.faded(70), Argb::MUTED),
            (false, false) => (Argb::PANEL_EDGE.faded(70), Argb::MUTED.faded(120)),
        };
        let label = match self.editor.solution_step {
            Some(step) if button == Button::Show => {
                format!("Capsule {} of {}", step + 1, self.editor.solver.placements().len())
            }
            _ => button.text().0.into(),
        };
        surface.fill_rounded(area.inset(1, 1), 3, face);
        widgets::fitted_label(surface, &label, area, TextStyle::new(ink).centered());
    }

    fn brush_sample(&self, surface: &mut Surface, brush: Brush, area: Rect) {
        let is_chosen = brush == self.editor.brush;
        surface.fill_rounded(area.inset(1, 1), 4, if is_chosen { Argb::PANEL_EDGE } else { Argb::INK });
        if is_chosen {
            surface.outline(area.inset(1, 1), Argb::GOLD);
        }
        let cells = brush.cells(1, 2);
        let extent = |grid: PuzzleGrid| cells.iter().map(|cell| grid.cell_area(cell.x, cell.y)).reduce(Rect::union);
        let mut grid = PuzzleGrid { area: Rect::default(), cell: CELL };
        if extent(grid).is_some_and(|whole| whole.width > area.width || whole.height > area.height) {
            grid.cell = CELL / 2;
        }
        let Some(whole) = extent(grid) else {
            let label = if text_width("Erase") <= area.width { "Erase" } else { "×" };
            surface.label(label, area, TextStyle::new(Argb::CREAM).centered());
            return;
        };
        let middle = area.centered(whole.width, whole.height);
        grid.area = grid.area.moved(middle.x - whole.x, middle.y - whole.y);
        painter::cells(surface, self.art, grid, cells, 255);
    }
}

fn frame(surface: &mut Surface, area: Rect, color: Argb) {
    surface.outline(area.inset(-1, -1), color);
    surface.outline(area.inset(-2, -2), color);
}
