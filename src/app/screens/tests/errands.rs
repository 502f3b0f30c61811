use std::sync::mpsc;
use std::time::Duration;

use super::until;
use crate::app::screens::errand::Errand;
use crate::mods::steps::pause;

#[test]
fn only_the_latest_job_is_answered_and_those_between_never_run() {
    let ((release, released), mut errand) = (mpsc::channel(), Errand::default());
    errand.ask(move || released.recv().unwrap());
    assert_eq!(errand.answer(Duration::ZERO), None);
    errand.ask(|| unreachable!());
    assert_eq!(errand.answer(Duration::MAX), None);
    errand.ask(|| 3);
    release.send(1).unwrap();
    assert_eq!(until(|| errand.answer(Duration::MAX)), 3);
    assert!(!errand.is_pending());
}

#[test]
fn a_job_runs_through_its_pauses_and_stops_at_one_when_it_is_abandoned() {
    let mut errand = Errand::default();
    errand.ask_in_steps(async || {
        pause().await;
        3
    });
    assert_eq!(errand.answer(Duration::MAX), Some(3));

    let (alive, ended) = mpsc::channel::<()>();
    errand.ask_in_steps(async move || {
        let _alive = alive;
        loop {
            pause().await;
        }
    });
    assert_eq!(errand.answer(Duration::ZERO), None);
    drop(errand);
    assert_eq!(ended.recv(), Err(mpsc::RecvError));
}
