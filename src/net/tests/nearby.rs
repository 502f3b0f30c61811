use std::net::SocketAddr;
use std::process::Command;

use super::{Party, game, person};
use crate::mods::Library;
use crate::net::code::public_key;
use crate::net::{Hosting, Nearby, NetworkSettings};

const INSIDE: &str = "PILLBOX_TEST_IN_NAMESPACE";

#[test]
#[ignore = "needs root and network namespaces"]
fn games_are_listed_and_only_an_open_one_tells_its_code() {
    if std::env::var_os(INSIDE).is_none() {
        let script = "ip link set lo up; ip link add one type veth peer name two
            ip addr add 10.0.0.2/24 dev one; ip addr add 10.0.1.2/24 dev two
            ip link set one up; ip link set two up; exec \"$0\" --ignored games_are_listed";
        let mut again = Command::new("unshare");
        again.args(["--net", "sh", "-ec", script]).arg(std::env::current_exe().unwrap()).env(INSIDE, "1");
        let said = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(said.contains("1 passed"), "{said}");
    }
    let settings = NetworkSettings { local: true, ..NetworkSettings::default() };
    let mut party = Party::real(settings.clone());
    for (name, open) in [("Ann", true), ("Bob", false)] {
        party.add_host(Hosting { open, when_full: false }, game("versus", 2, &[]), vec![person(name)]);
    }
    let mut nearby = Nearby::start(None).unwrap();
    let mut listed = || {
        let mut games = Vec::from_iter(nearby.games().into_iter().map(|game| (game.host, game.title, game.code)));
        games.sort_by_key(|game| game.0.clone());
        games
    };
    party.until(|_| listed().len() == 2);
    let code = party.machines[0].code();
    assert_eq!(listed(), [("Ann".into(), "Versus".into(), code), ("Bob".into(), "Versus".into(), None)]);
    party.machines.pop();
    party.add_guest(code.unwrap(), &Library::default(), vec![person("Bob")]);
    party.until(|all| listed().len() == 1 && all[1].me().is_some());
    party.machines[0].set_closed(true);
    party.until(|_| listed().is_empty());

    let bound = SocketAddr::from(([10, 0, 1, 2], 4000));
    let settings = NetworkSettings { bind: Some(bound), ..settings };
    let mut party = Party::real(settings).with_host(game("versus", 2, &[]), vec![person("Cy")]);
    let lobby = public_key(&party.machines[0].code().unwrap().keys().rendezvous);
    party.until(|_| !nearby.find(lobby).is_empty());
    assert_eq!(nearby.find(lobby)[0].direct, [bound]);
}
