//! Draws the editor, and the bottle that the list of puzzles shows.

use std::rc::Rc;
use std::sync::Arc;

use super::brush::Brush;
use super::editing::Editor;
use super::layout::{self, Button, CELL, Target};
use super::title_of;
use crate::app::ui::Context;
use crate::engine::{Bottle, Capsule, Cell, Game, Kicks, PlacedCell, Shape};
use crate::render::{Argb, Art, GameView, LINE_HEIGHT, Look, Rect, Scene, Surface, TextStyle, widgets};
use crate::store::puzzles::{Puzzle, PuzzleWriteError, code};

const FAINT: u8 = 110;

/// Draws puzzles. It holds the background with an empty bottle, and the art for the cells.
pub struct PuzzlePainter {
    art: Arc<Art>,
    background: Surface,
}

impl PuzzlePainter {
    pub fn new(context: &Context) -> PuzzlePainter {
        let game = Game::new(Puzzle::rules(), Rc::new(Kicks::standard(&Puzzle::rules())));
        let view = GameView::new(String::new(), vec![game]);
        let art = context.media().art.clone();
        let mut background = Surface::new();
        view.draw(&Scene { showcase: Some(layout::LANE), ..view.scene(Look::default()) }, &art, &mut background);
        PuzzlePainter { art, background }
    }

    pub fn follow_skin(&mut self, context: &Context) {
        if !Arc::ptr_eq(&self.art, &context.media().art) {
            *self = PuzzlePainter::new(context);
        }
    }

    fn cell(&self, surface: &mut Surface, cell: Cell, area: Rect, alpha: u8) {
        self.art.draw_cell(surface, cell, area, 0, alpha);
    }

    fn cells(&self, surface: &mut Surface, cells: impl IntoIterator<Item = PlacedCell>, alpha: u8) {
        for PlacedCell { x, y, cell } in cells.into_iter().filter(|placed| placed.y >= 1) {
            self.cell(surface, cell, layout::cell_area(x, y), alpha);
        }
    }

    /// Covers the whole surface.
    pub fn bottle(&self, surface: &mut Surface, name: &str, bottle: &Bottle) {
        surface.copy_from(&self.background);
        surface.label(name, layout::NAME, TextStyle::new(Argb::CREAM).centered().outline());
        self.cells(surface, bottle.cells(), 255);
    }

    pub fn capsules(&self, surface: &mut Surface, puzzle: &Puzzle) {
        widgets::titled_panel(surface, layout::CAPSULES, "Capsules");
        for index in 0..Puzzle::MAX_CAPSULES {
            let area = layout::capsule_area(index);
            let Some(colors) = puzzle.capsules.get(index) else {
                surface.fill_rounded(area.inset(0, 1), 7, Argb::INK);
                surface.label(&(index + 1).to_string(), area, TextStyle::new(Argb::PANEL_EDGE).centered());
                continue;
            };
            for ((&color, shape), offset) in colors.iter().zip([Shape::Left, Shape::Right]).zip([0, CELL]) {
                self.cell(surface, Cell::new(color, shape), area.column(offset, CELL), 255);
            }
        }
    }

    fn brush_sample(&self, surface: &mut Surface, brush: Brush, area: Rect, chosen: bool) {
        surface.fill_rounded(area.inset(0, 1), 4, if chosen { Argb::PANEL_EDGE } else { Argb::INK });
        let cells = brush.cells(1, 2);
        let Some(whole) = cells.iter().map(|cell| layout::cell_area(cell.x, cell.y)).reduce(Rect::union) else {
            surface.label("Eraser", area, TextStyle::new(Argb::CREAM).centered());
            return;
        };
        let middle = area.centered(whole.width, whole.height);
        for PlacedCell { x, y, cell } in cells {
            self.cell(surface, cell, layout::cell_area(x, y).moved(middle.x - whole.x, middle.y - whole.y), 255);
        }
    }
}

