//! Turns one local player's key presses into the input of that player's seat.

use super::Key;
use super::bindings::Keymap;
use super::early_taps::EarlyTaps;
use super::queue::{InputChange, InputQueue};
use crate::engine::{Buttons, Click, Game, Input, Phase};
use crate::store::Steered;

pub struct LocalPlayer {
    pub seat: usize,
    pub keymap: Keymap,
    /// The touch screen's keys are this player's.
    pub has_touch_screen: bool,
    /// Each key that is down, and the button that it pressed.
    held: Vec<(Key, Buttons)>,
    /// The changes since the last frame.
    new_changes: Vec<InputChange>,
    early_taps: EarlyTaps,
    queue: InputQueue,
}

pub fn steered(game: &Game) -> Steered {
    let has_only_cursor = game.cursor().is_some() && game.capsule().is_none();
    if has_only_cursor || game.question().is_some() { Steered::Cursor } else { Steered::Capsule }
}

impl LocalPlayer {
    pub fn new(seat: usize, keymap: Keymap) -> LocalPlayer {
        LocalPlayer {
            seat,
            keymap,
            has_touch_screen: false,
            held: Vec::new(),
            new_changes: Vec::new(),
            early_taps: EarlyTaps::default(),
            queue: InputQueue::default(),
        }
    }

    /// Returns the game's button that a key presses for this player.
    pub fn button(&self, key: Key, game: &Game) -> Option<Buttons> {
        match key.touch_button() {
            Some(button) => self.has_touch_screen.then_some(button),
            // In a game that deals no capsules, Up has nothing to turn.
            None if game.capsules() == 0 && game.phase() == Phase::Idle => self.keymap.button(key, Steered::Cursor),
            None => self.keymap.button(key, steered(game)),
        }
    }

    /// Returns a key with which a click can press this player's button.
    pub fn key_for(&self, button: Buttons, game: &Game) -> Option<Key> {
        if self.has_touch_screen {
            return Some(Key::on_touch_screen(button));
        }
        self.keymap.all_keys().find(|&key| self.button(key, game) == Some(button))
    }

    pub fn holds_key(&self, key: Key) -> bool {
        self.held.iter().any(|&(held, _)| held == key)
    }

    fn holds(&self, button: Buttons) -> bool {
        self.held.iter().any(|&(_, held)| held == button)
    }

    /// A press counts even while another key holds the same button.
    pub fn press(&mut self, key: Key, game: &Game) {
        let Some(button) = self.button(key, game) else { return };
        if self.holds(button) {
            self.new_changes.push(InputChange::Release(button));
        }
        self.new_changes.push(InputChange::Press(button));
        self.held.push((key, button));
    }

    pub fn release(&mut self, key: Key) {
        let Some((_, button)) = self.held.extract_if(.., |(held, _)| *held == key).last() else { return };
        if !self.holds(button) {
            self.new_changes.push(InputChange::Release(button));
        }
    }

    pub fn click(&mut self, click: Click) {
        self.new_changes.push(InputChange::Click(click));
    }

    /// Forgets all input, except for the directions among the keys that are down.
    pub fn resume(&mut self, down: &[Key], game: &Game) {
        let bound = down.iter().filter_map(|&key| Some((key, self.button(key, game)?)));
        self.held = bound.filter(|(_, button)| button.has(Buttons::DIRECTIONS)).collect();
        self.new_changes.clear();
        self.early_taps = EarlyTaps::default();
        self.stand_by(game, false);
    }

    /// Handles a frame on which the game is shown but does not run. Only early taps and held directions are saved.
    pub fn stand_by(&mut self, game: &Game, early_taps: bool) {
        self.new_changes.retain(|&change| change != InputChange::Press(Buttons::HARD_DROP));
        self.queue_changes(game, early_taps);
        self.queue = InputQueue::default();
        for &(_, button) in &self.held {
            if button.has(Buttons::DIRECTIONS) && !self.early_taps.holds(button) {
                self.queue.push(InputChange::Press(button));
            }
        }
    }

    pub fn next_frame(&mut self, game: &Game, early_taps: bool) -> Input {
        let held_in_neck = self.queue_changes(game, early_taps);
        // With a cursor, the turning buttons also choose a cell.
        let turns = if game.cursor().is_some() { Buttons::CW | Buttons::CCW } else { Buttons::NONE };
        let input = self.queue.next_frame(Buttons::HARD_DROP | turns);
        let buttons = input.buttons | held_in_neck;
        // Under `odd_frame_drop`, a second direction would stop the soft drop of a player who turns with Up.
        let would_interfere = game.cursor().is_some() || (game.rules.odd_frame_drop && buttons.has(Buttons::DOWN));
        let up = if self.holds_up_key() && !would_interfere { Buttons::UP } else { Buttons::NONE };
        Input { buttons: buttons | up, ..input }
    }

    /// The key that moves a cursor up holds `up` in every game, whatever else it does to a capsule.
    fn holds_up_key(&self) -> bool {
        self.held.iter().any(|&(key, _)| self.keymap.button(key, Steered::Cursor) == Some(Buttons::UP))
    }

    /// Queues the changes that can act now, and defers early taps. Returns the buttons to hold while those taps wait.
    fn queue_changes(&mut self, game: &Game, early_taps: bool) -> Buttons {
        let may_defer = early_taps && game.rules.handling && game.question().is_none();
        if may_defer && game.capsule().is_some_and(|capsule| capsule.in_neck()) {
            for change in self.new_changes.drain(..) {
                if !self.early_taps.defer(change, &game.rules) {
                    self.queue.push(change);
                }
            }
            return self.early_taps.buttons_in_neck(&game.rules);
        }
        for change in self.early_taps.take().into_iter().chain(self.new_changes.drain(..)) {
            self.queue.push(change);
        }
        Buttons::NONE
    }
}
