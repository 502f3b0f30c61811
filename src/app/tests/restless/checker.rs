//! Keeps its own account of what the player has done, by watching the games, and compares the stored files with it.
//!
//! A kill or a full disk may lose what was played since the last save. So each figure has two bounds: all that was
//! seen, and what was safe, which is what was seen before a pause or an ending on a disk with room.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::storage::COPIES;
use crate::app::navigator::Navigator;
use crate::app::tests::quest::{self, files_in};
use crate::engine::{Input, Status};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::Player;
use crate::store::{RecordTable, ReplayFolder, SettingsFile};

/// What `quest.lua` counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct QuestCounts {
    steps: u64,
    wins: u64,
}

/// A game on a screen, as it was last seen.
#[derive(Clone)]
struct Seen {
    name: String,
    counts: QuestCounts,
    /// The counts when the game was begun, continued or last made safe.
    safe: QuestCounts,
    hash: String,
    is_played: bool,
    is_running: bool,
    has_stopped: bool,
}

#[derive(Default)]
pub struct Checker {
    on_screen: [Vec<Seen>; COPIES],
    seen: QuestCounts,
    safe: QuestCounts,
    seen_games: BTreeSet<String>,
    safe_games: BTreeSet<String>,
    /// Figures that must never fall, by name.
    highest: BTreeMap<String, i64>,
    verified: BTreeSet<PathBuf>,
}

fn counts_of(round: &Round) -> QuestCounts {
    if round.mode().name != "Quest" {
        return QuestCounts::default();
    }
    let steps = round.game(0).display.share.as_ref().map_or(0, |steps| steps.parse().unwrap());
    QuestCounts { steps, wins: (round.status(0) == Status::Won).into() }
}

fn is_played(round: &Round) -> bool {
    let is_touched =
        |seat: usize| round.input_log().unwrap().tracks[seat].iter().any(|(input, _)| *input != Input::default());
    let mut people = (0..round.seats()).filter(|&seat| round.players()[seat] == Player::Human);
    round.frame() > 0 && people.any(|seat| round.over() || is_touched(seat))
}

impl Checker {
    pub fn games_played(&self) -> usize {
        self.seen_games.len()
    }

    /// Call this after every event and every frame.
    pub fn observe(&mut self, copy: usize, navigator: &mut Navigator, has_room: bool) {
        let is_running = navigator.moving() && navigator.screen_name().ends_with("Play");
        let before = std::mem::take(&mut self.on_screen[copy]);
        let mut now = Vec::new();
        for (place, (round, name)) in navigator.games().into_iter().enumerate() {
            let has_stopped = name.is_none();
            let name = name.unwrap_or_else(|| before[place].name.clone());
            let counts = counts_of(round);
            let earlier = before.get(place).filter(|earlier| earlier.name == name);
            let last_counts = earlier.map_or(counts, |earlier| earlier.counts);
            self.seen.steps += counts.steps - last_counts.steps;
            self.seen.wins += counts.wins - last_counts.wins;
            let mut game = Seen {
                safe: earlier.map_or(counts, |earlier| earlier.safe),
                hash: round.hash_text(),
                is_played: is_played(round),
                is_running: is_running && !has_stopped,
                name,
                counts,
                has_stopped,
            };
            if game.is_played {
                self.seen_games.insert(game.name.clone());
            }
            if has_room && !game.is_running && earlier.is_some_and(|earlier| earlier.is_running) {
                self.make_safe(&mut game);
            }
            now.push(game);
        }
        for (place, mut game) in before.into_iter().enumerate() {
            if game.has_stopped || now.get(place).is_some_and(|other| other.name == game.name) {
                continue;
            }
            if has_room {
                self.make_safe(&mut game);
            }
            // A game that was restarted has another in its place.
            if game.is_played && place >= now.len() {
                let offered = navigator.context().saves.latest().map(|summary| summary.hash);
                assert_eq!(offered, Some(game.hash), "the game that was left cannot be continued");
            }
        }
        self.on_screen[copy] = now;
    }

