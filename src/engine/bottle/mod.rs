//! The bottle: viruses and capsule halves, and how they match and fall.

pub(crate) mod bits;
pub(crate) mod grid;
mod matching;
#[cfg(test)]
mod tests;

use std::fmt;

use super::picture::{self, Frame};
use super::{Body, Capsule, Cell, Color, Digest, Matching, PlacedCell, Rules, Shape, unshared};
use bits::{Bits, Wide};
use grid::Grid;
pub use matching::{Run, RunDir};

const COMPACT_COLORS: usize = 3;

/// Up to 8 by 16, in three colours and without tags, stones or walls: small enough for bots to copy freely.
pub(crate) type Compact = Grid<u128, COMPACT_COLORS, 0>;
pub(crate) type Full = Grid<Wide, { Color::COUNT + 1 }, 4>;

#[derive(Clone, Debug)]
pub(crate) enum Storage {
    Compact(Compact),
    Full(Box<Full>),
}

unshared!(Copy: Compact, Full, Wide);
unshared!(
    enum Storage {
        Compact(grid),
        Full(grid),
    }
);

/// Runs the same generic code on whichever storage a bottle has.
macro_rules! with_grid {
    ($storage:expr, $grid:ident => $body:expr) => {
        match $storage {
            $crate::engine::bottle::Storage::Compact($grid) => $body,
            $crate::engine::bottle::Storage::Full($grid) => $body,
        }
    };
}
pub(crate) use with_grid;

/// A bottle of any size. It moves to the larger storage by itself when a cell needs it.
#[derive(Clone, Debug)]
pub struct Bottle(pub(crate) Storage);

/// The rules that a bottle follows by itself, so that a script's copy follows them too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laws {
    run: u8,
    matching: Matching,
    cascade: bool,
}

impl Laws {
    pub fn run(self) -> u32 {
        self.run.into()
    }

    pub fn matching(self) -> Matching {
        self.matching
    }
}

impl From<&Rules> for Laws {
    fn from(rules: &Rules) -> Laws {
        Laws { run: rules.run as u8, matching: rules.matching, cascade: rules.cascade }
    }
}

/// What a whole resolution did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub viruses: u16,
    /// Viruses included.
    pub cells: u16,
    /// Waves of matches.
    pub chain: u16,
    pub runs: u16,
    /// Fall passes that moved something.
    pub falls: u16,
}

impl Bottle {
    /// An empty bottle under these rules.
    pub fn new(rules: &Rules) -> Bottle {
        let (width, height, laws) = (rules.width as u8, rules.height as u8, rules.into());
        if Bottle::is_small(rules.width, rules.height, 1) {
            Bottle(Storage::Compact(Grid::new(width, height, laws)))
        } else {
            Bottle(Storage::Full(Box::new(Grid::new(width, height, laws))))
        }
    }

    /// Reads a picture of the bottle's bottom rows. An error names the row and column, counted in the picture.
    pub fn from_picture(picture: &str, rules: &Rules) -> Result<Bottle, String> {
        let (rows, cells) =
            Frame { name: "the bottle", width: rules.width, height: rules.height, exact: true }.read(picture)?;
        let mut bottle = Bottle::new(rules);
        cells.into_iter().for_each(|PlacedCell { x, y, cell }| bottle.set(x, rules.height - rows + y, Some(cell)));
        Ok(bottle)
    }

    /// Whether a bottle of this size and with this many colours fits the fast storage, tags aside.
    pub fn is_small(width: i32, height: i32, colors: usize) -> bool {
        width as u32 <= u128::STRIDE && height as u32 <= u128::ROWS && colors <= COMPACT_COLORS
    }

    /// A copy for searching, in the fastest storage that holds the colours up to this one. It may have lost its tags.
    pub(crate) fn for_search(&self, highest: Color) -> Bottle {
        let mut copy = self.clone();
        if !Bottle::is_small(self.width(), self.height(), highest.number() + 1) {
            copy.make_room_for(highest, 0);
        } else if let Storage::Full(grid) = &self.0 {
            copy.0 = Storage::Compact(Grid::new(grid.width, grid.height, grid.laws));
            self.cells().for_each(|PlacedCell { x, y, cell }| copy.set(x, y, Some(Cell { tag: 0, ..cell })));
        }
        copy
    }

