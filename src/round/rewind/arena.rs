//! An arena is a private heap. All its bytes can be copied out, and later written back to the same addresses.
//!
//! [`Regions`] gets the memory from the system, and the `dlmalloc` crate divides it into allocations. A snapshot holds
//! the used pages of the regions and dlmalloc's own state, so a restore also brings back which bytes are free. While a
//! thread is inside [`Arena::enter`], the global allocator sends that thread's requests here.
//!
//! Rust aborts when an allocation fails, so a request that does not fit goes to the system instead. The arena is then
//! *poisoned*: the values in it own memory that no snapshot would cover, so it cannot be saved until it has been
//! restored. A panic poisons it too.
#![allow(clippy::disallowed_macros, reason = "a pointer allocates nothing")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use dlmalloc::Dlmalloc;

use super::regions::{PAGE_SIZE, RegionSource, Regions};
use super::snapshot::{Page, Snapshot};
use crate::lua::{is_initializing_static, without_observers};

thread_local! {
    /// Null while the thread is outside any arena.
    static CURRENT_ARENA: Cell<*const Arena> = const { Cell::new(ptr::null()) };
}

/// The allocator's record of which bytes are in use. A snapshot saves it with the regions.
pub struct HeapState {
    heap: Dlmalloc<RegionSource>,
    live_bytes: usize,
}

/// An arena points into itself, so it never leaves the `Rc` in which it is made.
pub struct Arena {
    /// Unique in this process, so that a snapshot can name its arena.
    id: u64,
    regions: Regions,
    state: UnsafeCell<HeapState>,
    poisoned: Cell<bool>,
}

