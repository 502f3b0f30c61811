//! The card that waits for the player after a cleared level.
//!
//! The mode knows nothing of this wait. The window notices the frame on which the mode has set up the next level, keeps
//! showing the frame before it, and steps the round no further until the player is ready.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::dialog::Dialog;
use crate::engine::{Event, Game};
use crate::render::PictureFormat;

/// The card ignores presses until there has been none for this many frames, so that mashing does not dismiss it.
pub const QUIET_FRAMES: u32 = 30;
/// After this many frames the card takes a press even from a player who never stops pressing.
const MAX_IGNORING_FRAMES: u32 = 180;

pub struct LevelCard {
    /// The first frame of the next level, with the ghost's game in a race.
    pub next_games: Vec<Game>,
    pub prompt: Dialog<()>,
    /// Frames since the card appeared.
    pub age: u32,
    /// The age from which a press dismisses the card.
    ready_at: u32,
}

fn prompt(next: &Game, format: PictureFormat) -> Dialog<()> {
    let title = format!("Next: level {}", next.display.level().unwrap_or_default());
    let text = if format.touch_target.is_some() { "Tap anywhere to go on" } else { "Press a key or button to go on" };
    Dialog::titled(&title, Vec::new()).with_text(text)
}

impl LevelCard {
    /// Returns true if the frame from `before` to `after` has replaced a cleared level with another level.
    pub fn is_due(before: &Game, after: &Game) -> bool {
        let was_cleared = after.tallies.cleared.is_some_and(|(level, _)| level.since == before.tallies.level.since);
        was_cleared && after.display.level().is_some() && after.events.iter().any(|event| matches!(event, Event::Setup))
    }

    pub fn new(next_games: Vec<Game>, format: PictureFormat) -> LevelCard {
        LevelCard { prompt: prompt(&next_games[0], format), next_games, age: 0, ready_at: QUIET_FRAMES }
    }

    pub fn follow_format(&mut self, format: PictureFormat) {
        self.prompt = prompt(&self.next_games[0], format);
    }

    pub fn is_ready(&self) -> bool {
        self.age >= self.ready_at
    }

    /// Returns true if the event dismisses the card. `steers` is true for a key that controls the capsule.
    pub fn handle(&mut self, event: InputEvent, steers: bool) -> bool {
        if !matches!(event, InputEvent::Press(_) | InputEvent::Click(..) | InputEvent::RightClick(..)) {
            return false;
        }
        if self.is_ready() || (!steers && event.intent() == Some(Intent::Confirm)) {
            return true;
        }
        self.ready_at = (self.age + QUIET_FRAMES).min(MAX_IGNORING_FRAMES);
        false
    }
}
