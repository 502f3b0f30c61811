use std::collections::VecDeque;

use crate::app::game::point_to_place::PointToPlace;
use crate::app::input::{InputEvent, Key};
use crate::engine::{Buttons, Capsule, Dir, Event, Game, Input, Phase};
use crate::mods::Library;
use crate::render::copy_games;
use crate::round::Round;
use crate::script::{MAX_SEATS, Setup};

const HOVER: InputEvent = InputEvent::Point(Some((0, 0)));
const CLICK: InputEvent = InputEvent::Click(0, 0);

/// A round whose inputs arrive some frames late, as they do online.
struct PointedRound {
    round: Round,
    pointer: PointToPlace,
    in_flight: VecDeque<[Input; MAX_SEATS]>,
    /// The buttons that were given on each frame.
    given: Vec<Buttons>,
}

impl PointedRound {
    fn new(mode: &str, lag: usize) -> PointedRound {
        let mut pointer = PointToPlace::default();
        pointer.is_on = true;
        pointer.input_lag = lag;
        let round = Round::start(&Setup::new(mode, 1), &Library::default()).unwrap();
        let mut pointed =
            PointedRound { round, pointer, in_flight: vec![Default::default(); lag].into(), given: vec![] };
        for _ in 0..=lag {
            pointed.step(Buttons::NONE);
        }
        pointed.wait_for_capsule();
        pointed
    }

    fn games(&self) -> Vec<Game> {
        copy_games(&self.round.games())
    }

    fn step(&mut self, keys: Buttons) {
        let mut inputs = [Input::from(keys); MAX_SEATS];
        let games = self.games();
        self.pointer.steer(&mut inputs, &games);
        self.given.push(inputs[0].buttons);
        self.in_flight.push_back(inputs);
        self.round.step(&self.in_flight.pop_front().unwrap()).unwrap();
        let games = self.games();
        self.pointer.follow(&games);
    }

    fn wait_for_capsule(&mut self) {
        while self.round.game(0).phase() != Phase::Control {
            assert!(!self.round.over());
            self.step(Buttons::NONE);
        }
    }

    fn send(&mut self, event: InputEvent, x: i32, y: i32) -> bool {
        let games = self.games();
        self.pointer.handle(event, Some((0, x, y)), &games)
    }

    fn outline(&self) -> Capsule {
        self.pointer.outline().unwrap().1
    }

    fn play_until_lock(&mut self) -> Capsule {
        for _ in 0..2000 {
            self.step(Buttons::NONE);
            for event in &self.round.game(0).events {
                if let Event::Lock(capsule) = event {
                    return *capsule;
                }
            }
        }
        panic!("the capsule never locked");
    }
}

#[test]
fn the_capsule_lands_on_the_outline_at_a_human_pace_with_any_lag() {
    for mode in ["default", "classic", "elbows", "modern"] {
        for lag in [0, 3, 9] {
            let mut game = PointedRound::new(mode, lag);
            for (x, turns) in [(1, 0), (8, 1), (6, 2), (2, 3), (7, 0)] {
                game.wait_for_capsule();
                game.send(HOVER, x, 16);
                for _ in 0..turns {
                    game.send(InputEvent::Scroll(1), x, 16);
                }
                let outline = game.outline();
                assert!(outline.cells().any(|cell| cell.x == x), "{mode}, lag {lag}: {outline:?}");
                game.send(CLICK, x, 16);
                let first = game.given.len();
                let locked = game.play_until_lock();
                assert!(locked.looks_like(&outline), "{mode}, lag {lag}: {locked:?} is not {outline:?}");
                let is_press = |&frame: &usize| game.given[frame] & !game.given[frame - 1] != Buttons::NONE;
                let presses = Vec::from_iter((first..game.given.len()).filter(is_press));
                assert!(presses.windows(2).all(|pair| pair[1] - pair[0] >= 6), "{mode}, lag {lag}: {presses:?}");
            }
        }
    }
}

#[test]
fn a_finger_moves_the_outline_turns_it_with_a_button_and_confirms_with_a_second_tap() {
    let mut game = PointedRound::new("default", 0);
    game.send(CLICK, 7, 3);
    game.step(Buttons::NONE);
    assert_eq!(game.given.last(), Some(&Buttons::NONE));
    assert_eq!((game.outline().x, game.outline().dir()), (7, Dir::Horizontal));
    assert!(game.send(InputEvent::Press(Key::on_touch_screen(Buttons::CW)), 0, 0));
    let outline = game.outline();
    assert_eq!((outline.x, outline.dir()), (7, Dir::Vertical));
    game.send(CLICK, outline.x, outline.y);
    assert_eq!(game.play_until_lock(), outline);
}

#[test]
fn a_key_takes_the_capsule_back() {
    let mut game = PointedRound::new("default", 0);
    game.send(HOVER, 8, 16);
    game.send(CLICK, 8, 16);
    game.step(Buttons::NONE);
    game.step(Buttons::LEFT);
    let first = game.given.len();
    for _ in 0..60 {
        game.step(Buttons::NONE);
    }
    assert!(game.pointer.outline().is_none() && game.given[first..].iter().all(|&held| held == Buttons::NONE));
}

#[test]
fn the_pointer_does_nothing_while_the_setting_is_off() {
    let mut game = PointedRound::new("default", 0);
    game.pointer.is_on = false;
    game.send(HOVER, 8, 16);
    game.send(CLICK, 8, 16);
    game.step(Buttons::NONE);
    assert_eq!((game.pointer.outline(), game.given.last()), (None, Some(&Buttons::NONE)));
}
