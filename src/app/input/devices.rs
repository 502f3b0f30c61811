//! What is known of the keyboard and the pads just now.

use super::{Event, Key, Keycaps};

#[derive(Default)]
pub struct Devices {
    /// The keys that are down, oldest first.
    pub held: Vec<Key>,
    pub caps: Keycaps,
    /// The pads that have been pressed since the keyboard last was.
    pub pads_in_hand: [bool; Key::PADS],
}

impl Devices {
    pub fn note(&mut self, event: Event) {
        match event {
            Event::Press(key) => {
                self.held.push(key);
                match key.pad() {
                    Some((pad, _)) => self.pads_in_hand[pad] = true,
                    None => self.pads_in_hand = [false; Key::PADS],
                }
            }
            Event::Release(key) => self.held.retain(|&other| other != key),
            Event::Interrupt => self.held.clear(),
            _ => {}
        }
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }
}
