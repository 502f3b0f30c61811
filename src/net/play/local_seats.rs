//! The seats that this machine plays in one leg: its people, its bots and what they see.

use std::collections::VecDeque;

use super::Figures;
use super::prediction::Prediction;
use super::rollback::Session;
use super::timeline::{Inputs, Packed, Timeline};
use crate::engine::{Game, Input, Phase};
use crate::round::{OutsideBots, Round};
use crate::script::MAX_SEATS;

/// A machine that is ahead of the others waits for one tick in so many.
const TICKS_BETWEEN_WAITS: u32 = 20;

pub struct Local {
    pub session: Session,
    /// `None` with an input delay.
    pub prediction: Option<Prediction>,
    pub seats: Vec<usize>,
    pub people: Vec<usize>,
    pub bots: Option<OutsideBots>,
    /// The inputs that the delay still holds back.
    pub delayed: VecDeque<Inputs>,
    /// Inputs that were asked for, and wait for the others to catch up.
    pub held: Option<Inputs>,
    /// Ticks until play, once the host has said to go.
    pub countdown: Option<u32>,
    /// The leg's first frame ends the match by forfeit, so there is nothing to get ready for.
    pub is_decided: bool,
    pub ticks_since_wait: u32,
}

impl Local {
    /// Plays a frame if it can, and says whether it did.
    pub fn advance(
        &mut self,
        timeline: &Timeline,
        ask: impl FnOnce(&Round) -> [Input; MAX_SEATS],
        figures: &mut Figures,
        notices: &mut Vec<String>,
    ) -> bool {
        match &mut self.countdown {
            Some(0) => {}
            Some(ticks) => {
                *ticks -= 1;
                return false;
            }
            None => return false,
        }
        self.ticks_since_wait += 1;
        if self.ticks_since_wait >= TICKS_BETWEEN_WAITS && self.session.frames_ahead() > 2 {
            (self.ticks_since_wait, figures.waits) = (0, figures.waits + 1);
            return false;
        }
        let inputs = self.held.take().unwrap_or_else(|| self.inputs(timeline, ask, notices));
        // A session that fails stands still, and the host ends a match that does.
        let played = self.session.advance(inputs, self.prediction.as_mut()).unwrap_or(false);
        if played {
            self.delayed.push_back(inputs);
            self.delayed.pop_front();
            figures.frames += 1;
        } else {
            self.held = Some(inputs);
            figures.stalls += u32::from(!timeline.is_done());
        }
        played
    }

    fn inputs(
        &mut self,
        timeline: &Timeline,
        ask: impl FnOnce(&Round) -> [Input; MAX_SEATS],
        notices: &mut Vec<String>,
    ) -> Inputs {
        let given = ask(&timeline.round);
        let mut inputs =
            std::array::from_fn(|seat| if self.people.contains(&seat) { given[seat] } else { Input::default() });
        if let Some(mut bots) = self.bots.take() {
            let games = (0..timeline.round.seats()).map(|seat| self.foreseen(seat, timeline)).collect();
            match bots.inputs(games, &inputs) {
                Ok(all) => (inputs, self.bots) = (all, Some(bots)),
                Err(error) => notices.push(format!("this machine's bots have stopped: {}", error.summary())),
            }
        }
        inputs.map(Packed::from)
    }

    /// A seat's game as the next input will find it. With a delay, only the steering of its capsule is foreseen.
    fn foreseen(&self, seat: usize, timeline: &Timeline) -> Game {
        let predicted = self.prediction.as_ref().filter(|_| self.seats.contains(&seat)).and_then(|it| it.game(seat));
        let mut game = predicted.unwrap_or_else(|| timeline.round.game(seat).clone());
        for &inputs in &self.delayed {
            if game.phase() == Phase::Control {
                game.step(timeline.unpack(inputs)[seat]);
                while game.phase() == Phase::Control && game.resume().is_some() {}
            }
        }
        game
    }
}
