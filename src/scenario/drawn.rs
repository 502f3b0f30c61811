//! `game:drawn()`, which turns a frame's drawing commands back into the canvas calls that made them.

use mlua::{IntoLua, Lua, Table, Value};

use crate::engine::{Align, Buttons, Command, Rgba, SpriteRef};
use crate::lua::Sandbox;
use crate::script::{ModeInfo, paint_name, records};

pub fn drawn(lua: &Lua, commands: &[Command], mode: &ModeInfo) -> mlua::Result<Value> {
    Sandbox::charge(lua, 20 + 80 * commands.len() as u64)?;
    records::list(lua, commands.iter(), |command| call_of(lua, command, mode))
}

fn call_of(lua: &Lua, command: &Command, mode: &ModeInfo) -> mlua::Result<Table> {
    let call = lua.create_table()?;
    let set_lengths = |lengths: &[f32]| {
        ["x", "y", "width", "height"].iter().zip(lengths).try_for_each(|(name, &it)| call.raw_set(*name, number(it)))
    };
    let set_color = |[red, green, blue, alpha]: Rgba| {
        call.raw_set("color", paint_name([red, green, blue]))?;
        call.raw_set("alpha", opacity(alpha))
    };
    let name = match *command {
        Command::Rect { x, y, width, height, color } => {
            set_lengths(&[x, y, width, height])?;
            set_color(color)?;
            "rect"
        }
        Command::Panel { x, y, width, height, ref title } => {
            set_lengths(&[x, y, width, height])?;
            call.raw_set("title", title.as_deref())?;
            "panel"
        }
        Command::Sprite { ref sprite, x, y, alpha, width, height, frame } => {
            set_lengths(&[x, y, width])?;
            let sprite = match sprite {
                SpriteRef::Cell(cell) => cell.to_string(),
                SpriteRef::Named(name) => name.clone(),
            };
            call.raw_set("sprite", sprite)?;
            call.raw_set("height", height.map(number))?;
            call.raw_set("alpha", opacity(alpha))?;
            call.raw_set("frame", frame.map(|frame| frame + 1).into_lua(lua)?)?;
            "sprite"
        }
        Command::Text { ref text, x, y, color, align, size, width } => {
            set_lengths(&[x, y])?;
            call.raw_set("width", width.map(number))?;
            set_color(color)?;
            let align = match align {
                Align::Left => "left",
                Align::Center => "center",
                Align::Right => "right",
            };
            call.raw_set("text", text.as_str())?;
            call.raw_set("align", align)?;
            call.raw_set("size", size)?;
            "text"
        }
        Command::Button { x, y, width, height, button } => {
            set_lengths(&[x, y, width, height])?;
            let mut names = Buttons::NAMES.into_iter().chain(mode.actions.iter().map(|action| action.name.as_str()));
            call.raw_set("action", names.nth(button.0.trailing_zeros() as usize))?;
            "button"
        }
    };
    call.raw_set("call", name)?;
    Ok(call)
}

/// Goes through the shortest decimal, so that a script's 0.1 comes back as 0.1.
fn number(length: f32) -> Value {
    if length.fract() == 0.0 {
        return Value::Integer(length as i64);
    }
    Value::Number(length.to_string().parse().unwrap_or_default())
}

fn opacity(alpha: u8) -> Value {
    number((f32::from(alpha) * 100.0 / 255.0).round() / 100.0)
}
