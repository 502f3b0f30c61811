//! Sound output on Windows, where `maudio` does not compile with MinGW. No other file uses `cpal`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Stream, StreamConfig};

use crate::mods::assets::RATE;

/// A stream to the device that was the default when it was opened.
struct Connection {
    stream: Stream,
    /// cpal has reported that the stream failed, or that another device is now the default.
    lost: Arc<AtomicBool>,
}

impl Connection {
    /// Windows converts the rate and the channels to the device's own.
    fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Connection> {
        let config = StreamConfig { channels: 1, sample_rate: RATE, buffer_size: BufferSize::Default };
        let device = cpal::default_host().default_output_device()?;
        let lost = Arc::new(AtomicBool::new(false));
        let lost_in_callback = Arc::clone(&lost);
        let on_error = move |error: cpal::Error| {
            // The stream still works after these errors.
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged) {
                lost_in_callback.store(true, Ordering::Relaxed);
            }
        };
        let stream = device.build_output_stream(config, move |output: &mut [f32], _: &_| fill(output), on_error, None);
        Some(Connection { stream: stream.ok()?, lost })
    }

    fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}

pub struct WasapiOutput {
    connection: Connection,
    reconnect: Box<dyn Fn() -> Option<Connection> + Send>,
    running: bool,
}

impl WasapiOutput {
    pub fn open(fill: impl FnMut(&mut [f32]) + Clone + Send + 'static) -> Option<WasapiOutput> {
        let connection = Connection::open(fill.clone())?;
        Some(WasapiOutput { connection, reconnect: Box::new(move || Connection::open(fill.clone())), running: false })
    }

    /// Returns false for a lost stream, though cpal may still play to the old device. Starting again replaces the
    /// stream.
    pub fn is_running(&self) -> bool {
        self.running && !self.connection.is_lost()
    }

    /// Returns true on success.
    pub fn set_running(&mut self, running: bool) -> bool {
        if running && self.connection.is_lost() {
            let Some(connection) = (self.reconnect)() else { return false };
            self.connection = connection;
        }
        self.running = running;
        let stream = &self.connection.stream;
        if running { stream.play().is_ok() } else { stream.pause().is_ok() }
    }
}
