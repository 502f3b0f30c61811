//! Puts a surface in the window: through the GPU where there is one, and else by copying.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::wgpu::{DeviceType, PresentMode};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::display;
use super::viewport::Viewport;
use crate::render::{HEIGHT, Surface, WIDTH};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Automatic,
    Pixels,
    Softbuffer,
}

impl Choice {
    pub fn from_environment() -> Result<Choice, String> {
        match std::env::var_os("PILLBOX_PRESENTER").unwrap_or_default().to_string_lossy().as_ref() {
            "" => Ok(Choice::Automatic),
            "pixels" => Ok(Choice::Pixels),
            "softbuffer" => Ok(Choice::Softbuffer),
            other => Err(format!("PILLBOX_PRESENTER must be pixels or softbuffer, not {other:?}")),
        }
    }
}

pub trait Presenter {
    /// `size` is not zero.
    fn present(&mut self, surface: &Surface, size: PhysicalSize<u32>) -> Outcome<()>;
}

pub fn open(event_loop: &ActiveEventLoop, window: &Arc<Window>, choice: Choice) -> Outcome<Box<dyn Presenter>> {
    let gpu = match choice {
        Choice::Pixels => Some(Gpu::new(event_loop, window)?),
        Choice::Automatic if may_have_gpu() => Gpu::new(event_loop, window).ok().filter(Gpu::is_hardware),
        _ => None,
    };
    Ok(match gpu {
        Some(gpu) => Box::new(gpu),
        None => {
            Box::new(Software(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?))
        }
    })
}

/// Merely listing the adapters loads the software driver, which is slow and large. Linux's device files tell sooner.
fn may_have_gpu() -> bool {
    let mut devices = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    !cfg!(target_os = "linux")
        || devices.any(|device| device.file_name().to_string_lossy().starts_with("render"))
        || ["/dev/nvidiactl", "/dev/dxg"].iter().any(|device| std::path::Path::new(device).exists())
}

struct Gpu {
    pixels: Pixels<'static>,
    /// The size that `pixels` is set up for.
    fitted: Option<PhysicalSize<u32>>,
    /// On X11, pixels retries without end if its window's size changes during a frame. So there it draws in a pane
    /// that covers the window, and whose size changes only between frames.
    pane: Option<Arc<Window>>,
}

impl Gpu {
    fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Outcome<Gpu> {
        let pane = display::open_pane(event_loop, window)?;
        let window = pane.as_ref().unwrap_or(window);
        let size = window.inner_size();
        let texture = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        // Mailbox neither tears nor waits. Where it is missing, pixels waits for the monitor.
        let pixels =
            PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, texture).present_mode(PresentMode::Mailbox).build()?;
        Ok(Gpu { pixels, fitted: None, pane })
    }

    fn is_hardware(&self) -> bool {
        self.pixels.adapter().get_info().device_type != DeviceType::Cpu
    }
}

impl Presenter for Gpu {
    fn present(&mut self, surface: &Surface, size: PhysicalSize<u32>) -> Outcome<()> {
        if self.fitted.replace(size) != Some(size) {
            let size = self
                .pane
                .as_ref()
                .map_or(size, |pane| pane.request_inner_size(size).unwrap_or_else(|| pane.inner_size()));
            let shrunk = Viewport::new(size.width, size.height).is_shrunk();
            self.pixels.set_scaling_mode(if shrunk { ScalingMode::Fill } else { ScalingMode::PixelPerfect });
            self.pixels.resize_surface(size.width, size.height)?;
        }
        surface.write_rgba(self.pixels.frame_mut());
        Ok(self.pixels.render()?)
    }
}

struct Software(softbuffer::Surface<Arc<Window>, Arc<Window>>);

impl Presenter for Software {
    fn present(&mut self, surface: &Surface, size: PhysicalSize<u32>) -> Outcome<()> {
        self.0.resize(NonZeroU32::try_from(size.width)?, NonZeroU32::try_from(size.height)?)?;
        let mut buffer = self.0.buffer_mut()?;
        Viewport::new(size.width, size.height).paint(surface.pixels(), &mut buffer);
        Ok(buffer.present()?)
    }
}
