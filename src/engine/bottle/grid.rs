//! A bottle's cells as bit planes, and the one algorithm for matching and falling, generic over its storage.

use super::bits::Bits;
use super::{Outcome, Run};
use crate::engine::{Capsule, Cell, Color, Digest, Dir, PlacedCell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<B, const COLORS: usize, const TAG_BITS: usize> {
    pub colors: [B; COLORS],
    pub viruses: B,
    /// A pair is stored as its left or top end alone, so it cannot be half present.
    pub left_ends: B,
    pub top_ends: B,
    tags: [B; TAG_BITS],
    pub width: u8,
    pub height: u8,
    pub run: u8,
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    pub fn new(width: u8, height: u8, run: u8) -> Self {
        let none = B::NONE;
        let (colors, tags) = ([none; COLORS], [none; TAG_BITS]);
        Grid { colors, viruses: none, left_ends: none, top_ends: none, tags, width, height, run }
    }

    pub fn with_run(self, run: u8) -> Self {
        Grid { run, ..self }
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
        self.colors.iter().fold(B::NONE, |all, &plane| all | plane)
    }

    pub fn viruses_outside(&self, cells: impl Iterator<Item = (i32, i32)>) -> B {
        self.viruses & !B::at(cells)
    }

    pub fn tagged_viruses(&self) -> B {
        self.tags.iter().fold(B::NONE, |all, &plane| all | plane) & self.viruses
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
        let index = self.contains(x, y).then(|| B::index(x, y))?;
        let color = Color::new(self.colors.iter().position(|plane| plane.has(index))?)?;
        let shape = match () {
            () if self.viruses.has(index) => Shape::Virus,
            () if self.left_ends.has(index) => Shape::Left,
            () if self.top_ends.has(index) => Shape::Top,
            () if x > 1 && self.left_ends.has(index - 1) => Shape::Right,
            () if y > 1 && self.top_ends.has(index - B::STRIDE) => Shape::Bottom,
            () => Shape::Lone,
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
        let former = cell.and_then(|_| self.get(x, y)).map(|cell| cell.shape);
        let (left_ends, top_ends) = (self.left_ends, self.top_ends);
        self.remove(bit);
        let Some(cell) = cell else { return };
        self.paint(bit, cell.color, cell.tag);
        if cell.shape == Shape::Virus {
            self.viruses = self.viruses | bit;
        } else if former == Some(cell.shape) {
            (self.left_ends, self.top_ends) = (left_ends, top_ends);
        } else if let Some((dx, dy, _)) = cell.shape.partner()
            && self.get(x + dx, y + dy).is_some_and(|partner| partner.shape == Shape::Lone)
        {
            let first = B::bit(B::index(x.min(x + dx), y.min(y + dy)));
            let ends = if dx == 0 { &mut self.top_ends } else { &mut self.left_ends };
            *ends = *ends | first;
        }
    }

    #[inline]
    fn paint(&mut self, cells: B, color: Color, tag: u8) {
        self.colors[color.number()] = self.colors[color.number()] | cells;
        for (index, plane) in self.tags.iter_mut().enumerate() {
            if tag >> index & 1 == 1 {
                *plane = *plane | cells;
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, cells: B) {
        for plane in self.colors.iter_mut().chain(&mut self.tags).chain([&mut self.viruses]) {
            *plane = *plane & !cells;
        }
        self.left_ends = self.left_ends & !(cells | cells >> 1);
        self.top_ends = self.top_ends & !(cells | cells.up());
    }

    /// Adds a capsule's halves, unless it is outside or overlaps. A half above the top row is cut off.
    #[inline(always)]
    pub fn lock(&mut self, capsule: &Capsule) -> bool {
        let vertical = capsule.dir == Dir::Vertical;
        if !self.contains(capsule.x, capsule.y) || (!vertical & (capsule.x == i32::from(self.width))) {
            return false;
        }
        let first = B::bit(B::index(capsule.x, capsule.y));
        // No branch on the direction, which a search changes at random.
        let upright = B::columns(u16::from(vertical).wrapping_neg());
        let (left_end, top_end) = (first & !upright, first.up() & upright);
        let second = left_end << 1 | top_end;
        if (self.filled() & (first | second)).any() {
            return false;
        }
        (self.left_ends, self.top_ends) = (self.left_ends | left_end, self.top_ends | top_end);
        self.paint(first, capsule.colors[0], capsule.tags[0]);
        self.paint(second, capsule.colors[1], capsule.tags[1]);
        true
    }

    /// Each plane that holds anything, as its number and then its rows, and -1 after the last.
    pub fn add_to(&self, digest: &mut Digest) {
        let shapes = [self.viruses, self.left_ends, self.top_ends];
        let planes = self.colors.iter().zip(0..).chain(shapes.iter().zip(6..)).chain(self.tags.iter().zip(9..));
        for (plane, number) in planes.filter(|(plane, _)| plane.any()) {
            digest.number(number);
            (0..self.height.into()).for_each(|row| digest.number(plane.row(row)));
        }
        digest.number(-1);
    }

    #[inline]
    pub fn has_run(&self) -> bool {
        let (across, down) = self.run_starts();
        (across | down).any()
    }

    /// The cells where `run` of a colour begin: across, and down. They follow from the cells that are like their neighbour.
    #[inline(always)]
    fn run_starts(&self) -> (B, B) {
        let like = |step: fn(B) -> B| self.colors.iter().fold(B::NONE, |all, &plane| all | plane & step(plane));
        let (across, down) = (like(|plane| plane.slid(1)), like(B::up));
        if self.run == 4 {
            // This is the length that bots search millions of times.
            let across = across & across.slid(1) & across.slid(2) & B::columns(u16::MAX >> (19 - B::STRIDE));
            return (across, down & down.up() & down >> (2 * B::STRIDE));
        }
        let across = across & B::columns(u16::MAX >> (17 - B::STRIDE));
        (2..self.run).fold((across, down), |(across, down), _| (across & across.left(), down & down.up()))
    }

    /// The cells of all runs, and the number of runs.
    #[inline(always)]
    fn matched(&self) -> (B, u16) {
        let (mut across, mut down) = self.run_starts();
        if !(across | down).any() {
            return (B::NONE, 0);
        }
        // Neighbouring starts share cells, so they are one colour and one longer run.
        let runs = (across & !(across << 1)).positions().count() + (down & !down.down()).positions().count();
        for _ in 1..self.run {
            (across, down) = (across | across << 1, down | down.down());
        }
        (across | down, runs as u16)
    }

    /// Horizontal runs in reading order, then vertical runs column by column.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let starts = self.run_starts();
        for (&plane, color) in self.colors.iter().zip(Color::all()) {
            let (across, down) = (starts.0 & plane, starts.1 & plane);
            let firsts = [(Dir::Horizontal, across & !(across << 1), 1, 0), (Dir::Vertical, down & !down.down(), 0, 1)];
            for (dir, firsts, dx, dy) in firsts {
                for (x, y) in firsts.positions() {
                    let along = |step| (x + step * dx, y + step * dy);
                    let goes_on = |&(x, y): &(i32, i32)| self.contains(x, y) && plane.has(B::index(x, y));
                    let beyond = (self.run.into()..).map(along).take_while(goes_on).count() as i32;
                    runs.push(Run { color, dir, cells: (0..i32::from(self.run) + beyond).map(along).collect() });
                }
            }
        }
        runs.sort_by_key(|run| match (run.dir, run.cells[0]) {
            (Dir::Horizontal, (x, y)) => (run.dir, y, x),
            (Dir::Vertical, (x, y)) => (run.dir, x, y),
        });
        runs
    }

    /// Drops everything unsupported by one row, and says whether anything moved.
    #[inline]
    pub fn fall(&mut self) -> bool {
        let mut held = self.viruses;
        self.fall_onto(&mut held)
    }

    /// `known` is cells that are known to be supported. It grows to all that are, which spares the next pass that work.
    #[inline(always)]
    fn fall_onto(&mut self, known: &mut B) -> bool {
        let filled = self.filled();
        let mut held = *known | filled & self.floor();
        loop {
            let mut more = held | filled & held.up();
            more = more | (more & self.left_ends) << 1 | more.slid(1) & self.left_ends;
            if more == held {
                break;
            }
            held = more;
        }
        *known = held;
        let loose = filled & !held;
        if !loose.any() {
            return false;
        }
        for plane in self.colors.iter_mut().chain(&mut self.tags).chain([&mut self.left_ends, &mut self.top_ends]) {
            *plane = *plane & !loose | (*plane & loose).down();
        }
        true
    }

    /// Plays out every wave. Nothing falls unless something matched.
    #[inline(always)]
    pub fn resolve(&mut self) -> Outcome {
        if self.has_run() { self.cascade() } else { Outcome::default() }
    }

    #[inline(never)]
    fn cascade(&mut self) -> Outcome {
        let mut outcome = Outcome::default();
        let viruses = self.viruses;
        loop {
            let (matched, runs) = self.matched();
            if runs == 0 {
                outcome.viruses = (viruses ^ self.viruses).positions().count() as u16;
                return outcome;
            }
            outcome.chain += 1;
            outcome.runs += runs;
            outcome.cells += matched.count() as u16;
            self.remove(matched);
            let mut held = self.viruses;
            while self.fall_onto(&mut held) {
                outcome.falls += 1;
            }
        }
    }
}
