use std::sync::mpsc;
use std::time::Duration;

use super::until;
use crate::app::screens::errand::Errand;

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
