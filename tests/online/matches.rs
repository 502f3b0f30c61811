use serde_json::Value;

use crate::machine::{DIRECT, Machine, agree};
use crate::relay::Relay;
use crate::support::TestDir;

#[test]
fn a_direct_match_is_the_one_that_sim_plays() {
    let game = "versus --set rounds=1 --set level=0";
    let mut host = Machine::start(&format!("host {game} --seed 3 --player hard {DIRECT}"));
    let guest = host.guest("--player normal");
    let offline = TestDir::new().run(&format!("sim {game} --seeds 3..3 --player hard --player normal --json")).out;
    let mut machines = [host, guest];
    assert_eq!(agree(&mut machines), serde_json::from_str::<Value>(&offline).unwrap());
    assert_eq!(machines.map(|machine| machine.replay().0["own_seat"].clone()), [0, 1]);
}

#[test]
fn four_players_and_a_late_spectator_agree_at_300_ms_with_10_percent_lost() {
    let flags = "--player hard --lag 300,10 --max-frames 480";
    let mut machines = vec![Machine::start(&format!("host versus --seed 5 --seats 4 {flags} {DIRECT}"))];
    for _ in 1..4 {
        let guest = machines[0].guest(flags);
        machines.push(guest);
    }
    machines[0].says("The match has begun");
    let spectator = machines[0].guest("--watch");
    machines.push(spectator);
    let result = agree(&mut machines);
    assert_eq!(result["frames"], 480);
    assert!((0..4).all(|seat| result["players"][seat]["capsules"].as_u64() > Some(2)), "{result}");
}

#[test]
fn three_agree_through_a_relay() {
    let relay = Relay::at("127.0.0.1:0");
    let flags = format!("--relay {} --relay-only", relay.url);
    let mut host = Machine::start(&format!("host versus --seats 3 --max-frames 300 {flags}"));
    let [one, two] = [0; 2].map(|_| Machine::start(&format!("join {} {flags}", host.code())));
    assert_eq!(agree(&mut [host, one, two])["frames"], 300);
}

#[cfg(unix)]
#[test]
fn a_slow_program_loses_time_and_holds_nobody_up() {
    use std::os::unix::fs::PermissionsExt;
    let dir = TestDir::new();
    let script = r#"#!/bin/sh
        while read -r line; do sleep 1; echo '{"command": "place", "placement": 0}'; done"#;
    dir.write("slow.sh", script);
    std::fs::set_permissions(dir.path("slow.sh"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let program = format!("--player exec:{}", dir.path("slow.sh").display());
    let mut host = Machine::start(&format!("host versus --seed 3 {program} --player greedy --max-frames 400 {DIRECT}"));
    let guest = host.guest(&program);
    let result = agree(&mut [host, guest]);
    let capsules = [0, 1, 2].map(|seat| result["players"][seat]["capsules"].as_u64().unwrap());
    assert!(capsules[0] > 1 && capsules[2] > 1 && capsules[1] > capsules[0], "{result}");
    assert_eq!(result["players"][2]["bot"], "slow");
}

#[test]
fn a_pack_that_the_guest_lacks_plays_and_verifies() {
    let dir = TestDir::new();
    let mode = "local counter = coroutine.wrap(function() for count = 1, 1e9 do coroutine.yield(count) end end)
        return { name = 'Duel', extends = 'base', assets = { ping = 'ping.notes' }, on_lock = function(game, ...)
          game:super(...)
          game.score = game.score + counter() * require('parts.late').worth
        end }";
    dir.write("duel/init.lua", mode).write("duel/parts/late.lua", "return { worth = 1000 }");
    dir.write("duel/ping.notes", "tempo 120\nvoice pulse\nc5:4");
    dir.write("home/modes/base.lua", "return { extends = 'versus' }");
    let line = format!("host duel --player hard --lag 150,5 --max-frames 400 {DIRECT}");
    let mut host = Machine::start_by(dir, &line, |command| command);
    let mut guest = host.guest("--player hard --lag 150,5");
    guest.says("Receiving Duel");
    host.says("To send to guests: duel/parts/late.lua");
    let mut machines = [host, guest];
    assert!(agree(&mut machines)["players"][1]["score"].as_u64() > Some(1000));
    let guest = &machines[1].dir;
    let (_, body) = machines[1].replay();
    let contents: Value = serde_json::from_slice(body.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
    assert_eq!(contents["assets"][0][0], "ping", "the replay lacks the pack's asset");
    let kept = ["", "home"].map(|folder| std::fs::read_dir(guest.path(folder)).unwrap().count());
    assert_eq!(kept, [2, 1], "the guest has kept more than its replay and its ticket");
}
