//! The shell around the screens: it passes on the window's events, keeps time, and shows what they draw.

mod clipboard;
mod display;
#[cfg(any(feature = "gilrs", not(target_os = "linux")))]
mod gamepads;
mod gpu;
mod keyboard;
mod keyboard_layouts;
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
use super::input::{Event, Pads, Report};
use super::navigator::Navigator;
use super::sound::Speaker;
use super::{signals, warn};
use crate::mods::Library;
use crate::render::Surface;
use clipboard::{Answer, Clipboard};
use keyboard::Keyboard;
pub use presenter::PresenterKind;
use presenter::{Outcome, Presenter};
use sizing::Sizing;
use viewport::Viewport;

/// Two such waits and a picture still fit in a tenth of a second.
const TIME_BUDGET: Duration = Duration::from_millis(35);
/// How far a touchpad scrolls for one row of a menu.
const PIXELS_PER_ROW: f64 = 32.0;

pub fn show(mut navigator: Navigator, presenter_kind: PresenterKind) -> Result<(), String> {
    navigator.set_time_budget(TIME_BUDGET);
    let event_loop = display::connect()?;
    signals::listen();
    let mut shell = Shell {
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
        sizing: Sizing::new(Library::from_environment().home()),
        clock: Clock::default(),
        next_poll: Instant::now(),
        focus: None,
        occluded: false,
        pointer: None,
        scrolled: 0.0,
        stale: true,
        failure: None,
    };
    event_loop.run_app(&mut shell).map_err(|error| format!("the window failed: {error}"))?;
    shell.failure.map_or(Ok(()), Err)
}

/// Each report wakes the event loop, so that nothing has to poll.
#[cfg(any(feature = "gilrs", not(target_os = "linux")))]
fn pad_reports(event_loop: &EventLoop<()>) -> Receiver<(usize, Report)> {
    let ((sender, reports), waker) = (mpsc::channel(), event_loop.create_proxy());
    gamepads::listen(move |device, report| sender.send((device, report)).is_ok() && waker.send_event(()).is_ok());
    reports
}

#[cfg(not(any(feature = "gilrs", not(target_os = "linux"))))]
fn pad_reports(_: &EventLoop<()>) -> Receiver<(usize, Report)> {
    mpsc::channel().1
}

struct Shell {
    navigator: Navigator,
    keyboard: Keyboard,
    clipboard: Clipboard,
    pads: Pads,
    reports: Receiver<(usize, Report)>,
    /// What the window was last asked to be.
    fullscreen: bool,
    presenter_kind: PresenterKind,
    presenter: Option<Box<dyn Presenter>>,
    speaker: Speaker,
    window: Option<Arc<Window>>,
    surface: Surface,
    size: PhysicalSize<u32>,
    sizing: Sizing,
    clock: Clock,
    next_poll: Instant,
    /// `None` until the window first has the focus: one that is never given it still plays.
    focus: Option<bool>,
    occluded: bool,
    pointer: Option<PhysicalPosition<f64>>,
    /// Rows scrolled and not yet passed on.
    scrolled: f64,
    /// Something has happened since the last picture was asked for.
    stale: bool,
    failure: Option<String>,
}

impl Shell {
    fn hidden(&self) -> bool {
        self.occluded || self.size.width == 0 || self.size.height == 0
    }

    fn attended(&self) -> bool {
        !self.hidden() && self.focus != Some(false)
    }

    fn pixel_pointed_at(&self) -> Option<(i32, i32)> {
        let PhysicalPosition { x, y } = self.pointer?;
        Viewport::new(self.size, self.navigator.settings().whole_multiples).pixel_at(x, y)
    }

