//! The expert's move, on request. It is shown beside the game and never enters it, so replays need no bot.

use crate::app::warn;
use crate::engine::{Capsule, Phase};
use crate::mods::Failure;
use crate::round::Round;
use crate::script::{Bot, Decision, Player};

#[derive(Default)]
pub struct Hints {
    /// Loaded at the first request.
    expert: Option<Bot>,
    /// A request made between capsules is for the next one.
    wanted: bool,
    /// The game's count of capsules, and the placement for that capsule.
    latest: Option<(u32, Capsule)>,
}

impl Hints {
    pub const LETTER: &str = "H";

    /// For a person alone in a capsule mode, unless the mode has the key for an action, or has no record to give up.
    pub fn offered(round: &Round) -> Option<Hints> {
        let deals = round.game(0).capsule().is_some() || round.game(0).capsules() > 0;
        let suits = round.players() == [Player::Human] && deals && round.mode().records;
        (suits && round.mode().actions.iter().all(|action| action.key != Hints::LETTER)).then(Hints::default)
    }

    pub fn used(&self) -> bool {
        self.latest.is_some()
    }

    pub fn ask(&mut self, round: &Round) {
        self.wanted = true;
        self.follow(round);
    }

    /// Answers a request once there is a capsule to answer it for.
    pub fn follow(&mut self, round: &Round) {
        if round.game(0).phase() == Phase::Control && std::mem::take(&mut self.wanted) {
            match self.consult(round) {
                Ok(Some(placement)) => self.latest = Some((round.game(0).capsules(), placement)),
                Ok(None) => {}
                Err(failure) => warn(format_args!("pillbox: there is no hint: {failure}")),
            }
        }
    }

    fn consult(&mut self, round: &Round) -> Result<Option<Capsule>, Failure> {
        let expert = match &mut self.expert {
            Some(expert) => expert,
            none => none.insert(Bot::adviser(round.seat(0))?),
        };
        let routes = expert.routes(true);
        let choice = (routes.placements().len() > 0).then(|| expert.choose(Some(&routes))).transpose()?;
        Ok(if let Some(Decision::Place(placement, ..)) = choice { Some(placement) } else { None })
    }

    pub fn shown(&self, round: &Round) -> Option<Capsule> {
        let game = round.game(0);
        self.latest
            .filter(|&(capsule, _)| capsule == game.capsules() && game.phase() == Phase::Control)
            .map(|hint| hint.1)
    }
}
