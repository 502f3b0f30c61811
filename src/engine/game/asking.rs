//! The frames on which a question is open. Nothing else in the game moves, and its hooks wait.

use super::{Game, Status};
use crate::engine::{Buttons, Event, Hook, Input, ModeQuestion};

impl Game {
    pub fn question(&self) -> Option<&ModeQuestion> {
        self.question.as_deref()
    }

    /// Opens a question, unless the game is over. No other question may be open.
    pub fn ask(&mut self, question: ModeQuestion) {
        if self.status == Status::Playing {
            self.question = Some(Box::new(question));
            self.events.push(Event::Ask);
        }
    }

    /// As [`Game::step`], for a frame that begins with a question open.
    #[cold]
    pub(super) fn step_question(&mut self, input: Input) -> bool {
        let pressed = std::mem::take(&mut self.pressed);
        self.tallies.halted_frames += 1;
        self.pilot.held = input.buttons;
        if input.buttons.has(Buttons::FORFEIT) {
            self.end(Status::Lost);
            return true;
        }
        let Some(question) = &mut self.question else { return false };
        question.age += 1;
        let mut chosen = input.click.and_then(|click| click.choice());
        if chosen.is_none() && question.takes_buttons() {
            if question.move_selection(pressed) {
                self.events.push(Event::CursorMove);
            }
            chosen = pressed.has(Buttons::CW | Buttons::CCW | Buttons::HARD_DROP).then_some(question.selected);
        }
        let Some(index) = chosen.filter(|&index| question.choices.get(index).is_some_and(|choice| choice.enabled))
        else {
            return false;
        };
        self.question = None;
        self.events.push(Event::Answer(index));
        self.hooks.push_front(Hook::Answer(index));
        true
    }
}
