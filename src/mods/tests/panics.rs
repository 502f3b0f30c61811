use std::panic;
use std::process::Command;
use std::thread;

use crate::mods::catch_quietly;

#[test]
fn only_the_panics_that_are_expected_are_silent() {
    // In a process of its own, whose stderr can be read.
    const ALONE: &str = "PILLBOX_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut test = Command::new(std::env::current_exe().unwrap());
        let output = test.args(["only_the_panics_that_are_expected", "--nocapture"]).env(ALONE, "1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && report.contains("meanwhile") && report.contains("afterwards"), "{report}");
        return assert!(!report.contains("silenced"), "{report}");
    }
    let outcome = catch_quietly(|| {
        assert!(catch_quietly(|| panic!("silenced inside")).is_err());
        assert!(thread::spawn(|| panic!("meanwhile")).join().is_err());
        panic!("silenced outside")
    });
    assert!(outcome.is_err() && panic::catch_unwind(|| panic!("afterwards")).is_err());
}
