//! No memory is owned across the arena's boundary, whatever goes wrong inside.

use super::*;
use crate::engine::Event;

fn bytes_left_by(round: Rewindable) -> usize {
    let arena = round.arena.clone();
    assert!(arena.live_bytes() > 0);
    drop(round);
    arena.live_bytes()
}

#[test]
fn a_dropped_round_leaves_no_live_bytes() {
    // This runs in a process of its own, where no other test has filled the lazy statics first.
    if let Some(output) = output_of_own_process() {
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains(" 1 passed"), "{report}");
    }
    let failing = "return { on_frame = function(game) print('frame', game.frame) require('missing') end }";
    let (_home, library) =
        library_of(&[("stateful.lua", STATEFUL), ("late.lua", LATE_MODULE), ("failing.lua", failing)]);
    for setup in setups(1) {
        let mut round = Rewindable::start(&setup, &library.snapshot()).unwrap();
        play(&mut round, &mut Random::new(1, 1), 300);
        assert_eq!(bytes_left_by(round), 0, "{}", setup.mode);
    }
    let mut round = Rewindable::start(&Setup::new("failing", 1), &library).unwrap();
    let error = round.step(&[]).unwrap_err();
    assert_eq!((bytes_left_by(round), library.files_read()), (0, Vec::new()));
    assert!(error.message.contains("'missing'"), "{error}");
}

#[test]
fn copies_of_games_share_nothing_with_the_round() {
    let setup = Setup { players: vec![Player::Bot("normal".into())], ..Setup::new("default", 1) };
    let mut round = Rewindable::start(&setup, &Library::default()).unwrap();
    let mut waves = 0;
    while waves < 2 && !round.over() {
        round.step(&[]).unwrap();
        let before = round.save(None).unwrap();
        let unchanged = round.save(Some(&before)).unwrap().own_bytes();
        let game = round.game(0);
        // A shared `Rc` would have changed its count.
        assert_eq!(round.save(Some(&before)).unwrap().own_bytes(), unchanged, "frame {}", round.frame());
        waves += game.events.iter().filter(|event| matches!(event, Event::Match(_))).count();
    }
    assert_eq!(waves, 2);
}

#[test]
fn a_failure_to_start_is_the_same_as_for_a_plain_round() {
    let (_home, library) = library_of(&[("broken.lua", "return {")]);
    for setup in ["broken", "defualt"].map(|mode| Setup::new(mode, 1)) {
        let failure = Rewindable::start(&setup, &library).err().unwrap();
        assert_eq!(Some(failure), Round::start(&setup, &library).err());
    }
}

#[test]
fn a_full_arena_is_an_error_that_a_restore_undoes() {
    let growing = "local kept = {} return { on_frame = function(game)
        for _ = 1, 20000 do kept[#kept + 1] = game.frame end
        kept[game.frame] = ('x'):rep(30000)
    end }";
    let (_home, library) = library_of(&[("growing.lua", growing), ("big.lua", "local s = ('x'):rep(4e6) return {}")]);
    // SAFETY: as in `Rewindable::start`.
    let start = |mode| unsafe { Rewindable::build(2, || Round::start(&Setup::new(mode, 1), &library.detached())) };
    assert_eq!(start("big").err().unwrap().summary(), format!("big.lua: {ARENA_FULL}"));

    let mut round = start("growing").unwrap();
    let snapshot = round.save(None).unwrap();
    for _ in 0..2 {
        round.restore(&snapshot);
        round.step(&[]).unwrap();
        let error = (0..100).find_map(|_| round.step(&[]).err()).unwrap();
        assert_eq!(error.message, ARENA_FULL);
        assert_eq!((round.step(&[]).err(), round.save(None).err()), (Some(error.clone()), Some(error)));
    }
    assert_eq!(bytes_left_by(round), 0);
}

#[test]
fn a_script_reaches_its_memory_limit_before_the_arena_is_full() {
    let mode = "local kept = {} return { on_frame = function() kept[#kept + 1] = ('x'):rep(40e6) end }";
    let (_home, library) = library_of(&[("m.lua", mode)]);
    let mut round = Rewindable::start(&Setup::new("m", 1), &library).unwrap();
    let error = (0..20).find_map(|_| round.step(&[]).err()).unwrap();
    assert_eq!((&*error.message, round.arena.is_poisoned()), (crate::lua::OUT_OF_MEMORY, false));
    assert_eq!(error.kind, crate::lua::ScriptErrorKind::OutOfMemory);
}

#[test]
fn a_panic_leaves_no_memory_allocated_in_the_arena() {
    let arena = Arena::new(1);
    let panics: [fn(); 2] = [|| panic!("in {}", "side".to_owned()), || panic::panic_any("in side".to_owned())];
    for body in panics {
        // SAFETY: the closures keep no memory.
        let payload = panic::catch_unwind(AssertUnwindSafe(|| unsafe { arena.enter(body) })).unwrap_err();
        assert_eq!(payload.downcast_ref::<String>().unwrap(), "in side");
        assert_eq!((arena.live_bytes(), arena.is_poisoned()), (0, true));
    }
}
