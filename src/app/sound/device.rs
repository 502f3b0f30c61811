//! The sound device. Nothing else knows of `maudio`.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device as Inner, DeviceOps};

/// Set for the copy of this program that tries a backend, to its index in `TALKATIVE`.
const PROBE: &str = "PILLBOX_SOUND_PROBE";
const PERIOD_MILLISECONDS: u32 = 10;
/// A running device that asks for no samples for this long is lost. A wireless one may take two seconds to wake.
const LONGEST_GAP: Duration = Duration::from_secs(3);

/// The backends that fail without a word. miniaudio's own list ends in one that pretends to play.
const DISCREET: [Backend; 6] =
    [Backend::Wasapi, Backend::DSound, Backend::CoreAudio, Backend::Sndio, Backend::PulseAudio, Backend::Oss];
/// These write dozens of lines to stderr when they fail. Redirecting it would lose scripts' lines too, so each is
/// first tried in a process of its own.
const TALKATIVE: &[Backend] = if cfg!(target_os = "linux") { &[Backend::Alsa, Backend::Jack] } else { &[] };

pub struct Device {
    inner: Inner<f32>,
    /// Set whenever it asks for samples.
    asked: Arc<AtomicBool>,
    last_seen_well: Instant,
}

impl Device {
    /// Opens the default output, stopped. `fill` is asked for one channel at `synth::RATE`. This may take seconds.
    pub fn open(fill: impl FnMut(&mut [f32]) + Clone + Send + 'static) -> Option<Device> {
        let promising = TALKATIVE.iter().enumerate().filter(|&(index, _)| probe(index)).map(|(_, &backend)| backend);
        DISCREET.into_iter().chain(promising).find_map(|backend| Device::through(backend, fill.clone()))
    }

    fn through(backend: Backend, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Device> {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let mut builder = DeviceBuilder::playback().f32();
        builder.context(&context).playback_channels(1).sample_rate(SampleRate::Sr48000);
        let asked = Arc::new(AtomicBool::new(false));
        let asking = Arc::clone(&asked);
        let inner = builder.period_size_millis(PERIOD_MILLISECONDS).with_callback(move |_, output| {
            asking.store(true, Ordering::Relaxed);
            fill(output);
        });
        Some(Device { inner: inner.ok()?, asked, last_seen_well: Instant::now() })
    }

    pub fn running(&self) -> bool {
        self.inner.is_started()
    }

    /// Starts or stops it, and says whether it is still there. One that is lost never comes back: it refuses to
    /// start, or, if its server has gone, seems to run and asks for nothing.
    pub fn run(&mut self, wanted: bool) -> bool {
        if self.asked.swap(false, Ordering::Relaxed) || !self.running() {
            self.last_seen_well = Instant::now();
        }
        match (self.running(), wanted) {
            (false, true) => self.inner.device_start().is_ok(),
            (true, false) => self.inner.device_stop().is_ok(),
            _ => self.last_seen_well.elapsed() < LONGEST_GAP,
        }
    }
}

impl Drop for Device {
    /// miniaudio would wait for ever for a running device whose server has gone. Stopping wakes it.
    fn drop(&mut self) {
        self.run(false);
    }
}

fn probe(index: usize) -> bool {
    let status = std::env::current_exe().and_then(|program| {
        let mut copy = Command::new(program);
        copy.env(PROBE, index.to_string()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()
    });
    status.is_ok_and(|status| status.success())
}

/// If this process was started to try a backend, tries it and exits.
pub fn answer_probe() {
    if let Ok(index) = std::env::var(PROBE) {
        let backend = index.parse().ok().and_then(|index: usize| TALKATIVE.get(index));
        let works = backend.and_then(|&backend| Device::through(backend, |_| {})).is_some();
        std::process::exit(i32::from(!works));
    }
}
