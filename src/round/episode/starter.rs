//! Starts episodes. Loading scripts is most of that work, so the starter keeps a snapshot from before the first hook.
//! The next episode restores it and changes the seed, unless the setup or a script's file has changed.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value as Json;

use super::Episode;
use crate::lua::During;
use crate::mods::{Failure, Library, Stamps};
use crate::round::external::Connection;
use crate::round::{Rewindable, Snapshot, Source};
use crate::script::{Player, Setup};

struct CachedRound {
    /// The seed is set to 0, so that setups with different seeds compare equal.
    setup: Setup,
    stamps: Stamps,
    round: Rc<RefCell<Rewindable>>,
    before_any_hook: Snapshot,
}

pub struct EpisodeStarter<'a> {
    library: &'a Library,
    max_frames: u32,
    cached: Option<CachedRound>,
}

impl EpisodeStarter<'_> {
    pub fn new(library: &Library, max_frames: u32) -> EpisodeStarter<'_> {
        EpisodeStarter { library, max_frames, cached: None }
    }

    /// This may reuse the last episode's round, so that episode can go on only if the result is [`Failure::Usage`].
    /// `bottle` and `capsules` may be null.
    pub fn start(&mut self, setup: &Setup, bottle: &Json, capsules: &Json) -> Result<Episode, Failure> {
        let mut setup = setup.clone();
        let mut externals = Vec::new();
        for (seat, player) in setup.players.iter_mut().enumerate().filter(|(_, player)| player.is_program()) {
            let request = std::mem::replace(player, Player::Human).request().unwrap_or_default();
            externals.push((seat, Connection::open(self.library, &request)?));
        }
        let any_seed = Setup { seed: 0, ..setup.clone() };
        self.cached.take_if(|cached| cached.setup != any_seed || !cached.stamps.still_hold());
        let mut previous_state = None;
        let round = match &self.cached {
            Some(CachedRound { round, before_any_hook, .. }) => {
                // A bad bottle or capsule is found only after the restore, and must leave the last episode usable.
                if !bottle.is_null() || !capsules.is_null() {
                    previous_state = round.borrow().save(Some(before_any_hook)).ok();
                }
                round.borrow_mut().restore(before_any_hook);
                round.clone()
            }
            None => {
                let round = Rewindable::load(&setup, Source::Library(self.library))?;
                let round = Rc::new(RefCell::new(round));
                if let Some(stamps) = round.borrow().stamps_if_reusable()
                    && let Ok(before_any_hook) = round.borrow().save(None)
                {
                    self.cached = Some(CachedRound { setup: any_seed, stamps, round: round.clone(), before_any_hook });
                }
                round
            }
        };
        let begun = round.borrow_mut().begin(setup.seed, bottle, capsules);
        match begun {
            Ok(()) => Ok(Episode::new(round, externals, self.max_frames)),
            Err(error) if error.during == During::Opening => {
                if let Some(snapshot) = &previous_state {
                    round.borrow_mut().restore(snapshot);
                }
                Err(Failure::Usage(error.message))
            }
            Err(error) => Err(error.into()),
        }
    }
}
