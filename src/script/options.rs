//! A mode's options: their declarations, and the values that people give them.

use std::fmt;
use std::str::FromStr;

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::api::args;
use crate::lua::{fail, suggest};

#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    Whole(i64),
    Number(f64),
    Switch(bool),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum OptionKind {
    Whole { min: i64, max: i64 },
    Number { min: f64, max: f64 },
    Choice(Vec<OptionValue>),
    Switch,
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionSpec {
    pub name: String,
    pub label: String,
    pub description: String,
    pub kind: OptionKind,
    pub default: OptionValue,
    /// Hidden from bots.
    pub secret: bool,
    /// True if the menu offers the option to each player separately.
    pub per_player: bool,
    /// True if the option is chosen on the screen of stages, and passed to `stages`.
    pub for_stages: bool,
    /// What menus show for some of its values.
    pub labels: Vec<(OptionValue, String)>,
    /// Menus show the lower first, and those with none last.
    pub order: Option<i64>,
}

/// A value for an option, for one seat or for all.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// From 0.
    pub seat: Option<usize>,
    pub key: String,
    pub value: OptionValue,
}

impl Setting {
    /// From a table of values by name, or from `nil`.
    pub fn list_from_lua(options: &Value) -> mlua::Result<Vec<Setting>> {
        let read = |(key, value): (String, Value)| {
            Setting::new(&key, OptionValue::from_lua(&value, &format!("option '{key}'"))?).map_err(fail)
        };
        args::entries(options, "options")?.into_iter().map(read).collect()
    }

    /// `key` may begin with a seat, as in `2.level`.
    pub fn new(key: &str, value: OptionValue) -> Result<Setting, String> {
        let seated = key.split_once('.').and_then(|(seat, key)| Some((seat.parse::<u64>().ok()?, key)));
        match seated {
            Some((seat @ 1..=4, key)) => Ok(Setting { seat: Some(seat as usize - 1), key: key.to_string(), value }),
            Some((seat, _)) => Err(format!("there is no seat {seat} in '{key}'; the seats are 1 to 4")),
            None => Ok(Setting { seat: None, key: key.to_string(), value }),
        }
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Setting, String> {
        let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as level=10 or 2.level=10")?;
        Setting::new(key.trim(), OptionValue::Text(value.to_string()))
    }
}

impl OptionValue {
    pub fn from_lua(value: &Value, what: &str) -> mlua::Result<OptionValue> {
        match *value {
            Value::Integer(whole) => Ok(OptionValue::Whole(whole)),
            Value::Number(number) if number.is_finite() => Ok(OptionValue::Number(number)),
            Value::Boolean(on) => Ok(OptionValue::Switch(on)),
            Value::String(_) => args::text(value, what, OptionSpec::MAX_TEXT).map(OptionValue::Text),
            _ => Err(args::wrong(what, "a number, a boolean or text", value)),
        }
    }
}

impl IntoLua for &OptionValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            OptionValue::Whole(whole) => whole.into_lua(lua),
            OptionValue::Number(number) => number.into_lua(lua),
            OptionValue::Switch(on) => on.into_lua(lua),
            OptionValue::Text(text) => text.as_str().into_lua(lua),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OptionValue::Whole(whole) => whole.fmt(formatter),
            OptionValue::Number(number) => number.fmt(formatter),
            OptionValue::Switch(on) => on.fmt(formatter),
            OptionValue::Text(text) => text.fmt(formatter),
        }
    }
}

