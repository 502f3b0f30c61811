//! Asks a Lua kick policy about every turn, once.
//!
//! A policy is first asked about all turns, with no `shape` in them. If it reads `turn.shape`, those answers are dropped,
//! and it is asked about each kind of capsule as that comes into play.

use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::args::{self, at_function, explained};
use super::capsule;
use super::records::KICK;
use super::rules::LuaRules;
use crate::engine::{Dir, KickQuestion, KickTable, Kicks, Offset, Piece, Rules, Spin};
use crate::lua::{self, Sandbox, Slot, fail};
use crate::script::seat::Seat;

/// What one question costs.
const QUESTION_COST: u64 = 85;
/// The registry's names for two flags, which are set when a policy reads a field that its turn was made without.
const READ_SHAPE: &str = "a kick read the shape";
const READ_POSITION: &str = "a kick read the position";

pub fn standard(lua: &Lua, turn: Value) -> mlua::Result<Vec<[i32; 2]>> {
    Sandbox::charge(lua, 50)?;
    let to = capsule::read_dir(&args::table(&turn, "the turn")?.raw_get("to")?)?;
    Ok(Kicks::standard_offsets(to).iter().map(|&(dx, dy)| [dx, dy]).collect())
}

/// Makes the metatable of turns, which sets the flags.
fn install_metatable(lua: &Lua) -> mlua::Result<()> {
    if lua.named_registry_value::<Option<Table>>(KICK.name)?.is_some() {
        return Ok(());
    }
    let metatable = KICK.metatable(lua)?;
    let missing: Function = metatable.raw_get("__index")?;
    let noting = move |lua: &Lua, (turn, key): (Value, Value)| {
        match key.as_string().map(|key| key.as_bytes()).as_deref() {
            Some(b"shape") => lua.set_named_registry_value(READ_SHAPE, true)?,
            Some(b"x" | b"y") => return lua.set_named_registry_value(READ_POSITION, true).map(|()| Value::Integer(1)),
            _ => {}
        }
        missing.call((turn, key))
    };
    metatable.raw_set("__index", lua.create_function(noting)?)
}

struct Policy<'a> {
    lua: &'a Lua,
    function: &'a Function,
    rules: Rules,
    shown_rules: Value,
}

impl<'a> Policy<'a> {
    fn new(lua: &'a Lua, seat: &Rc<Seat>, function: &'a Function) -> mlua::Result<Policy<'a>> {
        install_metatable(lua)?;
        let shown_rules = LuaRules { seat: seat.clone(), writable: false }.into_lua(lua)?;
        Ok(Policy { lua, function, rules: seat.game.borrow().rules.clone(), shown_rules })
    }

    /// Returns the flag, and clears it.
    fn take(&self, flag: &str) -> mlua::Result<bool> {
        let is_set = self.lua.named_registry_value(flag)?;
        if is_set {
            self.lua.unset_named_registry_value(flag)?;
        }
        Ok(is_set)
    }

    fn ask(&self, question: KickQuestion, shape: Option<&str>, has_position: bool) -> mlua::Result<Vec<Offset>> {
        let KickQuestion { to, spin, x, y, facing } = question;
        Sandbox::charge(self.lua, QUESTION_COST)?;
        let turn: Table = lua::make(self.lua, |slot: Slot| {
            slot.record(c"kick turn", 7, |fields| {
                fields.set(c"to", to.name());
                fields.set(c"spin", spin.name());
                if has_position {
                    fields.set(c"x", i64::from(x));
                    fields.set(c"y", i64::from(y));
                }
                if let Some(facing) = facing {
                    fields.set(c"facing", i64::from(facing));
                }
                if let Some(shape) = shape {
                    fields.set(c"shape", shape);
                }
            })
        })?;
        turn.raw_set("rules", &self.shown_rules)?;
        read_offsets(self.lua, &self.function.call(turn)?).map_err(|error| {
            let place = shape.map_or_else(|| format!("at {x}, {y}"), |shape| format!("of the shape {shape:?}"));
            let turn = format!("bad answer for a {} turn to \"{}\" {place}", spin.name(), to.name());
            at_function(self.function, explained(&turn, error))
        })
    }

    /// Returns `None` if the policy reads `turn.shape`.
    fn ask_without_shapes(&self, pieces: bool) -> mlua::Result<Option<Kicks>> {
        self.take(READ_SHAPE)?;
        let asked = Kicks::ask(&self.rules, pieces, |question| {
            let offsets = self.ask(question, None, true)?;
            if self.lua.named_registry_value(READ_SHAPE)? { Err(fail("the policy needs a shape")) } else { Ok(offsets) }
        });
        if self.take(READ_SHAPE)? { Ok(None) } else { asked.map(Some) }
    }

    /// `piece` has facing 0. A policy that does not read the position is asked only eight times.
    fn ask_about_piece(&self, piece: Piece) -> mlua::Result<KickTable> {
        let facings = Vec::from_iter(std::iter::successors(Some(piece), |piece| Some(piece.turned())).take(4));
        let shapes = Vec::from_iter(facings.iter().map(Piece::to_string));
        let ask_in = |size, has_position| {
            KickTable::of_piece(size, |x, y, facing, spin| {
                let before = (facing + if spin == Spin::Clockwise { 3 } else { 1 }) % 4;
                let (width, height) = facings[usize::from(facing)].size();
                let to = if height > width { Dir::Vertical } else { Dir::Horizontal };
                let question = KickQuestion { to, spin, x, y, facing: Some(facing) };
                self.ask(question, Some(&shapes[usize::from(before)]), has_position)
            })
        };
        self.take(READ_POSITION)?;
        let anywhere = ask_in((1, 1), false);
        if self.take(READ_POSITION)? { ask_in((self.rules.width, self.rules.height), true) } else { anywhere }
    }

    /// Asks about each capsule in play that the seat's kicks have no answers for.
    fn ask_about_new_shapes(&self, seat: &Seat) -> mlua::Result<()> {
        let mut kicks = seat.game.borrow().kicks().clone();
        let in_play = Vec::from_iter(seat.game.borrow().capsules_in_play().copied());
        for capsule in &in_play {
            if !kicks.lacks(capsule) {
                continue;
            }
            match capsule.unturned_piece() {
                Some(piece) => kicks.add_piece(piece, self.ask_about_piece(piece)?, &in_play),
                None => kicks.add_pairs(Kicks::ask(&self.rules, false, |question| self.ask(question, None, true))?),
            }
        }
        seat.game.borrow_mut().set_kicks(Rc::new(kicks));
        Ok(())
    }
}

