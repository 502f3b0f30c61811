//! Turns a bot's choices into one input per frame, so that the engine treats a bot exactly as it treats a person.

use super::PlannedMove;
use crate::engine::{Buttons, Input, Phase};
use crate::lua::ScriptError;
use crate::script::{Bot, Decision};

pub struct Autopilot {
    pub bot: Bot,
    plan: Option<PlannedMove>,
    /// The game's count of capsules when the bot was last asked.
    last_asked_capsule: Option<u32>,
    /// Frames for which the game has waited for a click.
    frames_waited: u16,
    /// The buttons for the remaining frames of an action, in reverse order.
    action_frames: Vec<Buttons>,
}

impl Autopilot {
    pub fn new(bot: Bot) -> Autopilot {
        Autopilot { bot, plan: None, last_asked_capsule: None, frames_waited: 0, action_frames: Vec::new() }
    }

    #[inline]
    pub fn input(&mut self) -> Result<Input, ScriptError> {
        let phase = self.bot.seat().game.borrow().phase();
        match phase {
            Phase::Over => Ok(self.idle()),
            _ if self.bot.script.presses_buttons => self.bot.input().map(Input::from),
            Phase::Control | Phase::Idle if let Some(buttons) = self.action_frames.pop() => Ok(buttons.into()),
            Phase::Control => match self.next_planned_buttons() {
                Some(buttons) => Ok(buttons.into()),
                None => self.make_plan(),
            },
            Phase::Idle if self.bot.seat().mode.clicks => self.click(),
            _ => Ok(self.idle()),
        }
    }

    fn idle(&mut self) -> Input {
        self.plan = None;
        self.action_frames.clear();
        self.bot.wipe();
        Input::default()
    }

    /// Taps the action's button after `reaction` frames, and then releases it for long enough to press it again.
    /// Returns the first frame's input.
    fn start_action(&mut self, action: Buttons, reaction: u16) -> Input {
        self.action_frames = vec![Buttons::NONE; usize::from(self.bot.script.pace.tap.max(2) - 1)];
        self.action_frames.push(action);
        self.action_frames.extend(std::iter::repeat_n(Buttons::NONE, reaction.into()));
        self.action_frames.pop().unwrap_or_default().into()
    }

    fn next_planned_buttons(&mut self) -> Option<Buttons> {
        self.plan.as_mut()?.next(&self.bot.seat().game.borrow())
    }

    fn make_plan(&mut self) -> Result<Input, ScriptError> {
        let capsules = self.bot.seat().game.borrow().capsules();
        self.plan = None;
        // A bot's reaction time applies only the first time that it is asked about a capsule.
        let has_reacted = self.last_asked_capsule == Some(capsules);
        self.last_asked_capsule = Some(capsules);
        let routes = self.bot.routes(has_reacted);
        // The capsule is stuck in the neck, and there is nothing to choose.
        if routes.placements().len() == 0 {
            return Ok(Buttons::DOWN.into());
        }
        Ok(match self.bot.choose(Some(&routes))? {
            Decision::Click(click) => click.into(),
            Decision::Act(action) => {
                self.start_action(action, if has_reacted { 0 } else { self.bot.script.pace.reaction })
            }
            Decision::Place(placement, buttons) => {
                self.plan = Some(PlannedMove::new(&self.bot.seat().game.borrow(), placement, buttons));
                self.next_planned_buttons().unwrap_or_default().into()
            }
        })
    }

    fn click(&mut self) -> Result<Input, ScriptError> {
        let pace = self.bot.script.pace;
        self.frames_waited += 1;
        if self.frames_waited < pace.reaction + u16::from(pace.tap) {
            return Ok(Input::default());
        }
        self.frames_waited = 0;
        Ok(match self.bot.choose(None)? {
            Decision::Click(click) => click.into(),
            Decision::Act(action) => self.start_action(action, 0),
            Decision::Place(..) => Input::default(),
        })
    }
}
