//! The shell in a browser. The page in `assets/web/` passes on events and time, and takes pixels and samples.

#[cfg(feature = "web")]
mod exports;
mod merge;
mod message;
mod tab;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};

use super::clock::{Clock, POLL_INTERVAL};
use super::input::{InputEvent, Key, Keycaps, PadReport, Pads, PlacesDown, Touch, key_at};
use super::navigator::{ClipboardRequest, Navigator};
use super::sound::Mixer;
use super::{Launch, warn};
use crate::mods::{Kind, Library, Location, catalogue, run_waiting_jobs};
use crate::render::{DisplaySize, Surface};
use crate::script::{Player, Setup, identify};
use crate::store::{Claims, write_backup};
use message::{FrameReport, PageMessage, ReportedField, Trial};

/// A browser rounds its times. A frame that is due within this time runs now, or else a 60 Hz screen would get no frame
/// and then two.
const FRAME_TOLERANCE: Duration = Duration::from_millis(3);
/// How long a screen may work before it must return.
const TIME_BUDGET: Duration = Duration::from_millis(35);
/// The part of each frame that slow jobs get, such as the solver. The rest is for the game and the browser.
const JOB_TIME: Duration = Duration::from_millis(9);
/// A fixed seed, so that every edit in the playground gets the same deal.
const TRIAL_SEED: u32 = 1;

struct PageShell {
    library: Library,
    claims: Claims,
    navigator: Navigator,
    display: DisplaySize,
    down: PlacesDown,
    caps: Keycaps,
    pads: Pads,
    mixer: Mixer,
    surface: Surface,
    /// The last picture, in the format of a canvas.
    rgba: Vec<u8>,
    /// What the page's times count from.
    origin: Instant,
    clock: Clock,
    next_poll: Instant,
    needs_redraw: bool,
}

impl PageShell {
    fn new(library: Library, claims: Claims) -> PageShell {
        let mut navigator = Navigator::with_claims(library.clone(), Launch::Title, claims.clone())
            .expect("the title screen always opens");
        navigator.set_time_budget(TIME_BUDGET);
        navigator.set_fullscreen(false);
        let origin = Instant::now();
        PageShell {
            library,
            claims,
            navigator,
            display: DisplaySize::default(),
            down: PlacesDown::default(),
            caps: Keycaps::default(),
            pads: Pads::default(),
            mixer: Mixer::default(),
            surface: Surface::new(),
            rgba: Vec::new(),
            origin,
            clock: Clock::default(),
            next_poll: origin,
            needs_redraw: true,
        }
    }

    /// Closes every screen first, which saves the game in progress. If the launch fails, the title opens with the
    /// error.
    fn launch(&mut self, launch: Launch) {
        self.navigator.close();
        match Navigator::with_claims(self.library.clone(), launch, self.claims.clone()) {
            Ok(navigator) => self.navigator = navigator,
            Err(error) => self.refuse_launch(error),
        }
        self.navigator.set_time_budget(TIME_BUDGET);
        self.navigator.set_keycaps(&self.caps);
        self.navigator.set_display(self.display);
    }

    /// The error is also printed, so that the playground knows that no game is watching its files.
    fn refuse_launch(&mut self, error: String) {
        warn(format_args!("pillbox: {error}"));
        self.launch(Launch::Title);
        self.navigator.notify(error);
    }

    /// Returns a game that uses the script. A script that does not load is treated as a mode, whose screen shows the
    /// error.
    fn trial_setup(&self, Trial { path, stage, kick, settings }: Trial) -> Result<Setup, String> {
        let plain = Setup {
            kick,
            settings: settings.iter().map(|setting| setting.parse()).collect::<Result<_, _>>()?,
            stage: stage.map(usize::from),
            // Asking for practice lets an author try a stage that is locked.
            practice: stage.is_some(),
            ..Setup::new(&catalogue().default_mode, TRIAL_SEED)
        };
        Ok(match identify(&self.library, Location::at(Path::new(&path))) {
            Ok(Kind::Bot) => Setup { players: vec![Player::Bot(path)], ..plain },
            Ok(Kind::Kick) => Setup { kick: Some(path), ..plain },
            Ok(Kind::Mode) | Err(_) => Setup { mode: path, ..plain },
        })
    }

    fn key_events(&mut self, code: &str, pressed: bool) -> Vec<InputEvent> {
        key_at(code).map_or_else(Vec::new, |key| self.down.change(code, key, pressed))
    }

    fn receive(&mut self, json: &str) {
        self.needs_redraw = true;
        let events = match serde_json::from_str(json) {
            Ok(message) => self.translate(message),
            Err(error) => return warn(format_args!("pillbox: the page has sent a wrong message: {error}")),
        };
        for event in events {
            self.navigator.handle(event);
        }
    }

