//! What differs between the starts of a search's games: the seed, options, the stage and the number of seats.

use mlua::{IntoLua, Lua, Table, Value};

use super::dice::Dice;
use super::request::{ExploreRequest, Vary};
use crate::lua::{fail, suggest};
use crate::round::Round;
use crate::script::{OptionKind, OptionSpec, OptionValue, args};

/// Small seeds are easier to read.
const MAX_SEED: u32 = 9999;
/// How far from its default an option with no limit is varied.
const UNLIMITED_REACH: i64 = 100;
/// How many of an option's choices the first games are sure to try.
const SWEPT_CHOICES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// By its key in `options`, which may name a seat.
    Option(String),
    Stage,
    Players,
}

/// Replacements for some of `start`'s fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    /// `None` keeps the seed in `start`.
    pub seed: Option<u32>,
    pub changes: Vec<(Field, OptionValue)>,
}

impl Variant {
    /// Returns a copy of `start` with the replacements.
    pub fn apply(&self, lua: &Lua, start: &Table) -> mlua::Result<Table> {
        let copy = |table: &Value, what| lua.create_table_from(args::entries(table, what)?);
        let fields = copy(&Value::Table(start.clone()), "start")?;
        if let Some(seed) = self.seed {
            fields.raw_set("seed", seed)?;
        }
        for (field, value) in &self.changes {
            let value = value.into_lua(lua)?;
            match field {
                Field::Stage => fields.raw_set("stage", value)?,
                Field::Players => fields.raw_set("players", value)?,
                Field::Option(key) => {
                    let options = copy(&fields.raw_get("options")?, "options")?;
                    options.raw_set(key.as_str(), value)?;
                    fields.raw_set("options", options)?;
                }
            }
        }
        Ok(fields)
    }
}

/// A field that may be varied.
struct Dimension {
    field: Field,
    kind: OptionKind,
    /// Its value if it is not varied.
    usual: OptionValue,
    is_per_player: bool,
}

#[derive(Default)]
pub struct Variants {
    has_fixed_seed: bool,
    seats: u32,
    dimensions: Vec<Dimension>,
}

impl Variants {
    /// For a game that cannot begin, so that nothing is known of its mode.
    pub fn of_seeds(request: &ExploreRequest) -> mlua::Result<Variants> {
        Ok(Variants { has_fixed_seed: request.start.contains_key("seed")?, ..Variants::default() })
    }

    /// `round` has been started with no variant.
    pub fn of(request: &ExploreRequest, round: &Round) -> mlua::Result<Variants> {
        let mode = round.mode();
        let option = |(spec, usual): (&OptionSpec, &OptionValue)| {
            let (field, kind) = (Field::Option(spec.name.clone()), spec.kind.clone());
            (spec.name.clone(), Dimension { field, kind, usual: usual.clone(), is_per_player: spec.per_player })
        };
        let mut all = Vec::from_iter(mode.options.iter().zip(&round.seat(0).options).map(option));
        let mut add = |name: &str, field, min: i64, max: i64, usual: usize| {
            let (kind, usual) = (OptionKind::Whole { min, max }, OptionValue::Whole(usual as i64));
            if min <= max {
                all.push((name.into(), Dimension { field, kind, usual, is_per_player: false }));
            }
        };
        add("stage", Field::Stage, 1, round.stages()?.len() as i64, round.setup().stage.unwrap_or(0));
        let rules = &round.game(0).rules;
        add("players", Field::Players, rules.players.into(), rules.max_players.into(), round.seats());

        if let Vary::Named(names) = &request.vary {
            for name in names {
                match all.iter().find(|(known, _)| known == name) {
                    None => return Err(fail(suggest::unknown("name in 'vary':", name, all.iter().map(|it| &*it.0)))),
                    Some((_, Dimension { kind: OptionKind::Text, .. })) => {
                        return Err(fail(format!("option '{name}' cannot be varied: it is text, and has no choices")));
                    }
                    Some(_) => {}
                }
            }
            all.retain(|(name, _)| names.contains(name));
        } else {
            let mut given = args::entries(&request.start.raw_get("options")?, "options")?;
            given.extend(
                args::named_fields(&request.start, "start")?
                    .into_iter()
                    .filter(|it| it.0 == "stage" || it.0 == "players"),
            );
            all.retain(|(name, _)| given.iter().all(|(fixed, _)| fixed != name));
        }
        let mut dimensions = Vec::from_iter(all.into_iter().map(|(_, dimension)| dimension));
        dimensions.retain(|dimension| dimension.kind != OptionKind::Text);
        Ok(Variants { seats: round.seats() as u32, dimensions, ..Variants::of_seeds(request)? })
    }

    pub fn with_seed(&self, seed: u32, variant: &Variant) -> Variant {
        Variant { seed: (!self.has_fixed_seed).then_some(seed), changes: variant.changes.clone() }
    }

