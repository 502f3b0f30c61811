//! Steps an option's value with Left and Right.

use super::menu::cycle;
use crate::script::{OptionKind, OptionValue};

/// A number stops at its bounds, and takes larger steps in a wide range. Text does not change.
pub fn stepped(kind: &OptionKind, value: &OptionValue, by: i32) -> OptionValue {
    match (kind, value) {
        (&OptionKind::Whole { min, max }, &OptionValue::Whole(whole)) => {
            let is_bounded = min > i64::MIN && max < i64::MAX;
            let span = if is_bounded { max.checked_sub(min).unwrap_or(0) } else { 0 };
            let step = 10_i64.pow(span.max(1).ilog10().saturating_sub(2));
            OptionValue::Whole(whole.saturating_add(step * i64::from(by)).clamp(min, max))
        }
        (&OptionKind::Number { min, max }, &OptionValue::Number(number)) => {
            let span = if min > f64::MIN && max < f64::MAX { max - min } else { 1.0 };
            let moved = number + 10_f64.powf(span.log10().floor() - 1.0) * f64::from(by);
            // Rounded, so that three tenths read 0.3.
            let rounded = format!("{moved:.12}").parse().unwrap_or(moved) + 0.0;
            OptionValue::Number(rounded.clamp(min, max))
        }
        (OptionKind::Choice(choices), _) => cycle(choices, value, by),
        (_, &OptionValue::Switch(on)) => OptionValue::Switch(!on),
        _ => value.clone(),
    }
}