    /// Handles a message that is for the shell itself, or returns the events that it means for the screens.
    fn translate(&mut self, message: PageMessage) -> Vec<InputEvent> {
        match message {
            PageMessage::Key { code, pressed } => return self.key_events(&code, pressed),
            PageMessage::Type { character } => return vec![InputEvent::Type(character)],
            PageMessage::Button { device, name, pressed } => {
                let report = Key::on_pad(0, &name).map(|key| PadReport::Button(key.name(), pressed));
                return report.map_or_else(Vec::new, |report| self.pads.events(device, report));
            }
            PageMessage::Stick { device, x, y } => return self.pads.events(device, PadReport::Stick(x, y)),
            PageMessage::Unplugged { device } => return self.pads.events(device, PadReport::Unplugged),
            PageMessage::Point { at } => return vec![InputEvent::Point(at)],
            PageMessage::Click { at: (x, y) } => return vec![InputEvent::Click(x, y)],
            PageMessage::RightClick { at: (x, y) } => return vec![InputEvent::RightClick(x, y)],
            PageMessage::Unclick => return vec![InputEvent::MouseUp],
            PageMessage::Scroll { rows } => return vec![InputEvent::Scroll(rows)],
            PageMessage::Interrupt => {
                self.down = PlacesDown::default();
                return vec![InputEvent::Interrupt];
            }
            PageMessage::Keycap { code, character } => {
                if let Some(key) = key_at(&code) {
                    self.caps.learn(key, character);
                }
                self.navigator.set_keycaps(&self.caps);
            }
            PageMessage::Touch { id, phase, x, y, at, time } => {
                let time = Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default();
                self.navigator.touch(Touch { id: id.into(), phase, x, y, pixel: at, time });
            }
            PageMessage::Display { width, height, touch } => {
                self.display = DisplaySize { width, height, touch };
                self.navigator.set_display(self.display);
            }
            PageMessage::EditText { text } => self.navigator.edit_text(&text),
            PageMessage::Fullscreen { on } => self.navigator.set_fullscreen(on),
            PageMessage::Paste { text } => self.navigator.paste(&text),
            PageMessage::Notify { text } => self.navigator.notify(text),
            PageMessage::Open { path } => self.navigator.drop_file(&path),
            PageMessage::Try(trial) => match self.trial_setup(trial) {
                Ok(setup) => self.launch(Launch::Play(setup, None)),
                Err(error) => self.refuse_launch(error),
            },
            PageMessage::Copied => self.navigator.copied(),
            PageMessage::Backup { path } => {
                if let Some(home) = self.library.home()
                    && let Err(error) = write_backup(home, &path)
                {
                    self.navigator.notify(error);
                }
            }
            PageMessage::Title => self.launch(Launch::Title),
        }
        Vec::new()
    }

    /// Runs one of the browser's frames, at the browser's time.
    fn frame(&mut self, time: Duration) -> FrameReport {
        if self.navigator.finished() {
            self.launch(Launch::Title);
        }
        let now = self.origin + time;
        if now >= self.next_poll {
            self.next_poll = now + POLL_INTERVAL;
            self.needs_redraw |= self.navigator.poll();
        }
        if self.navigator.moving() {
            let due = match self.clock.next() {
                Some(next) if next < now + FRAME_TOLERANCE => next.max(now),
                _ => now,
            };
            let began = Instant::now();
            self.needs_redraw |= self.clock.run_due(|| due + began.elapsed(), || self.navigator.tick()) > 0;
        } else {
            self.clock.stop();
        }
        self.mixer.set(self.navigator.audio_state(true));
        for cue in self.navigator.cues() {
            self.mixer.start(&cue);
        }
        let drawn = std::mem::take(&mut self.needs_redraw);
        if drawn {
            self.navigator.draw(&mut self.surface);
            self.rgba.resize(4 * self.surface.pixels().len(), 0);
            self.surface.write_rgba(&mut self.rgba);
        }
        run_waiting_jobs(JOB_TIME);
        let clipping = self.navigator.take_clipboard_request();
        let open_menu = self.navigator.take_page_menu_request();
        let text_field = self.navigator.text_field();
        let settings = self.navigator.settings();
        FrameReport {
            drawn,
            width: self.surface.format().width,
            height: self.surface.format().height,
            text_field: text_field.map(|field| ReportedField { text: field.text.into(), is_number: field.is_number }),
            open_menu,
            sounding: self.mixer.busy(),
            fullscreen: settings.fullscreen,
            whole_multiples: settings.whole_multiples,
            paste: clipping == Some(ClipboardRequest::Paste),
            copy: if let Some(ClipboardRequest::Copy(text)) = clipping { Some(text) } else { None },
            puzzle: self.navigator.puzzle_code(),
            claims: self.claims.held(),
        }
    }
}
