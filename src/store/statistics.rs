//! All that people have done on this machine, added up.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use crate::engine::Status;
use crate::round::{Player, Round};

/// More modes or opponents than this are not told apart, so that the file stays small.
const MOST_NAMES: usize = 1000;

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
    pub fn file(home: &Path) -> Ledger<Statistics> {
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

    /// Without what a continued game had when it was `left`, which was counted then.
    pub fn since(mut self, left: &Statistics) -> Statistics {
        self.sums().into_iter().zip(left.clone().sums()).for_each(|(now, then)| *now = now.saturating_sub(*then));
        self.modes.values_mut().for_each(|games| *games = self.games);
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
