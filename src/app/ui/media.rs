//! The art and sounds in use: the standard ones, under the player's skin, under a mode's own.

use std::sync::Arc;
use std::time::Duration;

use super::notices::Notices;
use crate::app::sound::SoundBank;
use crate::mods::assets::{Carried, Decoded, Medium, Undecoded};
use crate::mods::{Library, Task, Watch};
use crate::render::{Art, Strip};
use crate::script::{Presentation, describe_mode};

#[derive(Clone)]
pub struct Media {
    pub art: Arc<Art>,
    pub sounds: SoundBank,
}

/// With what is wrong with the assets that were left out.
type Loaded = (Media, Vec<String>);

impl Default for Media {
    fn default() -> Media {
        Media { art: Art::standard(), sounds: SoundBank::default() }
    }
}

impl Media {
    fn with(&self, mode: &Presentation, Decoded { images, sounds, faults }: Decoded) -> Loaded {
        let strips = images.into_iter().map(|it| (it.name, Strip::new(it.pixels.as_ref(), it.frames, it.delay)));
        (Media { art: self.art.with(strips, &mode.skin), sounds: self.sounds.with(sounds, &mode.skin) }, faults)
    }

    /// For a screen that only shows a mode, and so need not wait for its sounds.
    pub fn art_with(&self, mode: &Presentation, library: &Library) -> Arc<Art> {
        let mut silent = mode.clone();
        silent.assets.retain(|asset| asset.medium == Medium::Sprite);
        self.with(&silent, Decoded::of(&silent.assets, &Carried::default(), library)).0.art
    }
}

/// What an [`AssetLoader`] is to hold.
#[derive(Clone, PartialEq)]
pub enum AssetSource {
    /// The name of a skin, or nothing.
    Skin(String),
    Mode(Box<Presentation>, Carried),
}

impl AssetSource {
    pub fn of(mode: &Presentation) -> AssetSource {
        AssetSource::Mode(Box::new(mode.clone()), Carried::default())
    }

    fn is_empty(&self) -> bool {
        match self {
            AssetSource::Skin(name) => name.is_empty(),
            AssetSource::Mode(mode, _) => mode.assets.is_empty() && mode.skin.is_empty(),
        }
    }

    fn read(&self, library: &Library) -> Result<(Presentation, Undecoded), String> {
        match self {
            AssetSource::Mode(mode, carried) => Ok(((**mode).clone(), Undecoded::read(&mode.assets, carried, library))),
            AssetSource::Skin(name) => {
                let skin = describe_mode(library, name);
                let skin = skin.map_err(|failure| format!("The skin cannot be used: {}", failure.summary()))?;
                let files = Undecoded::read(&skin.presentation.assets, &Carried::default(), library);
                Ok((skin.presentation, files))
            }
        }
    }
}

/// Loads a source on another thread, and again whenever one of its files is saved.
#[derive(Default)]
pub struct AssetLoader {
    pub media: Media,
    source: Option<AssetSource>,
    under: Media,
    watch: Watch,
    loading: Task<(Loaded, Watch)>,
}

impl AssetLoader {
    /// Puts `source` over `under`, unless that is how things stand. [`AssetLoader::fetch`] brings the result.
    pub fn choose(&mut self, source: AssetSource, under: &Media, library: &Library) {
        if self.source.as_ref() != Some(&source)
            || !Arc::ptr_eq(&self.under.art, &under.art)
            || self.under.sounds != under.sounds
        {
            let source = Some(source);
            *self = AssetLoader { media: under.clone(), source, under: under.clone(), ..AssetLoader::default() };
            self.load(library);
        }
    }

    fn load(&mut self, library: &Library) {
        let Some(source) = self.source.clone().filter(|source| !source.is_empty()) else { return };
        let (under, library, mut watch) = (self.under.clone(), library.clone(), self.watch.clone());
        self.loading.queue_in_steps(async move || {
            let loaded = match watch.run(&library, |library| source.read(library)) {
                Ok((mode, files)) => under.with(&mode, files.decode().await),
                Err(why) => (under, vec![why]),
            };
            (loaded, watch)
        });
    }

    /// Says whether the media have changed.
    pub fn fetch(&mut self, time_budget: Duration, notices: &Notices) -> bool {
        let Some(((media, faults), watch)) = self.loading.poll(time_budget) else { return false };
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
