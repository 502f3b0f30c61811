//! A seat has the same name wherever it is shown.

use std::fs;

use tempfile::TempDir;

use crate::app::game::standings;
use crate::app::ui::wording;
use crate::mods::Library;
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{Occupant, Player, Setup};

#[test]
fn a_bot_keeps_its_own_name_in_play_in_a_replay_and_in_the_statistics() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("ppo.lua");
    fs::write(&path, "return { name = 'PPO', input = function() return {} end }").unwrap();
    let bot = Player::Bot(path.display().to_string());
    let setup = Setup { players: vec![Player::Human, bot.clone(), bot], record: true, ..Setup::new("versus", 1) };
    let round = Round::start(&setup, &Library::new(None)).unwrap();
    assert_eq!(round.captions(&["Ann".into()]), ["Ann", "PPO 2", "PPO 3"]);
    assert_eq!(standings::names(&round, &["Ann".into()]), ["Ann", "PPO", "PPO"]);

    let mut summary = Replay::decode(&Replay::of(&round).unwrap().to_bytes().unwrap()[..]).unwrap().summary;
    assert_eq!(Occupant::captions(&summary.occupants()), ["Player 1", "PPO 2", "PPO 3"]);
    summary.seats[2].status = "won".into();
    assert_eq!(wording::outcome(&summary), "PPO 3 won");
}

#[test]
fn the_first_person_keeps_a_shared_name_and_a_bot_shows_its_options() {
    let ann = Occupant { bot: None, name: "Ann".into() };
    let occupants = [Occupant::bot("a.lua", Some("Ann")), ann.clone(), ann, Occupant::bot("ppo:depth=2", Some("PPO"))];
    assert_eq!(Occupant::names(&occupants), ["Ann 1", "Ann", "Ann 3", "PPO:depth=2"]);
    assert_eq!(Occupant::bot("bots/old_hand.lua", None).name(0), "Old hand");
}
