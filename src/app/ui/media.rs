//! The art and sounds in use. A mode's own override the player's skin, which overrides the standard ones.

use std::sync::Arc;
use std::time::Duration;

use super::Context;
use super::live::Live;
use super::notices::Notices;
use crate::app::sound::SoundBank;
use crate::mods::Library;
use crate::mods::assets::{Carried, Decoded, Medium, Undecoded};
use crate::render::{Art, Strip};
use crate::script::{Presentation, describe_mode};

#[derive(Clone)]
pub struct Media {
    pub art: Arc<Art>,
    pub sounds: SoundBank,
}

#[derive(Default)]
struct LoadedMedia {
    media: Media,
    /// What is wrong with the assets that were left out.
    errors: Vec<String>,
}

impl Default for Media {
    fn default() -> Media {
        Media { art: Art::standard(), sounds: SoundBank::default() }
    }
}

impl Media {
    fn with(&self, mode: &Presentation, Decoded { images, sounds, errors: faults }: Decoded) -> LoadedMedia {
        let strips =
            images.into_iter().map(|image| (image.name, Strip::new(image.pixels.as_ref(), image.frames, image.delay)));
        let media = Media { art: self.art.with(strips, &mode.skin), sounds: self.sounds.with(sounds, &mode.skin) };
        LoadedMedia { media, errors: faults }
    }

    /// Loads a mode's art but not its sounds, which a preview does not need.
    pub fn art_with(&self, mode: &Presentation, library: &Library) -> Arc<Art> {
        let mut silent = mode.clone();
        silent.assets.retain(|asset| asset.medium == Medium::Sprite);
        self.with(&silent, Decoded::of(&silent.assets, &Carried::default(), library)).media.art
    }
}

/// What an [`AssetLoader`] loads.
#[derive(Clone, PartialEq)]
pub enum AssetSource {
    /// The name of a skin. It is empty for the standard one.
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

/// Loads assets in the background, and again whenever one of their files is saved.
#[derive(Default)]
pub struct AssetLoader {
    loaded: Live<LoadedMedia>,
    source: Option<AssetSource>,
    base: Media,
}

impl AssetLoader {
    /// Returns the base media until the source has loaded.
    pub fn media(&self) -> &Media {
        &self.loaded.value.media
    }

    /// Starts to load `source` over `base`, unless both are unchanged. [`AssetLoader::fetch`] takes the result.
    pub fn choose(&mut self, source: AssetSource, base: &Media, library: &Library) {
        let has_same_base = Arc::ptr_eq(&self.base.art, &base.art) && self.base.sounds == base.sounds;
        if self.source.as_ref() != Some(&source) || !has_same_base {
            let loaded = Live::new(LoadedMedia { media: base.clone(), errors: Vec::new() });
            *self = AssetLoader { loaded, source: Some(source), base: base.clone() };
            self.load(library);
        }
    }

    /// Starts to load `source` over the player's skin, and waits for it within the time budget.
    pub fn load_over_skin(&mut self, source: AssetSource, context: &Context) {
        self.choose(source, context.media(), &context.library);
        self.fetch(context.time_budget(), &context.notices);
    }

    fn load(&mut self, library: &Library) {
        let Some(source) = self.source.clone().filter(|source| !source.is_empty()) else { return };
        let base = self.base.clone();
        self.loaded.reload_in_steps(library, move |library| {
            let read = source.read(library);
            async move {
                match read {
                    Ok((mode, files)) => base.with(&mode, files.decode().await),
                    Err(why) => LoadedMedia { media: base, errors: vec![why] },
                }
            }
        });
    }

    pub fn is_loading(&self) -> bool {
        self.loaded.is_loading()
    }

    /// Returns true if new media have arrived.
    pub fn fetch(&mut self, time_budget: Duration, notices: &Notices) -> bool {
        if !self.loaded.poll(time_budget) {
            return false;
        }
        match &self.loaded.value.errors[..] {
            [] => {}
            [only] => notices.add(only),
            [first, others @ ..] => notices.add(format_args!("{first}; and {} more", others.len())),
        }
        true
    }

    /// Loads again if a file has been saved. Returns true if new media have arrived.
    pub fn poll(&mut self, context: &Context) -> bool {
        if self.loaded.files_changed() {
            self.load(&context.library);
        }
        self.fetch(Duration::ZERO, &context.notices)
    }
}
