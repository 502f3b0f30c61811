//! Each single setting: its place in the file, and the values that it takes.

use toml_edit::Value;

use super::layouts::MOST_KEYS;
use super::text::words;
use super::{Binding, Layout, Settings};
use crate::lua::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    RepeatDelay,
    RepeatRate,
    SoftDrop,
    EarlyTaps,
    Ghost,
    ReducedMotion,
    Fullscreen,
    WholeMultiples,
    Skin,
    EffectsVolume,
    MusicVolume,
    Muted,
    Tune,
    Relays,
    LocalNetwork,
    /// From 0.
    Name(usize),
    Keys(Binding),
}

/// Where a field's value is held.
pub enum Slot<'a> {
    /// `None` leaves it to the mode.
    Frames(&'a mut Option<u8>),
    Switch(&'a mut bool),
    Volume(&'a mut u8),
    Name(&'a mut String),
    Keys(&'a mut Vec<&'static str>, Layout),
}

impl Field {
    pub(super) fn all() -> impl Iterator<Item = Field> {
        use Field::*;
        let handling = [RepeatDelay, RepeatRate, SoftDrop, EarlyTaps];
        let others = [
            Ghost,
            ReducedMotion,
            Fullscreen,
            WholeMultiples,
            Skin,
            EffectsVolume,
            MusicVolume,
            Muted,
            Tune,
            Relays,
            LocalNetwork,
        ];
        handling
            .into_iter()
            .chain(others)
            .chain((0..4).map(Name))
            .chain(Layout::all().flat_map(Layout::bindings).map(Keys))
    }

    /// Its tables and its key, with dots between.
    pub(super) fn path(self) -> String {
        match self {
            Field::RepeatDelay => "handling.repeat_delay".into(),
            Field::RepeatRate => "handling.repeat_rate".into(),
            Field::SoftDrop => "handling.soft_drop".into(),
            Field::EarlyTaps => "handling.early_taps".into(),
            Field::Ghost => "display.ghost".into(),
            Field::ReducedMotion => "display.reduced_motion".into(),
            Field::Fullscreen => "display.fullscreen".into(),
            Field::WholeMultiples => "display.whole_multiples".into(),
            Field::Skin => "display.skin".into(),
            Field::EffectsVolume => "sound.effects_volume".into(),
            Field::MusicVolume => "sound.music_volume".into(),
            Field::Muted => "sound.muted".into(),
            Field::Tune => "sound.tune".into(),
            Field::Relays => "online.relays".into(),
            Field::LocalNetwork => "online.local_network".into(),
            Field::Name(person) => format!("names.{}", person + 1),
            Field::Keys((layout, control)) => {
                let table = match layout {
                    Layout::Keys { people: 1, .. } => "keys.alone".into(),
                    Layout::Keys { person, people } => format!("keys.{}_of_{people}", person + 1),
                    Layout::Pad { person } => format!("pads.{}", person + 1),
                };
                format!("{table}.{}", control.name())
            }
        }
    }

    pub(super) fn copy(self, from: &mut Settings, to: &mut Settings) {
        match (self.slot(from), self.slot(to)) {
            (Slot::Frames(from), Slot::Frames(to)) => *to = *from,
            (Slot::Switch(from), Slot::Switch(to)) => *to = *from,
            (Slot::Volume(from), Slot::Volume(to)) => *to = *from,
            (Slot::Name(from), Slot::Name(to)) => to.clone_from(from),
            (Slot::Keys(from, _), Slot::Keys(to, _)) => to.clone_from(from),
            _ => unreachable!("a field has one kind of slot"),
        }
    }

    pub fn slot(self, settings: &mut Settings) -> Slot<'_> {
        match self {
            Field::RepeatDelay => Slot::Frames(&mut settings.handling.repeat_delay),
            Field::RepeatRate => Slot::Frames(&mut settings.handling.repeat_rate),
            Field::SoftDrop => Slot::Frames(&mut settings.handling.soft_drop),
            Field::EarlyTaps => Slot::Switch(&mut settings.early_taps),
            Field::Ghost => Slot::Switch(&mut settings.ghost),
            Field::ReducedMotion => Slot::Switch(&mut settings.reduced_motion),
            Field::Fullscreen => Slot::Switch(&mut settings.fullscreen),
            Field::WholeMultiples => Slot::Switch(&mut settings.whole_multiples),
            Field::Skin => Slot::Name(&mut settings.skin),
            Field::EffectsVolume => Slot::Volume(&mut settings.effects_volume),
            Field::MusicVolume => Slot::Volume(&mut settings.music_volume),
            Field::Muted => Slot::Switch(&mut settings.muted),
            Field::Tune => Slot::Name(&mut settings.tune),
            Field::Relays => Slot::Name(&mut settings.relays),
            Field::LocalNetwork => Slot::Switch(&mut settings.local_network),
            Field::Name(person) => Slot::Name(&mut settings.names[person]),
            Field::Keys(binding) => Slot::Keys(&mut settings.layouts[binding], binding.0),
        }
    }
}

impl Slot<'_> {
    pub(super) fn value(self) -> Value {
        match self {
            Slot::Frames(None) => "mode".into(),
            Slot::Frames(&mut Some(number)) | Slot::Volume(&mut number) => i64::from(number).into(),
            Slot::Switch(on) => (*on).into(),
            Slot::Name(name) => name.as_str().into(),
            Slot::Keys(names, _) if names.len() == 1 => names[0].into(),
            Slot::Keys(names, _) => names.iter().copied().collect(),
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
            Slot::Name(_) if value.is_array() || value.is_inline_table() || text.len() > 4096 => {
                return Err(expected("a name"));
            }
            Slot::Name(name) => *name = text,
            Slot::Volume(volume) => {
                let range = format!("a whole number from 0 to {}", Settings::LOUDEST);
                *volume = number(0, Settings::LOUDEST).ok_or_else(|| expected(&range))?;
            }
            Slot::Switch(on) => match word.as_str() {
                "true" | "on" | "yes" | "1" => *on = true,
                "false" | "off" | "no" | "0" => *on = false,
                _ => return Err(expected("true or false")),
            },
            Slot::Keys(names, layout) => {
                let listed = listed(value);
                if !(1..=MOST_KEYS).contains(&listed.len()) {
                    return Err(expected(&format!("a key, or a list of 1 to {MOST_KEYS}")));
                }
                let mut known = listed.iter().map(|text| key_named(text, layout)).collect::<Result<Vec<_>, _>>()?;
                known.dedup();
                *names = known;
            }
        }
        Ok(())
    }
}

fn listed(value: &Value) -> Vec<String> {
    let text = words(value);
    match (value, text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))) {
        (Value::Array(items), _) => items.iter().map(words).collect(),
        // A list whose quotes were left out.
        (_, Some(items)) => items.split(',').map(|item| item.trim().into()).collect(),
        _ => vec![text],
    }
}

fn key_named(text: &str, layout: Layout) -> Result<&'static str, String> {
    if ["escape", "esc", "start"].iter().any(|kept| kept.eq_ignore_ascii_case(text)) {
        return Err(format!("'{text}' is kept for the menus"));
    }
    let kind = if matches!(layout, Layout::Pad { .. }) { "pad button" } else { "key" };
    let known = layout.names().into_iter().find(|name| name.eq_ignore_ascii_case(text));
    known.ok_or_else(|| suggest::unknown(kind, text, layout.names()))
}
