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
pub(crate) enum BottleStorage {
    Compact(Compact),
    Full(Box<Full>),
}

unshared!(Copy: Compact, Full, Wide);
unshared!(
    enum BottleStorage {
        Compact(grid),
        Full(grid),
    }
);

/// Runs the same generic code on whichever storage a bottle has.
macro_rules! with_grid {
    ($storage:expr, $grid:ident => $body:expr) => {
        match $storage {
            $crate::engine::bottle::BottleStorage::Compact($grid) => $body,
            $crate::engine::bottle::BottleStorage::Full($grid) => $body,
        }
    };
}
pub(crate) use with_grid;

/// A bottle of any size. It moves to the larger storage by itself when a cell needs it.
#[derive(Clone, Debug)]
pub struct Bottle(pub(crate) BottleStorage);

/// The rules for matching and falling. A bottle carries them, so that a script's copy of it follows them too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchRules {
    run: u8,
    matching: Matching,
    cascade: bool,
}

impl MatchRules {
    pub fn run(self) -> u32 {
        self.run.into()
    }

    pub fn matching(self) -> Matching {
        self.matching
    }
}

impl From<&Rules> for MatchRules {
    fn from(rules: &Rules) -> MatchRules {
        MatchRules { run: rules.run as u8, matching: rules.matching, cascade: rules.cascade }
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
        let width = rules.width as u8;
        let height = rules.height as u8;
        let match_rules = MatchRules::from(rules);
        if Bottle::is_small(rules.width, rules.height, 1) {
            Bottle(BottleStorage::Compact(Grid::new(width, height, match_rules)))
        } else {
            Bottle(BottleStorage::Full(Box::new(Grid::new(width, height, match_rules))))
        }
    }

    /// Reads a picture of the bottle's bottom rows. An error names the row and column, counted in the picture.
    pub fn from_picture(picture: &str, rules: &Rules) -> Result<Bottle, String> {
        let (rows, cells) =
            Frame { name: "the bottle", width: rules.width, height: rules.height, exact: true }.read(picture)?;
        let mut bottle = Bottle::new(rules);
        for PlacedCell { x, y, cell } in cells {
            bottle.set(x, rules.height - rows + y, Some(cell));
        }
        Ok(bottle)
    }

    /// Returns true if a bottle of this size and with this many colours fits the compact storage, provided it has no
    /// tags.
    pub fn is_small(width: i32, height: i32, colors: usize) -> bool {
        width as u32 <= u128::STRIDE && height as u32 <= u128::ROWS && colors <= COMPACT_COLORS
    }

