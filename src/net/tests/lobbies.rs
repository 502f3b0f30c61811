//! Choosing a game and sending it, before a match.

use super::{Party, bot, game, person, write};
use crate::engine::{Buttons, Handling};
use crate::mods::Library;
use crate::net::{DownloadState, Participant};
use crate::script::{Occupant, Player, Setup};
use crate::store::StagedInstall;

#[test]
fn players_keep_their_own_level_and_handling_beside_the_hosts_bots() {
    let mut setup = game("versus", 4, &["level=2", "teams=sides"]);
    setup.players[1] = Player::Bot("easy".into());
    let mut party = Party::new(setup, vec![person("Ann")]);
    party.machines[0].stop_at(240);
    let options =
        [("level", "9"), ("rounds", "9"), ("speed", "absurd")].map(|(name, value)| (name.into(), value.into()));
    let handling = Handling { repeat_delay: Some(4), ..Handling::default() };
    party.join(vec![Participant { options: options.into(), handling, ..person("Bob") }, person("Ann")]);
    party.start();
    party.play_out();

    let current = party.machines[1].last_match();
    assert_eq!(
        (current.names(), current.people()),
        (["Ann", "Easy", "Bob", "Ann 4"].map(String::from).into(), &[2, 3][..])
    );
    let seats = party.replay().summary.seats;
    assert_eq!(Vec::from_iter(seats.iter().map(|seat| &*seat.options["level"])), ["2", "2", "9", "2"]);
    assert_eq!((&*seats[2].options["rounds"], seats[2].repeat_delay, seats[3].repeat_delay), ("3", Some(4), None));
    assert!(current.round().input_log().unwrap().tracks[1].len() > 1, "the bot pressed nothing");
}

#[test]
fn a_rematch_has_a_new_seed_and_adds_to_the_tally() {
    let mut party = Party::new(game("versus", 0, &["rounds=1", "level=20"]), vec![bot("hard")]);
    party.join(vec![person("Bob")]);
    party.buttons = Buttons::DOWN;
    let seeds = [1, 2].map(|played| {
        party.start();
        party.play_out();
        party.until(|all| all[1].lobby().is_some_and(|lobby| lobby.matches == played && !lobby.playing));
        let lobby = party.machines[1].lobby().unwrap();
        assert_eq!(
            Vec::from_iter(lobby.seats.iter().map(|seat| seat.as_ref().map(|it| it.wins))),
            [Some(played), Some(0), None, None]
        );
        assert!(lobby.members.iter().all(|member| !member.ready));
        party.replay().summary.seed
    });
    assert!(seeds[0] == 7 && seeds[1] != 7);
}

