//! The rows of a draft's menu: what each shows, says and changes.

use super::draft::Draft;
use super::mixins::Mixin;
use super::roster::Candidate;
use crate::app::ui::entry::TextEntry;
use crate::app::ui::menu::{Item, cycle};
use crate::app::ui::values::stepped;
use crate::script::{LoadError, OptionKind, OptionValue};

const SEED_ADVICE: &str = "A whole number from 0 to 4294967295, or nothing for a new one each game.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Start,
    Seats,
    Player(usize),
    /// Its place among the mode's options, and the seat if it is that seat's alone.
    Option(usize, Option<usize>),
    /// Its place among those on offer.
    Mixin(usize),
    More,
    Kick,
    Seed,
    Reset,
}

impl Draft {
    /// The rows under More are left out until `more` is asked for, unless one of them is in use.
    pub fn items(&self, more: bool) -> Vec<Item<Row>> {
        let seats = self.chosen.players.len();
        let options = |seat: Option<usize>| {
            let options = self.mode.options_in_order().into_iter().map(|option| (option, &self.mode.options[option]));
            let options = options.filter(move |(_, spec)| (spec.per_player && seats > 1) == seat.is_some());
            options.map(move |(option, _)| Row::Option(option, seat))
        };
        let mut rows = vec![Row::Start];
        rows.extend(options(None));
        rows.extend((self.seats.start() < self.seats.end()).then_some(Row::Seats));
        for seat in 0..seats {
            rows.extend((seats > 1 || !self.bots.is_empty()).then_some(Row::Player(seat)));
            rows.extend(options(Some(seat)));
        }
        rows.extend((0..self.mixins.len()).map(Row::Mixin));
        if more || self.chosen.kick.is_some() || self.chosen.seed.is_some() {
            rows.extend((!self.kicks.is_empty()).then_some(Row::Kick));
            rows.extend([Row::Seed, Row::Reset]);
        } else {
            rows.push(Row::More);
        }
        rows.into_iter().map(|row| self.item(row)).collect()
    }

    fn item(&self, row: Row) -> Item<Row> {
        let script = |otherwise: &str| self.candidate(row).map_or(otherwise.into(), Candidate::label);
        let item = match row {
            Row::Start => Item::new("Start", row),
            Row::Seats => Item::with_value("Players", self.chosen.players.len(), row),
            Row::Player(_) if self.chosen.players.len() == 1 => Item::with_value("Player", script("You"), row),
            Row::Player(seat) => Item::with_value(format!("Player {}", seat + 1), script("Person"), row),
            Row::Option(option, seat) => {
                let (spec, indent) = (&self.mode.options[option], if seat.is_some() { "    " } else { "" });
                let item =
                    Item::with_value(format!("{indent}{}", spec.label), spec.shown(&self.value(option, seat)), row);
                Item { arrows: spec.kind != OptionKind::Text, ..item }
            }
            Row::Mixin(index) => {
                let Mixin { request, label, obstacle, .. } = &self.mixins[index];
                let switch = if self.chosen.with.contains(request) { "On" } else { "Off" };
                match obstacle {
                    Some(_) => Item { note: Some("Does not mix".into()), ..Item::new(label, row) },
                    None => Item::with_value(label, switch, row),
                }
            }
            Row::Kick => Item::with_value("Kick policy", script("The mode's own"), row),
            Row::Seed => {
                Item::with_value("Seed", self.chosen.seed.map_or("Random".into(), |seed| seed.to_string()), row)
            }
            Row::More => Item::new("More…", row),
            Row::Reset => Item::new("Reset to defaults", row),
        };
        Item { flagged: self.complaint(row).is_some(), ..item }
    }

    fn candidate(&self, row: Row) -> Option<&Candidate> {
        match row {
            Row::Player(seat) => self.bots.find(self.chosen.players[seat].as_deref()),
            Row::Kick => self.kicks.find(self.chosen.kick.as_deref()),
            _ => None,
        }
    }

