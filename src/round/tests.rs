use super::*;
use crate::engine::{Buttons, Random};
use crate::script::Setting;

/// Buttons held for a few frames at a time, as a person would.
pub fn mash(round: &mut Round, seed: u32, frames: u32) {
    let mut random = Random::new(seed, 99);
    let mut inputs = [Input::default(); MAX_SEATS];
    for _ in 0..frames {
        for input in &mut inputs {
            if random.below(4) == 0 {
                input.buttons = Buttons((random.next_u64() & random.next_u64()) as u32 & 0x3f);
            }
        }
        round.step(&inputs).unwrap();
    }
}

#[test]
fn recorded_inputs_replay_to_the_same_hash_at_every_number_of_seats() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.lua");
    std::fs::write(&path, "return { extends = 'default', rules = { max_players = 4 } }").unwrap();
    for seats in 1..=MAX_SEATS {
        let mut setup = Setup::new(path.to_str().unwrap(), 7);
        (setup.players, setup.record) = (vec![Player::Human; seats], true);
        setup.settings = vec!["level=3".parse::<Setting>().unwrap()];
        let start = || Round::start(&setup, &Library::default()).unwrap();
        let (mut played, mut replayed, mut other) = (start(), start(), start());
        mash(&mut played, 1, 900);
        mash(&mut other, 2, 900);

        let tape = played.tape().unwrap();
        let mut tracks: Vec<_> = (0..seats).map(|seat| tape.inputs(seat)).collect();
        for _ in 0..played.frame() {
            replayed.step(&tracks.iter_mut().map(|track| track.next().unwrap()).collect::<Vec<_>>()).unwrap();
        }
        assert!(played.game(0).capsules() > 3);
        assert_eq!((replayed.hash(), replayed.tape()), (played.hash(), played.tape()));
        assert_ne!(other.hash(), played.hash());
    }
}
