//! The rows of a draft's menu: what each shows, says and changes.

use super::draft::Draft;
use super::mixins::Mixin;
use super::roster::RosterEntry;
use crate::app::game::ladder::{AT_MY_LEVEL, portrait_of};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::menu::{Item, cycle};
use crate::app::ui::values::stepped;
use crate::mods::catalogue;
use crate::script::{LoadError, OptionKind, OptionSpec, OptionValue};

const SEED_ADVICE: &str = "A whole number from 0 to 4294967295. Leave it empty for a different game each time.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupRow {
    AtMyLevel,
    Start,
    Seats,
    Player(usize),
    /// An index into the mode's options, and the seat if the value is for one seat only.
    Option(usize, Option<usize>),
    /// An index into the offered mix-ins.
    Mixin(usize),
    More,
    Kick,
    Seed,
    Reset,
}

impl Draft {
    /// The rows under More are left out until `more` is asked for, unless one of them is in use.
    pub fn items(&self, more: bool) -> Vec<Item<SetupRow>> {
        let seats = self.chosen.players.len();
        let options = |seat: Option<usize>| {
            let options = self.mode.options_in_order().into_iter().map(|option| (option, &self.mode.options[option]));
            let options = options.filter(move |(_, spec)| (spec.per_player && seats > 1) == seat.is_some());
            options.map(move |(option, _)| SetupRow::Option(option, seat))
        };
        let mut rows = vec![SetupRow::Start];
        rows.extend(options(None));
        if self.seats.start() < self.seats.end() {
            rows.push(SetupRow::Seats);
        }
        for seat in 0..seats {
            if seats > 1 || !self.bots.is_empty() {
                rows.push(SetupRow::Player(seat));
            }
            rows.extend(options(Some(seat)));
        }
        rows.extend((0..self.mixins.len()).map(SetupRow::Mixin));
        if more || self.chosen.kick.is_some() || self.chosen.seed.is_some() {
            if !self.kicks.is_empty() {
                rows.push(SetupRow::Kick);
            }
            rows.extend([SetupRow::Seed, SetupRow::Reset]);
        } else {
            rows.push(SetupRow::More);
        }
        rows.into_iter().map(|row| self.item(row)).collect()
    }

    pub fn item(&self, row: SetupRow) -> Item<SetupRow> {
        let script = |otherwise: &str| self.roster_entry(row).map_or(otherwise.into(), RosterEntry::label);
        let item = match row {
            SetupRow::AtMyLevel => Item::new(AT_MY_LEVEL, row),
            SetupRow::Start => Item::new("Start", row),
            SetupRow::Seats => Item::with_value("Players", self.chosen.players.len(), row),
            SetupRow::Player(_) if self.chosen.players.len() == 1 => Item::with_value("Player", script("You"), row),
            SetupRow::Player(seat) => Item::with_value(format!("Player {}", seat + 1), script("Person"), row),
            SetupRow::Option(option, seat) => {
                let spec = &self.mode.options[option];
                let indent = if seat.is_some() { "    " } else { "" };
                let item =
                    Item::with_value(format!("{indent}{}", spec.label), spec.shown(&self.value(option, seat)), row);
                Item { arrows: spec.kind != OptionKind::Text, ..item }
            }
            SetupRow::Mixin(index) => {
                let Mixin { request, label, obstacle, .. } = &self.mixins[index];
                let switch = if self.chosen.with.contains(request) { "On" } else { "Off" };
                match obstacle {
                    Some(_) => Item { note: Some("Does not mix".into()), ..Item::new(label, row) },
                    None => Item::with_value(label, switch, row),
                }
            }
            SetupRow::Kick => Item::with_value("Tight turns", script("As usual"), row),
            SetupRow::Seed => {
                Item::with_value("Game number", self.chosen.seed.map_or("Random".into(), |seed| seed.to_string()), row)
            }
            SetupRow::More => Item::new("More…", row),
            SetupRow::Reset => Item::new("Reset to defaults", row),
        };
        Item { flagged: self.row_error(row).is_some(), ..item.may_shorten() }
    }

    fn roster_entry(&self, row: SetupRow) -> Option<&RosterEntry> {
        match row {
            SetupRow::Player(seat) => self.bots.find(self.chosen.players[seat].as_deref()),
            SetupRow::Kick => self.kicks.find(self.chosen.kick.as_deref()),
            _ => None,
        }
    }

    /// Returns the error in this row's own value, if it has one.
    pub fn row_error(&self, row: SetupRow) -> Option<String> {
        let SetupRow::Option(option, seat) = row else { return self.roster_entry(row)?.about.clone().err() };
        let Some(LoadError::RefusedOption { option: name, value, message }) = &self.error else { return None };
        let is_this_row = *name == self.mode.options[option].name && *value == self.value(option, seat);
        is_this_row.then(|| message.clone())
    }

