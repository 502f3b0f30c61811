use std::collections::BTreeSet;

use crate::net::code::{CodeKeys, Identity, public_key};
use crate::net::{Code, Lag, relays};

#[test]
fn a_code_forgives_case_spaces_and_look_alikes() {
    let code: Code = "01V1-ABCD-EFGH2".parse().unwrap();
    assert_eq!(" olui abcd\u{2013}efgh2\n".parse(), Ok(code));
    assert_eq!(code.to_string(), "01V1-ABCD-EFGH2");
    assert_eq!("0101-ABCD".parse::<Code>().unwrap_err(), "a code has 13 letters and digits, not 8");
    assert_eq!("0101-ABCD-EFGHé".parse::<Code>().unwrap_err(), "a code has no 'é'");
}

#[test]
fn the_keys_come_from_all_but_the_relay() {
    let [one, relayed, other] =
        ["0000000000000", "0000000000005", "0000000000010"].map(|it| it.parse::<Code>().unwrap().keys());
    let password = |keys: &CodeKeys| keys.password_for(&[1; 32]);
    assert_eq!((one.rendezvous, password(&one)), (relayed.rendezvous, password(&relayed)));
    assert!(one.rendezvous != other.rendezvous && password(&one) != password(&other));
    assert_ne!(one.password_for(&[2; 32]), password(&one), "a password is for one host's key");
}

#[test]
fn a_code_commits_to_the_hosts_key_and_does_not_give_it_away() {
    let [host, other] = [0; 2].map(|_| Identity::random().unwrap());
    let key = public_key(&host.private_key);
    assert!(host.code.commits_to(&key, &host.salt));
    assert!(!host.code.commits_to(&key, &other.salt));
    assert!(!host.code.commits_to(&public_key(&other.private_key), &host.salt));
    assert!(!host.code.commits_to(&public_key(&host.code.keys().rendezvous), &host.salt));
    assert_eq!(host.code.to_string().len(), 15);
}

#[test]
fn each_public_relay_has_a_mark_of_its_own_in_any_spelling() {
    let mark = |relay: &str| Code::mark_of(relay).unwrap();
    let public = relays::public();
    let marks = BTreeSet::from_iter(public.iter().map(|relay| mark(relay)));
    assert_eq!(marks.len(), public.len());
    for relay in &public {
        let spellings = [relay.replace("./", ""), relay.replace("./", ":443/"), relay.to_uppercase()];
        assert!(spellings.iter().all(|spelling| spelling != relay && mark(spelling) == mark(relay)), "{relay}");
    }
    assert!((0..500).all(|number| !marks.contains(&mark(&format!("https://relay{number}.example")))));
    assert_eq!(mark("http://relay.example.:80"), mark("http://relay.example/"));
}

#[test]
fn a_lag_is_two_or_three_numbers() {
    assert_eq!("150, 5".parse(), Ok(Lag { round_trip: 150, loss: 5, seed: 1 }));
    assert!(["150", "150,101", "9999,1", "1,2,3,4", "a,b"].iter().all(|text| text.parse::<Lag>().is_err()));
}
