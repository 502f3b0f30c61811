//! Watching a replay. However it is paused, hurried or sought, the same frames are played in the same order.

mod clip;
mod offers;
mod playback;
#[cfg(test)]
mod tests;
mod timeline;

use std::path::Path;
use std::time::{Duration, Instant};

use crate::app::game::coach::Coach;
use crate::app::game::round_view::Look;
use crate::app::input::{Event, Intent, Key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::legend::{self, BACK, CONFIRM, Legend, Press, SIDEWAYS, UP_DOWN};
use crate::app::ui::media::{AssetLoader, AssetSource, Media};
use crate::app::ui::menu::Menu;
use crate::app::ui::{Context, Go, Screen};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::{Rect, Surface, widgets};
use crate::replay::{Replay, Review};
use crate::round::Recordable;
use clip::Clip;
use offers::Offer;
use playback::Playback;
use timeline::Timeline;

/// Names, and frames in four ticks.
const SPEEDS: [(&str, u32); 7] = [("1/4", 1), ("1/2", 2), ("1", 4), ("2", 8), ("4", 16), ("8", 32), ("16", 64)];
const NORMAL: usize = 2;
/// The fastest speed at which effects can be told apart.
const FASTEST_HEARD: usize = 3;
const JUMP: i32 = 5 * FRAMES_PER_SECOND as i32;
/// Frames that the longest animation takes.
const ANIMATION_LENGTH: u32 = 180;

pub struct Viewer {
    replay: Replay,
    /// The seat that is coached, heard, and taken over by "Try it".
    seat: usize,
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
    assets: AssetLoader,
    coach: Coach,
    /// With its panel.
    menu: Option<(Rect, Menu<Offer>)>,
    clip: Option<Clip>,
}

impl Viewer {
    /// It waits at `frame` if there is one, and otherwise plays from the start.
    pub fn new(replay: Replay, frame: Option<u32>) -> Viewer {
        let seat = replay.own_seat();
        let started = Playback::new(&replay, seat);
        Viewer {
            fault: started.as_ref().err().map(ToString::to_string),
            playback: started.ok(),
            sought: frame.map(|frame| frame.min(replay.summary.frames)),
            replay,
            seat,
            paused: frame.is_some(),
            speed: NORMAL,
            quarters: 0,
            ticks_at_end: 0,
            look: Look::default(),
            assets: AssetLoader::default(),
            coach: Coach::Unstarted(seat),
            menu: None,
            clip: None,
        }
    }

    /// For a replay whose review is at hand.
    pub fn reviewed(self, review: Review) -> Viewer {
        Viewer { seat: review.seat, coach: Coach::Done(review), ..self }
    }

    pub fn open(path: &Path) -> Result<Viewer, String> {
        Replay::read(path).map(|replay| Viewer::new(replay, None))
    }

    fn end(&self) -> u32 {
        self.replay.summary.frames
    }

    fn has_other_seats(&self) -> bool {
        self.replay.summary.seats.len() > 1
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
    fn play_to(&mut self, target: u32, time_budget: Duration) -> Result<(), String> {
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
            if began.elapsed() >= time_budget {
                break;
            }
        }
        Ok(())
    }

    fn advance(&mut self, target: u32, time_budget: Duration) {
        self.fault = self.play_to(target, time_budget).err();
        self.playback.iter_mut().for_each(Playback::show);
        // What is skipped is not heard.
        if self.sought.is_some() {
            self.cues();
        }
        self.sought = self.sought.filter(|&sought| sought != self.frame() && self.fault.is_none());
    }

    /// What went wrong here: now, or when the game was played.
    fn trouble(&self) -> Option<(&str, String)> {
        let recorded = self.playback.as_ref().and_then(|playback| playback.playhead.round().errors()[0]);
        let recorded = recorded.map(ToString::to_string);
        let recorded =
            recorded.or_else(|| self.replay.summary.unplayed_error().cloned().filter(|_| self.frame() == self.end()));
        let fault = self.fault.clone().map(|fault| ("The replay cannot go on.", fault));
        fault.or(recorded.map(|error| ("The game ended in this error.", error)))
    }

    fn is_playing(&self) -> bool {
        let runs = !self.paused && self.menu.is_none() && self.ticks_at_end < ANIMATION_LENGTH;
        self.fault.is_none() && (self.sought.is_some() || runs)
    }
}

impl Screen for Viewer {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        let for_menu = matches!(event, Event::Press(key) if matches!(key.name(), "Tab" | "North"));
        if self.clip.is_some() {
            self.clip.take_if(|_| event.intent() == Some(Intent::Back));
            return None;
        }
        let chosen = self.menu.as_mut().and_then(|(_, menu)| menu.handle(event).copied());
        if let Some(offer) = chosen.or(self.offer_of(event)) {
            self.menu = None;
            return self.accept(offer, context);
        }
        let sought = |x, y| Timeline(self.end()).frame_at(x, y, self.coach.review());
        match (event, event.intent()) {
            (_, intent) if self.menu.is_some() => drop(self.menu.take_if(|_| for_menu || intent == Some(Intent::Back))),
            _ if for_menu => self.menu = Some(self.menu_of_offers(context)),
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
            (Event::Click(x, y), _) if let Some(frame) = sought(x, y) => self.seek(frame),
            (Event::Click(..), _) => self.paused ^= true,
            (Event::Scroll(rows), _) => {
                self.speed = self.speed.saturating_add_signed(-rows.signum() as isize).min(SPEEDS.len() - 1);
            }
            _ => {}
        }
        None
    }

    fn draw(&mut self, surface: &mut Surface) {
        let (frame, review) = (self.frame(), self.coach.review().filter(|_| self.clip.is_none()));
        match &mut self.playback {
            Some(playback) => {
                if let Some((review, verdict)) = review.and_then(|review| Some((review, review.at(frame)?)))
                    && verdict.is_mistake()
                {
                    playback.compare(review.seat, verdict);
                }
                playback.draw(surface, self.look, &self.assets.media.art)
            }
            None => widgets::backdrop(surface),
        }
        if let Some((title, message)) = self.trouble() {
            widgets::error_panel(surface, title, &message.replace('\t', "    "));
        }
        let pace = match self.clip {
            Some(_) => "making a GIF".into(),
            None if self.paused => "paused".into(),
            None => format!("x{}", SPEEDS[self.speed].0),
        };
        let state = match self.playback.as_ref().and_then(|playback| playback.name_of(self.seat)) {
            Some(name) if self.has_other_seats() => format!("{pace}  coaching {name:.16}"),
            _ => pace,
        };
        Timeline(self.end()).draw(surface, frame, &state, review);
        if let Some((panel, menu)) = &self.menu {
            widgets::titled_panel(surface, *panel, "This replay");
            menu.draw(surface);
        }
    }

    fn legend(&self) -> Legend {
        if self.clip.is_some() {
            return vec![(BACK, "Stop")];
        } else if self.menu.is_some() {
            return legend::menu(Some("Close"));
        }
        let has_mistakes = self.coach.review().is_some_and(|review| review.mistakes().next().is_some());
        let watching = [
            (Press("Space", CONFIRM.1), "Pause"),
            (Press(", .", None), "Step"),
            (SIDEWAYS, "Seek"),
            (UP_DOWN, "Speed"),
        ];
        let mistake = has_mistakes.then_some((Press("N", Some("West")), "Mistake"));
        let seat = self.has_other_seats().then_some((Press("S", None), "Seat"));
        let others = [(Press("T", None), "Try it"), (Press("Tab", Some("North")), "More"), (BACK, "Back")];
        watching.into_iter().chain(mistake).chain(seat).chain(others).collect()
    }

    fn adopt(&mut self, context: &Context) {
        self.look = Look::of(&context.settings);
        if let Some(playback) = &self.playback {
            let mode = Box::new(playback.playhead.round().mode().presentation.clone());
            self.assets.choose(AssetSource::Mode(mode, self.replay.assets().clone()), &context.media, &context.library);
            self.assets.fetch(context.time_budget, &context.notices);
        }
    }

    fn media(&self) -> Option<&Media> {
        Some(&self.assets.media)
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        self.assets.poll(&context.library, &context.notices)
    }

    fn moving(&self) -> bool {
        self.is_playing() || self.clip.is_some() || self.coach.review().is_none()
    }

    fn music(&self) -> Music {
        self.playback.as_ref().map_or(Music::Stopped, |playback| playback.music(self.paused || !self.is_playing()))
    }

    fn cues(&mut self) -> Vec<Cue> {
        let cues = self.playback.as_mut().map(Playback::cues);
        cues.filter(|_| self.speed <= FASTEST_HEARD).unwrap_or_default()
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn tick(&mut self, context: &mut Context) -> Option<Go> {
        if self.sought.is_none() {
            self.coach.work(&self.replay);
        }
        match self.sought {
            None if self.clip.is_some() => self.film(context),
            _ if !self.is_playing() => {}
            Some(frame) => self.advance(frame, context.time_budget),
            None if self.frame() == self.end() => {
                self.ticks_at_end += 1;
                self.playback.iter_mut().for_each(Playback::idle);
            }
            None => {
                self.quarters += SPEEDS[self.speed].1;
                self.advance(self.end().min(self.frame() + self.quarters / 4), context.time_budget);
                self.quarters %= 4;
            }
        }
        None
    }
}
