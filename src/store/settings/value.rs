//! The kinds of value that a setting can have, and how each is written in the file and read from it.

use toml_edit::Value;

use super::layouts::MAX_KEYS;
use super::text::plain_text;
use super::{Binding, KeyLayout, Settings};
use crate::engine::Palette;
use crate::lua::suggest;

/// A borrowed value in [`Settings`], by its kind.
pub enum SettingValue<'a> {
    /// A time. `None` is each mode's own.
    Frames(&'a mut Option<u8>),
    Switch(&'a mut bool),
    /// From 0 to [`Settings::LOUDEST`].
    Volume(&'a mut u8),
    /// In percent, from [`Settings::LOWEST_SPEED`] to [`Settings::FULL_SPEED`].
    Speed(&'a mut u8),
    Palette(&'a mut Palette),
    Text(&'a mut String),
    Keys(&'a mut Vec<&'static str>, Binding),
}

/// The type of a setting's field.
pub(super) trait ToToml {
    fn to_toml(&self) -> Value;
}

impl ToToml for Option<u8> {
    fn to_toml(&self) -> Value {
        self.as_ref().map_or("mode".into(), u8::to_toml)
    }
}

impl ToToml for bool {
    fn to_toml(&self) -> Value {
        (*self).into()
    }
}

impl ToToml for u8 {
    fn to_toml(&self) -> Value {
        i64::from(*self).into()
    }
}

impl ToToml for Palette {
    fn to_toml(&self) -> Value {
        self.name().into()
    }
}

impl ToToml for String {
    fn to_toml(&self) -> Value {
        self.as_str().into()
    }
}

impl ToToml for Vec<&'static str> {
    fn to_toml(&self) -> Value {
        match self[..] {
            [key] => key.into(),
            _ => self.iter().copied().collect(),
        }
    }
}

impl SettingValue<'_> {
    /// Sets the setting to a value from the file. If the value is wrong, the setting stays and the error says why.
    pub(super) fn read(self, value: &Value) -> Result<(), String> {
        let text = plain_text(value);
        let word = text.to_lowercase();
        let number = |least: u8, most: u8| {
            let whole = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
            whole.filter(|number| (f64::from(least)..=f64::from(most)).contains(number)).map(|number| number as u8)
        };
        let expected = |what: &str| format!("expected {what}, not '{}'", text.chars().take(40).collect::<String>());
        match self {
            SettingValue::Frames(frames) if word == "mode" => *frames = None,
            SettingValue::Frames(frames) => {
                let range = format!("\"mode\" or a whole number from 1 to {}", Settings::SLOWEST);
                *frames = Some(number(1, Settings::SLOWEST).ok_or_else(|| expected(&range))?);
            }
            SettingValue::Text(_) if value.is_array() || value.is_inline_table() || text.len() > 4096 => {
                return Err(expected("a name"));
            }
            SettingValue::Text(name) => *name = text,
            SettingValue::Volume(volume) => {
                let range = format!("a whole number from 0 to {}", Settings::LOUDEST);
                *volume = number(0, Settings::LOUDEST).ok_or_else(|| expected(&range))?;
            }
            SettingValue::Speed(percent) => {
                let range = format!("a whole number from {} to {}", Settings::LOWEST_SPEED, Settings::FULL_SPEED);
                *percent = number(Settings::LOWEST_SPEED, Settings::FULL_SPEED).ok_or_else(|| expected(&range))?;
            }
            SettingValue::Palette(palette) => {
                let named = Palette::ALL.into_iter().find(|known| known.name() == word);
                *palette = named.ok_or_else(|| expected(&Palette::ALL.map(Palette::name).join(" or ")))?;
            }
            SettingValue::Switch(on) => match word.as_str() {
                "true" | "on" | "yes" | "1" => *on = true,
                "false" | "off" | "no" | "0" => *on = false,
                _ => return Err(expected("true or false")),
            },
            SettingValue::Keys(names, (layout, control)) => {
                let key_list = key_list(value);
                let least = usize::from(control.steers().is_some());
                if !(least..=MAX_KEYS).contains(&key_list.len()) {
                    return Err(expected(&format!("a key, or a list of {least} to {MAX_KEYS}")));
                }
                let mut known = key_list.iter().map(|text| key_named(text, layout)).collect::<Result<Vec<_>, _>>()?;
                known.dedup();
                *names = known;
            }
        }
        Ok(())
    }
}

/// Reads one key or a list of keys.
fn key_list(value: &Value) -> Vec<String> {
    let text = plain_text(value);
    match (value, text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))) {
        (Value::Array(items), _) => items.iter().map(plain_text).collect(),
        // A list without quotes is not TOML, so it arrives as one string.
        (_, Some(items)) => items.split(',').map(|item| item.trim().into()).collect(),
        _ => vec![text],
    }
}

fn key_named(text: &str, layout: KeyLayout) -> Result<&'static str, String> {
    if ["escape", "esc", "start"].iter().any(|reserved| reserved.eq_ignore_ascii_case(text)) {
        return Err(format!("'{text}' is kept for the menus"));
    }
    let kind = if matches!(layout, KeyLayout::Pad { .. }) { "pad button" } else { "key" };
    let known = layout.names().into_iter().find(|name| name.eq_ignore_ascii_case(text));
    known.ok_or_else(|| suggest::unknown(kind, text, layout.names()))
}
