//! What all screens share.

use std::time::Duration;

use super::media::Media;
use super::notices::Notices;
use crate::app::game::saves::Saves;
use crate::app::input::{Key, Keycaps};
use crate::mods::Library;
use crate::script::Setup;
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
    pub time_budget: Duration,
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
            time_budget: Duration::MAX,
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
