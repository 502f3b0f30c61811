//! Feeds the seats of one round from the keyboard, the pads and the mouse.

use std::ops::Deref;

use super::bindings::{keymaps, spare_buttons, spare_keys};
use super::person::{Person, steered};
use super::{Help, Key, Keycaps};
use crate::engine::{Click, Game, Input, Spin};
use crate::round::Round;
use crate::script::{MAX_SEATS, Player};
use crate::store::{Layouts, Settings};

pub struct Controls {
    people: Vec<Person>,
    /// What the people's keys were made from.
    layouts: Layouts,
    caps: Keycaps,
    early_taps: bool,
}

impl Controls {
    pub fn new(round: &Round, settings: &Settings, caps: &Keycaps) -> Controls {
        let seats: Vec<_> = (0..round.seats()).filter(|&seat| round.players()[seat] == Player::Human).collect();
        Controls::for_seats(seats, round, settings, caps)
    }

    /// For a round in which other people are at other machines.
    pub fn for_seats(seats: Vec<usize>, round: &Round, settings: &Settings, caps: &Keycaps) -> Controls {
        let keymaps = keymaps(&settings.layouts, seats.len(), &round.mode().actions, caps);
        let people = seats.into_iter().zip(keymaps).map(|(seat, keymap)| Person::new(seat, keymap)).collect();
        Controls { people, layouts: settings.layouts.clone(), caps: caps.clone(), early_taps: settings.early_taps }
    }

    /// Follows the settings and the keyboard's layout. Keys that are down stay down.
    pub fn adopt(&mut self, round: &Round, settings: &Settings, caps: &Keycaps) {
        self.early_taps = settings.early_taps;
        if self.layouts != settings.layouts || self.caps != *caps {
            (self.layouts, self.caps) = (settings.layouts.clone(), caps.clone());
            let keymaps = keymaps(&self.layouts, self.people.len(), &round.mode().actions, caps);
            self.people.iter_mut().zip(keymaps).for_each(|(person, keymap)| person.keymap = keymap);
        }
    }

    /// `pads_in_hand` says which pads have been pressed since the keyboard was.
    pub fn help(&self, round: &Round, pads_in_hand: [bool; Key::PADS]) -> Help {
        let on_pad = |person: &Person| person.keymap.all_keys().filter_map(Key::pad).any(|(pad, _)| pads_in_hand[pad]);
        Help::new(round, self.people.iter().map(|person| (person.seat, &person.keymap, on_pad(person))), &self.caps)
    }

    /// Keys for something that is no button of the game's: `wanted` or a spare, and then one on each pad.
    pub fn unused(&self, wanted: Option<Key>) -> Vec<Key> {
        let free = |key: &Key| self.people.iter().flat_map(|person| person.keymap.all_keys()).all(|used| used != *key);
        let key = wanted.into_iter().chain(spare_keys(&self.caps)).find(free);
        let on_pad = |pad| Key::on_pad(pad, "Select").into_iter().chain(spare_buttons(pad)).find(free);
        key.into_iter().chain((0..Key::PADS).filter_map(on_pad)).collect()
    }

    pub fn press(&mut self, key: Key, round: &Round) {
        self.people.iter_mut().for_each(|person| person.press(key, &round.game(person.seat)));
    }

    pub fn release(&mut self, key: Key) {
        self.people.iter_mut().for_each(|person| person.release(key));
    }

    pub fn uses(&self, key: Key, round: &Round) -> bool {
        self.people.iter().any(|person| person.keymap.button(key, steered(&round.game(person.seat))).is_some())
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.people.iter().any(|person| person.seat == seat)
    }

    pub fn click(&mut self, seat: usize, x: i32, y: i32, spin: Spin) {
        let person = self.people.iter_mut().find(|person| person.seat == seat);
        if let (Some(person), Ok(x), Ok(y)) = (person, x.try_into(), y.try_into()) {
            person.click(Click { x, y, spin });
        }
    }

    /// After a pause. `held` is the keys that are down now.
    pub fn resume(&mut self, held: &[Key], round: &Round) {
        self.people.iter_mut().for_each(|person| person.resume(held, &round.game(person.seat)));
    }

    /// A frame of the wait before play.
    pub fn stand_by(&mut self, round: &Round) {
        self.people.iter_mut().for_each(|person| person.stand_by(&round.game(person.seat), self.early_taps));
    }

    /// One input for each seat.
    pub fn next_frame(&mut self, games: &[impl Deref<Target = Game>]) -> [Input; MAX_SEATS] {
        let mut inputs = [Input::default(); MAX_SEATS];
        for person in &mut self.people {
            inputs[person.seat] = person.next_frame(&games[person.seat], self.early_taps);
        }
        inputs
    }
}
