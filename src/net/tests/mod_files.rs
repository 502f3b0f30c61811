use std::path::Path;

use super::{game, write};
use crate::mods::{Kind, Library};
use crate::net::game::{ModFiles, gather, installable};
use crate::round::{Round, Source};
use crate::script::{Player, Setup};
use crate::store::StagedInstall;

#[test]
fn a_shipped_game_sends_nothing() {
    let setup = Setup { with: vec!["bombs".into()], kick: Some("none".into()), ..game("versus", 2, &[]) };
    let (gathered, wire_setup) = gather(&setup, &Library::default()).unwrap();
    assert_eq!((gathered.to_bytes().len(), &*wire_setup.mode, wire_setup.kick.as_deref()), (0, "versus", Some("none")));
}

fn write_all(folder: &Path, files: &[(&str, &str)]) {
    for (file, text) in files {
        write(folder, file, text);
    }
}

/// The names of what is sent, after seeing that a guest can play with it.
fn sent(setup: &Setup, folder: &Path) -> Vec<String> {
    let (gathered, wire_setup) = gather(setup, &Library::new(Some(folder.join("home")))).unwrap();
    let files = ModFiles::from_bytes(&gathered.to_bytes()).unwrap().unpack().unwrap();
    let mut round =
        Round::start(&wire_setup.to_setup(&files, &[], 1).unwrap(), Source::ModeOnly(&files.library())).unwrap();
    for _ in 0..5 {
        round.step(&[]).unwrap();
    }
    gathered.file_names()
}

#[test]
fn a_loose_mode_sends_only_what_it_loads_or_names() {
    let folder = tempfile::tempdir().unwrap();
    let duel = "require('parts.deep.' .. 1) -- require('beside')
        local help = 'see options.txt, private.plans and modes.unrelated'
        return { extends = 'base', assets = { a = 'art/a.notes' },
          on_frame = function() require('Late') require('modes.tools') end }";
    let mode = write(folder.path(), "work/duel.lua", duel);
    write(folder.path(), "work/late.lua", "return function() return require 'later' end");
    let others = ["beside.lua", "later.lua", "parts/deep/1.lua", "parts/deep/2.lua", "art/a.notes", "art/b.notes"];
    for file in others.iter().chain(&["diary.txt", "private/plans.lua", "options/a.lua"]) {
        write(folder.path(), &format!("work/{file}"), "return {}");
    }
    for pack in ["base", "tools", "unrelated"] {
        write(folder.path(), &format!("home/modes/{pack}/init.lua"), "return { extends = 'versus' }");
    }
    assert_eq!(
        sent(&game(&mode, 2, &[]), folder.path()),
        ["base/init.lua", "tools/init.lua", "art/a.notes", "duel.lua", "late.lua", "later.lua", "parts/deep/1.lua"]
    );
}

#[test]
fn what_only_a_later_seat_loads_is_sent() {
    let folder = tempfile::tempdir().unwrap();
    let duel = "return { extends = 'versus', setup = function(game) require('seat' .. game.seat) game:super() end }";
    let mode = write(folder.path(), "duel.lua", duel);
    write_all(folder.path(), &[("seat1.lua", ""), ("seat2.lua", ""), ("seat3.lua", ""), ("seat4.lua", "")]);
    assert_eq!(sent(&game(&mode, 3, &[]), folder.path()), ["duel.lua", "seat1.lua", "seat2.lua", "seat3.lua"]);
}

#[test]
fn an_installed_loose_mode_or_kick_sends_no_neighbour() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("modes/duel.lua", "require('parts.a') return { extends = 'versus' }"),
        ("modes/parts/a.lua", ""),
        ("modes/parts/b.lua", ""),
        ("modes/other.lua", "return {}"),
        ("kicks/mine.lua", "return require('kicks.none')"),
        ("kicks/other.lua", ""),
    ];
    write_all(&folder.path().join("home"), &files);
    let setup = Setup { kick: Some("mine".into()), ..game("duel", 2, &[]) };
    assert_eq!(sent(&setup, folder.path()), ["modes/duel.lua", "modes/parts/a.lua", "mine.lua"]);
}

