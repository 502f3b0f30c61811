//! Moves whole sets of cells along their columns and rows. A result may reach outside the walls and the floor.

use crate::engine::bottle::bits::Bits;

/// Shifts of 1, 2, 4 and more rows, which together span the tallest column.
#[inline(always)]
fn shifts<B: Bits>() -> impl Iterator<Item = u32> {
    (0..B::ROWS.ilog2()).map(|power| B::STRIDE << power)
}

/// The cells with one of these anywhere above them.
#[inline(always)]
pub fn under<B: Bits>(cells: B) -> B {
    shifts::<B>().fold(cells.down(), |cells, shift| cells | cells << shift)
}

/// The cells with one of these anywhere below them.
#[inline(always)]
pub fn over<B: Bits>(cells: B) -> B {
    shifts::<B>().fold(cells.up(), |cells, shift| cells | cells >> shift)
}

/// Extends `cells` downwards, as far as the cells of `through` continue.
#[inline(always)]
pub fn sink<B: Bits>(mut cells: B, mut through: B) -> B {
    for shift in shifts::<B>() {
        cells = cells | cells << shift & through;
        through = through & through << shift;
    }
    cells
}

/// Extends `cells` upwards, as far as the cells of `through` continue.
#[inline(always)]
pub fn rise<B: Bits>(mut cells: B, mut through: B) -> B {
    for shift in shifts::<B>() {
        cells = cells | cells >> shift & through;
        through = through & through >> shift;
    }
    cells
}

#[inline(always)]
pub fn beside<B: Bits>(cells: B) -> B {
    cells.left() | cells.right()
}
