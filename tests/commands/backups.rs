//! `pillbox backup` and `pillbox restore`.

use crate::support::TestDir;

#[test]
fn a_backup_restores_a_mode_and_is_overwritten_only_with_replace() {
    let dir = TestDir::new();
    dir.write("home/modes/mine.lua", "return { extends = 'default' }").write("notes.txt", "mine");
    dir.run("backup mine.pillbox").gives(0, &["mine.pillbox"]);
    std::fs::remove_dir_all(dir.path("home")).unwrap();

    dir.run("backup mine.pillbox").gives(2, &["exists", "--replace", "pillbox restore"]);
    dir.run("backup notes.txt --replace").gives(2, &["is not a backup"]);
    dir.run("install mine.pillbox").gives(2, &["pillbox restore"]);
    dir.run("restore notes.txt").gives(1, &["'notes.txt': it is not a Pillbox backup"]);
    dir.run("restore gone.pillbox").gives(2, &["no such file"]);

    dir.run("restore mine.pillbox").gives(0, &["1 file"]);
    dir.run("check --effort 5 mine").gives(0, &[]);
    dir.run("restore mine.pillbox").gives(0, &["already have everything"]);
    dir.run("backup mine.pillbox --replace").gives(0, &[]);
}
