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
}

impl Autopilot {
    pub fn new(bot: Bot) -> Autopilot {
        Autopilot { bot, plan: None, asked_about: None, waited: 0 }
    }

    #[inline]
    pub fn input(&mut self) -> Result<Input, ScriptError> {
        let phase = self.bot.seat().game.borrow().phase();
        match phase {
            Phase::Over => Ok(Input::default()),
            _ if self.bot.script.presses_buttons => self.bot.input().map(Input::from),
            Phase::Control => self.planned().map_or_else(|| self.plan(), |buttons| Ok(buttons.into())),
            Phase::Idle if self.bot.seat().mode.clicks => self.click(),
            _ => {
                self.plan = None;
                Ok(Input::default())
            }
        }
    }

    /// The plan's next buttons, unless there is none or the mode has spoilt it.
    fn planned(&mut self) -> Option<Buttons> {
        self.plan.as_mut()?.next(&self.bot.seat().game.borrow())
    }

    fn plan(&mut self) -> Result<Input, ScriptError> {
        let capsules = self.bot.seat().game.borrow().capsules();
        self.plan = None;
        let routes = self.bot.routes(self.asked_about.replace(capsules) == Some(capsules));
        // The capsule is stuck in the neck, and there is nothing to choose.
        if routes.placements().len() == 0 {
            return Ok(Buttons::DOWN.into());
        }
        Ok(match self.bot.choose(Some(&routes))? {
            Decision::Click(click) => click.into(),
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
            Decision::Place(..) => Input::default(),
        })
    }
}
