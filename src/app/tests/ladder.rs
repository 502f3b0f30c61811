//! Rated matches, and "Play someone at my level".

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::improving::{idle_in_menu, launch, steer, wait};
use super::{click, shows, tap, texts};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::screens::Play;
use crate::mods::{Library, catalogue};
use crate::script::{BotScript, Player, Setup};
use crate::store::{History, RatedMatch};

fn history(home: &Path) -> History {
    History::read(home, &|warning| panic!("{warning}"))
}

fn give_up(game: &mut Navigator) {
    wait(game, 300);
    game.screens_of::<Play>().next().unwrap().forfeit();
    wait(game, 100);
}

#[test]
fn the_first_choice_under_versus_follows_the_rating() {
    let home = TempDir::new().unwrap();
    let mut game = launch(home.path(), Launch::Title);
    click(&mut game, "Versus");
    assert!(shows(&game, "One round against Dozy"), "{:?}", texts(&game));
    tap(&mut game, &["Enter"]);
    assert_eq!(game.games()[0].0.players(), [Player::Human, Player::Bot("dozy".into())]);
    give_up(&mut game);
    assert_eq!(Vec::from_iter(history(home.path()).matches.values().map(|rated| rated.result)), [-1]);
    assert!(shows(&game, "Your rating"), "{:?}", texts(&game));

    let rating = history(home.path()).rating();
    fs::remove_file(home.path().join("history.json")).unwrap();
    idle_in_menu(&mut game);
    assert_eq!(history(home.path()).rating(), rating);

    // Another copy of the game wins some matches meanwhile.
    let win = |time: u64| (format!("{time}"), RatedMatch { time: 2_000_000_000 + time, opponent: 1400, result: 1 });
    let wins = History { matches: (0..3).map(win).collect(), ..History::default() };
    History::add(home.path(), wins, Default::default(), &|_| {}).unwrap();
    let rival = history(home.path()).rival();
    assert!(rival.rating > 1400);
    tap(&mut game, &["Enter"]);
    assert_eq!(game.games()[0].0.players()[1], Player::Bot(rival.bot.clone()));
}

#[test]
fn only_a_fair_match_against_a_rated_bot_counts() {
    let cases: [(&str, &[&str], usize); 4] =
        [("normal", &[], 1), ("greedy", &[], 0), ("human", &[], 0), ("moon", &["2.level=20"], 0)];
    for (opponent, options, matches) in cases {
        let home = TempDir::new().unwrap();
        let players = vec![Player::Human, opponent.to_owned().into()];
        let settings = options.iter().map(|text| text.parse().unwrap()).collect();
        give_up(&mut launch(home.path(), Launch::Play(Setup { players, settings, ..Setup::new("versus", 1) }, None)));
        assert_eq!(history(home.path()).matches.len(), matches, "{opponent}");
    }
}

#[test]
fn a_rung_that_a_command_line_seats_has_its_own_portrait() {
    let home = TempDir::new().unwrap();
    let players = vec![Player::Human, Player::Bot("dozy".into())];
    let mut game = launch(home.path(), Launch::Play(Setup { players, ..Setup::new("versus", 1) }, None));
    assert_eq!(crate::replay::Summary::of(game.games()[0].0).seats[1].options["character"], "dormouse");
}

#[test]
fn the_catalogue_names_each_rung_as_its_bot_does_and_rates_them_in_order() {
    let rungs = &catalogue().ladder.rungs;
    assert!(rungs.is_sorted_by_key(|rung| rung.rating));
    for rung in rungs.iter().filter(|rung| rung.portrait.is_some()) {
        let bot = BotScript::open(&Library::default(), Path::new(""), &rung.bot, 0).unwrap();
        assert_eq!(bot.title.as_ref(), Some(&rung.name));
    }
}

#[test]
fn a_campaign_game_that_0_2_0_left_continues_against_its_rival() {
    let home = TempDir::new().unwrap();
    let mut game = launch(home.path(), Launch::Play(Setup { stage: Some(1), ..Setup::new("campaign", 1) }, None));
    steer(&mut game, &["Space"; 6]);
    game.close();
    let file = fs::read_dir(home.path().join("unfinished")).unwrap().flatten().map(|entry| entry.path());
    let file = file.into_iter().find(|path| path.extension().is_some_and(|ending| ending == "game")).unwrap();
    let bytes = fs::read(&file).unwrap();
    let at = bytes.windows(14).position(|part| part == b"bots/rival.lua").unwrap();
    fs::write(&file, [&bytes[..at], b"bots/slow.lua", &bytes[at + 14..]].concat()).unwrap();

    let mut game = launch(home.path(), Launch::Title);
    click(&mut game, "Continue");
    wait(&mut game, 10);
    assert_eq!(game.context().notices.shown(), None);
    assert_eq!(game.games()[0].0.players()[1].bot_name().as_deref(), Some("rival"));
}
