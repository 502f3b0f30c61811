//! Buttons by name.

use mlua::Value;

use super::args;
use crate::engine::Buttons;
use crate::lua::{fail, suggest};
use crate::script::ModeInfo;

/// A standard button, or one of the mode's actions.
pub fn named(name: &str, mode: &ModeInfo) -> Result<Buttons, String> {
    let names = || Buttons::NAMES.into_iter().chain(mode.actions.iter().map(|action| action.name.as_str()));
    let index = names().position(|known| known == name).ok_or_else(|| suggest::unknown("button", name, names()))?;
    Ok(Buttons(1 << index))
}

/// A name, or a list of names.
pub fn read(value: &Value, mode: &ModeInfo) -> mlua::Result<Buttons> {
    let one = |name: &Value| named(&args::short_text(name, "a button")?, mode).map_err(fail);
    if !value.is_table() {
        return one(value);
    }
    Ok(args::list(value, "the buttons", 64, one)?.into_iter().fold(Buttons::NONE, |all, button| all | button))
}
