use super::{Party, bot, game, person, write};
use crate::engine::{Buttons, Handling};
use crate::mods::Library;
use crate::net::{PackState, Person};
use crate::round::Player;
use crate::store::Delivery;

#[test]
fn players_keep_their_own_level_and_handling_beside_the_hosts_bots() {
    let mut setup = game("versus", 4, &["level=2", "teams=sides"]);
    setup.players[1] = Player::Bot("easy".into());
    let mut party = Party::new(setup, vec![person("Ann")]);
    party.machines[0].stop_at(240);
    let options =
        [("level", "9"), ("rounds", "9"), ("speed", "absurd")].map(|(name, value)| (name.into(), value.into()));
    let handling = Handling { repeat_delay: Some(4), ..Handling::default() };
    party.join(vec![Person { options: options.into(), handling, ..person("Bob") }, person("Ann")]);
    party.start();
    party.play_out();

    let current = party.machines[1].current().unwrap();
    assert_eq!(
        (current.names(), current.people()),
        (["Ann", "Easy", "Bob", "Ann 4"].map(String::from).into(), &[2, 3][..])
    );
    let seats = party.replay().summary.seats;
    assert_eq!(Vec::from_iter(seats.iter().map(|seat| &*seat.options["level"])), ["2", "2", "9", "2"]);
    assert_eq!((&*seats[2].options["rounds"], seats[2].repeat_delay, seats[3].repeat_delay), ("3", Some(4), None));
    assert!(current.round().tape().unwrap().tracks[1].len() > 1, "the bot pressed nothing");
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
    let desk = tempfile::tempdir().unwrap();
    write(desk.path(), "duel/init.lua", "return { name = 'Duel', author = 'Ann', extends = 'versus' }");
    let mut noise = crate::engine::Random::new(1, 0);
    std::fs::write(desk.path().join("duel/large.bin"), Vec::from_iter((0..1_500_000).map(|_| noise.next_u64() as u8)))
        .unwrap();
    let pack = desk.path().join("duel").to_string_lossy().into_owned();
    let mut party = Party::new(game(&pack, 2, &[]), vec![person("Ann")]);
    party.join(vec![person("Bob")]);
    party.until(|all| {
        all.iter_mut().for_each(|machine| machine.set_ready(true));
        all[1].lobby().unwrap().members.iter().all(|member| member.ready)
    });
    let guest = &mut party.machines[1];
    let offer = guest.offer().unwrap();
    assert!(offer.title == "Duel" && offer.author == "Ann" && offer.bytes > 1_500_000);
    assert!(guest.must_agree() && guest.mode().is_none() && guest.current().is_none());
    assert_eq!(guest.me().unwrap().pack, PackState::Asked);

    guest.set_ready(false);
    guest.agree();
    party.until(|all| all[1].mode().is_some());
    party.machines[0].set_game(game(&pack, 2, &["level=1"]));
    party.until(|all| all[1].mode().is_some_and(|(_, settings)| settings.len() == 1));
    let library = Library::new(Some(desk.path().join("home")));
    let installed = Delivery::of(&party.machines[1].received()[0], &library).unwrap().install(&library);
    assert_eq!(installed, Ok(desk.path().join("home/modes/duel.zip")));

    write(desk.path(), "duel/init.lua", "return { name = 'Another', extends = 'versus' }");
    party.machines[0].set_game(game(&pack, 2, &[]));
    party.until(|all| all[1].must_agree());
}

#[test]
fn a_game_that_cannot_be_played_together_is_a_notice() {
    let desk = tempfile::tempdir().unwrap();
    let alone = write(desk.path(), "alone.lua", "return { extends = 'default', rules = { max_players = 1 } }");
    let mut party = Party::new(game(&alone, 0, &[]), vec![person("Ann")]);
    assert_eq!(party.machines[0].take_notices(), ["mode 'alone' is for one player"]);
    assert!(party.machines[0].offer().is_none() && party.machines[0].fault().is_none());
}
