use std::fs;

use crate::app::input::{Event, Key};
use crate::app::screens::online::LobbyScreen;
use crate::app::ui::tests::until;
use crate::app::ui::{Context, Go, Screen};
use crate::mods::Library;
use crate::net::{Hosting, Network, Online, Person};
use crate::script::{Player, Setup};

fn host(setup: Setup, context: &Context) -> LobbyScreen {
    let network = Network { bind: Some(([127, 0, 0, 1], 0).into()), ..Network::new(Vec::new(), false) };
    let mut online = Online::host(network, Hosting::default(), vec![Person::default()], &context.library);
    online.set_game(setup);
    LobbyScreen::new(online, None, context)
}

/// Ticks until the game that was asked for is on offer, and the menu shows it.
fn settle(room: &mut LobbyScreen, context: &mut Context) {
    until(|| {
        room.tick(context);
        (room.online().code().is_some() && !room.online().is_preparing()).then_some(())
    });
    room.tick(context);
}

fn press(screen: &mut dyn Screen, keys: &[&'static str], context: &mut Context) -> Option<Go> {
    keys.iter().fold(None, |_, &key| screen.handle(Event::Press(Key(key)), context))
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
    let mut room = host(asked.clone(), &context);
    settle(&mut room, &mut context);
    assert!(!room.online().must_approve(), "the first game's files are on show before its code can be sent");

    let Some(Go::To(mut options)) = press(&mut room, &["Down", "Down", "Down", "Down", "Enter"], &mut context) else {
        panic!("the options did not open");
    };
    press(&mut *options, &["Enter"], &mut context);
    assert!(context.picked.is_some());
    room.uncovered(&mut context);
    settle(&mut room, &mut context);
    let offered = room.online().setup().unwrap();
    assert_eq!(offered, Setup { today: offered.today.clone(), ..asked });
}

#[test]
fn a_later_games_files_are_sent_only_from_their_list() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("duel.lua"), "return { extends = 'versus' }").unwrap();
    let mut context = Context::new(Library::new(Some(home.path().into())));
    let mut room = host(Setup::new("versus", 1), &context);
    settle(&mut room, &mut context);
    context.picked = Some((Default::default(), Setup::new("duel", 1)));
    room.uncovered(&mut context);
    settle(&mut room, &mut context);

    // Ready opens the list, whose first row only goes back.
    press(&mut room, &["Enter", "Enter"], &mut context);
    settle(&mut room, &mut context);
    assert!(room.online().must_approve() && !room.online().me().unwrap().ready);
    press(&mut room, &["Enter", "Down", "Enter"], &mut context);
    assert!(!room.online().must_approve());
}
