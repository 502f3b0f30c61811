//! The memory of an arena: a few blocks from the system, each twice the size of the last, filled from their starts.
//!
//! A block is asked for when it is first needed and then stays where it is, so no address space has to be reserved.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// What dlmalloc takes and gives back is a multiple of this.
pub const PAGE: usize = 4096;
/// Together they hold 2 GiB, which is well past the point where a script is stopped.
pub const BLOCKS: usize = 11;
const SMALLEST: usize = 1 << 20;

pub struct Blocks {
    /// Null until the block is needed.
    starts: [Cell<*mut u8>; BLOCKS],
    /// The bytes of each block that dlmalloc has.
    pub used: [Cell<usize>; BLOCKS],
    /// How many blocks may be used.
    allowed: usize,
}

fn layout(block: usize) -> Layout {
    Layout::from_size_align(SMALLEST << block, 16).expect("the largest block is 1 GiB")
}

impl Blocks {
    pub fn new(allowed: usize) -> Blocks {
        Blocks { starts: Default::default(), used: Default::default(), allowed }
    }

    #[inline]
    pub fn holds(&self, address: *mut u8) -> bool {
        let within = |(start, used): (&Cell<*mut u8>, &Cell<usize>)| {
            address.addr().wrapping_sub(start.get().addr()) < used.get()
        };
        self.starts.iter().zip(&self.used).any(within)
    }

    /// Where each page of a block that is in use starts.
    pub fn pages(&self, block: usize) -> impl Iterator<Item = *mut u8> {
        (0..self.used[block].get()).step_by(PAGE).map(move |offset| self.starts[block].get().wrapping_add(offset))
    }

    fn take(&self, size: usize) -> Option<*mut u8> {
        // No block is filled to its end, where dlmalloc would join it to one that happens to follow.
        let block = (0..self.allowed).find(|&block| size < layout(block).size() - self.used[block].get())?;
        let start = &self.starts[block];
        if start.get().is_null() {
            // SAFETY: the size is not zero.
            start.set(ptr::NonNull::new(unsafe { System.alloc_zeroed(layout(block)) })?.as_ptr());
        }
        Some(start.get().wrapping_add(self.used[block].replace(self.used[block].get() + size)))
    }

    /// Takes back the bytes before `end`, if nothing of their block is in use after them.
    fn give_back(&self, end: *mut u8, size: usize) -> bool {
        let block =
            self.starts.iter().zip(&self.used).find(|(start, used)| start.get().wrapping_add(used.get()) == end);
        block.inspect(|(_, used)| used.set(used.get() - size)).is_some()
    }
}

impl Drop for Blocks {
    fn drop(&mut self) {
        for (block, start) in self.starts.iter().enumerate().filter(|(_, start)| !start.get().is_null()) {
            // SAFETY: `take` got it from the system with this layout.
            unsafe { System.dealloc(start.get(), layout(block)) }
        }
    }
}

/// How dlmalloc reaches the blocks.
pub struct Supply(*const Blocks);

impl Supply {
    /// # Safety
    /// The blocks must outlive the supply without moving, and it must stay on their thread.
    pub unsafe fn new(blocks: *const Blocks) -> Supply {
        Supply(blocks)
    }

    fn blocks(&self) -> &Blocks {
        // SAFETY: promised to `new`.
        unsafe { &*self.0 }
    }
}

// SAFETY: dlmalloc asks for this, and `new` was promised that it is never made use of.
unsafe impl Send for Supply {}

// SAFETY: `take` gives each byte out once, until it is given back.
unsafe impl dlmalloc::Allocator for Supply {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        self.blocks().take(size).map_or((ptr::null_mut(), 0, 0), |start| (start, size, 0))
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        ptr::null_mut()
    }

    fn free_part(&self, start: *mut u8, size: usize, kept: usize) -> bool {
        self.blocks().give_back(start.wrapping_add(size), size - kept)
    }

    fn free(&self, start: *mut u8, size: usize) -> bool {
        self.free_part(start, size, 0)
    }

    fn can_release_part(&self, _: u32) -> bool {
        true
    }

    fn allocates_zeros(&self) -> bool {
        false
    }

    fn page_size(&self) -> usize {
        PAGE
    }
}
