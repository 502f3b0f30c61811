//! The program's global allocator. Every allocation in Pillbox goes through it, including Lua's.
//!
//! Usually it passes each call to the system's allocator. While a thread is inside [`Arena::enter`], that thread's new
//! allocations come from the arena instead. This is how ordinary `Vec`s, `Rc`s and Lua states end up in an arena
//! without knowing about it. When memory is freed or resized, its address shows whether it belongs to the current
//! arena.

use std::alloc::{GlobalAlloc, Layout, System};

use super::arena::Arena;

struct Allocator;

#[cfg(not(debug_assertions))]
#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[cfg(debug_assertions)]
#[global_allocator]
static ALLOCATOR: super::checks::CheckedAllocator<Allocator> = super::checks::CheckedAllocator(Allocator);

// SAFETY: memory is returned to the allocator that it came from. An arena recognises its memory by address, and the
// caller of `Arena::enter` promises that this memory is not freed outside the arena.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Arena::with_current(|arena| arena?.allocate(layout)) {
            Some(block) => block,
            // SAFETY: the caller's promises are passed on, here and below.
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above, and the new block has this size.
        unsafe {
            let Some(block) = Arena::with_current(|arena| arena?.allocate(layout)) else {
                return System.alloc_zeroed(layout);
            };
            block.write_bytes(0, layout.size());
            block
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        Arena::with_current(|arena| unsafe {
            match arena.filter(|arena| arena.contains(block)) {
                Some(arena) => arena.free(block, layout),
                None => System.dealloc(block, layout),
            }
        })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        Arena::with_current(|arena| unsafe {
            match arena.filter(|arena| arena.contains(block)) {
                Some(arena) => arena.resize(block, layout, size),
                None => System.realloc(block, layout, size),
            }
        })
    }
}
