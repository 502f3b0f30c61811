//! A failed `require` or `extends`, live and played back.

use super::{decompressed_body, recorded, round_trip, verify};
use crate::mods::Library;
use crate::round::Round;

/// The mode requires `requests[frame]` on each frame, and mixes every byte of each error into its score.
fn round_requiring(folder: &std::path::Path, requests: &str) -> Round {
    let source = format!(
        "local requests = {requests}
        return {{ on_frame = function(game)
          local ok, why = pcall(require, requests[game.frame])
          for _, byte in ipairs(ok and {{}} or {{ why:byte(1, -1) }}) do game.score = (game.score * 31 + byte) % 999983 end
        end }}"
    );
    std::fs::write(folder.join("m.lua"), source).unwrap();
    Round::start(&recorded(folder.join("m.lua").to_str().unwrap()), &Library::default()).unwrap()
}

#[test]
fn a_failed_require_or_extends_reads_the_same_in_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("extra.lua", "return 1");
    write("child.lua", "return { extends = 'clasic' }");
    write("huge.lua", &" ".repeat((8 << 20) + 1));
    let mut round = round_requiring(folder.path(), "{ 'extras', 'modes.child', 'huge', '../up', 'extras' }");
    for _ in 0..4 {
        round.step(&[]).unwrap();
    }
    write("extras.lua", "return 1");
    round.step(&[]).unwrap();
    let replay = round_trip(&round);
    assert_eq!(
        replay.bundle.refusals.iter().map(|refusal| refusal.message.as_str()).collect::<Vec<_>>(),
        [
            "module 'extras' is neither shipped nor in this script's folder",
            "unknown mode 'clasic'; did you mean 'classic'?",
            "huge.lua: the file is over the limit of 8 MiB for a script",
        ]
    );
    assert_eq!(verify(&replay), Ok(()));
}

#[test]
fn refusals_past_the_limit_are_not_recorded_but_still_play_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("extra.lua"), "return 1").unwrap();
    let requests = "{ [301] = 'extra300', [302] = 'extra' } for i = 1, 300 do requests[i] = 'extra' .. i end";
    let mut round = round_requiring(folder.path(), requests);
    for _ in 0..300 {
        round.step(&[]).unwrap();
    }
    std::fs::write(folder.path().join("extra300.lua"), "return 1").unwrap();
    for _ in 0..2 {
        round.step(&[]).unwrap();
    }
    let replay = round_trip(&round);
    assert_eq!((replay.bundle.refusals.len(), replay.bundle.scripts.len()), (256, 2));
    assert_eq!(verify(&replay), Ok(()));
}

#[test]
fn a_replay_from_before_refusals_were_recorded_gives_the_general_message() {
    let folder = tempfile::tempdir().unwrap();
    let mut round = round_requiring(folder.path(), "{ 'nowhere' }");
    round.step(&[]).unwrap();
    let mut replay = round_trip(&round);
    replay.bundle.refusals.clear();
    assert!(!decompressed_body(&replay).contains("refusals"));
    assert_eq!(verify(&replay), Ok(()));
}
