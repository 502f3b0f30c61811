//! The plain tables that the API hands out. Reading a field that one does not have is an error.

use mlua::{IntoLua, Lua, Table, Value};

use super::args::key_name;
use crate::ai::FEATURES;
use crate::engine::{Cell, MatchWave, Outcome, PlacedCell, Run, Shape, Turn};
use crate::lua::{self, Data, ListRef, Sandbox, Slot, fail, suggest};
use crate::script::{OptionSpec, OptionValue};

pub const OUTCOME_COST: u64 = 35;

/// A kind of table, and every field that it can have.
pub struct RecordType {
    pub name: &'static str,
    pub fields: &'static [&'static str],
    /// True if scripts may add fields of their own. Then only a name that looks misspelt is an error.
    pub open: bool,
}

pub const CAPSULE: RecordType =
    RecordType { name: "capsule", fields: &["x", "y", "dir", "colors", "tags", "frames", "value", "plan"], open: true };
pub const PIECE: RecordType = RecordType {
    name: "piece",
    fields: &["x", "y", "shape", "turns", "facing", "tags", "frames", "value", "plan"],
    open: true,
};
pub const CELL: RecordType =
    RecordType { name: "cell", fields: &["x", "y", "cell", "color", "virus", "tag"], open: true };
pub const POSITION: RecordType = RecordType { name: "position", fields: &["x", "y"], open: true };
pub const AREA: RecordType = RecordType { name: "area", fields: &["x", "y", "width", "height"], open: false };
pub const RUN: RecordType = RecordType { name: "run", fields: &["color", "dir", "cells"], open: false };
pub const MATCH: RecordType = RecordType { name: "match", fields: &["runs", "cells", "viruses", "chain"], open: false };
pub const OUTCOME: RecordType =
    RecordType { name: "outcome", fields: &["viruses", "cells", "chain", "runs", "falls"], open: false };
pub const TALLY: RecordType = RecordType { name: "tally", fields: &["viruses", "chain", "garbage"], open: false };
pub const FEATURE_COUNTS: RecordType = RecordType { name: "features", fields: FEATURES, open: false };
pub const TURN: RecordType =
    RecordType { name: "turn", fields: &["to", "spin", "x", "y", "ok", "dx", "dy", "facing"], open: false };
pub const KICK: RecordType =
    RecordType { name: "kick turn", fields: &["to", "spin", "x", "y", "rules", "facing", "shape"], open: false };

impl RecordType {
    pub fn metatable(&'static self, lua: &Lua) -> mlua::Result<Table> {
        if let Some(metatable) = lua.named_registry_value(self.name)? {
            return Ok(metatable);
        }
        let missing = lua.create_function(|lua, (_, key): (Value, Value)| {
            let name = key_name(lua, &key)?;
            if self.fields.contains(&name.as_str()) || !key.is_string() {
                return Ok(Value::Nil);
            }
            Sandbox::charge(lua, 100)?;
            if self.open && suggest::nearest(&name, self.fields.iter().copied()).is_none() {
                return Ok(Value::Nil);
            }
            Err(fail(suggest::unknown(&format!("{} field", self.name), &name, self.fields.iter().copied())))
        })?;
        let metatable = guarded(lua, missing)?;
        lua.set_named_registry_value(self.name, &metatable)?;
        Ok(metatable)
    }

    /// A table of the first fields, in order. A `nil` leaves its field out.
    pub fn make<const N: usize>(&'static self, lua: &Lua, values: [Value; N]) -> mlua::Result<Table> {
        Sandbox::charge(lua, 10 + 5 * N as u64)?;
        let table = lua.create_table_from(self.fields.iter().copied().zip(values))?;
        table.set_metatable(Some(self.metatable(lua)?))?;
        Ok(table)
    }
}

/// Makes the metatables of the records that are made as `Data`.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    for record in [&CAPSULE, &PIECE, &CELL, &RUN, &MATCH, &OUTCOME] {
        record.metatable(lua)?;
    }
    Ok(())
}

fn guarded(lua: &Lua, missing: mlua::Function) -> mlua::Result<Table> {
    lua.create_table_from([("__index", Value::Function(missing)), ("__metatable", Value::Boolean(false))])
}

/// Makes reading a field that the table does not have an error.
pub fn seal(lua: &Lua, table: &Table, kind: &'static str) -> mlua::Result<()> {
    seal_with(lua, table, kind, &[], None)
}

/// Like [`seal`], but the `optional` fields may be missing, and those of `unlisted` can be read.
pub fn seal_with(
    lua: &Lua,
    table: &Table,
    kind: &'static str,
    optional: &'static [&str],
    unlisted: Option<Table>,
) -> mlua::Result<()> {
    let missing = lua.create_function(move |lua, (table, key): (Table, Value)| {
        let name = key_name(lua, &key)?;
        let value = unlisted.as_ref().map_or(Ok(Value::Nil), |unlisted| unlisted.raw_get(&key))?;
        if !value.is_nil() || optional.contains(&name.as_str()) || !key.is_string() {
            return Ok(value);
        }
        Sandbox::charge(lua, 2000)?;
        let fields = super::args::named_fields(&table, kind).unwrap_or_default();
        Err(fail(suggest::unknown(kind, &name, fields.iter().map(|(name, _)| name.as_str()))))
    })?;
    table.set_metatable(Some(guarded(lua, missing)?))
}

