//! The members of `game` that say who played, and how it went.

use mlua::Value;

use super::class::Members;
use super::game::GameHandle;
use super::game_display::shown_text;
use super::{args, records};
use crate::engine::{Display, Tally};
use crate::lua::fail;

const LONGEST_NAME: usize = 40;
const LONGEST_SHARE: usize = 400;

pub fn declare(members: &mut Members<GameHandle>) {
    members.field("name", |_, this| Ok(this.seat.game.borrow().display.name.clone()));
    members.setter("name", 20, |_, this, name| {
        this.edit()?.display.name = args::optional(&name, |name| args::text(name, "game.name", LONGEST_NAME))?;
        Ok(())
    });
    members.field("place", |_, this| Ok(this.seat.game.borrow().display.place));
    members.setter("place", 10, |_, this, place| {
        this.edit()?.display.place =
            args::optional(&place, |it| args::whole(it, "game.place", 1..=4))?.map(|it| it as u8);
        Ok(())
    });
    members.field("tally", |lua, this| {
        let Tally { viruses, chain, garbage, .. } = this.seat.game.borrow().tallies.game;
        records::TALLY.make(lua, [viruses, chain, garbage].map(records::whole))
    });
    members.method("result", 20, |_, this, (label, value): (Value, Value)| {
        let label = shown_text(&label, "the label")?;
        let value = args::optional(&value, |value| shown_text(value, "the value"))?;
        let rows = &mut this.edit()?.display.results;
        match (rows.iter().position(|(known, _)| *known == label), value) {
            (Some(row), Some(value)) => rows[row].1 = value,
            (Some(row), None) => drop(rows.remove(row)),
            (None, Some(_)) if rows.len() == Display::MAX_RESULTS => {
                return Err(fail(format!("too many results: the limit is {}", Display::MAX_RESULTS)));
            }
            (None, value) => rows.extend(value.map(|value| (label, value))),
        }
        Ok(())
    });
    members.method("share", 40, |_, this, text: Value| {
        this.edit()?.display.share = args::optional(&text, |text| args::text(text, "the text", LONGEST_SHARE))?;
        Ok(())
    });
}
