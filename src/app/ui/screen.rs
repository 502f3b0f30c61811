//! What a screen is.

use super::media::Media;
use super::{Context, legend};
use crate::app::input::{Event, Key};
use crate::app::sound::{Cue, Music, TITLE_TUNE};
use crate::render::Surface;

pub enum Go {
    /// Opens a screen over this one.
    To(Box<dyn Screen>),
    /// Opens a screen in place of this one, and gives it these events.
    Instead(Box<dyn Screen>, Vec<Event>),
    Back,
    /// Goes back, after reading the settings and the choices from the disk again.
    BackToRereadSettings,
    Quit,
}

impl Go {
    pub fn to(screen: impl Screen + 'static) -> Go {
        Go::To(Box::new(screen))
    }
}

pub trait Screen {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go>;

    /// Covers the whole surface.
    fn draw(&mut self, surface: &mut Surface);

    /// Drawn over the bottom of the screen, unless it is empty.
    fn legend(&self) -> legend::Legend;

    /// Whether the screen needs ticks. While it does not, the window sleeps.
    fn moving(&self) -> bool {
        false
    }

    /// What the button says that the mouse has for Escape, if there is one.
    fn back_button(&self) -> Option<&'static str> {
        Some("Back")
    }

    /// Whether a direction that is held is pressed again and again.
    fn repeats(&self, _press: Event) -> bool {
        false
    }

    /// Whether the screen has a use of its own for a key, as when it is typed. If so, M does not mute.
    fn claims(&self, _key: Key) -> bool {
        false
    }

    /// The key that the screen shows at a pixel, outside its legend. A click there presses it.
    fn key_at(&self, _x: i32, _y: i32) -> Option<Key> {
        None
    }

    fn music(&self) -> Music {
        Music::Playing(TITLE_TUNE.into())
    }

    /// Those of the mode on this screen.
    fn media(&self) -> Option<&Media> {
        None
    }

    /// Takes the effects of the game on this screen.
    fn cues(&mut self) -> Vec<Cue> {
        Vec::new()
    }

    /// Whether keys and clicks make a menu's sounds.
    fn is_menu(&self) -> bool {
        true
    }

    /// The clipboard's text, which the screen asked for. It is empty if there is none.
    fn paste(&mut self, _text: &str, _context: &mut Context) -> Option<Go> {
        None
    }

    /// The screen that lay over this one has closed.
    fn uncovered(&mut self, _context: &mut Context) {}

    /// Takes up the settings. Called when the screen comes to the top, and after each event.
    fn adopt(&mut self, _context: &Context) {}

    /// A sixtieth of a second has passed.
    fn tick(&mut self, _context: &mut Context) -> Option<Go> {
        None
    }

    /// Whether other machines wait for this screen. It is then ticked even when it is covered, or the window is left.
    fn is_connected(&self) -> bool {
        false
    }

    /// In place of `tick`, for a connected screen that lies under another.
    fn tick_covered(&mut self, _context: &mut Context) {}

    /// Called ten times a second, asleep or not, to look at files. Says whether the picture changed.
    fn poll(&mut self, _context: &mut Context) -> bool {
        false
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    /// The game that is being played on this screen, with the name of its file unless it has stopped.
    #[cfg(test)]
    fn game(&mut self) -> Option<(&crate::round::Round, Option<String>)> {
        None
    }
}
