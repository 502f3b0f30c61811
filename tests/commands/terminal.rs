//! What every command must do in a terminal and a shell: help, completions, closed pipes and colour.

use crate::support::TestDir;

fn commands(dir: &TestDir) -> Vec<String> {
    let help = dir.run("--help").gives(0, &["Example:"]).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn every_command_has_help_with_an_example_and_completes() {
    let dir = TestDir::new();
    let commands = commands(&dir);
    assert!(commands.len() >= 10, "{commands:?}");
    for command in &commands {
        let help = dir.run(&format!("{command} --help")).gives(0, &[]).out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("pillbox {command}")), "{help}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        dir.run(&format!("completions {shell}")).gives(0, &commands.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let dir = TestDir::new();
    for line in [
        "--help",
        "list",
        "test --format tap",
        "check none",
        "completions zsh",
        "sim default --player random --seeds 0..4294967295 --json",
        "arena random random --seeds 1 --max-frames 10",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = dir.command(&line.split(' ').collect::<Vec<_>>()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""), "{line}");
    }
}

#[test]
fn no_color_wins_over_everything() {
    let dir = TestDir::new();
    for line in ["--help", "list", "check none", "test --filter kicks"] {
        let coloured = |no_color| {
            let mut command = dir.command(&line.split(' ').collect::<Vec<_>>());
            command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap().stdout.contains(&0x1b)
        };
        assert_eq!([coloured(""), coloured("1")], [true, false], "{line}");
    }
}
