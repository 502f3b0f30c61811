//! `extends`, `game:super` and `--with`.

use crate::support::TestDir;

/// A mode whose `setup` prints its name and then calls its parent's.
fn printing_mode(name: &str, fields: &str) -> String {
    format!("return {{ {fields} setup = function(game) print('<{name}>') game:super() end }}")
}

/// Starts a game, and returns the names that its `setup` hooks printed, in order.
fn setup_order(dir: &TestDir, start: &str) -> String {
    dir.write("t.lua", format!("scenario('starts', function() pillbox.start {{ {start} }} end)"));
    let run = dir.run("test t.lua").gives(0, &[]);
    (run.out + &run.err).lines().filter_map(|line| line.split_once('<')?.1.strip_suffix('>')).collect()
}

/// `d` extends `b` and `c`, which both extend `a`.
fn diamond() -> TestDir {
    let dir = TestDir::new();
    dir.write("a.lua", printing_mode("a", "options = { x = 1 },"));
    dir.write("b.lua", printing_mode("b", "extends = 'a', options = { x = false, y = { default = 1, max = 1 } },"));
    dir.write("c.lua", printing_mode("c", "extends = 'a', options = { x = false, y = 5 },"));
    dir.write("d.lua", printing_mode("d", "extends = { 'b', 'c' },"));
    dir
}

#[test]
fn each_ancestor_runs_once_and_later_parents_run_first() {
    let dir = diamond();
    dir.write("cut.lua", "return { setup = false }");
    dir.write("old.lua", "return { setup = function(game) require('modes.d').setup(game) end }");
    for (start, order) in [
        ("mode = 'd'", "dcba"),
        ("mode = 'c', with = 'b'", "bca"),
        ("mode = 'b', with = 'd'", "dcba"),
        ("mode = { extends = { 'c', 'd', 'a' } }", "dbca"),
        ("mode = { extends = { 'b', 'cut', 'c' } }", "c"),
        ("mode = 'old'", "dcba"),
    ] {
        assert_eq!(setup_order(&dir, start), order, "{start}");
    }
    // The command line and `extends` spell the path of `a` differently.
    let run = dir.run("sim a.lua --with b.lua --player random --seeds 1..1 --max-frames 1").gives(0, &[]);
    assert_eq!(run.err.matches("<a>").count(), 1, "{}", run.err);
}

#[test]
fn parents_that_remove_or_declare_the_same_option_do_not_conflict() {
    let dir = diamond();
    let check = "expect(pillbox.start { mode = 'd' }.options, { y = 5 })";
    dir.write("t.lua", format!("scenario('options', function() {check} end)")).run("test t.lua").gives(0, &[]);
}

#[test]
fn a_hook_of_a_script_that_never_says_super_is_still_its_own_function() {
    let dir = TestDir::new();
    dir.write("slow.lua", "return { extends = 'bombs', on_frame = function() error({ coroutine.yield(1) }) end }");
    let check = "local mode = require('modes.slow')
        expect(mode.on_match == require('modes.bombs').on_match, true)
        local thread = coroutine.create(mode.on_frame)
        expect({ coroutine.resume(thread) }, { true, 1 })
        expect({ coroutine.resume(thread, 2) }, { false, { 2 } })";
    dir.write("t.lua", format!("scenario('plain', function() {check} end)")).run("test t.lua").gives(0, &[]);
}

#[test]
fn the_most_ancestors_allowed_all_run_and_each_limit_is_named() {
    let dir = TestDir::new();
    let list = |names: Vec<String>| format!("extends = {{ '{}' }},", names.join("', '"));
    for group in 0..5 {
        let leaves: Vec<_> = (0..7).map(|leaf| format!("m{group}{leaf}")).collect();
        for leaf in &leaves {
            dir.write(&format!("{leaf}.lua"), printing_mode("x", ""));
        }
        dir.write(&format!("g{group}.lua"), printing_mode("x", &list(leaves)));
    }
    dir.write("all.lua", printing_mode("x", &list((0..5).map(|group| format!("g{group}")).collect())));
    assert_eq!(setup_order(&dir, "mode = 'all'").len(), 41);
    for (fields, why) in [
        ("extends = 'all'", "at most 40 others"),
        (&list(vec!["g0".into(); 9]), "the limit is 8"),
        ("extends = { 'g0', 5 }", "extends must be text"),
        ("extends = { 'g0', 'bad' }", "extends cycle"),
        ("mixin = 3", "true, false or a mode's name"),
        ("mixin = 'defualt'", "did you mean 'default'"),
        ("decides = 'ending'", "must be a list"),
    ] {
        dir.write("bad.lua", format!("return {{ {fields} }}")).run("check --effort 5 bad.lua").gives(1, &[why]);
    }
    dir.run(&format!("sim default --player easy {}", "--with wide ".repeat(9))).gives(2, &["at most 8 modes"]);
}

#[test]
fn an_impossible_mix_is_a_usage_error() {
    for command in ["sim versus --player easy --player easy", "pipe versus --player easy", "play versus"] {
        TestDir::new().run(&format!("{command} --with marathon")).gives(2, &["both decide the ending"]);
        TestDir::new().run(&format!("{command} --with bomb")).gives(2, &["did you mean 'bombs'"]);
    }
}

#[test]
fn with_plays_as_a_file_of_the_same_parents_and_its_replay_keeps_the_mix() {
    let dir = TestDir::new();
    dir.write("tip.lua", "return { on_lock = function(game, at) game:super(at) game.score = game.score + 1 end }");
    dir.write("all.lua", "return { extends = { 'versus', 'bombs', 'tip' } }");
    let flags = "--player easy --player easy --seeds 4..4 --max-frames 900 --json --record out";
    let mixed = dir.run(&format!("sim versus --with bombs --with tip.lua {flags}")).gives(0, &[]).out;
    assert_eq!(mixed, dir.run(&format!("sim all.lua {flags}")).out);
    assert_ne!(mixed, dir.run(&format!("sim versus --with bombs {flags}")).out);
    let opening = |name| std::fs::read(dir.path(name)).unwrap()[..16].to_vec();
    assert_eq!(opening("out/all-4.replay"), b"pillbox replay 3");
    assert_eq!(opening("out/versus-bombs-tip-4.replay"), b"pillbox replay 3");

    let check = "local file = 'out/versus-bombs-tip-4.replay'
        expect(pillbox.replay(file, nil, 'versus').score, pillbox.replay(file).score)
        expect(pillbox.replay(file, 0, 'versus').options.every, 4)";
    dir.write("t.lua", format!("scenario('mixed', function() {check} end)")).run("test t.lua").gives(0, &[]);
    std::fs::remove_file(dir.path("tip.lua")).unwrap();
    dir.run("replay out/versus-bombs-tip-4.replay --verify").gives(0, &["ok: versus + bombs + tip, seed 4"]);
}