    pub fn advice(&self, row: SetupRow) -> String {
        if let Some(RosterEntry { about: Ok(about), .. }) = self.roster_entry(row) {
            return about.clone();
        }
        match row {
            SetupRow::AtMyLevel | SetupRow::Start => self.mode.description.clone(),
            SetupRow::Seats => format!("This mode is for {} to {} players.", self.seats.start(), self.seats.end()),
            SetupRow::Player(_) => "Choose who plays: a person, or one of the computer's bots.".into(),
            SetupRow::Option(option, _) => match &self.mode.options[option] {
                // The row may have had to cut the label short.
                spec if spec.description.is_empty() => format!("{}: {}", spec.label, spec.kind),
                spec => format!("{}: {}", spec.label, spec.description),
            },
            SetupRow::Mixin(index) => {
                self.mixins[index].obstacle.as_ref().unwrap_or(&self.mixins[index].description).clone()
            }
            SetupRow::More => "Repeat a game by its number, change how capsules turn, or reset your choices.".into(),
            SetupRow::Kick => "How a capsule moves aside when it has no room to turn. Mods call this the kick.".into(),
            SetupRow::Seed => "The same number, or seed, always gives the same bottle and capsules.".into(),
            SetupRow::Reset => "Puts every choice for this mode back as it was at first.".into(),
        }
    }

    /// The caller must validate the draft afterwards.
    pub fn step(&mut self, row: SetupRow, by: i32) {
        match row {
            SetupRow::AtMyLevel | SetupRow::Start | SetupRow::More | SetupRow::Reset => {}
            SetupRow::Seats => self.seat(cycle(&Vec::from_iter(self.seats.clone()), &self.chosen.players.len(), by)),
            SetupRow::Player(seat) => {
                let had_portrait = portrait_of(self.chosen.players[seat].as_deref()).is_some();
                self.chosen.players[seat] = cycle(&self.bots.names(), &self.chosen.players[seat], by);
                self.follow_portrait(seat, had_portrait);
            }
            SetupRow::Option(option, seat) => {
                self.set(option, seat, &stepped(&self.mode.options[option].kind, &self.value(option, seat), by));
            }
            SetupRow::Mixin(index) => {
                let Mixin { request, obstacle, .. } = &self.mixins[index];
                if let Some(position) = self.chosen.with.iter().position(|chosen| chosen == request) {
                    self.chosen.with.remove(position);
                } else if obstacle.is_none() {
                    self.chosen.with.push(request.clone());
                }
            }
            SetupRow::Kick => self.chosen.kick = cycle(&self.kicks.names(), &self.chosen.kick, by),
            // Random comes before 0.
            SetupRow::Seed => {
                self.chosen.seed = (self.chosen.seed.map_or(-1, i64::from) + i64::from(by)).try_into().ok()
            }
        }
    }

    /// A rung of the ladder brings its own portrait to its seat, and takes it away again.
    fn follow_portrait(&mut self, seat: usize, had_portrait: bool) {
        let is_portrait = |spec: &OptionSpec| spec.name == catalogue().ladder.portrait_option && spec.per_player;
        let Some(option) = self.mode.options.iter().position(is_portrait) else { return };
        let spec = &self.mode.options[option];
        let portrait = portrait_of(self.chosen.players[seat].as_deref()).and_then(|id| spec.accept(&id).ok());
        if let Some(value) = portrait.or(had_portrait.then(|| spec.default.clone())) {
            self.set(option, Some(seat), &value);
        }
    }

    /// Returns the text entry for a row whose value can be typed.
    pub fn entry(&self, row: SetupRow) -> Option<TextEntry> {
        let SetupRow::Option(option, seat) = row else {
            let seed = self.chosen.seed.map(|seed| seed.to_string()).unwrap_or_default();
            return (row == SetupRow::Seed).then(|| TextEntry::number("Game number", seed, SEED_ADVICE.into()));
        };
        let spec = &self.mode.options[option];
        let value = self.value(option, seat).to_string();
        match spec.kind {
            OptionKind::Choice(_) | OptionKind::Switch => None,
            OptionKind::Text => Some(TextEntry::text(&spec.label, value, spec.description.clone())),
            _ => Some(TextEntry::number(&spec.label, value, format!("Enter {}.", spec.kind))),
        }
    }

    /// Sets a row's value from text, and returns the validated draft or the reason why the value is refused.
    pub fn with_text(mut self, row: SetupRow, text: &str) -> Result<Draft, String> {
        match (row, text.trim()) {
            (SetupRow::Option(option, seat), _) => {
                self.set(option, seat, &self.mode.options[option].accept(&OptionValue::Text(text.into()))?);
            }
            (_, "") => self.chosen.seed = None,
            (_, seed) => self.chosen.seed = Some(seed.parse().map_err(|_| SEED_ADVICE)?),
        }
        self.validate();
        match self.row_error(row) {
            Some(error) => Err(error),
            None => Ok(self),
        }
    }
}
