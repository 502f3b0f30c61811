//! Looks up effects and tunes by name.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::engine::SkinPart;
use crate::mods::assets::{Sound, shipped_sounds};
use crate::mods::catalogue;

/// Clones are cheap. Two banks are equal only if one is a clone of the other.
#[derive(Clone)]
pub struct SoundBank {
    sounds: Arc<HashMap<String, Arc<Sound>>>,
    /// True if a skin, a mode's asset or the Tune setting has replaced the usual tune of a game.
    has_chosen_tune: bool,
}

impl Default for SoundBank {
    fn default() -> SoundBank {
        static SHIPPED: LazyLock<SoundBank> = LazyLock::new(|| SoundBank {
            sounds: Arc::new(HashMap::from_iter(shipped_sounds())),
            has_chosen_tune: false,
        });
        SHIPPED.clone()
    }
}

impl SoundBank {
    /// Returns this bank with a mode's sounds and skin added. A part whose sound is missing keeps its old sound.
    pub fn with(&self, sounds: Vec<(String, Arc<Sound>)>, skin: &[(SkinPart, String)]) -> SoundBank {
        let play_tune = catalogue().play_tune.as_str();
        let mut has_chosen_tune = self.has_chosen_tune || sounds.iter().any(|(name, _)| name == play_tune);
        let mut named = HashMap::clone(&self.sounds);
        named.extend(sounds);
        let mut skinned = named.clone();
        for (part, sound) in skin.iter().filter_map(|(part, name)| Some((part, named.get(name)?))) {
            let names = match part {
                SkinPart::Music => &[play_tune, catalogue().calm_tune.as_str()][..],
                SkinPart::Sound(name) => &[name.as_str()],
                _ => &[],
            };
            has_chosen_tune |= names.contains(&play_tune);
            skinned.extend(names.iter().map(|&name| (name.into(), sound.clone())));
        }
        SoundBank { sounds: Arc::new(skinned), has_chosen_tune }
    }

    #[cfg(any(test, feature = "desktop", feature = "web"))]
    pub fn has_chosen_tune(&self) -> bool {
        self.has_chosen_tune
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Sound>> {
        self.sounds.get(name)
    }
}

impl PartialEq for SoundBank {
    fn eq(&self, other: &SoundBank) -> bool {
        Arc::ptr_eq(&self.sounds, &other.sounds)
    }
}

impl fmt::Debug for SoundBank {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} sounds", self.sounds.len())
    }
}
