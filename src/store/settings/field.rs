//! Each single setting: its place in the file, and the values that it takes.

use toml_edit::Value;

use super::text::words;
use super::{Layout, Settings};
use crate::engine::Buttons;
use crate::script::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    RepeatDelay,
    RepeatRate,
    SoftDrop,
    Ghost,
    ReducedMotion,
    Fullscreen,
    EffectsVolume,
    MusicVolume,
    Muted,
    /// With the button's place in `Buttons::NAMES`.
    Binding(Layout, usize),
}

/// Where a field's value is held.
pub enum Slot<'a> {
    /// `None` leaves it to the mode.
    Frames(&'a mut Option<u8>),
    Switch(&'a mut bool),
    Volume(&'a mut u8),
    Key(&'a mut &'static str, Layout),
}

impl Field {
    pub(super) fn all() -> impl Iterator<Item = Field> {
        use Field::*;
        let bindings = Layout::all().flat_map(|layout| (0..Buttons::NAMES.len()).map(move |at| Binding(layout, at)));
        let plain =
            [RepeatDelay, RepeatRate, SoftDrop, Ghost, ReducedMotion, Fullscreen, EffectsVolume, MusicVolume, Muted];
        plain.into_iter().chain(bindings)
    }

    /// Its tables and its key, with dots between.
    pub(super) fn path(self) -> String {
        match self {
            Field::RepeatDelay => "handling.repeat_delay".into(),
            Field::RepeatRate => "handling.repeat_rate".into(),
            Field::SoftDrop => "handling.soft_drop".into(),
            Field::Ghost => "display.ghost".into(),
            Field::ReducedMotion => "display.reduced_motion".into(),
            Field::Fullscreen => "display.fullscreen".into(),
            Field::EffectsVolume => "sound.effects_volume".into(),
            Field::MusicVolume => "sound.music_volume".into(),
            Field::Muted => "sound.muted".into(),
            Field::Binding(layout, button) => {
                let table = match layout {
                    Layout::Keys { people: 1, .. } => "keys.alone".into(),
                    Layout::Keys { person, people } => format!("keys.{}_of_{people}", person + 1),
                    Layout::Pad { person } => format!("pads.{}", person + 1),
                };
                format!("{table}.{}", Buttons::NAMES[button])
            }
        }
    }

    pub fn slot(self, settings: &mut Settings) -> Slot<'_> {
        match self {
            Field::RepeatDelay => Slot::Frames(&mut settings.handling.repeat_delay),
            Field::RepeatRate => Slot::Frames(&mut settings.handling.repeat_rate),
            Field::SoftDrop => Slot::Frames(&mut settings.handling.soft_drop),
            Field::Ghost => Slot::Switch(&mut settings.ghost),
            Field::ReducedMotion => Slot::Switch(&mut settings.reduced_motion),
            Field::Fullscreen => Slot::Switch(&mut settings.fullscreen),
            Field::EffectsVolume => Slot::Volume(&mut settings.effects_volume),
            Field::MusicVolume => Slot::Volume(&mut settings.music_volume),
            Field::Muted => Slot::Switch(&mut settings.muted),
            Field::Binding(layout, button) => Slot::Key(&mut settings.layouts[layout][button], layout),
        }
    }
}

impl Slot<'_> {
    pub(super) fn value(self) -> Value {
        match self {
            Slot::Frames(None) => "mode".into(),
            Slot::Frames(&mut Some(number)) | Slot::Volume(&mut number) => i64::from(number).into(),
            Slot::Switch(on) => (*on).into(),
            Slot::Key(name, _) => (*name).into(),
        }
    }

    /// Takes a value from the file, or says what is wrong with it.
    pub(super) fn read(self, value: &Value) -> Result<(), String> {
        let text = words(value);
        let word = text.to_lowercase();
        let number = |least: u8, most: u8| {
            let whole = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
            whole.filter(|number| (f64::from(least)..=f64::from(most)).contains(number)).map(|number| number as u8)
        };
        let expected = |what: &str| format!("expected {what}, not '{}'", text.chars().take(40).collect::<String>());
        match self {
            Slot::Frames(frames) if word == "mode" => *frames = None,
            Slot::Frames(frames) => {
                let range = format!("\"mode\" or a whole number from 1 to {}", Settings::SLOWEST);
                *frames = Some(number(1, Settings::SLOWEST).ok_or_else(|| expected(&range))?);
            }
            Slot::Volume(volume) => {
                let range = format!("a whole number from 0 to {}", Settings::LOUDEST);
                *volume = number(0, Settings::LOUDEST).ok_or_else(|| expected(&range))?;
            }
            Slot::Switch(on) => match word.as_str() {
                "true" | "on" | "yes" | "1" => *on = true,
                "false" | "off" | "no" | "0" => *on = false,
                _ => return Err(expected("true or false")),
            },
            Slot::Key(..) if ["enter", "escape", "esc", "start"].contains(&word.as_str()) => {
                return Err(format!("'{text}' is kept for the menus"));
            }
            Slot::Key(name, layout) => {
                let kind = if matches!(layout, Layout::Pad { .. }) { "pad button" } else { "key" };
                let known = layout.names().find(|name| name.eq_ignore_ascii_case(&word));
                *name = known.ok_or_else(|| suggest::unknown(kind, &text, layout.names()))?;
            }
        }
        Ok(())
    }
}
