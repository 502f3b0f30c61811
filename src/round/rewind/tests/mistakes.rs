//! Each mistake that the compiler cannot see stops a debug build at once.

use std::sync::{Arc, Mutex};

use super::*;
use crate::lua::OutsideArena;
use crate::mods::OpenFile;

/// Makes the mistake in a process of its own, which must abort with this message.
#[track_caller]
fn aborts(message: &str, mistake: fn()) {
    match output_of_own_process() {
        None => mistake(),
        Some(output) => {
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(!output.status.success() && stderr.contains(&format!("fatal: {message}")), "{output:?}");
        }
    }
}

fn default_round() -> Rewindable {
    Rewindable::start(&Setup::new("default", 1), &Library::default()).unwrap()
}

/// Imitates a round that is the first to use a lazy static of some crate.
fn fill_a_static(round: &Rewindable) {
    static CACHE: Mutex<String> = Mutex::new(String::new());
    drop(CACHE.lock());
    // SAFETY: the process is stopped before the string is used again.
    unsafe { round.arena.enter(|| CACHE.lock().unwrap().push_str("made inside")) }
}

#[test]
fn a_shared_pointer_that_leaves_the_arena() {
    aborts("an arena's memory was freed or resized outside it", || {
        let arena = Arena::new(1);
        // SAFETY: the process is stopped before the memory is freed.
        drop(unsafe { arena.enter(|| Arc::new(1)) });
    });
}

#[test]
fn a_value_that_is_moved_into_the_arena() {
    aborts("memory from outside an arena was freed or resized inside it", || {
        let text = String::from("made outside");
        // SAFETY: the process is stopped before the memory is freed.
        unsafe { Arena::new(1).enter(|| drop(text)) };
    });
}

#[test]
fn a_file_that_is_left_open() {
    aborts("a file was kept open across an arena's boundary", || {
        let path = std::env::current_exe().unwrap();
        // SAFETY: the process is stopped before the file is used.
        let _file = unsafe { Arena::new(1).enter(|| OpenFile::open(&path).unwrap()) };
    });
}

#[test]
fn a_static_that_is_filled_inside_before_a_restore() {
    aborts("something outside an arena still owns memory in it", || {
        let mut round = default_round();
        let snapshot = round.save(None).unwrap();
        fill_a_static(&round);
        round.restore(&snapshot);
        std::mem::forget(round);
    });
}

#[test]
fn a_thread_local_that_is_filled_inside_before_the_round_ends() {
    thread_local!(static CACHE: String = "made inside".into());
    aborts("something outside an arena still owns memory in it", || {
        // SAFETY: the process is stopped before the string is used again.
        unsafe { default_round().arena.enter(|| CACHE.with(String::len)) };
    });
}

#[test]
fn a_static_that_is_made_outside_the_arena_is_no_mistake() {
    static CACHE: OutsideArena<String> = OutsideArena::empty();
    let mut round = default_round();
    let snapshot = round.save(None).unwrap();
    // SAFETY: the string is not in the arena, and lasts for ever.
    let text = unsafe { round.arena.enter(|| CACHE.get_or_init(|| "made inside".into())) };
    round.restore(&snapshot);
    assert!(!round.arena.contains(text.as_ptr().cast_mut()));
    assert_eq!(text, "made inside");
}
