//! The first line of a replay: what was played, and how it ended.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::engine::Handling;
use crate::lua::{OUT_OF_MEMORY, OUT_OF_TIME};
use crate::mods::{Kind, file_word};
use crate::round::Recordable;
use crate::script::{MixedIn, Occupant, Player};

/// What was played, and how it ended. It is stored first, so that lists need read no further.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The version that made the recording, for people to read.
    pub pillbox: String,
    /// The mode's file name without its extension.
    pub mode: String,
    /// The name that the mode gives itself.
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<MixedInSummary>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<usize>,
    /// The stage was altered, so the game saved no progress.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    pub seed: u32,
    /// The kick policy that replaced the mode's own.
    pub kick: Option<String>,
    /// True if the mode is the player's own script, and not a shipped one of that name.
    #[serde(default)]
    pub own_mode: bool,
    /// The same for the kick policy.
    #[serde(default)]
    pub own_kick: bool,
    #[serde(default)]
    pub rank_by_time: bool,
    /// The mode keeps no high scores.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unranked: bool,
    /// The first seat's [`LEVEL_FIGURE`](crate::script::LEVEL_FIGURE), at the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    pub frames: u32,
    pub hash: String,
    pub seats: Vec<SeatSummary>,
    /// In an online match, the first seat that was played on the machine that made the recording, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_seat: Option<usize>,
    /// A player took a hint or stepped frame by frame, so the game sets no record.
    #[serde(default)]
    pub assisted: bool,
    /// The lowest game speed at which any frame was played, in percent. `None` if the game was never slowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lowest_speed: Option<u8>,
    /// The error that the mode raised on the last frame.
    pub mode_error: Option<RecordedError>,
    /// The error of a bot, which ended the game after the last frame.
    pub bot_error: Option<String>,
}

/// The error that ended a recorded game. A replay stores only its text, so its kind is worked out here, as it is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct RecordedError {
    pub text: String,
    /// The script ran out of time or memory, which it might not on another machine.
    pub depends_on_machine: bool,
}

impl From<String> for RecordedError {
    fn from(text: String) -> RecordedError {
        RecordedError { depends_on_machine: text.ends_with(OUT_OF_TIME) || text.ends_with(OUT_OF_MEMORY), text }
    }
}

#[cfg(test)]
impl From<&str> for RecordedError {
    fn from(text: &str) -> RecordedError {
        text.to_owned().into()
    }
}

impl From<RecordedError> for String {
    fn from(error: RecordedError) -> String {
        error.text
    }
}

/// A mode that was mixed in. Its fields mean the same as those of [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MixedInSummary {
    pub mode: String,
    pub name: String,
    pub own_mode: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSummary {
    /// `None` is a person.
    pub bot: Option<String>,
    /// The seat's name in an online match, or a bot's own name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the mode read as `game.attended`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub attended: bool,
    pub options: BTreeMap<String, String>,
    /// The options that are at their defaults. Only a live round knows them.
    #[serde(skip)]
    pub at_default: BTreeSet<String>,
    pub repeat_delay: Option<u8>,
    pub repeat_rate: Option<u8>,
    pub soft_drop: Option<u8>,
    pub status: String,
    pub score: i64,
}

impl Summary {
    pub fn of(round: &impl Recordable) -> Summary {
        let setup = round.setup();
        let games = round.games();
        let occupants = round.occupants();
        let seat = |(index, player): (usize, &Player)| {
            let Handling { repeat_delay, repeat_rate, soft_drop } = setup.handling[index];
            let values = round.options(index);
            let options = round.mode().options.iter().zip(&values);
            let at_default = options.clone().filter(|(spec, value)| spec.default == **value);
            SeatSummary {
                bot: player.bot_name(),
                name: (!occupants[index].name.is_empty()).then(|| occupants[index].name(index)),
                attended: setup.attended[index],
                at_default: at_default.map(|(spec, _)| spec.name.clone()).collect(),
                options: options.map(|(spec, value)| (spec.name.clone(), value.to_string())).collect(),
                repeat_delay,
                repeat_rate,
                soft_drop,
                status: round.status(index).name().into(),
                score: round.score(index),
            }
        };
        let mixed_in = |(mixed, request): (&MixedIn, &String)| MixedInSummary {
            mode: mixed.id.clone(),
            name: mixed.name.clone(),
            own_mode: Kind::Mode.shipped(request).is_none(),
        };
        Summary {
            with: round.mode().with.iter().zip(&setup.with).map(mixed_in).collect(),
            pillbox: env!("CARGO_PKG_VERSION").into(),
            mode: round.mode().id.clone(),
            name: round.mode().name.clone(),
            own_mode: Kind::Mode.shipped(&setup.mode).is_none(),
            own_kick: setup.kick.as_ref().is_some_and(|kick| Kind::Kick.shipped(kick).is_none()),
            rank_by_time: games[0].rules.rank_by_time,
            unranked: !round.mode().records,
            level: games[0].display.level().map(String::from),
            seed: setup.seed,
            stage: setup.stage,
            practice: setup.practice,
            kick: setup.kick.as_deref().map(crate::mods::short_name),
            frames: round.frame(),
            hash: round.hash_text(),
            seats: setup.players.iter().enumerate().map(seat).collect(),
            own_seat: None,
            assisted: games.iter().any(|game| game.assisted),
            lowest_speed: None,
            mode_error: round.mode_error().map(|error| error.summary().into()),
            bot_error: round.bot_error().map(|error| error.summary()),
        }
    }

    pub fn occupants(&self) -> Vec<Occupant> {
        let occupant =
            |seat: &SeatSummary| Occupant { bot: seat.bot.clone(), name: seat.name.clone().unwrap_or_default() };
        self.seats.iter().map(occupant).collect()
    }

    pub fn can_be_raced(&self) -> bool {
        matches!(self.seats[..], [SeatSummary { bot: None, .. }]) && !self.unranked
    }

    /// A name for this game's files, which differs from that of any other game.
    pub fn file_name(&self) -> String {
        format!("{}-{}-{:.8}", file_word(&self.mode), self.seed, file_word(&self.hash))
    }

    /// The mode's error, if it ran out of time or memory. Another machine might not, so that frame is never replayed.
    pub fn machine_dependent_error(&self) -> Option<&String> {
        let error = self.mode_error.as_ref()?;
        error.depends_on_machine.then_some(&error.text)
    }

    /// The error that ended the game, if playback does not raise it again.
    pub fn unplayed_error(&self) -> Option<&String> {
        self.machine_dependent_error().or(self.bot_error.as_ref())
    }
}
