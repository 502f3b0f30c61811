//! Turns a bot's choices into one input per frame, so that the engine treats a bot exactly as it treats a person.

use super::PlannedMove;
use crate::engine::{Buttons, Click, FRAMES_PER_SECOND, Input, Phase};
use crate::lua::ScriptError;
use crate::script::{Bot, Decision};

/// A game that has been halted for this long is taken to be waiting for a click.
const LONGEST_HALT: u16 = 10 * FRAMES_PER_SECOND as u16;

pub struct Autopilot {
    pub bot: Bot,
    plan: Option<PlannedMove>,
    /// The game's count of capsules when the bot was last asked.
    last_asked_capsule: Option<u32>,
    /// Frames for which the game has waited for a click or an answer.
    frames_waited: u16,
    /// The bot has chosen a cell at least once, so it understands clicks.
    has_clicked: bool,
    /// How many clicks have been made for a bot that only places capsules.
    stand_in_clicks: i32,
    /// The buttons for the remaining frames of an action, in reverse order.
    action_frames: Vec<Buttons>,
    /// The frames that are left of a wait which the bot has asked for.
    wait_frames: u16,
    /// Frames for which the game has been halted.
    frames_halted: u16,
}

impl Autopilot {
    pub fn new(bot: Bot) -> Autopilot {
        Autopilot {
            bot,
            plan: None,
            last_asked_capsule: None,
            frames_waited: 0,
            has_clicked: false,
            stand_in_clicks: 0,
            action_frames: Vec::new(),
            wait_frames: 0,
            frames_halted: 0,
        }
    }

    #[inline]
    pub fn input(&mut self) -> Result<Input, ScriptError> {
        let phase = self.bot.seat().game.borrow().phase();
        match phase {
            Phase::Over => Ok(self.idle()),
            _ if self.wait_frames > 0 => Ok(self.wait(self.wait_frames)),
            Phase::Asking => self.answer(),
            _ if self.bot.script.presses_buttons => self.bot.input().map(Input::from),
            Phase::Control | Phase::Idle if let Some(buttons) = self.action_frames.pop() => Ok(buttons.into()),
            Phase::Control => match self.next_planned_buttons() {
                Some(buttons) => Ok(buttons.into()),
                None => self.make_plan(),
            },
            Phase::Idle if self.bot.seat().mode.clicks => self.click(),
            Phase::Halted if self.bot.seat().mode.clicks && self.only_places() => Ok(self.wait_out_halt()),
            _ => Ok(self.idle()),
        }
    }

    fn idle(&mut self) -> Input {
        self.plan = None;
        self.action_frames.clear();
        self.bot.wipe();
        Input::default()
    }

    /// Returns the input for the first of these frames.
    fn wait(&mut self, frames: u16) -> Input {
        self.wait_frames = frames - 1;
        Input::default()
    }

    /// Taps the action's button after `reaction` frames, and then releases it for long enough to press it again.
    /// Returns the first frame's input.
    fn start_action(&mut self, action: Buttons, reaction: u16) -> Input {
        self.action_frames = vec![Buttons::NONE; usize::from(self.bot.pace.tap.max(2) - 1)];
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
        self.frames_waited = 0;
        self.frames_halted = 0;
        // A bot's reaction time applies only the first time that it is asked about a capsule.
        let has_reacted = self.last_asked_capsule == Some(capsules);
        self.last_asked_capsule = Some(capsules);
        if !has_reacted {
            self.bot.update_pace()?;
        }
        let routes = self.bot.routes(has_reacted);
        // The capsule is stuck in the neck, and there is nothing to choose.
        if routes.placements().len() == 0 {
            return Ok(Buttons::DOWN.into());
        }
        Ok(match self.bot.choose(Some(&routes))? {
            Decision::Click(click) => self.own_click(click),
            Decision::Wait(frames) => self.wait(frames.max(if has_reacted { 0 } else { self.bot.pace.reaction })),
            Decision::Act(action) => self.start_action(action, if has_reacted { 0 } else { self.bot.pace.reaction }),
            Decision::Place(placement, buttons) => {
                self.plan = Some(PlannedMove::new(&self.bot.seat().game.borrow(), placement, buttons));
                self.next_planned_buttons().unwrap_or_default().into()
            }
        })
    }

    /// Counts a frame of waiting. Returns true once the bot has had time to react and to press.
    fn has_reacted(&mut self) -> Result<bool, ScriptError> {
        if self.frames_waited == 0 {
            self.bot.update_pace()?;
        }
        let pace = self.bot.pace;
        self.frames_waited += 1;
        let has_reacted = self.frames_waited >= pace.reaction + u16::from(pace.tap);
        if has_reacted {
            self.frames_waited = 0;
        }
        Ok(has_reacted)
    }

    fn answer(&mut self) -> Result<Input, ScriptError> {
        let waiting = self.idle();
        if !self.has_reacted()? {
            return Ok(waiting);
        }
        let Some(question) = self.bot.seat().game.borrow().question().cloned() else { return Ok(waiting) };
        Ok(Click::answer(self.bot.answer(&question)?).into())
    }

    fn only_places(&self) -> bool {
        self.last_asked_capsule.is_some() && !self.has_clicked
    }

    fn own_click(&mut self, click: Click) -> Input {
        self.has_clicked = true;
        click.into()
    }

    fn click(&mut self) -> Result<Input, ScriptError> {
        if !self.has_reacted()? {
            return Ok(Input::default());
        }
        Ok(match self.bot.choose(None) {
            Ok(Decision::Click(click)) => self.own_click(click),
            Ok(Decision::Act(action)) => self.start_action(action, 0),
            Ok(Decision::Wait(frames)) => self.wait(frames),
            Ok(Decision::Place(..)) => Input::default(),
            // A bot that was written for capsules has no answer without one, or fails for the lack of a placement.
            Err(_) if self.only_places() => self.stand_in_click(),
            Err(error) => return Err(error),
        })
    }

    fn wait_out_halt(&mut self) -> Input {
        let waiting = self.idle();
        self.frames_halted += 1;
        if self.frames_halted < LONGEST_HALT {
            return waiting;
        }
        self.frames_halted = 0;
        self.stand_in_click()
    }

    /// Clicks each cell in turn, so that the game goes on if any click lets it.
    fn stand_in_click(&mut self) -> Input {
        let (width, height) = self.bot.seat().game.borrow().field_size();
        let cell = self.stand_in_clicks % (width * height);
        self.stand_in_clicks = cell + 1;
        Click::left((cell % width + 1) as u8, (cell / width + 1) as u8).into()
    }
}
