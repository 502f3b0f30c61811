//! Slow work, kept off the thread that draws.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// As much as a main thread has, since scripts nest deeply.
const STACK: usize = 8 << 20;

/// A result's type is hidden, so that all jobs share one copy of the code for channels and threads.
type Outcome = Box<dyn Any + Send>;

pub struct Job<T>(Receiver<Outcome>, PhantomData<T>);

fn spawn(work: Box<dyn FnOnce() -> Outcome + Send>) -> Receiver<Outcome> {
    let (sender, receiver) = mpsc::channel();
    // A thread that cannot start drops its sender, which `finish` reports.
    let _ = std::thread::Builder::new().stack_size(STACK).spawn(move || _ = sender.send(work()));
    receiver
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Job<T> {
        Job(spawn(Box::new(move || Box::new(work()))), PhantomData)
    }

    /// Takes the job out of its place once it is done.
    pub fn finish(place: &mut Option<Job<T>>) -> Option<Result<T, String>> {
        let outcome = match place.as_ref()?.0.try_recv() {
            Ok(outcome) => *outcome.downcast().expect("the work gives a result with a T"),
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("the game could not be loaded".into()),
        };
        *place = None;
        Some(outcome)
    }
}
