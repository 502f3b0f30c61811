//! The desktop shell around the screens: it passes on the window's events, keeps time, and shows what the screens draw.
//!
//! winit calls `window_event` for each event and then `about_to_wait`. That runs the game frames that are due, asks for
//! a redraw if anything changed, and sleeps until the next frame or poll. A window in which nothing moves runs no
//! frames.

mod clipboard;
mod display;
#[cfg(any(feature = "gilrs", not(target_os = "linux")))]
mod gamepads;
mod gpu;
mod keyboard;
mod keyboard_layouts;
mod pointer;
mod presenter;
mod scaler;
mod sizing;
#[cfg(test)]
mod tests;
mod viewport;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::clock::{Clock, POLL_INTERVAL};
use super::input::{InputEvent, PadReport, Pads, Touch, TouchPhase};
use super::navigator::Navigator;
use super::own_game::GameIdentity;
use super::sound::Speaker;
use super::{signals, warn};
use crate::mods::Library;
use crate::render::{DisplaySize, Surface};
use clipboard::{Clipboard, ClipboardReply};
use keyboard::Keyboard;
use pointer::Pointer;
pub use presenter::PresenterKind;
use presenter::{PresentResult, Presenter};
use sizing::Sizing;
use viewport::Viewport;

/// How long a screen may work before it must return. Two such waits and a redraw still fit in a tenth of a second.
const TIME_BUDGET: Duration = Duration::from_millis(35);
/// How far a touchpad scrolls for one row of a menu.
const PIXELS_PER_ROW: f64 = 32.0;

pub fn show(mut navigator: Navigator, library: &Library, presenter_kind: PresenterKind) -> Result<(), String> {
    navigator.set_time_budget(TIME_BUDGET);
    let event_loop = display::connect()?;
    signals::listen();
    let mut shell = WindowShell {
        navigator,
        keyboard: Keyboard::default(),
        clipboard: Clipboard::default(),
        pads: Pads::default(),
        reports: pad_reports(&event_loop),
        fullscreen: false,
        presenter_kind,
        presenter: None,
        speaker: Speaker::open(),
        window: None,
        surface: Surface::new(),
        size: PhysicalSize::default(),
        sizing: Sizing::new(library.home()),
        own_game: library.own_game().map(GameIdentity::of),
        clock: Clock::default(),
        next_poll: Instant::now(),
        focus: Focus::NeverGiven,
        occluded: false,
        pointer: Pointer::default(),
        uses_fingers: false,
        started: Instant::now(),
        scrolled: 0.0,
        needs_redraw: true,
        failure: None,
    };
    event_loop.run_app(&mut shell).map_err(|error| format!("the window failed: {error}"))?;
    shell.failure.map_or(Ok(()), Err)
}

/// Each report wakes the event loop, so that nothing has to poll.
#[cfg(any(feature = "gilrs", not(target_os = "linux")))]
fn pad_reports(event_loop: &EventLoop<()>) -> Receiver<(usize, PadReport)> {
    let (sender, reports) = mpsc::channel();
    let waker = event_loop.create_proxy();
    gamepads::listen(move |device, report| sender.send((device, report)).is_ok() && waker.send_event(()).is_ok());
    reports
}

#[cfg(not(any(feature = "gilrs", not(target_os = "linux"))))]
fn pad_reports(_: &EventLoop<()>) -> Receiver<(usize, PadReport)> {
    mpsc::channel().1
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// The window has not had the focus yet. It still plays, because some desktops never give it the focus.
    NeverGiven,
    Held,
    Lost,
}

struct WindowShell {
    navigator: Navigator,
    keyboard: Keyboard,
    clipboard: Clipboard,
    pads: Pads,
    reports: Receiver<(usize, PadReport)>,
    /// Whether the window was last asked to be fullscreen.
    fullscreen: bool,
    presenter_kind: PresenterKind,
    presenter: Option<Box<dyn Presenter>>,
    speaker: Speaker,
    window: Option<Arc<Window>>,
    surface: Surface,
    size: PhysicalSize<u32>,
    sizing: Sizing,
    own_game: Option<GameIdentity>,
    clock: Clock,
    next_poll: Instant,
    focus: Focus,
    occluded: bool,
    pointer: Pointer,
    /// A finger was used more recently than a key or a mouse button.
    uses_fingers: bool,
    /// What the times of touches count from.
    started: Instant,
    /// Rows scrolled and not yet passed on.
    scrolled: f64,
    /// True if something has happened since the last redraw was requested.
    needs_redraw: bool,
    failure: Option<String>,
}

