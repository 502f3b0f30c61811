//! The current state of the keyboard and the pads.

use super::{InputEvent, Key, Keycaps};

#[derive(Default)]
pub struct Devices {
    /// The keys that are down, oldest first.
    pub held: Vec<Key>,
    pub caps: Keycaps,
    /// The pads that have been pressed since the last press on the keyboard.
    pub active_pads: [bool; Key::PADS],
    /// The player uses a touch screen.
    pub uses_touch: bool,
}

impl Devices {
    pub fn observe(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(key) => {
                self.held.push(key);
                match key.pad() {
                    Some((pad, _)) => self.active_pads[pad] = true,
                    None => self.active_pads = [false; Key::PADS],
                }
            }
            InputEvent::Release(key) => self.held.retain(|&other| other != key),
            InputEvent::Interrupt => self.held.clear(),
            _ => {}
        }
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }
}
