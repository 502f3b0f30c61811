//! Turns a bot's choices into one input a frame, the same as a person's.

use super::PlannedMove;
use crate::engine::{Buttons, Input, Phase};
use crate::lua::ScriptError;
use crate::script::{Bot, Decision};

pub struct Autopilot {
    pub bot: Bot,
    plan: Option<PlannedMove>,
    /// The game's count of capsules when the bot was last asked.
    asked_about: Option<u32>,
    /// Frames for which the game has waited for a click.
    waited: u16,
    /// The frames of an action that are still to come, the last first.
    acting: Vec<Buttons>,
}

impl Autopilot {
    pub fn new(bot: Bot) -> Autopilot {
        Autopilot { bot, plan: None, asked_about: None, waited: 0, acting: Vec::new() }
    }

    #[inline]
    pub fn input(&mut self) -> Result<Input, ScriptError> {
        let phase = self.bot.seat().game.borrow().phase();
        match phase {
            Phase::Over => Ok(self.rest()),
            _ if self.bot.script.presses_buttons => self.bot.input().map(Input::from),
            Phase::Control | Phase::Idle if let Some(buttons) = self.acting.pop() => Ok(buttons.into()),
            Phase::Control => self.planned().map_or_else(|| self.plan(), |buttons| Ok(buttons.into())),
            Phase::Idle if self.bot.seat().mode.clicks => self.click(),
            _ => Ok(self.rest()),
        }
    }

    fn rest(&mut self) -> Input {
        self.plan = None;
        self.acting.clear();
        self.bot.wipe();
        Input::default()
    }

    /// A tap, after so many frames. The button then stays up for long enough to be pressed again.
    fn act(&mut self, action: Buttons, reaction: u16) -> Input {
        self.acting = vec![Buttons::NONE; usize::from(self.bot.script.pace.tap.max(2) - 1)];
        self.acting.push(action);
        self.acting.extend(std::iter::repeat_n(Buttons::NONE, reaction.into()));
        self.acting.pop().unwrap_or_default().into()
    }

    /// The plan's next buttons, unless there is none or the mode has spoilt it.
    fn planned(&mut self) -> Option<Buttons> {
        self.plan.as_mut()?.next(&self.bot.seat().game.borrow())
    }

    fn plan(&mut self) -> Result<Input, ScriptError> {
        let capsules = self.bot.seat().game.borrow().capsules();
        self.plan = None;
        let has_reacted = self.asked_about.replace(capsules) == Some(capsules);
        let routes = self.bot.routes(has_reacted);
        // The capsule is stuck in the neck, and there is nothing to choose.
        if routes.placements().len() == 0 {
            return Ok(Buttons::DOWN.into());
        }
        Ok(match self.bot.choose(Some(&routes))? {
            Decision::Click(click) => click.into(),
            Decision::Act(action) => self.act(action, if has_reacted { 0 } else { self.bot.script.pace.reaction }),
            Decision::Place(placement, buttons) => {
                self.plan = Some(PlannedMove::new(&self.bot.seat().game.borrow(), placement, buttons));
                self.planned().unwrap_or_default().into()
            }
        })
    }

    fn click(&mut self) -> Result<Input, ScriptError> {
        let pace = self.bot.script.pace;
        self.waited += 1;
        if self.waited < pace.reaction + u16::from(pace.tap) {
            return Ok(Input::default());
        }
        self.waited = 0;
        Ok(match self.bot.choose(None)? {
            Decision::Click(click) => click.into(),
            Decision::Act(action) => self.act(action, 0),
            Decision::Place(..) => Input::default(),
        })
    }
}