impl fmt::Display for OptionKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fn range(noun: &str, min: Option<impl fmt::Display>, max: Option<impl fmt::Display>) -> String {
            match (min, max) {
                (Some(min), Some(max)) => format!("{noun} from {min} to {max}"),
                (Some(min), None) => format!("{noun}, {min} or more"),
                (None, Some(max)) => format!("{noun}, {max} or less"),
                (None, None) => noun.to_string(),
            }
        }
        formatter.write_str(&match *self {
            OptionKind::Whole { min, max } => {
                range("a whole number", (min > i64::MIN).then_some(min), (max < i64::MAX).then_some(max))
            }
            OptionKind::Number { min, max } => {
                range("a number", (min > f64::MIN).then_some(min), (max < f64::MAX).then_some(max))
            }
            OptionKind::Choice(ref choices) => {
                format!("one of {}", choices.iter().map(OptionValue::to_string).collect::<Vec<_>>().join(", "))
            }
            OptionKind::Switch => "true or false".to_string(),
            OptionKind::Text => format!("text of at most {} characters", OptionSpec::MAX_TEXT),
        })
    }
}

impl OptionSpec {
    /// The most options that one mode may have.
    pub const MAX_COUNT: usize = 64;
    pub const MAX_TEXT: usize = 4096;
    pub const FIELDS: &[&str] = &[
        "default",
        "min",
        "max",
        "choices",
        "label",
        "description",
        "secret",
        "per_player",
        "for_stages",
        "labels",
        "order",
        "validate",
    ];

    /// Reads a declaration, and its `validate` function if it has one.
    pub(super) fn read(name: &str, declaration: &Table) -> mlua::Result<(OptionSpec, Option<Function>)> {
        args::only_fields(declaration, &format!("field of option '{name}':"), OptionSpec::FIELDS)?;
        let what = |field: &str| format!("'{field}' of option '{name}'");
        let field = |field: &str| declaration.raw_get::<Value>(field);
        let choices = args::optional(&field("choices")?, |choices| {
            args::list(choices, &what("choices"), 256, |choice| OptionValue::from_lua(choice, &what("choices")))
        })?;
        let default = args::optional(&field("default")?, |value| OptionValue::from_lua(value, &what("default")))?
            .or_else(|| choices.as_ref()?.first().cloned())
            .ok_or_else(|| fail(format!("option '{name}' needs a default")))?;
        let min = field("min")?;
        let max = field("max")?;
        let fractional = |bound: &Value| bound.as_number().is_some_and(|number| number.fract() != 0.0);
        let kind = match (choices, &default) {
            (Some(choices), _) => OptionKind::Choice(choices),
            (_, OptionValue::Switch(_)) => OptionKind::Switch,
            (_, OptionValue::Text(_)) => OptionKind::Text,
            (_, OptionValue::Whole(_)) if !fractional(&min) && !fractional(&max) => OptionKind::Whole {
                min: args::optional(&min, |min| args::integer(min, &what("min")))?.unwrap_or(i64::MIN),
                max: args::optional(&max, |max| args::integer(max, &what("max")))?.unwrap_or(i64::MAX),
            },
            _ => OptionKind::Number {
                min: args::optional(&min, |min| args::number(min, &what("min")))?.unwrap_or(f64::MIN),
                max: args::optional(&max, |max| args::number(max, &what("max")))?.unwrap_or(f64::MAX),
            },
        };
        let text = |name: &str| args::optional(&field(name)?, |text| args::text(text, &what(name), 1000));
        let switch = |name: &str| args::optional(&field(name)?, |on| args::boolean(on, &what(name)));
        let mut spec = OptionSpec {
            name: name.to_string(),
            label: text("label")?.unwrap_or_else(|| label_of(name)),
            description: text("description")?.unwrap_or_default(),
            secret: switch("secret")?.unwrap_or(false),
            per_player: switch("per_player")?.unwrap_or(false),
            for_stages: switch("for_stages")?.unwrap_or(false),
            labels: args::optional(&field("labels")?, |labels| read_labels(labels, &what("labels")))?
                .unwrap_or_default(),
            order: args::optional(&field("order")?, |order| args::integer(order, &what("order")))?,
            kind,
            default,
        };
        spec.default = spec.accept(&spec.default).map_err(|why| fail(format!("the default of {why}")))?;
        Ok((spec, args::optional(&field("validate")?, |check| args::function(check, &what("validate")))?))
    }

