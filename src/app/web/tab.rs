//! One tab's game. It starts only after the page's storage has had its say, since a game that starts archives every
//! unfinished game that it believes nobody is playing.

use super::Shell;
use super::merge::merge_files;
use super::message::StorageMessage;
use crate::app::warn;
use crate::mods::Library;
use crate::store::Claims;

pub struct Tab {
    library: Library,
    claims: Claims,
    shell: Option<Shell>,
}

impl Tab {
    pub fn new(library: Library) -> Tab {
        Tab { library, claims: Claims::without_locks(), shell: None }
    }

    pub(super) fn shell(&mut self) -> &mut Shell {
        self.shell.get_or_insert_with(|| Shell::new(self.library.clone(), self.claims.clone()))
    }

    /// Takes any message from the page, and returns the games that this tab is playing after it.
    pub fn hear(&mut self, json: &str) -> Vec<String> {
        match serde_json::from_str(json) {
            Ok(StorageMessage::HeldElsewhere { names }) => self.claims.set_held_elsewhere(names),
            Ok(StorageMessage::Merge { path, folder }) => {
                if let Some(Err(error)) = self.library.home().map(|home| merge_files(home, &path, &folder)) {
                    warn(format_args!("pillbox: cannot merge two tabs' '{path}': {error}"));
                }
            }
            Err(_) => self.shell().hear(json),
        }
        self.claims.held()
    }
}
