//! A resolution, frame by frame: search, remove, fall, and search again until nothing matches.

use std::rc::Rc;

use super::{Activity, Game, ModeRequest, Phase, Status};
use crate::engine::{Event, Hook, MatchWave, Outcome, PlacedCell, Run, RunDir, Shape};

/// The most cells that one event reports: those of the largest bottle.
const MAX_BURSTS: usize = 512;

impl Game {
    /// Begins a resolution that the mode asked for. Existing runs are removed first, and then loose cells fall.
    pub(super) fn begin_resolution(&mut self) {
        if self.activity == Activity::Settled || self.phase_of_activity() != Phase::Resolving {
            self.outcome = Outcome::default();
        }
        if !self.matched.is_empty() {
            if self.activity == Activity::Halted {
                self.enter(Activity::Pop, 1);
            }
            return;
        }
        self.had_viruses |= self.bottle.has_viruses();
        // A hook that asks again from inside a resolution waits a frame, so that it cannot keep the frame from ending.
        let wait = i32::from(self.phase_of_activity() == Phase::Resolving);
        let runs_first = !self.asks_for_matches && !self.bottle.runs().is_empty();
        self.enter(if runs_first { Activity::Search } else { Activity::Fall }, wait);
    }

    pub(super) fn fall(&mut self) {
        if self.bottle_mut().fall() {
            self.outcome.falls = self.outcome.falls.saturating_add(1);
            self.events.push(Event::Fall);
            self.enter(self.activity, self.rules.fall_delay);
        } else {
            self.enter(Activity::Search, if self.activity == Activity::Split { 0 } else { self.rules.match_delay });
        }
    }

    pub(super) fn search(&mut self) {
        let runs = self.bottle.runs();
        if self.asks_for_matches { self.hooks.push_back(Hook::FindMatches(runs)) } else { self.match_runs(runs) }
    }

    /// Ends a search with these runs. Their cells must be filled, and must not be walls.
    pub fn match_runs(&mut self, runs: Vec<Run>) {
        if runs.is_empty() {
            if !self.check_for_clear() {
                self.enter(Activity::Settle, self.rules.settle_delay);
            }
            return;
        }
        if self.activity == Activity::Search && self.rules.late_vertical && self.needs_vertical_runs(&runs) {
            return self.enter(Activity::LateSearch, 1);
        }
        self.matched = self.bottle.cells_of(&runs);
        self.outcome.chain = self.outcome.chain.saturating_add(1);
        self.outcome.runs = self.outcome.runs.saturating_add(runs.len() as u16);
        let viruses = self.matched.iter().filter(|placed| placed.cell.shape == Shape::Virus).count() as u32;
        let chain = self.outcome.chain.into();
        self.tallies.add_chain(chain);
        let wave = Rc::new(MatchWave { runs, cells: self.matched.clone(), viruses, chain });
        self.announce(Event::Match(wave.clone()), Hook::Match(wave));
        self.late_search_frames = i32::from(self.activity == Activity::LateSearch);
        self.enter(Activity::Matched, 0);
    }

    /// Returns true if a wave has vertical runs, and its horizontal ones alone do not remove the last virus.
    fn needs_vertical_runs(&self, runs: &[Run]) -> bool {
        let across = runs.iter().filter(|run| run.dir == RunDir::Horizontal).flat_map(|run| run.cells.iter().copied());
        let ends_the_level = self.had_viruses && self.bottle.has_no_virus_but(across);
        !ends_the_level && runs.iter().any(|run| run.dir == RunDir::Vertical)
    }

    /// Schedules the removal. A wave with the last virus is removed on the frame of its match.
    pub(super) fn after_match(&mut self) {
        let takes_last_virus =
            self.had_viruses && self.bottle.has_no_virus_but(self.matched.iter().map(PlacedCell::position));
        self.enter(
            Activity::Pop,
            if takes_last_virus { 0 } else { (self.rules.pop_delay - self.late_search_frames).max(1) },
        );
    }

    fn index_in_wave(&self, x: i32, y: i32) -> Result<usize, usize> {
        self.matched.binary_search_by_key(&(y, x), |placed| (placed.y, placed.x))
    }

