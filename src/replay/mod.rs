//! A game that can be played again anywhere: its scripts, its inputs and the hashes that they led to.

mod feed;
mod format;
mod playhead;
mod review;
#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::engine::{Figure, Handling, Input, Status};
use crate::lua::{OUT_OF_MEMORY, OUT_OF_TIME};
use crate::mods::assets::Carried;
use crate::mods::{Bundle, Failure, Kind, Library, file_word};
use crate::round::{Printing, Recordable, Round, Source, Tape};
use crate::script::{MixedIn, OptionValue, Player, Saved, Setting, Setup};
pub use feed::{Departure, Feed};
pub use format::PACKED_LIMIT;
pub use playhead::Playhead;
pub use review::{Review, Reviewer, Verdict};
#[cfg(test)]
pub use tests::sample as sample_replay;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub summary: Summary,
    tape: Tape,
    bundle: Bundle,
    saved: Saved,
    today: String,
}

/// What was played, and how it ended. It is stored first, so that lists need read no further.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The version that made the recording, for people to read.
    pub pillbox: String,
    /// The mode's file name without its ending, and then the name that it gives itself.
    pub mode: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<MixedInSummary>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<usize>,
    /// The stage was altered, so the game saved no progress.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    pub seed: u32,
    /// The policy that was put over the mode's.
    pub kick: Option<String>,
    /// The mode and the kick policy are the user's, and not shipped ones of those names.
    #[serde(default)]
    pub own_mode: bool,
    #[serde(default)]
    pub own_kick: bool,
    #[serde(default)]
    pub rank_by_time: bool,
    /// The mode keeps no high scores.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unranked: bool,
    /// The first seat's figure of that name, at the end.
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
    /// The error that the mode raised on the last frame.
    pub mode_error: Option<String>,
    /// The error of a bot, which ended the game after the last frame.
    pub bot_error: Option<String>,
}

/// A mode that was mixed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MixedInSummary {
    /// These three are as a [`Summary`] has them.
    pub mode: String,
    pub name: String,
    pub own_mode: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSummary {
    /// `None` is a person.
    pub bot: Option<String>,
    /// The person's name in an online match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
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
        let (setup, games, [mode_error, bot_error]) = (round.setup(), round.games(), round.errors());
        let seat = |(index, player): (usize, &Player)| {
            let Handling { repeat_delay, repeat_rate, soft_drop } = setup.handling[index];
            let options = round.mode().options.iter().zip(round.options(index));
            let at_default = options.clone().filter(|(spec, value)| spec.default == **value);
            SeatSummary {
                bot: player.bot_name(),
                name: None,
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
            level: games[0].display.figures.iter().find_map(|figure| match figure {
                (label, Figure::Text(level)) if label == "Level" => Some(level.clone()),
                _ => None,
            }),
            seed: setup.seed,
            stage: setup.stage,
            practice: setup.practice,
            kick: setup.kick.as_deref().map(crate::mods::short_name),
            frames: round.frame(),
            hash: round.hash_text(),
            seats: setup.players.iter().enumerate().map(seat).collect(),
            own_seat: None,
            assisted: games.iter().any(|game| game.assisted),
            mode_error: mode_error.map(|error| error.summary()),
            bot_error: bot_error.map(|error| error.summary()),
        }
    }

    pub fn can_be_raced(&self) -> bool {
        matches!(self.seats[..], [SeatSummary { bot: None, .. }]) && !self.unranked
    }

    /// What tells this game's files from another's.
    pub fn file_name(&self) -> String {
        format!("{}-{}-{:.8}", file_word(&self.mode), self.seed, file_word(&self.hash))
    }

    /// The mode's error, if it ran out of time or memory. Another machine might not, so that frame is never replayed.
    pub fn machine_stop(&self) -> Option<&String> {
        self.mode_error.as_ref().filter(|error| error.ends_with(OUT_OF_TIME) || error.ends_with(OUT_OF_MEMORY))
    }

    /// The error that ended the game, if playing the replay does not raise it again.
    pub fn unplayed_error(&self) -> Option<&String> {
        self.machine_stop().or(self.bot_error.as_ref())
    }
}

impl Replay {
    pub const ENDING: &str = "replay";

    /// The round so far, if it is being recorded.
    pub fn of(round: &impl Recordable) -> Option<Replay> {
        let (tape, Setup { saved, today, .. }) = (round.tape()?.clone(), round.setup().clone());
        Some(Replay { tape, summary: Summary::of(round), bundle: round.bundle(), saved, today })
    }

