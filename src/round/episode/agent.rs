//! A seat that is played from outside: what it was last told to do, and what has come of that.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::engine::{Buttons, Event, Game, Input, Pace, Phase, Routes};
use crate::round::PlannedMove;

/// Of the events since a seat was last told what to do, so many of the latest are kept.
pub const MOST_EVENTS: usize = 1000;

#[derive(Clone)]
pub enum Order {
    /// The program is to say.
    Awaited,
    /// Nothing is pressed until there is something to decide.
    Coast,
    Follow(PlannedMove),
    Hold {
        buttons: Buttons,
        until: u32,
    },
    Tap(Input),
}

#[derive(Clone)]
pub struct Agent {
    pub seat: usize,
    pub order: Order,
    /// Its input for the next frame, while that waits for another seat's.
    pub input: Option<Input>,
    /// When it was last told what to do.
    pub score: i64,
    /// With their frames.
    pub events: VecDeque<(u32, Event)>,
    /// On this frame.
    pub routes: OnceCell<Rc<Routes>>,
}

impl Agent {
    pub fn new(seat: usize) -> Agent {
        Agent { seat, order: Order::Coast, input: None, score: 0, events: VecDeque::new(), routes: OnceCell::new() }
    }

    pub fn routes(&self, game: &Game) -> &Routes {
        let find = || if game.phase() == Phase::Control { game.routes(Pace::default()) } else { Routes::default() };
        self.routes.get_or_init(|| Rc::new(find()))
    }

    /// `None` if the program must be asked. If the mode spoils a plan, that is about the same capsule.
    pub fn next_input(&mut self, game: &Game, frame: u32, idle_can_act: bool) -> Option<Input> {
        match &mut self.order {
            Order::Awaited => return None,
            &mut Order::Hold { buttons, until } => return (frame < until).then(|| buttons.into()),
            &mut Order::Tap(input) => {
                self.order = Order::Coast;
                return Some(input);
            }
            Order::Follow(plan) => match (game.phase() == Phase::Control).then(|| plan.next(game)).flatten() {
                Some(buttons) => return Some(buttons.into()),
                None => self.order = Order::Coast,
            },
            Order::Coast => {}
        }
        match game.phase() {
            // The capsule is stuck in the neck, and there is nothing to choose.
            Phase::Control if self.routes(game).placements().len() == 0 => Some(Buttons::DOWN.into()),
            Phase::Control => None,
            Phase::Idle if idle_can_act => None,
            _ => Some(Input::default()),
        }
    }

    /// After a frame.
    pub fn note(&mut self, game: &Game, frame: u32) {
        self.routes.take();
        self.events.extend(game.events.iter().map(|event| (frame, event.clone())));
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
    }

    /// Counts its score and its events from now.
    pub fn catch_up(&mut self, game: &Game) {
        self.score = game.score();
        self.events.clear();
    }
}
