//! A bot's `weights` table, as the tuner sees it: numbers, in tables nested to any sensible depth.

use std::fmt::Write;

use mlua::{Table, Value};

use super::api::args;
use super::lua_string;
use crate::lua::fail;

const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 10_000;
const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then \
    true until while";

/// One step from a table towards a number.
#[derive(Clone, Debug, PartialEq)]
enum PathStep {
    Index(i64),
    Name(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    path: Vec<PathStep>,
    pub value: f64,
}

impl PathStep {
    /// Returns the key as it is written in a table constructor.
    fn source(&self) -> String {
        let plain = |name: &str| {
            name.starts_with(|first: char| !first.is_ascii_digit())
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
                && !KEYWORDS.split(' ').any(|keyword| keyword == name)
        };
        match self {
            PathStep::Index(index) => format!("[{index}]"),
            PathStep::Name(name) if plain(name) => name.clone(),
            PathStep::Name(name) => format!("[{}]", lua_string(name)),
        }
    }
}

impl Weight {
    /// Returns the weight's keys, joined by dots.
    pub fn name(&self) -> String {
        let text = |key: &PathStep| match key {
            PathStep::Index(index) => index.to_string(),
            PathStep::Name(name) => name.clone(),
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
    let is_list = entries.iter().zip(1..).all(|(entry, index)| entry[0].path[depth] == PathStep::Index(index));
    if is_list && weights.iter().all(|weight| weight.path.len() == depth + 1) {
        let numbers: Vec<_> = weights.iter().map(|weight| weight.value.to_string()).collect();
        *text += &format!("{{ {} }}", numbers.join(", "));
        return;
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

fn gather(table: &Table, path: &[PathStep], found: &mut Vec<Weight>, entries: &mut usize) -> mlua::Result<()> {
    for (key, value) in crate::lua::sorted_pairs(table)? {
        *entries += 1;
        if path.len() == MAX_DEPTH || *entries > MAX_ENTRIES {
            return Err(fail(format!(
                "'weights' is too large: the limits are {MAX_ENTRIES} entries, {MAX_DEPTH} tables deep"
            )));
        }
        let key = match &key {
            Value::Integer(index) => PathStep::Index(*index),
            Value::String(name) if name.to_str().is_ok() => {
                PathStep::Name(args::short_text(&key, "a key in 'weights'")?)
            }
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

/// Changes the table in place, since the bot's functions keep a reference to it. A whole number stays an integer.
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
                (PathStep::Index(index), true) => table.raw_set(*index, number)?,
                (PathStep::Name(name), true) => table.raw_set(name.as_str(), number)?,
                (PathStep::Index(index), false) => holder = table.raw_get(*index)?,
                (PathStep::Name(name), false) => holder = table.raw_get(name.as_str())?,
            }
        }
    }
    Ok(())
}
