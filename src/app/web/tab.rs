//! One tab's game. The game starts only after the page's storage has said which games other tabs are playing, because
//! at its start it archives every unfinished game that nobody is playing.

use std::path::Path;

use super::PageShell;
use super::merge::merge_files;
use super::message::StorageMessage;
use crate::app::own_game::GameIdentity;
use crate::app::warn;
use crate::mods::Library;
use crate::store::Claims;

pub struct Tab {
    library: Library,
    claims: Claims,
    shell: Option<PageShell>,
}

impl Tab {
    pub fn new(library: Library) -> Tab {
        Tab { library, claims: Claims::without_locks(), shell: None }
    }

    /// Makes the tab run this pack as a game of its own. The game must not have started.
    pub fn start_alone(&mut self, pack: &Path) -> GameIdentity {
        self.library = self.library.clone().with_own_game(pack.into());
        GameIdentity::of(pack)
    }

    pub(super) fn shell(&mut self) -> &mut PageShell {
        self.shell.get_or_insert_with(|| PageShell::new(self.library.clone(), self.claims.clone()))
    }

    /// Handles any message from the page, and returns the games that this tab is playing afterwards.
    pub fn receive(&mut self, json: &str) -> Vec<String> {
        match serde_json::from_str(json) {
            Ok(StorageMessage::HeldElsewhere { names }) => self.claims.set_held_elsewhere(names),
            Ok(StorageMessage::Merge { path, folder }) => {
                if let Some(home) = self.library.home()
                    && let Err(error) = merge_files(home, &path, &folder)
                {
                    warn(format_args!("pillbox: cannot merge two tabs' '{path}': {error}"));
                }
            }
            Err(_) => self.shell().receive(json),
        }
        self.claims.held()
    }
}
