//! The program's allocator: the system's, unless the thread is inside an arena.

use std::alloc::{GlobalAlloc, Layout, System};

use super::arena::Arena;

struct Allocator;

#[cfg(not(debug_assertions))]
#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[cfg(debug_assertions)]
#[global_allocator]
static ALLOCATOR: super::checks::Checked<Allocator> = super::checks::Checked(Allocator);

// SAFETY: a block goes back to where it came from. An arena knows its own by their addresses, and whoever enters one
// promises that they are not freed outside it.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on, here and below.
        Arena::with_entered(|arena| arena?.allocate(layout)).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above, and the new block has this size.
        unsafe {
            let block = Arena::with_entered(|arena| arena?.allocate(layout));
            block.inspect(|block| block.write_bytes(0, layout.size())).unwrap_or_else(|| System.alloc_zeroed(layout))
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        Arena::with_entered(|arena| unsafe {
            match arena.filter(|arena| arena.holds(block)) {
                Some(arena) => arena.free(block, layout),
                None => System.dealloc(block, layout),
            }
        })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        Arena::with_entered(|arena| unsafe {
            match arena.filter(|arena| arena.holds(block)) {
                Some(arena) => arena.resize(block, layout, size),
                None => System.realloc(block, layout, size),
            }
        })
    }
}
