//! A copy of an arena, in pages that several copies can share.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::rc::Rc;

use super::arena::HeapState;
use super::blocks::{BLOCKS, PAGE};

unsafe extern "C" {
    /// The pages have padding in them, which Rust may copy but not compare.
    fn memcmp(one: *const c_void, other: *const c_void, size: usize) -> c_int;
}

/// A round as it once was. It means something only to the round that saved it, and cannot be stored or sent.
pub struct Snapshot {
    pub(super) arena: u64,
    pub(super) state: Box<MaybeUninit<HeapState>>,
    pub(super) blocks: [Vec<Page>; BLOCKS],
}

impl Snapshot {
    /// The memory that it shares with no other snapshot, and that dropping it would free.
    pub fn own_bytes(&self) -> usize {
        let page = |Page(bytes): &Page| size_of::<Page>() + if Rc::strong_count(bytes) == 1 { PAGE } else { 0 };
        size_of::<Snapshot>() + size_of::<HeapState>() + self.blocks.iter().flatten().map(page).sum::<usize>()
    }
}

#[derive(Clone)]
pub(super) struct Page(Rc<MaybeUninit<[u8; PAGE]>>);

impl Page {
    /// Gives `like` if it has the same bytes.
    ///
    /// # Safety
    /// A page must be readable at `place`.
    pub unsafe fn copy(place: *const u8, like: Option<&Page>) -> Page {
        // SAFETY: as promised.
        unsafe {
            let same = like.filter(|like| memcmp(like.0.as_ptr().cast(), place.cast(), PAGE) == 0);
            same.cloned().unwrap_or_else(|| Page(Rc::new(place.cast::<MaybeUninit<[u8; PAGE]>>().read())))
        }
    }

    /// # Safety
    /// A page must be writable at `place`.
    pub unsafe fn write_to(&self, place: *mut u8) {
        // SAFETY: as promised.
        unsafe { place.copy_from_nonoverlapping(self.0.as_ptr().cast(), PAGE) }
    }
}
