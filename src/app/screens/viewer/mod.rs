//! Watching a replay. However it is paused, hurried or sought, the same frames are played in the same order.

mod playback;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};

use super::legend::{BACK, CONFIRM, Legend, Press, SIDEWAYS, UP_DOWN};
use super::wording::clock;
use super::{Context, Go, Screen};
use crate::app::input::{Event, Intent, Key};
use crate::app::media::{Media, Outfit, Wardrobe};
use crate::app::round_view::Look;
use crate::app::sound::{Cue, Music};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::{Color, Rect, SCREEN, Style, Surface, widgets};
use crate::store::Replay;
use playback::Playback;

/// Names, and frames in four ticks.
const SPEEDS: [(&str, u32); 7] = [("1/4", 1), ("1/2", 2), ("1", 4), ("2", 8), ("4", 16), ("8", 32), ("16", 64)];
const NORMAL: usize = 2;
/// The fastest speed at which effects can be told apart.
const FASTEST_HEARD: usize = 3;
const JUMP: i32 = 5 * FRAMES_PER_SECOND as i32;
/// Frames that the longest animation takes.
const ANIMATION_LENGTH: u32 = 180;
const TIMELINE: Rect = Rect::new(0, SCREEN.height - 18, SCREEN.width, 3);

pub struct Viewer {
    replay: Replay,
    /// `None` if the replay cannot start.
    playback: Option<Playback>,
    /// The frame that was asked for, until it is reached.
    sought: Option<u32>,
    paused: bool,
    speed: usize,
    /// Quarters of a frame that are due.
    quarters: u32,
    ticks_at_end: u32,
    fault: Option<String>,
    look: Look,
    wardrobe: Wardrobe,
}

impl Viewer {
    /// It waits at `frame` if there is one, and otherwise plays from the start.
    pub fn new(replay: Replay, frame: Option<u32>) -> Viewer {
        let started = Playback::new(&replay);
        Viewer {
            fault: started.as_ref().err().map(ToString::to_string),
            playback: started.ok(),
            sought: frame.map(|frame| frame.min(replay.summary.frames)),
            replay,
            paused: frame.is_some(),
            speed: NORMAL,
            quarters: 0,
            ticks_at_end: 0,
            look: Look::default(),
            wardrobe: Wardrobe::default(),
        }
    }

    pub fn open(path: &Path) -> Result<Viewer, String> {
        Replay::read(path).map(|replay| Viewer::new(replay, None))
    }

    fn end(&self) -> u32 {
        self.replay.summary.frames
    }

    fn frame(&self) -> u32 {
        self.playback.as_ref().map_or(0, |playback| playback.playhead.frame())
    }

    /// The ticks do the work, so any number of keys is answered at once.
    fn seek(&mut self, frame: u32) {
        if frame < self.frame() {
            (self.fault, self.ticks_at_end) = (None, 0);
        }
        self.sought = self.fault.is_none().then_some(frame.min(self.end()));
    }

    fn seek_by(&mut self, frames: i32) {
        self.seek(self.sought.unwrap_or(self.frame()).saturating_add_signed(frames));
    }

    /// Goes as far towards `target` as there is time for.
    fn play_to(&mut self, target: u32, patience: Duration) -> Result<(), String> {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        let began = Instant::now();
        if self.sought.is_some() {
            playback
                .playhead
                .approach(target, ANIMATION_LENGTH, &self.replay)
                .map_err(|failure| failure.to_string())?;
        }
        while playback.playhead.frame() < target {
            if target - playback.playhead.frame() <= ANIMATION_LENGTH {
                playback.show();
            }
            playback.playhead.step(&self.replay).map_err(|departure| departure.to_string())?;
            if began.elapsed() >= patience {
                break;
            }
        }
        Ok(())
    }

    fn advance(&mut self, target: u32, patience: Duration) {
        self.fault = self.play_to(target, patience).err();
        self.playback.iter_mut().for_each(Playback::show);
        // What is skipped is not heard.
        if self.sought.is_some() {
            self.cues();
        }
        self.sought = self.sought.filter(|&sought| sought != self.frame() && self.fault.is_none());
    }

    /// What went wrong here: now, or when the game was played.
    fn trouble(&self) -> Option<(&str, String)> {
        let recorded = self.playback.as_ref().and_then(|playback| playback.playhead.round().mode_error());
        let recorded = recorded.map(ToString::to_string);
        let recorded =
            recorded.or_else(|| self.replay.summary.unplayed_error().cloned().filter(|_| self.frame() == self.end()));
        let fault = self.fault.clone().map(|fault| ("The replay cannot go on.", fault));
        fault.or(recorded.map(|error| ("The game ended in this error.", error)))
    }

