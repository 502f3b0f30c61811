//! The screens. Each takes events and ticks and draws on a surface, so tests drive them without a window.

mod backup;
mod coach;
mod continuing;
mod demo;
mod editor;
mod entry;
mod help;
mod installing;
pub mod legend;
mod loading;
mod menu;
mod modes;
mod names;
#[cfg(feature = "online")]
pub mod online;
mod play;
mod practice;
mod preview;
mod question;
mod rebinding;
mod replays;
mod scores;
mod settings;
mod setup;
mod skins;
mod stages;
mod statistics;
#[cfg(test)]
pub mod tests;
mod title;
mod viewer;
mod wording;

use std::path::PathBuf;
use std::time::Duration;

use crate::script::{Setup, describe_mode};

pub use installing::dropped;
pub use play::Play;
pub use title::Title;
pub use viewer::Viewer;

use super::input::{Event, Key, Keycaps};
use super::media::Media;
use super::notices::Notices;
use super::saves::Saves;
use super::sound::{Cue, Music, TITLE_TUNE};
use crate::mods::Library;
use crate::render::Surface;
use crate::store::{AssistedDeals, Choices, Chosen, Claims, Settings};

/// What a screen wants of the system's clipboard.
#[derive(Debug, PartialEq, Eq)]
pub enum Clipping {
    Copy(String),
    /// Answered by [`Screen::paste`].
    Paste,
}

/// What all screens share.
pub struct Context {
    pub library: Library,
    pub settings: Settings,
    /// The standard ones, under the player's skin.
    pub media: Media,
    /// The keys that are down, oldest first.
    pub held: Vec<Key>,
    pub caps: Keycaps,
    /// The pads that have been pressed since the keyboard last was.
    pub pads_in_hand: [bool; Key::PADS],
    pub notices: Notices,
    pub choices: Choices,
    pub assisted: AssistedDeals,
    pub saves: Saves,
    pub clipping: Option<Clipping>,
    /// What to tell the player once the system has taken the text to copy.
    pub copy_notice: &'static str,
    /// What a setup screen has left for the lobby beneath it.
    pub picked: Option<(Chosen, Setup)>,
    /// How long a screen may go on running scripts, or waiting for them, before it lets the window answer.
    pub patience: Duration,
}

impl Context {
    pub fn new(library: Library) -> Context {
        Context::with_claims(library, Claims::default())
    }

    pub fn with_claims(library: Library, claims: Claims) -> Context {
        let notices = Notices::default();
        Context {
            saves: Saves::new(library.home(), claims, notices.clone()),
            copy_notice: "",
            choices: Choices::load(library.home(), &|text| notices.add(text)),
            assisted: AssistedDeals::in_folder(library.home()),
            library,
            settings: Settings::default(),
            media: Media::default(),
            held: Vec::new(),
            clipping: None,
            picked: None,
            caps: Keycaps::default(),
            pads_in_hand: Default::default(),
            notices,
            patience: Duration::MAX,
        }
    }

    /// Asks the shell to copy `text`. The player sees `notice` once the system has agreed.
    pub fn copy(&mut self, text: String, notice: &'static str) {
        self.clipping = Some(Clipping::Copy(text));
        self.copy_notice = notice;
    }

    /// Shows a toast over whichever screen is open, and writes it to stderr.
    pub fn notify(&self, text: impl std::fmt::Display) {
        self.notices.add(text);
    }
}

/// What `pillbox play` opens on: the game, or the stages of a mode that has no free play. Fails on a wrong request.
pub fn requested(setup: Setup, file: Option<PathBuf>, context: &Context) -> Result<Box<dyn Screen>, String> {
    let is_plain = file.is_none() && setup == Setup::new(&setup.mode, setup.seed);
    let has_no_free_play = || describe_mode(&context.library, &setup.mode).is_ok_and(|mode| !mode.free_play);
    Ok(match (is_plain && has_no_free_play()).then(|| stages::first_load(&setup.mode, context)()) {
        Some(Ok(Some(listing))) => Box::new(stages::Stages::new(listing, context)),
        _ => Box::new(Play::requested(setup, file, context)?),
    })
}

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
    fn to(screen: impl Screen + 'static) -> Go {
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