    /// What is wrong with this row's own value.
    pub fn complaint(&self, row: Row) -> Option<String> {
        let Row::Option(option, seat) = row else { return self.candidate(row)?.about.clone().err() };
        let Some(LoadError::RefusedOption { option: name, value, message }) = &self.error else { return None };
        let is_this_row = *name == self.mode.options[option].name && *value == self.value(option, seat);
        is_this_row.then(|| message.clone())
    }

    pub fn advice(&self, row: Row) -> String {
        if let Some(Candidate { about: Ok(about), .. }) = self.candidate(row) {
            return about.clone();
        }
        match row {
            Row::Start => self.mode.description.clone(),
            Row::Seats => format!("This mode seats {} to {}.", self.seats.start(), self.seats.end()),
            Row::Player(_) => "Play this seat yourself, or give it to a bot.".into(),
            Row::Option(option, _) => match &self.mode.options[option] {
                // The row may have had to cut the label short.
                spec if spec.description.is_empty() => format!("{}: {}", spec.label, spec.kind),
                spec => format!("{}: {}", spec.label, spec.description),
            },
            Row::Mixin(index) => {
                self.mixins[index].obstacle.as_ref().unwrap_or(&self.mixins[index].description).clone()
            }
            Row::More => "The seed, the kick policy, and a way back to the defaults.".into(),
            Row::Kick => "How a capsule is nudged when it has no room to turn.".into(),
            Row::Seed => "The same seed deals the same game. Choose this row to enter one.".into(),
            Row::Reset => "Puts every choice for this mode back as it was at first.".into(),
        }
    }

    /// The change has yet to be tried out.
    pub fn step(&mut self, row: Row, by: i32) {
        match row {
            Row::Start | Row::More | Row::Reset => {}
            Row::Seats => self.seat(cycle(&Vec::from_iter(self.seats.clone()), &self.chosen.players.len(), by)),
            Row::Player(seat) => self.chosen.players[seat] = cycle(&self.bots.names(), &self.chosen.players[seat], by),
            Row::Option(option, seat) => {
                self.set(option, seat, &stepped(&self.mode.options[option].kind, &self.value(option, seat), by));
            }
            Row::Mixin(index) => {
                let (Mixin { request, obstacle, .. }, with) = (&self.mixins[index], &mut self.chosen.with);
                match with.iter().position(|chosen| chosen == request) {
                    Some(place) => drop(with.remove(place)),
                    None => with.extend(obstacle.is_none().then(|| request.clone())),
                }
            }
            Row::Kick => self.chosen.kick = cycle(&self.kicks.names(), &self.chosen.kick, by),
            // Random comes before 0.
            Row::Seed => self.chosen.seed = (self.chosen.seed.map_or(-1, i64::from) + i64::from(by)).try_into().ok(),
        }
    }

    /// For a row whose value is typed.
    pub fn entry(&self, row: Row) -> Option<TextEntry> {
        let Row::Option(option, seat) = row else {
            let seed = self.chosen.seed.map(|seed| seed.to_string()).unwrap_or_default();
            return (row == Row::Seed).then(|| TextEntry::number("Seed", seed, SEED_ADVICE.into()));
        };
        let spec = &self.mode.options[option];
        let value = self.value(option, seat).to_string();
        match spec.kind {
            OptionKind::Choice(_) | OptionKind::Switch => None,
            OptionKind::Text => Some(TextEntry::text(&spec.label, value, spec.description.clone())),
            _ => Some(TextEntry::number(&spec.label, value, format!("Enter {}.", spec.kind))),
        }
    }

    /// Returns the draft with a typed value for a row, tried out, or why the value is refused.
    pub fn with_text(mut self, row: Row, text: &str) -> Result<Draft, String> {
        match (row, text.trim()) {
            (Row::Option(option, seat), _) => {
                self.set(option, seat, &self.mode.options[option].accept(&OptionValue::Text(text.into()))?);
            }
            (_, "") => self.chosen.seed = None,
            (_, seed) => self.chosen.seed = Some(seed.parse().map_err(|_| SEED_ADVICE)?),
        }
        self.try_out();
        match self.complaint(row) {
            Some(complaint) => Err(complaint),
            None => Ok(self),
        }
    }
}
