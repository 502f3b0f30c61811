//! The thread that owns the sound device, so that the window never waits for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::device::Device;
use super::{AudioState, Cue, Mixer};
use crate::app::warn;
use crate::mods::assets::RATE;

const QUEUE: usize = 64;
/// An effect that has waited this long for the device no longer matches the picture.
const STALE: Duration = Duration::from_millis(400);
/// The device is stopped after one or two of these in silence, and then costs nothing.
const LINGER: Duration = Duration::from_millis(500);
/// More than any real device asks for ahead of time.
const MAX_LEAD: Duration = Duration::from_millis(200);
/// The wait between two searches for a device doubles from the first of these to the second.
const RETRY: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(8)];

struct Request {
    audio_state: AudioState,
    cues: Vec<Cue>,
    made: Instant,
}

pub struct Speaker {
    requests: SyncSender<Request>,
    sent: AudioState,
}

impl Speaker {
    /// Returns at once.
    pub fn open() -> Speaker {
        let (requests, inbox) = mpsc::sync_channel(QUEUE);
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(move || serve(&inbox)) {
            warn(format_args!("pillbox: playing without sound: {error}"));
        }
        Speaker { requests, sent: AudioState::default() }
    }

    /// Cheap when there is nothing new.
    pub fn play(&mut self, audio_state: AudioState, cues: Vec<Cue>) {
        let news = audio_state != self.sent || !cues.is_empty();
        if news
            && self.requests.try_send(Request { audio_state: audio_state.clone(), cues, made: Instant::now() }).is_ok()
        {
            self.sent = audio_state;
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
    let mut device = Device::open(fill.clone());
    if device.is_none() {
        warn("pillbox: no sound device was found, so the game is silent until there is one");
    }
    let mut audio_state = AudioState::default();
    while let Some(found) = device.take().or_else(|| search(inbox, &mut audio_state, || Device::open(fill.clone()))) {
        // Effects that the last device left unplayed are long out of date.
        *lock(&mixer) = mixer_for(&audio_state);
        if feed(found, inbox, &mixer, &mut audio_state).is_none() {
            return;
        }
    }
}

fn mixer_for(audio_state: &AudioState) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set(audio_state.clone());
    mixer
}

/// Plays until the device is lost. `None` once the window has closed.
fn feed(
    mut device: Device,
    inbox: &Receiver<Request>,
    mixer: &Mutex<Mixer>,
    audio_state: &mut AudioState,
) -> Option<()> {
    let mut was_busy = lock(mixer).busy();
    let mut wanted = was_busy;
    while device.run(wanted) {
        match inbox.recv_timeout(if wanted { LINGER } else { Duration::MAX }) {
            Ok(request) => {
                let mut mixer = lock(mixer);
                *audio_state = request.audio_state;
                mixer.set(audio_state.clone());
                request.cues.iter().filter(|_| request.made.elapsed() < STALE).for_each(|cue| mixer.start(cue));
                was_busy |= mixer.busy();
                wanted = was_busy;
            }
            Err(RecvTimeoutError::Timeout) => {
                let busy = lock(mixer).busy();
                (wanted, was_busy) = (busy || was_busy, busy);
            }
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
    Some(())
}

/// Looks for a device now and then, but only while there is something to hear. `None` once the window has closed.
fn search(
    inbox: &Receiver<Request>,
    audio_state: &mut AudioState,
    open: impl Fn() -> Option<Device>,
) -> Option<Device> {
    let [mut pause, longest] = RETRY;
    let (mut due, mut missed_cue) = (Instant::now() + pause, false);
    loop {
        let wanted = missed_cue || mixer_for(audio_state).busy();
        match inbox.recv_timeout(if wanted { due.saturating_duration_since(Instant::now()) } else { Duration::MAX }) {
            Ok(request) => {
                *audio_state = request.audio_state;
                missed_cue |= audio_state.effects_volume > 0 && !request.cues.is_empty();
            }
            Err(RecvTimeoutError::Timeout) => {
                if let Some(device) = open() {
                    return Some(device);
                }
                pause = longest.min(2 * pause);
                (due, missed_cue) = (Instant::now() + pause, false);
            }
            Err(RecvTimeoutError::Disconnected) => return None,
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
