use crate::cli::arena::rating::{ELO_PER_LOGIT, expected, ratings};
use crate::cli::arena::results::{ArenaOutcome, ArenaResults};
use crate::engine::Random;

fn rounded(bots: usize, seeds: &str, times: usize) -> Vec<[i64; 2]> {
    let ratings = ratings(&ArenaResults::of(bots, seeds, times));
    ratings.iter().map(|rating| [rating.elo, rating.margin].map(|points| points.round() as i64)).collect()
}

#[test]
fn two_bots_are_as_far_apart_as_their_odds_say() {
    // 400 log10(1500.5 / 500.5), whether the points come from wins or draws. Timeouts do not count.
    assert_eq!([rounded(2, "11 01", 500)[1][0], rounded(2, "11 == ..", 500)[1][0]], [191, 191]);
    assert_eq!(rounded(2, "11 01", 500)[0], [0, 0]);
}

#[test]
fn games_that_end_alike_widen_the_error_bars() {
    // 1.96 * 173.7 / sqrt(n / 4), for 200 games and for 100.
    assert_eq!([rounded(2, "00 01 10 11", 25)[1], rounded(2, "00 00 11 11", 25)[1]], [[0, 48], [0, 68]]);
}

#[test]
fn a_bot_that_never_loses_has_a_finite_rating_and_a_wide_error_bar() {
    assert_eq!(rounded(2, "11", 100)[1], [1041, 483]);
    let ladder = rounded(4, "11 22 33 22 33 33", 20_000);
    assert!(ladder.windows(2).all(|two| (1000..3000).contains(&(two[1][0] - two[0][0]))), "{ladder:?}");
    assert_eq!(rounded(2, "..", 100)[1], [0, 681]);
}

#[test]
fn error_bars_contain_the_true_rating_19_times_in_20_when_a_seed_decides_all_its_games() {
    let strengths = [0.0, 0.5, -1.0];
    let mut random = Random::new(1, 0);
    let mut holds_truth = || {
        let mut results = ArenaResults::new(3);
        for _ in 0..100 {
            let luck = random.below(10_000) as f64 / 10_000.0;
            for pair in results.pairs.clone() {
                let winner = if luck < expected(&pair, &strengths) { pair.bots[0] } else { pair.bots[1] };
                for _ in 0..2 {
                    results.add(&ArenaOutcome::Won(winner));
                }
            }
        }
        let last = ratings(&results)[2];
        (last.elo - ELO_PER_LOGIT * strengths[2]).abs() <= last.margin
    };
    let held = (0..1000).filter(|_| holds_truth()).count();
    assert!((925..=975).contains(&held), "{held}");
}
