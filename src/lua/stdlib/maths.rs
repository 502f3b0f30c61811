//! Random numbers from the game's streams, and maths that gives the same bits on every platform.

use std::ffi::CStr;

use crate::lua::natives::Native;
use crate::lua::stack::Stack;

pub const MATH: &[(&CStr, Native)] = &[
    (c"random", random),
    (c"randomseed", |stack| unsafe {
        stack.raise("scripts do not have math.randomseed: the game seeds math.random, so that replays match")
    }),
    (c"sin", |stack| unsafe { apply(stack, libm::sin) }),
    (c"cos", |stack| unsafe { apply(stack, libm::cos) }),
    (c"tan", |stack| unsafe { apply(stack, libm::tan) }),
    (c"asin", |stack| unsafe { apply(stack, libm::asin) }),
    (c"acos", |stack| unsafe { apply(stack, libm::acos) }),
    (c"exp", |stack| unsafe { apply(stack, libm::exp) }),
    (c"atan", |stack| unsafe { apply(stack, |y| libm::atan2(y, second_number(stack).unwrap_or(1.0))) }),
    (c"log", |stack| unsafe { apply(stack, |x| logarithm(x, second_number(stack))) }),
];

const FUNCTION_COST: usize = 10;

unsafe fn apply(stack: Stack, function: impl FnOnce(f64) -> f64) -> i32 {
    stack.charge(FUNCTION_COST);
    stack.push_number(function(stack.check_number(1)));
    1
}

unsafe fn second_number(stack: Stack) -> Option<f64> {
    if stack.is_absent(2) { None } else { Some(stack.check_number(2)) }
}

fn logarithm(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

unsafe fn random(stack: Stack) -> i32 {
    let (low, high) = match stack.top() {
        0 => {
            stack.push_number(draw(stack, |random| random.unit()));
            return 1;
        }
        1 if stack.check_integer(1) == 0 => (i64::MIN, i64::MAX),
        1 => (1, stack.check_integer(1)),
        2 => (stack.check_integer(1), stack.check_integer(2)),
        _ => stack.raise("wrong number of arguments to 'random'"),
    };
    stack.check_argument(low <= high, stack.top(), c"interval is empty");
    let offset = draw(stack, |random| random.below(high.abs_diff(low).wrapping_add(1)));
    stack.push_integer(low.wrapping_add_unsigned(offset));
    1
}

unsafe fn draw<T: Copy>(stack: Stack, take: impl FnOnce(&mut crate::engine::Random) -> T + Copy) -> T {
    stack.charge(2);
    stack.meter().used_random.set(true);
    let drawn =
        stack.meter().stream.borrow().as_ref().and_then(|stream| Some(take(&mut *stream.try_borrow_mut().ok()?)));
    drawn.unwrap_or_else(|| stack.raise("math.random is not available here"))
}
