//! The members of `game` that show and sound things, and change nothing else.

use mlua::{IntoLua, Lua, Value};

use super::class::Members;
use super::game::GameHandle;
use super::watched::watch;
use super::{args, buttons, capsule, records};
use crate::engine::{Cell, Display, Event, FRAME_LIMIT, Figure, Hint, TimedMessage};
use crate::lua::{Sandbox, fail};
use crate::mods::assets::Medium;

/// Text, or a number as text.
pub fn shown_text(value: &Value, what: &str) -> mlua::Result<String> {
    match *value {
        Value::Integer(whole) => Ok(whole.to_string()),
        Value::Number(_) if args::integer(value, what).is_ok() => Ok(args::integer(value, what)?.to_string()),
        Value::Number(_) => Ok(format!("{:.2}", args::number(value, what)?.clamp(-1e20, 1e20))),
        _ => args::text(value, what, Display::MAX_TEXT),
    }
}

fn read_figure(lua: &Lua, this: &GameHandle, value: &Value) -> mlua::Result<Figure> {
    if !value.is_table() {
        return shown_text(value, "the value").map(Figure::Text);
    }
    Sandbox::charge(lua, capsule::READ_COST)?;
    let rules = this.edit()?.rules.clone();
    let shown = capsule::read_new(value, &rules)?;
    this.edit()?.meet(&shown);
    Ok(Figure::Capsule(shown))
}

fn set_hint(this: &GameHandle, _: &Lua, value: &Value) -> mlua::Result<()> {
    let size = this.seat.game.borrow().field_size();
    let colors = this.seat.game.borrow().rules.colors;
    let hint = args::optional(value, |value| {
        let table = args::table(value, "game.hint")?;
        let (x, y) = args::inside(&table.raw_get("x")?, &table.raw_get("y")?, size)?;
        let is_cell = !capsule::is_placement(&table)?;
        if is_cell { Ok(Hint::Cell(x, y)) } else { capsule::read_placement(value, colors).map(Hint::Placement) }
    })?;
    this.edit()?.display.hint = hint;
    Ok(())
}

/// Returns the name of a new background, which is a sprite, or of a new tune, which is a sound.
fn read_skin_change(this: &GameHandle, part: &Value, name: &Value) -> mlua::Result<(Medium, Option<String>)> {
    let is_music = args::name_among(part, "part", &["background", "music"])? == "music";
    let medium = if is_music { Medium::Sound } else { Medium::Sprite };
    Ok((medium, args::optional(name, |name| this.seat.mode.presentation.name(medium, name))?))
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.field("figures", |lua, this| {
        Sandbox::charge(lua, 80)?;
        let figures = this.seat.game.borrow().display.figures.clone();
        let entry = |(label, figure)| match figure {
            Figure::Text(text) => Ok((label, text.into_lua(lua)?)),
            Figure::Capsule(shown) => Ok((label, Value::Table(capsule::to_table(lua, &shown)?))),
        };
        lua.create_table_from(figures.into_iter().map(entry).collect::<mlua::Result<Vec<_>>>()?)
    });
    members.method("show", 20, |lua, this, (label, value): (Value, Value)| {
        let label = shown_text(&label, "the label")?;
        let value = args::optional(&value, |value| read_figure(lua, this, value))?;
        let figures = &mut this.edit()?.display.figures;
        match (figures.iter().position(|(known, _)| *known == label), value) {
            (Some(index), Some(value)) => figures[index].1 = value,
            (Some(index), None) => drop(figures.remove(index)),
            (None, Some(_)) if figures.len() == Display::MAX_FIGURES => {
                return Err(fail(format!(
                    "too many figures: the limit is {}; show(label, nil) removes one",
                    Display::MAX_FIGURES
                )));
            }
            (None, value) => figures.extend(value.map(|value| (label, value))),
        }
        Ok(())
    });
    members.field("banner", |_, this| {
        let game = this.seat.game.borrow();
        Ok(game.display.message_at(game.frame()).map(str::to_string))
    });
    members.method("message", 20, |_, this, (text, frames): (Value, Value)| {
        let text = args::optional(&text, |text| shown_text(text, "the message"))?;
        let frames = args::optional(&frames, |frames| args::whole(frames, "the frames", 0..=FRAME_LIMIT as i32))?;
        let mut game = this.edit()?;
        let until = match frames.unwrap_or(120) {
            0 => None,
            frames => Some(game.frame() + frames as u32),
        };
        game.display.message = text.map(|text| TimedMessage { text, until });
        Ok(())
    });
    members.method("sound", 20, |_, this, name: Value| {
        let sound = this.seat.mode.presentation.name(Medium::Sound, &name)?;
        this.edit()?.report(Event::Sound(sound));
        Ok(())
    });
    members.method("badge", 20, |_, this, (tag, sprite): (Value, Value)| {
        let tag = args::whole(&tag, "a tag", 1..=Cell::MAX_TAG.into())? as usize;
        let sprite = args::optional(&sprite, |sprite| this.seat.mode.presentation.name(Medium::Sprite, sprite))?;
        this.edit()?.display.badges[tag] = sprite;
        Ok(())
    });
    members.method("skin", 30, |_, this, (part, name): (Value, Value)| {
        let (medium, name) = read_skin_change(this, &part, &name)?;
        let display = &mut this.edit()?.display;
        match medium {
            Medium::Sprite => display.background = name,
            Medium::Sound => display.music = name,
        }
        Ok(())
    });
    members.method("suggest_skin", 30, |_, this, (part, name): (Value, Value)| {
        let (medium, name) = read_skin_change(this, &part, &name)?;
        let display = &mut this.edit()?.display;
        match medium {
            Medium::Sprite => display.suggested_background = name,
            Medium::Sound => display.suggested_music = name,
        }
        Ok(())
    });
    members.method("describe", 40, |_, this, (button, meaning): (Value, Value)| {
        let button = buttons::named(&args::short_text(&button, "the button")?, &this.seat.mode).map_err(fail)?;
        let meaning = args::optional(&meaning, |meaning| args::text(meaning, "the meaning", 24))?;
        let meanings = &mut this.edit()?.display.meanings;
        meanings.retain(|(described, _)| *described != button);
        meanings.extend(meaning.map(|meaning| (button, meaning)));
        Ok(())
    });
    members.field("hint", |lua, this| {
        let hint = this.seat.game.borrow().display.hint;
        let table = |hint| match hint {
            Hint::Placement(placement) => capsule::to_table(lua, &placement),
            Hint::Cell(x, y) => records::position(lua, (x, y)),
        };
        hint.map(|hint| watch(lua, this, table(hint)?, set_hint)).transpose()
    });
    members.setter("hint", capsule::READ_COST, |lua, this, value| set_hint(this, lua, &value));
    members.field("assisted", |_, this| Ok(this.seat.game.borrow().assisted));
    members.setter("assisted", 5, |_, this, value| {
        this.edit()?.assisted = args::boolean(&value, "game.assisted")?;
        Ok(())
    });
}