impl Arena {
    pub fn new(regions: usize) -> Rc<Arena> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Rc::new_cyclic(|arena: &Weak<Arena>| {
            // SAFETY: only an address is taken. The source and the regions are dropped together, and an `Rc` stays on
            // its thread.
            let source = unsafe { RegionSource::new(&raw const (*arena.as_ptr()).regions) };
            Arena {
                id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
                regions: Regions::new(regions),
                state: UnsafeCell::new(HeapState { heap: Dlmalloc::new_with_allocator(source), live_bytes: 0 }),
                poisoned: Cell::new(false),
            }
        })
    }

    /// Runs `body` with everything that it allocates in this arena. A panic poisons the arena, and then continues to
    /// unwind.
    ///
    /// # Safety
    /// No ownership may cross: what is allocated inside must be freed or resized only inside, and nothing that stays
    /// inside may own, share or borrow what is outside, unless that lasts for ever. `body` must not enter an arena.
    pub unsafe fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        #[cfg(debug_assertions)]
        let open_files = crate::mods::OpenFile::count();
        CURRENT_ARENA.set(self);
        // An observer is outside, and would keep what it allocated in here.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| without_observers(body)));
        CURRENT_ARENA.set(ptr::null());
        #[cfg(debug_assertions)]
        if crate::mods::OpenFile::count() != open_files {
            super::checks::abort("a file was kept open across an arena's boundary");
        }
        outcome.unwrap_or_else(|payload| {
            self.poisoned.set(true);
            // The payload may be in the arena, so it is copied out and then dropped inside.
            let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            let text = text.unwrap_or("a rewindable round panicked").to_owned();
            CURRENT_ARENA.set(self);
            drop(payload);
            CURRENT_ARENA.set(ptr::null());
            panic::resume_unwind(Box::new(text))
        })
    }

    /// Calls `body` with the arena that this thread is inside, if there is one.
    #[inline]
    pub fn with_current<T>(body: impl FnOnce(Option<&Arena>) -> T) -> T {
        // SAFETY: `enter` has the arena borrowed for as long as the pointer is set.
        body(unsafe { CURRENT_ARENA.get().as_ref() })
    }

    /// Returns true if values in the arena may own memory outside it, which no snapshot would cover.
    pub fn is_poisoned(&self) -> bool {
        self.poisoned.get()
    }

    #[inline]
    pub fn contains(&self, block: *mut u8) -> bool {
        self.regions.contains(block)
    }

    /// The bytes that a snapshot covers.
    pub fn size(&self) -> usize {
        self.regions.used.iter().map(Cell::get).sum()
    }

    pub fn live_bytes(&self) -> usize {
        // SAFETY: the state is borrowed only within the methods of this file, which do not call each other meanwhile.
        unsafe { (*self.state.get()).live_bytes }
    }

    /// Call this when the round has been dropped. Whatever is still allocated then has an owner outside, or has leaked.
    /// A panic may leak, so a poisoned arena is not checked.
    #[cfg(debug_assertions)]
    pub fn abort_unless_empty(&self) {
        if self.live_bytes() > 0 && !self.is_poisoned() && !std::thread::panicking() {
            super::checks::abort("something outside an arena still owns memory in it, such as a static");
        }
    }

    /// Returns `None` if the system must serve the request. Rust and mlua abort when memory is refused, so a full arena
    /// is only marked as poisoned, and its owner reports that afterwards.
    #[inline(never)]
    pub fn allocate(&self, layout: Layout) -> Option<*mut u8> {
        if is_initializing_static() {
            return None;
        }
        // SAFETY: as in `live_bytes`.
        let state = unsafe { &mut *self.state.get() };
        // The panic hook fills the standard library's caches and buffers, which must not be in the arena.
        let block = if std::thread::panicking() {
            ptr::null_mut()
        } else {
            // SAFETY: a layout's alignment is a power of two.
            unsafe { state.heap.malloc(layout.size(), layout.align()) }
        };
        if block.is_null() {
            self.poisoned.set(true);
            return None;
        }
        state.live_bytes += layout.size();
        Some(block)
    }

    /// # Safety
    /// As for [`GlobalAlloc::dealloc`], with a block from this arena.
    #[inline(never)]
    pub unsafe fn free(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `live_bytes`, and as promised.
        unsafe {
            let state = &mut *self.state.get();
            state.heap.free(block, layout.size(), layout.align());
            state.live_bytes -= layout.size();
        }
    }

    /// # Safety
    /// As for [`GlobalAlloc::realloc`], with a block from this arena.
    #[inline(never)]
    pub unsafe fn resize(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `live_bytes`, and as promised. A block that could not be resized is still valid.
        unsafe {
            let state = &mut *self.state.get();
            let resized = state.heap.realloc(block, layout.size(), layout.align(), size);
            if !resized.is_null() {
                state.live_bytes = state.live_bytes - layout.size() + size;
                return resized;
            }
            self.poisoned.set(true);
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.free(block, layout);
            }
            moved
        }
    }

    /// Pages that are the same in `previous` are shared with it. Returns `None` if the arena is poisoned.
    pub fn save(&self, previous: Option<&Snapshot>) -> Option<Snapshot> {
        if self.is_poisoned() {
            return None;
        }
        let copy = |region: usize| {
            let mut earlier = previous.into_iter().flat_map(|previous| &previous.regions[region]);
            // SAFETY: each page is within its region.
            self.regions.pages(region).map(|page| unsafe { Page::copy(page, earlier.next()) }).collect()
        };
        Some(Snapshot {
            arena_id: self.id,
            // SAFETY: the copy is only bytes, until it is put back.
            state: Box::new(unsafe { self.state.get().cast::<MaybeUninit<HeapState>>().read() }),
            regions: std::array::from_fn(copy),
        })
    }

    pub fn made(&self, snapshot: &Snapshot) -> bool {
        snapshot.arena_id == self.id
    }

    /// # Safety
    /// This arena must have [`made`](Arena::made) the snapshot, and nothing in it may be borrowed.
    pub unsafe fn restore(&self, snapshot: &Snapshot) {
        // SAFETY: the state and the pages go back to where they were, and regions are kept once they have been used.
        unsafe {
            self.state.get().copy_from_nonoverlapping(snapshot.state.as_ptr(), 1);
            for (region, pages) in snapshot.regions.iter().enumerate() {
                self.regions.used[region].set(pages.len() * PAGE_SIZE);
                for (address, page) in self.regions.pages(region).zip(pages) {
                    page.write_to(address);
                }
            }
        }
        self.poisoned.set(false);
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        #[cfg(debug_assertions)]
        self.abort_unless_empty();
        // Memory that is still in use may belong to a static, and a leak is safer than a dangling pointer.
        if self.live_bytes() > 0 {
            std::mem::forget(std::mem::replace(&mut self.regions, Regions::new(0)));
        }
    }
}
