//! What a debug build adds to the allocator, to stop the process as soon as ownership crosses an arena's boundary.
//!
//! Each allocation gets one more byte at its end, which records where it was made. The byte is checked when the
//! allocation is freed or resized, on any thread.

use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::ptr;

use super::arena::Arena;
use crate::lua::is_initializing_static;

/// The values of the last byte.
const MADE_OUTSIDE: u8 = 0xa0;
const MADE_IN_ARENA: u8 = 0xa1;
/// Made by the system for a thread inside an arena: the arena was full, or the memory was for a panic or a static.
const MADE_FOR_EITHER_SIDE: u8 = 0xa2;

pub struct CheckedAllocator<A>(pub A);

/// Reports a bug in Pillbox. Continuing would corrupt memory, and an allocator must not unwind.
#[cold]
pub fn abort(what: &str) -> ! {
    for text in ["fatal: ", what, "; see src/round/rewind/mod.rs\n"] {
        let _ = std::io::stderr().write_all(text.as_bytes());
    }
    std::process::abort()
}

fn with_last_byte(size: usize, align: usize) -> Option<Layout> {
    Layout::from_size_align(size + 1, align).ok()
}

/// Records in the last byte where the block was allocated, and returns the block.
///
/// # Safety
/// `block` must be null, or have room for `size + 1` bytes.
unsafe fn mark(block: *mut u8, size: usize) -> *mut u8 {
    if !block.is_null() {
        let origin = Arena::with_current(|arena| match arena {
            None => MADE_OUTSIDE,
            Some(arena) if arena.contains(block) => MADE_IN_ARENA,
            Some(_) => MADE_FOR_EITHER_SIDE,
        });
        // SAFETY: as promised.
        unsafe { block.add(size).write(origin) };
    }
    block
}

/// Aborts unless this thread may free the block now. Returns the layout with which the block was really allocated.
///
/// # Safety
/// `block` must have come from [`mark`] with this layout's size.
unsafe fn check(block: *mut u8, layout: Layout) -> Layout {
    // SAFETY: as promised.
    let origin = unsafe { block.add(layout.size()).read() };
    Arena::with_current(|arena| match (origin, arena) {
        (MADE_FOR_EITHER_SIDE, _) | (MADE_OUTSIDE, None) => {}
        (MADE_IN_ARENA, Some(arena)) if arena.contains(block) => {}
        (MADE_OUTSIDE, Some(_)) if std::thread::panicking() || is_initializing_static() => {}
        (MADE_OUTSIDE, Some(_)) => abort("memory from outside an arena was freed or resized inside it"),
        (MADE_IN_ARENA, _) => abort("an arena's memory was freed or resized outside it"),
        _ => abort("memory that has been overwritten, perhaps by a restore, was freed or resized"),
    });
    // SAFETY: this layout was accepted when the block was allocated.
    unsafe { Layout::from_size_align_unchecked(layout.size() + 1, layout.align()) }
}

// SAFETY: every call is passed on, for a block that is one byte longer than the caller knows.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CheckedAllocator<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(longer) = with_last_byte(layout.size(), layout.align()) else { return ptr::null_mut() };
        // SAFETY: as above.
        unsafe { mark(self.0.alloc(longer), layout.size()) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let Some(longer) = with_last_byte(layout.size(), layout.align()) else { return ptr::null_mut() };
        // SAFETY: as above.
        unsafe { mark(self.0.alloc_zeroed(longer), layout.size()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { self.0.dealloc(block, check(block, layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let Some(longer) = with_last_byte(size, layout.align()) else { return ptr::null_mut() };
        // SAFETY: as above.
        unsafe { mark(self.0.realloc(block, check(block, layout), longer.size()), size) }
    }
}
