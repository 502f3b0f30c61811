//! What a frame does with the inputs that it is given.

use super::*;
use crate::script::Setting;

#[test]
fn recorded_inputs_replay_to_the_same_hash_at_every_number_of_seats() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.lua");
    std::fs::write(&path, "return { extends = 'default', rules = { max_players = 4 } }").unwrap();
    for seats in 1..=MAX_SEATS {
        let mut setup = Setup::new(path.to_str().unwrap(), 7);
        setup.players = vec![Player::Human; seats];
        setup.record = true;
        setup.settings = vec!["level=3".parse::<Setting>().unwrap()];
        let start = || Round::start(&setup, &Library::default()).unwrap();
        let mut played = start();
        let mut replayed = start();
        let mut other = start();
        mash(&mut played, 1, 900);
        mash(&mut other, 2, 900);

        let input_log = played.input_log().unwrap();
        let mut tracks: Vec<_> = (0..seats).map(|seat| input_log.inputs(seat)).collect();
        for _ in 0..played.frame() {
            replayed.step(&tracks.iter_mut().map(|track| track.next().unwrap()).collect::<Vec<_>>()).unwrap();
        }
        assert!(played.game(0).capsules() > 3);
        assert_eq!((replayed.hash(), replayed.input_log()), (played.hash(), played.input_log()));
        assert_ne!(other.hash(), played.hash());
    }
}

#[test]
fn a_hook_that_does_nothing_plays_like_one_that_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let idle_hooks = "on_turn = function() end, on_lock = function() end, on_settle = function() end";
    let no_delays = "land_delay = 0, match_delay = 0, settle_delay = 0, spawn_delay = 0, control_delay = 0";
    for (seed, (parent, rules)) in (1..).zip([("default", ""), ("classic", ""), ("default", no_delays)]) {
        let mut rounds = [("without_hooks.lua", ""), ("with_hooks.lua", idle_hooks)].map(|(name, hooks)| {
            let path = folder.path().join(name);
            let mode = format!("return {{ extends = '{parent}', rules = {{ max_players = 2, {rules} }}, {hooks} }}");
            std::fs::write(&path, mode).unwrap();
            let setup = Setup { players: vec![Player::Human; 2], ..Setup::new(path.to_str().unwrap(), seed) };
            Round::start(&setup, &Library::default()).unwrap()
        });
        let mut on_lock_ran = [false; 2];
        while !rounds[0].over() {
            for (round, has_run) in rounds.iter_mut().zip(&mut on_lock_ran) {
                mash(round, round.frame(), 1);
                *has_run |= round.recent_hooks().iter().any(|call| call.hook == "on_lock");
            }
            let [without_hooks, with_hooks] = rounds.each_ref().map(|round| {
                (round.hash(), round.over(), round.games().iter().map(|game| game.events.clone()).collect::<Vec<_>>())
            });
            assert_eq!(without_hooks, with_hooks, "{parent} {rules}, frame {}", rounds[0].frame());
        }
        assert_eq!(on_lock_ran, [false, true]);
    }
}

#[test]
fn a_seat_with_no_input_is_recorded_as_pressing_nothing() {
    let setup = Setup { players: vec![Player::Human; 2], record: true, ..Setup::new("versus", 1) };
    let mut round = Round::start(&setup, &Library::default()).unwrap();
    let left = Input::from(Buttons::LEFT);
    round.step(&[left]).unwrap();
    round.step(&[]).unwrap();
    assert_eq!(
        round.input_log().unwrap().tracks,
        [vec![(left, 1), (Input::default(), 1)], vec![(Input::default(), 2)]]
    );
}
