//! Looks up effects and tunes by name.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::engine::SkinPart;
use crate::mods::assets::{Sound, shipped_sounds};
use crate::mods::catalogue;

/// Clones are cheap. Two banks are equal only if one is a clone of the other.
#[derive(Clone)]
pub struct SoundBank(Arc<HashMap<String, Arc<Sound>>>);

impl Default for SoundBank {
    fn default() -> SoundBank {
        static SHIPPED: LazyLock<SoundBank> =
            LazyLock::new(|| SoundBank(Arc::new(HashMap::from_iter(shipped_sounds()))));
        SHIPPED.clone()
    }
}

impl SoundBank {
    /// Returns this bank with a mode's sounds and skin added. A part whose sound is missing keeps its old sound.
    pub fn with(&self, sounds: Vec<(String, Arc<Sound>)>, skin: &[(SkinPart, String)]) -> SoundBank {
        let mut named = HashMap::clone(&self.0);
        named.extend(sounds);
        let mut skinned = named.clone();
        for (part, sound) in skin.iter().filter_map(|(part, name)| Some((part, named.get(name)?))) {
            let names = match part {
                SkinPart::Music => &[catalogue().play_tune.as_str(), catalogue().calm_tune.as_str()][..],
                SkinPart::Sound(name) => &[name.as_str()],
                _ => &[],
            };
            skinned.extend(names.iter().map(|&name| (name.into(), sound.clone())));
        }
        SoundBank(Arc::new(skinned))
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Sound>> {
        self.0.get(name)
    }
}

impl PartialEq for SoundBank {
    fn eq(&self, other: &SoundBank) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SoundBank {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} sounds", self.0.len())
    }
}
