use crate::cli::batch::statistics::{Histogram, wilson_interval};

fn median(values: impl IntoIterator<Item = i64>) -> Option<f64> {
    let mut histogram = Histogram::default();
    for value in values {
        histogram.add(value);
    }
    assert!(histogram.counts.len() <= Histogram::MAX_VALUES);
    histogram.median()
}

#[test]
fn medians_are_exact_until_there_are_very_many_values() {
    assert_eq!([median([]), median([9, -1, 3]), median([1, 1, 4, 9])], [None, Some(3.0), Some(2.5)]);
    assert_eq!(median(0..=200_000), Some(100_000.0));
}

#[test]
fn intervals_are_the_textbook_ones() {
    let percent = |(low, high): (f64, f64)| format!("{:.1} {:.1}", 100.0 * low, 100.0 * high);
    assert_eq!(percent(wilson_interval(50.0, 100.0)), "40.4 59.6");
    assert_eq!(percent(wilson_interval(10.0, 10.0)), "72.2 100.0");
}
