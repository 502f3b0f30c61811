use crate::machine::{DIRECT, Machine, agree};
use crate::support::Desk;

/// The last guest is Cy.
fn three_playing(flags: &str) -> Vec<Machine> {
    let mut host = Machine::start(&format!("host versus --seats 3 --seed 2 --max-frames 600 {flags} {DIRECT}"));
    let guests = ["Bob", "Cy"].map(|name| host.guest(&format!("--name {name} --player hard")));
    let mut machines = Vec::from_iter([host].into_iter().chain(guests));
    machines.iter_mut().for_each(|machine| drop(machine.says("The match has begun")));
    machines
}

#[test]
fn the_rest_agree_after_a_guest_is_killed() {
    let mut machines = three_playing("--wait 6");
    machines.pop();
    machines[1].says("Waiting for Cy");
    machines[1].says("Cy did not come back");
    assert_eq!(agree(&mut machines)["frames"], 600);
}

#[test]
fn a_killed_guest_rejoins_from_a_new_process() {
    let mut machines = three_playing("");
    machines.pop();
    let again = machines[0].guest("--name Cy --player hard");
    machines.push(again);
    assert!(agree(&mut machines)["players"].as_array().unwrap().iter().all(|seat| seat["capsules"].as_u64() > Some(2)));
    assert!(!machines[2].says("Played ").starts_with("0 "));
}

/// The second cut outlasts the links, which are then made again.
#[cfg(unix)]
#[test]
fn a_guest_that_is_cut_off_for_a_while_plays_on() {
    for seconds in [5, 13] {
        let mut machines = three_playing("");
        let script = format!("kill -STOP {0}; sleep {seconds}; kill -CONT {0}", machines[2].child.id());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        machines[0].says("Waiting for Cy");
        assert_eq!(agree(&mut machines)["frames"], 600);
    }
}

#[test]
fn a_killed_host_leaves_its_guest_a_replay() {
    let mut host = Machine::start(&format!("host versus {DIRECT}"));
    let mut guest = host.guest("--wait 6");
    guest.says("The match has begun");
    drop(host);
    guest.finish().gives(1, &["error: the host has left"]);
    guest.desk.run("replay match.replay --verify").gives(0, &[]);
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
    host.says(&format!("cannot reach the relay {relay}: only players on your own network can join"));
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
        Desk::new().run(&format!("{line} --headless {DIRECT}")).gives(2, &[complaint]);
    }
    Desk::new().run("host versus --headless --relay-only --relay nonsense").gives(2, &["is not a URL"]);
}

#[test]
fn the_commands_take_their_relays_from_the_settings() {
    let desk = Desk::new();
    desk.write("home/settings.toml", "[online]\nrelays = 'nonsense'");
    desk.run("host versus --headless --relay-only").gives(1, &["the relay 'nonsense' is not a URL"]);
}