    /// Returns a value as menus show it.
    pub fn shown(&self, value: &OptionValue) -> String {
        match (self.labels.iter().find(|(known, _)| self.accept(known).as_ref() == Ok(value)), value) {
            (Some((_, label)), _) => label.clone(),
            (_, OptionValue::Switch(on)) => if *on { "On" } else { "Off" }.into(),
            (_, OptionValue::Text(text)) if text.is_empty() => "(empty)".into(),
            _ => value.to_string(),
        }
    }

    /// Returns the message for a value that `validate` has refused.
    pub fn refusal(&self, value: &OptionValue, why: &str) -> String {
        format!("option '{}' cannot be '{:.40}': {why}", self.name, value.to_string())
    }

    /// Converts a value to this option's type. Text, as from a command line, is read as that type.
    pub fn accept(&self, value: &OptionValue) -> Result<OptionValue, String> {
        let text = value.to_string();
        let word = text.trim();
        let accepted = match self.kind {
            OptionKind::Whole { min, max } => {
                word.parse().ok().filter(|whole| (min..=max).contains(whole)).map(OptionValue::Whole)
            }
            OptionKind::Number { min, max } => {
                word.parse().ok().filter(|number| (min..=max).contains(number)).map(OptionValue::Number)
            }
            OptionKind::Choice(ref choices) => {
                let loosely = || choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(word));
                choices.iter().find(|choice| choice.to_string() == text).or_else(loosely).cloned()
            }
            OptionKind::Switch => match word.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(OptionValue::Switch(true)),
                "false" | "off" | "no" | "0" => Some(OptionValue::Switch(false)),
                _ => None,
            },
            OptionKind::Text => (text.chars().count() <= OptionSpec::MAX_TEXT).then(|| OptionValue::Text(text.clone())),
        };
        accepted.ok_or_else(|| format!("option '{}' must be {}, not '{word:.40}'", self.name, self.kind))
    }
}

/// Returns a declaration as a table of fields. A script may give just the default value.
pub(super) fn written_out(lua: &Lua, declared: Value) -> mlua::Result<Table> {
    match declared {
        Value::Table(fields) => Ok(fields),
        default => lua.create_table_from([("default", default)]),
    }
}

fn read_labels(labels: &Value, what: &str) -> mlua::Result<Vec<(OptionValue, String)>> {
    let labels = args::table(labels, what)?;
    if labels.pairs::<Value, Value>().nth(256).is_some() {
        return Err(fail(format!("{what} is too long: the limit is 256")));
    }
    let read = |(value, label): &(Value, Value)| {
        Ok((OptionValue::from_lua(value, &format!("a key in {what}"))?, args::short_text(label, what)?))
    };
    crate::lua::sorted_pairs(&labels)?.iter().map(read).collect()
}

/// Turns a name such as `soft_drop` into a label such as "Soft drop".
pub fn label_of(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>().replace('_', " ")
}

/// One seat's value for each option. A setting for the seat wins over one for all.
pub fn values_for(specs: &[OptionSpec], settings: &[Setting], seat: Option<usize>) -> Result<Vec<OptionValue>, String> {
    let mut values: Vec<_> = specs.iter().map(|spec| spec.default.clone()).collect();
    let applying =
        [None, seat].into_iter().flat_map(|seat| settings.iter().filter(move |setting| setting.seat == seat));
    for setting in applying {
        let unknown = || match specs {
            [] => format!("unknown option '{}'; this mode has no options", setting.key),
            _ => suggest::unknown("option", &setting.key, specs.iter().map(|spec| spec.name.as_str())),
        };
        let index = specs.iter().position(|spec| spec.name == setting.key).ok_or_else(unknown)?;
        values[index] = specs[index].accept(&setting.value)?;
    }
    Ok(values)
}
