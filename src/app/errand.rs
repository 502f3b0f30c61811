//! Work that runs scripts, done on another thread so that the window answers however slow they are.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// One job at a time, of which only the latest is answered.
pub struct Errand<T> {
    running: Option<Receiver<T>>,
    next: Option<Box<dyn FnOnce() -> T + Send>>,
}

impl<T> Default for Errand<T> {
    fn default() -> Errand<T> {
        Errand { running: None, next: None }
    }
}

impl<T: Send + 'static> Errand<T> {
    /// Takes the place of any earlier job. [`Errand::answer`] starts it.
    pub fn ask(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.next = Some(Box::new(job));
    }

    pub fn is_pending(&self) -> bool {
        self.running.is_some() || self.next.is_some()
    }

    /// Waits only for a job that it has just started, so that quick scripts seem to take no time.
    pub fn answer(&mut self, patience: Duration) -> Option<T> {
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
        if !super::HAS_THREADS {
            return self.next.take().map(|job| job());
        }
        let (job, (sender, receiver)) = (self.next.take()?, mpsc::channel());
        std::thread::spawn(move || drop(sender.send(job())));
        receiver.recv_timeout(patience).inspect_err(|_| self.running = Some(receiver)).ok()
    }
}
