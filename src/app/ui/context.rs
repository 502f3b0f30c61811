//! The services and state that all screens share.

use std::time::Duration;

use super::media::Media;
use super::notices::Notices;
use crate::app::game::backlog::Backlog;
use crate::app::game::saves::Saves;
use crate::app::input::Devices;
use crate::debug::GameLink;
use crate::mods::Library;
use crate::render::{Look, PictureFormat};
use crate::round::Round;
use crate::store::{AssistedDeals, Choices, Claims, ModeChoices, Settings};

pub struct Context {
    pub library: Library,
    /// A screen may change these. The navigator saves them, and tells the screens.
    pub settings: Settings,
    /// The format of the picture that the screens are drawn in. The navigator sets it.
    pub format: PictureFormat,
    /// The app runs in the page. It cannot quit there, and its folders' paths mean nothing to the player.
    pub in_browser: bool,
    pub devices: Devices,
    pub notices: Notices,
    pub saves: Saves,
    pub backlog: Backlog,
    /// Set if `pillbox dap` opened the window.
    pub debugger: Option<GameLink>,
    choices: Choices,
    assisted: AssistedDeals,
    media: Media,
    time_budget: Duration,
}

impl Context {
    #[cfg(test)]
    pub fn new(library: Library) -> Context {
        Context::with_claims(library, Claims::default())
    }

    pub fn with_claims(library: Library, claims: Claims) -> Context {
        let notices = Notices::default();
        Context {
            saves: Saves::new(library.home(), claims, notices.clone()),
            choices: Choices::load(library.home(), &|text| notices.add(text)),
            assisted: AssistedDeals::in_folder(library.home()),
            library,
            backlog: Backlog::default(),
            debugger: None,
            settings: Settings::default(),
            format: PictureFormat::STANDARD,
            in_browser: cfg!(feature = "web"),
            devices: Devices::default(),
            notices,
            media: Media::default(),
            time_budget: Duration::MAX,
        }
    }

    /// Shows a toast over whichever screen is open, and writes it to stderr.
    pub fn notify(&self, text: impl std::fmt::Display) {
        self.notices.add(text);
    }

    /// Returns true if text is typed on the phone's own keyboard, which covers the lower half of the picture.
    pub fn has_phone_keyboard(&self) -> bool {
        self.in_browser && self.format.touch_target.is_some()
    }

    /// The page's folder exists only inside the page, so there a file is named without it.
    pub fn without_page_paths(&self, text: &str) -> String {
        match self.library.home() {
            Some(home) if self.in_browser => {
                let home = home.display();
                text.replace(&format!("{home}/"), "").replace(&format!("'{home}'"), "your folder")
            }
            _ => text.into(),
        }
    }

    pub fn look(&self) -> Look {
        Look { ghost: self.settings.ghost, reduced_motion: self.settings.reduced_motion }
    }

    /// The standard art and sounds, with the player's skin applied.
    pub fn media(&self) -> &Media {
        &self.media
    }

    pub fn set_media(&mut self, media: Media) {
        self.media = media;
    }

    /// How long a screen may run scripts, or wait for them, before it must return so that the window stays responsive.
    pub fn time_budget(&self) -> Duration {
        self.time_budget
    }

    pub fn set_time_budget(&mut self, time_budget: Duration) {
        self.time_budget = time_budget;
    }

    /// What the player last chose for each mode.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn remember_choices(&mut self, mode: &str, chosen: ModeChoices) {
        self.choices.remember(mode, chosen, &|text| self.notices.add(text));
    }

    pub fn reread_choices(&mut self) {
        self.choices = Choices::load(self.library.home(), &|text| self.notices.add(text));
    }

    /// Returns true if the player has had a hint or used the debugger with this round's mode and seed.
    pub fn has_had_help(&self, round: &Round) -> bool {
        self.assisted.contains(&round.mode().id, round.setup().seed)
    }

    pub fn note_help(&mut self, round: &Round) {
        self.assisted.add(&round.mode().id, round.setup().seed, &|text| self.notices.add(text));
    }
}
