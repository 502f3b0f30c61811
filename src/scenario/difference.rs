//! Compares two Lua values deeply, and says where they first differ.

use std::collections::HashSet;
use std::ffi::c_void;
use std::fmt::Write;

use mlua::{Lua, Table, Value};

use crate::engine::Bottle;
use crate::lua::{Sandbox, fail};
use crate::script::{LuaBottle, LuaTiles, args};

const MAX_DEPTH: usize = 100;
/// How much of a table a message shows.
const SHOWN_DEPTH: usize = 8;
const SHOWN_ENTRIES: usize = 40;

/// Returns a description of the first difference, or `None` if the values are equal.
pub fn difference(lua: &Lua, actual: &Value, expected: &Value) -> mlua::Result<Option<String>> {
    let mut comparison = Comparison { lua, visited: HashSet::new() };
    let Some(difference) = comparison.values(actual, expected, 0)? else { return Ok(None) };
    let Difference { path, description, holders } = difference;
    let Some([actual, expected]) = holders else { return Ok(Some(description)) };
    let (to_holders, last_step) = path.split_last().map_or((String::new(), ""), |(last, all)| (all.concat(), last));
    Ok(Some(format!(
        "at {to_holders}{last_step}: {description}\n  actual{to_holders}:   {actual}\n  expected{to_holders}: {expected}"
    )))
}

struct Difference {
    /// The steps that lead to the difference, such as `.a` and `[2]`. Empty if the values themselves differ.
    path: Vec<String>,
    description: String,
    /// The actual and the expected table that the last step starts from, as text.
    holders: Option<[String; 2]>,
}

impl Difference {
    fn here(description: String) -> Difference {
        Difference { path: Vec::new(), description, holders: None }
    }
}

struct Comparison<'a> {
    lua: &'a Lua,
    /// Pairs of tables that have been compared already, so that a cycle ends.
    visited: HashSet<[*const c_void; 2]>,
}

impl Comparison<'_> {
    fn values(&mut self, actual: &Value, expected: &Value, depth: usize) -> mlua::Result<Option<Difference>> {
        Sandbox::charge(self.lua, 20 + actual.as_string().map_or(0, |text| text.as_bytes().len() as u64 / 64))?;
        if let Some((actual, expected)) = self.as_bottles(actual, expected)? {
            if actual == expected {
                return Ok(None);
            }
            return Ok(Some(Difference::here(side_by_side(&actual, &expected))));
        }
        let left = self.tiles_as_list(actual, expected)?;
        let right = self.tiles_as_list(expected, actual)?;
        if left.is_table() && right.is_table() {
            return self.tables(&args::table(&left, "")?, &args::table(&right, "")?, depth);
        }
        if self.are_equal(&left, &right)? {
            return Ok(None);
        }
        Ok(Some(Difference::here(format!("expected {}, got {}", shown(&right), shown(&left)))))
    }

    /// Compares with Lua's `==`. mlua's own comparison refuses the API's objects, which it did not make.
    fn are_equal(&self, actual: &Value, expected: &Value) -> mlua::Result<bool> {
        if !(actual.is_userdata() && expected.is_userdata()) {
            return actual.equals(expected);
        }
        Sandbox::charge(self.lua, 1000)?;
        self.lua.load("local first, second = ... return first == second").call((actual, expected))
    }

    /// Converts both values to bottles, if one is a bottle and the other is a bottle or a picture.
    fn as_bottles(&self, actual: &Value, expected: &Value) -> mlua::Result<Option<(Bottle, Bottle)>> {
        let Some(shape) =
            [actual, expected].into_iter().find_map(args::object::<LuaBottle>).map(|bottle| bottle.shape())
        else {
            return Ok(None);
        };
        Sandbox::charge(self.lua, 1000)?;
        let read = |value: &Value| match args::object::<LuaBottle>(value) {
            // A picture cannot show tags, so tags are compared only between two bottles.
            Some(bottle) if actual.is_string() || expected.is_string() => {
                Bottle::from_picture(&bottle.get().to_string(), &shape).map(Some).map_err(fail)
            }
            Some(bottle) => Ok(Some(bottle.get().clone())),
            None if value.is_string() => {
                Bottle::from_picture(&args::text(value, "a picture", 16384)?, &shape).map(Some).map_err(fail)
            }
            None => Ok(None),
        };
        Ok(read(actual)?.zip(read(expected)?))
    }

    /// Converts a tile grid to its list if the other value is a table. Any other value is returned unchanged.
    fn tiles_as_list(&self, value: &Value, other: &Value) -> mlua::Result<Value> {
        match args::object::<LuaTiles>(value) {
            Some(tiles) if other.is_table() => {
                self.lua.create_sequence_from(tiles.copy()?.list().iter().copied()).map(Value::Table)
            }
            _ => Ok(value.clone()),
        }
    }

    fn tables(&mut self, actual: &Table, expected: &Table, depth: usize) -> mlua::Result<Option<Difference>> {
        if depth == MAX_DEPTH {
            return Err(fail(format!("expect cannot compare tables that are nested more than {MAX_DEPTH} deep")));
        }
        if !self.visited.insert([actual.to_pointer(), expected.to_pointer()]) {
            return Ok(None);
        }
        let wanted = crate::lua::sorted_pairs(expected)?;
        let present = crate::lua::sorted_pairs(actual)?;
        Sandbox::charge(self.lua, 30 * (1 + wanted.len() + present.len()) as u64)?;
        let unexpected =
            present.into_iter().filter(|(key, _)| expected.raw_get(key).is_ok_and(|value: Value| value.is_nil()));
        for (key, value) in wanted.into_iter().chain(unexpected.map(|(key, _)| (key, Value::Nil))) {
            if let Some(mut difference) = self.values(&actual.raw_get(&key)?, &value, depth + 1)? {
                let step = args::short_text(&key, "")
                    .map_or_else(|_| format!("[{}]", args::describe(&key)), |name| format!(".{name}"));
                difference.path.insert(0, step);
                difference.holders.get_or_insert_with(|| [actual, expected].map(|it| shown(&Value::Table(it.clone()))));
                return Ok(Some(difference));
            }
        }
        Ok(None)
    }
}

