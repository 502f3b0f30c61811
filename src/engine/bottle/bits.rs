//! Bitboards: sets of cells with one bit for each cell.
//!
//! Bit 0 is the top left cell, and the rows follow each other `STRIDE` bits apart. So shifting a set by one bit moves
//! every cell by a column, and shifting it by `STRIDE` moves every cell by a row. [`Bits`] lets one algorithm run on
//! both sizes: `u128` for bottles up to 8 by 16, and [`Wide`] for the rest.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub trait Bits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Bits from one row to the next, whatever the bottle's width.
    const STRIDE: u32;
    const ROWS: u32;
    const NONE: Self;

    fn bit(index: u32) -> Self;
    fn has(self, index: u32) -> bool;
    /// The set that has these columns in every row.
    fn columns(row: u16) -> Self;
    /// The columns of one row, counted from 0.
    fn row(self, row: u32) -> u16;
    fn count(self) -> u32;
    /// Removes the lowest set bit and returns its index.
    fn pop(&mut self) -> Option<u32>;
    /// Moves every cell left by less than a row. The last columns are left with junk, which the caller must mask. This
    /// is faster than a full shift, because no row spans two words and so nothing is carried between them.
    fn left_unmasked(self, columns: u32) -> Self;
    /// Mixes the set into a quick hash, whose upper bits are the best.
    fn hashed(self, hash: u64) -> u64;

    #[inline]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// The index of a cell inside the bottle.
    #[inline]
    fn index(x: i32, y: i32) -> u32 {
        (y - 1) as u32 * Self::STRIDE + (x - 1) as u32
    }

    /// The set of these cells, which are inside the bottle.
    fn at(cells: impl IntoIterator<Item = (i32, i32)>) -> Self {
        cells.into_iter().fold(Self::NONE, |all, (x, y)| all | Self::bit(Self::index(x, y)))
    }

    /// Every cell's `(x, y)`, in reading order.
    #[inline]
    fn positions(mut self) -> impl Iterator<Item = (i32, i32)> {
        std::iter::from_fn(move || self.pop())
            .map(|index| ((index % Self::STRIDE) as i32 + 1, (index / Self::STRIDE) as i32 + 1))
    }

    /// The first `rows` rows, at least one.
    #[inline]
    fn top_rows(rows: u32) -> Self {
        !Self::NONE >> ((Self::ROWS - rows) * Self::STRIDE)
    }

    #[inline]
    fn down(self) -> Self {
        self << Self::STRIDE
    }

    #[inline]
    fn up(self) -> Self {
        self >> Self::STRIDE
    }

    #[inline]
    fn left(self) -> Self {
        (self & !Self::columns(1)).left_unmasked(1)
    }

    #[inline]
    fn right(self) -> Self {
        self << 1 & !Self::columns(1)
    }
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Bits for u128 {
    const STRIDE: u32 = 8;
    const ROWS: u32 = 16;
    const NONE: u128 = 0;

    #[inline]
    fn bit(index: u32) -> u128 {
        1 << (index & 127)
    }

    #[inline]
    fn has(self, index: u32) -> bool {
        self >> (index & 127) & 1 == 1
    }

    #[inline]
    fn columns(row: u16) -> u128 {
        u128::from_le_bytes([row as u8; 16])
    }

    #[inline]
    fn row(self, row: u32) -> u16 {
        u16::from(self.to_le_bytes()[row as usize & 15])
    }

    #[inline]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        if *self == 0 {
            return None;
        }
        let index = self.trailing_zeros();
        *self &= *self - 1;
        Some(index)
    }

    #[inline]
    fn left_unmasked(self, columns: u32) -> u128 {
        u128::from((self >> 64) as u64 >> columns) << 64 | u128::from(self as u64 >> columns)
    }

    #[inline]
    fn hashed(self, hash: u64) -> u64 {
        mix(mix(hash, self as u64), (self >> 64) as u64)
    }
}

/// 16 columns by 32 rows: the largest bottle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wide([u64; 8]);

impl Wide {
    /// Words outside the set read as empty, which is what a shift brings in.
    #[inline]
    fn word(&self, index: usize) -> u128 {
        u128::from(self.0.get(index).copied().unwrap_or(0))
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Wide {
            type Output = Wide;

            #[inline(always)]
            fn $method(self, other: Wide) -> Wide {
                Wide(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Wide;

    #[inline(always)]
    fn not(self) -> Wide {
        Wide(self.0.map(|word| !word))
    }
}

impl Shl<u32> for Wide {
    type Output = Wide;

    #[inline(always)]
    fn shl(self, by: u32) -> Wide {
        Wide(std::array::from_fn(|index| {
            let from = index.wrapping_sub(by as usize / 64);
            ((self.word(from) << 64 | self.word(from.wrapping_sub(1))) << (by % 64) >> 64) as u64
        }))
    }
}

impl Shr<u32> for Wide {
    type Output = Wide;

    #[inline(always)]
    fn shr(self, by: u32) -> Wide {
        Wide(std::array::from_fn(|index| {
            let from = index + by as usize / 64;
            ((self.word(from + 1) << 64 | self.word(from)) >> (by % 64)) as u64
        }))
    }
}

impl Bits for Wide {
    const STRIDE: u32 = 16;
    const ROWS: u32 = 32;
    const NONE: Wide = Wide([0; 8]);

    fn bit(index: u32) -> Wide {
        let mut bits = Wide::NONE;
        bits.0[index as usize / 64] = 1 << (index % 64);
        bits
    }

    fn has(self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    fn hashed(self, hash: u64) -> u64 {
        self.0.into_iter().fold(hash, mix)
    }

    #[inline]
    fn columns(row: u16) -> Wide {
        Wide([u64::from(row) * 0x0001_0001_0001_0001; 8])
    }

    fn row(self, row: u32) -> u16 {
        (self.0[row as usize / 4] >> (row % 4 * 16)) as u16
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn pop(&mut self) -> Option<u32> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        Some(index as u32 * 64 + bit)
    }

    #[inline]
    fn left_unmasked(self, columns: u32) -> Wide {
        Wide(self.0.map(|word| word >> columns))
    }
}