pub fn whole(number: impl Into<i64>) -> Value {
    Value::Integer(number.into())
}

/// `with_secrets` is false for bots, which read a secret option as `nil`.
pub fn options(lua: &Lua, specs: &[OptionSpec], values: &[OptionValue], with_secrets: bool) -> mlua::Result<Table> {
    Sandbox::charge(lua, 100 + 10 * specs.len() as u64)?;
    let shown = specs.iter().zip(values).filter(|(spec, _)| with_secrets || !spec.secret);
    let table = lua.create_table_from(shown.map(|(spec, value)| (spec.name.as_str(), value)))?;
    // A bot plays many modes, and may ask whether this one has an option.
    if with_secrets {
        seal(lua, &table, "option")?;
    }
    Ok(table)
}

pub fn position(lua: &Lua, (x, y): (i32, i32)) -> mlua::Result<Table> {
    POSITION.make(lua, [whole(x), whole(y)])
}

pub fn cells(lua: &Lua, cells: &[PlacedCell]) -> mlua::Result<Table> {
    Sandbox::charge(lua, 40 * cells.len() as u64)?;
    lua::make(lua, |slot: Slot| slot.list(cells.iter().map(cell_data)))
}

pub fn list<T, R: IntoLua>(
    lua: &Lua,
    items: impl IntoIterator<Item = T>,
    make: impl FnMut(T) -> mlua::Result<R>,
) -> mlua::Result<Value> {
    items.into_iter().map(make).collect::<mlua::Result<Vec<R>>>()?.into_lua(lua)
}

fn cell_data(&PlacedCell { x, y, cell }: &PlacedCell) -> impl Data {
    move |slot: Slot| {
        slot.record(c"cell", 6, |fields| {
            fields.set(c"x", i64::from(x));
            fields.set(c"y", i64::from(y));
            fields.set(c"cell", Cell::text(Some(cell)));
            fields.set(c"color", &[cell.color.letter() as u8][..]);
            fields.set(c"virus", cell.shape == Shape::Virus);
            fields.set(c"tag", i64::from(cell.tag));
        })
    }
}

/// What a wave costs a script that asks for one. A hook is given its own for nothing.
pub fn wave_cost(wave: &MatchWave) -> u64 {
    30 + 25 * wave.runs.len() as u64 + 40 * wave.cells.len() as u64
}

/// Each cell is one table, which the wave's list and its runs share.
pub fn wave(lua: &Lua, wave: &MatchWave) -> mlua::Result<Table> {
    let place = |&(x, y): &(i32, i32)| 1 + wave.cells.partition_point(|cell| (cell.y, cell.x) < (y, x));
    let run_data = |run: &Run, cells: ListRef, slot: Slot| {
        slot.record(c"run", 3, |fields| {
            fields.set(c"color", &[run.color.letter() as u8][..]);
            fields.set(c"dir", run.dir.name());
            fields.set_list(c"cells", run.cells.iter().map(|at| move |slot: Slot| slot.item_of(cells, place(at))));
        })
    };
    lua::make(lua, |slot: Slot| {
        slot.record(c"match", 4, |fields| {
            fields.set(c"viruses", i64::from(wave.viruses));
            fields.set(c"chain", i64::from(wave.chain));
            let cells = fields.set_list(c"cells", wave.cells.iter().map(cell_data));
            fields.set_list(c"runs", wave.runs.iter().map(|run| move |slot: Slot| run_data(run, cells, slot)));
        })
    })
}

pub fn outcome_data(&Outcome { viruses, cells, chain, runs, falls, .. }: &Outcome) -> impl Data {
    let counts = [(c"viruses", viruses), (c"cells", cells), (c"chain", chain), (c"runs", runs), (c"falls", falls)];
    move |slot: Slot| {
        slot.record(c"outcome", 5, |fields| {
            for (name, count) in counts {
                fields.set(name, i64::from(count));
            }
        })
    }
}

pub fn outcome(lua: &Lua, outcome: &Outcome) -> mlua::Result<Table> {
    Sandbox::charge(lua, OUTCOME_COST)?;
    lua::make(lua, outcome_data(outcome))
}

pub fn turn(lua: &Lua, turn: &Turn) -> mlua::Result<Table> {
    let question = turn.question;
    let (dx, dy) = turn.offset.unwrap_or_default();
    let to = question.to.name().into_lua(lua)?;
    let spin = question.spin.name().into_lua(lua)?;
    let ok = Value::Boolean(turn.offset.is_some());
    let table = TURN.make(lua, [to, spin, whole(question.x), whole(question.y), ok, whole(dx), whole(dy)])?;
    table.raw_set("facing", question.facing)?;
    Ok(table)
}