#[test]
fn a_guest_is_sent_a_pack_only_after_agreeing_and_may_install_it() {
    let folder = tempfile::tempdir().unwrap();
    let mode = "require('a') require('b') require('c') require('d')
        return { name = 'Duel', author = 'Ann', extends = 'versus' }";
    write(folder.path(), "duel/init.lua", mode);
    let mut noise = crate::engine::Random::new(1, 0);
    for module in ["a", "b", "c", "d"] {
        let comment = String::from_iter((0..48_000).map(|_| format!("{:016x}", noise.next_u64())));
        write(folder.path(), &format!("duel/{module}.lua"), &format!("-- {comment}"));
    }
    let pack = folder.path().join("duel").to_string_lossy().into_owned();
    let mut party = Party::new(game(&pack, 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.until(|all| {
        for machine in all.iter_mut() {
            machine.set_ready(true);
        }
        all[1].lobby().unwrap().members.iter().all(|member| member.ready)
    });
    let guest = &mut party.machines[1];
    let offer = guest.offer().unwrap();
    assert!(offer.title == "Duel" && offer.author == "Ann" && offer.bytes > 1_500_000);
    assert!(guest.must_agree() && guest.mode().is_none() && guest.current().is_none());
    assert_eq!(guest.me().unwrap().download, DownloadState::Asked);

    guest.set_ready(false);
    guest.agree();
    party.until(|all| all[1].mode().is_some());
    party.machines[0].set_game(game(&pack, 2, &["level=1"]));
    party.until(|all| all[1].mode().is_some_and(|(_, settings)| settings.len() == 1));
    let library = Library::new(Some(folder.path().join("home")));
    let installed = StagedInstall::of(&party.machines[1].received()[0], &library).unwrap().install(&library);
    assert_eq!(installed, Ok(folder.path().join("home/modes/duel.zip")));

    write(folder.path(), "duel/init.lua", "return { name = 'Another', extends = 'versus' }");
    party.machines[0].set_game(game(&pack, 2, &[]));
    party.until(|all| all[1].must_agree());
}

#[test]
fn a_game_that_cannot_be_played_together_is_a_notice() {
    let folder = tempfile::tempdir().unwrap();
    let alone = write(folder.path(), "alone.lua", "return { extends = 'default', rules = { max_players = 1 } }");
    let party = Party::new(game(&alone, 0, &[]), vec![person("Ann")]);
    assert_eq!(party.machines[0].notices(), ["mode 'alone' is for one player"]);
    assert!(party.machines[0].offer().is_none() && party.machines[0].error().is_none());
}

#[test]
fn files_are_held_back_until_the_host_has_approved_them() {
    let folder = tempfile::tempdir().unwrap();
    let mode = write(folder.path(), "duel.lua", "return { name = 'Duel', extends = 'versus' }");
    let mut party = Party::new(game("versus", 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.machines[0].set_game(game(&mode, 2, &[]));
    party.until(|all| all[1].must_agree());
    assert!(party.machines[0].must_approve());
    assert_eq!(party.machines[0].file_names(), ["duel.lua"]);

    party.machines[1].agree();
    party.until(|all| all[0].lobby().unwrap().members[1].download != DownloadState::Asked);
    // The host's messages arrive in order, so any part of the files would have come before this news.
    party.machines[0].set_closed(true);
    party.until(|all| all[1].lobby().unwrap().closed);
    party.machines[1].set_ready(true);
    party.until(|all| all[1].me().unwrap().ready);
    assert_eq!(party.machines[1].me().unwrap().download, DownloadState::Receiving(0));

    party.machines[0].approve_files();
    party.until(|all| all[1].mode().is_some_and(|(mode, _)| mode.name == "Duel"));
    party.machines[0].set_game(game(&mode, 2, &["level=1"]));
    party.until(|all| !all[0].is_loading_game());
    assert!(!party.machines[0].must_approve(), "the files are the same");
}

#[test]
fn each_replay_has_its_own_seat_and_everyones_names() {
    let mut setup = game("versus", 4, &[]);
    setup.players[0] = Player::Bot("easy".into());
    let mut party = Party::new(setup, vec![person("Ann")]);
    party.machines[0].stop_at(10);
    party.join(vec![bot("hard"), person("Bob")]);
    party.join(Vec::new());
    party.start();
    party.play_out();
    let replays = Vec::from_iter(party.machines.iter().map(|machine| machine.last_match().replay().unwrap()));
    assert_eq!(Vec::from_iter(replays.iter().map(|replay| replay.summary.own_seat)), [Some(1), Some(3), None]);
    for replay in replays {
        let names = Vec::from_iter(replay.summary.seats.iter().map(|seat| seat.name.as_deref()));
        assert_eq!(names, [Some("Easy"), Some("Ann"), Some("Hard"), Some("Bob")]);
    }
}

#[test]
fn a_guest_gets_the_hosts_date_and_neither_its_saved_data_nor_its_paths() {
    let folder = tempfile::tempdir().unwrap();
    let mode = write(folder.path(), "private_folder/duel.lua", "return { extends = 'versus' }");
    let own_bot = write(
        folder.path(),
        "private_folder/mine.lua",
        "return { choose = function(game, moves) return moves[1] end }",
    );
    let mut setup = game(&mode, 3, &[]);
    setup.players[2] = Player::Bot(own_bot.clone());
    setup.saved = serde_json::from_str(r#"{"secret":"diary"}"#).unwrap();
    let mut party = Party::new(setup, vec![bot(&own_bot)]);
    party.join(vec![person("Bob")]);
    party.start();
    let guest = &party.machines[1];
    let current = guest.last_match();
    let received = format!("{:?} {:?} {:?}", current.start(), guest.lobby(), guest.offer());
    assert!(received.contains("duel.lua") && !received.contains("private_folder") && !received.contains("diary"));
    assert!(current.round().setup().saved.is_empty());
    assert_eq!(current.round().setup().today, crate::store::today());
}

#[test]
fn the_hosts_bots_have_their_own_names_and_only_people_attend() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("ppo.lua");
    std::fs::write(&path, "return { name = 'PPO', input = function() return {} end }").unwrap();
    let bot = Player::Bot(path.display().to_string());
    let players = vec![Player::Human, bot.clone(), bot, Player::Human];
    let setup = Setup { players, ..Setup::new("versus", 1) };
    let mut party = Party::new(setup, vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.start();
    let current = party.machines[1].last_match();
    let summary = current.replay().unwrap().summary;
    assert_eq!(current.names(), ["Ann", "PPO 2", "PPO 3", "Bob"]);
    assert_eq!(Occupant::names(&summary.occupants()), current.names());
    assert_eq!(Vec::from_iter(summary.seats.iter().map(|seat| seat.attended)), [true, false, false, true]);
}
