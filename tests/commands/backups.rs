//! `pillbox backup` and `pillbox restore`.

use crate::support::Desk;

#[test]
fn a_backup_restores_a_mode_and_is_overwritten_only_with_replace() {
    let desk = Desk::new();
    desk.write("home/modes/mine.lua", "return { extends = 'default' }").write("notes.txt", "mine");
    desk.run("backup mine.pillbox").gives(0, &["mine.pillbox"]);
    std::fs::remove_dir_all(desk.path("home")).unwrap();

    desk.run("backup mine.pillbox").gives(2, &["exists", "--replace", "pillbox restore"]);
    desk.run("backup notes.txt --replace").gives(2, &["is not a backup"]);
    desk.run("install mine.pillbox").gives(2, &["pillbox restore"]);
    desk.run("restore notes.txt").gives(1, &["'notes.txt': it is not a Pillbox backup"]);
    desk.run("restore gone.pillbox").gives(2, &["no such file"]);

    desk.run("restore mine.pillbox").gives(0, &["1 file"]);
    desk.run("check mine").gives(0, &[]);
    desk.run("restore mine.pillbox").gives(0, &["already have everything"]);
    desk.run("backup mine.pillbox --replace").gives(0, &[]);
}
