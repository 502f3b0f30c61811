//! A seat that another program plays: its current instruction, and what has happened since that was given.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::engine::{Buttons, Event, Game, Input, Pace, Phase, Routes};
use crate::round::PlannedMove;

/// Only this many of the latest events are kept between two of a seat's actions.
const MAX_EVENTS: usize = 1000;

#[derive(Clone)]
pub enum Instruction {
    /// The program must give an instruction.
    Needed,
    /// Presses nothing until there is something to decide.
    Wait,
    Follow(PlannedMove),
    Hold {
        buttons: Buttons,
        /// The frame at which the buttons are released.
        until: u32,
    },
    Tap(Input),
}

#[derive(Clone)]
pub struct Agent {
    pub seat: usize,
    pub instruction: Instruction,
    /// The input for the next frame, kept while another seat decides.
    pub input: Option<Input>,
    pub score_at_last_action: i64,
    /// The events since the seat's last action, each with its frame.
    pub events: VecDeque<(u32, Event)>,
    /// A cache for the current frame.
    pub routes: OnceCell<Rc<Routes>>,
}

impl Agent {
    pub fn new(seat: usize) -> Agent {
        Agent {
            seat,
            instruction: Instruction::Wait,
            input: None,
            score_at_last_action: 0,
            events: VecDeque::new(),
            routes: OnceCell::new(),
        }
    }

    pub fn routes(&self, game: &Game) -> &Routes {
        let find = || if game.phase() == Phase::Control { game.routes(Pace::default()) } else { Routes::default() };
        self.routes.get_or_init(|| Rc::new(find()))
    }

    /// Returns `None` if the program must be asked. If the mode makes a plan invalid, the program is asked again about
    /// the same capsule.
    pub fn next_input(&mut self, game: &Game, frame: u32, idle_can_act: bool) -> Option<Input> {
        match &mut self.instruction {
            Instruction::Needed => return None,
            &mut Instruction::Hold { buttons, until } => {
                return if frame < until { Some(buttons.into()) } else { None };
            }
            &mut Instruction::Tap(input) => {
                self.instruction = Instruction::Wait;
                return Some(input);
            }
            Instruction::Follow(plan) => {
                if game.phase() == Phase::Control
                    && let Some(buttons) = plan.next(game)
                {
                    return Some(buttons.into());
                }
                self.instruction = Instruction::Wait;
            }
            Instruction::Wait => {}
        }
        match game.phase() {
            // The capsule is stuck in the neck, and there is nothing to choose.
            Phase::Control if self.routes(game).placements().len() == 0 => Some(Buttons::DOWN.into()),
            Phase::Control | Phase::Asking => None,
            Phase::Idle if idle_can_act => None,
            _ => Some(Input::default()),
        }
    }

    /// Call this after every frame.
    pub fn record_frame(&mut self, game: &Game, frame: u32) {
        self.routes.take();
        self.events.extend(game.events.iter().map(|event| (frame, event.clone())));
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));
    }

    /// The next observation will report the score and the events from this point on.
    pub fn start_counting(&mut self, game: &Game) {
        self.score_at_last_action = game.score();
        self.events.clear();
    }
}
