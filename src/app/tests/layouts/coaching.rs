//! A mistake, Progress, the drills and the practice room.

use std::time::Duration;

use tempfile::TempDir;

use super::LayoutCheck;
use crate::app::Launch;
use crate::app::tests::improving::{home_with_a_drill, launch, steer, wait};
use crate::app::tests::tap;
use crate::app::ui::Route;
use crate::mods::Library;
use crate::replay::{ReasonKind, Replay, Reviewer, sample_review};
use crate::round::Round;
use crate::script::{Player, Setup};
use crate::store::{Drill, Drills, GameFigures, History, RatedMatch, now_in_seconds};

fn played_by_easy(mode: &str, frames: u32) -> Round {
    let settings = vec!["level=8".parse().unwrap()];
    let setup = Setup { players: vec![Player::Bot("easy".into())], settings, record: true, ..Setup::new(mode, 2) };
    let mut round = Round::start(&setup, &Library::default()).unwrap();
    while round.frame() < frames || round.game(0).capsule().is_none() {
        round.step(&[]).unwrap();
    }
    round
}

#[test]
fn a_mistake_fits_and_so_does_trying_it() {
    let home = TempDir::new().unwrap();
    let mut navigator = launch(home.path(), Launch::Title);
    let mut layouts = LayoutCheck::default();
    for mode in ["default", "wide"] {
        let round = played_by_easy(mode, 100);
        let (replay, review) = (Box::new(Replay::of(&round).unwrap()), sample_review(&round.game(0)));
        navigator.open(Route::Mistake { replay, review, index: 0 });
        layouts.check(&format!("mistake_longest_{mode}"), &mut navigator);
    }
    let replay = Replay::of(&played_by_easy("default", 3000)).unwrap();
    let mut reviewer = Reviewer::new(&replay, 0).unwrap();
    reviewer.work(&replay, Duration::MAX).unwrap();
    let review = reviewer.finish();
    navigator.open(Route::Mistake { index: review.picks[0].index, replay: Box::new(replay), review });
    layouts.check("mistake", &mut navigator);
    tap(&mut navigator, &["Enter"]);
    wait(&mut navigator, 2);
    assert!(navigator.screen_name().ends_with("PracticeScreen"));
    layouts.check("try_it", &mut navigator);
}

#[test]
fn progress_and_the_drills_fit() {
    let mut layouts = LayoutCheck::default();
    let empty = TempDir::new().unwrap();
    let mut navigator = launch(empty.path(), Launch::Title);
    for (name, route) in [("progress_empty", Route::Progress), ("drills_empty", Route::Drills)] {
        navigator.open(route);
        layouts.check(name, &mut navigator);
    }

    let home = home_with_a_drill();
    let mut history = History::default();
    for day in 0..9 {
        let time = now_in_seconds() - (9 - u64::from(day)) * 24 * 3600;
        let reasons = [(ReasonKind::StrandedVirus.id().into(), 30)].into();
        let seconds_lost = 30.0 - day as f32 * 2.0;
        let game = GameFigures {
            time,
            frames: 9000,
            viruses: 20 + day * day % 7 + day * 3,
            capsules: 50,
            seconds_lost,
            reasons,
        };
        history.games.insert(day.to_string(), game);
        history
            .matches
            .insert(day.to_string(), RatedMatch { time, opponent: 1200, result: if day % 3 == 0 { -1 } else { 1 } });
    }
    History::add(home.path(), history, Duration::ZERO, &|_| {}).unwrap();
    let drill = |kind: ReasonKind| Drill { reason: kind.id().into(), queue: kind.id().into(), ..Drill::default() };
    Drills::add(home.path(), ReasonKind::ALL.map(drill).into(), Duration::ZERO, &|_| {}).unwrap();
    let mut navigator = launch(home.path(), Launch::Title);
    let routes = [
        ("progress", Route::Progress),
        ("drills", Route::Drills),
        ("drill", Route::DrillsOf(Some(ReasonKind::MissedClear))),
    ];
    for (name, route) in routes {
        navigator.open(route);
        layouts.check(name, &mut navigator);
    }
}

#[test]
fn the_practice_room_fits() {
    for has_buttons in [false, true] {
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("settings.toml"), format!("handling.touch_buttons = {has_buttons}")).unwrap();
        let mut navigator = launch(home.path(), Launch::Play(Setup::new("practice", 3), None));
        for _ in 0..3 {
            steer(&mut navigator, &["Space"]);
        }
        LayoutCheck::default().check(&format!("practice_room_{has_buttons}"), &mut navigator);
    }
}
