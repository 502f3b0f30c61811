//! Slow work, kept off the thread that draws.

use std::sync::mpsc::{self, Receiver, TryRecvError};

/// As much as a main thread has, since scripts nest deeply.
const STACK: usize = 8 << 20;

pub struct Job<T>(Receiver<Result<T, String>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Job<T> {
        let (sender, receiver) = mpsc::channel();
        // A thread that cannot start drops its sender, which `finish` reports.
        let _ = std::thread::Builder::new().stack_size(STACK).spawn(move || _ = sender.send(work()));
        Job(receiver)
    }

    /// Takes the job out of its place once it is done.
    pub fn finish(place: &mut Option<Job<T>>) -> Option<Result<T, String>> {
        let outcome = match place.as_ref()?.0.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("the game could not be loaded".into()),
        };
        *place = None;
        Some(outcome)
    }
}
