use std::time::Duration;

use crate::app::ui::wording::{ago, ordinal, ranked_result};
use crate::replay::Summary;

#[test]
fn ranks_ages_and_times() {
    assert_eq!([1, 2, 3, 4, 10].map(ordinal), ["1st", "2nd", "3rd", "4th", "10th"]);
    assert_eq!([59, 60, 7200].map(Duration::from_secs).map(ago), ["Just now", "1 minute ago", "2 hours ago"]);
    let summary = Summary { rank_by_time: true, frames: 4050, ..crate::replay::sample_replay(1).summary };
    assert_eq!(ranked_result(&summary), "1:07.5");
}
