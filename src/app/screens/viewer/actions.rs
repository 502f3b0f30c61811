//! What can be done with a replay besides watching it, from a menu or by a key.

use super::clip::Clip;
use super::playback::{Playback, PlaybackPhase};
use super::{MENU_WIDTH, Viewer, ViewerPhase};
use crate::app::game::coach::Coach;
use crate::app::input::{InputEvent, Key};
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::app::ui::route::PracticeGame;
use crate::app::ui::{Context, Response, Route, wording};
use crate::render::export::FRAMES_PER_GIF_PICTURE;
use crate::replay::{MoveJudge, Review};
use crate::round::Printing;
use crate::script::Occupant;
use crate::store::{ReplayFolder, cannot_write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewerAction {
    Try,
    Compare,
    NextMistake,
    /// A mistake, by its rank from 0.
    Worst(usize),
    NextSeat,
    Race,
    Keep,
    Gif,
}

const ACTIONS: [(ViewerAction, &str, &str); 10] = [
    (ViewerAction::Compare, "Compare with the better move", "C"),
    (ViewerAction::Try, "Try it yourself", "T"),
    (ViewerAction::NextMistake, "Next mistake", "N"),
    (ViewerAction::Worst(0), "Biggest mistake", "1"),
    (ViewerAction::Worst(1), "Second biggest", "2"),
    (ViewerAction::Worst(2), "Third biggest", "3"),
    (ViewerAction::NextSeat, "Coach the next player", "S"),
    (ViewerAction::Race, "Race this game", "R"),
    (ViewerAction::Keep, "Keep this replay", "K"),
    (ViewerAction::Gif, "Save ten seconds as a GIF", "G"),
];

impl Viewer {
    fn available_actions(&self) -> impl Iterator<Item = (ViewerAction, &'static str, &'static str)> {
        let mistakes = self.coach.review().map_or(0, |review| review.picks.len());
        ACTIONS.into_iter().filter(move |(action, ..)| match *action {
            ViewerAction::Compare => self.mistake_on_show().is_some(),
            ViewerAction::NextMistake => mistakes > 0,
            ViewerAction::Worst(rank) => rank < mistakes,
            ViewerAction::NextSeat => self.has_other_seats(),
            ViewerAction::Race => self.replay.summary.can_be_raced(),
            ViewerAction::Try | ViewerAction::Gif => self.error().is_none(),
            ViewerAction::Keep => true,
        })
    }

    /// Returns the review, and the index of the mistake whose capsule is in play.
    pub(super) fn mistake_on_show(&self) -> Option<(&Review, usize)> {
        let review = self.coach.review()?;
        review.index_at(self.frame()).filter(|&index| review.moves[index].is_mistake()).map(|index| (review, index))
    }

    pub(super) fn action_for(&self, event: InputEvent) -> Option<ViewerAction> {
        let name = match event {
            InputEvent::Press(key) if key.name() == "West" => "N",
            InputEvent::Press(key) => key.name(),
            _ => return None,
        };
        self.available_actions().find(|&(.., key)| key == name).map(|(action, ..)| action)
    }

    pub(super) fn action_dialog(&self, context: &Context) -> Dialog<ViewerAction> {
        let mut items = Vec::new();
        for (action, label, key) in self.available_actions() {
            let mut item = Item::new(label, action);
            if context.format.touch_target.is_none() {
                item.note = Some(context.devices.caps.label(Key(key)));
            }
            items.push(item);
        }
        let mut dialog = Dialog::titled("This replay", items);
        dialog.center(MENU_WIDTH, context.format);
        dialog
    }

    pub(super) fn run_action(&mut self, action: ViewerAction, context: &Context) -> Option<Response> {
        match action {
            ViewerAction::Try => {
                return self.practice(context).map_err(|why| context.notify(why)).ok().map(Response::Open);
            }
            ViewerAction::Compare => {
                let (review, index) = self.mistake_on_show()?;
                let route = Route::Mistake { replay: Box::new(self.replay.clone()), review: review.clone(), index };
                self.paused = true;
                return Some(Response::Open(route));
            }
            ViewerAction::NextMistake => {
                let review = self.coach.review()?;
                let now = self.target();
                let next = review.mistakes().find(|mistake| mistake.frame > now).or(review.mistakes().next())?;
                self.stop_at(next.frame);
            }
            ViewerAction::Worst(rank) => self.stop_at(self.coach.review()?.worst().get(rank)?.frame),
            ViewerAction::NextSeat => {
                self.seat = (self.seat + 1) % self.replay.summary.seats.len();
                self.coach = Coach::Unstarted(self.seat);
                self.playback.as_mut().ok()?.follow_seat(self.seat);
            }
            ViewerAction::Race => return Some(Response::Open(Route::Race(Box::new(self.replay.clone())))),
            ViewerAction::Keep => {
                let home = context.library.home()?;
                match ReplayFolder::recent(home).add_permanently(&self.replay) {
                    Ok(_) => context.notices.flash("This replay is kept. It is at the end of the list in Replays.", ""),
                    Err(error) => context.notify(cannot_write(&home.join("replays"), &error)),
                }
            }
            ViewerAction::Gif => {
                let clip = Clip::new(self.frame(), &self.replay.summary, context.library.home()?);
                let clip = clip.map_err(|error| context.notify(error)).ok()?;
                self.stop_at(clip.from);
                self.phase = ViewerPhase::RecordingClip(Box::new(clip));
            }
        }
        None
    }

    /// Hands the current round to the practice screen. The viewer loads a new round and seeks back to the same frame.
    pub(super) fn practice(&mut self, context: &Context) -> Result<Route, String> {
        let frame = self.frame();
        let playback = match &mut self.playback {
            Ok(playback) if !playback.playhead.round().over() => playback,
            _ => return Err("The game is over here. Go back a little, and try from there.".into()),
        };
        let fresh = Playback::new(&self.replay, self.seat, context).map_err(|failure| failure.summary())?;
        let judge = self.replay.start(Printing::Muted).and_then(|round| MoveJudge::new(&round, self.seat));
        let judge = judge.map_err(|failure| failure.summary())?;
        let round = std::mem::replace(playback, fresh).playhead.into_round();
        self.stop_at(frame);
        let mistake = self.coach.review().and_then(|review| review.at(frame)).filter(|verdict| verdict.is_mistake());
        Ok(Route::TryIt(Box::new(PracticeGame {
            round,
            judge,
            players: self.replay.players(),
            names: Occupant::captions(&self.replay.summary.occupants()),
            seat: self.seat,
            verdict: mistake.cloned(),
            media: self.assets.media().clone(),
        })))
    }

    /// Adds one picture to the clip, and saves the clip after its last.
    pub(super) fn record_clip_frame(&mut self, context: &Context) {
        let Ok(playback) = &mut self.playback else { return };
        let ViewerPhase::RecordingClip(mut clip) = std::mem::replace(&mut self.phase, ViewerPhase::Watching) else {
            return;
        };
        playback.draw(&mut clip.surface, None, None, context.look(), &self.assets.media().art);
        let added = clip.add_picture();
        if added.is_ok() && playback.frame() < clip.to && !matches!(playback.phase, PlaybackPhase::Failed(_)) {
            playback.advance(
                clip.to.min(playback.frame() + FRAMES_PER_GIF_PICTURE),
                &self.replay,
                context.time_budget(),
            );
            // No sound is played while a clip is recorded.
            playback.game.take_cues();
            self.phase = ViewerPhase::RecordingClip(clip);
            return;
        }
        let path = clip.path.clone();
        match added.and_then(|()| clip.save()) {
            Ok(()) => context.notices.show(format!("Saved as {}", wording::path(&path, context))),
            Err(error) => context.notify(cannot_write(&path, &error)),
        }
    }
}
