//! A bottle's cells as bit planes, and how they lock and fall.
//!
//! A *plane* is a set of cells (see `bits.rs`) that share one property. There is a plane for each colour, one for the
//! cells that never fall, two for the ends of pairs, and one for each bit of a tag. A cell is empty if it is in no
//! colour plane. Reading one cell takes a look at every plane, but matching and falling work on all cells at once, in a
//! few shifts and masks. That is the right trade for bots, which try millions of placements.

use super::bits::Bits;
use super::{MatchRules, Outcome};
use crate::engine::{Body, Capsule, Cell, Color, Digest, Dir, Matching, Pair, PlacedCell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<B, const COLORS: usize, const TAG_BITS: usize> {
    /// One plane for each colour. The larger storage has an extra plane for stones and walls.
    planes: [B; COLORS],
    /// What never falls: viruses and walls.
    pub anchors: B,
    /// A pair is stored as its left or top end alone, so it cannot be half present.
    pub left_ends: B,
    pub top_ends: B,
    tags: [B; TAG_BITS],
    pub width: u8,
    pub height: u8,
    pub match_rules: MatchRules,
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    pub fn new(width: u8, height: u8, match_rules: MatchRules) -> Self {
        Grid {
            planes: [B::NONE; COLORS],
            anchors: B::NONE,
            left_ends: B::NONE,
            top_ends: B::NONE,
            tags: [B::NONE; TAG_BITS],
            width,
            height,
            match_rules,
        }
    }

    pub fn with_match_rules(self, match_rules: MatchRules) -> Self {
        Grid { match_rules, ..self }
    }

    /// The cells of each colour that can match.
    #[inline]
    pub fn colors(&self) -> &[B] {
        &self.planes[..COLORS.min(Color::COUNT)]
    }

    #[inline]
    fn colorless(&self) -> B {
        self.planes.get(Color::NONE.number()).copied().unwrap_or(B::NONE)
    }

    #[inline]
    pub fn viruses(&self) -> B {
        self.anchors & !self.colorless()
    }

    pub fn without_walls(&self, cells: B) -> B {
        cells & !(self.colorless() & self.anchors)
    }

    #[inline]
    pub fn stones(&self) -> B {
        self.colorless() & !self.anchors
    }

    #[inline]
    pub fn can_hold(&self, color: Color, tag: u8) -> bool {
        color.number() < COLORS && tag >> TAG_BITS == 0
    }

    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (x.wrapping_sub(1) as u32) < u32::from(self.width) && (y.wrapping_sub(1) as u32) < u32::from(self.height)
    }

    #[inline]
    pub fn filled(&self) -> B {
        self.planes.iter().fold(B::NONE, |all, &plane| all | plane)
    }

    pub fn viruses_outside(&self, cells: impl Iterator<Item = (i32, i32)>) -> B {
        self.viruses() & !B::at(cells)
    }

    pub fn tagged_viruses(&self) -> B {
        self.tags.iter().fold(B::NONE, |all, &plane| all | plane) & self.viruses()
    }

    /// Every cell inside the walls.
    #[inline]
    pub fn area(&self) -> B {
        B::columns(u16::MAX >> (16 - self.width)) & B::top_rows(self.height.into())
    }

    #[inline]
    pub fn floor(&self) -> B {
        B::top_rows(1) << (u32::from(self.height - 1) * B::STRIDE)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Cell> {
        if !self.contains(x, y) {
            return None;
        }
        let index = B::index(x, y);
        let color = Color::new(self.planes.iter().position(|plane| plane.has(index))?).unwrap_or(Color::NONE);
        let shape = if self.anchors.has(index) {
            if color == Color::NONE { Shape::Wall } else { Shape::Virus }
        } else if self.left_ends.has(index) {
            Shape::Left
        } else if self.top_ends.has(index) {
            Shape::Top
        } else if x > 1 && self.left_ends.has(index - 1) {
            Shape::Right
        } else if y > 1 && self.top_ends.has(index - B::STRIDE) {
            Shape::Bottom
        } else {
            Shape::Lone
        };
        let tag = self.tags.iter().rev().fold(0, |tag, plane| tag << 1 | u8::from(plane.has(index)));
        Some(Cell { color, shape, tag })
    }

    /// What a set of cells holds, in reading order.
    pub fn cells_in(&self, set: B) -> Vec<PlacedCell> {
        let mut cells = Vec::with_capacity(set.count() as usize);
        cells.extend(set.positions().filter_map(|(x, y)| Some(PlacedCell { x, y, cell: self.get(x, y)? })));
        cells
    }

    /// Replaces a cell inside the bottle. The end of a pair joins the lone half that it points at, if there is one.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Cell>) {
        let bit = B::bit(B::index(x, y));
        let Some(cell) = cell else { return self.remove(bit) };
        let former = self.get(x, y).map(|cell| cell.shape);
        let left_ends = self.left_ends;
        let top_ends = self.top_ends;
        self.remove(bit);
        self.paint(bit, cell.color, cell.tag);
        if matches!(cell.shape, Shape::Virus | Shape::Wall) {
            self.anchors = self.anchors | bit;
        } else if former == Some(cell.shape) {
            // The shape is unchanged, so restore the pair that `remove` has split.
            self.left_ends = left_ends;
            self.top_ends = top_ends;
        } else if let Some((dx, dy, _)) = cell.shape.partner()
            && self
                .get(x + dx, y + dy)
                .is_some_and(|partner| partner.shape == Shape::Lone && partner.color != Color::NONE)
        {
            let first = B::bit(B::index(x.min(x + dx), y.min(y + dy)));
            let ends = if dx == 0 { &mut self.top_ends } else { &mut self.left_ends };
            *ends = *ends | first;
        }
    }

    #[inline]
    fn paint(&mut self, cells: B, color: Color, tag: u8) {
        self.planes[color.number()] = self.planes[color.number()] | cells;
        for (index, plane) in self.tags.iter_mut().enumerate() {
            if tag >> index & 1 == 1 {
                *plane = *plane | cells;
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, cells: B) {
        for plane in self.planes.iter_mut().chain(&mut self.tags).chain([&mut self.anchors]) {
            *plane = *plane & !cells;
        }
        self.left_ends = self.left_ends & !(cells | cells >> 1);
        self.top_ends = self.top_ends & !(cells | cells.up());
    }

    /// Removes the cells of a wave. Under `match = "rows"` without `cascade`, the rows above then close the gaps.
    #[inline]
    pub fn remove_wave(&mut self, cells: B) {
        self.remove(cells);
        if self.match_rules.matching == Matching::Rows && !self.match_rules.cascade {
            self.close_emptied_rows(cells);
        }
    }

    /// Viruses come down with their rows. Walls stay, and so does what rests on them.
    #[cold]
    fn close_emptied_rows(&mut self, removed: B) {
        for y in 0..self.height.into() {
            let filled = self.filled();
            let movable = self.without_walls(filled);
            if removed.row(y) != 0 && movable.row(y) == 0 {
                let mut staying = filled & !(movable & B::top_rows(y + 1));
                self.fall_onto(&mut staying);
                self.anchors = self.anchors & staying | (self.anchors & !staying).down();
            }
        }
    }

    /// Adds a capsule's cells, or returns false if it is outside or overlaps. Cells above the top row are cut off.
    pub fn lock(&mut self, capsule: &Capsule) -> bool {
        let inside = capsule.cells().filter(|placed| placed.y >= 1);
        let filled = self.filled();
        let between_sides = capsule.cells().all(|placed| self.contains(placed.x, capsule.y));
        if !between_sides || inside.clone().any(|placed| filled.has(B::index(placed.x, placed.y))) {
            return false;
        }
        for PlacedCell { x, y, cell } in inside {
            let bit = B::bit(B::index(x, y));
            self.paint(bit, cell.color, cell.tag);
            match cell.shape {
                Shape::Left => self.left_ends = self.left_ends | bit,
                Shape::Top => self.top_ends = self.top_ends | bit,
                _ => {}
            }
        }
        true
    }

    /// A faster [`Grid::lock`] for pairs, which bots lock millions of times.
    #[inline(always)]
    fn lock_pair(&mut self, x: i32, y: i32, pair: &Pair) -> bool {
        let vertical = pair.dir == Dir::Vertical;
        if !self.contains(x, y) || (!vertical & (x == i32::from(self.width))) {
            return false;
        }
        let first = B::bit(B::index(x, y));
        // This avoids a branch on the direction, which the processor cannot predict during a search.
        let upright = B::columns(u16::from(vertical).wrapping_neg());
        let left_end = first & !upright;
        let top_end = first.up() & upright;
        let second = left_end << 1 | top_end;
        if (self.filled() & (first | second)).any() {
            return false;
        }
        self.left_ends = self.left_ends | left_end;
        self.top_ends = self.top_ends | top_end;
        self.paint(first, pair.colors[0], pair.tags[0]);
        self.paint(second, pair.colors[1], pair.tags[1]);
        true
    }

    /// Hashes each plane that is not empty, as its number and then its rows, and -1 after the last.
    pub fn add_to(&self, digest: &mut Digest) {
        let shapes = [self.viruses(), self.left_ends, self.top_ends];
        let colorless = [self.colorless() & self.anchors, self.stones()];
        let planes = self.colors().iter().zip(0..).chain(shapes.iter().zip(6..)).chain(self.tags.iter().zip(9..));
        for (plane, number) in planes.chain(colorless.iter().zip(13..)).filter(|(plane, _)| plane.any()) {
            digest.number(number);
            for row in 0..self.height.into() {
                digest.number(plane.row(row));
            }
        }
        digest.number(-1);
    }

    /// Drops everything unsupported by one row. Returns true if anything moved.
    #[inline]
    pub fn fall(&mut self) -> bool {
        let mut supported = self.anchors;
        self.match_rules.cascade && self.fall_onto(&mut supported)
    }

    /// Repeats fall passes until nothing moves, and returns how many moved something.
    #[inline(always)]
    fn fall_to_rest(&mut self) -> u16 {
        let mut supported = self.anchors;
        let mut passes = 0;
        while self.match_rules.cascade && self.fall_onto(&mut supported) {
            passes += 1;
        }
        passes
    }

    /// One fall pass. `known` holds cells that are known to be supported. It is extended to all supported cells, so
    /// that the next pass need not find them again.
    #[inline(always)]
    fn fall_onto(&mut self, known: &mut B) -> bool {
        let filled = self.filled();
        let mut supported = *known | filled & self.floor();
        loop {
            // Support spreads to the cell above, and then to the other half of a flat pair.
            let mut more = supported | filled & supported.up();
            more = more | (more & self.left_ends) << 1 | more.left_unmasked(1) & self.left_ends;
            if more == supported {
                break;
            }
            supported = more;
        }
        *known = supported;
        let loose = filled & !supported;
        if !loose.any() {
            return false;
        }
        for plane in self.planes.iter_mut().chain(&mut self.tags).chain([&mut self.left_ends, &mut self.top_ends]) {
            *plane = *plane & !loose | (*plane & loose).down();
        }
        true
    }

    /// Locks a capsule and plays out every wave. After a pair, nothing falls unless something matched.
    #[inline(always)]
    pub fn place(&mut self, capsule: &Capsule) -> Option<Outcome> {
        let Body::Pair(pair) = &capsule.body else { return self.place_piece(capsule) };
        if !self.lock_pair(capsule.x, capsule.y, pair) {
            return None;
        }
        Some(if self.may_match() { self.cascade(0) } else { Outcome::default() })
    }

    #[inline(never)]
    fn place_piece(&mut self, capsule: &Capsule) -> Option<Outcome> {
        if !self.lock(capsule) {
            return None;
        }
        Some(self.resolve())
    }

    /// Lets everything fall, and plays out every wave.
    pub fn resolve(&mut self) -> Outcome {
        let falls = self.fall_to_rest();
        self.cascade(falls)
    }

    #[inline(never)]
    fn cascade(&mut self, falls: u16) -> Outcome {
        let mut outcome = Outcome { falls, ..Outcome::default() };
        loop {
            let (matched, runs) = self.matched();
            if runs == 0 {
                return outcome;
            }
            outcome.chain += 1;
            outcome.runs += runs;
            outcome.cells += matched.count() as u16;
            outcome.viruses += (matched & self.anchors).positions().count() as u16;
            self.remove_wave(matched);
            outcome.falls += self.fall_to_rest();
        }
    }
}
