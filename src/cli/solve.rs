//! `pillbox solve`.

use super::Done;
use crate::mods::Library;

/// Find a shortest solution of each puzzle in a pack, or of a puzzle's code
#[derive(clap::Args)]
pub struct Solve {}

impl Solve {
    pub fn run(self, _library: &Library) -> Done {
        Ok(())
    }
}
