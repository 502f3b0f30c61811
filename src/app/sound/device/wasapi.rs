//! Sound output on Windows, where `maudio` does not compile with MinGW. Nothing else knows of `cpal`.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Stream, StreamConfig};

use crate::mods::assets::RATE;

pub struct Output {
    stream: Stream,
    running: bool,
}

impl Output {
    /// Windows converts the rate and the channels to the device's own.
    pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Output> {
        let config = StreamConfig { channels: 1, sample_rate: RATE, buffer_size: BufferSize::Default };
        let device = cpal::default_host().default_output_device()?;
        // A stream that fails asks for no more samples, which is how it is noticed.
        let stream = device.build_output_stream(config, move |output: &mut [f32], _: &_| fill(output), drop, None);
        Some(Output { stream: stream.ok()?, running: false })
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Says whether it did as it was told.
    pub fn set_running(&mut self, running: bool) -> bool {
        self.running = running;
        if running { self.stream.play().is_ok() } else { self.stream.pause().is_ok() }
    }
}