#[test]
fn a_pack_sends_its_game_without_tests_or_the_hosts_bots() {
    let folder = tempfile::tempdir().unwrap();
    let init = "return { extends = 'versus', assets = { a = 'Art/a.notes' }, free_play = false,
        options = { foe = { default = 'rival', choices = { 'rival', 'tough' }, for_stages = true } },
        stages = function(_, options) return { { name = 'A', players = { 'human', 'bots/' .. options.foe } } } end,
        on_frame = function(game) require('levels.' .. 1) require('shared') end }";
    let files = [
        ("init.lua", init),
        ("levels/1.lua", ""),
        ("shared.lua", ""),
        ("art/a.notes", ""),
        ("bots/rival.lua", "return require('bots.easy')"),
        ("bots/tough.lua", "return require('bots.hard')"),
        ("art/unused.notes", ""),
        ("notes/private.txt", ""),
        ("bots/mine.lua", "return require('bots.hard')"),
        ("champion.lua", "require('weights') require('shared') return { choose = function() end }"),
        ("weights.lua", "return {}"),
        ("checks.lua", "require('levels.1') scenario('a', function() end)"),
        ("tests/helper.lua", "return {}"),
    ];
    write_all(&folder.path().join("gems"), &files);
    let pack = folder.path().join("gems").to_string_lossy().into_owned();
    let setup =
        Setup { players: vec![Player::Human, Player::Bot(format!("{pack}:bots/mine.lua"))], ..game(&pack, 2, &[]) };
    let wanted = ["art/a.notes", "bots/rival.lua", "bots/tough.lua", "init.lua", "levels/1.lua", "shared.lua"];
    assert_eq!(sent(&setup, folder.path()), wanted.map(|file| format!("gems/{file}")));
}

#[test]
fn a_received_loose_mode_is_installed_with_its_modules_and_assets() {
    for place in ["work", "home/modes", "home"] {
        let folder = tempfile::tempdir().unwrap();
        let duel = "return { name = require('parts.name'), extends = 'versus', assets = { a = 'a.notes' } }";
        let files = [("duel.lua", duel), ("parts/name.lua", "return 'Duel'"), ("a.notes", "tempo 120\nvoice sine\nc4")];
        write_all(&folder.path().join(place), &files);
        let setup = game(folder.path().join(place).join("duel.lua").to_str().unwrap(), 2, &[]);
        let (gathered, wire_setup) = gather(&setup, &Library::new(Some(folder.path().join("home")))).unwrap();
        let received = gathered.unpack().unwrap();
        let guests = Library::new(Some(folder.path().join("guest")));
        let path = installable(&received.path(&wire_setup.mode).unwrap()).unwrap();
        StagedInstall::of(&path, &guests).unwrap().install(&guests).unwrap();
        drop(received);
        assert_eq!(Round::start(&game("duel", 2, &[]), Source::ModeOnly(&guests)).unwrap().mode().name, "Duel");
    }
}

#[test]
fn files_that_one_system_would_take_for_one_are_refused() {
    let gathered = ModFiles([("sent/0/util.lua".into(), vec![1]), ("sent/0/Util.lua".into(), vec![2])].into());
    assert!(ModFiles::from_bytes(&gathered.to_bytes()).unwrap_err().contains("'util.lua' but for letter case"));
}

#[test]
fn a_host_can_neither_write_nor_name_a_guests_own_files() {
    for path in ["../a.lua", "/tmp/a.lua", "a/../../b.lua", "c:/a.lua", "a\\b.lua", ".hidden.lua", "run.sh", ""] {
        let refusal = ModFiles::from_bytes(&ModFiles([(path.into(), vec![1])].into()).to_bytes()).unwrap_err();
        assert!(refusal.starts_with("a game cannot have a file named"), "{path}");
    }
    let folder = tempfile::tempdir().unwrap();
    let own = write(folder.path(), "own.lua", "return {}");
    let files = ModFiles::default().unpack().unwrap();
    for request in [&own, "own", "../modes/versus", "versus:../x.lua"] {
        assert!(Kind::ALL.iter().all(|&kind| files.request(kind, request).is_err()), "{request}");
    }
}
