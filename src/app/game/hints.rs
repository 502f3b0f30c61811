//! Shows the expert bot's move on request. A hint is only drawn and never changes the game, so replays need no bot.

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

    /// Hints are for one person in a capsule mode that keeps records and does not use the hint key for an action.
    pub fn offered(round: &Round) -> Option<Hints> {
        let has_capsules = round.game(0).capsule().is_some() || round.game(0).capsules() > 0;
        let is_eligible = round.players() == [Player::Human] && has_capsules && round.mode().records;
        (is_eligible && round.mode().actions.iter().all(|action| action.key != Hints::LETTER)).then(Hints::default)
    }

    pub fn used(&self) -> bool {
        self.latest.is_some()
    }

    pub fn ask(&mut self, round: &Round) {
        self.wanted = true;
        self.answer_request(round);
    }

    /// Answers a waiting request as soon as a capsule is under control.
    pub fn answer_request(&mut self, round: &Round) {
        if round.game(0).phase() == Phase::Control && std::mem::take(&mut self.wanted) {
            match self.ask_expert(round) {
                Ok(Some(placement)) => self.latest = Some((round.game(0).capsules(), placement)),
                Ok(None) => {}
                Err(failure) => warn(format_args!("pillbox: there is no hint: {failure}")),
            }
        }
    }

    fn ask_expert(&mut self, round: &Round) -> Result<Option<Capsule>, Failure> {
        let expert = match &mut self.expert {
            Some(expert) => expert,
            none => none.insert(Bot::adviser(round.seat(0))?),
        };
        let routes = expert.routes(true);
        if routes.placements().len() == 0 {
            return Ok(None);
        }
        match expert.choose(Some(&routes))? {
            Decision::Place(placement, ..) => Ok(Some(placement)),
            _ => Ok(None),
        }
    }

    pub fn shown(&self, round: &Round) -> Option<Capsule> {
        let game = round.game(0);
        let (capsule, placement) = self.latest?;
        (capsule == game.capsules() && game.phase() == Phase::Control).then_some(placement)
    }
}
