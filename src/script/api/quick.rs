//! The few members and tables that scripts use millions of times, written against Lua's stack under the rules for
//! natives in `sandbox/raw.rs`. Each member handles the usual case alone, at the same cost as the general one, and
//! passes on anything else, so that errors are worded in one place.

use std::cell::RefCell;
use std::ffi::{CStr, c_int};
use std::ops::Range;

use mlua::ffi::{LUA_MULTRET, LUA_TTABLE};

use super::class::{Class, FIELD_COST, Members, Use};
use super::{GameHandle, LuaBottle};
use crate::engine::{Bottle, Capsule, Cell, Color, Dir, Match, Outcome, PlacedCell, Shape};
use crate::lua::{Item, Stack};

pub const OUTCOME_COST: usize = 35;

const PLACEMENT_FIELDS: [&CStr; 5] = [c"x", c"y", c"dir", c"colors", c"tags"];
const OUTCOME_FIELDS: [&CStr; 5] = [c"viruses", c"cells", c"chain", c"runs", c"falls"];
/// Where `after` has captured those names, so that Lua need not look them up on every call.
const PLACEMENT_NAMES: Range<c_int> = 2..7;
const OUTCOME_NAMES: Range<c_int> = 7..12;

pub fn for_bottles(members: &mut Members<LuaBottle>) {
    members.hasten(Use::Read, "width", |stack| or_general(stack, measure(stack, Bottle::width)));
    members.hasten(Use::Read, "height", |stack| or_general(stack, measure(stack, Bottle::height)));
    members.hasten(Use::Call, "get", |stack| or_general(stack, get(stack)));
    let names = [PLACEMENT_FIELDS, OUTCOME_FIELDS].concat();
    members.hasten_with(Use::Call, "after", &names, |stack| or_general(stack, after(stack)));
}

pub fn for_games(members: &mut Members<GameHandle>) {
    members.hasten(Use::Read, "score", |stack| or_general(stack, score(stack)));
    members.hasten(Use::Assign, "score", |stack| or_general(stack, set_score(stack)));
}

/// `done` is the cost and the number of results, if the call was handled.
#[inline(always)]
fn or_general(stack: Stack, done: Option<(usize, c_int)>) -> c_int {
    if let Some((cost, results)) = done {
        stack.charge(cost);
        return results;
    }
    stack.push_copy(Stack::captured(1));
    stack.insert(1);
    stack.call(stack.top() - 1, LUA_MULTRET);
    stack.top()
}

fn small_integer(item: Item) -> Option<i32> {
    if let Item::Integer(whole) = item { i16::try_from(whole).ok().map(i32::from) } else { None }
}

fn measure(stack: Stack, side: fn(&Bottle) -> i32) -> Option<(usize, c_int)> {
    let length = side(&stack.object::<LuaBottle>(1)?.get());
    stack.push_integer(length.into());
    Some((FIELD_COST as usize, 1))
}

fn get(stack: Stack) -> Option<(usize, c_int)> {
    let (x, y) = (small_integer(stack.item(2))?, small_integer(stack.item(3))?);
    let text = {
        let bottle = stack.object::<LuaBottle>(1)?.get();
        bottle.contains(x, y).then(|| Cell::text(bottle.get(x, y)))
    };
    text.map_or_else(|| stack.push_nil(), |text| stack.push_text(text.as_bytes()));
    Some((10, 1))
}

/// A plain table with no tags, as `game:placements()` gives.
fn placement_at(stack: Stack, table: c_int) -> Option<Capsule> {
    if stack.kind(table) != LUA_TTABLE {
        return None;
    }
    for name in PLACEMENT_NAMES {
        stack.push_copy(Stack::captured(name));
        stack.raw_get_by_key(table);
    }
    let read = || match [stack.item(-5), stack.item(-4), stack.item(-3), stack.item(-2), stack.item(-1)] {
        [x, y, Item::Text(dir), Item::Text(&[first, second]), Item::Nil] => Some(Capsule {
            x: small_integer(x)?,
            y: small_integer(y)?,
            dir: Dir::BOTH.into_iter().find(|known| known.name().as_bytes() == dir)?,
            colors: [Color::from_letter(first.into())?, Color::from_letter(second.into())?],
            tags: [0, 0],
        }),
        _ => None,
    };
    let placement = read();
    stack.pop(5);
    placement
}

