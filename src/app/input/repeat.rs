//! Auto-repeat for a key that is held in a menu. Pads have no repeat of their own, so the system's is not used.

use super::{Event, Intent, Key};

/// Frames to the first repeat, and between the others.
const DELAY: u32 = 22;
const INTERVAL: u32 = 4;

/// The key, and the frames until it is next pressed.
#[derive(Default)]
pub struct Repeat(Option<(Key, u32)>);

impl Repeat {
    pub fn observe(&mut self, event: Event) {
        let steers = matches!(event.intent(), Some(Intent::Up | Intent::Down | Intent::Left | Intent::Right));
        match event {
            Event::Press(key) if steers || key == Key("Backspace") => self.0 = Some((key, DELAY)),
            Event::Release(key) if self.0.is_some_and(|(held, _)| held == key) => self.0 = None,
            Event::Press(_) | Event::Click(..) | Event::Interrupt => self.0 = None,
            _ => {}
        }
    }

    pub fn held(&self) -> Option<Event> {
        self.0.map(|(key, _)| Event::Press(key))
    }

    pub fn tick(&mut self) -> Option<Event> {
        let (key, frames) = self.0.as_mut()?;
        *frames = if *frames == 1 { INTERVAL } else { *frames - 1 };
        (*frames == 1).then_some(Event::Press(*key))
    }
}
