//! Starts episodes. Loading scripts is most of that work, so it is done once for as long as it would come out the same.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value as Json;

use super::Episode;
use crate::lua::During;
use crate::mods::{Failure, Library, Stamps};
use crate::round::{Rewindable, Snapshot, Source};
use crate::script::Setup;

struct Loaded {
    /// With a seed of 0.
    setup: Setup,
    stamps: Stamps,
    round: Rc<RefCell<Rewindable>>,
    before_any_hook: Snapshot,
}

pub struct EpisodeStarter<'a> {
    library: &'a Library,
    max_frames: u32,
    loaded: Option<Loaded>,
}

impl EpisodeStarter<'_> {
    pub fn new(library: &Library, max_frames: u32) -> EpisodeStarter<'_> {
        EpisodeStarter { library, max_frames, loaded: None }
    }

    /// It may take the round of the last episode, unless the failure is one of usage. `bottle` and `capsules` may be null.
    pub fn start(&mut self, setup: &Setup, bottle: &Json, capsules: &Json) -> Result<Episode, Failure> {
        let any_seed = Setup { seed: 0, ..setup.clone() };
        self.loaded.take_if(|loaded| loaded.setup != any_seed || !loaded.stamps.still_hold());
        let mut way_back = None;
        let round = match &self.loaded {
            Some(Loaded { round, before_any_hook, .. }) => {
                if !bottle.is_null() || !capsules.is_null() {
                    way_back = round.borrow().save(Some(before_any_hook)).ok();
                }
                round.borrow_mut().restore(before_any_hook);
                round.clone()
            }
            None => {
                let round = Rewindable::load(setup, Source::Library(self.library))?;
                let reusable = round.stamps().and_then(|stamps| Some((stamps, round.save(None).ok()?)));
                let round = Rc::new(RefCell::new(round));
                self.loaded = reusable.map(|(stamps, before_any_hook)| Loaded {
                    setup: any_seed,
                    stamps,
                    round: round.clone(),
                    before_any_hook,
                });
                round
            }
        };
        let begun = round.borrow_mut().begin(setup.seed, bottle, capsules);
        match begun {
            Ok(()) => Ok(Episode::new(round, self.max_frames)),
            Err(error) if error.during == During::Opening => {
                if let Some(snapshot) = &way_back {
                    round.borrow_mut().restore(snapshot);
                }
                Err(Failure::Usage(error.message))
            }
            Err(error) => Err(error.into()),
        }
    }
}
