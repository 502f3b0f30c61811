//! Puts a surface in the window: through the GPU where there is one, and else by copying.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::gpu::Gpu;
use super::scaler;
use super::viewport::Viewport;
use crate::render::Surface;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresenterKind {
    Automatic,
    Pixels,
    Softbuffer,
}

impl PresenterKind {
    pub fn from_environment() -> Result<PresenterKind, String> {
        match std::env::var_os("PILLBOX_PRESENTER").unwrap_or_default().to_string_lossy().as_ref() {
            "" => Ok(PresenterKind::Automatic),
            "pixels" => Ok(PresenterKind::Pixels),
            "softbuffer" => Ok(PresenterKind::Softbuffer),
            other => Err(format!("PILLBOX_PRESENTER must be pixels or softbuffer, not {other:?}")),
        }
    }
}

pub trait Presenter {
    /// The window's size is not zero.
    fn present(&mut self, surface: &Surface, viewport: Viewport) -> Outcome<()>;

    /// Whether it is worth going on without the GPU when this fails.
    fn uses_gpu(&self) -> bool {
        false
    }
}

pub fn open(
    event_loop: &ActiveEventLoop,
    window: &Arc<Window>,
    presenter_kind: PresenterKind,
) -> Outcome<Box<dyn Presenter>> {
    let gpu = match presenter_kind {
        PresenterKind::Pixels => Some(Gpu::new(event_loop, window)?),
        PresenterKind::Automatic if Gpu::may_exist() => Gpu::new(event_loop, window).ok().filter(Gpu::is_hardware),
        _ => None,
    };
    Ok(match gpu {
        Some(gpu) => Box::new(gpu),
        None => {
            Box::new(Software(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?))
        }
    })
}

struct Software(softbuffer::Surface<Arc<Window>, Arc<Window>>);

impl Presenter for Software {
    fn present(&mut self, surface: &Surface, viewport: Viewport) -> Outcome<()> {
        let (size, window) = (viewport.window, self.0.window().clone());
        self.0.resize(NonZeroU32::try_from(size.width)?, NonZeroU32::try_from(size.height)?)?;
        let mut buffer = self.0.buffer_mut()?;
        scaler::paint(viewport, surface.pixels(), &mut buffer);
        window.pre_present_notify();
        Ok(buffer.present()?)
    }
}
