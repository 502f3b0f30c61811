//! The modes that only have a skin.

use crate::app::ui::mode_index;
use crate::mods::Library;

/// Returns each skin's name or path, and its title.
pub async fn installed(library: &Library) -> Vec<(String, String)> {
    let modes = mode_index::scan(library).await;
    modes.into_iter().filter(|(_, mode)| mode.is_skin).map(|(entry, mode)| (entry.name, mode.name)).collect()
}
