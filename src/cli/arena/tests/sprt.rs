use crate::cli::arena::sprt::{Sprt, Verdict};
use crate::engine::Random;

/// Returns how many of 200 tests for 60 Elo say "stronger", and the mean number of seeds.
fn simulate(true_elo: f64, twin_games: bool) -> (usize, usize) {
    let chance = 1.0 / (1.0 + 10_f64.powf(-true_elo / 400.0));
    let mut random = Random::new(1, 0);
    let mut stronger = 0;
    let mut seeds = 0;
    for _ in 0..200 {
        let mut test = Sprt::new(60);
        while test.verdict == Verdict::Undecided {
            let first = random.unit() < chance;
            let second = if twin_games { first } else { random.unit() < chance };
            test.add_seed(2 * (usize::from(first) + usize::from(second)));
            seeds += 1;
        }
        stronger += usize::from(test.verdict == Verdict::Stronger);
    }
    (stronger, seeds / 200)
}

#[test]
fn each_wrong_verdict_comes_about_one_time_in_twenty_even_if_a_seed_plays_the_same_game_twice() {
    for twin_games in [false, true] {
        assert!((2..=18).contains(&simulate(0.0, twin_games).0));
        assert!((182..=198).contains(&simulate(60.0, twin_games).0));
    }
}

#[test]
fn a_clear_difference_is_decided_sooner() {
    assert!(3 * simulate(400.0, false).1 < simulate(60.0, false).1);
    assert_eq!(simulate(-400.0, false).0, 0);
}
