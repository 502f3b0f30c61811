//! A seat that another program plays: its current instruction, and what has happened since that was given.
//!
//! A round takes an input for every frame, but a program wants to be asked only when there is something to decide. An
//! agent turns one action, such as a placement, into the inputs of many frames.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::protocol::json::capsule;
use super::protocol::{Numbering, Observation};
use super::{PlannedMove, Progress};
use crate::engine::{Buttons, Capsule, Click, Event, Game, Input, Pace, Phase, Routes};
use crate::script::{ModeInfo, OptionValue, buttons};

/// Only this many of the latest events are kept between two of a seat's actions.
const MAX_EVENTS: usize = 1000;

#[derive(Clone)]
pub enum AgentAction {
    /// An index into the current placements.
    PlaceNth(usize),
    Place(Capsule),
    Hold {
        buttons: Vec<String>,
        frames: u32,
    },
    Click(Click),
    /// An index into the open question's choices.
    Answer(u32),
    /// An action of [`Numbering`].
    Numbered(i64),
    /// Holds these buttons for one frame. Buttons cannot answer a question, so this takes its first enabled choice.
    Press(Buttons),
}

#[derive(Clone)]
enum Instruction {
    /// The program must give an instruction.
    Needed,
    /// Presses nothing until there is something to decide.
    Wait,
    Follow(PlannedMove),
    Hold {
        buttons: Buttons,
        frames_left: u32,
    },
    Tap(Input),
}

#[derive(Clone)]
pub struct Agent {
    pub seat: usize,
    instruction: Instruction,
    /// The buttons of the last action, if it was to hold them.
    pub held: Buttons,
    was_legal: bool,
    score_at_last_action: i64,
    /// The events since the seat's last action, each with its frame.
    events: VecDeque<(u32, Event)>,
    /// A cache for the current frame.
    routes: OnceCell<Rc<Routes>>,
}

impl Agent {
    pub fn new(seat: usize) -> Agent {
        Agent {
            seat,
            instruction: Instruction::Wait,
            held: Buttons::NONE,
            was_legal: true,
            score_at_last_action: 0,
            events: VecDeque::new(),
            routes: OnceCell::new(),
        }
    }

    pub fn routes(&self, game: &Game) -> &Routes {
        let find = || if game.phase() == Phase::Control { game.routes(Pace::default()) } else { Routes::default() };
        self.routes.get_or_init(|| Rc::new(find()))
    }

    /// The input for a frame on which there is nothing to decide or to check. Most frames are such, and this spares
    /// them a copy of the game. Returns `None` if [`Agent::next_input`] is needed.
    pub fn routine_input(&mut self, progress: Progress) -> Option<Input> {
        match (&mut self.instruction, progress.phase) {
            (Instruction::Follow(plan), Phase::Control) => plan.next_if_unchanged(progress).map(Input::from),
            (Instruction::Follow(_) | Instruction::Wait, Phase::Waiting | Phase::Resolving) => {
                self.instruction = Instruction::Wait;
                Some(Input::default())
            }
            (Instruction::Hold { buttons, frames_left: frames_left @ 1.. }, phase) if phase != Phase::Over => {
                *frames_left -= 1;
                Some((*buttons).into())
            }
            _ => None,
        }
    }

