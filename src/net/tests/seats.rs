//! Who owns a seat, and who may come in.

use std::fs;

use tempfile::TempDir;

use super::{Party, game, person, player_folder};
use crate::net::guest::ticket::{MAX_TICKETS, Ticket};

fn seated(party: &Party) -> Vec<String> {
    party.machines[0].lobby().unwrap().seats.iter().flatten().map(|seat| seat.person.name.clone()).collect()
}

#[test]
fn a_full_lobby_takes_only_spectators() {
    let full = Some("every seat is taken: to watch, join again with --watch, or with 0 under Players here".to_owned());
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    assert_eq!(party.join(vec![person("Bob"), person("Cy")]).error_message(), full);
    assert_eq!(party.join(vec![person("Bob")]).error(), None);
    assert_eq!(party.join(vec![person("Cy")]).error_message(), full);
    assert_eq!(party.join(Vec::new()).error(), None);
}

#[test]
fn two_copies_of_one_folder_get_two_seats() {
    let (_home, library) = player_folder();
    let mut party = Party::new(game("versus", 3, &[]), vec![person("Sam")]);
    party.join_from(&library, vec![person("Sam")]);
    party.join_from(&library, vec![person("Sam")]);
    assert_eq!(seated(&party), ["Sam", "Sam 2", "Sam 3"]);
    assert!(party.machines.iter().all(|machine| machine.error().is_none()));
}

#[test]
fn a_closed_lobby_takes_back_its_own_guests_and_no_others() {
    let (_home, library) = player_folder();
    let mut party = Party::new(game("versus", 3, &[]), vec![person("Ann")]);
    let id = party.join_from(&library, vec![person("Bob")]).me().unwrap().id;
    party.machines[0].set_closed(true);
    party.machines.pop();
    for people in [vec![person("Bob")], Vec::new()] {
        assert_eq!(party.join(people).error_message().as_deref(), Some("the host has closed the lobby to new guests"));
    }
    assert_eq!(party.join_from(&library, vec![person("Robert")]).me().map(|me| me.id), Some(id));
    party.machines[0].set_closed(false);
    assert_eq!(party.join(vec![person("Cy")]).error(), None);
    assert_eq!(seated(&party), ["Ann", "Robert", "Cy"]);
}

#[test]
fn a_removed_guest_is_told_and_its_ticket_is_refused() {
    let (_home, library) = player_folder();
    let mut party = Party::new(game("versus", 3, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    let id = party.join_from(&library, vec![person("Cy")]).me().unwrap().id;
    party.start();
    party.play_to(10);
    party.machines[0].remove(id);
    party.until(|all| all[2].error().is_some());
    let removed = Some("the host has removed you from the lobby".to_owned());
    assert_eq!(party.machines.pop().unwrap().error_message(), removed);
    party.play_to(150);
    assert_eq!(party.join_from(&library, vec![person("Dee")]).error_message(), removed);
    assert_eq!(seated(&party), ["Ann", "Bob"]);
}

#[test]
fn each_restarted_copy_finds_its_own_ticket() {
    let home = TempDir::new().unwrap();
    let claim = |lobby: u8, names: &[&str]| {
        let people = Vec::from_iter(names.iter().map(|name| person(name)));
        let mut ticket = Ticket::claim(Some(home.path()), &[lobby; 32], &people).unwrap();
        ticket.save([9; 32]).unwrap();
        ticket
    };
    let [bob, cy] = [claim(1, &["Bob"]), claim(1, &["Cy"])].map(|ticket| ticket.id);
    assert_ne!(bob, cy);
    assert_eq!([claim(1, &["Bob"]).id, claim(1, &["Cy"]).id], [bob, cy]);
    assert!(![bob, cy].contains(&claim(1, &[]).id), "a spectator takes no player's ticket");
    assert!(![bob, cy].contains(&claim(2, &["Bob"]).id), "each lobby has its own");
}

#[test]
fn tickets_are_private_and_few_and_one_in_use_is_kept() {
    let home = TempDir::new().unwrap();
    let claim = |lobby: u8| {
        let mut ticket = Ticket::claim(Some(home.path()), &[lobby; 32], &[person("Bob")]).unwrap();
        ticket.save([9; 32]).unwrap();
        ticket
    };
    let in_use = claim(0);
    for lobby in 1..100 {
        claim(lobby);
    }
    let files = fs::read_dir(home.path().join("online")).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| path.extension().is_some()));
    assert!((MAX_TICKETS..=MAX_TICKETS + 1).contains(&files.len()), "{}", files.len());
    #[cfg(unix)]
    for file in &files {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(file).unwrap()) & 0o777, 0o600);
    }
    let id = in_use.id;
    drop(in_use);
    assert_eq!(claim(0).id, id);
    for file in &files {
        fs::write(file, "{\"version\": 1").unwrap();
    }
    assert_ne!(claim(0).id, id, "a damaged ticket is replaced");
}
