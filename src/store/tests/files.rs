use std::fs;

use tempfile::NamedTempFile;

use crate::store::files::{BusyRetries, folder_of, io_reason, read_within};

#[test]
fn a_read_stops_at_its_limit() {
    let file = NamedTempFile::new().unwrap();
    file.as_file().set_len(2048).unwrap();
    assert_eq!(read_within(file.path(), 2048).unwrap().len(), 2048);
    assert_eq!(io_reason(&read_within(file.path(), 1024).unwrap_err()), "it is over 1 KiB");
}

#[cfg(unix)]
#[test]
fn no_pipe_in_the_users_folder_is_waited_on() {
    use crate::replay::Summary;
    use crate::store::{Choices, ModeChoices, RecordTable, ReplayFolder};

    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let pipes = ["choices.json", "replays/a.replay", "records/a/a.replay"].map(|name| home.join(name));
    for pipe in &pipes {
        fs::create_dir_all(folder_of(pipe)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").args(&pipes).status().unwrap().success());
    let told = std::cell::RefCell::new(Vec::new());
    let warn = |text| told.borrow_mut().push(text);
    Choices::load(Some(home), &warn).remember("a", ModeChoices::default(), &warn);
    assert!(ReplayFolder::recent(home).files().is_empty() && RecordTable::all(home)[0].top(&warn).is_empty());
    assert!(Summary::read(&pipes[1]).unwrap_err().ends_with("it is not a file"));
    assert_eq!(
        told.take(),
        ["read", "write"].map(|verb| format!("cannot {verb} '{}': it is not a file", pipes[0].display()))
    );
}

#[test]
fn only_windows_waits_for_a_busy_file_and_not_for_ever() {
    let [busy, missing] = [32, 2].map(std::io::Error::from_raw_os_error);
    assert!(!BusyRetries::new(false).wait_after(&busy));
    let mut retries = BusyRetries::new(true);
    assert!(!retries.wait_after(&missing));
    assert_eq!((0..20).take_while(|_| retries.wait_after(&busy)).count(), 9);
}
