//! A copy of an arena, in pages that several copies can share.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::rc::Rc;

use super::arena::HeapState;
use super::regions::{MAX_REGIONS, PAGE_SIZE};

unsafe extern "C" {
    /// The pages have padding in them, which Rust may copy but not compare.
    fn memcmp(one: *const c_void, other: *const c_void, size: usize) -> c_int;
}

/// The saved state of a round. It holds addresses, so only that round can restore it, and it cannot be stored or sent.
pub struct Snapshot {
    pub(super) arena_id: u64,
    pub(super) state: Box<MaybeUninit<HeapState>>,
    pub(super) regions: [Vec<Page>; MAX_REGIONS],
}

impl Snapshot {
    /// The bytes that no other snapshot shares. Dropping this snapshot would free them.
    pub fn own_bytes(&self) -> usize {
        let page = |Page(bytes): &Page| size_of::<Page>() + if Rc::strong_count(bytes) == 1 { PAGE_SIZE } else { 0 };
        size_of::<Snapshot>() + size_of::<HeapState>() + self.regions.iter().flatten().map(page).sum::<usize>()
    }
}

#[derive(Clone)]
pub(super) struct Page(Rc<MaybeUninit<[u8; PAGE_SIZE]>>);

impl Page {
    /// Copies the page at `address`, or shares `previous` if that has the same bytes.
    ///
    /// # Safety
    /// A page must be readable at `address`.
    pub unsafe fn copy(address: *const u8, previous: Option<&Page>) -> Page {
        // SAFETY: as promised.
        unsafe {
            match previous {
                Some(previous) if memcmp(previous.0.as_ptr().cast(), address.cast(), PAGE_SIZE) == 0 => {
                    previous.clone()
                }
                _ => Page(Rc::new(address.cast::<MaybeUninit<[u8; PAGE_SIZE]>>().read())),
            }
        }
    }

    /// # Safety
    /// A page must be writable at `address`.
    pub unsafe fn write_to(&self, address: *mut u8) {
        // SAFETY: as promised.
        unsafe { address.copy_from_nonoverlapping(self.0.as_ptr().cast(), PAGE_SIZE) }
    }
}