fn shown(value: &Value) -> String {
    let mut room = SHOWN_ENTRIES;
    format_value(value, SHOWN_DEPTH, &mut room)
}

/// Formats a value as Lua source, with tables opened to `depth` levels. Each entry that it shows takes one from `room`.
fn format_value(value: &Value, depth: usize, room: &mut usize) -> String {
    if let Some(tiles) = args::object::<LuaTiles>(value).and_then(|tiles| tiles.copy().ok()) {
        let facings = tiles.facings().map(|facings| format!(" facing {facings:?}")).unwrap_or_default();
        return format!("tiles {:?}{facings}", tiles.list());
    }
    match value {
        Value::String(_) => {
            args::text(value, "", 2000).map_or_else(|_| args::describe(value), |text| format!("{text:?}"))
        }
        Value::Table(_) if depth > 0 => {
            let entries = args::table(value, "").and_then(|table| crate::lua::sorted_pairs(&table)).unwrap_or_default();
            let mut shown = Vec::new();
            for ((key, value), position) in entries.iter().zip(1..) {
                let Some(left) = room.checked_sub(1) else {
                    shown.push("...".into());
                    break;
                };
                *room = left;
                let value = format_value(value, depth - 1, room);
                shown.push(match (key, args::short_text(key, "")) {
                    (&Value::Integer(index), _) if index == position => value,
                    (_, Ok(name)) => format!("{name} = {value}"),
                    _ => format!("[{}] = {value}", args::describe(key)),
                });
            }
            if shown.is_empty() { "{}".to_string() } else { format!("{{ {} }}", shown.join(", ")) }
        }
        _ if args::object::<LuaBottle>(value).is_some() => "a bottle".to_string(),
        _ => args::describe(value),
    }
}

/// Draws both bottles from their first filled row down, with carets under the cells that differ.
fn side_by_side(actual: &Bottle, expected: &Bottle) -> String {
    let width = expected.width();
    let height = expected.height();
    if (actual.width(), actual.height()) != (width, height) {
        return format!("expected a {width} by {height} bottle, got a {} by {} one", actual.width(), actual.height());
    }
    let column = width as usize * 3 + 3;
    let mut text = format!("the bottles differ\n      {:column$}expected", "actual");
    let pictures = [actual, expected].map(|bottle| bottle.to_string());
    let top = actual.cells().chain(expected.cells()).map(|placed| placed.y).min().unwrap_or(height);
    for (y, (actual_row, expected_row)) in
        (1..).zip(pictures[0].lines().zip(pictures[1].lines())).skip(top as usize - 1)
    {
        let _ = write!(text, "\n  {y:2}  {actual_row:column$}{expected_row}");
        let marks: String =
            (1..=width).map(|x| if actual.get(x, y) == expected.get(x, y) { "   " } else { "^^ " }).collect();
        if marks.contains('^') {
            let only_tags = if actual_row == expected_row { " (the tags differ)" } else { "" };
            let _ = write!(text, "\n      {marks:column$}{}{only_tags}", marks.trim_end());
        }
    }
    text
}
