use std::collections::BTreeSet;

use tempfile::TempDir;

use crate::debug::levels_at_failure;
use crate::mods::Library;
use crate::replay::Replay;
use crate::round::{InputCursor, InputLog, Playable, Rewindable, Round, Source};
use crate::script::Setup;

const COUNTER: &str = r#"
local ticks, names = 0, { "a", "b" }
local function divide(total, parts)
  local share = total // parts
  return share
end
return {
  extends = "default",
  on_frame = function(game)
    ticks = ticks + 1
    game.state.inner = { ticks = ticks, last = names[2] }
    pcall(error, "caught")
    game.state.share = divide(60, 20 - ticks) + 0
  end,
}"#;

fn mode(source: &str) -> (TempDir, Setup) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.lua");
    std::fs::write(&path, source).unwrap();
    (folder, Setup { record: true, ..Setup::new(path.to_string_lossy(), 1) })
}

fn play(round: &mut impl Playable, frames: u32) {
    for _ in 0..frames {
        round.step(&[]).unwrap();
    }
}

#[test]
fn the_tree_has_the_state_and_the_scripts_locals() {
    let (_folder, setup) = mode(COUNTER);
    let mut round = Rewindable::start(&setup, &Library::default()).unwrap();
    play(&mut round, 3);
    let open = BTreeSet::from(["game.state", "game.state\ninner", "mine.lua"].map(String::from));
    let rows: Vec<_> =
        round.variables(0, &open).iter().map(|it| format!("{} {} {}", it.depth, it.name, it.value)).collect();
    for row in
        ["1 inner { last = \"b\", ticks = 3 }", "2 ticks 3", "0 mine.lua ", "1 names { \"a\", \"b\" }", "1 ticks 3"]
    {
        assert!(rows.contains(&row.to_owned()), "{row} in {rows:#?}");
    }
}

#[test]
fn trying_code_says_whether_it_changes_the_game_and_undoes_it() {
    let (_folder, setup) = mode(COUNTER);
    let mut round = Rewindable::start(&setup, &Library::default().muted()).unwrap();
    play(&mut round, 3);
    for (code, text, changes_game) in [
        ("ticks, game.frame", "3, 3", false),
        ("ticks = 9", "", true),
        ("ticks", "3", false),
        ("game.score = 5", "", true),
        ("game:message('hello')", "", true),
        ("table.remove(names)", "\"b\"", true),
        ("game.saved.stars = 1", "", true),
        ("#game.bottle:cells() > 0, math.random(1, 1), game.saved, #game:placements() > 0", "true, 1, {}, true", false),
        ("for _, name in ipairs(names) do print(name) end", "", false),
        ("tics", "there is no variable 'tics' here; did you mean 'ticks'?", false),
        ("while true do end", "stopped at the limit", false),
        ("1 +", "unexpected symbol", false),
    ] {
        let reply = round.try_code(0, code).unwrap();
        assert!(
            if reply.failed { !text.is_empty() && reply.text.starts_with(text) } else { reply.text == text },
            "{code}: {reply:?}"
        );
        assert_eq!(reply.changes_game, changes_game, "{code}");
    }
    assert_eq!(round.try_code(0, "print(names)").unwrap().printed, ["{ \"a\", \"b\" }"]);
    assert_eq!(round.score(0), 0);
}

#[test]
fn an_edited_round_has_no_replay_but_can_be_played_again() {
    let (_folder, setup) = mode(COUNTER);
    let library = Library::default();
    let mut round = Round::start(&setup, &library).unwrap();
    play(&mut round, 3);
    round.edit(0, "ticks = -100; game.score = 7").unwrap();
    play(&mut round, 30);
    assert!(Replay::of(&round).is_none());
    let mut again = Round::start(&setup, &library).unwrap();
    let mut cursor = InputCursor::default();
    while cursor.frame() < round.frame() {
        cursor.step(round.input_log().unwrap(), &mut again).unwrap();
    }
    assert_eq!((again.hash(), again.score(0)), (round.hash(), 7));
}

#[test]
fn a_failure_has_the_locals_of_each_level() {
    let (_folder, setup) = mode(COUNTER);
    let library = Library::default();
    let mut round = Round::start(&setup, &library).unwrap();
    while round.step(&[]).is_ok() {}
    let levels = levels_at_failure(&setup, Source::Library(&library), round.input_log().unwrap());
    let places: Vec<_> = levels.iter().map(|level| (level.function.as_str(), level.line)).collect();
    assert_eq!(places, [("divide", 4), ("on_frame", 13)]);
    assert_eq!(levels[0].variables, [("total".into(), "60".into()), ("parts".into(), "0".into())]);
    assert!(levels[1].variables.contains(&("ticks".into(), "20".into())), "{levels:?}");
}

#[test]
fn endless_recursion_and_an_endless_loop_have_levels_too() {
    for body in ["local function deeper(n) return 1 + deeper(n + 1) end deeper(1)", "local n = 1 while true do end"] {
        let (_folder, setup) = mode(&format!("return {{ setup = function() {body} end }}"));
        let levels = levels_at_failure(&setup, Source::Library(&Library::default()), &InputLog::default());
        assert_eq!(levels[0].variables[0].0, "n", "{body}");
    }
}
