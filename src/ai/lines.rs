//! Sets of lines. A *line* is as many cells in a row or a column as make a run, and is stored as its left or top cell.

use crate::engine::bottle::bits::Bits;

#[derive(Clone, Copy)]
pub struct Lines {
    run: u32,
    /// Bits from one cell of a line to the next.
    step: u32,
}

impl Lines {
    #[inline(always)]
    pub fn across(run: u32) -> Lines {
        Lines { run, step: 1 }
    }

    #[inline(always)]
    pub fn down<B: Bits>(run: u32) -> Lines {
        Lines { run, step: B::STRIDE }
    }

    /// Shifts that each double a stretch of cells, until it is as long as a run.
    #[inline(always)]
    fn shifts(self) -> impl Iterator<Item = u32> {
        let lengths = [1, 2, 4].into_iter().filter(move |&length| length < self.run);
        lengths.map(move |length| length.min(self.run - length) * self.step)
    }

    /// The lines that lie wholly in these cells.
    #[inline(always)]
    pub fn within<B: Bits>(self, cells: B) -> B {
        let starts = self.shifts().fold(cells, |cells, shift| cells & cells >> shift);
        if self.step == 1 { starts & B::columns(u16::MAX >> (15 + self.run - B::STRIDE)) } else { starts }
    }

    /// The lines with any of these cells. Like `ending_in` and `with_few`, the result may include lines that leave the
    /// bottle, so intersect it with a result of `within`.
    #[inline(always)]
    pub fn touching<B: Bits>(self, cells: B) -> B {
        self.shifts().fold(cells, |cells, shift| cells | cells >> shift)
    }

    #[inline(always)]
    pub fn ending_in<B: Bits>(self, cells: B) -> B {
        cells >> ((self.run - 1) * self.step)
    }

    /// The lines with at most one of these cells, and those with at most two.
    #[inline(always)]
    pub fn with_few<B: Bits>(self, cells: B) -> [B; 2] {
        let [mut one, mut two, mut three] = [B::NONE; 3];
        for place in 0..self.run {
            let here = cells >> (place * self.step);
            three = three | two & here;
            two = two | one & here;
            one = one | here;
        }
        [!two, !three]
    }

    /// Every cell of these lines.
    #[inline(always)]
    pub fn cells<B: Bits>(self, lines: B) -> B {
        self.shifts().fold(lines, |cells, shift| cells | cells << shift)
    }
}