    pub(crate) fn tagged_viruses(&self) -> Vec<(i32, i32)> {
        with_grid!(&self.0, grid => grid.tagged_viruses().positions().collect())
    }

    pub fn width(&self) -> i32 {
        with_grid!(&self.0, grid => grid.width.into())
    }

    pub fn height(&self) -> i32 {
        with_grid!(&self.0, grid => grid.height.into())
    }

    pub(super) fn laws(&self) -> Laws {
        with_grid!(&self.0, grid => grid.laws)
    }

    pub fn follow(&mut self, rules: &Rules) {
        with_grid!(&mut self.0, grid => grid.laws = rules.into());
    }

    pub fn viruses(&self) -> u32 {
        with_grid!(&self.0, grid => grid.viruses().count())
    }

    #[inline]
    pub fn has_viruses(&self) -> bool {
        with_grid!(&self.0, grid => grid.viruses().any())
    }

    /// Memory that the bottle holds beside itself.
    pub fn heap_bytes(&self) -> usize {
        if matches!(self.0, Storage::Full(_)) { size_of::<Full>() } else { 0 }
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        with_grid!(&self.0, grid => grid.contains(x, y))
    }

    /// `None` for an empty cell and outside the bottle.
    pub fn get(&self, x: i32, y: i32) -> Option<Cell> {
        with_grid!(&self.0, grid => grid.get(x, y))
    }

