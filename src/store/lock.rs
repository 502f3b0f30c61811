//! A lock on a file, which is never waited for without a limit.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::files::require_regular;

const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub struct FileLock(File);

impl FileLock {
    /// Fails as `WouldBlock` if another program still holds the lock after `timeout`.
    pub fn acquire(path: &Path, timeout: Duration) -> io::Result<FileLock> {
        require_regular(path)?;
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        let began = Instant::now();
        // Any other error is a disk without locks, which is no reason to lose progress.
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            if began.elapsed() >= timeout {
                return Err(io::Error::new(io::ErrorKind::WouldBlock, "another program has locked it"));
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(FileLock(file))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing is not enough while a process that is being started has a copy of the descriptor.
        let _ = self.0.unlock();
    }
}
