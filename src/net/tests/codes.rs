use std::collections::BTreeSet;

use crate::net::{Code, Lag};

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
    assert_eq!((one.host, one.password), (relayed.host, relayed.password));
    assert!(one.host != other.host && one.password != other.password);
    assert_ne!(Code::random(), Code::random());
}

#[test]
fn each_public_relay_has_a_mark_of_its_own() {
    let relays = crate::net::transport::public_relays();
    assert_eq!(relays.iter().map(|relay| Code::mark_of(relay)).collect::<BTreeSet<_>>().len(), relays.len());
}

#[test]
fn a_lag_is_two_or_three_numbers() {
    assert_eq!("150, 5".parse(), Ok(Lag { round_trip: 150, loss: 5, seed: 1 }));
    assert!(["150", "150,101", "9999,1", "1,2,3,4", "a,b"].iter().all(|text| text.parse::<Lag>().is_err()));
}
