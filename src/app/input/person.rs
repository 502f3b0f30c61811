//! One person's keys, on their way to becoming their seat's input.

use super::Key;
use super::bindings::Keymap;
use super::early_taps::EarlyTaps;
use super::queue::{Change, Queue};
use crate::engine::{Buttons, Click, Game, Input};
use crate::store::Steered;

pub struct Person {
    pub seat: usize,
    pub keymap: Keymap,
    /// Each key that is down, and the button that it pressed.
    held: Vec<(Key, Buttons)>,
    /// What they have done since the last frame.
    fresh: Vec<Change>,
    early_taps: EarlyTaps,
    queue: Queue,
}

pub fn steered(game: &Game) -> Steered {
    if game.cursor().is_some() && game.capsule().is_none() { Steered::Cursor } else { Steered::Capsule }
}

impl Person {
    pub fn new(seat: usize, keymap: Keymap) -> Person {
        let (held, fresh, early_taps, queue) = Default::default();
        Person { seat, keymap, held, fresh, early_taps, queue }
    }

    fn holds(&self, button: Buttons) -> bool {
        self.held.iter().any(|&(_, held)| held == button)
    }

    /// A press counts even while another key holds the same button.
    pub fn press(&mut self, key: Key, game: &Game) {
        let Some(button) = self.keymap.button(key, steered(game)) else { return };
        self.fresh.extend(self.holds(button).then_some(Change::Release(button)));
        self.fresh.push(Change::Press(button));
        self.held.push((key, button));
    }

    pub fn release(&mut self, key: Key) {
        let Some((_, button)) = self.held.extract_if(.., |(held, _)| *held == key).last() else { return };
        self.fresh.extend((!self.holds(button)).then_some(Change::Release(button)));
    }

    pub fn click(&mut self, click: Click) {
        self.fresh.push(Change::Click(click));
    }

    /// Forgets what was done, except for directions among the keys that are down.
    pub fn resume(&mut self, down: &[Key], game: &Game) {
        let bound = down.iter().filter_map(|&key| Some((key, self.keymap.button(key, steered(game))?)));
        self.held = bound.filter(|(_, button)| button.has(Buttons::DIRECTIONS)).collect();
        (self.fresh, self.early_taps) = Default::default();
        self.stand_by(game, false);
    }

    /// A frame on which the game is shown and does not run. Only early taps and held directions outlast it.
    pub fn stand_by(&mut self, game: &Game, early_taps: bool) {
        self.fresh.retain(|&change| change != Change::Press(Buttons::HARD_DROP));
        self.sort_fresh(game, early_taps);
        self.queue = Queue::default();
        let waiting = self.held.iter().map(|&(_, button)| button).filter(|&button| !self.early_taps.holds(button));
        waiting.filter(|button| button.has(Buttons::DIRECTIONS)).for_each(|held| self.queue.push(Change::Press(held)));
    }

    pub fn next_frame(&mut self, game: &Game, early_taps: bool) -> Input {
        let in_neck = self.sort_fresh(game, early_taps);
        // With a cursor, the turning buttons choose a cell too.
        let turns = if game.cursor().is_some() { Buttons::CW | Buttons::CCW } else { Buttons::NONE };
        let input = self.queue.next_frame(Buttons::HARD_DROP | turns);
        Input { buttons: input.buttons | in_neck, ..input }
    }

    /// Queues what can act now, and gives what the taps that cannot have pressed meanwhile.
    fn sort_fresh(&mut self, game: &Game, early_taps: bool) -> Buttons {
        if early_taps && game.rules.handling && game.capsule().is_some_and(|capsule| capsule.in_neck()) {
            let due = self.fresh.drain(..).filter(|&change| !self.early_taps.keep(change, &game.rules));
            due.for_each(|change| self.queue.push(change));
            return self.early_taps.frame(&game.rules);
        }
        self.early_taps.take().into_iter().chain(self.fresh.drain(..)).for_each(|change| self.queue.push(change));
        Buttons::NONE
    }
}
