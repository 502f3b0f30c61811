//! Saves the context's settings when they change, and loads the palette, the skin and the tune that they name.

use std::sync::Arc;

use crate::app::input::{Key, Keycaps};
use crate::app::ui::Context;
use crate::app::ui::media::{AssetLoader, AssetSource, Media};
use crate::engine::SkinPart;
use crate::render::Art;
use crate::store::{Settings, SettingsFile};

/// Everything but the media that a screen may build its menus and its key help from.
struct AppliedSettings {
    settings: Settings,
    caps: Keycaps,
    active_pads: [bool; Key::PADS],
    uses_touch: bool,
}

impl AppliedSettings {
    fn of(Context { settings, devices, .. }: &Context) -> AppliedSettings {
        AppliedSettings {
            settings: settings.clone(),
            caps: devices.caps.clone(),
            active_pads: devices.active_pads,
            uses_touch: devices.uses_touch,
        }
    }

    fn matches(&self, Context { settings, devices, .. }: &Context) -> bool {
        self.settings == *settings
            && self.caps == devices.caps
            && self.active_pads == devices.active_pads
            && self.uses_touch == devices.uses_touch
    }
}

pub struct SettingsSync {
    file: SettingsFile,
    skin: AssetLoader,
    /// The tune that is in the context's media.
    tune: String,
    applied: AppliedSettings,
    version: u64,
}

impl SettingsSync {
    /// Reads the settings into the context.
    pub fn open(context: &mut Context) -> SettingsSync {
        let (file, settings) = SettingsFile::open(context.library.home());
        context.settings = settings;
        SettingsSync {
            file,
            skin: AssetLoader::default(),
            tune: String::new(),
            applied: AppliedSettings::of(context),
            version: 0,
        }
    }

    /// Reads the file again. The fullscreen setting is not changed, so that the window keeps its size.
    pub fn reread(&mut self, context: &mut Context) {
        let (file, settings) = SettingsFile::open(context.library.home());
        self.file = file;
        context.settings = Settings { fullscreen: context.settings.fullscreen, ..settings };
    }

    /// The version goes up with each change that the screens must be told about.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Returns true if the skin has loaded. [`SettingsSync::apply`] then puts it to use.
    pub fn poll_skin(&mut self, context: &Context) -> bool {
        self.skin.poll(context)
    }

    pub fn apply(&mut self, context: &mut Context) {
        self.file.save(&context.settings);
        for warning in self.file.warnings() {
            context.notify(warning);
        }
        let has_new_media = self.apply_skin_and_tune(context);
        if has_new_media || !self.applied.matches(context) {
            self.applied = AppliedSettings::of(context);
            self.version += 1;
        }
    }

    /// Returns true if the context's media were replaced.
    fn apply_skin_and_tune(&mut self, context: &mut Context) -> bool {
        let shipped = Media { art: Art::in_palette(context.settings.palette), ..Media::default() };
        self.skin.choose(AssetSource::Skin(context.settings.skin.clone()), &shipped, &context.library);
        self.skin.fetch(context.time_budget(), &context.notices);
        let Media { art, sounds } = self.skin.media();
        if Arc::ptr_eq(art, &context.media().art) && self.tune == context.settings.tune {
            return false;
        }
        self.tune.clone_from(&context.settings.tune);
        let sounds = sounds.with(Vec::new(), &[(SkinPart::Music, self.tune.clone())]);
        context.set_media(Media { art: art.clone(), sounds });
        true
    }
}
