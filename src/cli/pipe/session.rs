//! One game of a pipe: its current episode, its saved states and its replays.

use std::sync::atomic::{AtomicU64, Ordering};

use super::PipeCommand;
use super::games::SIZES_DIFFER;
use crate::cli::{CommandError, CommandResult};
use crate::mods::{Failure, Library};
use crate::replay::Replay;
use crate::round::episode::{Episode, EpisodeStarter, SavedStates};
use crate::round::protocol::{ActionKind, BatchEntry, Operation, PipeReply, Records, ResetRequest};
use crate::script::random_seed;

pub enum Answer {
    Json(Vec<u8>),
    Records(Records),
}

pub struct PipeSession<'a> {
    pipe: &'a PipeCommand,
    starter: EpisodeStarter<'a>,
    episode: Option<Episode>,
    saved_states: SavedStates,
    /// True until the episode's replay has been queued.
    unrecorded: bool,
    /// The replays to write before the next reply.
    replays: Vec<Replay>,
    /// How many games the whole pipe has recorded.
    recorded: &'a AtomicU64,
}

fn no_game() -> Failure {
    Failure::Usage(r#"there is no game: start one with {"command": "reset"}"#.into())
}

impl<'a> PipeSession<'a> {
    pub fn new(pipe: &'a PipeCommand, library: &'a Library, recorded: &'a AtomicU64) -> PipeSession<'a> {
        PipeSession {
            pipe,
            starter: EpisodeStarter::new(library, pipe.batch.limit.max_frames),
            episode: None,
            saved_states: SavedStates::default(),
            unrecorded: false,
            replays: Vec::new(),
            recorded,
        }
    }

    /// Replays are written before the reply, so that they exist when the program learns that the game is over.
    pub fn serve<T>(&mut self, request: impl FnOnce(&mut Self) -> T) -> Result<T, CommandError> {
        let answer = request(self);
        if self.episode.as_ref().is_some_and(Episode::ended) {
            self.queue_replay(self.unrecorded_replay());
        }
        self.write_replays()?;
        Ok(answer)
    }

    pub fn finish(mut self) -> CommandResult {
        self.queue_replay(self.unrecorded_replay());
        self.write_replays()
    }

    pub fn answer(&mut self, command: Operation, with_placements: bool) -> Result<Answer, Failure> {
        let has_changes = matches!(command, Operation::Act(_) | Operation::Last);
        let has_numbers = matches!(command, Operation::Last);
        let mut id = None;
        match command {
            Operation::Reset(reset) => self.reset(reset)?,
            Operation::State | Operation::Last | Operation::Batch(_) => {}
            Operation::Act(action) => self.episode.as_mut().ok_or_else(no_game)?.act(&action)?,
            Operation::Save => id = Some(self.saved_states.save(self.episode.as_ref().ok_or_else(no_game)?)?),
            Operation::Load(id) => {
                let episode = self.saved_states.load(id)?;
                self.unrecorded = !episode.ended();
                self.episode = Some(episode);
            }
            Operation::Forget(forgotten) => {
                self.saved_states.forget(forgotten)?;
                if self.episode.as_ref().is_none_or(|episode| episode.observe(false).is_err()) {
                    return Ok(Answer::Json(b"{}".into()));
                }
            }
        }
        let seen = self.episode.as_ref().ok_or_else(no_game)?.observe(with_placements)?;
        let mut reply = PipeReply::of(&seen);
        if has_changes {
            reply.add_changes(&seen);
        }
        if has_numbers {
            reply.add_numbers(&seen);
        }
        reply.id = id;
        Ok(Answer::Json(serde_json::to_vec(&reply).expect("it is plain data")))
    }

    /// Does this game's part of a `step` request, and adds its observations.
    pub fn step(
        &mut self,
        entry: BatchEntry,
        kind: ActionKind,
        all_seats: bool,
        records: &mut Records,
    ) -> Result<(), Failure> {
        match entry {
            BatchEntry::Skip => return Ok(()),
            BatchEntry::Observe => {}
            BatchEntry::Reset(reset) => self.reset(reset)?,
            BatchEntry::Act(action) => self.episode.as_mut().ok_or_else(no_game)?.act(&action)?,
        }
        let episode = self.episode.as_ref().ok_or_else(no_game)?;
        let with_routes = kind == ActionKind::Numbered;
        let seats = if all_seats { episode.observe_all(with_routes)? } else { vec![episode.observe(with_routes)?] };
        if seats.iter().all(|seen| records.add(seen, kind)) { Ok(()) } else { Err(Failure::Usage(SIZES_DIFFER.into())) }
    }

    /// A wrong request leaves the old game as it was.
    fn reset(&mut self, ResetRequest { seed, options, bottle, capsules }: ResetRequest) -> Result<(), Failure> {
        if self.pipe.recordings.wanted() && !(bottle.is_null() && capsules.is_null()) {
            return Err(Failure::Usage("a replay cannot hold 'bottle' or 'capsules': leave out --record".into()));
        }
        let setup = self.pipe.setup(seed.unwrap_or_else(random_seed), options);
        let old = self.unrecorded_replay();
        let started = self.starter.start(&setup, &bottle, &capsules);
        if !matches!(started, Err(Failure::Usage(_))) {
            self.queue_replay(old);
            self.episode = None;
        }
        self.episode = Some(started?);
        self.unrecorded = true;
        Ok(())
    }

    fn unrecorded_replay(&self) -> Option<Replay> {
        if !self.unrecorded {
            return None;
        }
        Replay::of(&*self.episode.as_ref()?.round())
    }

    fn queue_replay(&mut self, replay: Option<Replay>) {
        self.unrecorded = false;
        self.replays.extend(replay);
    }

    fn write_replays(&mut self) -> CommandResult {
        for replay in self.replays.drain(..) {
            let number = self.recorded.fetch_add(1, Ordering::Relaxed) + 1;
            self.pipe.recordings.write(&replay, &[number.to_string()])?;
        }
        Ok(())
    }
}
