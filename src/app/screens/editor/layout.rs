//! Where everything in the editor is, and how the mouse and the arrows reach it.

use super::brush::Brush;
use crate::app::input::Intent;
use crate::render::Rect;
use crate::store::puzzles::Puzzle;

pub const CELL: i32 = 16;
const BUTTON_HEIGHT: i32 = 18;

/// Where the renderer draws the bottle, and where its cells then are.
pub const LANE: Rect = Rect::new(220, 0, 200, 360);
const GRID: Rect = Rect::new(256, 58, Puzzle::WIDTH * CELL, Puzzle::HEIGHT * CELL);
pub const NAME: Rect = Rect::new(120, 6, 400, 16);
pub const CAPTION: Rect = Rect::new(8, 326, 624, 19);

pub const PAINT: Rect = Rect::new(16, 28, 216, 162);
pub const CODE: Rect = Rect::new(16, 196, 216, 120);
pub const CAPSULES: Rect = Rect::new(408, 28, 216, 90);
pub const SOLVER: Rect = Rect::new(408, 124, 216, 70);
pub const ACTIONS: Rect = Rect::new(408, 200, 216, 116);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Copy,
    Paste,
    Fewer,
    More,
    Show,
    Play,
    Undo,
    Redo,
    Name,
    Hint,
    Earlier,
    Later,
    Clear,
    Delete,
}

impl Button {
    /// Returns the button's label and its description.
    pub fn text(self) -> (&'static str, &'static str) {
        match self {
            Button::Copy => ("Copy", "Copy this puzzle's code, to send to a friend (Ctrl+C)"),
            Button::Paste => ("Paste", "Open a copied code as another puzzle (Ctrl+V)"),
            Button::Fewer => ("Fewer", "Take the last capsule away"),
            Button::More => ("More", "Add a capsule, up to eight"),
            Button::Show => ("Show the solution", "Show a shortest solution, a capsule at each press"),
            Button::Play => ("Play", "Play this puzzle now"),
            Button::Undo => ("Undo", "Take the last change back (Ctrl+Z)"),
            Button::Redo => ("Redo", "Make that change again (Ctrl+Y)"),
            Button::Name => ("Name", "Give the puzzle a name"),
            Button::Hint => ("Advice", "Write a line to show while it is played"),
            Button::Earlier => ("Earlier", "Move it up the list of your puzzles"),
            Button::Later => ("Later", "Move it down the list of your puzzles"),
            Button::Clear => ("Clear", "Empty the bottle"),
            Button::Delete => ("Delete", "Remove this puzzle from your list"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(i32, i32),
    Brush(Brush),
    /// A capsule, and its left (0) or right half.
    Half(usize, usize),
    Button(Button),
}

pub fn cell_area(x: i32, y: i32) -> Rect {
    GRID.column((x - 1) * CELL, CELL).row((y - 1) * CELL, CELL)
}

pub fn capsule_area(index: usize) -> Rect {
    CAPSULES.column(17 + index as i32 % 4 * 50, 2 * CELL).row(23 + index as i32 / 4 * 22, CELL)
}

pub fn targets(capsules: usize) -> Vec<(Target, Rect)> {
    use Button::*;
    let cells = (1..=Puzzle::HEIGHT).flat_map(|y| (1..=Puzzle::WIDTH).map(move |x| (x, y)));
    let mut targets: Vec<_> = cells.map(|(x, y)| (Target::Cell(x, y), cell_area(x, y))).collect();
    for (index, brush) in (0..).zip(Brush::all()) {
        let (top, height) = [(20, 24), (44, 24), (68, 24), (92, 40), (132, 24)][index as usize / 3];
        targets.push((Target::Brush(brush), PAINT.column(9 + index % 3 * 67, 64).row(top, height)));
    }
    for (index, half) in (0..capsules).flat_map(|index| [(index, 0), (index, 1)]) {
        targets.push((Target::Half(index, half), capsule_area(index).column(half as i32 * CELL, CELL)));
    }
    // Each panel's rows of buttons are aligned to its bottom.
    let panels: [(Rect, &[&[Button]]); 4] = [
        (CODE, &[&[Copy, Paste]]),
        (CAPSULES, &[&[Fewer, More]]),
        (SOLVER, &[&[Show]]),
        (ACTIONS, &[&[Play], &[Undo, Redo], &[Name, Hint], &[Earlier, Later], &[Clear, Delete]]),
    ];
    for (panel, rows) in panels {
        for (above, row) in (1..).zip(rows.iter().rev()) {
            let strip = panel.inset(8, 0).row(panel.height - 6 - above * BUTTON_HEIGHT, BUTTON_HEIGHT);
            let width = strip.width / row.len() as i32;
            targets.extend(
                (0..).zip(*row).map(|(column, &button)| (Target::Button(button), strip.column(column * width, width))),
            );
        }
    }
    targets
}

pub fn target_at(x: i32, y: i32, capsules: usize) -> Option<Target> {
    targets(capsules).into_iter().find(|(_, area)| area.contains(x, y)).map(|(target, _)| target)
}

/// Returns 0 for the left panels, 1 for the bottle and 2 for the right panels.
fn side(area: Rect) -> i32 {
    i32::from(area.x >= GRID.x) + i32::from(area.x >= GRID.right())
}

/// Returns the nearest target in a direction. Only Left and Right move between the panels and the bottle.
pub fn neighbour(of: Target, direction: Intent, capsules: usize) -> Option<Target> {
    let targets = targets(capsules);
    let &(_, from) = targets.iter().find(|(target, _)| *target == of)?;
    let distance = |to: Rect| {
        let gaps_x = [to.x - from.right(), from.x - to.right()];
        let gaps_y = [to.y - from.bottom(), from.y - to.bottom()];
        let (ahead, aside, off_centre) = match direction {
            Intent::Right | Intent::Left if (side(to) - side(from)).abs() < 2 => {
                (gaps_x[usize::from(direction == Intent::Left)], gaps_y, to.center_y() - from.center_y())
            }
            Intent::Down | Intent::Up if side(to) == side(from) => {
                (gaps_y[usize::from(direction == Intent::Up)], gaps_x, to.center_x() - from.center_x())
            }
            _ => return None,
        };
        // A target that touches only at a corner counts as being to the side.
        (ahead >= 0).then(|| ((aside[0].max(aside[1]) + 1).max(0), ahead, off_centre.abs()))
    };
    let ranked = targets.iter().filter_map(|&(target, area)| Some((distance(area)?, target)));
    let vertical = matches!(direction, Intent::Up | Intent::Down);
    ranked
        .min_by_key(|&((aside, ahead, off), _)| (if vertical { (ahead, aside) } else { (aside, ahead) }, off))
        .map(|(_, target)| target)
}
