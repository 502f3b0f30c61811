use super::{game, write};
use crate::mods::{Kind, Library};
use crate::net::parcel::{Parcel, gather};
use crate::round::{Round, Setup};

#[test]
fn a_shipped_game_sends_nothing() {
    let setup = Setup { with: vec!["bombs".into()], kick: Some("none".into()), ..game("versus", 2, &[]) };
    let (parcel, recipe) = gather(&setup, &Library::default()).unwrap();
    assert_eq!((parcel.to_bytes().len(), &*recipe.mode, recipe.kick.as_deref()), (0, "versus", Some("none")));
}

#[test]
fn a_loose_mode_takes_what_it_could_reach_and_no_more() {
    let desk = tempfile::tempdir().unwrap();
    let late = "on_lock = function() require('parts.deep.' .. 1) require('modes.tools') end";
    let mode = write(
        desk.path(),
        "work/duel.lua",
        &format!("return {{ extends = 'base', assets = {{ a = 'art/a.notes' }}, {late} }}"),
    );
    for file in ["beside.lua", "parts/deep/1.lua", "art/a.notes", "art/b.notes", "diary.txt", "private/plans.lua"] {
        write(desk.path(), &format!("work/{file}"), "return {}");
    }
    for pack in ["base", "tools", "unrelated"] {
        write(desk.path(), &format!("home/modes/{pack}/init.lua"), "return { extends = 'versus' }");
    }
    let (parcel, recipe) = gather(&game(&mode, 2, &[]), &Library::new(Some(desk.path().join("home")))).unwrap();
    let sent = ["art/a.notes", "beside.lua", "duel.lua", "parts/deep/1.lua"].map(|file| format!("sent/0/{file}"));
    assert_eq!(
        Vec::from_iter(parcel.0.keys().cloned()),
        [&["modes/base.zip".into(), "modes/tools.zip".into()], &sent[..]].concat()
    );

    let files = Parcel::from_bytes(&parcel.to_bytes()).unwrap().unpack().unwrap();
    let mut round = Round::fed(&recipe.setup(&files, &[], 1).unwrap(), &files.library()).unwrap();
    (0..1200).for_each(|_| round.step(&[]).unwrap());
    assert!(round.bundle().scripts.iter().any(|script| script.name == "tools/init.lua"));
}

#[test]
fn a_host_can_neither_write_nor_name_a_guests_own_files() {
    for path in ["../a.lua", "/tmp/a.lua", "a/../../b.lua", "c:/a.lua", "a\\b.lua", ".hidden.lua", "run.sh", ""] {
        let refusal = Parcel::from_bytes(&Parcel([(path.into(), vec![1])].into()).to_bytes()).unwrap_err();
        assert!(refusal.starts_with("a game cannot have a file named"), "{path}");
    }
    let desk = tempfile::tempdir().unwrap();
    let (own, files) = (write(desk.path(), "own.lua", "return {}"), Parcel::default().unpack().unwrap());
    for request in [&own, "own", "../modes/versus", "versus:../x.lua"] {
        assert!(Kind::ALL.iter().all(|&kind| files.request(kind, request).is_err()), "{request}");
    }
}
