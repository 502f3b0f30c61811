//! The games of one pipe. A game cannot move between threads, so each thread keeps its own share of them.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use super::session::{Answer, PipeSession};
use crate::cli::{CommandError, CommandResult};
use crate::lua::THREAD_STACK_BYTES;
use crate::mods::Failure;
use crate::round::protocol::{BatchRequest, Operation, PipeRequest, Records};

/// A reply or the reason for a refusal, unless the pipe itself has failed.
type Outcome = Result<Result<Answer, Failure>, CommandError>;

struct Worker {
    requests: Sender<PipeRequest>,
    outcomes: Receiver<Outcome>,
}

pub struct Games<'a> {
    count: usize,
    /// How many games each thread has. The last may have fewer.
    share: usize,
    /// The first share, which the calling thread plays.
    own: Vec<PipeSession<'a>>,
    workers: Vec<Worker>,
}

pub const SIZES_DIFFER: &str = "the games have different sizes, so their observations do not fit in one array";

fn serve(sessions: &mut [PipeSession], request: PipeRequest) -> Outcome {
    let Operation::Batch(BatchRequest { entries, kind, all_seats }) = request.command else {
        return sessions[request.game].serve(|session| session.answer(request.command, request.placements));
    };
    let mut records = Records::default();
    let mut failure = None;
    for (session, entry) in sessions.iter_mut().zip(entries) {
        failure = failure.or(session.serve(|session| session.step(entry, kind, all_seats, &mut records))?.err());
    }
    Ok(failure.map_or(Ok(Answer::Records(records)), Err))
}

fn finish(sessions: Vec<PipeSession>) -> CommandResult {
    sessions.into_iter().try_for_each(PipeSession::finish)
}

impl<'a> Games<'a> {
    pub fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        count: usize,
        jobs: usize,
        new_session: &'scope (dyn Fn() -> PipeSession<'a> + Sync),
    ) -> Result<Games<'a>, CommandError>
    where
        'a: 'scope,
    {
        let share = count.div_ceil(jobs);
        let sessions_from = move |first: usize| Vec::from_iter((first..count).take(share).map(|_| new_session()));
        let mut workers = Vec::new();
        for first in (share..count).step_by(share) {
            let (requests, queue) = mpsc::channel();
            let (done, outcomes) = mpsc::channel();
            let work = move || {
                let mut sessions = sessions_from(first);
                for request in queue {
                    let _ = done.send(serve(&mut sessions, request));
                }
                if let Err(error) = finish(sessions) {
                    let _ = done.send(Err(error));
                }
            };
            let started = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, work);
            started.map_err(|error| CommandError::Failed(format!("cannot start a thread: {error}")))?;
            workers.push(Worker { requests, outcomes });
        }
        Ok(Games { count, share, own: sessions_from(0), workers })
    }

    pub fn serve(&mut self, request: PipeRequest) -> Outcome {
        let refuse = |why: String| Ok(Err(Failure::Usage(why)));
        let count = self.count;
        match request.command {
            Operation::Batch(batch) if batch.entries.len() == count => self.serve_batch(batch),
            Operation::Batch(batch) => {
                refuse(format!("give an action for each of the {count} games, not {}", batch.entries.len()))
            }
            _ if request.game >= count => {
                refuse(format!("there is no game {}: the indices run from 0 to {}", request.game, count - 1))
            }
            _ if request.game < self.share => serve(&mut self.own, request),
            _ => {
                let worker = &self.workers[request.game / self.share - 1];
                let _ = worker.requests.send(PipeRequest { game: request.game % self.share, ..request });
                worker.outcomes.recv().expect("a worker answers every request")
            }
        }
    }

    /// A game that fails does not stop the others. The first failure is reported.
    fn serve_batch(&mut self, BatchRequest { entries, kind, all_seats }: BatchRequest) -> Outcome {
        let mut entries = entries.into_iter();
        let mut next_share = || {
            let entries = entries.by_ref().take(self.share).collect();
            PipeRequest {
                command: Operation::Batch(BatchRequest { entries, kind, all_seats }),
                game: 0,
                placements: true,
            }
        };
        let own_share = next_share();
        for worker in &self.workers {
            let _ = worker.requests.send(next_share());
        }
        let mut outcomes = vec![serve(&mut self.own, own_share)];
        outcomes.extend(self.workers.iter().map(|it| it.outcomes.recv().expect("a worker answers every request")));
        let mut all = Records::default();
        for outcome in outcomes {
            match outcome? {
                Ok(Answer::Records(records)) => {
                    if !all.append(records) {
                        return Ok(Err(Failure::Usage(SIZES_DIFFER.into())));
                    }
                }
                failure => return Ok(failure),
            }
        }
        Ok(Ok(Answer::Records(all)))
    }

    /// Writes the replays of the games that are still going.
    pub fn finish(self) -> CommandResult {
        let mut result = finish(self.own);
        for Worker { requests, outcomes } in self.workers {
            drop(requests);
            result = result.and(outcomes.recv().map_or(Ok(()), |outcome| outcome.map(drop)));
        }
        result
    }
}
