//! A bot's `weights` table, as the tuner sees it: numbers, in tables nested to any sensible depth.

use std::fmt::Write;

use mlua::{Table, Value};

use super::api::args;
use super::lua_string;
use crate::lua::fail;

const DEEPEST: usize = 8;
const MOST_ENTRIES: usize = 10_000;
const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then \
    true until while";

/// One step from a table towards a number.
#[derive(Clone, Debug, PartialEq)]
enum Key {
    Index(i64),
    Name(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    path: Vec<Key>,
    pub value: f64,
}

impl Key {
    /// As it is written in a table constructor.
    fn source(&self) -> String {
        let plain = |name: &str| {
            name.starts_with(|first: char| !first.is_ascii_digit())
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
                && !KEYWORDS.split(' ').any(|keyword| keyword == name)
        };
        match self {
            Key::Index(index) => format!("[{index}]"),
            Key::Name(name) if plain(name) => name.clone(),
            Key::Name(name) => format!("[{}]", lua_string(name)),
        }
    }
}

impl Weight {
    /// Its keys, joined by dots.
    pub fn name(&self) -> String {
        let text = |key: &Key| match key {
            Key::Index(index) => index.to_string(),
            Key::Name(name) => name.clone(),
        };
        self.path.iter().map(text).collect::<Vec<_>>().join(".")
    }

    /// The table that holds these weights, as Lua.
    pub fn source(weights: &[Weight]) -> String {
        let mut text = String::new();
        write_table(&mut text, weights, 0);
        text
    }
}

fn write_table(text: &mut String, weights: &[Weight], depth: usize) {
    let entries: Vec<_> = weights.chunk_by(|left, right| left.path[depth] == right.path[depth]).collect();
    let is_list = entries.iter().zip(1..).all(|(entry, index)| entry[0].path[depth] == Key::Index(index));
    if is_list && weights.iter().all(|weight| weight.path.len() == depth + 1) {
        let numbers: Vec<_> = weights.iter().map(|weight| weight.value.to_string()).collect();
        return *text += &format!("{{ {} }}", numbers.join(", "));
    }
    *text += "{\n";
    for entry in entries {
        *text += &"  ".repeat(depth + 1);
        if !is_list {
            let _ = write!(text, "{} = ", entry[0].path[depth].source());
        }
        match entry {
            [weight] if weight.path.len() == depth + 1 => *text += &weight.value.to_string(),
            _ => write_table(text, entry, depth + 1),
        }
        *text += ",\n";
    }
    let _ = write!(text, "{}}}", "  ".repeat(depth));
}

/// Every number in the table, in the order of `pairs`.
pub(super) fn read(weights: &Value) -> mlua::Result<Vec<Weight>> {
    let mut found = Vec::new();
    gather(&args::table(weights, "'weights'")?, &[], &mut found, &mut 0)?;
    Ok(found)
}

fn gather(table: &Table, path: &[Key], found: &mut Vec<Weight>, entries: &mut usize) -> mlua::Result<()> {
    for (key, value) in crate::lua::sorted_pairs(table)? {
        *entries += 1;
        if path.len() == DEEPEST || *entries > MOST_ENTRIES {
            return Err(fail(format!(
                "'weights' is too large: the limits are {MOST_ENTRIES} entries, {DEEPEST} tables deep"
            )));
        }
        let key = match &key {
            Value::Integer(index) => Key::Index(*index),
            Value::String(name) if name.to_str().is_ok() => Key::Name(args::short_text(&key, "a key in 'weights'")?),
            _ => return Err(args::wrong("a key in 'weights'", "a name or a whole number", &key)),
        };
        let mut weight = Weight { path: [path, &[key]].concat(), value: 0.0 };
        if let Value::Table(inner) = &value {
            gather(inner, &weight.path, found, entries)?;
        } else {
            weight.value = args::number(&value, &format!("weight '{}'", weight.name()))?;
            found.push(weight);
        }
    }
    Ok(())
}

/// Changes the table in place, since the bot's functions hold on to it. A whole number stays an integer.
pub(super) fn write(table: &Value, weights: &[Weight]) -> mlua::Result<()> {
    for Weight { path, value } in weights {
        let mut holder = table.clone();
        for (depth, key) in path.iter().enumerate() {
            let table = args::table(&holder, "'weights', and each table in it,")?;
            let number = if value.fract() == 0.0 && value.abs() < 1e15 {
                Value::Integer(*value as i64)
            } else {
                Value::Number(*value)
            };
            match (key, depth + 1 == path.len()) {
                (Key::Index(index), true) => table.raw_set(*index, number)?,
                (Key::Name(name), true) => table.raw_set(name.as_str(), number)?,
                (Key::Index(index), false) => holder = table.raw_get(*index)?,
                (Key::Name(name), false) => holder = table.raw_get(name.as_str())?,
            }
        }
    }
    Ok(())
}
