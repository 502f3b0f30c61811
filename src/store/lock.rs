//! An exclusive lock between processes. The system releases it if its process dies.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::files::require_regular;

const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub struct FileLock(File);

impl FileLock {
    /// For a change that the window makes between two frames.
    pub const USUAL_TIMEOUT: Duration = Duration::from_millis(500);
    /// For a change that is worth a longer wait, such as saving a puzzle or restoring a backup.
    pub const LONG_TIMEOUT: Duration = Duration::from_secs(2);

    /// Creates the file at `path` if it is missing, and locks it. Fails as `WouldBlock` if another program still holds
    /// the lock after `timeout`: a suspended process would never release it.
    pub fn acquire(path: &Path, timeout: Duration) -> io::Result<FileLock> {
        require_regular(path)?;
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        let began = Instant::now();
        // Any other error means a file system without locks, such as the web page's. The caller then goes on unlocked.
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
