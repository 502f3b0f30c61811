//! Shares numbered pieces of work among threads, and gives their results in order.

use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;

use crate::lua::THREAD_STACK_BYTES;

/// How far a thread may run ahead of the oldest piece that is still being worked on.
const RESULTS_AHEAD: usize = 64;
const MAX_JOBS: usize = 1024;

/// Returns the number of threads to use: as many as asked for, or one for each core.
pub fn job_count(asked: Option<NonZeroUsize>) -> usize {
    if cfg!(target_family = "wasm") {
        return 1;
    }
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_JOBS)
}

/// Calls `work` for each number below `count`, and passes the results to `take` in order.
///
/// With `n` threads, thread `i` takes the numbers `i`, `i + n`, `i + 2n` and so on, and has its own queue of results.
/// The calling thread does the work if there is only one job, and does the share of any thread that cannot be started.
pub fn in_order<T: Send, E>(
    jobs: usize,
    count: u64,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let jobs = count.min(jobs as u64) as usize;
    if jobs <= 1 {
        return (0..count).map(work).try_for_each(take);
    }
    thread::scope(|scope| {
        let start = |job: usize| {
            let (sender, queue) = mpsc::sync_channel(RESULTS_AHEAD);
            let work = &work;
            let share =
                move || (job as u64..count).step_by(jobs).try_for_each(|index| sender.send(work(index))).is_ok();
            thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, share).ok().map(|_| queue)
        };
        let queues = Vec::from_iter((0..jobs).map(start));
        // A queue closes early only if its thread has panicked, and the scope then passes that on.
        let mut results = (0..count).zip(queues.iter().cycle()).map_while(|(index, queue)| match queue {
            Some(queue) => queue.recv().ok(),
            None => Some(work(index)),
        });
        results.try_for_each(&mut take)
    })
}
