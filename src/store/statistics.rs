//! All that people have done on this machine, added up.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ledger::{Contents, Ledger};
use crate::engine::Status;
use crate::round::{Player, Round, random_seed};

/// More modes or opponents than this are not told apart, so that the file stays small.
const MOST_NAMES: usize = 1000;
const REMEMBERED_GAMES: usize = 200;

pub type StatisticsFile = Ledger<Statistics, History>;

/// What the sums are made of, so that neither a game nor a backup is added twice.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// A random name for this player's folder. It is empty until the folder is first backed up.
    folder: String,
    /// What was played in other folders and restored here, by their names.
    restored: BTreeMap<String, Statistics>,
    /// What has been counted of the latest games, by their names. The latest comes first.
    games: Vec<(String, Statistics)>,
}

/// One game's figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameCount {
    pub total: Statistics,
    /// The part that the file has already. A game that is left is counted up to there.
    pub counted: Statistics,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub games: u64,
    pub won: u64,
    pub frames: u64,
    pub capsules: u64,
    pub viruses: u64,
    pub garbage: u64,
    /// The longest.
    pub chain: u64,
    /// Games, by the mode's title.
    pub modes: BTreeMap<String, u64>,
    pub rivalries: Vec<Rivalry>,
}

/// How a person has fared against one opponent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rivalry {
    pub player: String,
    pub opponent: String,
    pub won: u64,
    pub lost: u64,
}

impl Statistics {
    pub fn file(home: &Path) -> StatisticsFile {
        Ledger::at(home.join("saved").join("statistics.json"))
    }

    /// What the people in a round have done so far. `names` has one for each seat.
    pub fn of(round: &Round, names: &[String]) -> Statistics {
        let people = Vec::from_iter((0..round.seats()).filter(|&seat| round.players()[seat] == Player::Human));
        Statistics::of_seats(round, &people, names)
    }

    /// For a round in which other people are at other machines.
    pub fn of_seats(round: &Round, people: &[usize], names: &[String]) -> Statistics {
        let won = |seat: usize| round.status(seat) == Status::Won;
        let mut sum = Statistics::default();
        for &seat in people {
            let (game, tally) = (round.game(seat), round.game(seat).tallies.game);
            (sum.games, sum.frames) = (u64::from(round.frame() > 0), round.frame().into());
            sum.won |= u64::from(won(seat));
            sum.capsules += u64::from(game.capsules());
            sum.viruses += u64::from(tally.viruses);
            sum.garbage += u64::from(tally.garbage);
            sum.chain = sum.chain.max(tally.chain.into());
            sum.rivalries.extend((0..round.seats()).filter(|&other| won(other) != won(seat)).map(|other| Rivalry {
                player: names[seat].clone(),
                opponent: names[other].clone(),
                won: won(seat).into(),
                lost: won(other).into(),
            }));
        }
        sum.modes.insert(round.mode().name.chars().take(100).collect(), sum.games);
        sum
    }

    /// What was added to `earlier` to make this. The longest chain stays.
    fn minus(mut self, earlier: &Statistics) -> Statistics {
        for (sum, part) in self.sums().into_iter().zip(earlier.clone().sums()) {
            *sum = sum.saturating_sub(*part);
        }
        for (mode, games) in &mut self.modes {
            *games = games.saturating_sub(earlier.modes.get(mode).copied().unwrap_or(0));
        }
        for rivalry in &mut self.rivalries {
            if let Some(old) = earlier.against(&rivalry.player, &rivalry.opponent) {
                rivalry.won = rivalry.won.saturating_sub(old.won);
                rivalry.lost = rivalry.lost.saturating_sub(old.lost);
            }
        }
        self.modes.retain(|_, games| *games > 0);
        self.rivalries.retain(|rivalry| rivalry.won > 0 || rivalry.lost > 0);
        self
    }

    fn sums(&mut self) -> [&mut u64; 6] {
        [&mut self.games, &mut self.won, &mut self.frames, &mut self.capsules, &mut self.viruses, &mut self.garbage]
    }

