//! The choice between rollback and an input delay.

use std::time::Duration;

use super::simulation::Line;
use super::{Machine, Party, bot, game, person, write};
use crate::engine::{Buttons, FRAMES_PER_SECOND};
use crate::net::OnlineEvent;

/// Starts a match of two on a line of 150 ms.
fn playing(mode: &str, loss: u64, frames: u32) -> Party {
    let folder = tempfile::tempdir().unwrap();
    let setup = game(&write(folder.path(), "mode.lua", mode), 2, &[]);
    let mut party = Party::simulated(Line::new(150, loss), 2).with_host(setup, vec![bot("hard")]);
    party.machines[0].stop_at(frames);
    party.join(vec![person("Bob")]);
    party.start();
    party.play_to(1);
    party
}

fn method_changes(machine: &Machine) -> Vec<&'static str> {
    let change = |event: &OnlineEvent| match event {
        OnlineEvent::DelayStarted(_) => Some("delay"),
        OnlineEvent::DelayEnded => Some("rollback"),
        _ => None,
    };
    machine.events.iter().filter_map(change).collect()
}

/// Plays the match out, and checks that a tick brought a frame all the way.
#[track_caller]
fn assert_full_speed(party: &mut Party, frames: u32) {
    let left = frames - party.machines[1].last_match().round().frame();
    let ticks = party.play_out();
    // The news of the end takes a moment to arrive.
    assert!(ticks < left + FRAMES_PER_SECOND / 2, "{left} frames took {ticks} ticks");
    for machine in &party.machines {
        assert_eq!(machine.last_match().stats().stalls, 0);
    }
    assert_eq!(party.replay().summary.frames, frames);
}

#[test]
fn a_heavy_mode_runs_at_full_speed_with_a_delay_that_the_lobby_shows() {
    let mode = "local kept = {} for i = 1, 100000 do kept[i] = { i } end
        return { extends = 'versus', on_frame = function(game) game:super() kept[1] = game.frame end }";
    for loss in [0, 5] {
        let mut party = playing(mode, loss, 900);
        assert_full_speed(&mut party, 900);
        assert!(party.machines[1].lobby().unwrap().delay >= 9, "the delay must cover the round trip");
        assert!(party.replay().summary.seats[0].score > 0, "the bot cleared nothing");
    }
}

#[test]
fn a_mode_that_grows_changes_to_a_delay_without_a_stall() {
    let mode = "local kept = {}
        return { extends = 'versus', on_frame = function(game)
          game:super()
          if game.seat == 1 and game.frame > 200 and #kept < 12 then kept[#kept + 1] = ('x'):rep(1 << 19) .. game.frame end
        end }";
    let mut party = playing(mode, 0, 600);
    assert_eq!(party.machines[1].lobby().unwrap().delay, 0);
    assert_full_speed(&mut party, 600);
    for machine in &party.machines {
        assert_eq!(method_changes(machine), ["delay"]);
    }
}

#[test]
fn a_mode_that_lets_go_of_its_memory_returns_to_rollback() {
    for item in ["('x'):rep(100000) .. i", "table.pack(('x'):rep(6000):byte(1, -1))"] {
        let mode = format!(
            "return {{ extends = 'versus', on_frame = function(game)
              game:super()
              if game.frame == 240 then
                game.state.big = {{}}
                for i = 1, 30 do game.state.big[i] = {item} end
              end
              if game.frame == 420 then game.state.big = nil end
            end }}"
        );
        let mut party = playing(&mode, 0, 1000);
        assert_full_speed(&mut party, 1000);
        for machine in &party.machines {
            assert_eq!(method_changes(machine), ["delay", "rollback"], "{item}");
        }
    }
}

#[test]
fn the_method_follows_the_cost_of_a_frame_both_ways() {
    let mut party = playing("return { extends = 'versus' }", 0, 1200);
    party.simulation().set_frame_cost(Duration::from_millis(2));
    party.run_seconds(3);
    assert!(party.machines.iter().all(|machine| method_changes(machine) == ["delay"]));
    party.simulation().set_frame_cost(Duration::from_micros(50));
    assert_full_speed(&mut party, 1200);
    let guest = &party.machines[1];
    assert_eq!(method_changes(guest), ["delay", "rollback"]);
    assert_eq!(method_changes(&party.machines[0]), ["delay", "rollback"]);
}

#[test]
fn one_slow_frame_does_not_change_the_method() {
    let mut party = playing("return { extends = 'versus' }", 0, 300);
    party.simulation().set_frame_cost(Duration::from_millis(500));
    party.tick();
    party.simulation().set_frame_cost(Duration::from_micros(50));
    party.play_out();
    assert!(party.machines.iter().all(|machine| method_changes(machine).is_empty()));
}

#[test]
fn packets_go_on_every_other_tick_unless_a_machine_has_a_delay() {
    let mut party = playing("return { extends = 'versus' }", 0, 600);
    let packets_in_a_second = |party: &mut Party| {
        let sent = |party: &Party| [0, 1].map(|machine| party.simulation().traffic(machine).datagrams_sent);
        let before = sent(party);
        party.run_seconds(1);
        let after = sent(party);
        [after[0] - before[0], after[1] - before[1]]
    };
    assert_eq!(packets_in_a_second(&mut party), [30, 30]);
    party.simulation().set_frame_cost(Duration::from_millis(2));
    party.run_seconds(2);
    assert_eq!(packets_in_a_second(&mut party), [60, 60]);
}

#[test]
fn the_input_lag_says_on_which_frame_a_press_will_be_shown() {
    let light = "return { extends = 'versus' }";
    let heavy = "local kept = {} for i = 1, 100000 do kept[i] = { i } end
        return { extends = 'versus', on_frame = function(game) game:super() kept[1] = game.frame end }";
    for mode in [light, heavy] {
        let mut party = playing(mode, 0, 300);
        party.play_to(60);
        let lag = party.machines[1].last_match().input_lag();
        assert_eq!(lag > 0, mode == heavy, "{lag}");
        let expected = party.machines[1].last_match().games()[1].frame() + lag as u32 + 1;
        party.buttons = Buttons::UP;
        party.until(|all| all[1].last_match().games()[1].held().has(Buttons::UP));
        let pressed = party.machines[1].views.iter().find(|view| view[1].held().has(Buttons::UP)).unwrap();
        assert_eq!(pressed[1].frame(), expected);
    }
}
