use crate::cli::arena::results::ArenaResults;
use crate::cli::batch::wilson_interval;

#[test]
fn games_that_end_alike_count_as_one() {
    let interval = |seeds| ArenaResults::of(2, seeds, 25).pairs[0].win_interval(0);
    assert_eq!(interval("00 01 10 11"), wilson_interval(100.0, 200.0));
    assert_eq!(interval("00 00 11 11"), wilson_interval(50.0, 100.0));
    assert_eq!(interval("00 00 00 00"), wilson_interval(100.0, 100.0));
}
