//! Feeds the seats of one round from the keyboard, the pads and the mouse.

use super::bindings::{Keymap, keymaps, spare_buttons, spare_keys};
use super::queue::{Change, Queue};
use super::{Help, Key};
use crate::engine::{Buttons, Input};
use crate::round::{Player, Round};
use crate::store::Layouts;

struct Person {
    seat: usize,
    keymap: Keymap,
    queue: Queue,
}

pub struct Controls {
    people: Vec<Person>,
}

impl Controls {
    pub fn new(round: &Round, layouts: &Layouts) -> Controls {
        let seats: Vec<_> = (0..round.seats()).filter(|&seat| matches!(round.players()[seat], Player::Human)).collect();
        let keymaps = keymaps(layouts, seats.len(), &round.mode().actions);
        let person = |(seat, keymap)| Person { seat, keymap, queue: Queue::default() };
        Controls { people: seats.into_iter().zip(keymaps).map(person).collect() }
    }

    /// `pads_in_hand` says which pads have been pressed since the keyboard was.
    pub fn help(&self, round: &Round, pads_in_hand: [bool; Key::PADS]) -> Help {
        let on_pad =
            |keymap: &Keymap| keymap.0.iter().any(|(key, _)| key.pad().is_some_and(|(pad, _)| pads_in_hand[pad]));
        Help::new(round, self.people.iter().map(|person| (person.seat, &person.keymap, on_pad(&person.keymap))))
    }

    /// Keys for something that is no button of the game's: `wanted` or a spare, and then one on each pad.
    pub fn unused(&self, wanted: Key) -> Vec<Key> {
        let key = [wanted].into_iter().chain(spare_keys()).find(|&key| !self.uses(key));
        let on_pad =
            |pad| Key::on_pad(pad, "Select").into_iter().chain(spare_buttons(pad)).find(|&key| !self.uses(key));
        key.into_iter().chain((0..Key::PADS).filter_map(on_pad)).collect()
    }

    /// Notes that `key` went down or up. `held` is the keys that are down now.
    pub fn key(&mut self, key: Key, held: &[Key]) {
        for Person { keymap, queue, .. } in &mut self.people {
            let Some(button) = keymap.button(key) else { continue };
            if held.contains(&key) {
                queue.push(Change::Press(button));
            } else if !held.iter().any(|&other| keymap.button(other) == Some(button)) {
                queue.push(Change::Release(button));
            }
        }
    }

    pub fn uses(&self, key: Key) -> bool {
        self.people.iter().any(|person| person.keymap.button(key).is_some())
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.people.iter().any(|person| person.seat == seat)
    }

    pub fn click(&mut self, seat: usize, x: i32, y: i32) {
        let person = self.people.iter_mut().find(|person| person.seat == seat);
        if let (Some(person), Ok(x), Ok(y)) = (person, x.try_into(), y.try_into()) {
            person.queue.push(Change::Click(x, y));
        }
    }

    /// Forgets what was done while the game stood still, except for directions that are still held.
    pub fn resume(&mut self, held: &[Key]) {
        for Person { keymap, queue, .. } in &mut self.people {
            *queue = Queue::default();
            let buttons = held.iter().filter_map(|&key| keymap.button(key));
            buttons
                .filter(|button| button.has(Buttons::DIRECTIONS))
                .for_each(|button| queue.push(Change::Press(button)));
        }
    }

    /// One input for each seat.
    pub fn next_frame(&mut self, round: &Round) -> Vec<Input> {
        let games = round.games();
        let mut inputs = vec![Input::default(); games.len()];
        for person in &mut self.people {
            // With a cursor, the turning buttons choose a cell too.
            let turns = if games[person.seat].cursor().is_some() { Buttons::CW | Buttons::CCW } else { Buttons::NONE };
            inputs[person.seat] = person.queue.next_frame(Buttons::HARD_DROP | turns);
        }
        inputs
    }
}
