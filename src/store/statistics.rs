//! Totals over all the games that people have played with this player's folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use super::saved_file::WithHistory;
use crate::engine::Status;
use crate::round::Round;
use crate::script::{Category, Player, random_seed};

/// At most this many modes, and this many rivalries, are listed, so that the file stays small.
const MAX_NAMES: usize = 1000;
const REMEMBERED_GAMES: usize = 200;

pub type StatisticsFile = JsonFile<StatisticsJson>;
pub(super) type StatisticsJson = WithHistory<Statistics, CountHistory>;

/// Says what the totals already include, so that neither a game nor a backup is added twice.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CountHistory {
    /// A random name for this player's folder. It is empty until the folder is first backed up.
    folder: String,
    /// The totals that were restored from other folders, by those folders' names.
    restored: BTreeMap<String, Statistics>,
    /// What has been counted of the latest games, by their names. The latest comes first.
    games: Vec<(String, Statistics)>,
}

/// One game's figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameCount {
    pub total: Statistics,
    /// The part of `total` that the file already has. A game is counted each time that the player leaves it.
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
    /// The longest chain. Unlike the fields above, this is not a sum.
    pub chain: u64,
    /// Games, by the mode's title.
    pub modes: BTreeMap<String, u64>,
    pub rivalries: Vec<Rivalry>,
}

