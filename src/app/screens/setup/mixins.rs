//! The modes that can be mixed into the one being set up.

use crate::app::ui::{mode_index, wording};
use crate::mods::{Failure, Kind, Library, ScriptEntry};
use crate::script::{ModeInfo, describe_mix, describe_mode};

#[derive(Clone)]
pub struct Mixin {
    /// The mix-in's name or path.
    pub request: String,
    pub label: String,
    pub description: String,
    /// Why the mix-in cannot be combined with those that are chosen.
    pub obstacle: Option<String>,
}

/// A mode with some of its mix-ins.
pub struct Mix {
    pub mode: ModeInfo,
    /// The chosen mix-ins, always in the order in which they are offered, so that each set has one table of records.
    pub with: Vec<String>,
    pub offered: Vec<Mixin>,
}

/// Finds the player's own mix-ins, and returns their names or paths. From then on, [`Mix::load`] offers them.
pub async fn find_installed(library: &Library) -> Vec<String> {
    let modes = mode_index::scan(library).await;
    let mixins = modes.into_iter().filter(|(entry, mode)| entry.path.is_some() && mode.is_offered_as_mixin);
    mixins.map(|(entry, _)| entry.name).collect()
}

impl Mix {
    /// Loads the mode with as many of the `wanted` mix-ins as can be combined.
    pub fn load(request: &str, wanted: &[String], library: &Library) -> Result<Mix, Failure> {
        let mut mix = Mix { mode: describe_mode(library, request)?, with: Vec::new(), offered: Vec::new() };
        // A separate library is used, so that saving an unrelated mode does not reload this screen.
        let others = library.unread().snapshot();
        let joins = |mixin: &Mixin| describe_mix(&others, request, std::slice::from_ref(&mixin.request)).is_ok();
        for entry in others.list(Kind::Mode) {
            let is_known = mode_index::known(&entry).is_some_and(|mode| mode.is_offered_as_mixin);
            if is_known || wanted.contains(&entry.name) {
                mix.offered.extend(Mixin::of(&entry, &others).filter(joins));
            }
        }
        // A lobby's game may have come from a command line, which can mix in any mode, by name or by path.
        for name in wanted {
            if mix.offered.iter().all(|mixin| mixin.request != *name) {
                mix.offered.extend(Mixin::given(name, &others).filter(joins));
            }
        }
        for name in wanted {
            let with = mix.adding(name);
            if let Ok(mode) = describe_mix(library, request, &with) {
                mix.mode = mode;
                mix.with = with;
            }
        }
        for index in 0..mix.offered.len() {
            let with = mix.adding(&mix.offered[index].request);
            if with.len() > 1
                && with != mix.with
                && let Err(failure) = describe_mix(&others, request, &with)
            {
                mix.offered[index].obstacle = Some(failure.summary());
            }
        }
        Ok(mix)
    }

    fn adding(&self, added: &str) -> Vec<String> {
        let requests = self.offered.iter().map(|mixin| &mixin.request);
        requests.filter(|request| *request == added || self.with.contains(request)).cloned().collect()
    }
}

impl Mixin {
    fn given(request: &str, library: &Library) -> Option<Mixin> {
        let mode = describe_mode(library, request).ok()?;
        let label = format!("With {}", mode.name);
        Some(Mixin { request: request.into(), label, description: mode.description, obstacle: None })
    }

    fn of(entry: &ScriptEntry, library: &Library) -> Option<Mixin> {
        let mode = describe_mode(library, &entry.name).ok().filter(|mode| mode.declares_mixin && mode.free_play)?;
        let label = format!("With {}", wording::yours(&mode.name, entry.path.is_some()));
        Some(Mixin { request: entry.name.clone(), label, description: mode.description, obstacle: None })
    }
}