    pub fn reseeded(&self, variant: &Variant, dice: &mut Dice) -> Variant {
        self.with_seed(dice.between(1, MAX_SEED), variant)
    }

    /// Returns a variant for each end of each range, each choice and each stage.
    pub fn sweep(&self) -> Vec<Variant> {
        let change =
            |dimension: &Dimension, value| Variant { seed: None, changes: vec![(dimension.field.clone(), value)] };
        self.dimensions.iter().flat_map(|it| it.extremes().into_iter().map(move |value| change(it, value))).collect()
    }

    pub fn random(&self, dice: &mut Dice) -> Variant {
        let mut variant = self.reseeded(&Variant::default(), dice);
        // Some games vary little, and some nearly everything.
        let odds = *dice.pick(&[1, 2, 2, 4]);
        for dimension in &self.dimensions {
            let value = dimension.random_value(dice);
            let has_stage = variant.changes.iter().any(|(field, _)| *field == Field::Stage);
            let is_varied = match dimension.field {
                Field::Stage => !dice.one_in(4),
                // A stage brings its own seats.
                Field::Players => !has_stage && dice.one_in(2),
                Field::Option(_) => dice.one_in(odds),
            };
            if !is_varied || value == dimension.usual {
                continue;
            }
            let field = match &dimension.field {
                Field::Option(name) if dimension.is_per_player && self.seats > 1 && dice.one_in(3) => {
                    Field::Option(format!("{}.{name}", dice.between(1, self.seats)))
                }
                field => field.clone(),
            };
            variant.changes.push((field, value));
        }
        variant
    }

    /// Returns the value that a field has if it is not varied.
    pub fn usual(&self, field: &Field) -> Option<&OptionValue> {
        let is_meant = |dimension: &&Dimension| match (field, &dimension.field) {
            (Field::Option(key), Field::Option(name)) => key.split_once('.').map_or(&**key, |it| it.1) == name,
            (field, own) => field == own,
        };
        self.dimensions.iter().find(is_meant).map(|dimension| &dimension.usual)
    }
}

impl Dimension {
    fn whole_range(&self, min: i64, max: i64) -> (i64, i64) {
        let OptionValue::Whole(usual) = self.usual else { return (min, max) };
        let min = if min == i64::MIN { usual.saturating_sub(UNLIMITED_REACH) } else { min };
        (min, if max == i64::MAX { usual.saturating_add(UNLIMITED_REACH) } else { max })
    }

    fn number_range(&self, min: f64, max: f64) -> (f64, f64) {
        let OptionValue::Number(usual) = self.usual else { return (min, max) };
        let reach = UNLIMITED_REACH as f64;
        (if min == f64::MIN { usual - reach } else { min }, if max == f64::MAX { usual + reach } else { max })
    }

    fn extremes(&self) -> Vec<OptionValue> {
        let mut values: Vec<_> = match self.kind {
            OptionKind::Whole { min, max } if !matches!(self.field, Field::Option(_)) => {
                (min..=max).map(OptionValue::Whole).collect()
            }
            OptionKind::Whole { min, max } => {
                let (min, max) = self.whole_range(min, max);
                [min, max, 0.clamp(min, max), 1.clamp(min, max)].map(OptionValue::Whole).into()
            }
            OptionKind::Number { min, max } => {
                let (min, max) = self.number_range(min, max);
                [min, max, 0f64.clamp(min, max)].map(OptionValue::Number).into()
            }
            OptionKind::Choice(ref choices) => choices.iter().take(SWEPT_CHOICES).cloned().collect(),
            OptionKind::Switch => [true, false].map(OptionValue::Switch).into(),
            OptionKind::Text => Vec::new(),
        };
        let mut seen = vec![self.usual.clone()];
        values.retain(|value| {
            let is_new = !seen.contains(value);
            seen.push(value.clone());
            is_new
        });
        values
    }

    fn random_value(&self, dice: &mut Dice) -> OptionValue {
        let extremes = self.extremes();
        match self.kind {
            OptionKind::Choice(ref choices) if !choices.is_empty() => dice.pick(choices).clone(),
            _ if extremes.is_empty() => self.usual.clone(),
            OptionKind::Whole { min, max } if matches!(self.field, Field::Option(_)) && dice.one_in(2) => {
                let (min, max) = self.whole_range(min, max);
                let width = max.abs_diff(min).min(u32::MAX.into()) as u32;
                // Low values mostly make short games, in which more is reached.
                let step = if dice.one_in(2) { dice.spread(0, width) } else { dice.between(0, width) };
                OptionValue::Whole(min + i64::from(step))
            }
            OptionKind::Number { min, max } if dice.one_in(2) => {
                let (min, max) = self.number_range(min, max);
                let share = f64::from(dice.between(1, 15)) / 16.0;
                OptionValue::Number((min * (1.0 - share) + max * share).clamp(min, max))
            }
            _ => dice.pick(&extremes).clone(),
        }
    }
}
