//! Fast paths for the two calls that bots make millions of times. Each handles the usual arguments, and returns `None` to
//! leave any others to the general method in `bottle_members.rs`. Both charge a script the same.

use super::bottle::LuaBottle;
use super::records::{self, OUTCOME_COST};
use crate::engine::{Capsule, Cell, Color, Dir, Pair};
use crate::lua::{Call, FastPath, Slot, StackValue};

pub const GET_COST: u64 = 10;
pub const AFTER_COST: u64 = 60;

fn small_integer(item: StackValue) -> Option<i32> {
    if let StackValue::Integer(whole) = item { i16::try_from(whole).ok().map(i32::from) } else { None }
}

pub struct Get;

impl FastPath for Get {
    fn answer(call: &mut Call) -> Option<u64> {
        let (x, y) = (small_integer(call.item(2)?)?, small_integer(call.item(3)?)?);
        if call.item(4).is_some() {
            return None;
        }
        let bottle = call.object::<LuaBottle>(1)?.get();
        let text = bottle.contains(x, y).then(|| Cell::text(bottle.get(x, y)))?;
        drop(bottle);
        call.reply(text);
        Some(GET_COST)
    }
}

/// A plain table with no tags, as `game:placements()` gives.
fn placement(call: &Call) -> Option<Capsule> {
    match [c"x", c"y", c"dir", c"colors", c"tags"].map(|name| call.field(2, name)) {
        [
            Some(x),
            Some(y),
            Some(StackValue::Text(dir)),
            Some(StackValue::Text(&[first, second])),
            Some(StackValue::Nil),
        ] => {
            let dir = Dir::BOTH.into_iter().find(|known| known.name().as_bytes() == dir)?;
            let colors = [Color::from_letter(first.into())?, Color::from_letter(second.into())?];
            Some(Pair { dir, colors, tags: [0, 0] }.at(small_integer(x)?, small_integer(y)?))
        }
        _ => None,
    }
}

pub struct After;

impl FastPath for After {
    fn answer(call: &mut Call) -> Option<u64> {
        if call.item(3).is_some() {
            return None;
        }
        let this = call.object::<LuaBottle>(1)?;
        let (after, outcome) = this.get().after(&placement(call)?)?;
        let after = LuaBottle::small(after, this.colors())?;
        call.reply(|slot: Slot| slot.object(after));
        call.reply(records::outcome_data(&outcome));
        Some(AFTER_COST + OUTCOME_COST)
    }
}
