use super::{Party, bot, game, loopback, person, until, write};
use crate::engine::{Buttons, Game, Input, Phase};
use crate::net::{Lag, Network};

fn slow_line() -> Network {
    Network { lag: Some(Lag { round_trip: 150, loss: 5, seed: 3 }), ..loopback() }
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn a_key_press_moves_the_capsule_on_the_next_frame_of_a_slow_line() {
    let mut party = Party::on(slow_line(), game("versus", 2, &[]), vec![bot("hard")]);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(5);
    let own = |party: &Party| party.machines[1].current().unwrap().games()[1].clone();
    let before = own(&party);
    assert_eq!(before.phase(), Phase::Control);
    party.buttons = Buttons::LEFT;
    party.until(|all| all[1].current().unwrap().games()[1].frame() > before.frame());
    let (after, x) = (own(&party), |game: &Game| game.capsule().unwrap().pose().x);
    assert_eq!((after.frame(), x(&after)), (before.frame() + 1, x(&before) - 1));
    assert!(party.machines[1].current().unwrap().round().frame() < after.frame(), "that frame was no prediction");
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn every_frame_of_every_seat_is_shown_once_and_others_only_as_confirmed() {
    let mut party = Party::on(slow_line(), game("versus", 2, &[]), vec![bot("hard")]);
    party.machines[0].stop_at(400);
    party.join(vec![person("Bob")]);
    party.start();
    let mut seen = [0, 0];
    until(|| {
        party.machines[0].tick(|_| Default::default());
        for view in party.machines[1].tick(|round| [Input::from(Buttons(round.frame() / 9 % 3)); 4]) {
            for (seen, game) in seen.iter_mut().zip(view) {
                assert!([*seen, *seen + 1].contains(&game.frame()), "{} after {seen}", game.frame());
                *seen = game.frame();
            }
        }
        let current = party.machines[1].current().unwrap();
        assert!(seen[0] <= current.round().frame());
        current.ending().is_some()
    });
    assert!(seen[0] == 400 && seen[1] >= 400);
    party.replay();
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn a_heavy_mode_plays_with_a_delay_that_the_lobby_shows() {
    let desk = tempfile::tempdir().unwrap();
    let text = "local kept = {} for i = 1, 100000 do kept[i] = { i } end
        return { extends = 'versus', on_frame = function(game) kept[1] = game.frame end }";
    let mut party =
        Party::new(game(&write(desk.path(), "heavy.lua", text), 2, &["level=0", "rounds=1"]), vec![bot("hard")]);
    party.machines[0].stop_at(900);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_out();
    assert!(party.machines[1].lobby().unwrap().delay >= 4);
    assert!(party.replay().summary.seats[0].score > 0, "the bot cleared nothing");
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn a_late_spectator_ends_with_the_same_replay() {
    let mut party = Party::new(game("versus", 2, &[]), vec![bot("hard")]);
    party.machines[0].stop_at(1500);
    party.join(vec![bot("normal")]);
    party.start();
    party.play_to(300);
    party.join(Vec::new());
    party.play_out();
    assert_eq!(party.machines[2].current().unwrap().people(), [0; 0]);
    assert!(party.replay().summary.frames > 300);
}
