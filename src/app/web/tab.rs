//! One tab's game. The game starts only after the page's storage has said which games other tabs are playing, because
//! at its start it archives every unfinished game that nobody is playing.

use super::PageShell;
use super::merge::merge_files;
use super::message::StorageMessage;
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