impl WindowShell {
    fn is_hidden(&self) -> bool {
        self.occluded || self.size.width == 0 || self.size.height == 0
    }

    /// Returns true if the window is visible and has not lost the focus.
    fn is_active(&self) -> bool {
        !self.is_hidden() && self.focus != Focus::Lost
    }

    fn pixel_pointed_at(&self) -> Option<(i32, i32)> {
        let PhysicalPosition { x, y } = self.pointer.position?;
        self.viewport(self.size).pixel_at(x, y)
    }

    /// Where the picture that was last drawn lies in a window of this size.
    fn viewport(&self, size: PhysicalSize<u32>) -> Viewport {
        Viewport::new(size, self.surface.format(), self.navigator.settings().whole_multiples)
    }

    fn scale_factor(&self) -> f64 {
        self.window.as_ref().map_or(1.0, |window| window.scale_factor())
    }

    fn report_display(&mut self, size: PhysicalSize<u32>) {
        let size = size.to_logical(self.scale_factor());
        self.navigator.set_display(DisplaySize { width: size.width, height: size.height, touch: self.uses_fingers });
    }

    fn touch(&mut self, touch: winit::event::Touch) {
        let phase = match touch.phase {
            winit::event::TouchPhase::Started => TouchPhase::Down,
            winit::event::TouchPhase::Moved => TouchPhase::Move,
            winit::event::TouchPhase::Ended => TouchPhase::Up,
            winit::event::TouchPhase::Cancelled => TouchPhase::Cancel,
        };
        let pixel = self.viewport(self.size).pixel_at(touch.location.x, touch.location.y);
        let place = touch.location.to_logical(self.scale_factor());
        let time = self.started.elapsed();
        self.navigator.touch(Touch {
            id: touch.id,
            phase,
            x: place.x,
            y: place.y,
            pixel: pixel.unwrap_or((-1, -1)),
            time,
        });
        // The picture changes its format only now, so that nothing moves away under the first finger.
        self.uses_fingers |= phase == TouchPhase::Up;
    }

