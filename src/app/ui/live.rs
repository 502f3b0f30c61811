//! A value that is loaded in the background from files that the player may be editing.
//!
//! At each poll, the owner calls [`Live::files_changed`], then [`Live::reload`] if that returned true, and then
//! [`Live::poll`] to take the result. The owner passes the job each time, because most jobs depend on more than files.

use std::time::Duration;

use crate::mods::{Failure, Library, Task, Watch};

#[derive(Default)]
pub struct Live<T> {
    /// The result of the latest job that succeeded.
    pub value: T,
    error: Option<Failure>,
    watch: Watch,
    task: Task<Finished<T>>,
}

struct Finished<T> {
    result: Result<T, Failure>,
    /// `None` if the files to watch are the same as before.
    watch: Option<Watch>,
}

impl<T: Send + 'static> Live<T> {
    /// No files are watched until the first reload.
    pub fn new(value: T) -> Live<T> {
        Live { value, error: None, watch: Watch::default(), task: Task::default() }
    }

    /// Loads on the caller's thread, for a screen that cannot open without the value.
    pub fn load_now(library: &Library, load: impl FnOnce(&Library) -> Result<T, Failure>) -> Result<Live<T>, Failure> {
        let mut watch = Watch::default();
        let value = watch.load(library, load)?;
        Ok(Live { watch, ..Live::new(value) })
    }

    /// Queues a load in place of any earlier job. The files that it reads are watched from then on.
    pub fn reload(&mut self, library: &Library, load: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static) {
        let library = library.clone();
        let mut watch = self.watch.clone();
        self.task.queue(move || Finished { result: watch.load(&library, load), watch: Some(watch) });
    }

    /// As [`Live::reload`], for a load that reads its files and then has long work to do, such as decoding them.
    /// `read` returns that work, which must [pause](crate::mods::steps) often.
    pub fn reload_in_steps<Work: Future<Output = T>>(
        &mut self,
        library: &Library,
        read: impl FnOnce(&Library) -> Work + Send + 'static,
    ) {
        let library = library.clone();
        let mut watch = self.watch.clone();
        self.task.queue_in_steps(async move || {
            let value = watch.run(&library, read).await;
            Finished { result: Ok(value), watch: Some(watch) }
        });
    }

    /// Queues a job that makes a new value from the same files, in place of any earlier job.
    pub fn recompute(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.task.queue(move || Finished { result: Ok(job()), watch: None });
    }

    /// Starts a queued job, and waits for it for up to `time_budget`. Returns true if a job has finished.
    pub fn poll(&mut self, time_budget: Duration) -> bool {
        let Some(Finished { result, watch }) = self.task.poll(time_budget) else { return false };
        if let Some(watch) = watch {
            self.watch = watch;
        }
        self.error = None;
        match result {
            Ok(value) => self.value = value,
            Err(failure) => self.error = Some(failure),
        }
        true
    }

    pub fn is_loading(&self) -> bool {
        self.task.is_pending()
    }

    /// Returns true once after a watched file has been saved. A save during a job is reported after that job.
    pub fn files_changed(&mut self) -> bool {
        !self.is_loading() && self.watch.saved()
    }

    /// Why the latest job failed, if it did.
    pub fn error(&self) -> Option<&Failure> {
        self.error.as_ref()
    }
}
