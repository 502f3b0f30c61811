//! The thread that owns the sound device, so that the window never waits for the device.
//!
//! The window sends a [`SoundRequest`] whenever something changes. The thread applies it to a [`Mixer`] that it shares
//! with the device's callback. The thread alternates between two loops: `play_on` while there is a device, which it
//! stops during silence, and `wait_for_device` while there is none.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::device::Device;
use super::{AudioState, Cue, Mixer};
use crate::app::warn;
use crate::mods::assets::RATE;

const QUEUE_LENGTH: usize = 64;
/// An effect that has waited this long for the device no longer matches the picture.
const MAX_CUE_AGE: Duration = Duration::from_millis(400);
/// The device is stopped after one or two of these periods of silence, and then uses no CPU.
const IDLE_PERIOD: Duration = Duration::from_millis(500);
/// More than any real device asks for ahead of time.
const MAX_LEAD: Duration = Duration::from_millis(200);
/// The wait between two searches for a device starts at `FIRST_RETRY` and doubles up to `LONGEST_RETRY`.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// Why playing on a device ended.
#[derive(PartialEq)]
enum PlayEnd {
    DeviceLost,
    WindowClosed,
}

struct SoundRequest {
    state: AudioState,
    cues: Vec<Cue>,
    sent_at: Instant,
}

pub struct Speaker {
    requests: SyncSender<SoundRequest>,
    sent: AudioState,
}

impl Speaker {
    /// Returns at once: the thread opens the device.
    pub fn open() -> Speaker {
        let (requests, inbox) = mpsc::sync_channel(QUEUE_LENGTH);
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(move || run_thread(&inbox)) {
            warn(format_args!("pillbox: playing without sound: {error}"));
        }
        Speaker { requests, sent: AudioState::default() }
    }

    /// Sends nothing if the state is unchanged and there are no cues.
    pub fn play(&mut self, state: AudioState, cues: Vec<Cue>) {
        if state == self.sent && cues.is_empty() {
            return;
        }
        let request = SoundRequest { state: state.clone(), cues, sent_at: Instant::now() };
        if self.requests.try_send(request).is_ok() {
            self.sent = state;
        }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run_thread(inbox: &Receiver<SoundRequest>) {
    let mixer = Arc::new(Mutex::new(Mixer::default()));
    let shared = Arc::clone(&mixer);
    let mut played_until = Instant::now();
    let fill = move |output: &mut [f32]| {
        throttle(&mut played_until, output.len());
        lock(&shared).render(output);
    };
    let mut device = Device::open(fill.clone());
    if device.is_none() {
        warn("pillbox: no sound device was found, so the game is silent until there is one");
    }
    let mut state = AudioState::default();
    while let Some(found) = device.take().or_else(|| wait_for_device(inbox, &mut state, || Device::open(fill.clone())))
    {
        // Effects that the last device left unplayed are long out of date.
        *lock(&mixer) = mixer_for(&state);
        if play_on(found, inbox, &mixer, &mut state) == PlayEnd::WindowClosed {
            return;
        }
    }
}

fn mixer_for(state: &AudioState) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set(state.clone());
    mixer
}

/// Plays until the device is lost or the window closes.
fn play_on(
    mut device: Device,
    inbox: &Receiver<SoundRequest>,
    mixer: &Mutex<Mixer>,
    state: &mut AudioState,
) -> PlayEnd {
    let mut was_busy = lock(mixer).busy();
    let mut wanted = was_busy;
    while device.keep_running(wanted) {
        match inbox.recv_timeout(if wanted { IDLE_PERIOD } else { Duration::MAX }) {
            Ok(request) => {
                let mut mixer = lock(mixer);
                *state = request.state;
                mixer.set(state.clone());
                if request.sent_at.elapsed() < MAX_CUE_AGE {
                    for cue in &request.cues {
                        mixer.start(cue);
                    }
                }
                was_busy |= mixer.busy();
                wanted = was_busy;
            }
            Err(RecvTimeoutError::Timeout) => {
                let busy = lock(mixer).busy();
                wanted = busy || was_busy;
                was_busy = busy;
            }
            Err(RecvTimeoutError::Disconnected) => return PlayEnd::WindowClosed,
        }
    }
    PlayEnd::DeviceLost
}

/// Looks for a device at intervals, but only while there is something to hear. Returns `None` if the window closes.
fn wait_for_device(
    inbox: &Receiver<SoundRequest>,
    state: &mut AudioState,
    open: impl Fn() -> Option<Device>,
) -> Option<Device> {
    let mut pause = FIRST_RETRY;
    let mut due = Instant::now() + pause;
    let mut missed_cue = false;
    loop {
        let wanted = missed_cue || mixer_for(state).busy();
        match inbox.recv_timeout(if wanted { due.saturating_duration_since(Instant::now()) } else { Duration::MAX }) {
            Ok(request) => {
                *state = request.state;
                missed_cue |= state.effects_volume > 0 && !request.cues.is_empty();
            }
            Err(RecvTimeoutError::Timeout) => {
                if let Some(device) = open() {
                    return Some(device);
                }
                pause = LONGEST_RETRY.min(2 * pause);
                due = Instant::now() + pause;
                missed_cue = false;
            }
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
}

/// Slows down a device with no clock, such as ALSA's `null`, which would take samples as fast as a core can make them.
/// The limit is a little faster than real time, so a real device never waits.
fn throttle(played_until: &mut Instant, samples: usize) {
    let now = Instant::now();
    *played_until = now.max(*played_until) + Duration::from_secs_f64(0.98 * samples as f64 / f64::from(RATE));
    thread::sleep(played_until.saturating_duration_since(now + MAX_LEAD));
}
