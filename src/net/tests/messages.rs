use super::{bot, person};
use crate::engine::{Buttons, Click, Input, Random, Spin};
use crate::net::parcel::Parcel;
use crate::net::recipe::Recipe;
use crate::net::rollback::Session;
use crate::net::timeline::{Entry, Inputs, Packed};
use crate::net::transport::Address;
use crate::net::wire::{Leg, Message, Start, ToGuest, ToHost, Wishes};
use crate::net::{Ending, Lobby, Member, Offer, PackState, Seat};

fn damaged(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=random.below(3) {
        let (at, byte) = (random.below(bytes.len() as u64 + 1) as usize, random.next_u64() as u8);
        match random.below(8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, byte),
            // A length of thousands of millions.
            2 => drop(bytes.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|old| *old = byte),
        }
    }
    bytes
}

/// Whatever is let through can be passed on.
fn storm<M: Message + PartialEq + std::fmt::Debug>(samples: &[M]) {
    let (mut random, mut refused) = (Random::new(16, 0), 0);
    for sample in samples {
        assert_eq!(M::from_bytes(&sample.to_bytes()).as_ref(), Some(sample));
        for _ in 0..5000 {
            match M::from_bytes(&damaged(&sample.to_bytes(), &mut random)) {
                Some(message) => assert!(M::from_bytes(&message.to_bytes()).is_some()),
                None => refused += 1,
            }
        }
    }
    assert!(refused > 1000 * samples.len());
}

fn leg() -> Leg {
    let address = Address { key: [3; 32], direct: vec![([127, 0, 0, 1], 9).into()] };
    Leg { number: 1, owners: vec![Some(0), Some(1)], guests: vec![(1, address)] }
}

#[test]
fn damaged_messages_are_refused_or_harmless() {
    let seat = Seat { member: 1, place: Some(0), person: bot("hard"), wins: 2 };
    let member =
        Member { id: 1, name: "Ann".into(), round_trip: 9, ready: true, pack: PackState::Receiving(5), away: Some(3) };
    let recipe =
        Recipe { mode: "versus".into(), settings: vec![(Some(1), "level".into(), "3".into())], ..Recipe::default() };
    storm(&[
        ToHost::Knock { version: "1".into(), password: [1; 16] },
        ToHost::Wishes(Wishes { people: vec![person("Ann"), bot("easy")], agreed: Some((1, 2)), ..Wishes::default() }),
        ToHost::Desync { frame: 5 },
    ]);
    storm(&[
        ToGuest::Refused("no".into()),
        ToGuest::Lobby(Lobby { members: vec![member], seats: vec![Some(seat.clone()), None], ..Lobby::default() }),
        ToGuest::Offer(Offer { title: "Versus".into(), ..Offer::default() }, recipe.clone()),
        ToGuest::Proof { salt: [2; 16], relay: Some("http://relay.example/".into()) },
        ToGuest::Chunk { parcel: 1, bytes: vec![1; 20] },
        ToGuest::Start(Start { number: 1, recipe, seed: 2, seats: vec![seat], delay: 0, frame_limit: 9 }),
        ToGuest::Frames(vec![Entry::default(); 3]),
        ToGuest::Leg(leg()),
        ToGuest::End(Ending::Desync(4)),
    ]);
}

#[test]
fn a_damaged_parcel_never_leads_outside() {
    let whole =
        Parcel([("sent/0/a.lua".into(), b"return {}".into()), ("modes/b.zip".into(), vec![1])].into()).to_bytes();
    let mut random = Random::new(16, 1);
    let read = (0..20_000).filter_map(|_| Parcel::from_bytes(&damaged(&whole, &mut random)).ok());
    let paths: Vec<_> = read.flat_map(|parcel| parcel.0.into_keys()).collect();
    assert!(
        paths.len() > 100
            && paths.iter().all(|path| path.split('/').all(|part| !part.is_empty() && !part.starts_with('.')))
    );
}

#[test]
fn damaged_datagrams_never_change_a_machines_own_inputs() {
    let own = |buttons| [Packed::from(Input::from(buttons)); 4];
    let mut confirmed = 0;
    for seed in 0..40 {
        let mut random = Random::new(seed, 2);
        let mut sessions = [0, 1].map(|me| Session::new(&leg(), me, 2, None).unwrap());
        for tick in 0..200 {
            sessions.iter_mut().for_each(Session::poll);
            let _ = sessions[0].advance(own(Buttons::LEFT), None);
            let _ = sessions[1].advance(own(Buttons::RIGHT), None);
            for (_, datagram) in sessions[0].take_datagrams() {
                sessions[1].receive(0, &datagram);
            }
            for (_, datagram) in sessions[1].take_datagrams() {
                sessions[0].receive(1, &datagram);
                if tick > 20 {
                    sessions[0].receive(1, &damaged(&datagram, &mut random));
                }
            }
            while let Some(inputs) = sessions[0].take_confirmed() {
                assert!([own(Buttons::LEFT)[0], Inputs::default()[0]].contains(&inputs[0]));
                confirmed += 1;
            }
        }
    }
    assert!(confirmed > 400, "{confirmed}");
}

#[test]
fn names_stay_one_short_line_of_text() {
    let sent = Wishes {
        people: vec![person(&format!("\u{1b}[2J\u{202e}Ann\n{}", "x".repeat(99))), bot("/home/ann/b.lua")],
        ..Wishes::default()
    };
    let Some(ToHost::Wishes(read)) = ToHost::from_bytes(&ToHost::Wishes(sent).to_bytes()) else { panic!() };
    assert_eq!(read.people, [person(&format!("[2J Ann {}", "x".repeat(31))), bot("b")]);
    let crowd = Wishes { people: vec![person("Ann"); 5], ..Wishes::default() };
    assert_eq!(ToHost::from_bytes(&ToHost::Wishes(crowd).to_bytes()), None);
}

#[test]
fn an_input_survives_packing_but_for_actions_that_the_mode_lacks() {
    let input = Input {
        buttons: Buttons::CW | Buttons::action(15),
        click: Some(Click { x: 16, y: 32, spin: Spin::Clockwise }),
    };
    assert_eq!(Packed::from(input).unpacked(16), input);
    assert_eq!(Packed::from(input).unpacked(15), Input { buttons: Buttons::CW, ..input });
}