    /// The cells that hold something, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = PlacedCell> {
        with_grid!(&self.0, grid => grid.cells_in(grid.filled())).into_iter()
    }

    pub fn has_wall(&self, x: i32, y: i32) -> bool {
        self.get(x, y).is_some_and(|cell| cell.shape == Shape::Wall)
    }

    /// Replaces a cell; outside the bottle it does nothing. An orphaned partner becomes a lone half. The end of a pair
    /// joins the lone half that it points at, and is itself a lone half until there is one.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Cell>) {
        if !self.contains(x, y) {
            return;
        }
        if let Some(cell) = cell {
            self.make_room_for(cell.color, cell.tag);
        }
        with_grid!(&mut self.0, grid => grid.set(x, y, cell));
    }

    #[inline]
    fn make_room_for(&mut self, color: Color, tag: u8) {
        if matches!(&self.0, Storage::Compact(grid) if !grid.can_hold(color, tag)) {
            self.widen();
        }
    }

    #[cold]
    fn widen(&mut self) {
        let mut full = Full::new(self.width() as u8, self.height() as u8, self.laws());
        for PlacedCell { x, y, cell } in self.cells() {
            full.set(x, y, Some(cell));
        }
        self.0 = Storage::Full(Box::new(full));
    }

    pub fn clear(&mut self) {
        with_grid!(&mut self.0, grid => grid.remove(grid.filled()));
    }

    /// Moves every cell but the walls, with its tag and its partner, and says how many were pushed out of the bottle or
    /// into a wall.
    pub fn shift(&mut self, dx: i32, dy: i32) -> usize {
        let loose: Vec<_> = self.cells().filter(|placed| placed.cell.shape != Shape::Wall).collect();
        self.remove(loose.iter().map(PlacedCell::position));
        let moved = loose.into_iter().map(|PlacedCell { x, y, cell }| PlacedCell { x: x + dx, y: y + dy, cell });
        let (kept, lost): (Vec<_>, Vec<_>) =
            moved.partition(|at| self.contains(at.x, at.y) && !self.has_wall(at.x, at.y));
        kept.into_iter().for_each(|PlacedCell { x, y, cell }| self.set(x, y, Some(cell)));
        lost.len()
    }

    /// Turns the 2x2 block whose top left is `(x, y)`, and says whether there is such a block with no wall in it. A pair inside
    /// the block turns whole, and one that lies across its edge is cut.
    pub fn twist(&mut self, x: i32, y: i32, clockwise: bool) -> bool {
        // For each cell of the ring, the ends of a pair that point at the next cell and at the one before.
        const ENDS: [[Shape; 2]; 4] = [
            [Shape::Left, Shape::Top],
            [Shape::Top, Shape::Right],
            [Shape::Right, Shape::Bottom],
            [Shape::Bottom, Shape::Left],
        ];
        let ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        if ring.into_iter().any(|(x, y)| !self.contains(x, y) || self.has_wall(x, y)) {
            return false;
        }
        let cells = ring.map(|(x, y)| self.get(x, y));
        ring.into_iter().for_each(|(x, y)| self.set(x, y, None));
        for (from, cell) in cells.into_iter().enumerate() {
            let to = (from + if clockwise { 1 } else { 3 }) % 4;
            let turned = |shape| match ENDS[from].iter().position(|&end| end == shape) {
                Some(end) => ENDS[to][end],
                None if shape == Shape::Virus => shape,
                None => Shape::Lone,
            };
            self.set(ring[to].0, ring[to].1, cell.map(|cell| Cell { shape: turned(cell.shape), ..cell }));
        }
        true
    }

    fn make_room_for_all(&mut self, capsule: &Capsule) {
        capsule.cells().for_each(|placed| self.make_room_for(placed.cell.color, placed.cell.tag));
    }

    /// Makes a capsule part of the bottle, unless it is outside or overlaps. What is above the top row is cut off.
    pub fn lock(&mut self, capsule: &Capsule) -> bool {
        self.make_room_for_all(capsule);
        with_grid!(&mut self.0, grid => grid.lock(capsule))
    }

    /// The bottle once a capsule has locked and the whole cascade has played out. `None` if the capsule does not fit.
    #[inline]
    pub fn after(&self, capsule: &Capsule) -> Option<(Bottle, Outcome)> {
        match (&self.0, &capsule.body) {
            (&Storage::Compact(mut grid), Body::Pair(pair))
                if grid.can_hold(pair.colors[0].max(pair.colors[1]), pair.tags[0] | pair.tags[1]) =>
            {
                let outcome = grid.place(capsule)?;
                Some((Bottle(Storage::Compact(grid)), outcome))
            }
            _ => self.after_in_any_storage(capsule),
        }
    }

    /// Kept apart, so that the usual case stays small.
    #[inline(never)]
    fn after_in_any_storage(&self, capsule: &Capsule) -> Option<(Bottle, Outcome)> {
        let mut after = self.clone();
        after.make_room_for_all(capsule);
        let outcome = with_grid!(&mut after.0, grid => grid.place(capsule))?;
        Some((after, outcome))
    }

    pub fn runs(&self) -> Vec<Run> {
        with_grid!(&self.0, grid => grid.runs())
    }

    /// Each cell of these runs once, in reading order.
    pub fn cells_of(&self, runs: &[Run]) -> Vec<PlacedCell> {
        with_grid!(&self.0, grid => grid.cells_in(Bits::at(runs.iter().flat_map(|run| run.cells.iter().copied()))))
    }

    /// Empties these cells, which are inside the bottle. An orphaned partner becomes a lone half.
    pub fn remove(&mut self, cells: impl Iterator<Item = (i32, i32)>) {
        with_grid!(&mut self.0, grid => grid.remove(Bits::at(cells)));
    }

    /// Drops everything unsupported by one row, and says whether anything moved.
    pub fn fall(&mut self) -> bool {
        with_grid!(&mut self.0, grid => grid.fall())
    }

    /// Adds the cells to a hash, alike for either storage.
    pub fn add_to(&self, digest: &mut Digest) {
        with_grid!(&self.0, grid => grid.add_to(digest));
    }

    /// Whether every virus is in one of these cells, which are inside the bottle.
    pub fn has_no_virus_but(&self, cells: impl Iterator<Item = (i32, i32)>) -> bool {
        with_grid!(&self.0, grid => !grid.viruses_outside(cells).any())
    }
}

/// Bottles are equal when their sizes and cells are, whatever their storage.
impl PartialEq for Bottle {
    fn eq(&self, other: &Bottle) -> bool {
        match (&self.0, &other.0) {
            (Storage::Compact(left), Storage::Compact(right)) => *left == right.with_laws(left.laws),
            (Storage::Full(left), Storage::Full(right)) => **left == right.with_laws(left.laws),
            _ => (self.width(), self.height()) == (other.width(), other.height()) && self.cells().eq(other.cells()),
        }
    }
}

impl fmt::Display for Bottle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&picture::write((self.width(), self.height()), |x, y| self.get(x, y)))
    }
}
