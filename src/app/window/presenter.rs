//! Presenting: copies a finished [`Surface`] into the window, scaled to fit.
//!
//! The game is always drawn on the CPU, so a presenter only scales and shows it. There are two. `gpu`
//! scales on a hardware GPU. The software presenter scales with `scaler` and passes the result to softbuffer. The GPU
//! is used where there is one, unless `PILLBOX_PRESENTER` says otherwise. If it fails later, the shell switches to
//! software for the rest of the run.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::gpu::Gpu;
use super::scaler;
use super::viewport::Viewport;
use crate::render::Surface;

pub type PresentResult<T> = Result<T, Box<dyn Error>>;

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
    /// The caller ensures that the window's size is not zero.
    fn present(&mut self, surface: &Surface, viewport: Viewport) -> PresentResult<()>;

    /// Returns true if the software presenter may still work after this one has failed.
    fn uses_gpu(&self) -> bool {
        false
    }
}

pub fn open(
    event_loop: &ActiveEventLoop,
    window: &Arc<Window>,
    presenter_kind: PresenterKind,
) -> PresentResult<Box<dyn Presenter>> {
    let gpu = match presenter_kind {
        PresenterKind::Pixels => Some(Gpu::new(event_loop, window)?),
        PresenterKind::Automatic if Gpu::may_exist() => Gpu::new(event_loop, window).ok().filter(Gpu::is_hardware),
        _ => None,
    };
    if let Some(gpu) = gpu {
        return Ok(Box::new(gpu));
    }
    let context = softbuffer::Context::new(window.clone())?;
    Ok(Box::new(SoftwarePresenter(softbuffer::Surface::new(&context, window.clone())?)))
}

struct SoftwarePresenter(softbuffer::Surface<Arc<Window>, Arc<Window>>);

impl Presenter for SoftwarePresenter {
    fn present(&mut self, surface: &Surface, viewport: Viewport) -> PresentResult<()> {
        let size = viewport.window;
        let window = self.0.window().clone();
        self.0.resize(NonZeroU32::try_from(size.width)?, NonZeroU32::try_from(size.height)?)?;
        let mut buffer = self.0.buffer_mut()?;
        scaler::paint(viewport, surface.pixels(), &mut buffer);
        window.pre_present_notify();
        Ok(buffer.present()?)
    }
}