    /// Notes what the event says about the window, and gives what it means to a screen.
    fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        let attended = self.attended();
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                // A mouse at rest is reported too when the window opens or gets the focus, and must select nothing.
                let moved = self.pointer.replace(position).is_some_and(|before| before != position);
                return moved.then(|| Event::Point(self.pixel_pointed_at()));
            }
            WindowEvent::CursorLeft { .. } => return Some(Event::Point(None)),
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                return self.pixel_pointed_at().map(|(x, y)| Event::Click(x, y));
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Right, .. } => {
                return self.pixel_pointed_at().map(|(x, y)| Event::RightClick(x, y));
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => return Some(Event::MouseUp),
            WindowEvent::MouseWheel { delta, .. } => {
                let rows = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => self.scrolled - f64::from(lines),
                    MouseScrollDelta::PixelDelta(pixels) => self.scrolled - pixels.y / PIXELS_PER_ROW,
                };
                self.scrolled = rows.fract();
                return Some(Event::Scroll(rows as i32));
            }
            WindowEvent::Focused(focused) if focused || self.focus.is_some() => self.focus = Some(focused),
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
        self.stale = true;
        (attended && !self.attended()).then_some(Event::Interrupt)
    }

    /// Pads report to every program at once, so their presses count only while the window is attended.
    fn read_pads(&mut self) {
        while let Ok((device, report)) = self.reports.try_recv() {
            for event in self.pads.events(device, report) {
                if self.attended() {
                    self.navigator.handle(event);
                    self.stale = true;
                }
            }
        }
    }

    fn use_clipboard(&mut self) {
        self.navigator.take_clipping().into_iter().for_each(|clipping| self.clipboard.ask(clipping));
        match self.clipboard.answer() {
            Some(Answer::Copied) => self.navigator.copied(),
            Some(Answer::Pasted(text)) => self.navigator.paste(&text),
            Some(Answer::Failed(why)) => self.navigator.notify(why),
            None => return,
        }
        self.stale = true;
    }

    fn follow_fullscreen(&mut self) {
        let wanted = self.navigator.settings().fullscreen;
        if let Some(window) = self.window.as_ref().filter(|_| wanted != self.fullscreen) {
            window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
            self.fullscreen = wanted;
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Outcome<()> {
        let Some(window) = &self.window else { return Ok(()) };
        // Asked afresh, since the event for a resize may still be on its way.
        let size = window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let presenter = match &mut self.presenter {
            Some(presenter) => presenter,
            empty => empty.insert(presenter::open(event_loop, window, self.presenter_kind)?),
        };
        self.navigator.draw(&mut self.surface);
        match presenter.present(&self.surface, Viewport::new(size, self.navigator.settings().whole_multiples)) {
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

    /// wgpu may panic as it lets go of a device that has failed.
    fn close_presenter(&mut self) {
        let _ = display::catch_panic(|| drop(self.presenter.take()));
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, message: String) {
        self.failure = Some(message);
        event_loop.exit();
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.keyboard.read_layout(event_loop);
            match display::open_window(event_loop, &mut self.sizing) {
                Ok(window) => (self.size, self.window) = (window.inner_size(), Some(window)),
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
                self.stale = true;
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
                let keys = self.keyboard.hear(event_loop, &event);
                self.stale |= self.navigator.set_keycaps(&self.keyboard.caps);
                for event in self.translate(event).into_iter().chain(keys) {
                    self.navigator.handle(event);
                    self.stale = true;
                }
            }
        }
    }

    /// Runs after all waiting events, so that a frame has every press made before it.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.read_pads();
        self.use_clipboard();
        self.follow_fullscreen();
        if self.navigator.finished() || signals::received() {
            return event_loop.exit();
        }
        let now = Instant::now();
        if now >= self.next_poll {
            self.next_poll = now + POLL_INTERVAL;
            self.stale |= self.navigator.poll();
            self.window.iter().for_each(|window| self.sizing.poll(window));
        }
        // Nothing moves before there is a picture to see it in.
        let redraw = if self.navigator.is_connected()
            || (self.presenter.is_some() && self.attended() && self.navigator.moving())
        {
            self.clock.run_due(Instant::now, || self.navigator.tick()) > 0
        } else {
            self.clock.stop();
            self.stale
        };
        if let Some(window) = self.window.as_ref().filter(|_| redraw && !self.hidden()) {
            window.request_redraw();
            self.stale = false;
        }
        let attended = self.presenter.is_some() && self.attended();
        self.speaker.play(self.navigator.audio_state(attended), self.navigator.cues());
        let wake = self.clock.next().map_or(self.next_poll, |frame| frame.min(self.next_poll));
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    /// On macOS nothing runs after this, not even `Drop`.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.navigator.close();
        self.window.iter().for_each(|window| self.sizing.settle(window));
        self.sizing.save();
        // The GPU's surface has to go while the display is still connected.
        self.close_presenter();
        self.window = None;
    }
}
