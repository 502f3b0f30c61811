use crate::app::game::on_screen::GameOnScreen;
use crate::app::input::{InputEvent, Key};
use crate::app::ui::Context;
use crate::engine::{Buttons, Click, Spin};
use crate::mods::Library;
use crate::render::{Look, SCREEN, copy_games};
use crate::round::Round;
use crate::script::{Player, Setup};

fn start(mode: &str, seats: usize) -> Round {
    Round::start(&Setup { players: vec![Player::Human; seats], ..Setup::new(mode, 1) }, &Library::default()).unwrap()
}

fn on_screen(round: &Round, people: &[usize]) -> GameOnScreen {
    GameOnScreen::new(round.mode(), copy_games(&round.games()), people, &Context::new(Library::default()))
}

#[test]
fn only_a_seat_of_this_machine_is_hovered_and_clicked() {
    let round = start("twist", 1);
    let (x, y) = (SCREEN.center_x(), SCREEN.center_y());
    for people in [&[0][..], &[]] {
        let mut game = on_screen(&round, people);
        let (_, column, row) = game.cell_at(x, y).unwrap();
        game.handle(InputEvent::Point(Some((x, y))));
        game.handle(InputEvent::RightClick(x, y));
        let click = Click { x: column as u8, y: row as u8, spin: Spin::Clockwise };
        assert_eq!(game.scene(Look::default()).hover, people.first().map(|&seat| (seat, column, row)));
        assert_eq!(game.next_inputs()[0].click, people.first().map(|_| click));
    }
}

#[test]
fn the_help_follows_the_games_and_keeps_the_screens_own_keys() {
    let round = start("versus", 2);
    let mut game = on_screen(&round, &[1]);
    game.add_extra_key("U", "Undo");
    game.rename_pause("Menu");
    let mut games = copy_games(&round.games());
    games[1].display.meanings.push((Buttons::CW, "Cycle".into()));
    game.replace(games);
    let meanings = Vec::from_iter(game.help().brief.iter().map(|(_, meaning)| meaning.as_str()));
    assert_eq!(meanings, ["Move", "Down", "Turn left", "Cycle", "Drop", "Undo", "Menu"]);
    assert!(game.is_extra_key(Key("U")) && !game.uses(Key("U")));
}
