//! A restored round continues as if the frames after the snapshot had never been played.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn wrong_frames_and_a_restore_change_no_hash(seed: u32) {
        let (_home, library) = library_of(&[("stateful.lua", STATEFUL), ("late.lua", LATE_MODULE)]);
        for setup in setups(seed) {
            let mut plain = Round::start(&setup, &library).unwrap();
            let mut rewound = Rewindable::start(&setup, &library).unwrap();
            let mut right = Random::new(seed, 1);
            let mut wrong = Random::new(seed, 2);
            let mut snapshot = None;
            let mut has_diverged = false;
            for _ in 0..60 {
                let saved = rewound.save(snapshot.as_ref()).unwrap();
                let frames = 1 + wrong.below(20);
                play(&mut rewound, &mut wrong, frames);
                has_diverged |= rewound.hash() != plain.hash();
                rewound.restore(snapshot.insert(saved));
                for _ in 0..=right.below(12) {
                    let inputs = random_inputs(&mut right);
                    prop_assert_eq!((plain.step(&inputs), rewound.step(&inputs)), (Ok(()), Ok(())));
                    prop_assert_eq!(rewound.hash(), plain.hash(), "{}, frame {}", setup.mode, plain.frame());
                }
            }
            prop_assert!(has_diverged, "{}", setup.mode);
            prop_assert_eq!(rewound.round().input_log(), plain.input_log());
            prop_assert_eq!(rewound.round().bundle(), plain.bundle());
            let late = plain.bundle().scripts.iter().any(|script| script.name == "late.lua");
            prop_assert_eq!(late, setup.mode == "stateful");
        }
    }
}

#[test]
fn snapshots_are_restored_in_any_order_while_the_heap_grows_and_shrinks() {
    let mode = "local kept = {} return { extends = 'default', on_frame = function(game)
        if game.frame % 10 == 0 then kept = {} end
        kept[#kept + 1] = ('x'):rep(math.random(900000))
        game.score = game.score + #kept[math.random(#kept)]
    end }";
    let (_home, library) = library_of(&[("m.lua", mode)]);
    let mut round = Rewindable::start(&Setup::new("m", 1), &library).unwrap();
    let mut history: Vec<(Snapshot, u64)> = Vec::new();
    let mut largest = 0;
    for _ in 0..40 {
        let snapshot = round.save(history.last().map(|(latest, _)| latest)).unwrap();
        round.step(&[]).unwrap();
        history.push((snapshot, round.hash()));
        largest = largest.max(round.size());
    }
    assert!(largest > 4 << 20);
    for (snapshot, next_hash) in (0..40).map(|turn| &history[turn * 17 % 40]) {
        round.restore(snapshot);
        round.step(&[]).unwrap();
        assert_eq!(round.hash(), *next_hash);
    }
}

#[test]
fn a_snapshot_shares_what_has_not_changed() {
    let mut round = Rewindable::start(&Setup::new("default", 1), &Library::default()).unwrap();
    let first = round.save(None).unwrap();
    assert!(first.own_bytes() > round.size());
    round.step(&[]).unwrap();
    let second = round.save(Some(&first)).unwrap();
    assert!(second.own_bytes() < round.size() / 4);
    drop(first);
    assert!(second.own_bytes() > round.size());
}

#[test]
#[should_panic = "only by the round that saved it"]
fn another_rounds_snapshot_is_refused() {
    let start = || Rewindable::start(&Setup::new("default", 1), &Library::default()).unwrap();
    let snapshot = start().save(None).unwrap();
    start().restore(&snapshot);
}

#[test]
fn a_zipped_pack_that_is_loaded_between_restores_is_never_left_open() {
    let late = "return { extends = 'default', on_frame = function(game) require('modes.helper').on_frame(game) end }";
    let (home, library) = library_of(&[("late.lua", late)]);
    let source = TempDir::new().unwrap();
    let init = "return { on_frame = function(game) game.score = require('part' .. game.frame % 2) end }";
    let files = [("init.lua", init), ("part0.lua", "return 10"), ("part1.lua", "return 11")];
    for (name, text) in files {
        fs::write(source.path().join(name), text).unwrap();
    }
    let zipped = Pack::Folder(source.path().into()).zip(&files.map(|(name, _)| name.into())).unwrap();
    let zip = home.path().canonicalize().unwrap().join("helper.zip");
    fs::write(&zip, zipped.bytes).unwrap();
    // Only Linux lists its descriptors there.
    let times_open = || {
        let descriptors = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
        descriptors.filter(|it| fs::read_link(it.path()).is_ok_and(|target| target == zip)).count()
    };

    for mode in ["late", "helper"] {
        let mut round = Rewindable::start(&Setup::new(mode, 1), &library).unwrap();
        let before = round.save(None).unwrap();
        round.step(&[]).unwrap();
        let between = round.save(None).unwrap();
        for _ in 0..3 {
            round.restore(&before);
            round.step(&[]).unwrap();
            assert_eq!((round.score(0), times_open()), (11, 0), "{mode}");
            round.restore(&between);
            round.step(&[]).unwrap();
            assert_eq!((round.score(0), times_open()), (10, 0), "{mode}");
        }
    }
}