    fn make_safe(&mut self, game: &mut Seen) {
        self.safe.steps += game.counts.steps - game.safe.steps;
        self.safe.wins += game.counts.wins - game.safe.wins;
        game.safe = game.counts;
        if game.is_played {
            self.safe_games.insert(game.name.clone());
        }
    }

    /// Call this when a copy of the game has closed or been killed.
    pub fn forget(&mut self, copy: usize) {
        self.on_screen[copy].clear();
    }

    fn never_falls(&mut self, name: String, figure: Option<i64>) {
        assert!(figure >= self.highest.get(&name).copied(), "{name} fell from {} to {figure:?}", self.highest[&name]);
        self.highest.extend(figure.map(|figure| (name, figure)));
    }

    /// Call this after every step.
    pub fn check(&mut self, folder: &Path) {
        let saved = quest::saved(folder, "quest");
        let statistics = quest::statistics(folder);
        let counts = stored_counts(folder);
        self.never_falls("stars".into(), saved["stars"].as_i64());
        self.never_falls("minus the fastest time".into(), saved["fastest"].as_i64().map(|frames| -frames));
        let sums = [
            ("steps", counts.steps),
            ("wins", counts.wins),
            ("games", statistics.games),
            ("frames", statistics.frames),
        ];
        for (name, sum) in sums {
            self.never_falls(name.into(), Some(sum as i64));
        }
        self.check_records(folder);

        assert!(counts.steps <= self.seen.steps && counts.wins <= self.seen.wins, "{counts:?} of {:?}", self.seen);
        assert!(statistics.games <= self.seen_games.len() as u64, "a game was counted twice");
        assert!(ReplayFolder::recent(folder).files().len() <= self.seen_games.len(), "a game has two replays");
        for file in
            files_in(folder).into_iter().filter(|file| file.extension().is_some_and(|end| end == Replay::EXTENSION))
        {
            if self.verified.insert(file.clone()) {
                quest::verify(&Replay::read(&folder.join(file)).unwrap());
            }
        }
        assert!(!SettingsFile::open(Some(folder)).1.local_network, "networking was turned on");
    }

    fn check_records(&mut self, folder: &Path) {
        let mut merits = BTreeMap::new();
        for table in RecordTable::all(folder) {
            for (rank, record) in table.top(&|warning| panic!("{warning}")).into_iter().enumerate() {
                let summary = record.summary;
                let ranked_result =
                    if summary.rank_by_time { -i64::from(summary.frames) } else { summary.seats[0].score };
                merits.insert(format!("record {rank} in {}", record.path.parent().unwrap().display()), ranked_result);
            }
        }
        let known = self.highest.keys().filter(|name| name.starts_with("record "));
        for name in BTreeSet::from_iter(known.chain(merits.keys()).cloned()) {
            let ranked_result = merits.get(&name).copied();
            self.never_falls(name, ranked_result);
        }
    }

    /// Call this after a launch with disk space, no held lock and no other copy, when nothing can still be pending.
    pub fn check_nothing_is_missing(&self, folder: &Path) {
        let counts = stored_counts(folder);
        assert!(counts.steps >= self.safe.steps && counts.wins >= self.safe.wins, "{counts:?} of {:?}", self.safe);
        assert!(quest::statistics(folder).games >= self.safe_games.len() as u64, "a game was not counted");
        assert!(ReplayFolder::recent(folder).files().len() >= self.safe_games.len().min(50), "a game has no replay");
    }
}

fn stored_counts(folder: &Path) -> QuestCounts {
    let counts = &quest::saved(folder, "quest")["counts"];
    QuestCounts { steps: counts["steps"].as_u64().unwrap_or(0), wins: counts["wins"].as_u64().unwrap_or(0) }
}
