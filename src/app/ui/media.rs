//! The art and sounds in use: the standard ones, under the player's skin, under a mode's own.

use std::sync::Arc;
use std::time::Duration;

use super::notices::Notices;
use crate::app::sound::Repertoire;
use crate::mods::assets::{Carried, Decoded, Medium, Undecoded};
use crate::mods::{Library, Task, Watch};
use crate::render::{Art, Strip};
use crate::script::{Presentation, describe_mode};

#[derive(Clone)]
pub struct Media {
    pub art: Arc<Art>,
    pub repertoire: Repertoire,
}

/// With what is wrong with the assets that were left out.
type Loaded = (Media, Vec<String>);

impl Default for Media {
    fn default() -> Media {
        Media { art: Art::standard(), repertoire: Repertoire::default() }
    }
}

impl Media {
    fn with(&self, mode: &Presentation, Decoded { images, sounds, faults }: Decoded) -> Loaded {
        let strips = images.into_iter().map(|it| (it.name, Strip::new(it.pixels.as_ref(), it.frames, it.delay)));
        (Media { art: self.art.with(strips, &mode.skin), repertoire: self.repertoire.with(sounds, &mode.skin) }, faults)
    }

    /// For a screen that only shows a mode, and so need not wait for its sounds.
    pub fn art_with(&self, mode: &Presentation, library: &Library) -> Arc<Art> {
        let mut silent = mode.clone();
        silent.assets.retain(|asset| asset.medium == Medium::Sprite);
        self.with(&silent, Decoded::of(&silent.assets, &Carried::default(), library)).0.art
    }
}

/// What a [`Wardrobe`] is to hold.
#[derive(Clone, PartialEq)]
pub enum Outfit {
    /// The name of a skin, or nothing.
    Skin(String),
    Mode(Box<Presentation>, Carried),
}

impl Outfit {
    pub fn of(mode: &Presentation) -> Outfit {
        Outfit::Mode(Box::new(mode.clone()), Carried::default())
    }

    fn is_empty(&self) -> bool {
        match self {
            Outfit::Skin(name) => name.is_empty(),
            Outfit::Mode(mode, _) => mode.assets.is_empty() && mode.skin.is_empty(),
        }
    }

    fn read(&self, library: &Library) -> Result<(Presentation, Undecoded), String> {
        match self {
            Outfit::Mode(mode, carried) => Ok(((**mode).clone(), Undecoded::read(&mode.assets, carried, library))),
            Outfit::Skin(name) => {
                let skin = describe_mode(library, name);
                let skin = skin.map_err(|failure| format!("The skin cannot be used: {}", failure.summary()))?;
                let files = Undecoded::read(&skin.presentation.assets, &Carried::default(), library);
                Ok((skin.presentation, files))
            }
        }
    }
}

/// Loads an outfit on another thread, and again whenever one of its files is saved.
#[derive(Default)]
pub struct Wardrobe {
    pub media: Media,
    outfit: Option<Outfit>,
    under: Media,
    watch: Watch,
    loading: Task<(Loaded, Watch)>,
}

impl Wardrobe {
    /// Puts `outfit` over `under`, unless that is how things stand. [`Wardrobe::fetch`] brings the result.
    pub fn choose(&mut self, outfit: Outfit, under: &Media, library: &Library) {
        if self.outfit.as_ref() != Some(&outfit)
            || !Arc::ptr_eq(&self.under.art, &under.art)
            || self.under.repertoire != under.repertoire
        {
            let outfit = Some(outfit);
            *self = Wardrobe { media: under.clone(), outfit, under: under.clone(), ..Wardrobe::default() };
            self.load(library);
        }
    }

    fn load(&mut self, library: &Library) {
        let Some(outfit) = self.outfit.clone().filter(|outfit| !outfit.is_empty()) else { return };
        let (under, library, mut watch) = (self.under.clone(), library.clone(), self.watch.clone());
        self.loading.queue_in_steps(async move || {
            let loaded = match watch.run(&library, |library| outfit.read(library)) {
                Ok((mode, files)) => under.with(&mode, files.decode().await),
                Err(why) => (under, vec![why]),
            };
            (loaded, watch)
        });
    }

    /// Says whether the media have changed.
    pub fn fetch(&mut self, patience: Duration, notices: &Notices) -> bool {
        let Some(((media, faults), watch)) = self.loading.poll(patience) else { return false };
        (self.media, self.watch) = (media, watch);
        if let [first, others @ ..] = &faults[..] {
            notices.add(if others.is_empty() { first.clone() } else { format!("{first}; and {} more", others.len()) });
        }
        true
    }

    /// As `fetch`, after a look at the files.
    pub fn poll(&mut self, library: &Library, notices: &Notices) -> bool {
        if !self.loading.is_pending() && self.watch.saved() {
            self.load(library);
        }
        self.fetch(Duration::ZERO, notices)
    }
}