/// Makes `policy` the seat's kick policy. Its answers are stored as a table, so searches never call Lua.
pub fn adopt(lua: &Lua, seat: &Rc<Seat>, policy: &Function) -> mlua::Result<()> {
    let policy = Policy::new(lua, seat, policy)?;
    let pieces = seat.game.borrow().met().pieces;
    if let Some(kicks) = policy.ask_without_shapes(pieces)? {
        seat.game.borrow_mut().set_kicks(Rc::new(kicks));
        return Ok(());
    }
    seat.game.borrow_mut().set_kicks(Rc::new(Kicks::by_shape(&policy.rules)));
    policy.ask_about_new_shapes(seat)
}

/// The answer to `Hook::NewShape`.
pub fn ask_about_new_shapes(lua: &Lua, seat: &Rc<Seat>, policy: &Function) -> mlua::Result<()> {
    if !seat.game.borrow().kicks().is_by_shape() {
        return adopt(lua, seat, policy);
    }
    Policy::new(lua, seat, policy)?.ask_about_new_shapes(seat)
}

fn read_offsets(lua: &Lua, answer: &Value) -> mlua::Result<Vec<Offset>> {
    let steps = -Kicks::MAX_DISTANCE..=Kicks::MAX_DISTANCE;
    let offset = |[dx, dy]: [i64; 2]| {
        let [dx, dy] = [dx, dy].map(|step| i32::try_from(step).ok().filter(|step| steps.contains(step)));
        dx.zip(dy)
    };
    // The usual answer is read quickly. The rest of this function reads any other, and explains what is wrong with it.
    let usual = lua::integer_pairs(lua, answer, Kicks::MAX_OFFSETS);
    if let Some(offsets) = usual.and_then(|pairs| pairs.into_iter().map(offset).collect()) {
        return Ok(offsets);
    }
    args::list(answer, "what kick returns", Kicks::MAX_OFFSETS, |offset| {
        let step = |step: &Value| args::whole(step, "dx and dy", steps.clone());
        match offset.as_table().map(|_| args::list(offset, "an offset", 2, step)).transpose()?.as_deref() {
            Some(&[dx, dy]) => Ok((dx, dy)),
            _ => Err(args::wrong("each offset", "two numbers, as in { { 0, 0 }, { -1, 0 } }", offset)),
        }
    })
}
