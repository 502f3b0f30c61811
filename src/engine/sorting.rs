//! A stable sort for code that is not hot. The standard library's is compiled anew for each caller, at 10 to 20 KB each
//! time. This one is compiled once.

use std::cmp::Ordering;

/// Behaves like [`slice::sort_by_cached_key`].
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    for (place, other) in swaps(keys.len(), &|left, right| keys[left].cmp(&keys[right])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// Returns, for each index in turn, the index to swap it with. `compare` takes the original indices of two items.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    for place in 0..count {
        // An item that started before this index has already been swapped away, so follow it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}
