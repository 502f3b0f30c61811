//! Feeds the seats of one round from the keyboard, the pads and the mouse.

use super::bindings::{keymaps, spare_buttons, spare_keys};
use super::help::PlayerKeys;
use super::person::LocalPlayer;
use super::{Help, Key, Keycaps};
use crate::engine::{Buttons, Click, Game, Input};
use crate::script::{MAX_SEATS, ModeInfo};
use crate::store::{KeyLayouts, Settings};

pub struct Controls {
    people: Vec<LocalPlayer>,
    /// The settings and key labels that the keymaps were built from.
    layouts: KeyLayouts,
    caps: Keycaps,
    early_taps: bool,
}

impl Controls {
    /// `seats` are the seats of the players at this machine.
    pub fn new(seats: &[usize], mode: &ModeInfo, settings: &Settings, caps: &Keycaps) -> Controls {
        let keymaps = keymaps(&settings.layouts, seats.len(), &mode.actions, caps);
        let mut people: Vec<_> =
            seats.iter().zip(keymaps).map(|(&seat, keymap)| LocalPlayer::new(seat, keymap)).collect();
        if let Some(first) = people.first_mut() {
            first.has_touch_screen = true;
        }
        Controls { people, layouts: settings.layouts.clone(), caps: caps.clone(), early_taps: settings.early_taps }
    }

    /// Applies changed bindings and a changed keyboard layout. Keys that are down stay down.
    pub fn follow_settings(&mut self, mode: &ModeInfo, settings: &Settings, caps: &Keycaps) {
        self.early_taps = settings.early_taps;
        if self.layouts != settings.layouts || self.caps != *caps {
            self.layouts = settings.layouts.clone();
            self.caps = caps.clone();
            let keymaps = keymaps(&self.layouts, self.people.len(), &mode.actions, caps);
            for (person, keymap) in self.people.iter_mut().zip(keymaps) {
                person.keymap = keymap;
            }
        }
    }

    pub fn caps(&self) -> &Keycaps {
        &self.caps
    }

    /// `active_pads` says which pads have been pressed since the last press on the keyboard.
    pub fn help(&self, mode: &ModeInfo, games: &[Game], active_pads: [bool; Key::PADS]) -> Help {
        let on_pad =
            |person: &LocalPlayer| person.keymap.all_keys().filter_map(Key::pad).any(|(pad, _)| active_pads[pad]);
        let mut players = Vec::new();
        for person in &self.people {
            players.push(PlayerKeys { seat: person.seat, keymap: &person.keymap, on_pad: on_pad(person) });
        }
        Help::new(mode, games, &players, &self.caps)
    }

    /// Returns unbound keys for a command that is not a game button: `wanted` or a spare key, then one on each pad.
    pub fn free_keys(&self, wanted: Option<Key>) -> Vec<Key> {
        let free = |key: &Key| self.people.iter().flat_map(|person| person.keymap.all_keys()).all(|used| used != *key);
        let key = wanted.into_iter().chain(spare_keys(&self.caps)).find(free);
        let on_pad = |pad| Key::on_pad(pad, "Select").into_iter().chain(spare_buttons(pad)).find(free);
        key.into_iter().chain((0..Key::PADS).filter_map(on_pad)).collect()
    }

    pub fn press(&mut self, key: Key, games: &[Game]) {
        for person in &mut self.people {
            person.press(key, &games[person.seat]);
        }
    }

    pub fn release(&mut self, key: Key) {
        for person in &mut self.people {
            person.release(key);
        }
    }

    pub fn uses(&self, key: Key, games: &[Game]) -> bool {
        self.people.iter().any(|person| person.button(key, &games[person.seat]).is_some())
    }

    pub fn presses(&self, key: Key, button: Buttons, games: &[Game]) -> bool {
        self.people.iter().any(|person| person.button(key, &games[person.seat]) == Some(button))
    }

    /// The seat that the touch screen controls.
    pub fn touched_seat(&self) -> Option<usize> {
        self.people.first().map(|person| person.seat)
    }

    pub fn holds(&self, key: Key) -> bool {
        self.people.iter().any(|person| person.holds_key(key))
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.people.iter().any(|person| person.seat == seat)
    }

    pub fn key_for(&self, seat: usize, button: Buttons, games: &[Game]) -> Option<Key> {
        self.people.iter().find(|person| person.seat == seat)?.key_for(button, &games[seat])
    }

    pub fn click(&mut self, seat: usize, click: Click) {
        if let Some(person) = self.people.iter_mut().find(|person| person.seat == seat) {
            person.click(click);
        }
    }

    /// Call this after a pause. `held` is the keys that are down.
    pub fn resume(&mut self, held: &[Key], games: &[Game]) {
        for person in &mut self.people {
            person.resume(held, &games[person.seat]);
        }
    }

    /// Call this in place of `next_frame` on each frame of the countdown before play.
    pub fn stand_by(&mut self, games: &[Game]) {
        for person in &mut self.people {
            person.stand_by(&games[person.seat], self.early_taps);
        }
    }

    /// Returns one input for each seat.
    pub fn next_frame(&mut self, games: &[Game]) -> [Input; MAX_SEATS] {
        let mut inputs = [Input::default(); MAX_SEATS];
        for person in &mut self.people {
            inputs[person.seat] = person.next_frame(&games[person.seat], self.early_taps);
        }
        inputs
    }
}
