//! `expect` and `expect_error`.

use mlua::{Lua, MultiValue, Value};

use super::difference::difference;
use crate::lua::{Sandbox, fail};
use crate::script::args;

pub fn expect(lua: &Lua, arguments: MultiValue) -> mlua::Result<()> {
    let (Some(actual), Some(expected)) = (arguments.front(), arguments.get(1)) else {
        return Err(fail("expect takes two values: expect(actual, expected)"));
    };
    let Some(difference) = difference(lua, actual, expected)? else { return Ok(()) };
    match arguments.get(2).and_then(|note| args::text(note, "", 1000).ok()) {
        Some(note) => Err(fail(format!("{note}: {difference}"))),
        None => Err(fail(difference)),
    }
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
