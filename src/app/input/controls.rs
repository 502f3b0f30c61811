//! Feeds the seats of one round from the keyboard and the mouse.

use super::bindings::Keymap;
use super::queue::{Change, Queue};
use super::{Bindings, Help, Key};
use crate::engine::{Buttons, Input};
use crate::round::{Player, Round};

struct Person {
    seat: usize,
    keymap: Keymap,
    queue: Queue,
}

pub struct Controls {
    people: Vec<Person>,
}

impl Controls {
    pub fn new(round: &Round, bindings: &Bindings) -> Controls {
        let seats: Vec<_> = (0..round.seats()).filter(|&seat| matches!(round.players()[seat], Player::Human)).collect();
        let keymaps = bindings.keymaps(seats.len(), &round.mode().actions);
        let person = |(seat, keymap)| Person { seat, keymap, queue: Queue::default() };
        Controls { people: seats.into_iter().zip(keymaps).map(person).collect() }
    }

    pub fn help(&self, round: &Round) -> Help {
        Help::new(round, self.people.iter().map(|person| (person.seat, &person.keymap)))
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
