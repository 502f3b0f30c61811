//! Capsules and placements, to and from Lua tables.

use mlua::{Lua, Table, Value};

use super::records::CAPSULE;
use super::{args, piece};
use crate::engine::{Body, Capsule, Cell, Color, Dir, Pair, Rules};
use crate::lua::{self, Data, Sandbox, Slot, fail};

/// What checking a capsule's table costs.
pub const READ_COST: u64 = 100;
const WRITE_COST: u64 = 40;

pub fn to_table(lua: &Lua, capsule: &Capsule) -> mlua::Result<Table> {
    to_placement(lua, capsule, None)
}

pub fn to_placement(lua: &Lua, capsule: &Capsule, frames: Option<u32>) -> mlua::Result<Table> {
    Sandbox::charge(lua, WRITE_COST)?;
    lua::make(lua, data(capsule, frames))
}

pub fn to_placements(lua: &Lua, placements: &[(Capsule, Option<u32>)]) -> mlua::Result<Table> {
    Sandbox::charge(lua, WRITE_COST * placements.len() as u64)?;
    lua::make(lua, |slot: Slot| slot.list(placements.iter().map(|(at, frames)| data(at, *frames))))
}

fn data(capsule: &Capsule, frames: Option<u32>) -> impl Data {
    move |slot: Slot| {
        slot.record(
            if capsule.is_piece() { c"piece" } else { c"capsule" },
            4 + usize::from(frames.is_some()),
            |fields| {
                fields.set(c"x", i64::from(capsule.x));
                fields.set(c"y", i64::from(capsule.y));
                match capsule.body {
                    Body::Pair(pair) => {
                        fields.set(c"dir", pair.dir.name());
                        fields.set(c"colors", &pair.colors.map(|color| color.letter() as u8)[..]);
                    }
                    Body::Piece(piece) => {
                        fields.set(c"shape", piece.to_string().as_str());
                        fields.set(c"turns", piece.turning.name());
                        fields.set(c"facing", i64::from(piece.facing));
                    }
                }
                if let Some(frames) = frames {
                    fields.set(c"frames", i64::from(frames));
                }
                if let Some(tags) = capsule.tags() {
                    fields.set_list(c"tags", tags.into_iter().map(i64::from));
                }
            },
        )
    }
}

/// Two letters, or one two-digit number in base `base`.
pub fn read_colors(value: &Value, base: i32) -> mlua::Result<[Color; 2]> {
    let colors = match value {
        Value::String(text) => match *text.as_bytes() {
            [first, second] => Color::from_letter(first.into()).zip(Color::from_letter(second.into())).map(Into::into),
            _ => None,
        },
        _ => args::whole(value, "", 0..=35)
            .ok()
            .and_then(|number| Capsule::colors_of_number(number as usize, base as usize)),
    };
    colors.filter(|colors: &[Color; 2]| colors.iter().all(|color| color.number() < base as usize)).ok_or_else(|| {
        let letters = &Color::LETTERS[..base as usize];
        args::wrong(
            "colors",
            &format!("two of the letters {letters}, or a number from 0 to {}", base * base - 1),
            value,
        )
    })
}

pub fn read_dir(value: &Value) -> mlua::Result<Dir> {
    let named = Dir::BOTH.into_iter().find(|dir| value.as_string().is_some_and(|text| *text == dir.name()));
    named.ok_or_else(|| args::wrong("dir", "\"h\" or \"v\"", value))
}

/// A tag that is left out is 0.
pub fn read_tags<const N: usize>(value: &Value) -> mlua::Result<[u8; N]> {
    let read = |tags: &Value| args::list(tags, "tags", N, |tag| args::whole(tag, "a tag", 0..=Cell::MAX_TAG.into()));
    let tags = args::optional(value, read)?.unwrap_or_default();
    Ok(std::array::from_fn(|index| tags.get(index).map_or(0, |&tag| tag as u8)))
}

/// Whether a table is meant as a placement, and not as a cell.
pub fn is_placement(table: &Table) -> mlua::Result<bool> {
    Ok(!table.raw_get::<Value>("dir")?.is_nil() || piece::is_in(table)?)
}

/// A capsule that a mode makes: its colours alone, or a table in which only `colors` or `shape` is needed.
pub fn read_new(value: &Value, rules: &Rules) -> mlua::Result<Capsule> {
    if !value.is_table() {
        return Ok(Capsule::horizontal(rules.spawn_x, rules.spawn_y, read_colors(value, rules.colors)?));
    }
    let table = args::table(value, "a capsule")?;
    let body = if piece::is_in(&table)? {
        Body::Piece(piece::read_new(&table, rules)?)
    } else {
        args::only_fields(&table, "capsule field", &[CAPSULE.fields, &["shape"]].concat())?;
        let dir = args::optional(&table.raw_get("dir")?, read_dir)?.unwrap_or(Dir::Horizontal);
        let colors = read_colors(&table.raw_get("colors")?, rules.colors)?;
        Body::Pair(Pair { dir, colors, tags: read_tags(&table.raw_get("tags")?)? })
    };
    let last = rules.width + 1 - Capsule { x: 0, y: 0, body }.size().0;
    let x = args::optional(&table.raw_get("x")?, |x| args::whole(x, "the capsule's x", 1..=last))?;
    let y = args::optional(&table.raw_get("y")?, |y| args::whole(y, "the capsule's y", 0..=rules.height))?;
    Ok(Capsule { x: x.unwrap_or(rules.spawn_x.min(last)), y: y.unwrap_or(rules.spawn_y), body })
}

/// Reads a placement, and ignores any other fields. The caller checks that it fits.
pub fn read_placement(value: &Value, base: i32) -> mlua::Result<Capsule> {
    let table = args::table(value, "a placement")?;
    let (x, y) = args::position(&table.raw_get("x")?, &table.raw_get("y")?)?;
    let dir: Value = table.raw_get("dir")?;
    if dir.is_nil() && piece::is_in(&table)? {
        return Ok(Capsule { x, y, body: Body::Piece(piece::read(&table)?) });
    }
    let colors: Value = table.raw_get("colors")?;
    let base = if colors.is_string() { Color::COUNT as i32 } else { base };
    let dir = read_dir(&dir)?;
    let colors = read_colors(&colors, base)?;
    Ok(Pair { dir, colors, tags: read_tags(&table.raw_get("tags")?)? }.at(x, y))
}

pub fn does_not_fit(capsule: &Capsule) -> mlua::Error {
    fail(format!("{} does not fit: it is outside the bottle, or overlaps a filled cell", describe(capsule)))
}

/// Describes a capsule as a script would write it.
pub fn describe(capsule: &Capsule) -> String {
    let body = match capsule.body {
        Body::Pair(pair) => format!("dir = {:?}, colors = {:?}", pair.dir.name(), capsule.letters()),
        Body::Piece(piece) => format!("shape = {:?}", piece.to_string()),
    };
    format!("{{ x = {}, y = {}, {body} }}", capsule.x, capsule.y)
}
