//! The memory of an arena: a few regions from the system, each twice the size of the one before.
//!
//! A region is allocated when it is first needed and never moves, so no address space has to be reserved. Its used part
//! grows and shrinks at the end, like a stack.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// dlmalloc takes and returns memory in multiples of this.
pub const PAGE_SIZE: usize = 4096;
/// This many regions hold 2 GiB, which is far above a script's memory limit.
pub const MAX_REGIONS: usize = 11;
const FIRST_REGION_SIZE: usize = 1 << 20;

pub struct Regions {
    /// Null until the region is needed.
    starts: [Cell<*mut u8>; MAX_REGIONS],
    /// How many bytes of each region have been given to dlmalloc.
    pub used: [Cell<usize>; MAX_REGIONS],
    /// How many regions may be used.
    allowed: usize,
}

fn layout(region: usize) -> Layout {
    Layout::from_size_align(FIRST_REGION_SIZE << region, 16).expect("the largest region is 1 GiB")
}

impl Regions {
    pub fn new(allowed: usize) -> Regions {
        Regions { starts: Default::default(), used: Default::default(), allowed }
    }

    #[inline]
    pub fn contains(&self, address: *mut u8) -> bool {
        let within = |(start, used): (&Cell<*mut u8>, &Cell<usize>)| {
            address.addr().wrapping_sub(start.get().addr()) < used.get()
        };
        self.starts.iter().zip(&self.used).any(within)
    }

    /// The address of each used page of a region.
    pub fn pages(&self, region: usize) -> impl Iterator<Item = *mut u8> {
        (0..self.used[region].get())
            .step_by(PAGE_SIZE)
            .map(move |offset| self.starts[region].get().wrapping_add(offset))
    }

    /// Returns the address of `size` more bytes, from the first region that has room.
    fn take(&self, size: usize) -> Option<*mut u8> {
        // A region is never filled completely, because dlmalloc would join it to a region that happens to follow it.
        let region = (0..self.allowed).find(|&region| size < layout(region).size() - self.used[region].get())?;
        let start = &self.starts[region];
        if start.get().is_null() {
            // SAFETY: the size is not zero.
            start.set(ptr::NonNull::new(unsafe { System.alloc_zeroed(layout(region)) })?.as_ptr());
        }
        let offset = self.used[region].get();
        self.used[region].set(offset + size);
        Some(start.get().wrapping_add(offset))
    }

    /// Frees the `size` bytes before `end`. Returns false, and frees nothing, unless they end their region's used part.
    fn give_back(&self, end: *mut u8, size: usize) -> bool {
        for (start, used) in self.starts.iter().zip(&self.used) {
            if start.get().wrapping_add(used.get()) == end {
                used.set(used.get() - size);
                return true;
            }
        }
        false
    }
}

impl Drop for Regions {
    fn drop(&mut self) {
        for (region, start) in self.starts.iter().enumerate().filter(|(_, start)| !start.get().is_null()) {
            // SAFETY: `take` got it from the system with this layout.
            unsafe { System.dealloc(start.get(), layout(region)) }
        }
    }
}

/// Gives dlmalloc its memory from the regions, in place of the operating system.
pub struct RegionSource(*const Regions);

impl RegionSource {
    /// # Safety
    /// The regions must outlive the source without moving, and the source must stay on their thread.
    pub unsafe fn new(regions: *const Regions) -> RegionSource {
        RegionSource(regions)
    }

    fn regions(&self) -> &Regions {
        // SAFETY: promised to `new`.
        unsafe { &*self.0 }
    }
}

// SAFETY: dlmalloc requires `Send`, but the caller of `new` promised that the source stays on its thread.
unsafe impl Send for RegionSource {}

// SAFETY: `take` gives each byte out once, until it is given back.
unsafe impl dlmalloc::Allocator for RegionSource {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        self.regions().take(size).map_or((ptr::null_mut(), 0, 0), |start| (start, size, 0))
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        ptr::null_mut()
    }

    fn free_part(&self, start: *mut u8, size: usize, kept: usize) -> bool {
        self.regions().give_back(start.wrapping_add(size), size - kept)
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
        PAGE_SIZE
    }
}
