//! Failures that need real processes, signals, relays or settings files. `src/net/tests` simulates the rest.

use crate::machine::{DIRECT, Machine, agree};
use crate::support::TestDir;

impl Machine {
    /// Kills a guest of `host`, and starts another from the same player's folder.
    fn restart(mut self, host: &mut Machine, flags: &str) -> Machine {
        self.kill();
        let line = format!("join {} --address {} --no-relay {flags}", host.code(), host.says("Listening at "));
        Machine::start_by(std::mem::replace(&mut self.dir, TestDir::new()), &line, |command| command)
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        assert!(
            std::process::Command::new("kill").args([name, &self.child.id().to_string()]).status().unwrap().success()
        );
    }
}

/// The last guest is Cy.
fn three_playing() -> Vec<Machine> {
    let mut host = Machine::start(&format!("host versus --seats 3 --seed 2 --max-frames 600 {DIRECT}"));
    let guests = ["Bob", "Cy"].map(|name| host.guest(&format!("--name {name} --player hard")));
    let mut machines = Vec::from_iter([host].into_iter().chain(guests));
    for machine in &mut machines {
        machine.says("The match has begun");
    }
    machines
}

#[test]
fn a_killed_guest_rejoins_from_a_new_process() {
    let mut machines = three_playing();
    let again = machines.pop().unwrap().restart(&mut machines[0], "--name Another --player hard");
    machines.push(again);
    assert!(agree(&mut machines)["players"].as_array().unwrap().iter().all(|seat| seat["capsules"].as_u64() > Some(2)));
    assert!(!machines[2].says("Played ").starts_with("0 "));
}

/// The pause outlasts the links, which are then made again.
#[cfg(unix)]
#[test]
fn a_guest_that_is_stopped_for_a_while_plays_on() {
    let mut machines = three_playing();
    machines[2].signal("-STOP");
    std::thread::sleep(std::time::Duration::from_secs(13));
    machines[2].signal("-CONT");
    machines[0].says("Waiting for Cy");
    assert_eq!(agree(&mut machines)["frames"], 600);
}

#[cfg(unix)]
#[test]
fn a_guest_that_is_told_to_stop_forfeits_keeps_its_replay_and_clears_up() {
    let mut host = Machine::start(&format!("host versus --wait 600 {DIRECT}"));
    let mut guest = host.guest("");
    guest.says("The match has begun");
    guest.signal("-TERM");
    guest.finish().gives(0, &[]);
    let result: serde_json::Value = serde_json::from_str(&host.finish().gives(0, &["won by forfeit"]).out).unwrap();
    assert_eq!([0, 1].map(|seat| result["players"][seat]["status"].clone()), ["won", "lost"]);
    for machine in [host, guest] {
        machine.dir.run("replay match.replay --verify").gives(0, &[]);
        let mut names = std::fs::read_dir(machine.dir.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        assert!(names.all(|name| name == "home" || name == "match.replay"));
    }
}

#[test]
fn a_code_that_cannot_work_alone_says_so_on_both_sides() {
    let mut host = Machine::start(&format!("host versus {DIRECT}"));
    host.says("With no relay and no local network, guests must give --address");
    Machine::start(&format!("join {} {DIRECT}", host.code())).finish().gives(1, &["a code alone cannot find a game"]);
}

#[test]
fn a_relay_that_answers_late_is_used() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let mut host = Machine::start(&format!("host versus --relay http://{address} --bind 127.0.0.1:0 --max-frames 60"));
    let code = host.code();
    drop(silent);
    let relay = crate::relay::Relay::at(&address);
    host.says("the relay has answered");
    let guest = Machine::start(&format!("join {code} --relay {} --relay-only", relay.url));
    assert_eq!(agree(&mut [host, guest])["frames"], 60);
}

#[test]
fn a_relay_is_reached_through_the_proxy_that_the_environment_names() {
    use std::io::{BufRead, BufReader};
    let [proxy, relay] = [0; 2].map(|_| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let relay = relay.local_addr().unwrap().to_string();
    let _host =
        Machine::start_by(TestDir::new(), &format!("host versus --relay http://{relay} --relay-only"), |mut host| {
            host.env("HTTP_PROXY", format!("http://{}", proxy.local_addr().unwrap()));
            host
        });
    let (sender, requests) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(BufReader::new(proxy.accept().unwrap().0).lines().next()));
    let request = requests.recv_timeout(crate::machine::HANG).unwrap().unwrap().unwrap();
    assert!(request.contains(&relay), "{request}");
}

