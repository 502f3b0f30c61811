//! What can be done with a replay besides watching it, from a menu or by a key.

use super::clip::Clip;
use super::playback::{Playback, PlaybackPhase};
use super::{Viewer, ViewerPhase};
use crate::app::game::coach::Coach;
use crate::app::input::{Event, Key};
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::app::ui::route::PracticeGame;
use crate::app::ui::{Context, Response, Route};
use crate::render::export::FRAMES_PER_GIF_PICTURE;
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
            Offer::Try | Offer::Gif => self.fault().is_none(),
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

    pub(super) fn dialog_of_offers(&self, context: &Context) -> Dialog<Offer> {
        let caps = &context.devices.caps;
        let item = |(offer, label, key)| Item { note: Some(caps.label(Key(key))), ..Item::new(label, offer) };
        Dialog::centered("This replay", 230, self.offers().map(item).collect())
    }

    pub(super) fn accept(&mut self, offer: Offer, context: &Context) -> Option<Response> {
        match offer {
            Offer::Try => return self.practice(context).map_err(|why| context.notify(why)).ok().map(Response::Open),
            Offer::NextMistake => {
                let review = self.coach.review()?;
                let now = self.target();
                let next = review.mistakes().find(|mistake| mistake.frame > now).or(review.mistakes().next())?;
                self.stop_at(next.frame);
            }
            Offer::Worst(rank) => self.stop_at(self.coach.review()?.worst().get(rank)?.frame),
            Offer::NextSeat => {
                self.seat = (self.seat + 1) % self.replay.summary.seats.len();
                self.coach = Coach::Unstarted(self.seat);
                self.playback.as_mut().ok()?.game.listen_to(&[self.seat]);
            }
            Offer::Race => return Some(Response::Open(Route::Race(Box::new(self.replay.clone())))),
            Offer::Keep => {
                let home = context.library.home()?;
                match ReplayFolder::recent(home).add_permanently(&self.replay) {
                    Ok(_) => context.notices.flash("Kept for good, at the end of Replays.", ""),
                    Err(error) => context.notify(cannot_write(&home.join("replays"), &error)),
                }
            }
            Offer::Gif => {
                let clip = Clip::new(self.frame(), &self.replay.summary, context.library.home()?);
                let clip = clip.map_err(|error| context.notify(error)).ok()?;
                self.stop_at(clip.from);
                self.phase = ViewerPhase::Filming(Box::new(clip));
            }
        }
        None
    }

    /// The practice takes the round as it stands, and the viewer finds its place again afterwards.
    fn practice(&mut self, context: &Context) -> Result<Route, String> {
        let frame = self.frame();
        let playback = match &mut self.playback {
            Ok(playback) if !playback.playhead.round().over() => playback,
            _ => return Err("The game is over here. Go back a little, and try from there.".into()),
        };
        let fresh = Playback::new(&self.replay, self.seat, context).map_err(|failure| failure.summary())?;
        let round = std::mem::replace(playback, fresh).playhead.into_round();
        self.stop_at(frame);
        let mistake = self.coach.review().and_then(|review| review.at(frame)).filter(|it| it.is_mistake());
        Ok(Route::Practice(Box::new(PracticeGame {
            round,
            players: self.replay.players(),
            people: self.replay.people(),
            seat: self.seat,
            advice: mistake.map(|mistake| (mistake.capsule, mistake.better)),
            media: self.assets.media().clone(),
        })))
    }

    /// Adds one picture to the clip, and saves the clip after its last.
    pub(super) fn film(&mut self, context: &Context) {
        let Ok(playback) = &mut self.playback else { return };
        let ViewerPhase::Filming(mut clip) = std::mem::replace(&mut self.phase, ViewerPhase::Watching) else { return };
        playback.draw(&mut clip.surface, None, context.look(), &self.assets.media().art);
        let shot = clip.shoot();
        if shot.is_ok() && playback.frame() < clip.to && !matches!(playback.phase, PlaybackPhase::Failed(_)) {
            playback.advance(
                clip.to.min(playback.frame() + FRAMES_PER_GIF_PICTURE),
                &self.replay,
                context.time_budget(),
            );
            // Filming is silent.
            playback.game.take_cues();
            self.phase = ViewerPhase::Filming(clip);
            return;
        }
        let path = clip.path.clone();
        match shot.and_then(|()| clip.save()) {
            Ok(()) => context.notices.show(format!("Saved as {}", path.display())),
            Err(error) => context.notify(cannot_write(&path, &error)),
        }
    }
}
