//! Reads the values that scripts pass, with messages that say what was wanted and what came.

use std::ops::RangeInclusive;

use mlua::{Function, Lua, Table, Value};

use crate::engine::Color;
use crate::lua::{Held, Sandbox, fail, proxy, suggest};

/// Describes a value for a message. It never shows an address, which would differ between runs.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".to_string(),
        Value::Boolean(on) => on.to_string(),
        Value::Integer(whole) => whole.to_string(),
        Value::Number(number) if number.is_nan() => "NaN".to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) => {
            let bytes = text.as_bytes();
            let more = if bytes.len() > 40 { "..." } else { "" };
            format!("{:?}{more}", String::from_utf8_lossy(&bytes[..bytes.len().min(40)]))
        }
        Value::Table(_) => "a table".to_string(),
        Value::Function(_) => "a function".to_string(),
        Value::Thread(_) => "a coroutine".to_string(),
        _ => "another kind of object".to_string(),
    }
}

pub fn wrong(what: &str, wanted: &str, value: &Value) -> mlua::Error {
    fail(format!("{what} must be {wanted}, not {}", describe(value)))
}

pub fn optional<T>(value: &Value, read: impl FnOnce(&Value) -> mlua::Result<T>) -> mlua::Result<Option<T>> {
    if value.is_nil() { Ok(None) } else { read(value).map(Some) }
}

/// A float with no fraction counts, since `/` always gives a float.
#[inline]
fn as_integer(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(whole) => Some(whole),
        Value::Number(number) => (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64),
        _ => None,
    }
}

#[inline]
pub fn integer(value: &Value, what: &str) -> mlua::Result<i64> {
    as_integer(value).ok_or_else(|| wrong(what, "a whole number", value))
}

#[inline]
pub fn whole(value: &Value, what: &str, range: RangeInclusive<i32>) -> mlua::Result<i32> {
    let within = as_integer(value).and_then(|whole| i32::try_from(whole).ok()).filter(|whole| range.contains(whole));
    within.ok_or_else(|| wrong(what, &format!("a whole number from {} to {}", range.start(), range.end()), value))
}

/// Reads a cell's position. A position far outside the bottle is clamped, and is still outside.
#[inline]
pub fn position(x: &Value, y: &Value) -> mlua::Result<(i32, i32)> {
    Ok((integer(x, "x")?.clamp(-1000, 1000) as i32, integer(y, "y")?.clamp(-1000, 1000) as i32))
}

/// A position that must be inside a field of this size.
pub fn inside(x: &Value, y: &Value, (width, height): (i32, i32)) -> mlua::Result<(i32, i32)> {
    Ok((whole(x, "x", 1..=width)?, whole(y, "y", 1..=height)?))
}

pub fn number(value: &Value, what: &str) -> mlua::Result<f64> {
    match *value {
        Value::Integer(whole) => Ok(whole as f64),
        Value::Number(number) if number.is_finite() => Ok(number),
        _ => Err(wrong(what, "a finite number", value)),
    }
}

pub fn boolean(value: &Value, what: &str) -> mlua::Result<bool> {
    value.as_boolean().ok_or_else(|| wrong(what, "true or false", value))
}

pub fn function(value: &Value, what: &str) -> mlua::Result<Function> {
    value.as_function().cloned().ok_or_else(|| wrong(what, "a function", value))
}

/// Text of at most `most` characters. Bytes that are not UTF-8 become replacement characters.
pub fn text(value: &Value, what: &str, most: usize) -> mlua::Result<String> {
    let bytes = value.as_string().ok_or_else(|| wrong(what, "text", value))?.as_bytes();
    let text = (bytes.len() <= most * 4).then(|| String::from_utf8_lossy(&bytes).into_owned());
    text.filter(|text| text.chars().count() <= most)
        .ok_or_else(|| fail(format!("{what} is too long: the limit is {most} characters")))
}

pub fn short_text(value: &Value, what: &str) -> mlua::Result<String> {
    text(value, what, 255)
}

