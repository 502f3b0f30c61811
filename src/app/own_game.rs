//! A pack that runs as a game of its own: `game.zip`, beside the program or the page.

use std::path::{Path, PathBuf};

use super::ui::media::Media;
use crate::mods::{Library, Location, default_id, file_word, short_name};
use crate::render::icon;
use crate::script::{declared_id, describe_mode};

/// The sprite that is a pack's icon.
pub const ICON_SPRITE: &str = "icon";

/// What a shell needs to know of the game before any screen opens.
#[derive(serde::Serialize)]
pub struct GameIdentity {
    /// Names the game's folder or browser store.
    pub id: String,
    pub name: String,
    /// As [`icon::rgba`] gives it.
    pub icon: Vec<u8>,
}

impl GameIdentity {
    /// A pack that does not load goes by its file. Its title still opens, and Play shows the error.
    pub fn of(pack: &Path) -> GameIdentity {
        let library = Library::default().muted();
        let mode = describe_mode(&library, &pack.to_string_lossy()).ok();
        let art = mode.as_ref().map(|mode| Media::default().art_with(&mode.presentation, &library));
        let name = mode.map_or_else(|| default_id(pack), |mode| mode.name);
        // Every such pack has the same file name, so that cannot tell two games apart.
        let top_folder = Some(default_id(pack)).filter(|id| *id != short_name(&pack.to_string_lossy()));
        let id = declared_id(&library, Location::at(pack)).or(top_folder).unwrap_or_else(|| file_word(&name));
        let icon = art.and_then(|art| icon::of_sprite(&art, ICON_SPRITE)).unwrap_or_else(icon::rgba);
        GameIdentity { id, name, icon }
    }
}

/// Returns the pack that `PILLBOX_GAME` names, or else the `game.zip` beside the program.
pub fn find_pack() -> Option<PathBuf> {
    let named = std::env::var_os("PILLBOX_GAME").filter(|path| !path.is_empty());
    let beside = || Some(std::env::current_exe().ok()?.with_file_name("game.zip")).filter(|path| path.is_file());
    named.and_then(|path| std::path::absolute(path).ok()).or_else(beside)
}
