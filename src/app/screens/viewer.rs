//! Watching a replay. However it is paused, hurried or sought, the same frames are played in the same order.

use std::path::Path;

use super::legend::{BACK, CONFIRM, Legend, Press, SIDEWAYS, UP_DOWN};
use super::wording::clock;
use super::{Context, Go, Screen};
use crate::app::input::{Event, Intent, Key};
use crate::app::round_view::{Look, RoundView, Trimmings};
use crate::app::sound::{Cue, Music};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::{Color, Rect, SCREEN, Style, Surface, widgets};
use crate::store::{Feed, Replay};

/// Names, and frames in four ticks.
const SPEEDS: [(&str, u32); 7] = [("1/4", 1), ("1/2", 2), ("1", 4), ("2", 8), ("4", 16), ("8", 32), ("16", 64)];
const NORMAL: usize = 2;
/// The fastest speed at which effects can be told apart.
const FASTEST_HEARD: usize = 3;
const JUMP: u32 = 5 * FRAMES_PER_SECOND;
/// Frames a tick while seeking: a long way takes a few ticks, and the window keeps answering.
const SEEK_STRIDE: u32 = 6000;
/// Ticks for which the ending's animations go on.
const ENDING_LENGTH: u32 = 180;
const TIMELINE: Rect = Rect::new(0, SCREEN.height - 18, SCREEN.width, 3);

pub struct Viewer {
    replay: Replay,
    /// `None` if the replay cannot start.
    view: Option<RoundView>,
    feed: Feed,
    /// The frame to show. The feed is behind it while seeking.
    target: u32,
    paused: bool,
    speed: usize,
    /// Quarters of a frame that are due.
    quarters: u32,
    ticks_at_end: u32,
    fault: Option<String>,
    look: Look,
}

impl Viewer {
    /// It waits at `frame` if there is one, and otherwise plays from the start.
    pub fn new(replay: Replay, frame: Option<u32>) -> Viewer {
        let mut viewer = Viewer {
            replay,
            view: None,
            feed: Feed::default(),
            target: 0,
            paused: frame.is_some(),
            speed: NORMAL,
            quarters: 0,
            ticks_at_end: 0,
            fault: None,
            look: Look::default(),
        };
        viewer.rewind();
        viewer.seek(frame.unwrap_or(0));
        viewer
    }

    pub fn open(path: &Path) -> Result<Viewer, String> {
        Replay::read(path).map(|replay| Viewer::new(replay, None))
    }

    fn end(&self) -> u32 {
        self.replay.summary.frames
    }

    fn rewind(&mut self) {
        let started = self.replay.start(None).map(|round| RoundView::with_players(round, &self.replay.players()));
        self.fault = started.as_ref().err().map(ToString::to_string);
        (self.view, self.feed, self.ticks_at_end) = (started.ok(), Feed::default(), 0);
    }

    /// What is skipped is not heard.
    fn seek(&mut self, frame: u32) {
        self.play_to(frame);
        self.cues();
    }

    fn play_to(&mut self, frame: u32) {
        self.target = frame.min(self.end());
        if self.target < self.feed.frame() {
            self.rewind();
        }
        self.catch_up();
    }

    fn catch_up(&mut self) {
        let Some(view) = &mut self.view else { return };
        let stop = self.target.min(self.feed.frame() + SEEK_STRIDE);
        while self.fault.is_none() && self.feed.frame() < stop {
            if let Err(departure) = view.advance(|round| self.feed.step(&self.replay, round)) {
                (self.fault, self.target) = (Some(departure.to_string()), self.feed.frame());
            }
        }
    }

    /// What went wrong here: now, or when the game was played.
    fn trouble(&self) -> Option<(&str, String)> {
        let recorded = self.view.as_ref().and_then(|view| view.round().mode_error()).map(ToString::to_string);
        let recorded = recorded
            .or_else(|| self.replay.summary.unplayed_error().cloned().filter(|_| self.feed.frame() == self.end()));
        let fault = self.fault.clone().map(|fault| ("The replay cannot go on.", fault));
        fault.or(recorded.map(|error| ("The game ended in this error.", error)))
    }

    fn draw_timeline(&self, surface: &mut Surface) {
        let frame = self.feed.frame();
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
                self.seek(self.target.saturating_add_signed(if key == "," { -1 } else { 1 }));
            }
            (_, Some(Intent::Left)) => self.seek(self.target.saturating_sub(JUMP)),
            (_, Some(Intent::Right)) => self.seek(self.target + JUMP),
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
        match &mut self.view {
            Some(view) => view.draw(surface, Trimmings { look: self.look, ..Trimmings::default() }),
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
    }

    fn moving(&self) -> bool {
        self.fault.is_none() && (self.feed.frame() < self.target || (!self.paused && self.ticks_at_end < ENDING_LENGTH))
    }

    fn music(&self) -> Music {
        self.view.as_ref().map_or(Music::Stopped, |view| view.music(self.paused || !self.moving()))
    }

    fn cues(&mut self) -> Vec<Cue> {
        let cues = self.view.as_mut().map(|view| view.listener.take());
        cues.filter(|_| self.speed <= FASTEST_HEARD).unwrap_or_default()
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn tick(&mut self, _: &mut Context) -> Option<Go> {
        if self.feed.frame() < self.target {
            self.seek(self.target);
        } else if self.moving() && self.target == self.end() {
            self.ticks_at_end += 1;
            self.view.iter_mut().for_each(RoundView::idle);
        } else if self.moving() {
            self.quarters += SPEEDS[self.speed].1;
            self.play_to(self.target + self.quarters / 4);
            self.quarters %= 4;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mods::Library;
    use crate::store::sample_replay;

    #[test]
    fn pausing_stepping_speed_and_seeking_change_no_outcome() {
        let (mut viewer, mut context) = (Viewer::new(sample_replay(700), None), Context::new(Library::new(None)));
        let mut after = |keys: &[&'static str], ticks: u32| {
            keys.iter().for_each(|&key| drop(viewer.handle(Event::Press(Key(key)), &mut context)));
            (0..ticks).for_each(|_| drop(viewer.tick(&mut context)));
            let round = viewer.view.as_ref().unwrap().round();
            assert_eq!(viewer.fault, None);
            (round.frame(), round.hash_text())
        };
        let at_ten = after(&[], 10);
        assert_eq!(after(&["Space"], 10), at_ten);
        assert_eq!(after(&[".", ".", ","], 10).0, 11);
        assert_eq!(after(&["Right", ","], 0).0, 310);
        assert_eq!(after(&["Left"], 0), at_ten);
        assert_eq!(after(&["Space", "Down", "Down"], 8).0, 12);
        assert_eq!(after(&["Up", "Up", "Up"], 8).0, 28);
        let recorded = sample_replay(700).summary;
        assert_eq!(after(&[], 400), (recorded.frames, recorded.hash.clone()));
        assert_eq!(after(&["Home", "End"], 1), (recorded.frames, recorded.hash));
    }

    #[test]
    fn seeking_and_hurrying_are_silent() {
        let (mut viewer, mut context) = (Viewer::new(sample_replay(700), None), Context::new(Library::new(None)));
        let mut heard = |keys: &[&'static str], ticks: u32| {
            keys.iter().for_each(|&key| drop(viewer.handle(Event::Press(Key(key)), &mut context)));
            (0..ticks).for_each(|_| drop(viewer.tick(&mut context)));
            !viewer.cues().is_empty()
        };
        assert!(heard(&[], 300));
        assert!(!heard(&["Right"], 0) && !heard(&["Left"], 0));
        assert!(!heard(&["Home", "Up", "Up"], 75));
    }
}
