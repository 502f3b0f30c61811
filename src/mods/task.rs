//! Slow work, such as loading scripts, done in the background so that the window keeps answering.
//!
//! A job runs on a thread of its own. A page has no threads, so there a job runs between frames, from one
//! [pause](steps::pause) to the next. A panic in a job is a bug in Pillbox, and is raised again where the result is taken.
#![allow(clippy::disallowed_macros, reason = "a round never starts a task")]

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::steps;
use crate::lua::THREAD_STACK_BYTES;

const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// A result's type is hidden, so that all tasks share one copy of the code for channels and threads.
type AnyOutput = Box<dyn Any + Send>;
type BoxedJob = Box<dyn FnOnce() -> Pin<Box<dyn Future<Output = AnyOutput>>> + Send>;
/// Runs a job up to its next pause. Returns true once the job has ended or is no longer wanted.
type JobStep = Box<dyn FnMut() -> bool>;

thread_local! {
    /// The unfinished jobs of a page.
    static WAITING: RefCell<VecDeque<JobStep>> = RefCell::default();
}

/// Runs a page's unfinished jobs in turn, until `time` has passed.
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

/// Runs one job at a time, and gives only the result of the latest.
pub struct Task<T> {
    runner: Runner,
    output: PhantomData<T>,
}

impl<T> Default for Task<T> {
    fn default() -> Task<T> {
        Task { runner: Runner::default(), output: PhantomData }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts the job at once.
    pub fn spawn(job: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let mut task = Task::default();
        task.queue(job);
        task.runner.start_queued(Duration::ZERO);
        task
    }

    /// Replaces any earlier job. The next [`Task::poll`] starts it.
    pub fn queue(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.queue_in_steps(async move || job());
    }

    /// As [`Task::queue`], for a job that may take longer than one script's load. It must [`steps::pause`] often.
    pub fn queue_in_steps(&mut self, job: impl AsyncFnOnce() -> T + Send + 'static) {
        self.runner.queued = Some(Box::new(move || Box::pin(async move { Box::new(job().await) as AnyOutput })));
    }

    pub fn is_pending(&self) -> bool {
        self.runner.running.is_some() || self.runner.queued.is_some()
    }

    /// Takes the result, if there is one. It waits only for a job that this call starts, so that a quick job seems
    /// to take no time and a slow one delays a single frame.
    pub fn poll(&mut self, timeout: Duration) -> Option<T> {
        self.runner.poll(timeout).map(downcast)
    }

    /// Waits for the result, however long it takes. Returns `None` if no job is pending.
    pub fn wait(&mut self) -> Option<T> {
        self.runner.wait().map(downcast)
    }
}

fn downcast<T: 'static>(output: AnyOutput) -> T {
    *output.downcast().expect("each job of a Task<T> gives a T")
}

#[derive(Default)]
struct Runner {
    running: Option<Receiver<AnyOutput>>,
    queued: Option<BoxedJob>,
    /// The running job stops at its next pause when this is dropped.
    wanted: Arc<()>,
}

impl Runner {
    fn poll(&mut self, timeout: Duration) -> Option<AnyOutput> {
        if self.running.is_some() {
            let output = self.receive(Duration::ZERO)?;
            if self.queued.is_none() {
                return Some(output);
            }
        }
        self.start_queued(timeout);
        self.receive(timeout)
    }

    fn wait(&mut self) -> Option<AnyOutput> {
        if self.running.is_some() {
            run_waiting_jobs(Duration::MAX);
        }
        let output = self.receive(Duration::MAX);
        if self.queued.is_some() { self.poll(Duration::MAX) } else { output }
    }

    /// A page runs the job for up to `time_budget` now, and leaves the rest of it for later frames.
    fn start_queued(&mut self, time_budget: Duration) {
        let Some(job) = self.queued.take() else { return };
        let (sender, receiver) = mpsc::channel();
        self.running = Some(receiver);
        let wanted = Arc::downgrade(&self.wanted);
        let make_step = move || -> JobStep {
            let mut future = job();
            Box::new(move || {
                wanted.strong_count() == 0 || steps::step(future.as_mut()).map(|output| sender.send(output)).is_ready()
            })
        };
        if HAS_THREADS {
            let run = move || {
                let mut step = make_step();
                while !step() {}
            };
            std::thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(run).expect("a thread can be started");
            return;
        }
        let mut step = make_step();
        let began = Instant::now();
        while began.elapsed() < time_budget {
            if step() {
                return;
            }
        }
        WAITING.with_borrow_mut(|waiting| waiting.push_back(step));
    }

    fn receive(&mut self, timeout: Duration) -> Option<AnyOutput> {
        let running = self.running.as_ref()?;
        let received = if HAS_THREADS { running.recv_timeout(timeout) } else { Ok(running.try_recv().ok()?) };
        match received {
            Ok(output) => {
                self.running = None;
                Some(output)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                self.running = None;
                panic!("a background job has panicked");
            }
        }
    }
}
