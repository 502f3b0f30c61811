//! Chooses the window's opening size and position, and saves the size for the next run.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::InnerSizeWriter;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use crate::app::warn;
use crate::render::{HEIGHT, WIDTH};
use crate::store::WindowSize;

const PICTURE: LogicalSize<f64> = LogicalSize::new(WIDTH as f64, HEIGHT as f64);
const SHARE_OF_MONITOR: f64 = 0.85;
/// A desktop reports a new size and its cause, such as maximising, in either order and within this time.
const SETTLING_TIME: Duration = Duration::from_millis(500);

pub struct Sizing {
    home: Option<PathBuf>,
    saved: Option<WindowSize>,
    opened: Instant,
    /// The latest size and when it arrived, until it is known whether the player chose it.
    unsettled: Option<(PhysicalSize<u32>, Instant)>,
    /// The last size that was neither maximised nor fullscreen.
    normal_size: Option<WindowSize>,
}

impl Sizing {
    pub fn new(home: Option<&Path>) -> Sizing {
        let saved = home.and_then(WindowSize::load);
        Sizing { home: home.map(Path::to_owned), saved, opened: Instant::now(), unsettled: None, normal_size: None }
    }

    /// Sets the opening size and position. The size is logical, since Wayland reports a window's scale factor only once
    /// the window is open.
    pub fn place(&mut self, attributes: WindowAttributes, monitor: Option<MonitorHandle>) -> WindowAttributes {
        self.opened = Instant::now();
        let Some(monitor) = monitor.filter(has_size) else {
            return attributes.with_inner_size(opening_size(LogicalSize::new(1920.0, 1080.0), self.saved));
        };
        let room = monitor.size();
        let corner = monitor.position();
        let scale = monitor.scale_factor();
        let size = opening_size(room.to_logical(scale), self.saved);
        let PhysicalSize { width, height } = size.to_physical(scale);
        let margin = |room: u32, taken: u32| (room.saturating_sub(taken) / 2) as i32;
        let corner =
            PhysicalPosition::new(corner.x + margin(room.width, width), corner.y + margin(room.height, height));
        attributes.with_inner_size(size).with_position(corner)
    }

    /// On Wayland a monitor's scale factor is rounded up, and only the new window learns the true one.
    pub fn rescaled(&self, window: &Window, scale: f64, mut writer: InnerSizeWriter) {
        let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
        let rounded = monitor.filter(|monitor| has_size(monitor) && monitor.scale_factor() != scale);
        if let Some(monitor) = rounded
            && self.opened.elapsed() < 2 * SETTLING_TIME
            && is_normal(window)
        {
            let size = opening_size(monitor.size().to_logical(scale), self.saved);
            let _ = writer.request_inner_size(size.to_physical(scale));
        }
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.unsettled = Some((size, Instant::now()));
    }

    pub fn poll(&mut self, window: &Window) {
        if self.unsettled.is_some_and(|(_, since)| since.elapsed() >= SETTLING_TIME) {
            self.settle(window);
        }
    }

    pub fn settle(&mut self, window: &Window) {
        let Some((size, _)) = self.unsettled.take() else { return };
        // On X11, winit does not know of a fullscreen that the window manager began.
        let covers_monitor = window.available_monitors().any(|monitor| monitor.size() == size);
        if size.width > 0 && size.height > 0 && is_normal(window) && !covers_monitor {
            let LogicalSize { width, height } = size.to_logical(window.scale_factor());
            self.normal_size = Some(WindowSize { width, height });
        }
    }

    pub fn save(&self) {
        if self.normal_size != self.saved
            && let Some(size) = self.normal_size
            && let Some(home) = &self.home
        {
            size.save(home, &|message| warn(format_args!("pillbox: {message}")));
        }
    }
}

fn has_size(monitor: &MonitorHandle) -> bool {
    monitor.size().width > 0 && monitor.size().height > 0
}

fn is_normal(window: &Window) -> bool {
    !window.is_maximized() && window.fullscreen().is_none()
}

pub(super) fn opening_size(monitor: LogicalSize<f64>, saved: Option<WindowSize>) -> LogicalSize<u32> {
    let scale = SHARE_OF_MONITOR * (monitor.width / PICTURE.width).min(monitor.height / PICTURE.height);
    let (width, height) = match saved {
        Some(size) => (size.width.into(), size.height.into()),
        None => (PICTURE.width * scale, PICTURE.height * scale),
    };
    // Anything under half the picture could be neither read nor easily found.
    LogicalSize::new(
        width.max(PICTURE.width / 2.0).min(monitor.width),
        height.max(PICTURE.height / 2.0).min(monitor.height),
    )
    .cast()
}