#[test]
fn a_killed_host_leaves_its_guest_a_replay() {
    let mut host = Machine::start(&format!("host versus {DIRECT}"));
    let mut guest = host.guest("--wait 6");
    guest.says("The match has begun");
    drop(host);
    guest.finish().gives(1, &["error: the host has left"]);
    guest.dir.run("replay match.replay --verify").gives(0, &[]);
}

#[test]
fn a_wrong_code_finds_no_game() {
    let mut host = Machine::start(&format!("host versus {DIRECT}"));
    let line = format!("join 0000-0000-00000 --no-relay --address {}", host.says("Listening at "));
    Machine::start(&line).finish().gives(1, &["error: no game has that code"]);
}

#[test]
fn a_relay_that_does_not_answer_is_named() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let relay = format!("http://{}/", silent.local_addr().unwrap());
    let mut stranded = Machine::start(&format!("host versus --relay {relay} --relay-only"));
    let mut host = Machine::start(&format!("host versus --relay {relay} --bind 127.0.0.1:0 --max-frames 60"));
    stranded.finish().gives(1, &[&format!("error: cannot reach the relay {relay}")]);
    assert!(
        host.says(&format!("cannot reach the relay {relay}")).contains("only players on your own network can join")
    );
    let guest = host.guest("");
    assert_eq!(agree(&mut [host, guest])["frames"], 60);
}

#[test]
fn a_guest_names_a_relay_that_has_gone_or_that_it_lacks() {
    let relay = crate::relay::Relay::at("127.0.0.1:0");
    let flags = format!("--relay {} --relay-only", relay.url);
    let mut host = Machine::start(&format!("host versus {flags}"));
    let code = host.code();
    Machine::start(&format!("join {code} {DIRECT}")).finish().gives(1, &["a relay that is not in your list"]);
    // The port stays the test's own, with nobody answering there.
    let address = relay.url.replace("http://", "");
    drop((host, relay));
    let _silent = std::net::TcpListener::bind(address).unwrap();
    Machine::start(&format!("join {code} {flags}")).finish().gives(1, &["error: cannot reach the relay"]);
}

#[test]
fn wrong_usage_is_refused_before_the_network_is_touched() {
    for (line, complaint) in [
        ("join ABC", "a code has 13 letters and digits, not 3"),
        ("host nonesuch", "unknown mode 'nonesuch'"),
        ("host versus --set level=99", "option 'level'"),
        ("host versus --player human", "each --player must be a bot"),
        ("host versus --player nobody", "unknown bot 'nobody'"),
        ("host versus --seats 2 --player easy --player easy --player easy", "3 players do not fit in 2 seats"),
    ] {
        TestDir::new().run(&format!("{line} --headless {DIRECT}")).gives(2, &[complaint]);
    }
    TestDir::new().run("host versus --headless --relay-only --relay nonsense").gives(2, &["is not a URL"]);
}

#[test]
fn the_commands_take_their_relays_from_the_settings() {
    let dir = TestDir::new();
    dir.write("home/settings.toml", "[online]\nrelays = 'nonsense'");
    dir.run("host versus --headless --relay-only").gives(1, &["the relay 'nonsense' is not a URL"]);
}

/// With no relay left, `--relay-only` fails before it touches the network.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root and network namespaces"]
fn damaged_settings_leave_the_commands_no_relay() {
    if !crate::namespaces::is_isolated("failures::damaged_settings_leave_the_commands_no_relay") {
        return;
    }
    for text in ["[online]\nrelay = 'none'", "[onlin]\nrelays = 'none'", "[online\nrelays = 'none'"] {
        let dir = TestDir::new();
        dir.write("home/settings.toml", text);
        for command in ["host versus", "join 0000-0000-00001"] {
            dir.run(&format!("{command} --headless --relay-only")).gives(1, &["settings.toml", "needs a relay"]);
        }
    }
}
