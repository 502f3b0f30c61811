use std::sync::mpsc;
use std::time::Duration;

use crate::mods::Task;
use crate::mods::steps::pause;

#[test]
fn only_the_latest_job_is_answered_and_those_between_never_run() {
    let (release, released) = mpsc::channel();
    let mut task = Task::default();
    task.queue(move || released.recv().unwrap());
    assert_eq!(task.poll(Duration::ZERO), None);
    task.queue(|| unreachable!());
    assert_eq!(task.poll(Duration::MAX), None);
    task.queue(|| 3);
    release.send(1).unwrap();
    assert_eq!(task.wait(), Some(3));
    assert!(!task.is_pending());
}

#[test]
fn a_job_runs_through_its_pauses_and_stops_at_one_when_it_is_abandoned() {
    let mut task = Task::default();
    task.queue_in_steps(async || {
        pause().await;
        3
    });
    assert_eq!(task.poll(Duration::MAX), Some(3));

    let (alive, ended) = mpsc::channel::<()>();
    task.queue_in_steps(async move || {
        let _alive = alive;
        loop {
            pause().await;
        }
    });
    assert_eq!(task.poll(Duration::ZERO), None);
    drop(task);
    assert_eq!(ended.recv(), Err(mpsc::RecvError));
}

#[test]
fn a_spawned_job_runs_without_a_poll() {
    let (started, has_started) = mpsc::channel();
    let mut task = Task::spawn(move || started.send(()).is_ok());
    has_started.recv().unwrap();
    assert_eq!((task.wait(), task.wait()), (Some(true), None));
}

#[test]
#[should_panic(expected = "a background job has panicked")]
fn a_panic_is_raised_where_the_result_is_taken() {
    Task::<()>::spawn(|| panic!("a bug")).wait();
}