    /// Records what the event says about the window, and returns the event for the screens, if any.
    fn translate(&mut self, event: WindowEvent) -> Option<InputEvent> {
        let was_active = self.is_active();
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                let origin = self.window.as_ref().and_then(|window| window.inner_position().ok()).unwrap_or_default();
                let moved = self.pointer.report(position, origin);
                // X11 also moves the pointer with a finger.
                return (moved && !self.uses_fingers).then(|| InputEvent::Point(self.pixel_pointed_at()));
            }
            WindowEvent::CursorLeft { .. } => {
                self.pointer.leave_window();
                return Some(InputEvent::Point(None));
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                return self.pixel_pointed_at().map(|(x, y)| InputEvent::Click(x, y));
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Right, .. } => {
                return self.pixel_pointed_at().map(|(x, y)| InputEvent::RightClick(x, y));
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => {
                self.uses_fingers = false;
                return Some(InputEvent::MouseUp);
            }
            WindowEvent::KeyboardInput { is_synthetic: false, .. } => {
                self.uses_fingers = false;
                return None;
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::MouseWheel { delta, .. } => {
                let rows = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => self.scrolled - f64::from(lines),
                    MouseScrollDelta::PixelDelta(pixels) => self.scrolled - pixels.y / PIXELS_PER_ROW,
                };
                self.scrolled = rows.fract();
                return Some(InputEvent::Scroll(rows as i32));
            }
            WindowEvent::Focused(true) => self.focus = Focus::Held,
            WindowEvent::Focused(false) if self.focus != Focus::NeverGiven => self.focus = Focus::Lost,
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(size) => {
                self.size = size;
                self.sizing.resized(size);
            }
            WindowEvent::ScaleFactorChanged { scale_factor, inner_size_writer } => {
                self.sizing.rescaled(self.window.as_ref()?, scale_factor, inner_size_writer);
            }
            _ => return None,
        }
        self.needs_redraw = true;
        (was_active && !self.is_active()).then_some(InputEvent::Interrupt)
    }

    /// Pads report to every program at once, so their presses count only while the window is active.
    fn read_pads(&mut self) {
        while let Ok((device, report)) = self.reports.try_recv() {
            for event in self.pads.events(device, report) {
                if self.is_active() {
                    self.navigator.handle(event);
                    self.needs_redraw = true;
                }
            }
        }
    }

    fn use_clipboard(&mut self) {
        if let Some(clipping) = self.navigator.take_clipboard_request() {
            self.clipboard.ask(clipping);
        }
        match self.clipboard.answer() {
            Some(ClipboardReply::Copied) => self.navigator.copied(),
            Some(ClipboardReply::Pasted(text)) => self.navigator.paste(&text),
            Some(ClipboardReply::Failed(reason)) => self.navigator.notify(reason),
            None => return,
        }
        self.needs_redraw = true;
    }

    fn apply_fullscreen(&mut self) {
        let wanted = self.navigator.settings().fullscreen;
        if let Some(window) = &self.window
            && wanted != self.fullscreen
        {
            window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
            self.fullscreen = wanted;
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> PresentResult<()> {
        let Some(window) = self.window.clone() else { return Ok(()) };
        // The size is read again, since the event for a resize may still be on its way.
        let size = window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        self.report_display(size);
        self.navigator.draw(&mut self.surface);
        let viewport = self.viewport(size);
        let presenter = match &mut self.presenter {
            Some(presenter) => presenter,
            empty => empty.insert(presenter::open(event_loop, &window, self.presenter_kind)?),
        };
        match presenter.present(&self.surface, viewport) {
            Err(error) if presenter.uses_gpu() => {
                let reason = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
                warn(format_args!("pillbox: drawing without the GPU from now on: {reason}"));
                self.close_presenter();
                self.presenter_kind = PresenterKind::Softbuffer;
                self.redraw(event_loop)
            }
            outcome => outcome,
        }
    }

    /// wgpu may panic when it drops a device that has failed.
    fn close_presenter(&mut self) {
        let _ = display::catch_panic(|| drop(self.presenter.take()));
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, message: String) {
        self.failure = Some(message);
        event_loop.exit();
    }
}

impl ApplicationHandler for WindowShell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.keyboard.read_layout(event_loop);
            match display::open_window(event_loop, &mut self.sizing, self.own_game.as_ref()) {
                Ok(window) => {
                    self.size = window.inner_size();
                    self.window = Some(window);
                }
                Err(message) => self.fail(event_loop, message),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let from_pane = self.window.as_ref().is_some_and(|window| window.id() != id);
        match event {
            _ if from_pane && !matches!(event, WindowEvent::RedrawRequested | WindowEvent::DroppedFile(_)) => {}
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::DroppedFile(path) => {
                self.navigator.drop_file(&path);
                self.needs_redraw = true;
            }
            WindowEvent::Destroyed => {
                self.window = None;
                event_loop.exit();
            }
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                if let Err(error) = self.redraw(event_loop) {
                    self.fail(event_loop, format!("cannot draw in the window: {error}"));
                }
            }
            event => {
                let keys = self.keyboard.translate(event_loop, &event);
                self.needs_redraw |= self.navigator.set_keycaps(&self.keyboard.caps);
                for event in self.translate(event).into_iter().chain(keys) {
                    self.navigator.handle(event);
                    self.needs_redraw = true;
                }
            }
        }
    }

    /// Runs after all waiting events, so that a frame has every press made before it.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.read_pads();
        self.use_clipboard();
        self.apply_fullscreen();
        if self.navigator.finished() || signals::received() {
            return event_loop.exit();
        }
        let now = Instant::now();
        if now >= self.next_poll {
            self.next_poll = now + POLL_INTERVAL;
            self.needs_redraw |= self.navigator.poll();
            if let Some(window) = &self.window {
                self.sizing.poll(window);
            }
        }
        // An online match must keep running. Anything else runs only while the player can see it.
        let active = self.presenter.is_some() && self.is_active();
        let redraw = if self.navigator.is_connected() || (active && self.navigator.moving()) {
            self.clock.run_due(Instant::now, || self.navigator.tick()) > 0
        } else {
            self.clock.stop();
            self.needs_redraw
        };
        if let Some(window) = &self.window
            && redraw
            && !self.is_hidden()
        {
            window.request_redraw();
            self.needs_redraw = false;
        }
        self.speaker.play(self.navigator.audio_state(active), self.navigator.cues());
        let wake = self.clock.next().map_or(self.next_poll, |frame| frame.min(self.next_poll));
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    /// On macOS nothing runs after this, not even `Drop`.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.navigator.close();
        if let Some(window) = &self.window {
            self.sizing.settle(window);
        }
        self.sizing.save();
        // The GPU's surface has to go while the display is still connected.
        self.close_presenter();
        self.window = None;
    }
}
