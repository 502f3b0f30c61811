use std::net::SocketAddr;
use std::process::Command;

use super::{Party, game, person, until};
use crate::mods::Library;
use crate::net::transport::key_of;
use crate::net::{Hosting, Nearby, Network, Online};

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
    let (network, library) = (Network::new(Vec::new(), true), Library::default());
    let mut machines = Vec::from_iter([("Ann", true), ("Bob", false)].map(|(name, open)| {
        let mut host = Online::host(network.clone(), Hosting { open, when_full: false }, vec![person(name)], &library);
        host.set_game(game("versus", 2, &[]));
        host
    }));
    let mut nearby = Nearby::start(None).unwrap();
    let mut listed = |machines: &mut [Online]| {
        machines.iter_mut().for_each(|machine| drop(machine.tick(|_| Default::default())));
        let mut games = Vec::from_iter(nearby.games().into_iter().map(|game| (game.host, game.title, game.code)));
        games.sort_by_key(|game| game.0.clone());
        games
    };
    until(|| listed(&mut machines).len() == 2);
    let code = machines[0].code();
    assert_eq!(listed(&mut machines), [("Ann".into(), "Versus".into(), code), ("Bob".into(), "Versus".into(), None)]);
    machines[1] = Online::join(network, code.unwrap(), vec![person("Bob")], &library);
    until(|| listed(&mut machines).len() == 1 && machines[1].me().is_some());
    machines[0].set_closed(true);
    until(|| listed(&mut machines).is_empty());

    let bound = SocketAddr::from(([10, 0, 1, 2], 4000));
    let network = Network { bind: Some(bound), ..Network::new(Vec::new(), true) };
    let mut party = Party::on(network, game("versus", 2, &[]), vec![person("Cy")]);
    let lobby = key_of(&party.machines[0].code().unwrap().keys().rendezvous);
    party.until(|_| !nearby.find(lobby).is_empty());
    assert_eq!(nearby.find(lobby)[0].direct, [bound]);
}
