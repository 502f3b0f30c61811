//! Compares two Lua values deeply, and says where they first differ.

use std::collections::HashSet;
use std::ffi::c_void;
use std::fmt::Write;

use mlua::{Lua, Table, Value};

use crate::engine::Bottle;
use crate::lua::{Sandbox, fail};
use crate::script::{LuaBottle, LuaTiles, args};

const MAX_DEPTH: usize = 100;

pub fn difference(lua: &Lua, actual: &Value, expected: &Value) -> mlua::Result<Option<String>> {
    let found = Comparison { lua, begun: HashSet::new() }.values(actual, expected, 0)?;
    Ok(found.map(|(path, how)| match path.is_empty() {
        true => how,
        false => format!("at {path}: {how}\n  actual:   {}\n  expected: {}", show(actual, 2), show(expected, 2)),
    }))
}

/// The path to the difference, and what it is.
type Found = Option<(String, String)>;

struct Comparison<'a> {
    lua: &'a Lua,
    /// Pairs of tables that were met before, so that cycles end.
    begun: HashSet<[*const c_void; 2]>,
}

impl Comparison<'_> {
    fn values(&mut self, actual: &Value, expected: &Value, depth: usize) -> mlua::Result<Found> {
        Sandbox::charge(self.lua, 20 + actual.as_string().map_or(0, |text| text.as_bytes().len() as u64 / 64))?;
        if let Some((actual, expected)) = self.as_bottles(actual, expected)? {
            return Ok((actual != expected).then(|| (String::new(), side_by_side(&actual, &expected))));
        }
        let (actual, expected) = (&self.listed(actual, expected)?, &self.listed(expected, actual)?);
        if actual.is_table() && expected.is_table() {
            return self.tables(&args::table(actual, "")?, &args::table(expected, "")?, depth);
        }
        let how = || (String::new(), format!("expected {}, got {}", show(expected, 2), show(actual, 2)));
        Ok((!self.are_equal(actual, expected)?).then(how))
    }

    /// By Lua's `==`. mlua's own comparison refuses the API's objects, which it did not make.
    fn are_equal(&self, actual: &Value, expected: &Value) -> mlua::Result<bool> {
        if !(actual.is_userdata() && expected.is_userdata()) {
            return actual.equals(expected);
        }
        Sandbox::charge(self.lua, 1000)?;
        self.lua.load("local first, second = ... return first == second").call((actual, expected))
    }

    /// Both as bottles, if one is a bottle and the other a bottle or a picture.
    fn as_bottles(&self, actual: &Value, expected: &Value) -> mlua::Result<Option<(Bottle, Bottle)>> {
        let Some(shape) =
            [actual, expected].into_iter().find_map(args::object::<LuaBottle>).map(|bottle| bottle.shape())
        else {
            return Ok(None);
        };
        Sandbox::charge(self.lua, 1000)?;
        let read = |value: &Value| match args::object::<LuaBottle>(value) {
            // A picture cannot show tags, so only two bottles are held to them.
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

    /// A tile grid's list, if it is held against a table.
    fn listed(&self, value: &Value, other: &Value) -> mlua::Result<Value> {
        match args::object::<LuaTiles>(value).filter(|_| other.is_table()) {
            Some(tiles) => self.lua.create_sequence_from(tiles.copy()?.list().iter().copied()).map(Value::Table),
            None => Ok(value.clone()),
        }
    }

    fn tables(&mut self, actual: &Table, expected: &Table, depth: usize) -> mlua::Result<Found> {
        if depth == MAX_DEPTH {
            return Err(fail(format!("expect cannot compare tables that are nested more than {MAX_DEPTH} deep")));
        }
        if !self.begun.insert([actual.to_pointer(), expected.to_pointer()]) {
            return Ok(None);
        }
        let (wanted, present) = (crate::lua::sorted_pairs(expected)?, crate::lua::sorted_pairs(actual)?);
        Sandbox::charge(self.lua, 30 * (1 + wanted.len() + present.len()) as u64)?;
        let surplus =
            present.into_iter().filter(|(key, _)| expected.raw_get(key).is_ok_and(|value: Value| value.is_nil()));
        for (key, value) in wanted.into_iter().chain(surplus.map(|(key, _)| (key, Value::Nil))) {
            if let Some((path, how)) = self.values(&actual.raw_get(&key)?, &value, depth + 1)? {
                let step = args::short_text(&key, "")
                    .map_or_else(|_| format!("[{}]", args::describe(&key)), |name| format!(".{name}"));
                return Ok(Some((step + &path, how)));
            }
        }
        Ok(None)
    }
}

/// A value as Lua would write it, cut short.
fn show(value: &Value, depth: usize) -> String {
    const SHOWN: usize = 24;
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
            let entry = |((key, value), place): (&(Value, Value), i64)| match (key, args::short_text(key, "")) {
                (&Value::Integer(index), _) if index == place => show(value, depth - 1),
                (_, Ok(name)) => format!("{name} = {}", show(value, depth - 1)),
                _ => format!("[{}] = {}", args::describe(key), show(value, depth - 1)),
            };
            let more = (entries.len() > SHOWN).then(|| "...".to_string());
            let shown: Vec<_> = entries.iter().zip(1..).take(SHOWN).map(entry).chain(more).collect();
            if shown.is_empty() { "{}".to_string() } else { format!("{{ {} }}", shown.join(", ")) }
        }
        _ if args::object::<LuaBottle>(value).is_some() => "a bottle".to_string(),
        _ => args::describe(value),
    }
}

/// Both bottles from their first filled row down, with carets under the cells that differ.
fn side_by_side(actual: &Bottle, expected: &Bottle) -> String {
    let (width, height) = (expected.width(), expected.height());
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