    fn draw_timeline(&self, surface: &mut Surface) {
        let frame = self.frame();
        surface.fill(TIMELINE, Color::PANEL_EDGE);
        let done = i64::from(TIMELINE.width) * i64::from(frame) / i64::from(self.end().max(1));
        surface.fill(TIMELINE.column(0, done as i32), Color::GOLD);
        let pace = if self.paused { "paused".into() } else { format!("x{}", SPEEDS[self.speed].0) };
        let text = format!("{} / {}  frame {frame}  {pace}", clock(frame), clock(self.end()));
        surface.label(&text, TIMELINE.inset(4, 0).row(-12, 11), Style::new(Color::CREAM).outline());
    }
}

impl Screen for Viewer {
    fn handle(&mut self, event: Event, _: &mut Context) -> Option<Go> {
        match (event, event.intent()) {
            (_, Some(Intent::Back)) => return Some(Go::Back),
            (_, Some(Intent::Up)) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, Some(Intent::Down)) => self.speed = self.speed.saturating_sub(1),
            (Event::Press(Key("Space")), _) | (_, Some(Intent::Confirm)) => self.paused ^= true,
            (Event::Press(Key(key @ ("," | "."))), _) => {
                self.paused = true;
                self.seek_by(if key == "," { -1 } else { 1 });
            }
            (_, Some(Intent::Left)) => self.seek_by(-JUMP),
            (_, Some(Intent::Right)) => self.seek_by(JUMP),
            (Event::Press(Key("Home")), _) => self.seek(0),
            (Event::Press(Key("End")), _) => self.seek(self.end()),
            (Event::Click(x, y), _) if TIMELINE.inset(0, -8).contains(x, y) => {
                self.seek((i64::from(self.end()) * i64::from(x) / i64::from(TIMELINE.width - 1)) as u32);
            }
            (Event::Click(..), _) => self.paused ^= true,
            (Event::Scroll(rows), _) => {
                self.speed = self.speed.saturating_add_signed(-rows.signum() as isize).min(SPEEDS.len() - 1);
            }
            _ => {}
        }
        None
    }

    fn draw(&mut self, surface: &mut Surface) {
        match &mut self.playback {
            Some(playback) => playback.draw(surface, self.look, &self.wardrobe.media.art),
            None => widgets::backdrop(surface),
        }
        if let Some((title, message)) = self.trouble() {
            widgets::error_panel(surface, title, &message.replace('\t', "    "));
        }
        self.draw_timeline(surface);
    }

    fn legend(&self) -> Legend {
        vec![
            (Press("Space", CONFIRM.1), "Pause"),
            (Press(", .", None), "Step"),
            (SIDEWAYS, "Seek"),
            (UP_DOWN, "Speed"),
            (Press("Home", None), "Start"),
            (BACK, "Back"),
        ]
    }

    fn adopt(&mut self, context: &Context) {
        self.look = Look::of(&context.settings);
        if let Some(playback) = &self.playback {
            let mode = Box::new(playback.playhead.round().mode().presentation.clone());
            self.wardrobe.choose(Outfit::Mode(mode, self.replay.assets().clone()), &context.media, &context.library);
            self.wardrobe.fetch(context.patience, &context.notices);
        }
    }

    fn media(&self) -> Option<&Media> {
        Some(&self.wardrobe.media)
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        self.wardrobe.poll(&context.library, &context.notices)
    }

    fn moving(&self) -> bool {
        self.fault.is_none() && (self.sought.is_some() || (!self.paused && self.ticks_at_end < ANIMATION_LENGTH))
    }

    fn music(&self) -> Music {
        self.playback.as_ref().map_or(Music::Stopped, |playback| playback.music(self.paused || !self.moving()))
    }

    fn cues(&mut self) -> Vec<Cue> {
        let cues = self.playback.as_mut().map(Playback::cues);
        cues.filter(|_| self.speed <= FASTEST_HEARD).unwrap_or_default()
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn tick(&mut self, context: &mut Context) -> Option<Go> {
        match self.sought {
            _ if !self.moving() => {}
            Some(frame) => self.advance(frame, context.patience),
            None if self.frame() == self.end() => {
                self.ticks_at_end += 1;
                self.playback.iter_mut().for_each(Playback::idle);
            }
            None => {
                self.quarters += SPEEDS[self.speed].1;
                self.advance(self.end().min(self.frame() + self.quarters / 4), context.patience);
                self.quarters %= 4;
            }
        }
        None
    }
}
