//! The thread that owns the sound device, so that the window never waits for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::device::Device;
use super::mixer::Mixer;
use super::synth::RATE;
use super::{Ambience, Cue, repertoire};
use crate::app::warn;

const QUEUE: usize = 64;
/// An effect that has waited this long for the device no longer matches the picture.
const STALE: Duration = Duration::from_millis(400);
/// The device is stopped after one or two of these in silence, and then costs nothing.
const LINGER: Duration = Duration::from_millis(500);
/// More than any real device asks for ahead of time.
const MAX_LEAD: Duration = Duration::from_millis(200);

struct Request {
    ambience: Ambience,
    cues: Vec<Cue>,
    made: Instant,
}

pub struct Speaker {
    requests: SyncSender<Request>,
    sent: Ambience,
}

impl Speaker {
    /// Returns at once.
    pub fn open() -> Speaker {
        let (requests, inbox) = mpsc::sync_channel(QUEUE);
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(move || serve(&inbox)) {
            warn(format_args!("pillbox: playing without sound: {error}"));
        }
        Speaker { requests, sent: Ambience::default() }
    }

    /// Cheap when there is nothing new.
    pub fn play(&mut self, ambience: Ambience, cues: Vec<Cue>) {
        let news = ambience != self.sent || !cues.is_empty();
        if news && self.requests.try_send(Request { ambience, cues, made: Instant::now() }).is_ok() {
            self.sent = ambience;
        }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(inbox: &Receiver<Request>) {
    let mixer = Arc::new(Mutex::new(Mixer::default()));
    let (shared, mut played_until) = (Arc::clone(&mixer), Instant::now());
    let fill = move |output: &mut [f32]| {
        pace(&mut played_until, output.len());
        lock(&shared).render(output);
    };
    let Some(mut device) = Device::open(fill) else {
        return warn("pillbox: no sound device was found, so the game is silent");
    };
    // Read now, and not while the device waits for the lock.
    repertoire::all();
    let mut was_busy = false;
    loop {
        match inbox.recv_timeout(if device.running() { LINGER } else { Duration::MAX }) {
            Ok(Request { ambience, cues, made }) => {
                let mut mixer = lock(&mixer);
                mixer.set(ambience);
                cues.into_iter().filter(|_| made.elapsed() < STALE).for_each(|cue| mixer.start(cue));
                was_busy |= mixer.busy();
                drop(mixer);
                device.run(was_busy);
            }
            Err(RecvTimeoutError::Timeout) => {
                let busy = lock(&mixer).busy();
                device.run(busy || was_busy);
                was_busy = busy;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Holds back a device with no clock, such as ALSA's `null`, which would take samples as fast as a core can make them.
/// It allows a little more than real time, so a real device is never held.
fn pace(played_until: &mut Instant, samples: usize) {
    let now = Instant::now();
    *played_until = now.max(*played_until) + Duration::from_secs_f64(0.98 * samples as f64 / f64::from(RATE));
    thread::sleep(played_until.saturating_duration_since(now + MAX_LEAD));
}
