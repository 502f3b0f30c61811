//! Slow work, done on another thread so that the window answers meanwhile. A page has no other thread, so there a job
//! runs between frames, from one of its pauses to the next.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use crate::mods::steps;

/// An answer's type is hidden, so that all errands share one copy of the code for channels and threads.
type Answer = Box<dyn Any + Send>;
type Job = Pin<Box<dyn Future<Output = Answer>>>;
/// Runs a job up to its next pause. Returns true once it has ended or is no longer wanted.
type Step = Box<dyn FnMut() -> bool>;

thread_local! {
    /// The unfinished jobs of a page.
    static WAITING: RefCell<VecDeque<Step>> = RefCell::default();
}

/// Runs a page's unfinished jobs in turn, until `time` has passed.
#[cfg(any(test, feature = "web"))]
pub fn run_waiting_jobs(time: Duration) {
    let began = Instant::now();
    while began.elapsed() < time
        && let Some(mut step) = WAITING.with_borrow_mut(VecDeque::pop_front)
    {
        if !step() {
            WAITING.with_borrow_mut(|waiting| waiting.push_back(step));
        }
    }
}

/// One job at a time, of which only the latest is answered.
pub struct Errand<T> {
    runner: Runner,
    gives: PhantomData<T>,
}

#[derive(Default)]
struct Runner {
    running: Option<Receiver<Answer>>,
    next: Option<Box<dyn FnOnce() -> Job + Send>>,
    /// The running job stops at its next pause when this is dropped.
    wanted: Arc<()>,
}

impl<T> Default for Errand<T> {
    fn default() -> Errand<T> {
        Errand { runner: Runner::default(), gives: PhantomData }
    }
}

impl<T: Send + 'static> Errand<T> {
    /// Takes the place of any earlier job. [`Errand::answer`] starts it.
    pub fn ask(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.ask_in_steps(async move || job());
    }

    /// As [`Errand::ask`], for a job that may take longer than one script's load. It must [`steps::pause`] often.
    pub fn ask_in_steps(&mut self, job: impl AsyncFnOnce() -> T + Send + 'static) {
        self.runner.next = Some(Box::new(move || Box::pin(async move { Box::new(job().await) as Answer })));
    }

    pub fn is_pending(&self) -> bool {
        self.runner.running.is_some() || self.runner.next.is_some()
    }

    /// Waits only for a job that it has just started, so that quick scripts seem to take no time.
    pub fn answer(&mut self, patience: Duration) -> Option<T> {
        self.runner.answer(patience).map(|answer| *answer.downcast().expect("each job gives a T"))
    }
}

impl Runner {
    fn answer(&mut self, patience: Duration) -> Option<Answer> {
        if let Some(running) = &self.running {
            let answer = match running.try_recv() {
                Err(TryRecvError::Empty) => return None,
                answer => answer.expect("an errand panicked"),
            };
            self.running = None;
            if self.next.is_none() {
                return Some(answer);
            }
        }
        let start = self.next.take()?;
        let (sender, receiver) = mpsc::channel();
        let wanted = Arc::downgrade(&self.wanted);
        let stepper = move || -> Step {
            let mut job = start();
            Box::new(move || {
                wanted.strong_count() == 0 || steps::step(job.as_mut()).map(|it| sender.send(it)).is_ready()
            })
        };
        let answer = if super::HAS_THREADS {
            std::thread::spawn(move || {
                let mut step = stepper();
                while !step() {}
            });
            receiver.recv_timeout(patience).ok()
        } else {
            begin_here(stepper(), patience);
            receiver.try_recv().ok()
        };
        if answer.is_none() {
            self.running = Some(receiver);
        }
        answer
    }
}

/// Runs a job on this thread for up to `patience`, and leaves the rest of it for later frames.
fn begin_here(mut step: Step, patience: Duration) {
    let began = Instant::now();
    while began.elapsed() < patience {
        if step() {
            return;
        }
    }
    WAITING.with_borrow_mut(|waiting| waiting.push_back(step));
}
