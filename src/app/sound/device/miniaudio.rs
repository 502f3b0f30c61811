//! Sound output through miniaudio, which finds its libraries as it runs. Nothing else knows of `maudio`.

use std::process::{Command, Stdio};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

/// Set for the copy of this program that tries a backend, to its index in `TALKATIVE`.
const PROBE: &str = "PILLBOX_SOUND_PROBE";
const PERIOD_MILLISECONDS: u32 = 10;

/// The backends that fail without a word. miniaudio's own list ends in one that pretends to play.
const DISCREET: [Backend; 4] = [Backend::CoreAudio, Backend::Sndio, Backend::PulseAudio, Backend::Oss];
/// These write dozens of lines to stderr when they fail. Redirecting it would lose scripts' lines too, so each is
/// first tried in a process of its own.
const TALKATIVE: &[Backend] = if cfg!(target_os = "linux") { &[Backend::Alsa, Backend::Jack] } else { &[] };

pub struct Output(Device<f32>);

impl Output {
    pub fn open(fill: impl FnMut(&mut [f32]) + Clone + Send + 'static) -> Option<Output> {
        let promising = TALKATIVE.iter().enumerate().filter(|&(index, _)| probe(index)).map(|(_, &backend)| backend);
        DISCREET.into_iter().chain(promising).find_map(|backend| Output::through(backend, fill.clone()))
    }

    fn through(backend: Backend, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Output> {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let mut builder = DeviceBuilder::playback().f32();
        builder.context(&context).playback_channels(1).sample_rate(SampleRate::Sr48000);
        builder.period_size_millis(PERIOD_MILLISECONDS).with_callback(move |_, output| fill(output)).ok().map(Output)
    }

    pub fn is_running(&self) -> bool {
        self.0.is_started()
    }

    /// Says whether it did as it was told.
    pub fn set_running(&mut self, running: bool) -> bool {
        if running { self.0.device_start().is_ok() } else { self.0.device_stop().is_ok() }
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
        let works = backend.and_then(|&backend| Output::through(backend, |_| {})).is_some();
        std::process::exit(i32::from(!works));
    }
}
