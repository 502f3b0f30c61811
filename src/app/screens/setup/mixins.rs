//! The modes that can be mixed into the one being set up.

use crate::app::ui::wording;
use crate::mods::{Entry, Failure, Kind, Library, Location};
use crate::script::{ModeInfo, describe_mix, describe_mode};

#[derive(Clone)]
pub struct Mixin {
    /// Its name or path.
    pub request: String,
    pub label: String,
    pub description: String,
    /// Why it cannot join those that are chosen.
    pub obstacle: Option<String>,
}

/// A mode with some of its mix-ins.
pub struct Mix {
    pub mode: ModeInfo,
    /// In the order in which they are offered, so that one choice has one table of records.
    pub with: Vec<String>,
    pub offered: Vec<Mixin>,
}

impl Mix {
    /// With as many of the `wanted` mix-ins as go together.
    pub fn load(request: &str, wanted: &[String], library: &Library) -> Result<Mix, Failure> {
        let mut mix = Mix { mode: describe_mode(library, request)?, with: Vec::new(), offered: Vec::new() };
        // Through a library of its own, so that a save of some other mode reloads nothing.
        let others = library.unread().snapshot();
        let joins = |mixin: &Mixin| describe_mix(&others, request, std::slice::from_ref(&mixin.request)).is_ok();
        mix.offered = others.list(Kind::Mode).iter().filter_map(|it| Mixin::of(it, &others)).filter(joins).collect();
        // A lobby's game may have come from a command line, which can mix in any mode, by name or by path.
        for name in wanted {
            if mix.offered.iter().all(|mixin| mixin.request != *name) {
                mix.offered.extend(Mixin::given(name, &others).filter(joins));
            }
        }
        for name in wanted {
            let with = mix.adding(name);
            if let Ok(mode) = describe_mix(library, request, &with) {
                (mix.mode, mix.with) = (mode, with);
            }
        }
        for index in 0..mix.offered.len() {
            let with = mix.adding(&mix.offered[index].request);
            let tried = (with.len() > 1 && with != mix.with).then(|| describe_mix(&others, request, &with));
            mix.offered[index].obstacle = tried.and_then(Result::err).map(|failure| failure.summary());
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

    fn of(entry: &Entry, library: &Library) -> Option<Mixin> {
        let location = entry.path.as_deref().map(Location::at).or_else(|| Kind::Mode.shipped(&entry.name))?;
        // There may be thousands of modes, and any of them may be slow to load.
        let may_be = String::from_utf8_lossy(&location.read().ok()?).contains("mixin");
        let mode =
            may_be.then(|| describe_mode(library, &entry.name))?.ok().filter(|mode| mode.mixin && mode.free_play)?;
        let label = format!("With {}", wording::yours(&mode.name, entry.path.is_some()));
        Some(Mixin { request: entry.name.clone(), label, description: mode.description, obstacle: None })
    }
}
