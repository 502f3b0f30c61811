//! The methods that only a scenario's games have.

use std::rc::Rc;

use mlua::{IntoLua, Lua, MultiValue, Value};

use super::drawn::drawn;
use super::driver::{DrivenRound, START_COST, ScenarioRound};
use super::moves::Move;
use crate::engine::{Click, FRAME_LIMIT, Input, ModeQuestion};
use crate::lua::{Sandbox, fail, suggest};
use crate::round::Round;
use crate::script::{Driver, GameHandle, Player, Saved, args, buttons, read_spin};

pub const CALLS: &[&str] = &[
    "press",
    "hold",
    "hold_all",
    "wait",
    "drop",
    "click",
    "answer",
    "play",
    "update_saved",
    "events",
    "drawn",
    "hash",
];

impl Driver for ScenarioRound {
    fn settle(&self, lua: &Lua) -> mlua::Result<()> {
        // Inside a hook, the step that called it will do this.
        let Ok(mut driven) = self.driven() else { return Ok(()) };
        let DrivenRound { round, log, .. } = &mut *driven;
        Sandbox::charge(lua, 50)?;
        round.settle()?;
        log.collect_new_events(lua, round)
    }

    fn member(self: Rc<Self>, lua: &Lua, seat: usize, name: &str) -> mlua::Result<Option<Value>> {
        let Some(&call) = CALLS.iter().find(|call| **call == name) else { return Ok(None) };
        Sandbox::charge(lua, 60)?;
        let method = lua.create_function(move |lua, (game, arguments): (Value, MultiValue)| {
            Sandbox::charge(lua, 20 + 5 * arguments.len() as u64)?;
            if args::object::<GameHandle>(&game).is_none() {
                return Err(fail(format!("'{call}' is a method: call it with a colon, as in game:{call}()")));
            }
            Ok(MultiValue::from_iter(self.call(lua, seat, call, &arguments.into_vec())?))
        })?;
        Ok(Some(Value::Function(method)))
    }

    fn names(&self) -> &'static [&'static str] {
        CALLS
    }
}

impl ScenarioRound {
    fn call(&self, lua: &Lua, seat: usize, call: &str, arguments: &[Value]) -> mlua::Result<Option<Value>> {
        let first = arguments.first().cloned().unwrap_or_default();
        let mut driven = self.driven()?;
        let DrivenRound { round, log, .. } = &mut *driven;
        match call {
            "events" => log.list(lua, round, seat, &first).map(Some),
            "drawn" => drawn(lua, &round.game(seat).display.commands, round.mode()).map(Some),
            "hash" => round.hash_text().into_lua(lua).map(Some),
            "update_saved" => {
                let saved = Saved::from_lua(&first, "saved")?;
                Sandbox::charge(lua, START_COST)?;
                round.update_saved(&saved)?;
                Ok(None)
            }
            _ => {
                let moves = read_moves(round, seat, call, arguments)?;
                drop(driven);
                moves.iter().try_for_each(|next| self.play(lua, next, &mut |_| false))?;
                Ok(None)
            }
        }
    }
}

fn read_moves(round: &Round, seat: usize, call: &str, arguments: &[Value]) -> mlua::Result<Vec<Move>> {
    let [first, second, third] = [0, 1, 2].map(|index| arguments.get(index).cloned().unwrap_or_default());
    let read_buttons = |value: &Value| buttons::read(value, round.mode());
    let only = match call {
        "press" => return arguments.iter().map(|tap| Ok(Move::Tap { seat, buttons: read_buttons(tap)? })).collect(),
        "hold" => Move::hold(seat, read_buttons(&first)?, frame_count(&second)?),
        "hold_all" => {
            let mut seats = 0..;
            let read = |input: &Value| read_input(round, seats.next().unwrap_or_default(), input);
            let inputs = args::list(&first, "the seats' buttons", round.seats(), read)?;
            Move::Hold {
                inputs: std::array::from_fn(|seat| Input::of_seat(&inputs, seat)),
                frames: frame_count(&second)?,
            }
        }
        "wait" if first.is_nil() => Move::WaitForTurn { seat },
        "wait" => Move::wait(frame_count(&first)?),
        "drop" => Move::Drop { seat },
        "click" => Move::hold(seat, read_click(round, seat, [first, second, third])?, 1),
        "answer" => Move::Answer { seat, choice: read_answer(round, seat, &first)? },
        _ => {
            let frames = args::optional(&second, frame_count)?.unwrap_or(u32::MAX);
            let name = |bot: &Value| args::text(bot, "the bot", 4096);
            if first.is_table() {
                let bots = args::list(&first, "the seats' bots", round.seats(), |bot| name(bot).map(Player::from))?;
                Move::Play { bots: std::array::from_fn(|seat| bots.get(seat)?.request()), frames }
            } else {
                Move::play(&[seat], &name(&first)?, frames)
            }
        }
    };
    Ok(vec![only])
}

pub fn frame_count(frames: &Value) -> mlua::Result<u32> {
    let limit = |_| {
        args::wrong("the frames", &format!("a whole number from 0 to {FRAME_LIMIT}, the limit of 24 hours"), frames)
    };
    args::whole(frames, "", 0..=FRAME_LIMIT as i32).map(|frames| frames as u32).map_err(limit)
}

fn read_click(round: &Round, seat: usize, [x, y, spin]: [Value; 3]) -> mlua::Result<Click> {
    let (x, y) = args::inside(&x, &y, round.game(seat).field_size())?;
    Ok(Click { x: x as u8, y: y as u8, spin: read_spin(&spin)? })
}

/// Reads a choice's number or its name, and returns its index.
fn read_answer(round: &Round, seat: usize, choice: &Value) -> mlua::Result<usize> {
    let game = round.game(seat);
    let no_question = || fail(format!("no question is open: the game's phase is \"{}\"", game.phase().name()));
    let question = game.question().ok_or_else(no_question)?;
    let number = if choice.is_string() {
        let name = args::short_text(choice, "the choice")?;
        let names = question.choices.iter().map(|choice| choice.name.as_str());
        let index = names.clone().position(|known| known == name);
        index.ok_or_else(|| fail(suggest::unknown("choice", &name, names)))? as i64 + 1
    } else {
        args::integer(choice, "the choice")?
    };
    question.index_of(number, 1).map_err(fail)
}

/// Reads one seat's part of `hold_all`: buttons, or a table with `click` or `answer`, and perhaps `buttons`.
fn read_input(round: &Round, seat: usize, input: &Value) -> mlua::Result<Input> {
    let read_buttons = |value: &Value| buttons::read(value, round.mode());
    let Some(fields) = input.as_table() else { return read_buttons(input).map(Input::from) };
    let click = args::optional(&fields.raw_get("click")?, |click| {
        let click = args::table(click, "click")?;
        read_click(round, seat, [click.raw_get(1)?, click.raw_get(2)?, click.raw_get(3)?])
    })?;
    // Like any other input, this answer does nothing if the question is not open.
    let most = ModeQuestion::MAX_CHOICES as i32;
    let answer = args::optional(&fields.raw_get("answer")?, |number| args::whole(number, "'answer'", 1..=most))?;
    let Some(click) = click.or(answer.map(|number| Click::answer(number as usize - 1))) else {
        return read_buttons(input).map(Input::from);
    };
    args::only_fields(fields, "hold_all field", &["buttons", "click", "answer"])?;
    let buttons = args::optional(&fields.raw_get("buttons")?, read_buttons)?.unwrap_or_default();
    Ok(Input { buttons, click: Some(click) })
}