    /// Takes a cell out of the matched wave. Returns false if the cell was not in the wave.
    pub fn spare(&mut self, x: i32, y: i32) -> bool {
        let Ok(index) = self.index_in_wave(x, y) else { return false };
        self.matched.remove(index);
        true
    }

    /// Removes a cell: together with the matched wave if there is one, and otherwise at once. Returns false if the cell
    /// is empty, a wall, or already in the wave.
    pub fn burst(&mut self, x: i32, y: i32) -> bool {
        let cell = self.bottle.get(x, y).filter(|cell| cell.shape != Shape::Wall);
        let (Some(cell), Err(index)) = (cell, self.index_in_wave(x, y)) else { return false };
        if self.matched.is_empty() && self.activity != Activity::Matched {
            self.bottle_mut().set(x, y, None);
            match self.events.last_mut() {
                Some(Event::Pop(cells)) if cells.len() < MAX_BURSTS => cells.push(PlacedCell { x, y, cell }),
                _ => self.report(Event::Pop(vec![PlacedCell { x, y, cell }])),
            }
            self.count_viruses(u32::from(cell.shape == Shape::Virus));
            // Only a resolution notices a cleared bottle, so start one unless one is under way.
            if cell.shape == Shape::Virus && !self.bottle.has_viruses() && self.phase_of_activity() != Phase::Resolving
            {
                self.request(ModeRequest::Resolve);
            }
        } else {
            self.matched.insert(index, PlacedCell { x, y, cell });
        }
        true
    }

    pub(super) fn pop(&mut self) {
        let mut popped = std::mem::take(&mut self.matched);
        // A hook may have edited the matched cells, so read them again.
        popped.retain_mut(|placed| match self.bottle.get(placed.x, placed.y) {
            Some(cell) if cell.shape != Shape::Wall => {
                placed.cell = cell;
                true
            }
            _ => false,
        });
        if !popped.is_empty() {
            self.bottle_mut().remove_wave(popped.iter().map(PlacedCell::position));
        }
        for PlacedCell { cell, .. } in &popped {
            self.outcome.cells = self.outcome.cells.saturating_add(1);
            self.outcome.viruses = self.outcome.viruses.saturating_add(u16::from(cell.shape == Shape::Virus));
        }
        self.count_viruses(popped.iter().filter(|placed| placed.cell.shape == Shape::Virus).count() as u32);
        self.events.push(Event::Pop(popped));
        if !self.check_for_clear() {
            self.enter(Activity::Fall, self.rules.clear_delay);
        }
    }

    fn count_viruses(&mut self, removed: u32) {
        if removed > 0 {
            self.tallies.add_viruses(self.played(), removed, self.bottle.viruses());
        }
    }

    /// If the last virus has been removed, queues `on_clear` and returns true.
    fn check_for_clear(&mut self) -> bool {
        let cleared = self.had_viruses && !self.bottle.has_viruses();
        self.had_viruses = self.bottle.has_viruses();
        if cleared {
            self.tallies.cleared = Some((self.tallies.level, self.played()));
            self.announce(Event::Clear, Hook::Clear);
            self.enter(Activity::Cleared, 0);
        }
        cleared
    }

    pub(super) fn after_clear(&mut self) {
        if self.bottle.has_viruses() {
            self.enter(Activity::Fall, self.rules.clear_delay.max(1));
        } else {
            self.end(Status::Won);
        }
    }

    pub(super) fn settle(&mut self) {
        self.announce(Event::Settle(self.outcome), Hook::Settle(self.outcome));
        self.enter(Activity::Settled, 0);
    }

    pub(super) fn after_settle(&mut self) {
        if self.check_for_clear() {
            return;
        }
        let due = self.garbage.take_due(&self.rules);
        if due.is_empty() {
            self.deal_after(self.rules.spawn_delay);
        } else {
            self.outcome = Outcome::default();
            self.hooks.push_back(Hook::Garbage(due));
            self.enter(Activity::Fall, self.rules.garbage_delay);
        }
    }
}
