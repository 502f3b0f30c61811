//! What menus need to know about every mode at once: its category, and whether it is a mix-in or a skin.
//!
//! Only loading a mode gives these. A player may have thousands of modes, and any of them may be slow to load. So
//! [`scan`] loads them in the background, and each result is cached until a file that the mode has read changes.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::mods::steps::pause;
use crate::mods::{Kind, Library, ScriptEntry, Stamps};
use crate::script::{Category, describe_mode};

#[derive(Clone)]
pub struct ModeSummary {
    pub name: String,
    pub category: Category,
    /// True if the setup screen offers to mix it into other modes.
    pub is_offered_as_mixin: bool,
    pub is_skin: bool,
}

struct CachedSummary {
    /// `None` if the mode does not load.
    summary: Option<ModeSummary>,
    /// `None` if the mode's files were too new for their stamps to be trusted.
    stamps: Option<Stamps>,
}

fn cache() -> MutexGuard<'static, BTreeMap<PathBuf, CachedSummary>> {
    static CACHE: Mutex<BTreeMap<PathBuf, CachedSummary>> = Mutex::new(BTreeMap::new());
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load(library: &Library, request: &str) -> Option<ModeSummary> {
    let mode = describe_mode(library, request).ok()?;
    Some(ModeSummary {
        category: mode.category,
        is_offered_as_mixin: mode.declares_mixin && mode.free_play,
        is_skin: mode.is_skin,
        name: mode.name,
    })
}

/// Returns what is known without loading any of the player's modes. For those, it is the result of the latest [`scan`].
pub fn known(entry: &ScriptEntry) -> Option<ModeSummary> {
    static SHIPPED: LazyLock<HashMap<String, Option<ModeSummary>>> = LazyLock::new(|| {
        let library = Library::default();
        library.list(Kind::Mode).into_iter().map(|entry| (entry.name.clone(), load(&library, &entry.name))).collect()
    });
    match &entry.path {
        Some(path) => cache().get(path)?.summary.clone(),
        None => SHIPPED.get(&entry.name)?.clone(),
    }
}

/// Returns every mode that loads. It pauses after each one.
pub async fn scan(library: &Library) -> Vec<(ScriptEntry, ModeSummary)> {
    let snapshot = library.snapshot();
    let mut modes = Vec::new();
    for entry in snapshot.list(Kind::Mode) {
        refresh(&entry, &snapshot);
        if let Some(summary) = known(&entry) {
            modes.push((entry, summary));
        }
        pause().await;
    }
    modes
}

fn refresh(entry: &ScriptEntry, library: &Library) {
    let Some(path) = &entry.path else { return };
    // A mode that has failed is always tried again, since its missing parent may have been installed.
    let is_current =
        |cached: &CachedSummary| cached.summary.is_some() && cached.stamps.as_ref().is_some_and(Stamps::still_hold);
    if cache().get(path).is_some_and(is_current) {
        return;
    }
    let library = library.unread();
    let summary = load(&library, &entry.name);
    let stamps = Stamps::of(library.files_read());
    cache().insert(path.clone(), CachedSummary { summary, stamps });
}
