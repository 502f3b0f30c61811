//! Lets the mouse or a finger choose where the capsule lands, and steers it there with ordinary buttons.
//!
//! The pointer picks the nearest of the placements that the engine's route search can reach at a human pace. Once that
//! is confirmed, the route's buttons become the seat's input, so a replay or another machine sees a person's presses.
//!
//! In an online match with an input delay, the game on the screen has not yet played the last few inputs. A route
//! therefore starts with those inputs. It is checked against the game on every frame, and is searched again if a mode
//! or a rollback has changed where it leads.

use std::collections::VecDeque;

use crate::app::input::InputEvent;
use crate::engine::{Buttons, Capsule, Game, Input, Pace, Phase};
use crate::script::{MAX_SEATS, ModeInfo};
use crate::store::Settings;

/// Frames from one press to the next: ten presses a second.
const TAP_FRAMES: u8 = 6;
/// More frames than the inputs of an online match can be ahead of its picture.
const MAX_HISTORY: usize = 128;

/// A seat, and a column and row of its bottle.
type SeatCell = (usize, i32, i32);

/// The placements that a capsule could reach, and the state of the game that they were found for.
struct Reachable {
    seat: usize,
    capsule: Capsule,
    revision: u32,
    placements: Vec<Capsule>,
}

/// A confirmed placement.
struct Target {
    placement: Capsule,
    /// The buttons for each remaining frame. It is empty until a route has been found.
    route: VecDeque<Buttons>,
}

#[derive(Default)]
pub struct PointToPlace {
    pub is_on: bool,
    /// How many of the latest inputs the games on the screen have yet to play.
    pub input_lag: usize,
    pointed: Option<SeatCell>,
    /// The pointed game's count of capsules, which `turns` and `target` belong to.
    capsule_number: u32,
    /// Clockwise quarter turns from the capsule to the outline.
    turns: i32,
    /// `None` unless the pointed seat has a capsule under control.
    reachable: Option<Reachable>,
    target: Option<Target>,
    /// The latest inputs of all seats, the newest last.
    history: VecDeque<[Input; MAX_SEATS]>,
}

impl PointToPlace {
    pub fn new(mode: &ModeInfo, settings: &Settings) -> PointToPlace {
        let mut new = PointToPlace::default();
        new.follow_settings(mode, settings);
        new
    }

    /// A mode that has its own use for clicks keeps them.
    pub fn follow_settings(&mut self, mode: &ModeInfo, settings: &Settings) {
        self.is_on = settings.point_to_place && !mode.clicks;
        if !self.is_on {
            self.cancel();
        }
    }

    /// Returns the seat and the placement to draw as an outline.
    pub fn outline(&self) -> Option<(usize, Capsule)> {
        let (seat, x, y) = self.pointed?;
        if let Some(target) = &self.target {
            return Some((seat, target.placement));
        }
        let reachable = self.reachable.as_ref()?;
        let mut wanted = reachable.capsule;
        for _ in 0..self.turns {
            wanted = wanted.turned();
        }
        // Columns count before rows, so that pointing above a column drops the capsule into it.
        let distance = |placement: &Capsule| {
            let is_turned_otherwise = !placement.looks_like(&Capsule { body: wanted.body, ..*placement });
            let to_nearest_cell = placement.cells().map(|cell| (cell.x.abs_diff(x), cell.y.abs_diff(y))).min();
            let middle_column = placement.x + (placement.size().0 - 1) / 2;
            (is_turned_otherwise, to_nearest_cell, middle_column.abs_diff(x), placement.y.abs_diff(y))
        };
        Some((seat, reachable.placements.iter().copied().min_by_key(distance)?))
    }

    /// `cell` is where the event happened, if that is in the bottle of a person at this machine. Returns true if the
    /// event is a key that must not reach the game.
    pub fn handle(&mut self, event: InputEvent, cell: Option<SeatCell>, games: &[Game]) -> bool {
        if !self.is_on {
            return false;
        }
        match (event, cell) {
            (InputEvent::Point(_), Some(cell)) => self.point_at(cell, games),
            // A finger cannot hover, so its first tap only moves the outline.
            (InputEvent::Click(..), Some(cell)) if self.pointed == Some(cell) || self.outline_covers(cell) => {
                self.confirm();
            }
            (InputEvent::Click(..), Some(cell)) => self.point_at(cell, games),
            (InputEvent::RightClick(..), _) => self.turn(1),
            (InputEvent::Scroll(rows), _) => self.turn(rows.signum()),
            (InputEvent::Press(key), _) if self.outline().is_some() => {
                match key.touch_button() {
                    Some(Buttons::CW) => self.turn(1),
                    Some(Buttons::CCW) => self.turn(-1),
                    Some(Buttons::HARD_DROP) => self.confirm(),
                    _ => return false,
                }
                return true;
            }
            _ => {}
        }
        false
    }