pub fn editor(surface: &mut Surface, editor: &Editor) {
    let painter = &editor.painter;
    let puzzle = editor.open.puzzle();
    let index = editor.open.index().map(|index| format!(" · {} of {}", index + 1, editor.open.pack.puzzles().len()));
    let name = title_of(puzzle).to_owned() + &index.unwrap_or_default();
    match editor.solution_step {
        Some(step) => solution(surface, painter, &name, &puzzle.bottle, &editor.solver.placements()[..=step]),
        None => painter.bottle(surface, &name, &puzzle.bottle),
    }
    widgets::titled_panel(surface, layout::PAINT, "Paint");
    let inside = widgets::titled_panel(surface, layout::CODE, "Code");
    let characters: Vec<_> = code::write(puzzle).chars().collect();
    let groups: Vec<_> = characters.chunks(5).map(String::from_iter).collect();
    surface.paragraph(&groups.join(" "), inside.inset(4, 0).row(2, 6 * LINE_HEIGHT), TextStyle::new(Argb::SKY));
    painter.capsules(surface, puzzle);
    let inside = widgets::titled_panel(surface, layout::SOLVER, "Solver");
    let (text, color) = editor.solver.text();
    surface.paragraph(&text, inside.row(0, 2 * LINE_HEIGHT), TextStyle::new(color).centered());
    widgets::titled_panel(surface, layout::ACTIONS, "Puzzle");
    for (item, area) in layout::targets(puzzle.capsules.len()) {
        target(surface, editor, item, area);
    }
    caption(surface, editor);
}

/// Draws the bottle as it is when the last of the placements locks.
fn solution(surface: &mut Surface, painter: &PuzzlePainter, name: &str, start: &Bottle, placements: &[Capsule]) {
    let Some((last, earlier)) = placements.split_last() else { return };
    let mut bottle = start.clone();
    for placement in earlier {
        if let Some((after, _)) = bottle.after(placement) {
            bottle = after;
        }
    }
    painter.bottle(surface, name, &bottle);
    painter.cells(surface, last.cells(), 255);
    let areas = last.cells().map(|cell| layout::cell_area(cell.x, cell.y.max(1)));
    for area in areas.reduce(Rect::union).into_iter().chain([layout::capsule_area(earlier.len())]) {
        frame(surface, area, Argb::GREEN);
    }
}

fn frame(surface: &mut Surface, area: Rect, color: Argb) {
    surface.outline(area.inset(-1, -1), color);
    surface.outline(area.inset(-2, -2), color);
}

fn target(surface: &mut Surface, editor: &Editor, target: Target, area: Rect) {
    let focused = target == editor.focus;
    match target {
        Target::Button(button) => {
            let (face, ink) = match (editor.offers(button), focused) {
                (true, true) => (Argb::GOLD, Argb::INK),
                (true, false) => (Argb::PANEL_EDGE, Argb::CREAM),
                (false, true) => (Argb::GOLD.faded(70), Argb::MUTED),
                (false, false) => (Argb::PANEL_EDGE.faded(70), Argb::MUTED.faded(120)),
            };
            let label = match editor.solution_step {
                Some(step) if button == Button::Show => {
                    format!("Capsule {} of {}", step + 1, editor.solver.placements().len())
                }
                _ => button.text().0.into(),
            };
            surface.fill_rounded(area.inset(1, 1), 3, face);
            surface.label(&label, area, TextStyle::new(ink).centered());
        }
        Target::Brush(brush) => {
            editor.painter.brush_sample(surface, brush, area, brush == editor.brush);
            if focused {
                frame(surface, area.inset(2, 3), Argb::WHITE);
            }
        }
        Target::Cell(x, y) if focused && editor.solution_step.is_none() => {
            let is_free = |cell: &PlacedCell| editor.open.puzzle().bottle.get(cell.x, cell.y).is_none();
            editor.painter.cells(surface, editor.brush.cells(x, y).into_iter().filter(is_free), FAINT);
            frame(surface, area, Argb::WHITE);
        }
        Target::Half(..) if focused => frame(surface, area, Argb::WHITE),
        Target::Cell(..) | Target::Half(..) => {}
    }
}

/// Draws why the save failed, or else a description of the target in focus.
fn caption(surface: &mut Surface, editor: &Editor) {
    if let Some(PuzzleWriteError { reason, .. }) = &editor.open.failure {
        surface.fill_rounded(layout::CAPTION.inset(0, 2), 4, Argb::INK);
        surface.label(&format!("Not saved: {reason}"), layout::CAPTION, TextStyle::new(Argb::RED).centered());
        return;
    }
    let advice = match editor.focus {
        Target::Cell(..) => editor.brush.advice(),
        Target::Brush(brush) => brush.advice(),
        Target::Half(..) => "Press a half to change its colour",
        Target::Button(button) => button.text().1,
    };
    surface.label(advice, layout::CAPTION, TextStyle::new(Argb::CREAM).centered().outline());
}
