//! Moves whole sets of cells along their columns and rows. A result may reach outside the walls and the floor.

use crate::engine::bottle::bits::Bits;

/// Distances that double, and together span the tallest column.
#[inline]
fn leaps<B: Bits>() -> impl Iterator<Item = u32> {
    (0..B::ROWS.ilog2()).map(|power| B::STRIDE << power)
}

/// The cells with one of these anywhere above them.
#[inline]
pub fn under<B: Bits>(cells: B) -> B {
    leaps::<B>().fold(cells.down(), |cells, leap| cells | cells << leap)
}

/// The cells with one of these anywhere below them.
#[inline]
pub fn over<B: Bits>(cells: B) -> B {
    leaps::<B>().fold(cells.up(), |cells, leap| cells | cells >> leap)
}

/// These cells, and those that they reach by going down `through` others.
#[inline]
pub fn sink<B: Bits>(cells: B, through: B) -> B {
    leaps::<B>().fold((cells, through), |(cells, way), leap| (cells | cells << leap & way, way & way << leap)).0
}

/// These cells, and those that they reach by going up `through` others.
#[inline]
pub fn rise<B: Bits>(cells: B, through: B) -> B {
    leaps::<B>().fold((cells, through), |(cells, way), leap| (cells | cells >> leap & way, way & way >> leap)).0
}

#[inline]
pub fn beside<B: Bits>(cells: B) -> B {
    cells.left() | cells.right()
}