/// Reads one of a list of names.
pub fn name_among(value: &Value, kind: &str, names: &[&'static str]) -> mlua::Result<&'static str> {
    let name = short_text(value, &format!("the {kind}"))?;
    let found = names.iter().find(|known| **known == name).copied();
    found.ok_or_else(|| fail(suggest::unknown(kind, &name, names.iter().copied())))
}

/// Colour letters and stones, such as `"RY#"`.
pub fn garbage(value: &Value, what: &str) -> mlua::Result<Vec<Color>> {
    let colors: Option<_> = text(value, what, 64)?.chars().map(Color::from_letter_or_stone).collect();
    colors.ok_or_else(|| wrong(what, "colour letters (Y R B G P W), and # for a stone", value))
}

pub fn object<T: 'static>(value: &Value) -> Option<Held<T>> {
    Held::of(value.as_userdata()?)
}

pub fn table(value: &Value, what: &str) -> mlua::Result<Table> {
    proxy::contents(value.as_table().ok_or_else(|| wrong(what, "a table", value))?)
}

/// A list of at most `most` items, with no gaps or other keys.
pub fn list<T>(
    value: &Value,
    what: &str,
    most: usize,
    mut read: impl FnMut(&Value) -> mlua::Result<T>,
) -> mlua::Result<Vec<T>> {
    let table = proxy::contents(value.as_table().ok_or_else(|| wrong(what, "a list", value))?)?;
    let entries = table.pairs::<Value, Value>().take(most + 1).count();
    if entries > most {
        return Err(fail(format!("{what} is too long: the limit is {most} items")));
    }
    let item = |index| match table.raw_get(index)? {
        Value::Nil => Err(fail(format!("{what} must be a list such as {{ a, b }}, with no gaps or named fields"))),
        item => read(&item),
    };
    (1..=entries).map(item).collect()
}

/// A table's fields, in the order of their names.
pub fn named_fields(table: &Table, what: &str) -> mlua::Result<Vec<(String, Value)>> {
    if table.pairs::<Value, Value>().nth(1000).is_some() {
        return Err(fail(format!("too many entries for {what}")));
    }
    let named = |(key, value): (Value, Value)| match key {
        Value::String(_) => Ok((short_text(&key, "a name")?, value)),
        _ => {
            Err(fail(format!("{what} needs a name, as in {{ name = value }}, but one has the key {}", describe(&key))))
        }
    };
    crate::lua::sorted_pairs(table)?.into_iter().map(named).collect()
}

/// The fields of a table that may be missing.
pub fn entries(value: &Value, what: &str) -> mlua::Result<Vec<(String, Value)>> {
    Ok(optional(value, |value| named_fields(&table(value, &format!("'{what}'"))?, what))?.unwrap_or_default())
}

/// Refuses a misspelt field.
pub fn only_fields(table: &Table, kind: &str, known: &[&str]) -> mlua::Result<()> {
    match named_fields(table, &format!("each {kind}"))?.iter().find(|(name, _)| !known.contains(&name.as_str())) {
        Some((name, _)) => Err(fail(suggest::unknown(kind, name, known.iter().copied()))),
        None => Ok(()),
    }
}

/// Returns a key's name for a lookup or a message, and charges for that.
pub fn key_name(lua: &Lua, key: &Value) -> mlua::Result<String> {
    Sandbox::charge(lua, 30)?;
    Ok(short_text(key, "").unwrap_or_else(|_| describe(key)))
}

/// Gives an error about a function's result the line where that function is defined, since it has already returned.
pub fn at_function(function: &Function, error: mlua::Error) -> mlua::Error {
    let info = function.info();
    match (&error, info.source.as_deref().and_then(|source| source.strip_prefix('@')), info.line_defined) {
        (mlua::Error::RuntimeError(message), Some(script), Some(line)) => fail(format!("{script}:{line}: {message}")),
        _ => error,
    }
}

/// Puts `context` in front of an error's message.
pub fn explained(context: &str, error: mlua::Error) -> mlua::Error {
    match error {
        mlua::Error::RuntimeError(message) => fail(format!("{context}: {message}")),
        other => other,
    }
}