    /// Returns `None` if the program must be asked. If the mode makes a plan invalid, the program is asked again about
    /// the same capsule.
    pub fn next_input(&mut self, game: &Game, mode: &ModeInfo) -> Option<Input> {
        match &mut self.instruction {
            Instruction::Needed | Instruction::Hold { frames_left: 0, .. } => return self.ask(),
            Instruction::Hold { buttons, frames_left } => {
                *frames_left -= 1;
                return Some((*buttons).into());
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
            Phase::Control | Phase::Asking => self.ask(),
            Phase::Idle if mode.clicks || !mode.actions.is_empty() => self.ask(),
            _ => Some(Input::default()),
        }
    }

    fn ask(&mut self) -> Option<Input> {
        self.instruction = Instruction::Needed;
        None
    }

    /// Forgets the instruction, so that the program is asked at the next decision.
    pub fn abandon(&mut self) {
        self.instruction = Instruction::Wait;
    }

    /// Call this after every frame.
    pub fn record_frame(&mut self, events: Vec<Event>, frame: u32) {
        self.routes.take();
        self.events.extend(events.into_iter().map(|event| (frame, event)));
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));
    }

    /// The next observation will report the score and the events from this point on.
    pub fn start_counting(&mut self, game: &Game) {
        self.score_at_last_action = game.score();
        self.events.clear();
    }

    /// What the seat sees when it must decide. It has no placements: see [`Agent::routes`].
    pub fn observe<'a>(
        &'a self,
        games: &'a [Game],
        mode: &'a ModeInfo,
        options: &'a [Vec<OptionValue>],
    ) -> Observation<'a> {
        Observation {
            mode,
            options,
            games,
            seat: self.seat,
            routes: None,
            is_due: true,
            held_action: self.held.actions().next(),
            was_legal: self.was_legal,
            terminated: false,
            truncated: false,
            score_change: games[self.seat].score().saturating_sub(self.score_at_last_action),
            events: &self.events,
        }
    }

    /// Takes the next instruction. An invalid action changes nothing.
    pub fn instruct(&mut self, action: &AgentAction, game: &Game, mode: &ModeInfo) -> Result<(), String> {
        let mut was_legal = true;
        self.instruction = match action {
            AgentAction::Numbered(number) => {
                let action;
                let routes = Some(self.routes(game));
                (action, was_legal) = Numbering::of(game, mode).action(*number, routes, self.held.actions().next());
                self.instruction_for(&action, game, mode)?
            }
            action => self.instruction_for(action, game, mode)?,
        };
        self.was_legal = was_legal;
        self.held = if let Instruction::Hold { buttons, .. } = self.instruction { buttons } else { Buttons::NONE };
        Ok(())
    }

    /// The placement that the current instruction leads to.
    pub fn planned_placement(&self) -> Option<Capsule> {
        if let Instruction::Follow(plan) = &self.instruction { Some(plan.placement) } else { None }
    }

    fn instruction_for(&self, action: &AgentAction, game: &Game, mode: &ModeInfo) -> Result<Instruction, String> {
        Ok(match action {
            AgentAction::PlaceNth(index) => {
                let mut placements = self.available_routes(game)?.placements();
                let last = placements.len() - 1;
                let missing = || format!("there is no placement {index}: the indices run from 0 to {last}");
                self.place(placements.nth(*index).ok_or_else(missing)?.0, game)?
            }
            AgentAction::Place(placement) => self.place(*placement, game)?,
            AgentAction::Hold { buttons: names, frames } => {
                let mut held = Buttons::NONE;
                for name in names {
                    held |= buttons::named(name, mode)?;
                }
                Instruction::Hold { buttons: held, frames_left: *frames }
            }
            AgentAction::Press(_) if let Some(question) = game.question() => {
                Instruction::Tap(Click::answer(question.first_enabled()).into())
            }
            AgentAction::Press(buttons) => {
                let known = Buttons(Buttons::action(mode.actions.len()).0 - 1);
                Instruction::Hold { buttons: *buttons & known, frames_left: 1 }
            }
            AgentAction::Click(click) => {
                check_click(*click, game, mode)?;
                Instruction::Tap((*click).into())
            }
            AgentAction::Answer(choice) => {
                let question = game.question().ok_or("no question is open")?;
                Instruction::Tap(Click::answer(question.index_of((*choice).into(), 0)?).into())
            }
            AgentAction::Numbered(_) => unreachable!("`instruct` has replaced it"),
        })
    }

    fn available_routes(&self, game: &Game) -> Result<&Routes, String> {
        let routes = self.routes(game);
        if routes.placements().len() == 0 {
            return Err(format!("there are no placements now, in the phase '{}'", game.phase().name()));
        }
        Ok(routes)
    }

    fn place(&self, wanted: Capsule, game: &Game) -> Result<Instruction, String> {
        let unreachable =
            || format!("{} is unreachable: it is not among the placements", serde_json::json!(capsule(&wanted)));
        let (placement, buttons) = self.available_routes(game)?.way_to(wanted).ok_or_else(unreachable)?;
        Ok(Instruction::Follow(PlannedMove::new(game, placement, buttons)))
    }
}

fn check_click(Click { x, y, .. }: Click, game: &Game, mode: &ModeInfo) -> Result<(), String> {
    let (width, height) = game.field_size();
    if !mode.clicks {
        return Err("this mode takes no clicks".into());
    }
    if !(1..=width).contains(&x.into()) || !(1..=height).contains(&y.into()) {
        return Err(format!("there is no cell {x}, {y}: x runs from 1 to {width}, and y from 1 to {height}"));
    }
    Ok(())
}
