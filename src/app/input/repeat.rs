//! Auto-repeat for a key that is held in a menu. Pads have no repeat of their own, so the system's is not used.

use super::{InputEvent, Intent, Key};

/// Frames to the first repeat, and between the others.
const DELAY: u32 = 22;
const INTERVAL: u32 = 4;
/// The keys that can repeat, besides the directions.
const OTHER_KEYS: [&str; 5] = ["Backspace", "F7", "F8", "PageUp", "PageDown"];

/// The key, and the frames until it is next pressed.
#[derive(Default)]
pub struct Repeat(Option<(Key, u32)>);

impl Repeat {
    pub fn observe(&mut self, event: InputEvent) {
        let steers = matches!(event.intent(), Some(Intent::Up | Intent::Down | Intent::Left | Intent::Right));
        match event {
            InputEvent::Press(key) if steers || OTHER_KEYS.contains(&key.0) => self.0 = Some((key, DELAY)),
            InputEvent::Release(key) if self.0.is_some_and(|(held, _)| held == key) => self.0 = None,
            InputEvent::Press(_) | InputEvent::Click(..) | InputEvent::Interrupt => self.0 = None,
            _ => {}
        }
    }

    pub fn held(&self) -> Option<InputEvent> {
        self.0.map(|(key, _)| InputEvent::Press(key))
    }

    pub fn tick(&mut self) -> Option<InputEvent> {
        let (key, frames) = self.0.as_mut()?;
        *frames = if *frames == 1 { INTERVAL } else { *frames - 1 };
        (*frames == 1).then_some(InputEvent::Press(*key))
    }
}
