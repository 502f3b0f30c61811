//! Finds the files that a mode could use, so that nothing else is packed or sent with it.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use super::Program;
use super::mode::Mode;
use crate::mods::assets::Asset;
use crate::mods::{Failure, Library, Literals, Loader, Location};

impl Program {
    /// A silent program with no script yet.
    pub fn for_survey(library: &Library) -> Result<Rc<Program>, Failure> {
        Ok(Program::alone(Loader::new(&library.muted().snapshot(), Path::new("")), 0)?)
    }

    /// Reads a script without running it. `None` if it cannot be read.
    pub fn add(&self, location: Location) -> Option<usize> {
        self.loader.borrow_mut().add(location).ok()
    }

    /// Runs a script, and gives the assets that it and its parents declare. One that is no mode has none.
    pub fn assets_of(self: &Rc<Self>, script: usize) -> Vec<Asset> {
        let Ok(mode) = self.load(script, || Mode::resolve(self, script)) else { return Vec::new() };
        mode.lineage.iter().flat_map(|layer| layer.presentation.assets.clone()).collect()
    }

    /// Reads the scripts that these name in a literal `require` or `extends`, and so on, and gives them all.
    pub fn reach(&self, mut waiting: Vec<usize>) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        while let Some(script) = waiting.pop() {
            if !reached.insert(script) {
                continue;
            }
            let group = self.script(script).group;
            let literals = Literals::of(&self.script(script).text);
            let mut loader = self.loader.borrow_mut();
            waiting.extend(literals.modules.iter().filter_map(|name| loader.module(group, name).ok()));
            waiting.extend(literals.parents.iter().filter_map(|name| loader.parent(group, name).ok()));
        }
        reached
    }
}
