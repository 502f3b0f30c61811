//! No seat in `versus` has an advantage.

use super::*;
use crate::engine::{Buttons, Event, Random};

/// Runs of two in a tiny bottle make random play send garbage, clear and top out, all within a short match.
const QUICK_VERSUS: &str = "return { extends = 'versus', rules = { run = 2, width = 4, height = 6 } }";

#[derive(Clone, Debug, PartialEq)]
struct SeatOutcome {
    status: Status,
    digest: u64,
    garbage: usize,
}

/// Plays a match in which each seat presses random buttons. Seats with the same number in `streams` press the same.
fn play(rules: &str, seed: u32, streams: &[u64]) -> Vec<SeatOutcome> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quick.lua");
    std::fs::write(&path, QUICK_VERSUS).unwrap();
    let mut setup = Setup::new(path.to_str().unwrap(), seed);
    setup.players = vec![Player::Human; streams.len()];
    setup.settings = [&format!("rules={rules}"), "level=0"].map(|setting| setting.parse().unwrap()).into();
    let mut round = Round::start(&setup, &Library::default()).unwrap();
    let mut randoms: Vec<_> = streams.iter().map(|&stream| Random::new(seed, 100 + stream)).collect();
    let mut seen = vec![(Digest::default(), 0); streams.len()];
    while !round.over() && round.frame() < 30_000 {
        let press = |random: &mut Random| Buttons((random.next_u64() & random.next_u64()) as u32 & 0x7f).into();
        round.step(&randoms.iter_mut().map(press).collect::<Vec<_>>()).unwrap();
        for (game, (digest, garbage)) in round.games().iter().zip(&mut seen) {
            game.add_to(digest);
            *garbage += game.events.iter().filter(|event| matches!(event, Event::Garbage(_))).count();
        }
    }
    let result = |(seat, (digest, garbage)): (usize, &(Digest, usize))| SeatOutcome {
        status: round.status(seat),
        digest: digest.value(),
        garbage: *garbage,
    };
    seen.iter().enumerate().map(result).collect()
}

#[test]
fn seats_that_press_the_same_buttons_stay_equal_on_every_frame_and_draw() {
    for (rules, seats) in [("modern", 2), ("modern", 4), ("console", 2), ("console", 3)] {
        let results = play(rules, 1, &vec![0; seats]);
        assert_eq!(results, vec![results[0].clone(); seats]);
        assert_eq!(results[0].status, Status::Draw);
        assert!(results[0].garbage > 0);
    }
}

#[test]
fn players_who_move_one_seat_along_have_the_same_games() {
    for (seed, (rules, seats)) in (1..).zip([("modern", 2), ("modern", 3), ("modern", 4), ("console", 2)]) {
        let mut streams: Vec<u64> = (0..seats).collect();
        let mut results = play(rules, seed, &streams);
        assert!(results.iter().any(|result| result.status == Status::Won));
        assert!(results.iter().any(|result| result.garbage > 0));
        for _ in 1..seats {
            streams.rotate_left(1);
            results.rotate_left(1);
            assert_eq!(play(rules, seed, &streams), results);
        }
    }
}
