//! A replay of an online match, as its guest sees it.

use super::*;
use crate::app::ui::route::ViewerStart;
use crate::app::ui::tests::tick;
use crate::mods::Library;
use crate::round::Round;
use crate::script::{Player, Setup};

/// A mark on the screen appears when seat 2 is steered to the left.
const DUEL: &str = "return { extends = 'versus', rules = { ready_delay = 0 }, draw = function(game, canvas)
  if game.seat == 2 and game.capsule and game.capsule.x < 4 then canvas:rect(1, 1, 1, 1, '#ff00ff') end
end }";

fn guests_replay(names: [&str; 2]) -> Replay {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("duel.lua"), DUEL).unwrap();
    let setup = Setup { players: vec![Player::Human; 2], record: true, ..Setup::new("duel", 1) };
    let mut round = Round::start(&setup, &Library::new(Some(home.path().into()))).unwrap();
    for _ in 0..60 {
        round.step(&[]).unwrap();
    }
    let mut replay = Replay::of(&round).unwrap();
    replay.summary.own_seat = Some(1);
    for (seat, name) in replay.summary.seats.iter_mut().zip(names) {
        seat.name = Some(name.into());
    }
    replay
}

fn picture(screen: &dyn Screen) -> Vec<u32> {
    let mut surface = Surface::new();
    screen.draw(&mut surface, &Context::new(Library::new(None)));
    surface.pixels().to_vec()
}

fn coached_seat(viewer: &mut Viewer, context: &mut Context) -> usize {
    while viewer.coach.review().is_none() || viewer.target() != viewer.frame() {
        tick(viewer, context);
    }
    viewer.coach.review().unwrap().seat
}

fn tried(viewer: &mut Viewer, context: &mut Context) -> Box<dyn Screen> {
    coached_seat(viewer, context);
    let Some(Response::Open(route)) = viewer.run_action(ViewerAction::Try, context) else {
        panic!("no practice has begun")
    };
    crate::app::screens::open(route, context).unwrap()
}

#[test]
fn the_coach_and_try_it_take_the_own_seat_until_another_is_chosen() {
    let mut context = Context::new(Library::new(None));
    let mut viewer = Viewer::new(guests_replay(["Ann", "Bob"]), ViewerStart::Paused(30), None, &context);
    for seat in [1, 0, 1] {
        assert_eq!(coached_seat(&mut viewer, &mut context), seat);
        let mut practice = tried(&mut viewer, &mut context);
        practice.handle(InputEvent::Press(Key("Left")), &mut context);
        tick(&mut *practice, &mut context);
        assert_eq!(picture(&*practice).contains(&0xff00ff), seat == 1);
        viewer.handle(InputEvent::Press(Key("S")), &mut context);
    }
}

#[test]
fn the_recorded_names_are_shown() {
    let mut context = Context::new(Library::new(None));
    let [mut ann, mut eve] =
        ["Ann", "Eve"].map(|host| Viewer::new(guests_replay([host, "Bob"]), ViewerStart::Paused(0), None, &context));
    assert_eq!(ann.playback.as_ref().unwrap().name_of(1), Some("Bob"));
    assert!(picture(&ann) != picture(&eve));
    assert!(picture(&*tried(&mut ann, &mut context)) != picture(&*tried(&mut eve, &mut context)));
}
