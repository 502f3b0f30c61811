//! Attacks, places and results.

use super::changed;
use crate::engine::{Attack, Color, Game, Status};
use crate::mods::Library;
use crate::render::renderer::Renderer;
use crate::render::{Art, Scene, Surface, layout};
use crate::round::Round;
use crate::script::{Player, Setup};

fn games(seats: usize) -> Vec<Game> {
    let round =
        Round::start(&Setup { players: vec![Player::Human; seats], ..Setup::new("versus", 1) }, &Library::default());
    round.unwrap().games().iter().map(|game| game.detached()).collect()
}

fn drawn_after(frames: usize, games: &[Game], reduced_motion: bool) -> Surface {
    let (mut renderer, mut surface) = (Renderer::new(), Surface::new());
    for _ in 0..frames {
        renderer.observe(games);
    }
    renderer.draw(&Scene { reduced_motion, ..Scene::new(games, "") }, &Art::standard(), &mut surface);
    surface
}

#[test]
fn an_attack_flies_from_its_sender_to_its_target_unless_motion_is_reduced() {
    let (quiet, mut attacking) = (games(4), games(4));
    attacking[0].garbage.last_sent = Some(Attack { frame: 0, target: 2, colors: Color::all().take(1).collect() });
    let flight = |frames, reduced_motion| {
        changed(&drawn_after(frames, &quiet, reduced_motion), &drawn_after(frames, &attacking, reduced_motion))
    };
    let seats = layout::seats(&Scene::new(&quiet, ""));
    for (frames, seat) in [(1, 0), (17, 1), (33, 2)] {
        let place = flight(frames, false).unwrap();
        assert!(seats[seat].lane.contains(place.center_x(), place.center_y()), "{place:?} after {frames}");
        assert_eq!(flight(frames, true), None);
    }
    assert_eq!(flight(60, false), None);
}

#[test]
fn each_rank_has_a_different_verdict() {
    let ended = |place| {
        let mut games = games(4);
        games[1].end(Status::Lost);
        games[1].display.place = Some(place);
        drawn_after(60, &games, true)
    };
    let verdict = layout::seats(&Scene::new(&games(4), ""))[1].verdict();
    for [one, other] in [[2, 3], [3, 4], [2, 4]] {
        assert!(super::encloses(verdict, changed(&ended(one), &ended(other)).unwrap()));
    }
}

#[test]
fn a_button_in_braces_is_shown_as_the_players_key() {
    let buttons = [("cw".into(), "East".into()), ("undo".into(), "U".into())];
    let scene = Scene { buttons: &buttons, ..Scene::new(&[], "") };
    assert_eq!(scene.with_key_labels("{cw}, {undo}, {left} and {else}"), "East, U, left and {else}");
}
