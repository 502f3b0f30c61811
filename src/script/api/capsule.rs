//! Capsules and placements, to and from Lua tables.

use mlua::{Lua, Table, Value};

use super::args;
use super::records::CAPSULE;
use crate::engine::{Capsule, Cell, Color, Dir, Rules};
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
        slot.record(c"capsule", 4 + usize::from(frames.is_some()), |fields| {
            fields.set(c"x", i64::from(capsule.x));
            fields.set(c"y", i64::from(capsule.y));
            fields.set(c"dir", capsule.dir.name());
            fields.set(c"colors", &capsule.colors.map(|color| color.letter() as u8)[..]);
            frames.inspect(|&frames| fields.set(c"frames", i64::from(frames)));
            if capsule.tags != [0, 0] {
                fields.set_list(c"tags", capsule.tags.into_iter().map(i64::from));
            }
        })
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

pub fn read_tags(value: &Value) -> mlua::Result<[u8; 2]> {
    let read = |tags: &Value| args::list(tags, "tags", 2, |tag| args::whole(tag, "a tag", 0..=Cell::MAX_TAG.into()));
    let tags = args::optional(value, read)?.unwrap_or_default();
    Ok([0, 1].map(|half| tags.get(half).map_or(0, |&tag| tag as u8)))
}

/// A capsule that a mode makes: its colours alone, or a table in which only `colors` is needed.
pub fn read_new(value: &Value, rules: &Rules) -> mlua::Result<Capsule> {
    if !value.is_table() {
        return Ok(Capsule::horizontal(rules.spawn_x, rules.spawn_y, read_colors(value, rules.colors)?));
    }
    let table = args::table(value, "a capsule")?;
    args::only_fields(&table, "capsule field", CAPSULE.fields)?;
    let dir = args::optional(&table.raw_get("dir")?, read_dir)?.unwrap_or(Dir::Horizontal);
    let columns = 1..=rules.width - i32::from(dir == Dir::Horizontal);
    Ok(Capsule {
        x: args::optional(&table.raw_get("x")?, |x| args::whole(x, "the capsule's x", columns))?
            .unwrap_or(rules.spawn_x),
        y: args::optional(&table.raw_get("y")?, |y| args::whole(y, "the capsule's y", 0..=rules.height))?
            .unwrap_or(rules.spawn_y),
        dir,
        colors: read_colors(&table.raw_get("colors")?, rules.colors)?,
        tags: read_tags(&table.raw_get("tags")?)?,
    })
}

/// A placement. Other fields are the script's own, and whether it fits is for the caller to say.
pub fn read_placement(value: &Value, base: i32) -> mlua::Result<Capsule> {
    let table = args::table(value, "a placement")?;
    let (x, y) = args::position(&table.raw_get("x")?, &table.raw_get("y")?)?;
    let colors: Value = table.raw_get("colors")?;
    let base = if colors.is_string() { Color::COUNT as i32 } else { base };
    Ok(Capsule {
        x,
        y,
        dir: read_dir(&table.raw_get("dir")?)?,
        colors: read_colors(&colors, base)?,
        tags: read_tags(&table.raw_get("tags")?)?,
    })
}

pub fn does_not_fit(capsule: &Capsule) -> mlua::Error {
    fail(format!("{} does not fit: it is outside the bottle, or overlaps a filled cell", describe(capsule)))
}

/// As a script would write it.
pub fn describe(capsule: &Capsule) -> String {
    format!(
        "{{ x = {}, y = {}, dir = \"{}\", colors = \"{}\" }}",
        capsule.x,
        capsule.y,
        capsule.dir.name(),
        capsule.letters()
    )
}
