//! Sound output through miniaudio, which loads its libraries at run time. No other file uses `maudio`.

use std::process::{Command, Stdio};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

/// Set for the copy of this program that tries a backend, to its index in `NOISY_BACKENDS`.
const PROBE: &str = "PILLBOX_SOUND_PROBE";
const PERIOD_MILLISECONDS: u32 = 10;

/// The backends that print nothing when they fail. miniaudio's own list is not used, because it ends with a backend
/// that only pretends to play.
const QUIET_BACKENDS: [Backend; 4] = [Backend::CoreAudio, Backend::Sndio, Backend::PulseAudio, Backend::Oss];
/// These write dozens of lines to stderr when they fail. Redirecting it would lose scripts' lines too, so each is
/// first tried in a process of its own.
const NOISY_BACKENDS: &[Backend] = if cfg!(target_os = "linux") { &[Backend::Alsa, Backend::Jack] } else { &[] };

pub struct MiniaudioOutput(Device<f32>);

impl MiniaudioOutput {
    pub fn open(fill: impl FnMut(&mut [f32]) + Clone + Send + 'static) -> Option<MiniaudioOutput> {
        let working = NOISY_BACKENDS.iter().enumerate().filter(|&(index, _)| probe(index)).map(|(_, &backend)| backend);
        QUIET_BACKENDS
            .into_iter()
            .chain(working)
            .find_map(|backend| MiniaudioOutput::open_backend(backend, fill.clone()))
    }

    fn open_backend(backend: Backend, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<MiniaudioOutput> {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let mut builder = DeviceBuilder::playback().f32();
        builder.context(&context).playback_channels(1).sample_rate(SampleRate::Sr48000);
        builder
            .period_size_millis(PERIOD_MILLISECONDS)
            .with_callback(move |_, output| fill(output))
            .ok()
            .map(MiniaudioOutput)
    }

    pub fn is_running(&self) -> bool {
        self.0.is_started()
    }

    /// Returns true on success.
    pub fn set_running(&mut self, running: bool) -> bool {
        if running { self.0.device_start().is_ok() } else { self.0.device_stop().is_ok() }
    }
}

fn probe(index: usize) -> bool {
    let status = std::env::current_exe().and_then(|program| {
        let mut child = Command::new(program);
        child.env(PROBE, index.to_string()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()
    });
    status.is_ok_and(|status| status.success())
}

/// If this process was started to try a backend, tries it and exits.
pub fn answer_probe() {
    if let Ok(index) = std::env::var(PROBE) {
        let backend = index.parse().ok().and_then(|index: usize| NOISY_BACKENDS.get(index));
        let works = backend.and_then(|&backend| MiniaudioOutput::open_backend(backend, |_| {})).is_some();
        std::process::exit(i32::from(!works));
    }
}
