//! The [`Screen`] trait, and the types in its methods.
//!
//! The navigator keeps a stack of screens. It passes the player's events to the top one, and carries out the
//! [`Response`]. A screen has no other way to change what is shown, and drawing changes nothing.

use std::any::Any;

use super::legend::Legend;
use super::media::Media;
use super::{Context, Response};
use crate::app::game::on_screen::GameOnScreen;
use crate::app::input::{InputEvent, Intent, Key, KeyButton};
use crate::app::sound::{Cue, Music};
use crate::mods::catalogue;
use crate::render::Surface;
use crate::store::puzzles::Puzzle;

pub trait Screen: Any {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response>;

    fn update(&mut self, _update: Update, _context: &mut Context) -> Option<Response> {
        None
    }

    /// Covers the whole surface, unless the screen is an overlay.
    fn draw(&self, surface: &mut Surface, context: &Context);

    fn state(&self) -> ScreenState<'_>;

    /// Returns the key that the screen shows at a pixel, outside its legend. A click there presses that key.
    fn key_at(&self, _x: i32, _y: i32) -> Option<Key> {
        None
    }

    /// Returns true if a finger that lands on this pixel acts as the mouse does, so that it can drag. Elsewhere a finger
    /// clicks when it lifts, or scrolls.
    fn takes_drag(&self, _x: i32, _y: i32) -> bool {
        false
    }

    /// Returns the buttons that a touch screen shows beside the standard picture, if the screen has its own.
    fn margin_buttons(&self) -> Option<Vec<KeyButton>> {
        None
    }

    /// Takes the sound effects of the game on this screen.
    fn take_cues(&mut self) -> Vec<Cue> {
        Vec::new()
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// Everything that a screen is told, apart from the player's events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update<'a> {
    /// A sixtieth of a second has passed. Frames come only while the screen is `moving`, or another is connected.
    Frame,
    /// A frame has passed while another screen covers this one. The response is ignored.
    FrameWhileCovered,
    /// The screen should check its files and background work. This comes ten times a second, also under an overlay.
    Poll,
    /// The screen that hid this one has closed without a value.
    Uncovered,
    /// The settings, the skin, the keyboard layout or the input device in use has changed.
    SettingsChanged,
    /// The screen has opened or `Context::format` has changed, so it must place its menus. The response is ignored.
    Resized,
    /// The clipboard's text has arrived. It is empty if there is none.
    Pasted(&'a str),
    /// The phone's keyboard has changed the screen's [`TextField`] to this text.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page uses it"))]
    TextEdited(&'a str),
}

/// Text that the player is typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextField<'a> {
    pub text: &'a str,
    pub is_number: bool,
}

/// What the navigator needs to know about a screen at present. Start from [`ScreenState::menu`] or
/// [`ScreenState::game`].
pub struct ScreenState<'a> {
    /// Drawn over the bottom of the screen, unless it is empty.
    pub legend: Legend,
    /// The label of the on-screen button that acts as Escape. `None` hides the button.
    pub back_button: Option<&'static str>,
    /// The screen needs [`Update::Frame`]. While this is false, the window sleeps.
    pub moving: bool,
    /// Other machines wait for this screen, so it gets frames even when it is covered or the window is not in front.
    pub is_connected: bool,
    /// True by default. A screen that clears it gets the standard format, which the shell scales to fit.
    pub fits_any_format: bool,
    /// The screen beneath is drawn first, and shows through.
    pub is_overlay: bool,
    /// Keys and clicks make a menu's sounds.
    pub is_menu: bool,
    pub repeats: Repeats,
    pub own_keys: OwnKeys<'a>,
    /// Ctrl+V reads the clipboard for this screen.
    pub takes_paste: bool,
    /// A phone shows its keyboard for this.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page uses it"))]
    pub text_field: Option<TextField<'a>>,
    /// The other letters that mean something with Ctrl. They arrive as [`InputEvent::Shortcut`].
    pub shortcuts: &'static [&'static str],
    /// The puzzle on this screen, which the page can share as a link.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page uses it"))]
    pub puzzle: Option<&'a Puzzle>,
    pub music: Music,
    /// The art and sounds of the mode on this screen.
    pub media: Option<&'a Media>,
}

impl<'a> ScreenState<'a> {
    pub fn menu(legend: Legend) -> ScreenState<'a> {
        ScreenState {
            legend,
            back_button: Some("Back"),
            moving: false,
            is_connected: false,
            fits_any_format: true,
            is_overlay: false,
            is_menu: true,
            repeats: Repeats::Nothing,
            own_keys: OwnKeys::None,
            takes_paste: false,
            text_field: None,
            shortcuts: &[],
            puzzle: None,
            music: Music::Playing(catalogue().menu_tune.clone()),
            media: None,
        }
    }

    /// A game has no legend, since it shows its own keys.
    pub fn game(music: Music, media: &'a Media) -> ScreenState<'a> {
        ScreenState { is_menu: false, music, media: Some(media), ..ScreenState::menu(Vec::new()) }
    }
}

/// Which keys auto-repeat while they are held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Nothing,
    UpAndDown,
    Directions,
    DirectionsAndBackspace,
    Keys(&'static [&'static str]),
}

impl Repeats {
    /// `press` must be one of the keys that can repeat.
    pub fn includes(self, press: InputEvent) -> bool {
        match self {
            Repeats::Nothing => false,
            Repeats::UpAndDown => matches!(press.intent(), Some(Intent::Up | Intent::Down)),
            Repeats::Directions => press.intent().is_some(),
            Repeats::DirectionsAndBackspace => press.intent().is_some() || press == InputEvent::Press(Key("Backspace")),
            Repeats::Keys(keys) => matches!(press, InputEvent::Press(key) if keys.contains(&key.0)),
        }
    }
}

/// The keys that a screen uses itself. They stop being global shortcuts: M, for example, does not mute.
#[derive(Clone, Copy)]
pub enum OwnKeys<'a> {
    None,
    /// Text is being typed, or a key is being bound.
    All,
    Steering(&'a GameOnScreen),
}

impl OwnKeys<'_> {
    pub fn includes(self, key: Key) -> bool {
        match self {
            OwnKeys::None => false,
            OwnKeys::All => true,
            OwnKeys::Steering(game) => game.uses(key),
        }
    }
}
