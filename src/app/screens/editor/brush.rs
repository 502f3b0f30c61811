//! What can be painted, and what painting it does to a bottle.

use crate::engine::{Bottle, Cell, Color, Dir, Pair, PlacedCell, Shape};
use crate::store::puzzles::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Cell(Cell),
    Pair(Dir, Color),
    Eraser,
}

impl Brush {
    /// Returns the palette, in rows of three.
    pub fn all() -> Vec<Brush> {
        let cells =
            [Shape::Virus, Shape::Lone].map(|shape| Puzzle::COLORS.map(|color| Brush::Cell(Cell::new(color, shape))));
        let pairs = Dir::BOTH.map(|dir| Puzzle::COLORS.map(|color| Brush::Pair(dir, color)));
        [
            cells.as_flattened(),
            pairs.as_flattened(),
            &[Brush::Cell(Cell::WALL), Brush::Cell(Cell::STONE), Brush::Eraser],
        ]
        .concat()
    }

    /// Returns the brush in this column of the same palette row.
    pub fn in_column(self, column: usize) -> Brush {
        Brush::all().chunks(3).find(|row| row.contains(&self)).map_or(self, |row| row[column])
    }

    pub fn advice(self) -> &'static str {
        match self {
            Brush::Cell(Cell::WALL) => "Wall: it never moves or matches",
            Brush::Cell(Cell::STONE) => "Stone: it falls, but never matches",
            Brush::Cell(Cell { shape: Shape::Virus, .. }) => "Virus: the puzzle is solved when they are all gone",
            Brush::Cell(_) => "Half a capsule: on the end of a whole one, it changes that end's colour",
            Brush::Pair(..) => "Capsule: two joined halves",
            Brush::Eraser => "Eraser: painting the same thing again erases it too",
        }
    }

    /// Returns the cells that the brush paints at a position. A pair at the edge is moved inside.
    pub fn cells(self, x: i32, y: i32) -> Vec<PlacedCell> {
        match self {
            Brush::Cell(cell) => vec![PlacedCell { x, y, cell }],
            Brush::Pair(dir, color) => {
                let (x, y) = if dir == Dir::Horizontal { (x.min(Puzzle::WIDTH - 1), y) } else { (x, y.max(2)) };
                Pair { dir, colors: [color; 2], tags: [0; 2] }.at(x, y).cells().collect()
            }
            Brush::Eraser => Vec::new(),
        }
    }

    pub fn is_painted(self, bottle: &Bottle, x: i32, y: i32) -> bool {
        self != Brush::Eraser
            && self.cells(x, y).iter().all(|placed| bottle.get(placed.x, placed.y) == Some(placed.cell))
    }

    /// Empties the cells that the brush would paint.
    pub fn erase(self, bottle: &mut Bottle, x: i32, y: i32) {
        for placed in self.cells(x, y) {
            bottle.set(placed.x, placed.y, None);
        }
    }

    pub fn paint(self, bottle: &mut Bottle, x: i32, y: i32) {
        match (self, bottle.get(x, y)) {
            (Brush::Eraser, _) => bottle.set(x, y, None),
            (Brush::Cell(Cell { color, shape: Shape::Lone, .. }), Some(end))
                if end.shape.partner().is_some() && ![Color::NONE, end.color].contains(&color) =>
            {
                bottle.set(x, y, Some(Cell { color, ..end }));
            }
            _ => {
                // The cells are emptied first, so that a pair's first half joins only its second.
                self.erase(bottle, x, y);
                for placed in self.cells(x, y) {
                    bottle.set(placed.x, placed.y, Some(placed.cell));
                }
            }
        }
    }

    /// Paints, or erases what this brush has already painted there. Returns the brush that continues the stroke.
    pub fn toggle(self, bottle: &mut Bottle, x: i32, y: i32) -> Brush {
        if self.is_painted(bottle, x, y) {
            self.erase(bottle, x, y);
            Brush::Eraser
        } else {
            self.paint(bottle, x, y);
            self
        }
    }

    /// Paints the cells after `from`, up to `to`, because a fast drag does not report every cell.
    pub fn drag(self, bottle: &mut Bottle, from: (i32, i32), to: (i32, i32)) {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        for step in 1..=steps {
            let between = |from: i32, to: i32| (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
            let (x, y) = (between(from.0, to.0), between(from.1, to.1));
            // Otherwise each pair would cut the one before it.
            let has_room = || self.cells(x, y).iter().all(|placed| bottle.get(placed.x, placed.y).is_none());
            if !matches!(self, Brush::Pair(..)) || has_room() {
                self.paint(bottle, x, y);
            }
        }
    }
}
