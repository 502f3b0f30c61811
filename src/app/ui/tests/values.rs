use crate::app::ui::values::stepped;
use crate::script::{OptionKind, OptionValue};

#[test]
fn numbers_step_by_round_amounts_and_stop_at_their_bounds() {
    let whole = |min, max, from, by| stepped(&OptionKind::Whole { min, max }, &OptionValue::Whole(from), by);
    let wholes = [whole(0, 999, 0, 1), whole(0, 9000, 500, -1), whole(0, 24, 24, 1), whole(1, i64::MAX, 1, 1)];
    assert_eq!(wholes, [1, 490, 24, 2].map(OptionValue::Whole));
    assert_eq!(whole(i64::MIN, i64::MAX, i64::MAX, 1), OptionValue::Whole(i64::MAX));
    let number = |min, max, from, by| stepped(&OptionKind::Number { min, max }, &OptionValue::Number(from), by);
    let numbers = [number(0., 1., 0.2, 1), number(f64::MIN, f64::MAX, 0.1, -1), number(2., 2., 2., 1)];
    assert_eq!(numbers.map(|number| number.to_string()), ["0.3", "0", "2"]);
}
