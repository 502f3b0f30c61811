//! Watches one seat, and gives a verdict on each capsule as it locks.
//!
//! When a capsule comes under control, the judge keeps a copy of the game. When that capsule locks, it shows the copy to
//! the expert, and offers it only the placements that this player's hands could have reached. The expert sits in seats of
//! its own, so it never changes the round.

use std::rc::Rc;

use super::hands::{Hands, Presses};
use super::{Fault, GOOD_MOVE_SECONDS, Reason, ReviewedMove};
use crate::engine::{Capsule, Event, FRAMES_PER_SECOND, Game, Pace, Phase};
use crate::lua::ScriptError;
use crate::mods::Failure;
use crate::round::Round;
use crate::script::{Bot, Decision, SeatCopies};

struct CurrentMove {
    /// The frame on which the capsule came under control, and the game on that frame.
    frame: u32,
    game: Game,
    presses: Presses,
}

pub struct MoveJudge {
    seat: usize,
    seats: SeatCopies,
    expert: Bot,
    is_played_by_clicks: bool,
    hands: Hands,
    restarts: u32,
    current: Option<CurrentMove>,
}

impl MoveJudge {
    /// `round` only has to be of the same mode and options as the games that will be shown.
    pub fn new(round: &Round, seat: usize) -> Result<MoveJudge, Failure> {
        let seats = round.copy_seats();
        let expert = Bot::adviser(seats.seat(seat))?;
        let is_played_by_clicks = round.mode().clicks;
        Ok(MoveJudge { seat, seats, expert, is_played_by_clicks, hands: Hands::default(), restarts: 0, current: None })
    }

    /// Call this for the first frame, and for any that does not follow the last one.
    pub fn cut_to(&mut self, frame: u32, game: &Game) {
        let begin = || CurrentMove { frame, game: game.clone(), presses: Presses::default() };
        self.current = (game.phase() == Phase::Control).then(begin);
    }

    /// Call this after each frame, with every seat's game. Returns a verdict if a capsule has locked, unless the expert
    /// cannot judge it.
    pub fn observe(&mut self, frame: u32, games: &[&Game]) -> Result<Option<ReviewedMove>, ScriptError> {
        let game = games[self.seat];
        if let Some(current) = &mut self.current
            && game.phase() != Phase::Asking
        {
            self.hands.observe(&mut current.presses, game);
        }
        let mut verdict = None;
        for event in &game.events {
            match *event {
                Event::Lock(played) if let Some(current) = self.current.take() => {
                    verdict = self.judge(current, played, frame, games)?;
                }
                // The mode may have changed the capsule.
                Event::Action(_) => self.current = None,
                Event::Setup => {
                    self.current = None;
                    self.restarts += 1;
                }
                _ => {}
            }
        }
        if self.current.as_ref().is_none_or(|current| current.game.capsules() != game.capsules()) {
            self.cut_to(frame, game);
        }
        Ok(verdict)
    }

    fn judge(
        &self,
        CurrentMove { frame, game, presses }: CurrentMove,
        played: Capsule,
        locked: u32,
        games: &[&Game],
    ) -> Result<Option<ReviewedMove>, ScriptError> {
        // The expert does not understand a mode's own matching, clicks, or a puzzle that runs out of capsules.
        if game.asks_for_matches || game.met().shortage || self.is_played_by_clicks {
            return Ok(None);
        }
        self.seats.show(games.iter().map(|&game| game.clone()).collect());
        let verdict = self.judge_placement(&game, played, self.hands.pace(&presses))?;
        Ok(verdict.map(|(verdict, quickest)| {
            let extra_frames = presses.frames.saturating_sub(quickest);
            let hesitating_frames = presses.hesitating_frames.min(extra_frames);
            let steering_frames = extra_frames - hesitating_frames;
            ReviewedMove { frame, locked, hesitating_frames, steering_frames, ..verdict }
        }))
    }

    /// Judges a placement of the game's capsule, by a player of this pace. Also returns the fewest frames that it takes.
    pub fn judge_placement(
        &self,
        game: &Game,
        played: Capsule,
        pace: Pace,
    ) -> Result<Option<(ReviewedMove, u32)>, ScriptError> {
        // The expert's estimates assume its own hands, so the routes are its own too.
        let mut routes = game.routes(Pace::default());
        let quickest = routes.placements().find(|(placement, _)| placement.looks_like(&played));
        let (Some(dealt), Some((_, quickest))) = (game.capsule(), quickest) else { return Ok(None) };
        if pace != Pace::default() {
            let in_reach = Vec::from_iter(game.routes(pace).placements().map(|(placement, _)| placement));
            routes.retain(|placement| in_reach.iter().chain([&played]).any(|it| it.looks_like(placement)));
        }
        self.seats.seat(self.seat).game.replace(game.clone());
        self.expert.offer(routes);
        let Some((better, frames)) = self.expert.review(&played)? else { return Ok(None) };
        let seconds_lost = frames / f64::from(FRAMES_PER_SECOND);
        let fault = (seconds_lost >= GOOD_MOVE_SECONDS).then(|| {
            let mut game = game.clone();
            // A long game has thousands of faults, and these are its largest parts.
            game.display = Default::default();
            game.tallies = Default::default();
            Rc::new(Fault { reason: Reason::of(&game, played, better), game })
        });
        let verdict = ReviewedMove {
            capsule: game.capsules(),
            restarts: self.restarts,
            frame: 0,
            locked: 0,
            bottle: game.bottle().clone(),
            dealt,
            played,
            better,
            seconds_lost,
            steering_frames: 0,
            hesitating_frames: 0,
            fault,
        };
        Ok(Some((verdict, quickest)))
    }

    /// Where the expert would put the game's capsule.
    pub(super) fn best_placement(&self, game: &Game) -> Option<Capsule> {
        self.seats.seat(self.seat).game.replace(game.clone());
        match self.expert.choose(Some(&self.expert.offer(game.routes(Pace::default())))) {
            Ok(Decision::Place(placement, _)) => Some(placement),
            _ => None,
        }
    }
}
