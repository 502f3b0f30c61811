//! Whatever plays a seat without a person: a Lua bot, or another program.

use std::path::Path;
use std::rc::Rc;

use super::Autopilot;
use super::external::ExternalPlayer;
use crate::engine::Input;
use crate::lua::ScriptError;
use crate::mods::{Failure, Library};
use crate::script::{Bot, BotRequest, Seat};

pub enum Controller {
    Bot(Box<Autopilot>),
    External(Box<ExternalPlayer>),
}

impl From<Bot> for Controller {
    fn from(bot: Bot) -> Controller {
        Controller::Bot(Box::new(Autopilot::new(bot)))
    }
}

impl Controller {
    /// As [`Bot::seated`].
    pub fn seated(
        library: &Library,
        base: &Path,
        request: &str,
        seat: &Rc<Seat>,
        seed: u32,
    ) -> Result<Controller, Failure> {
        if BotRequest::is_program(request) {
            return Ok(Controller::External(Box::new(ExternalPlayer::seated(library, request, seat)?)));
        }
        Ok(Bot::seated(library, base, request, seat, seed)?.into())
    }

    #[inline]
    pub fn input(&mut self) -> Result<Input, ScriptError> {
        match self {
            Controller::Bot(autopilot) => autopilot.input(),
            Controller::External(player) => player.input(),
        }
    }

    pub fn bot(&self) -> Option<&Bot> {
        if let Controller::Bot(autopilot) = self { Some(&autopilot.bot) } else { None }
    }
}
