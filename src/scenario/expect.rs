//! `expect`, `expect_near` and `expect_error`.

use mlua::{Lua, MultiValue, Value};

use super::difference::difference;
use crate::lua::{Sandbox, fail};
use crate::script::args;

pub fn expect(lua: &Lua, arguments: MultiValue) -> mlua::Result<()> {
    let (Some(actual), Some(expected)) = (arguments.front(), arguments.get(1)) else {
        return Err(fail("expect takes two values: expect(actual, expected)"));
    };
    let Some(difference) = difference(lua, actual, expected)? else { return Ok(()) };
    Err(failure(arguments.get(2), difference))
}

fn failure(note: Option<&Value>, difference: String) -> mlua::Error {
    match note.and_then(|note| args::text(note, "", 1000).ok()) {
        Some(note) => fail(format!("{note}: {difference}")),
        None => fail(difference),
    }
}

pub fn expect_near(lua: &Lua, (actual, expected, tolerance, note): (Value, Value, Value, Value)) -> mlua::Result<()> {
    Sandbox::charge(lua, 20)?;
    let wanted = args::number(&expected, "expect_near's second argument, the expected value,")?;
    let allowed = args::number(&tolerance, "").ok().filter(|&tolerance| tolerance >= 0.0);
    let allowed = allowed.ok_or_else(|| args::wrong("expect_near's tolerance", "a number, 0 or more", &tolerance))?;
    if args::number(&actual, "").is_ok_and(|found| (found - wanted).abs() <= allowed) {
        return Ok(());
    }
    let [actual, expected, tolerance] = [actual, expected, tolerance].map(|value| args::describe(&value));
    Err(failure(Some(&note), format!("expected {expected}, give or take {tolerance}, got {actual}")))
}

/// Runs a function that must fail with a message that contains some text, and returns the message.
pub fn expect_error(lua: &Lua, (body, wanted): (Value, Value)) -> mlua::Result<String> {
    Sandbox::charge(lua, 500)?;
    let body = args::function(&body, "expect_error's first argument")?;
    let wanted = args::text(&wanted, "expect_error's second argument, a part of the message,", 1000)?;
    let Err(error) = body.call::<()>(()) else {
        return Err(fail(format!("expected an error with {wanted:?} in it, but nothing failed")));
    };
    let message = Sandbox::of(lua).caught_text(&error);
    if message.contains(&wanted) {
        Ok(message)
    } else {
        Err(fail(format!("expected an error with {wanted:?} in it, got: {message}")))
    }
}