    /// The game's beginning, with every seat fed from outside.
    pub fn setup(&self) -> Setup {
        let Summary { mode, with, seed, kick, seats, .. } = &self.summary;
        let with = with.iter().map(|mixed| mixed.mode.clone()).collect();
        let (stage, saved, today) = (self.summary.stage, self.saved.clone(), self.today.clone());
        let mut setup = Setup { with, kick: kick.clone(), stage, saved, today, ..Setup::new(mode, *seed) };
        setup.practice = self.summary.practice;
        for (index, seat) in seats.iter().enumerate() {
            let SeatSummary { repeat_delay, repeat_rate, soft_drop, .. } = *seat;
            setup.players.push(Player::Human);
            setup.handling[index] = Handling { repeat_delay, repeat_rate, soft_drop };
            setup.settings.extend(seat.options.iter().map(|(key, value)| Setting {
                seat: Some(index),
                key: key.clone(),
                value: OptionValue::Text(value.clone()),
            }));
        }
        setup
    }

    /// The recorded scripts, to load a round from.
    pub fn source(&self, printing: Printing) -> Source<'_> {
        Source::Recorded(&self.bundle, printing)
    }

    /// The recorded game at frame 0.
    pub fn start(&self, printing: Printing) -> Result<Round, Failure> {
        Round::start(&self.setup(), self.source(printing))
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// As [`Replay::setup`], but a script of the player's own is named as a file, and so is never taken for a shipped
    /// one of that name.
    pub fn setup_by_file_names(&self) -> Setup {
        self.setup_naming_own(|_, name| format!("{name}.lua"))
    }

    /// The game's beginning in a library's scripts. `None` if any of the player's own is missing or has changed.
    pub fn setup_from(&self, library: &Library) -> Option<Setup> {
        let Summary { own_mode, own_kick, with, .. } = &self.summary;
        if !own_mode && !own_kick && with.iter().all(|mixed| !mixed.own_mode) {
            return Some(self.setup());
        }
        let setup = self.setup_naming_own(|kind, name| match library.installed_as(kind, name).first() {
            Some(path) => path.to_string_lossy().into_owned(),
            None => format!("{name}.lua"),
        });
        let scripts = Round::start(&setup, &library.muted()).ok()?.bundle().scripts;
        scripts.iter().all(|script| self.bundle.scripts.iter().any(|own| own.text == script.text)).then_some(setup)
    }

    fn setup_naming_own(&self, request: impl Fn(Kind, &str) -> String) -> Setup {
        let named = |kind, name: &String, is_own: bool| if is_own { request(kind, name) } else { name.clone() };
        let Summary { mode, own_mode, with, kick, own_kick, .. } = &self.summary;
        Setup {
            mode: named(Kind::Mode, mode, *own_mode),
            with: with.iter().map(|mixed| named(Kind::Mode, &mixed.mode, mixed.own_mode)).collect(),
            kick: kick.as_ref().map(|kick| named(Kind::Kick, kick, *own_kick)),
            ..self.setup()
        }
    }

    /// Returns true if this is the same game as `earlier`, which was left unfinished, and was played on from there.
    pub fn continues(&self, earlier: &Replay) -> bool {
        let begins_with = |track: &[(Input, u32)], beginning: &[(Input, u32)]| {
            let Some(((input, frames), runs)) = beginning.split_last() else { return true };
            track.starts_with(runs) && track.get(runs.len()).is_some_and(|next| next.0 == *input && next.1 >= *frames)
        };
        earlier.summary.frames < self.summary.frames
            && earlier.summary.seats.iter().any(|seat| seat.status == Status::Playing.name())
            && self.setup() == earlier.setup()
            && self.tape.tracks.iter().zip(&earlier.tape.tracks).all(|(track, beginning)| begins_with(track, beginning))
    }

    pub fn assets(&self) -> &Carried {
        &self.bundle.assets
    }

    /// Roughly how many values it holds, for whoever must pay for reading it.
    pub fn weight(&self) -> usize {
        let runs: usize = self.tape.tracks.iter().map(Vec::len).sum();
        let tables =
            self.tape.saved_updates.iter().map(|(_, table)| serde_json::to_vec(table).map_or(0, |it| it.len()));
        runs + tables.sum::<usize>() + self.bundle.scripts.iter().map(|script| script.text.len()).sum::<usize>()
    }

    /// The seat of whoever made the recording: online their own, otherwise the first person's, or else the first.
    pub fn own_seat(&self) -> usize {
        let first_person = self.summary.seats.iter().position(|seat| seat.bot.is_none());
        self.summary.own_seat.or(first_person).unwrap_or(0)
    }

    /// The names of the people, in the order of their seats. A name that was not recorded is empty.
    pub fn people(&self) -> Vec<String> {
        let people = self.summary.seats.iter().filter(|seat| seat.bot.is_none());
        people.map(|seat| seat.name.clone().unwrap_or_default()).collect()
    }

    /// Who sat in each seat.
    pub fn players(&self) -> Vec<Player> {
        self.summary.seats.iter().map(|seat| seat.bot.clone().into()).collect()
    }
}