    fn point_at(&mut self, cell: SeatCell, games: &[Game]) {
        if self.pointed.is_some_and(|(seat, ..)| seat != cell.0) {
            // One pointer steers one capsule at a time.
            if self.target.is_some() {
                return;
            }
            self.turns = 0;
        }
        self.pointed = Some(cell);
        self.follow(games);
    }

    fn outline_covers(&self, cell: SeatCell) -> bool {
        self.outline().is_some_and(|(seat, outline)| outline.cells().any(|placed| (seat, placed.x, placed.y) == cell))
    }

    fn turn(&mut self, turns: i32) {
        if let (Some(reachable), None) = (&self.reachable, &self.target) {
            self.turns = (self.turns + turns).rem_euclid(reachable.capsule.period().into());
        }
    }

    fn confirm(&mut self) {
        if self.target.is_none() {
            self.target = self.outline().map(|(_, placement)| Target { placement, route: VecDeque::new() });
        }
    }

    /// Removes the outline and stops steering, until the pointer moves again.
    pub fn cancel(&mut self) {
        self.pointed = None;
        self.reachable = None;
        self.target = None;
        self.turns = 0;
    }

    /// Call this whenever the games have changed.
    pub fn follow(&mut self, games: &[Game]) {
        let Some((seat, ..)) = self.pointed else { return };
        let game = &games[seat];
        if self.capsule_number != game.capsules() {
            self.capsule_number = game.capsules();
            self.turns = 0;
            self.target = None;
        }
        let (Some(capsule), Phase::Control) = (game.capsule(), game.phase()) else {
            self.reachable = None;
            self.target = None;
            return;
        };
        let revision = game.revision();
        let is_current =
            |known: &Reachable| known.seat == seat && known.capsule == capsule && known.revision == revision;
        if self.target.is_none() && !self.reachable.as_ref().is_some_and(is_current) {
            let placements = game.routes(self.pace()).placements().map(|(placement, _)| placement).collect();
            self.reachable = Some(Reachable { seat, capsule, revision, placements });
        }
    }

    fn pace(&self) -> Pace {
        Pace { reaction: self.input_lag.min(MAX_HISTORY) as u16, tap: TAP_FRAMES }
    }

    /// Adds this frame's steering to the people's inputs. A person who presses a button takes the capsule back.
    pub fn steer(&mut self, inputs: &mut [Input; MAX_SEATS], games: &[Game]) {
        if let Some((seat, ..)) = self.pointed {
            let pressed = inputs[seat].buttons;
            if pressed == Buttons::NONE {
                inputs[seat].buttons = self.next_buttons(seat, &games[seat]);
            } else if !pressed.has_actions() {
                self.cancel();
            }
        }
        if self.history.len() == MAX_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(*inputs);
    }

    /// Returns a seat's buttons on the latest `frames` frames, the oldest first.
    fn latest_buttons(&self, seat: usize, frames: usize) -> Vec<Buttons> {
        let first = self.history.len().saturating_sub(frames);
        self.history.range(first..).map(|inputs| inputs[seat].buttons).collect()
    }

    fn next_buttons(&mut self, seat: usize, game: &Game) -> Buttons {
        let Some(mut target) = self.target.take() else { return Buttons::NONE };
        let mut ahead = self.latest_buttons(seat, self.input_lag);
        ahead.extend(&target.route);
        if !game.destination(&ahead).is_some_and(|end| end.looks_like(&target.placement)) {
            target.route.clear();
            // A search assumes that nothing is pressed during the lag. Waiting also keeps the presses at a human pace.
            let recent = self.latest_buttons(seat, self.input_lag.max(usize::from(TAP_FRAMES) - 1));
            if recent.iter().all(|&buttons| buttons == Buttons::NONE) {
                let Some((_, route)) = game.routes(self.pace()).way_to(target.placement) else {
                    // The place is out of reach, so the player chooses again.
                    self.reachable = None;
                    return Buttons::NONE;
                };
                target.route = route.into_iter().skip(self.input_lag).collect();
            }
        }
        let buttons = target.route.pop_front().unwrap_or_default();
        self.target = Some(target);
        buttons
    }
}
