//! Presents through the GPU, with the `pixels` crate.
//!
//! The GPU can fail in four ways: a returned error, a panic inside wgpu, an error callback on any thread, and a frame
//! that never ends. This file turns each of them into an error from `present`, so that the shell can switch to
//! software. A watchdog thread handles the last case by destroying the device.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use pixels::wgpu::{Device, DeviceType, PresentMode};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::display::{self, catch_panic};
use super::presenter::{PresentResult, Presenter};
use super::viewport::Viewport;
use crate::render::Surface;

/// Mailbox neither tears nor waits. Where it is missing, pixels waits for the monitor instead. Metal always lacks it,
/// and would then queue two frames.
const PRESENT_MODE: PresentMode =
    if cfg!(target_vendor = "apple") { PresentMode::AutoNoVsync } else { PresentMode::Mailbox };
/// wgpu itself waits up to a second for a hidden window.
const LONGEST_FRAME: Duration = Duration::from_secs(3);

/// The first error, which wgpu may report on any thread.
type FirstError = Arc<OnceLock<String>>;

pub struct Gpu {
    pixels: Pixels<'static>,
    /// The watchdog has only a weak reference, since the device must be dropped before the display is.
    _device: Arc<Device>,
    /// The viewport that `pixels` is set up for.
    viewport: Option<Viewport>,
    window: Arc<Window>,
    /// On X11, pixels retries without end if its window's size changes during a frame. So there it draws in a pane
    /// that covers the window, and whose size changes only between frames.
    pane: Option<Arc<Window>>,
    first_error: FirstError,
    /// Receives one message when a frame begins, and one when it ends.
    watchdog: Sender<()>,
}

impl Gpu {
    /// Returns false if there is certainly no GPU. Listing the adapters would load the software driver, which is slow
    /// and large, so on Linux this looks at the device files instead.
    pub fn may_exist() -> bool {
        let mut devices = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
        !cfg!(target_os = "linux")
            || devices.any(|device| device.file_name().to_string_lossy().starts_with("render"))
            || ["/dev/nvidiactl", "/dev/dxg"].iter().any(|device| std::path::Path::new(device).exists())
    }

    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> PresentResult<Gpu> {
        let pane = display::open_pane(event_loop, window)?;
        let target = pane.as_ref().unwrap_or(window);
        let size = target.inner_size();
        let texture = SurfaceTexture::new(size.width.max(1), size.height.max(1), target.clone());
        // `render` gives the buffer the picture's size.
        let builder = PixelsBuilder::new(1, 1, texture).present_mode(PRESENT_MODE);
        let pixels = catch_panic(|| builder.build())??;

        let device = Arc::new(pixels.device().clone());
        let first_error = FirstError::default();
        let on_error = first_error.clone();
        let on_loss = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, reason| drop(on_loss.set(format!("the device was lost: {reason}"))));
        let watchdog = start_watchdog(Arc::downgrade(&device), first_error.clone())?;
        Ok(Gpu { pixels, _device: device, viewport: None, window: window.clone(), pane, first_error, watchdog })
    }

    pub fn is_hardware(&self) -> bool {
        self.pixels.adapter().get_info().device_type != DeviceType::Cpu
    }

    fn render(&mut self, surface: &Surface, viewport: Viewport) -> PresentResult<()> {
        let before = self.viewport.replace(viewport);
        if before.map(|before| before.picture) != Some(viewport.picture) {
            self.pixels.resize_buffer(viewport.picture.0 as u32, viewport.picture.1 as u32)?;
        }
        if before != Some(viewport) {
            let resize =
                |pane: &Arc<Window>| pane.request_inner_size(viewport.window).unwrap_or_else(|| pane.inner_size());
            let size = self.pane.as_ref().map_or(viewport.window, resize);
            let scaling = if viewport.whole_scale().is_some() { ScalingMode::PixelPerfect } else { ScalingMode::Fill };
            self.pixels.set_scaling_mode(scaling);
            self.pixels.resize_surface(size.width, size.height)?;
        }
        surface.write_rgba(self.pixels.frame_mut());
        Ok(self.pixels.render_with(|encoder, target, context| {
            context.scaling_renderer.render(encoder, target);
            // This call must come last: after it, Wayland asks for no other frame until one is shown.
            self.window.pre_present_notify();
            Ok(())
        })?)
    }
}

impl Presenter for Gpu {
    fn present(&mut self, surface: &Surface, viewport: Viewport) -> PresentResult<()> {
        self.watchdog.send(())?;
        let rendered = catch_panic(|| self.render(surface, viewport));
        let _ = self.watchdog.send(());
        match self.first_error.get() {
            Some(first_error) => Err(first_error.as_str().into()),
            None => rendered?,
        }
    }

    fn uses_gpu(&self) -> bool {
        true
    }
}

/// Starts the watchdog. pixels retries a lost surface until it gets an error, and a destroyed device gives one.
fn start_watchdog(device: Weak<Device>, first_error: FirstError) -> std::io::Result<Sender<()>> {
    let (watchdog, frame_edges) = mpsc::channel();
    thread::Builder::new().name("gpu watchdog".into()).spawn(move || {
        while frame_edges.recv().is_ok() {
            if frame_edges.recv_timeout(LONGEST_FRAME) == Err(RecvTimeoutError::Timeout) {
                let _ = first_error.set("a frame never ended".into());
                if let Some(device) = device.upgrade() {
                    device.destroy();
                }
            }
        }
    })?;
    Ok(watchdog)
}
