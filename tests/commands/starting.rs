//! `new`, `list` and `check`.

mod pack_art;

use std::fs;

use crate::support::TestDir;

#[test]
fn every_new_file_works_and_has_editor_types_beside_it() {
    let dir = TestDir::new();
    for kind in ["mode", "bot", "kick", "scenario"] {
        dir.run(&format!("new {kind} my_{kind}")).gives(0, &[&format!("my_{kind}.lua")]);
        dir.run(&format!("check --effort 5 my_{kind}.lua")).gives(0, &["ok", kind]);
    }
    dir.run("test my_scenario.lua").gives(0, &["1 passed"]);
    assert!(fs::read_to_string(dir.path("pillbox.d.lua")).unwrap().starts_with("---@meta"));
    serde_json::from_slice::<serde_json::Value>(&fs::read(dir.path(".luarc.json")).unwrap()).unwrap();
}

#[test]
fn new_never_overwrites() {
    let dir = TestDir::new();
    dir.write("a.lua", "mine").write(".luarc.json", "mine").write("pillbox.d.lua", "mine");
    dir.run("new mode a").gives(2, &["'a.lua' already exists"]);
    dir.run("new mode b.lua").gives(0, &["not this version's"]);
    for file in ["a.lua", ".luarc.json", "pillbox.d.lua"] {
        assert_eq!(fs::read_to_string(dir.path(file)).unwrap(), "mine");
    }
}

#[test]
fn any_valid_name_makes_a_working_mode() {
    let dir = TestDir::new();
    for name in ["v1.2", "Süße \"Pille\"", "it's \\n", "deep/er/mode"] {
        dir.run_with(&["new", "mode", name]).gives(0, &[]);
        dir.run_with(&["check", "--effort=5", &format!("{name}.lua")]).gives(0, &["a mode"]);
    }
    for name in [".hidden", "types.d", "two\nlines", "folder/"] {
        dir.run_with(&["new", "mode", name]).gives(2, &["is no name for a script"]);
    }
}

#[test]
fn a_new_pack_works_under_its_own_name() {
    let dir = TestDir::new();
    dir.run("new pack deep/Süße").gives(0, &["pillbox play ./deep/Süße"]);
    assert!(fs::read_to_string(dir.path("deep/Süße/init.lua")).unwrap().contains("name = \"Süße\""));
    assert!(dir.path("deep/Süße/pillbox.d.lua").exists());
    assert_eq!(dir.run("check --effort 5 deep/Süße").gives(0, &["a mode"]).err, "");
    dir.run("test deep/Süße").gives(0, &["3 passed"]);
    dir.run("sim deep/Süße --stage 6 --player expert --seeds 1..1").gives(0, &["won 1 of 1"]);
}

#[test]
fn a_new_pack_refuses_an_existing_path_and_an_invalid_name() {
    let dir = TestDir::new();
    dir.write("mine/notes.txt", "mine").write("file", "mine");
    dir.run("new pack mine/").gives(2, &["'mine' already exists"]);
    dir.run("new pack file").gives(2, &["'file' already exists"]);
    assert_eq!(fs::read_dir(dir.path("mine")).unwrap().count(), 1);
    for name in [".", "..", ".hidden", "a.zip", "a.LUA", "a:b", r"a\b", "two\nlines"] {
        dir.run_with(&["new", "pack", name]).gives(2, &["is no name for a pack"]);
    }
}

/// The excerpts need the pack's files, so they cannot be run as the other examples are.
#[test]
fn the_tutorials_excerpts_are_from_the_example_pack() {
    let read = |path: &str| fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let tutorial = read("docs/modding.md").replace('\r', "");
    let excerpts: Vec<_> =
        tutorial.split("```text\n-- In ").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!excerpts.is_empty());
    for (file, excerpt) in excerpts.iter().filter_map(|excerpt| excerpt.split_once('\n')) {
        let source = read(&format!("assets/templates/pack/{file}"));
        for line in excerpt.lines() {
            assert!(source.contains(line.trim()), "{file} lacks {line}");
        }
    }
}

