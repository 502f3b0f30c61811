//! Finds the files that a mode could use, so that nothing else is packed or sent with it.

use std::path::Path;
use std::rc::Rc;

use super::Program;
use super::mode::Mode;
use crate::mods::assets::Asset;
use crate::mods::{Failure, Library, Loader, Location};

impl Program {
    /// A silent program with no script yet.
    pub fn for_survey(library: &Library) -> Result<Rc<Program>, Failure> {
        Ok(Program::alone(Loader::new(&library.muted().snapshot(), Path::new("")), 0)?)
    }

    /// Reads a script without running it. `None` if it cannot be read.
    pub fn add(&self, location: Location) -> Option<usize> {
        self.loader.borrow_mut().add(location).ok()
    }

    /// Runs a script, and returns the assets that it and its parents declare. A script that is not a mode has none.
    pub fn assets_of(self: &Rc<Self>, script: usize) -> Vec<Asset> {
        let Ok(mode) = self.load(script, || Mode::resolve(self, script)) else { return Vec::new() };
        mode.lineage.iter().flat_map(|layer| layer.presentation.assets.clone()).collect()
    }
}

/// Hosting sends fewer scripts than a pack holds, and so must know more about them.
#[cfg(feature = "online")]
mod hosting {
    use std::collections::BTreeSet;
    use std::rc::Rc;

    use crate::mods::Literals;
    use crate::script::mode::Mode;
    use crate::script::{OptionKind, OptionSpec, OptionValue, Program, Saved, Setting};

    /// How many values of one option the stages are listed for.
    const MOST_VALUES: usize = 16;

    fn settings_of(option: &OptionSpec) -> Vec<Setting> {
        let values: Vec<_> = match &option.kind {
            OptionKind::Choice(choices) => choices.iter().take(MOST_VALUES).cloned().collect(),
            OptionKind::Switch => [true, false].map(OptionValue::Switch).into(),
            &OptionKind::Whole { min, max } => (min..=max).take(MOST_VALUES).map(OptionValue::Whole).collect(),
            OptionKind::Number { .. } | OptionKind::Text => Vec::new(),
        };
        values.into_iter().map(|value| Setting { seat: None, key: option.name.clone(), value }).collect()
    }

    impl Program {
        /// Reads the mode's own bots that its stages use. It tries the values of each option, such as a difficulty, in turn.
        pub fn stage_bots(self: &Rc<Self>, script: usize, saved: &Saved, today: &str) -> Vec<usize> {
            let Ok(mode) = self.load(script, || Mode::resolve(self, script)) else { return Vec::new() };
            let settings = mode.info.options.iter().filter(|option| option.for_stages).flat_map(settings_of);
            for setting in settings.map(Some).chain([None]) {
                // The loader records the bots. An error is ignored, since nobody could play those stages.
                let _ = mode.stages(self, saved, today, setting.as_slice());
            }
            self.loader.borrow_mut().add_stage_bots()
        }

        /// Reads the scripts that these name in a literal `require` or `extends`, recursively, and returns them all.
        pub fn reach(&self, mut waiting: Vec<usize>) -> BTreeSet<usize> {
            let mut reached = BTreeSet::new();
            while let Some(script) = waiting.pop() {
                if !reached.insert(script) {
                    continue;
                }
                let group = self.script(script).group;
                let literals = Literals::of(&self.script(script).text);
                let mut loader = self.loader.borrow_mut();
                waiting
                    .extend(literals.modules.iter().filter_map(|name| loader.module(group, Some(script), name).ok()));
                waiting.extend(literals.parents.iter().filter_map(|name| loader.parent(script, name).ok()));
            }
            reached
        }
    }
}
