use std::fs;

use crate::app::input::{InputEvent, Key};
use crate::app::screens::online::LobbyScreen;
use crate::app::ui::route::ChosenGame;
use crate::app::ui::tests::{tick, until};
use crate::app::ui::{Context, Response, Screen};
use crate::mods::Library;
use crate::net::tests::person;
use crate::net::{Environment, Hosting, NetworkSettings, Online};
use crate::script::{Player, Setup};

fn host(setup: Setup, context: &Context) -> LobbyScreen {
    let network = NetworkSettings { bind: Some(([127, 0, 0, 1], 0).into()), ..NetworkSettings::default() };
    let mut online =
        Online::host(Environment::real(network), Hosting::default(), vec![person("Ann")], &context.library);
    online.set_game(setup);
    LobbyScreen::new(online, None, context)
}

/// Ticks until the game that was asked for is on offer, and the menu shows it.
fn settle(lobby: &mut LobbyScreen, context: &mut Context) {
    until(|| {
        tick(lobby, context);
        (lobby.online().code().is_some() && !lobby.online().is_loading_game()).then_some(())
    });
    tick(lobby, context);
}

fn press(screen: &mut dyn Screen, keys: &[&'static str], context: &mut Context) -> Option<Response> {
    keys.iter().fold(None, |_, &key| screen.handle(InputEvent::Press(Key(key)), context))
}

#[test]
fn the_options_keep_the_game_that_a_command_line_hosted() {
    let desk = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(desk.path().join(name), text).unwrap();
        desk.path().join(name).to_string_lossy().into_owned()
    };
    let asked = Setup {
        with: vec![write("extra.lua", "return { mixin = true }")],
        kick: Some(write("nudge.lua", &fs::read_to_string("scripts/kicks/directional.lua").unwrap())),
        players: vec![Player::Human; 3],
        settings: vec!["2.level=9".parse().unwrap(), "rounds=5".parse().unwrap()],
        ..Setup::new(write("duel.lua", "return { extends = 'versus' }"), 7)
    };
    let mut context = Context::new(Library::default());
    let mut lobby = host(asked.clone(), &context);
    settle(&mut lobby, &mut context);
    assert!(!lobby.online().must_approve(), "the first game's files are on show before its code can be sent");

    press(&mut lobby, &["Down"; 6], &mut context);
    let Some(Response::Open(route)) = press(&mut lobby, &["Enter"], &mut context) else {
        panic!("the options did not open");
    };
    let mut options = crate::app::screens::open(route, &context).unwrap();
    let Some(Response::Return(hand_over)) = press(&mut *options, &["Enter"], &mut context) else {
        panic!("the options returned no game");
    };
    hand_over(&mut lobby, &mut context);
    settle(&mut lobby, &mut context);
    let offered = lobby.online().setup().unwrap();
    assert_eq!(*offered, Setup { today: offered.today.clone(), ..asked });
}

#[test]
fn a_later_games_files_are_sent_only_from_their_list() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("duel.lua"), "return { extends = 'versus' }").unwrap();
    let mut context = Context::new(Library::new(Some(home.path().into())));
    let mut lobby = host(Setup::new("versus", 1), &context);
    settle(&mut lobby, &mut context);
    lobby.offer(ChosenGame { setup: Setup::new("duel", 1), has_own_seed: false });
    settle(&mut lobby, &mut context);

    // Ready opens the list, whose first row only goes back.
    press(&mut lobby, &["Enter", "Enter"], &mut context);
    settle(&mut lobby, &mut context);
    assert!(lobby.online().must_approve() && !lobby.online().me().unwrap().ready);
    press(&mut lobby, &["Enter", "Down", "Enter"], &mut context);
    assert!(!lobby.online().must_approve());
}
