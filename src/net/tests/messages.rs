//! The checks that messages pass.

use super::{bot, damaged, person};
use crate::engine::{Buttons, Click, Input, Random, Spin};
use crate::net::game::{ModFiles, WireSetting, WireSetup};
use crate::net::host::InputCollector;
use crate::net::lobby::GameOffer;
use crate::net::wire::{
    DownloadProgress, Epoch, FrameInputs, GuestPacket, GuestStatus, HostFeedback, HostPacket, InputBatch, MatchStart,
    PackedInput, ToGuest, ToHost, WireMessage,
};
use crate::net::{DownloadState, Greeting, Lobby, LobbyMember, LobbySeat, MatchEnding};

/// Damages each sample many times. A message that passes its checks must pass them again when it is sent on.
fn check_damaged<M: WireMessage + PartialEq + std::fmt::Debug>(samples: &[M]) {
    let mut random = Random::new(16, 0);
    let mut refused = 0;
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

const EPOCH: Epoch = Epoch { number: 1, first_frame: 0 };

fn all_press(buttons: Buttons) -> FrameInputs {
    [PackedInput::from(Input::from(buttons)); 4]
}

#[test]
fn damaged_messages_are_refused_or_harmless() {
    let seat = LobbySeat { member: 1, place: Some(0), person: bot("hard"), wins: 2 };
    let member = LobbyMember {
        id: 1,
        name: "Ann".into(),
        round_trip: 9,
        ready: true,
        download: DownloadState::Receiving(5),
        away: Some(3),
        greeting: Some(Greeting::GoodGame),
    };
    let settings = vec![WireSetting { seat: Some(1), name: "level".into(), value: "3".into() }];
    let setup = WireSetup { mode: "versus".into(), settings, ..WireSetup::default() };
    let batch = InputBatch::for_message(7, &[Buttons::LEFT, Buttons::LEFT, Buttons::CW].map(all_press));
    let feedback = HostFeedback { received: 9, lead: 1, delay: 8, is_urgent: true };
    check_damaged(&[GuestPacket { epoch: 1, confirmed: 5, has_delay: false, inputs: batch.clone() }]);
    check_damaged(&[HostPacket { epoch: 1, countdown: 0, feedback, confirmed: batch.clone() }]);
    check_damaged(&[
        ToHost::Hello { version: "1".into(), password: [1; 16] },
        ToHost::Status(GuestStatus {
            people: vec![person("Ann"), bot("easy")],
            download: Some(DownloadProgress { files_id: 1, bytes: 2 }),
            ..GuestStatus::default()
        }),
        ToHost::Desync { frame: 5 },
        ToHost::Greet(Greeting::Hello),
    ]);
    check_damaged(&[
        ToGuest::Refused("no".into()),
        ToGuest::Lobby(Lobby { members: vec![member], seats: vec![Some(seat.clone()), None], ..Lobby::default() }),
        ToGuest::Offer(GameOffer { title: "Versus".into(), ..GameOffer::default() }, setup.clone()),
        ToGuest::Proof { salt: [2; 16], relay: Some("http://relay.example/".into()) },
        ToGuest::Chunk { files_id: 1, bytes: vec![1; 20] },
        ToGuest::Start {
            start: MatchStart { number: 1, setup, seed: 2, seats: vec![seat], is_heavy: false, frame_limit: 9 },
            plays: true,
        },
        ToGuest::Frames(batch),
        ToGuest::Checksums(vec![1, 2, 3]),
        ToGuest::Epoch(EPOCH),
        ToGuest::End(MatchEnding::Desync(4)),
    ]);
}

#[test]
fn damaged_files_never_lead_outside_their_folder() {
    let whole =
        ModFiles([("sent/0/a.lua".into(), b"return {}".into()), ("modes/b.zip".into(), vec![1])].into()).to_bytes();
    let mut random = Random::new(16, 1);
    let read = (0..20_000).filter_map(|_| ModFiles::from_bytes(&damaged(&whole, &mut random)).ok());
    let paths: Vec<_> = read.flat_map(|files| files.0.into_keys()).collect();
    assert!(
        paths.len() > 100
            && paths.iter().all(|path| path.split('/').all(|part| !part.is_empty() && !part.starts_with('.')))
    );
}

#[test]
fn damaged_datagrams_never_change_a_machines_own_inputs() {
    let packet = |first, buttons| GuestPacket {
        epoch: EPOCH.number,
        confirmed: 0,
        has_delay: false,
        inputs: InputBatch::for_datagram(first, &[all_press(buttons); 2]),
    };
    let mut confirmed = 0;
    for seed in 0..40 {
        let mut random = Random::new(seed, 2);
        let mut collector = InputCollector::new(EPOCH, vec![Some(0), Some(1)]);
        for frame in 0..200 {
            collector.receive(0, &packet(frame, Buttons::LEFT));
            let honest = packet(frame, Buttons::RIGHT);
            if let Some(damaged) = GuestPacket::from_bytes(&damaged(&honest.to_bytes(), &mut random)) {
                collector.receive(1, &damaged);
            }
            collector.receive(1, &honest);
            assert!(!collector.receive(2, &honest), "a spectator's inputs count for nothing");
            while let Some(inputs) = collector.confirm_next() {
                assert_eq!(inputs[0], all_press(Buttons::LEFT)[0]);
                confirmed += 1;
            }
        }
    }
    assert!(confirmed > 400, "{confirmed}");
}

#[test]
fn names_stay_one_short_line_of_text() {
    let sent = GuestStatus {
        people: vec![person(&format!("\u{1b}[2J\u{202e}Ann\n{}", "x".repeat(99))), bot("/home/ann/b.lua")],
        ..GuestStatus::default()
    };
    let Some(ToHost::Status(read)) = ToHost::from_bytes(&ToHost::Status(sent).to_bytes()) else { panic!() };
    assert_eq!(read.people, [person(&format!("[2J Ann {}", "x".repeat(31))), bot("b")]);
    let crowd = GuestStatus { people: vec![person("Ann"); 5], ..GuestStatus::default() };
    assert_eq!(ToHost::from_bytes(&ToHost::Status(crowd).to_bytes()), None);
}

#[test]
fn an_input_survives_packing_but_for_actions_that_the_mode_lacks() {
    let input = Input {
        buttons: Buttons::CW | Buttons::action(15),
        click: Some(Click { x: 16, y: 32, spin: Spin::Clockwise }),
    };
    assert_eq!(PackedInput::from(input).unpack(16), input);
    assert_eq!(PackedInput::from(input).unpack(15), Input { buttons: Buttons::CW, ..input });
}
