//! Networks that the tests build for themselves, with no way out. They need root, `unshare`, `ip` and `iptables`.

use std::process::Command;

use crate::machine::{Machine, agree};
use crate::relay::Relay;
use crate::support::TestDir;

const INSIDE: &str = "PILLBOX_TEST_IN_NAMESPACE";

/// Runs the test again where there is no network at all, and returns true in that second run.
pub fn is_isolated(test: &str) -> bool {
    if std::env::var_os(INSIDE).is_some() {
        // Named namespaces are kept under /run, so these stay the test's own.
        shell("mount -t tmpfs tmpfs /run; ip link set lo up");
        return true;
    }
    let mut again = Command::new("unshare");
    again.args(["--net", "--mount"]).arg(std::env::current_exe().unwrap()).env(INSIDE, "1");
    let output = again.args(["--ignored", "--exact", test]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    false
}

pub fn shell(script: &str) {
    assert!(Command::new("sh").args(["-ec", script]).status().unwrap().success(), "{script}");
}

/// A namespace at 10.0.0.N on a bridge, which is 10.0.0.1 to the test.
fn plug_in(name: &str, number: u8) {
    shell(&format!(
        "[ {number} != 2 ] || {{ ip link add hub type bridge; ip addr add 10.0.0.1/24 dev hub; ip link set hub up; }}
        ip netns add {name}; ip -n {name} link set lo up
        ip link add {name} type veth peer name out netns {name}; ip link set {name} master hub up
        ip -n {name} addr add 10.0.0.{number}/24 dev out; ip -n {name} link set out up"
    ));
}

/// A home behind a router of its own, which lets in only replies.
fn behind_nat(home: &str, number: u8) {
    let router = format!("{home}_nat");
    plug_in(&router, number);
    shell(&format!(
        "ip netns add {home}; ip -n {home} link set lo up
        ip -n {router} link add in type veth peer name out netns {home}
        ip -n {router} addr add 192.168.{number}.1/24 dev in; ip -n {router} link set in up
        ip -n {home} addr add 192.168.{number}.2/24 dev out; ip -n {home} link set out up
        ip -n {home} route add default via 192.168.{number}.1
        ip netns exec {router} sh -ec 'echo 1 > /proc/sys/net/ipv4/ip_forward
            iptables-legacy -t nat -A POSTROUTING -o out -j SNAT --to-source 10.0.0.{number}'"
    ));
}

fn start_in(namespace: &str, line: &str) -> Machine {
    Machine::start_by(TestDir::new(), line, |inner| {
        let mut outer = Command::new("ip");
        outer.args(["netns", "exec", namespace]).arg(inner.get_program()).args(inner.get_args());
        outer.current_dir(inner.get_current_dir().unwrap());
        outer.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        outer
    })
}

#[test]
#[ignore = "needs root and network namespaces"]
fn a_match_crosses_two_nats_and_outlasts_a_cut_of_five_seconds() {
    if is_isolated("namespaces::a_match_crosses_two_nats_and_outlasts_a_cut_of_five_seconds") {
        behind_nat("ann", 2);
        behind_nat("bob", 3);
        let relay = Relay::at("10.0.0.1:0");
        let mut host = start_in("ann", &format!("host versus --max-frames 600 --relay {}", relay.url));
        let mut guest = start_in("bob", &format!("join {} --name Bob --relay {}", host.code(), relay.url));
        guest.says("The match has begun");
        shell("ip link set bob_nat nomaster; sleep 5; ip link set bob_nat master hub");
        host.says("Waiting for Bob");
        assert_eq!(agree(&mut [host, guest])["frames"], 600);
    }
}

#[test]
#[ignore = "needs root and network namespaces"]
fn a_code_is_enough_on_a_local_network_whose_relay_is_down() {
    if is_isolated("namespaces::a_code_is_enough_on_a_local_network_whose_relay_is_down") {
        plug_in("ann", 2);
        plug_in("bob", 3);
        let mut host = start_in("ann", "host versus --max-frames 120 --relay http://10.0.0.1:9");
        let guest = start_in("bob", &format!("join {} --relay http://10.0.0.1:9", host.code()));
        assert_eq!(agree(&mut [host, guest])["frames"], 120);
    }
}

#[test]
#[ignore = "needs root and network namespaces"]
fn guests_who_cannot_reach_each_other_play_and_never_try_to() {
    if !is_isolated("namespaces::guests_who_cannot_reach_each_other_play_and_never_try_to") {
        return;
    }
    for (name, number) in [("ann", 2), ("bob", 3), ("cy", 4)] {
        plug_in(name, number);
    }
    shell("for guest in bob cy; do ip link set $guest type bridge_slave isolated on; done");
    let mut host = start_in("ann", "host versus --seats 3 --max-frames 300 --no-relay --bind 10.0.0.2:4000");
    let line = format!("join {} --no-relay --address 10.0.0.2:4000", host.code());
    assert_eq!(agree(&mut [host, start_in("bob", &line), start_in("cy", &line)])["frames"], 300);
    // Sending anything to an address leaves an entry for it among the neighbours, even if nobody answers.
    for (guest, other) in [("bob", "10.0.0.4"), ("cy", "10.0.0.3")] {
        shell(&format!(
            "[ -n \"$(ip -n {guest} neigh show 10.0.0.2)\" ]; [ -z \"$(ip -n {guest} neigh show {other})\" ]"
        ));
    }
}
