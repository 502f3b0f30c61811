//! The sound device, and the detection of its loss.

#[cfg(not(windows))]
mod miniaudio;
#[cfg(windows)]
mod wasapi;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[cfg(not(windows))]
use miniaudio::MiniaudioOutput as Output;
#[cfg(not(windows))]
pub use miniaudio::answer_probe;
#[cfg(windows)]
use wasapi::WasapiOutput as Output;

/// A running device that asks for no samples for this long is lost. A wireless one may take two seconds to wake.
const LONGEST_GAP: Duration = Duration::from_secs(3);

pub struct Device {
    output: Output,
    /// Set whenever the device asks for samples.
    asked: Arc<AtomicBool>,
    last_seen_alive: Instant,
}

impl Device {
    /// Opens the default output, stopped. `fill` is asked for one channel at `RATE`. This may take seconds.
    pub fn open(mut fill: impl FnMut(&mut [f32]) + Clone + Send + 'static) -> Option<Device> {
        let asked = Arc::new(AtomicBool::new(false));
        let asked_in_callback = Arc::clone(&asked);
        let output = Output::open(move |samples: &mut [f32]| {
            asked_in_callback.store(true, Ordering::Relaxed);
            fill(samples);
        });
        Some(Device { output: output?, asked, last_seen_alive: Instant::now() })
    }

    /// Starts or stops the device. Returns false if the device is lost. A lost device never recovers: it refuses to
    /// start, or, if its server has gone, seems to run but asks for no samples.
    pub fn keep_running(&mut self, wanted: bool) -> bool {
        let running = self.output.is_running();
        if self.asked.swap(false, Ordering::Relaxed) || !running {
            self.last_seen_alive = Instant::now();
        }
        if running == wanted { self.last_seen_alive.elapsed() < LONGEST_GAP } else { self.output.set_running(wanted) }
    }
}

impl Drop for Device {
    /// miniaudio would wait for ever for a running device whose server has gone. Stopping wakes it.
    fn drop(&mut self) {
        self.keep_running(false);
    }
}