#[test]
fn list_shows_the_users_folder_and_why_a_file_is_broken() {
    let dir = TestDir::new();
    dir.write("home/modes/mine.lua", "print('noise') return { description = 'Two\\nlines \\27[31m' }");
    dir.write("home/loose.lua", "return { name = 'Loose' }").write("home/kicks/bad.lua", "return 1");
    dir.write("home/modes/typo.lua", "return {\n  on_mach = function() end }");
    let home = dir.path("home").display().to_string();
    let texts = ["default", "directional", "Two lines \\u{1b}[31m", "(yours) Loose", "typo.lua:2", "'on_match'", &home];
    let run = dir.run("list").gives(0, &texts).gives(0, &["what a kick's file returns must be a function"]);
    assert_eq!(run.err, "");
    dir.run("check --effort 5 mine").gives(0, &["a mode"]);
}

#[test]
fn the_shipped_modes_bots_and_kicks_pass_check() {
    let dir = TestDir::new();
    let listed = dir.run("list").out;
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    dir.run_with(&["check"].into_iter().chain(names).collect::<Vec<_>>())
        .gives(0, &["default: a mode", "none: a kick"]);
}

#[test]
fn check_finds_errors_in_play_in_drawing_and_under_other_options() {
    for (hooks, texts) in [
        ("on_lock = function(game) game.scor = 1 end", ["m.lua:1: in on_lock", "did you mean 'score'"]),
        ("draw = function(_, canvas) canvas:sprite('stra', 1, 1) end", ["in draw", "did you mean 'star'"]),
        (
            "actions = { go = 'G' }, on_action = function() error('ouch') end",
            ["in on_action: ouch", "game:press(\"go\")"],
        ),
        ("on_click = function() error('ouch') end", ["in on_click: ouch", "seed = 1"]),
        ("setup = function(game) assert(game.options.level < 24) end", ["in setup", "level = 24"]),
    ] {
        let dir = TestDir::new();
        dir.write("m.lua", format!("return {{ extends = 'default', {hooks} }}"))
            .run("check --effort 5 m.lua")
            .gives(1, &texts);
    }
}

#[test]
fn check_finds_two_runs_equal_even_if_keys_are_tables() {
    let mode = "return { setup = function(game)
        local set = {}
        for number = 1, 200 do set[{}] = number end
        for _, number in pairs(set) do game.score = (game.score * 31 + number) % 1000003 end
    end }";
    TestDir::new().write("m.lua", mode).run("check --effort 5 m.lua").gives(0, &["a mode; no error in"]);
}

#[test]
fn check_takes_a_folder_with_its_modules() {
    let dir = TestDir::new();
    dir.write("mod/helper.lua", "return { answer = 42 }");
    dir.write("mod/main.lua", "return { name = 'M' .. require('helper').answer }");
    dir.run("check --effort 5 mod").gives(0, &["helper.lua: a module", "main.lua: a mode"]);
    dir.write("mod/odd.lua", "return 3")
        .run("check --effort 5 mod")
        .gives(1, &["FAULT mod/odd.lua", "must be a table"]);
    dir.run("check --effort 5 nowhere").gives(2, &["cannot read 'nowhere'"]);
}

#[test]
fn a_copy_of_a_shipped_script_plays_the_same_as_the_original() {
    let dir = TestDir::new();
    dir.run("new mode mine --from bombs").gives(0, &[]);
    dir.run("new bot other --from greedy").gives(0, &[]);
    let hash = |game: &str| {
        let out = dir.run(&format!("sim {game} --seeds 1 --max-frames 900 --json")).gives(0, &[]).out;
        serde_json::from_str::<serde_json::Value>(&out).unwrap()["hash"].take()
    };
    assert_eq!(hash("mine.lua --player other.lua"), hash("bombs --player greedy"));
    dir.run("new mode third --from bobms").gives(2, &["did you mean 'bombs'?"]);
}
