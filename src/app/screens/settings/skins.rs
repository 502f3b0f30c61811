//! The modes that only have a skin.

use crate::mods::steps::pause;
use crate::mods::{Entry, Kind, Library, Location};
use crate::script::describe_mode;

/// What to ask for, and what each calls itself.
pub async fn installed(library: &Library) -> Vec<(String, String)> {
    let library = library.unread().snapshot();
    let skin = |entry: Entry| {
        // There may be thousands of modes, and any of them may be slow to load.
        let text = entry.path.as_deref().map(Location::at).or(Kind::Mode.shipped(&entry.name))?.read().ok()?;
        let mode = String::from_utf8_lossy(&text).contains("skin").then(|| describe_mode(&library, &entry.name))?;
        mode.ok().filter(|mode| mode.is_skin).map(|mode| (entry.name, mode.name))
    };
    let mut skins = Vec::new();
    for entry in library.list(Kind::Mode) {
        skins.extend(skin(entry));
        pause().await;
    }
    skins
}
