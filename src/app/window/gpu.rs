//! Presents through the GPU, and turns each way in which that fails into an error.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use pixels::wgpu::{Device, DeviceType, PresentMode};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::display::{self, catch_panic};
use super::presenter::{Outcome, Presenter};
use super::viewport::Viewport;
use crate::render::{HEIGHT, Surface, WIDTH};

/// Mailbox neither tears nor waits, and where it is missing pixels waits for the monitor. Metal always lacks it, and
/// would queue two frames.
const PRESENT_MODE: PresentMode =
    if cfg!(target_vendor = "apple") { PresentMode::AutoNoVsync } else { PresentMode::Mailbox };
/// wgpu itself waits up to a second for a hidden window.
const LONGEST_FRAME: Duration = Duration::from_secs(3);

/// The first thing that went wrong, which wgpu may tell on any thread.
type Failure = Arc<OnceLock<String>>;

pub struct Gpu {
    pixels: Pixels<'static>,
    /// The watchdog only borrows this, since the device has to go before the display does.
    _device: Arc<Device>,
    /// What `pixels` is set up for.
    fitted: Option<Viewport>,
    window: Arc<Window>,
    /// On X11, pixels retries without end if its window's size changes during a frame. So there it draws in a pane
    /// that covers the window, and whose size changes only between frames.
    pane: Option<Arc<Window>>,
    failure: Failure,
    /// Is told when a frame begins and when it ends.
    watchdog: Sender<()>,
}

impl Gpu {
    /// Merely listing the adapters loads the software driver, which is slow and large. Linux's device files tell sooner.
    pub fn may_exist() -> bool {
        let mut devices = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
        !cfg!(target_os = "linux")
            || devices.any(|device| device.file_name().to_string_lossy().starts_with("render"))
            || ["/dev/nvidiactl", "/dev/dxg"].iter().any(|device| std::path::Path::new(device).exists())
    }

    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Outcome<Gpu> {
        let pane = display::open_pane(event_loop, window)?;
        let target = pane.as_ref().unwrap_or(window);
        let size = target.inner_size();
        let texture = SurfaceTexture::new(size.width.max(1), size.height.max(1), target.clone());
        let builder = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, texture).present_mode(PRESENT_MODE);
        let pixels = catch_panic(|| builder.build())??;

        let (device, failure) = (Arc::new(pixels.device().clone()), Failure::default());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, why| drop(on_loss.set(format!("the device was lost: {why}"))));
        let watchdog = watch(Arc::downgrade(&device), failure.clone())?;
        Ok(Gpu { pixels, _device: device, fitted: None, window: window.clone(), pane, failure, watchdog })
    }

    pub fn is_hardware(&self) -> bool {
        self.pixels.adapter().get_info().device_type != DeviceType::Cpu
    }

    fn render(&mut self, viewport: Viewport) -> Outcome<()> {
        if self.fitted.replace(viewport) != Some(viewport) {
            let resize =
                |pane: &Arc<Window>| pane.request_inner_size(viewport.window).unwrap_or_else(|| pane.inner_size());
            let size = self.pane.as_ref().map_or(viewport.window, resize);
            self.pixels
                .set_scaling_mode(viewport.whole_scale().map_or(ScalingMode::Fill, |_| ScalingMode::PixelPerfect));
            self.pixels.resize_surface(size.width, size.height)?;
        }
        Ok(self.pixels.render_with(|encoder, target, context| {
            context.scaling_renderer.render(encoder, target);
            // Not sooner: after this, Wayland asks for no other frame until one is shown.
            self.window.pre_present_notify();
            Ok(())
        })?)
    }
}

impl Presenter for Gpu {
    fn present(&mut self, surface: &Surface, viewport: Viewport) -> Outcome<()> {
        surface.write_rgba(self.pixels.frame_mut());
        self.watchdog.send(())?;
        let rendered = catch_panic(|| self.render(viewport));
        let _ = self.watchdog.send(());
        match self.failure.get() {
            Some(failure) => Err(failure.as_str().into()),
            None => rendered?,
        }
    }

    fn uses_gpu(&self) -> bool {
        true
    }
}

/// pixels asks for a lost surface again and again. Only an error stops it, and a destroyed device gives one.
fn watch(device: Weak<Device>, failure: Failure) -> std::io::Result<Sender<()>> {
    let (watchdog, marks) = mpsc::channel();
    thread::Builder::new().name("gpu watchdog".into()).spawn(move || {
        while marks.recv().is_ok() {
            if marks.recv_timeout(LONGEST_FRAME) == Err(RecvTimeoutError::Timeout) {
                let _ = failure.set("a frame never ended".into());
                if let Some(device) = device.upgrade() {
                    device.destroy();
                }
            }
        }
    })?;
    Ok(watchdog)
}