    /// A copy for searching, in the fastest storage that holds the colours up to `highest`. The copy may lack the tags.
    pub(crate) fn for_search(&self, highest: Color) -> Bottle {
        let mut copy = self.clone();
        if !Bottle::is_small(self.width(), self.height(), highest.number() + 1) {
            copy.make_room_for(highest, 0);
        } else if let BottleStorage::Full(grid) = &self.0 {
            copy.0 = BottleStorage::Compact(Grid::new(grid.width, grid.height, grid.match_rules));
            for PlacedCell { x, y, cell } in self.cells() {
                copy.set(x, y, Some(Cell { tag: 0, ..cell }));
            }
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

    pub(super) fn match_rules(&self) -> MatchRules {
        with_grid!(&self.0, grid => grid.match_rules)
    }

    /// Makes the bottle match and fall by these rules. Its size stays the same.
    pub fn follow(&mut self, rules: &Rules) {
        with_grid!(&mut self.0, grid => grid.match_rules = rules.into());
    }

    pub fn viruses(&self) -> u32 {
        with_grid!(&self.0, grid => grid.viruses().count())
    }

    #[inline]
    pub fn has_viruses(&self) -> bool {
        with_grid!(&self.0, grid => grid.viruses().any())
    }

    /// The heap memory that the bottle owns.
    pub fn heap_bytes(&self) -> usize {
        if matches!(self.0, BottleStorage::Full(_)) { size_of::<Full>() } else { 0 }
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
        if matches!(&self.0, BottleStorage::Compact(grid) if !grid.can_hold(color, tag)) {
            self.widen();
        }
    }

    #[cold]
    fn widen(&mut self) {
        let mut full = Full::new(self.width() as u8, self.height() as u8, self.match_rules());
        for PlacedCell { x, y, cell } in self.cells() {
            full.set(x, y, Some(cell));
        }
        self.0 = BottleStorage::Full(Box::new(full));
    }

    pub fn clear(&mut self) {
        with_grid!(&mut self.0, grid => grid.remove(grid.filled()));
    }

    /// Moves every cell but the walls, keeping tags and pairs. Returns how many cells were pushed out of the bottle or
    /// into a wall.
    pub fn shift(&mut self, dx: i32, dy: i32) -> usize {
        let loose: Vec<_> = self.cells().filter(|placed| placed.cell.shape != Shape::Wall).collect();
        self.remove(loose.iter().map(PlacedCell::position));
        let moved = loose.into_iter().map(|PlacedCell { x, y, cell }| PlacedCell { x: x + dx, y: y + dy, cell });
        let (kept, lost): (Vec<_>, Vec<_>) =
            moved.partition(|at| self.contains(at.x, at.y) && !self.has_wall(at.x, at.y));
        for PlacedCell { x, y, cell } in kept {
            self.set(x, y, Some(cell));
        }
        lost.len()
    }

    /// Turns the 2x2 block whose top left is `(x, y)`. Returns false if the block is not inside the bottle or has a
    /// wall. A pair inside the block turns whole, and a pair that lies across its edge is split.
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
        for (x, y) in ring {
            self.set(x, y, None);
        }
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
        for placed in capsule.cells() {
            self.make_room_for(placed.cell.color, placed.cell.tag);
        }
    }

    /// Adds a capsule's cells, or returns false if it is outside or overlaps. Cells above the top row are cut off.
    pub fn lock(&mut self, capsule: &Capsule) -> bool {
        self.make_room_for_all(capsule);
        with_grid!(&mut self.0, grid => grid.lock(capsule))
    }

    /// The bottle once a capsule has locked and the whole cascade has played out. `None` if the capsule does not fit.
    #[inline]
    pub fn after(&self, capsule: &Capsule) -> Option<(Bottle, Outcome)> {
        match (&self.0, &capsule.body) {
            (&BottleStorage::Compact(mut grid), Body::Pair(pair))
                if grid.can_hold(pair.colors[0].max(pair.colors[1]), pair.tags[0] | pair.tags[1]) =>
            {
                let outcome = grid.place(capsule)?;
                Some((Bottle(BottleStorage::Compact(grid)), outcome))
            }
            _ => self.after_in_any_storage(capsule),
        }
    }

    /// A separate function, so that the inlined code for the usual case stays small.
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

    /// As [`Bottle::remove`], for the cells of a wave. Rows that it empties close up, if the rules say so.
    pub fn remove_wave(&mut self, cells: impl Iterator<Item = (i32, i32)>) {
        with_grid!(&mut self.0, grid => grid.remove_wave(Bits::at(cells)));
    }

    /// Drops everything unsupported by one row. Returns true if anything moved.
    pub fn fall(&mut self) -> bool {
        with_grid!(&mut self.0, grid => grid.fall())
    }

    /// Adds the cells to a hash. Both storages give the same result.
    pub fn add_to(&self, digest: &mut Digest) {
        with_grid!(&self.0, grid => grid.add_to(digest));
    }

    /// Returns true if every virus is in one of these cells, which must be inside the bottle.
    pub fn has_no_virus_but(&self, cells: impl Iterator<Item = (i32, i32)>) -> bool {
        with_grid!(&self.0, grid => !grid.viruses_outside(cells).any())
    }
}

/// Bottles are equal when their sizes and cells are, whatever their storage.
impl PartialEq for Bottle {
    fn eq(&self, other: &Bottle) -> bool {
        match (&self.0, &other.0) {
            (BottleStorage::Compact(left), BottleStorage::Compact(right)) => {
                *left == right.with_match_rules(left.match_rules)
            }
            (BottleStorage::Full(left), BottleStorage::Full(right)) => {
                **left == right.with_match_rules(left.match_rules)
            }
            _ => (self.width(), self.height()) == (other.width(), other.height()) && self.cells().eq(other.cells()),
        }
    }
}

impl fmt::Display for Bottle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&picture::write((self.width(), self.height()), |x, y| self.get(x, y)))
    }
}