    pub fn plus(mut self, mut other: Statistics) -> Statistics {
        self.sums().into_iter().zip(other.sums()).for_each(|(sum, more)| *sum = sum.saturating_add(*more));
        self.chain = self.chain.max(other.chain);
        for (mode, games) in other.modes {
            if self.modes.len() < MOST_NAMES || self.modes.contains_key(&mode) {
                self.modes.entry(mode).and_modify(|sum| *sum = sum.saturating_add(games)).or_insert(games);
            }
        }
        // The latest comes first.
        for mut new in other.rivalries {
            if let Some(place) =
                self.rivalries.iter().position(|old| old.player == new.player && old.opponent == new.opponent)
            {
                let old = self.rivalries.remove(place);
                (new.won, new.lost) = (new.won.saturating_add(old.won), new.lost.saturating_add(old.lost));
            }
            self.rivalries.insert(0, new);
        }
        self.rivalries.truncate(MOST_NAMES);
        self
    }

    pub fn against(&self, player: &str, opponent: &str) -> Option<&Rivalry> {
        self.rivalries.iter().find(|it| it.player == player && it.opponent == opponent)
    }
}

impl StatisticsFile {
    /// Adds what the file lacks of the game with this name. `timeout` is for the file's lock.
    pub fn count(&self, name: &str, game: &GameCount, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        self.edit(timeout, warn, |Contents { saved, history, .. }| {
            let remembered = history.games.iter().find(|(game, _)| game == name).map(|(_, counted)| counted);
            let counted = remembered.filter(|it| it.frames >= game.counted.frames).unwrap_or(&game.counted).clone();
            let added = game.total.clone().minus(&counted);
            *saved = std::mem::take(saved).plus(added.clone());
            history.games.retain(|(game, _)| game != name);
            history.games.insert(0, (name.into(), counted.plus(added)));
            history.games.truncate(REMEMBERED_GAMES);
        })
    }

    /// How many frames of the game with this name have been counted, if it is one of the latest.
    pub(super) fn frames_counted(&self, name: &str) -> Option<u64> {
        let games = self.contents(&|_| {}).ok()?.history.games;
        games.into_iter().find(|(game, _)| game == name).map(|(_, counted)| counted.frames)
    }

    /// Gives the folder a name if it has none, by which a restore knows what was played here.
    pub(super) fn name_folder(&self, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        if !self.path.exists() || self.contents(warn).is_ok_and(|contents| !contents.history.folder.is_empty()) {
            return Ok(());
        }
        self.edit(timeout, warn, |contents| {
            contents.history.folder = format!("{:08x}{:08x}", random_seed(), random_seed())
        })
    }

    /// Adds the games of another folder's file that this one lacks. For each folder, the figures with more frames are
    /// the later ones.
    pub(super) fn merge(
        &self,
        other: Contents<Statistics, History>,
        timeout: Duration,
        warn: &dyn Fn(String),
    ) -> Result<(), String> {
        self.edit(timeout, warn, |own| {
            let own_parts = parts(own);
            for (folder, part) in parts(&other) {
                let known = own_parts.get(&folder).filter(|_| !folder.is_empty());
                let known = known.or(own.history.restored.get(&folder)).cloned().unwrap_or_default();
                if part.frames <= known.frames {
                    continue;
                }
                own.saved = std::mem::take(&mut own.saved).plus(part.clone().minus(&known));
                if folder.is_empty() || folder != own.history.folder {
                    own.history.restored.insert(folder, part);
                }
            }
        })
    }
}

/// What was played in each folder.
fn parts(contents: &Contents<Statistics, History>) -> BTreeMap<String, Statistics> {
    let History { folder, restored, .. } = &contents.history;
    let mut parts = restored.clone();
    parts.insert(folder.clone(), restored.values().fold(contents.saved.clone(), Statistics::minus));
    parts
}