fn after(stack: Stack) -> Option<(usize, c_int)> {
    let (this, placement) = (stack.object::<LuaBottle>(1)?, placement_at(stack, 2)?);
    let mut outcome = Outcome::default();
    let make = || {
        let after;
        let small = Some(this.get()).filter(|bottle| bottle.heap_bytes() == 0)?;
        (after, outcome) = small.after(&placement).filter(|(after, _)| after.heap_bytes() == 0)?;
        Some(LuaBottle::Own { bottle: RefCell::new(after), colors: this.colors(), _memory: None })
    };
    stack.push_object(LuaBottle::KEY, make).then_some(())?;
    push_outcome_by(stack, &outcome, |field| stack.push_copy(Stack::captured(OUTCOME_NAMES.start + field as c_int)));
    Some((60 + OUTCOME_COST, 2))
}

fn score(stack: Stack) -> Option<(usize, c_int)> {
    let score = stack.object::<GameHandle>(1)?.seat.game.borrow().score();
    stack.push_integer(score);
    Some((FIELD_COST as usize, 1))
}

fn set_score(stack: Stack) -> Option<(usize, c_int)> {
    let (Some(this), Item::Integer(score)) = (stack.object::<GameHandle>(1), stack.item(2)) else { return None };
    this.writable().then(|| this.seat.game.borrow_mut().set_score(score))?;
    Some((10, 0))
}

#[inline(always)]
fn set_number(stack: Stack, field: &CStr, number: impl Into<i64>) {
    stack.push_integer(number.into());
    stack.set_field(field);
}

#[inline(always)]
fn set_text(stack: Stack, field: &CStr, text: &[u8]) {
    stack.push_text(text);
    stack.set_field(field);
}

/// `push` leaves one value for each item.
pub fn push_list<T>(stack: Stack, items: impl ExactSizeIterator<Item = T>, mut push: impl FnMut(T)) {
    stack.push_list(items.len() as i64);
    for (position, item) in (1..).zip(items) {
        push(item);
        stack.raw_set(-2, position);
    }
}

pub fn push_capsule(stack: Stack, capsule: &Capsule, frames: Option<u32>) {
    stack.push_record(4 + c_int::from(frames.is_some()));
    set_number(stack, c"x", capsule.x);
    set_number(stack, c"y", capsule.y);
    set_text(stack, c"dir", capsule.dir.name().as_bytes());
    set_text(stack, c"colors", &capsule.colors.map(|color| color.letter() as u8));
    frames.inspect(|&frames| set_number(stack, c"frames", frames));
    if capsule.tags != [0, 0] {
        push_list(stack, capsule.tags.iter(), |&tag| stack.push_integer(tag.into()));
        stack.set_field(c"tags");
    }
    stack.set_kept_metatable(c"capsule");
}

pub fn push_outcome(stack: Stack, outcome: &Outcome) {
    push_outcome_by(stack, outcome, |field| stack.push_c_text(OUTCOME_FIELDS[field]));
}

#[inline(always)]
fn push_outcome_by(stack: Stack, outcome: &Outcome, push_name: impl Fn(usize)) {
    stack.push_record(5);
    let Outcome { viruses, cells, chain, runs, falls, .. } = *outcome;
    for (field, count) in [viruses, cells, chain, runs, falls].into_iter().enumerate() {
        push_name(field);
        stack.push_integer(count.into());
        stack.raw_set_by_key(-3);
    }
    stack.set_kept_metatable(c"outcome");
}

pub fn push_cell(stack: Stack, &PlacedCell { x, y, cell }: &PlacedCell) {
    stack.push_record(6);
    set_number(stack, c"x", x);
    set_number(stack, c"y", y);
    set_text(stack, c"cell", Cell::text(Some(cell)).as_bytes());
    set_text(stack, c"color", &[cell.color.letter() as u8]);
    stack.push_boolean(cell.shape == Shape::Virus);
    stack.set_field(c"virus");
    set_number(stack, c"tag", cell.tag);
    stack.set_kept_metatable(c"cell");
}

/// A cell is one table, in the wave's list and in its runs'.
pub fn push_wave(stack: Stack, wave: &Match) {
    stack.push_record(4);
    set_number(stack, c"viruses", wave.viruses);
    set_number(stack, c"chain", wave.chain);
    push_list(stack, wave.cells.iter(), |cell| push_cell(stack, cell));
    let cells = stack.top();
    push_list(stack, wave.runs.iter(), |run| {
        stack.push_record(3);
        set_text(stack, c"color", &[run.color.letter() as u8]);
        set_text(stack, c"dir", run.dir.name().as_bytes());
        push_list(stack, run.cells.iter(), |&(x, y)| {
            stack.raw_get(cells, 1 + wave.cells.partition_point(|cell| (cell.y, cell.x) < (y, x)) as i64);
        });
        stack.set_field(c"cells");
        stack.set_kept_metatable(c"run");
    });
    stack.push_copy(cells - 1);
    for field in [c"runs", c"cells"] {
        stack.insert(-2);
        stack.set_field(field);
    }
    stack.pop(1);
    stack.set_kept_metatable(c"match");
}