/// A person's wins and losses against one opponent.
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
        JsonFile::at(home.join("saved").join("statistics.json"))
    }

    /// What the people in a round have done so far. `names` has one for each seat.
    pub fn of(round: &Round, names: &[String]) -> Statistics {
        let people = Vec::from_iter((0..round.seats()).filter(|&seat| round.players()[seat] == Player::Human));
        Statistics::of_seats(round, &people, names)
    }

    /// Counts only the seats in `people`. Online, those are the seats that are played on this machine.
    pub fn of_seats(round: &Round, people: &[usize], names: &[String]) -> Statistics {
        let won = |seat: usize| round.status(seat) == Status::Won;
        let mut sum = Statistics::default();
        for &seat in people {
            let game = round.game(seat);
            let tally = game.tallies.game;
            sum.games = u64::from(round.frame() > 0);
            sum.frames = round.frame().into();
            sum.won |= u64::from(won(seat));
            sum.capsules += u64::from(game.capsules());
            sum.viruses += u64::from(tally.viruses);
            sum.garbage += u64::from(tally.garbage);
            sum.chain = sum.chain.max(tally.chain.into());
            // In a mode for one, another seat is part of the exercise, and not an opponent.
            if round.mode().category == Category::Solo {
                continue;
            }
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

    /// Subtracts `earlier` from every sum. The longest chain stays as it is.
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

    /// The larger of each figure.
    pub fn at_least(self, other: &Statistics) -> Statistics {
        self.minus(other).plus(other.clone())
    }

    fn sums(&mut self) -> [&mut u64; 6] {
        [&mut self.games, &mut self.won, &mut self.frames, &mut self.capsules, &mut self.viruses, &mut self.garbage]
    }

    pub fn plus(mut self, mut other: Statistics) -> Statistics {
        for (sum, more) in self.sums().into_iter().zip(other.sums()) {
            *sum = sum.saturating_add(*more);
        }
        self.chain = self.chain.max(other.chain);
        for (mode, games) in other.modes {
            if self.modes.len() < MAX_NAMES || self.modes.contains_key(&mode) {
                self.modes.entry(mode).and_modify(|sum| *sum = sum.saturating_add(games)).or_insert(games);
            }
        }
        // A rivalry that changes moves to the front, so that the oldest are the ones cut off.
        for mut new in other.rivalries {
            if let Some(place) =
                self.rivalries.iter().position(|old| old.player == new.player && old.opponent == new.opponent)
            {
                let old = self.rivalries.remove(place);
                new.won = new.won.saturating_add(old.won);
                new.lost = new.lost.saturating_add(old.lost);
            }
            self.rivalries.insert(0, new);
        }
        self.rivalries.truncate(MAX_NAMES);
        self
    }

    pub fn against(&self, player: &str, opponent: &str) -> Option<&Rivalry> {
        self.rivalries.iter().find(|it| it.player == player && it.opponent == opponent)
    }
}

impl StatisticsFile {
    /// Adds the part of the named game that the file does not have yet. `timeout` is for the file's lock.
    pub fn count(&self, name: &str, game: &GameCount, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        self.edit(timeout, warn, |contents| contents.count(name, game))
    }

    /// How many frames of the game with this name have been counted, if it is one of the latest.
    pub(super) fn frames_counted(&self, name: &str) -> Option<u64> {
        self.peek()?.history.counted(name).map(|counted| counted.frames)
    }

    /// Gives the folder a name if it has none. A restore uses the name to tell what was played here.
    pub(super) fn name_folder(&self, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        if self.peek().is_none_or(|contents| !contents.history.folder.is_empty()) {
            return Ok(());
        }
        self.edit(timeout, warn, |contents| {
            contents.history.folder = format!("{:08x}{:08x}", random_seed(), random_seed())
        })
    }

    /// Adds the games of another folder's file that this one lacks.
    pub(super) fn merge(&self, other: StatisticsJson, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        self.edit(timeout, warn, |own| {
            own.add_by_folder(other.by_folder());
            for (name, counted) in other.history.games {
                match own.history.games.iter_mut().find(|(game, _)| *game == name) {
                    Some((_, known)) if known.frames < counted.frames => *known = counted,
                    Some(_) => {}
                    None => own.history.games.push((name, counted)),
                }
            }
            own.history.games.truncate(REMEMBERED_GAMES);
        })
    }

    /// Adds what another version of this same file has gained since `base`.
    #[cfg(any(test, feature = "web"))]
    pub(super) fn merge_changes(
        &self,
        base: &StatisticsJson,
        other: StatisticsJson,
        timeout: Duration,
        warn: &dyn Fn(String),
    ) -> Result<(), String> {
        self.edit(timeout, warn, |own| {
            for (name, total) in other.history.games.iter().rev().filter(|game| !base.history.games.contains(game)) {
                let counted = base.history.counted(name).cloned().unwrap_or_default();
                own.count(name, &GameCount { total: total.clone(), counted });
            }
            own.add_by_folder(other.history.restored);
        })
    }
}

impl CountHistory {
    fn counted(&self, name: &str) -> Option<&Statistics> {
        self.games.iter().find(|(game, _)| game == name).map(|(_, counted)| counted)
    }
}

impl StatisticsJson {
    fn count(&mut self, name: &str, game: &GameCount) {
        let remembered = self.history.counted(name).filter(|counted| counted.frames >= game.counted.frames);
        let counted = remembered.unwrap_or(&game.counted).clone();
        let added = game.total.clone().minus(&counted);
        self.saved = std::mem::take(&mut self.saved).plus(added.clone());
        self.history.games.retain(|(game, _)| game != name);
        self.history.games.insert(0, (name.into(), counted.plus(added)));
        self.history.games.truncate(REMEMBERED_GAMES);
    }

    /// Splits the totals by the folder in which they were played.
    fn by_folder(&self) -> BTreeMap<String, Statistics> {
        let CountHistory { folder, restored, .. } = &self.history;
        let mut by_folder = restored.clone();
        by_folder.insert(folder.clone(), restored.values().fold(self.saved.clone(), Statistics::minus));
        by_folder
    }

    /// Adds whatever is new in each folder's totals. Of two versions of them, the one with more frames is the later.
    fn add_by_folder(&mut self, by_folder: BTreeMap<String, Statistics>) {
        let own_by_folder = self.by_folder();
        for (folder, part) in by_folder {
            // A folder that could not be named may be this one.
            let folder = if folder.is_empty() { self.history.folder.clone() } else { folder };
            let known = own_by_folder.get(&folder).cloned().unwrap_or_default();
            if part.frames > known.frames {
                self.saved = std::mem::take(&mut self.saved).plus(part.clone().minus(&known));
                if folder != self.history.folder {
                    self.history.restored.insert(folder, part);
                }
            }
        }
    }
}
