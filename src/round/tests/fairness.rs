//! No seat in `versus` has an advantage.

use super::*;
use crate::engine::{Buttons, Event, Random};

/// Runs of two in a tiny bottle make random play send garbage, clear and top out, all within a short match.
const EAGER: &str = "return { extends = 'versus', rules = { run = 2, width = 4, height = 6 } }";

/// How a seat's game went.
#[derive(Clone, Debug, PartialEq)]
struct Story {
    status: Status,
    digest: u64,
    garbage: usize,
}

/// Plays a match in which each seat presses the random buttons that its number in `hands` stands for.
fn play(rules: &str, seed: u32, hands: &[u64]) -> Vec<Story> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("eager.lua");
    std::fs::write(&path, EAGER).unwrap();
    let mut setup = Setup::new(path.to_str().unwrap(), seed);
    setup.players = vec![Player::Human; hands.len()];
    setup.settings = [&format!("rules={rules}"), "level=0"].map(|setting| setting.parse().unwrap()).into();
    let mut round = Round::start(&setup, &Library::default()).unwrap();
    let mut randoms: Vec<_> = hands.iter().map(|&hand| Random::new(seed, 100 + hand)).collect();
    let mut seen = vec![(Digest::default(), 0); hands.len()];
    while !round.over() && round.frame() < 30_000 {
        let press = |random: &mut Random| Buttons((random.next_u64() & random.next_u64()) as u32 & 0x7f).into();
        round.step(&randoms.iter_mut().map(press).collect::<Vec<_>>()).unwrap();
        for (game, (digest, garbage)) in round.games().iter().zip(&mut seen) {
            game.add_to(digest);
            *garbage += game.events.iter().filter(|event| matches!(event, Event::Garbage(_))).count();
        }
    }
    let story = |(seat, (digest, garbage)): (usize, &(Digest, usize))| Story {
        status: round.status(seat),
        digest: digest.value(),
        garbage: *garbage,
    };
    seen.iter().enumerate().map(story).collect()
}

#[test]
fn seats_that_press_the_same_buttons_stay_alike_on_every_frame_and_draw() {
    for (rules, seats) in [("modern", 2), ("modern", 4), ("console", 2), ("console", 3)] {
        let stories = play(rules, 1, &vec![0; seats]);
        assert_eq!(stories, vec![stories[0].clone(); seats]);
        assert_eq!(stories[0].status, Status::Draw);
        assert!(stories[0].garbage > 0);
    }
}

#[test]
fn players_who_move_one_seat_along_have_the_same_games() {
    for (seed, (rules, seats)) in (1..).zip([("modern", 2), ("modern", 3), ("modern", 4), ("console", 2)]) {
        let mut hands: Vec<u64> = (0..seats).collect();
        let mut stories = play(rules, seed, &hands);
        assert!(stories.iter().any(|story| story.status == Status::Won));
        assert!(stories.iter().any(|story| story.garbage > 0));
        for _ in 1..seats {
            hands.rotate_left(1);
            stories.rotate_left(1);
            assert_eq!(play(rules, seed, &hands), stories);
        }
    }
}
