//! The members of `game` that hide cells from bots and pipes, as a mode's drawing hides them from people.

use mlua::Value;

use super::args;
use super::class::Members;
use super::game::GameHandle;

pub fn declare(members: &mut Members<GameHandle>) {
    for (name, hidden) in [("hide", true), ("reveal", false)] {
        members.method(name, 40, move |_, this, (x, y, width, height): (Value, Value, Value, Value)| {
            let mut game = this.edit()?;
            let size = (game.rules.width, game.rules.height);
            let whole = x.is_nil() && y.is_nil();
            let (x, y) = if whole { (1, 1) } else { args::inside(&x, &y, size)? };
            let span = |first: i32, length: &Value, what: &str, last: i32| {
                let length = args::optional(length, |length| args::whole(length, what, 0..=last + 1 - first))?;
                mlua::Result::Ok(first..=length.map_or(if whole { last } else { first }, |length| first + length - 1))
            };
            let columns = span(x, &width, "the width", size.0)?;
            let rows = span(y, &height, "the height", size.1)?;
            game.display.hidden.set(columns, rows, hidden);
            Ok(())
        });
    }
    members.method("hidden", 10, |_, this, (x, y): (Value, Value)| {
        let cell = if x.is_nil() && y.is_nil() { None } else { Some(args::position(&x, &y)?) };
        let game = this.seat.game.borrow();
        // Nothing is hidden from a bot that only advises.
        let applies = this.writable() || this.seat.visible_bottle.borrow().is_some();
        Ok(applies && cell.map_or(game.display.hidden.any(), |(x, y)| game.display.hidden.has(x, y)))
    });
}
