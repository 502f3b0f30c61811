//! What can be done with a replay besides watching it, from a menu or by a key.

use super::Viewer;
use super::clip::Clip;
use super::playback::Playback;
use crate::app::game::coach::Coach;
use crate::app::input::{Event, Key};
use crate::app::screens::Play;
use crate::app::screens::practice::Practice;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Go, Screen};
use crate::render::export::FRAMES_A_PICTURE;
use crate::render::widgets::ROW_HEIGHT;
use crate::render::{Rect, SCREEN};
use crate::store::{ReplayFolder, cannot_write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Try,
    NextMistake,
    /// By its rank, from 0.
    Worst(usize),
    NextSeat,
    Race,
    Keep,
    Gif,
}

const OFFERS: [(Offer, &str, &str); 9] = [
    (Offer::Try, "Try it yourself", "T"),
    (Offer::NextMistake, "Next mistake", "N"),
    (Offer::Worst(0), "Costliest move", "1"),
    (Offer::Worst(1), "Second costliest", "2"),
    (Offer::Worst(2), "Third costliest", "3"),
    (Offer::NextSeat, "Coach the next seat", "S"),
    (Offer::Race, "Race this game", "R"),
    (Offer::Keep, "Keep this replay", "K"),
    (Offer::Gif, "Save ten seconds as a GIF", "G"),
];

impl Viewer {
    fn offers(&self) -> impl Iterator<Item = (Offer, &'static str, &'static str)> {
        let mistakes = self.coach.review().map_or(0, |review| review.worst().len());
        OFFERS.into_iter().filter(move |(offer, ..)| match *offer {
            Offer::NextMistake => mistakes > 0,
            Offer::Worst(rank) => rank < mistakes,
            Offer::NextSeat => self.has_other_seats(),
            Offer::Race => self.replay.summary.can_be_raced(),
            Offer::Try | Offer::Gif => self.playback.is_some() && self.fault.is_none(),
            Offer::Keep => true,
        })
    }

    pub(super) fn offer_of(&self, event: Event) -> Option<Offer> {
        let name = match event {
            Event::Press(key) if key.name() == "West" => "N",
            Event::Press(key) => key.name(),
            _ => return None,
        };
        self.offers().find(|&(.., key)| key == name).map(|(offer, ..)| offer)
    }

    /// With its panel.
    pub(super) fn menu_of_offers(&self, context: &Context) -> (Rect, Menu<Offer>) {
        let item = |(offer, label, key)| Item { note: Some(context.caps.label(Key(key))), ..Item::new(label, offer) };
        let items = Vec::from_iter(self.offers().map(item));
        let (height, panel) =
            (items.len() as i32 * ROW_HEIGHT, SCREEN.centered(230, items.len() as i32 * ROW_HEIGHT + 26));
        (panel, Menu::new(panel.inset(6, 0).row(20, height), items))
    }

    pub(super) fn accept(&mut self, offer: Offer, context: &Context) -> Option<Go> {
        match offer {
            Offer::Try => return self.practice(context).map_err(|why| context.notify(why)).ok().map(Go::to),
            Offer::NextMistake => {
                let (review, now) = (self.coach.review()?, self.sought.unwrap_or(self.frame()));
                let next = review.mistakes().find(|mistake| mistake.frame > now).or(review.mistakes().next())?;
                self.stop_at(next.frame);
            }
            Offer::Worst(rank) => self.stop_at(self.coach.review()?.worst().get(rank)?.frame),
            Offer::NextSeat => {
                self.seat = (self.seat + 1) % self.replay.summary.seats.len();
                self.coach = Coach::Unstarted(self.seat);
                self.playback.as_mut()?.follow(self.seat);
            }
            Offer::Race => return Some(Go::to(Play::racing(self.replay.clone(), context))),
            Offer::Keep => {
                let home = context.library.home()?;
                match ReplayFolder::recent(home).keep_for_good(&self.replay) {
                    Ok(_) => context.notices.flash("Kept for good, at the end of Replays.", ""),
                    Err(error) => context.notify(cannot_write(&home.join("replays"), &error)),
                }
            }
            Offer::Gif => {
                let clip = Clip::new(self.frame(), &self.replay.summary, context.library.home()?);
                let clip = clip.map_err(|error| context.notify(error)).ok()?;
                self.stop_at(clip.from);
                self.clip = Some(clip);
            }
        }
        None
    }

    fn stop_at(&mut self, frame: u32) {
        self.paused = true;
        self.seek(frame);
    }

    /// The practice takes the round as it stands, and the viewer finds its place again afterwards.
    pub(super) fn practice(&mut self, context: &Context) -> Result<Practice, String> {
        let frame = self.frame();
        if self.playback.as_ref().is_none_or(|playback| playback.playhead.round().over()) {
            return Err("The game is over here. Go back a little, and try from there.".into());
        }
        let fresh = Playback::new(&self.replay, self.seat).map_err(|failure| failure.summary())?;
        let round = self.playback.replace(fresh).expect("there was one").playhead.into_round();
        self.stop_at(frame);
        let mistake = self.coach.review().and_then(|review| review.at(frame)).filter(|it| it.is_mistake());
        let (advice, media) = (mistake.map(|it| (it.capsule, it.better)), self.assets.media.clone());
        Practice::new(round, &self.replay, self.seat, advice, media, context).map_err(|failure| failure.summary())
    }

    /// Adds one picture to the clip, and saves it after the last.
    pub(super) fn film(&mut self, context: &Context) {
        let (frame, Some(mut clip), Some(playback)) = (self.frame(), self.clip.take(), &mut self.playback) else {
            return;
        };
        playback.draw(&mut clip.surface, self.look, &self.assets.media.art);
        let (path, shot) = (clip.path.clone(), clip.shoot());
        if shot.is_ok() && frame < clip.to && self.fault.is_none() {
            self.advance(clip.to.min(frame + FRAMES_A_PICTURE), context.time_budget);
            self.cues();
            self.clip = Some(clip);
        } else if let Err(error) = shot.and_then(|()| clip.save()) {
            context.notify(cannot_write(&path, &error));
        } else {
            context.notices.show(format!("Saved as {}", path.display()));
        }
    }
}
