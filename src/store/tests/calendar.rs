use std::time::Duration;

use time::{OffsetDateTime, UtcOffset};

use crate::store::calendar::{date_at, time_to_midnight_at};

fn utc(text: &str) -> OffsetDateTime {
    humantime::parse_rfc3339(text).unwrap().into()
}

fn hours(count: i8) -> UtcOffset {
    UtcOffset::from_hms(count, 0, 0).unwrap()
}

#[test]
fn a_morning_and_the_next_evening_in_los_angeles_are_two_days_in_a_row() {
    let dates = ["2027-01-05T18:00:00Z", "2027-01-07T03:00:00Z"].map(|time| date_at(utc(time), |_| hours(-8)));
    assert_eq!(dates, ["2027-01-05", "2027-01-06"]);
    assert_eq!(date_at(utc("2026-12-31T11:00:00Z"), |_| hours(14)), "2027-01-01");
}

#[test]
fn the_time_to_midnight_allows_for_the_start_of_summer_time() {
    let zone = |moment| hours(if moment < utc("2027-03-14T10:00:00Z") { -8 } else { -7 });
    assert_eq!(time_to_midnight_at(utc("2027-03-13T09:00:00Z"), zone), Duration::from_hours(23));
    assert_eq!(time_to_midnight_at(utc("2027-03-14T09:00:00Z"), zone), Duration::from_hours(22));
}
