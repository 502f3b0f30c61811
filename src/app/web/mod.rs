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
use super::input::{Event, Key, Keycaps, Pads, PlacesDown, Report, key_at};
use super::navigator::{Clipping, Navigator};
use super::sound::Mixer;
use super::{Launch, warn};
use crate::mods::{Kind, Library, Location, run_waiting_jobs};
use crate::render::{HEIGHT, Surface, WIDTH};
use crate::script::{Player, Setup, identify};
use crate::store::{Claims, write_backup};
use message::{Message, News};

/// A browser rounds its times. A frame that is all but due runs now, or a 60 Hz screen would get none and then two.
const ALL_BUT_DUE: Duration = Duration::from_millis(3);
/// A screen that has more to work out, and so can stop, gives way after this long.
const TIME_BUDGET: Duration = Duration::from_millis(35);
/// The part of each frame that slow jobs get, such as the solver. The rest is for the game and the browser.
const JOB_TIME: Duration = Duration::from_millis(9);
/// Every edit in the playground meets the same deal.
const TRIAL_SEED: u32 = 1;

struct Shell {
    library: Library,
    claims: Claims,
    navigator: Navigator,
    down: PlacesDown,
    caps: Keycaps,
    pads: Pads,
    mixer: Mixer,
    surface: Surface,
    /// The last picture, as a canvas takes it.
    rgba: Vec<u8>,
    /// What the page's times count from.
    origin: Instant,
    clock: Clock,
    next_poll: Instant,
    stale: bool,
}

impl Shell {
    fn new(library: Library, claims: Claims) -> Shell {
        let mut navigator = Navigator::with_claims(library.clone(), Launch::Title, claims.clone())
            .expect("the title is no wrong request");
        navigator.set_time_budget(TIME_BUDGET);
        navigator.set_fullscreen(false);
        let (down, caps, pads, mixer, clock) = Default::default();
        let (surface, rgba, origin) = (Surface::new(), vec![0; 4 * WIDTH * HEIGHT], Instant::now());
        Shell {
            library,
            claims,
            navigator,
            down,
            caps,
            pads,
            mixer,
            surface,
            rgba,
            origin,
            clock,
            next_poll: origin,
            stale: true,
        }
    }

    /// Closes every screen first, which keeps the game that was on. A wrong request opens the title, and says why.
    fn launch(&mut self, launch: Launch) {
        self.navigator.close();
        match Navigator::with_claims(self.library.clone(), launch, self.claims.clone()) {
            Ok(navigator) => self.navigator = navigator,
            Err(why) => {
                self.launch(Launch::Title);
                self.navigator.notify(why);
            }
        }
        self.navigator.set_time_budget(TIME_BUDGET);
        self.navigator.set_keycaps(&self.caps);
    }

    /// A game that shows the script at work. One that does not load is taken for a mode, whose screen shows the error.
    fn trial(&self, path: String) -> Setup {
        let plain = Setup::new("default", TRIAL_SEED);
        match identify(&self.library, Location::at(Path::new(&path))) {
            Ok(Kind::Bot) => Setup { players: vec![Player::Bot(path)], ..plain },
            Ok(Kind::Kick) => Setup { kick: Some(path), ..plain },
            Ok(Kind::Mode) | Err(_) => Setup::new(&path, TRIAL_SEED),
        }
    }

    fn key_events(&mut self, code: &str, pressed: bool) -> Vec<Event> {
        key_at(code).map_or_else(Vec::new, |key| self.down.change(code, key, pressed))
    }

    fn hear(&mut self, json: &str) {
        self.stale = true;
        let events = match serde_json::from_str(json) {
            Ok(message) => self.translate(message),
            Err(error) => return warn(format_args!("pillbox: the page has sent a wrong message: {error}")),
        };
        events.into_iter().for_each(|event| self.navigator.handle(event));
    }

    /// Does what is the shell's to do, and gives what the message means to a screen.
    fn translate(&mut self, message: Message) -> Vec<Event> {
        match message {
            Message::Key { code, pressed } => return self.key_events(&code, pressed),
            Message::Type { character } => return vec![Event::Type(character)],
            Message::Button { device, name, pressed } => {
                let report = Key::on_pad(0, &name).map(|key| Report::Button(key.name(), pressed));
                return report.map_or_else(Vec::new, |report| self.pads.events(device, report));
            }
            Message::Stick { device, x, y } => return self.pads.events(device, Report::Stick(x, y)),
            Message::Unplugged { device } => return self.pads.events(device, Report::Unplugged),
            Message::Point { at } => return vec![Event::Point(at)],
            Message::Click { at: (x, y) } => return vec![Event::Click(x, y)],
            Message::RightClick { at: (x, y) } => return vec![Event::RightClick(x, y)],
            Message::Unclick => return vec![Event::MouseUp],
            Message::Scroll { rows } => return vec![Event::Scroll(rows)],
            Message::Interrupt => {
                self.down = PlacesDown::default();
                return vec![Event::Interrupt];
            }
            Message::Keycap { code, character } => {
                key_at(&code).into_iter().for_each(|key| self.caps.learn(key, character));
                self.navigator.set_keycaps(&self.caps);
            }
            Message::Fullscreen { on } => self.navigator.set_fullscreen(on),
            Message::Paste { text } => self.navigator.paste(&text),
            Message::Notify { text } => self.navigator.notify(text),
            Message::Open { path } => self.navigator.drop_file(&path),
            Message::Try { path } => self.launch(Launch::Play(self.trial(path), None)),
            Message::Copied => self.navigator.copied(),
            Message::Backup { path } => {
                if let Some(Err(why)) = self.library.home().map(|home| write_backup(home, &path)) {
                    self.navigator.notify(why);
                }
            }
            Message::Title => self.launch(Launch::Title),
        }
        Vec::new()
    }

    /// For each of the browser's frames, with its time.
    fn frame(&mut self, time: Duration) -> News {
        if self.navigator.finished() {
            self.launch(Launch::Title);
        }
        let now = self.origin + time;
        if now >= self.next_poll {
            self.next_poll = now + POLL_INTERVAL;
            self.stale |= self.navigator.poll();
        }
        if self.navigator.moving() {
            let due = self.clock.next().filter(|&next| next < now + ALL_BUT_DUE).map_or(now, |next| next.max(now));
            let began = Instant::now();
            self.stale |= self.clock.run_due(|| due + began.elapsed(), || self.navigator.tick()) > 0;
        } else {
            self.clock.stop();
        }
        self.mixer.set(self.navigator.audio_state(true));
        self.navigator.cues().iter().for_each(|cue| self.mixer.start(cue));
        let drawn = std::mem::take(&mut self.stale);
        if drawn {
            self.navigator.draw(&mut self.surface);
            self.surface.write_rgba(&mut self.rgba);
        }
        run_waiting_jobs(JOB_TIME);
        let (clipping, settings) = (self.navigator.take_clipping(), self.navigator.settings());
        News {
            drawn,
            sounding: self.mixer.busy(),
            fullscreen: settings.fullscreen,
            whole_multiples: settings.whole_multiples,
            paste: clipping == Some(Clipping::Paste),
            copy: if let Some(Clipping::Copy(text)) = clipping { Some(text) } else { None },
            claims: self.claims.held(),
        }
    }
}
