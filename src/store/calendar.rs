//! The player's local date. It comes from the system's time zone, which in a browser is the browser's.

use std::time::{Duration, SystemTime};

use time::{OffsetDateTime, UtcOffset};

#[cfg(test)]
thread_local! {
    /// Tests move the date with this.
    pub static DAYS_AHEAD: std::cell::Cell<i64> = const { std::cell::Cell::new(0) };
}

fn now() -> OffsetDateTime {
    let now = OffsetDateTime::from(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    #[cfg(test)]
    let now = now + time::Duration::days(DAYS_AHEAD.get());
    now
}

fn local_offset(moment: OffsetDateTime) -> UtcOffset {
    UtcOffset::local_offset_at(moment).unwrap_or(UtcOffset::UTC)
}

/// The local date, in the form `2000-01-31`.
pub fn today() -> String {
    date_at(now(), local_offset)
}

/// Counted from 1970.
pub fn now_in_seconds() -> u64 {
    now().unix_timestamp() as u64
}

/// The local date at a time in seconds from 1970.
pub(super) fn local_date(seconds: u64) -> String {
    // A later time can only come from an edited file, and may have no local date.
    let seconds = i64::from(u32::try_from(seconds).unwrap_or(u32::MAX));
    date_at(OffsetDateTime::from_unix_timestamp(seconds).unwrap_or(OffsetDateTime::UNIX_EPOCH), local_offset)
}

/// The time until [`today`] changes.
pub fn time_to_midnight() -> Duration {
    time_to_midnight_at(now(), local_offset)
}

pub(super) fn date_at(moment: OffsetDateTime, zone: impl Fn(OffsetDateTime) -> UtcOffset) -> String {
    moment.to_offset(zone(moment)).date().to_string()
}

pub(super) fn time_to_midnight_at(moment: OffsetDateTime, zone: impl Fn(OffsetDateTime) -> UtcOffset) -> Duration {
    let local = moment.to_offset(zone(moment));
    let midnight = local.replace_time(time::Time::MIDNIGHT).saturating_add(time::Duration::DAY);
    // Summer time may begin or end before midnight comes.
    let midnight = midnight.replace_offset(zone(midnight));
    (midnight - moment).try_into().unwrap_or_default()
}
