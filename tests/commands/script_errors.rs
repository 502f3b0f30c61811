//! The error messages for a broken script, and the limits that stop a hostile one.

use crate::support::{Run, TestDir};

fn check(source: impl AsRef<[u8]>) -> Run {
    let run = TestDir::new().write("m.lua", source).run("check --effort 5 m.lua");
    assert!(![".rs", "mlua", "runtime error", "callback"].iter().any(|noise| run.err.contains(noise)), "{}", run.err);
    run
}

#[test]
fn an_error_names_script_line_and_hook_with_a_lua_traceback() {
    let source = "local function inner()\n  return nil + 1\nend\nreturn { on_capsule = function()\n  inner()\nend }";
    let run = check(source).gives(1, &[]);
    assert!(run.err.starts_with("m.lua:2: in on_capsule: attempt to perform arithmetic"), "{}", run.err);
    assert!(run.err.contains("m.lua:5:"), "{}", run.err);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    for (source, nearest) in [
        ("return { on_mach = function() end }", "on_match"),
        ("return { extends = 'defualt' }", "default"),
        ("return { rules = { widht = 5 } }", "width"),
        ("return { options = { a = { defualt = 1 } } }", "default"),
        ("return { extends = 'default', setup = function(g) print(g.options.levle) end }", "level"),
        ("return { setup = function(g) g.rules.gravty = 1 end }", "gravity"),
        ("return { setup = function(g) print(g.botle) end }", "bottle"),
        ("return { on_lock = function(_, capsule) print(capsule.colours) end }", "colors"),
        ("return { setup = function() pritn(1) end }", "print"),
        ("return require('modes.defalt')", "modes.default"),
    ] {
        check(source).gives(1, &["m.lua:1", &format!("did you mean '{nearest}'")]);
    }
    TestDir::new().run("play --set levle=1").gives(2, &["did you mean 'level'"]);
}

#[test]
fn bad_values_are_explained() {
    for (source, why) in [
        ("return { spawn = function() return 'RQ' end }", "spawn returned a bad capsule"),
        ("return { kick = function() return { 0, 0 } end }", "each offset must be two numbers"),
        ("return { rules = { width = 17 } }", "from 4 to 16, not 17"),
        ("return { setup = function(g) g.score = 0 / 0 end }", "must be a whole number, not NaN"),
        ("return { extends = 'm' }", "extends cycle: m.lua -> m.lua"),
        ("return { api = 2, novelty = 1 }", "needs api 2"),
        ("count = 1 return {}", "count"),
        ("\x1bLuaT", "compiled Lua"),
    ] {
        check(source).gives(1, &["m.lua", why]);
    }
}

#[test]
fn a_character_that_lua_refuses_is_named_with_its_column() {
    for (line, why) in [
        ("return { extends = “default” }", "'“' (U+201C) in column 20 is a curly quote"),
        ("return { name = '\\'—', a = 1 ’ }", "'’' (U+2019) in column 30 is a curly quote"),
        ("return { name = \"a” }", "unfinished string: ” is a curly quote"),
        ("return\u{a0}{}", "(U+00A0) in column 7 is a special space"),
        ("– a comment", "in column 1 is a dash"),
        ("local café = 1", "'é' (U+00E9) in column 10 may stand only in a string or a comment"),
    ] {
        check(format!("-- “\r\n{line}\r\n")).gives(1, &["m.lua:2: ", why]);
    }
    check(b"return { name = \x93a\x94 }").gives(1, &["m.lua:1: ", "column 17, the byte 0x93 is not UTF-8", "curly"]);
}

#[test]
fn a_script_that_is_not_utf8_runs_with_a_warning() {
    check(b"return {\n name = 'Caf\xe9' }").gives(0, &["ok", "warning: m.lua:2: the byte 0xE9 is not UTF-8"]);
}

#[test]
fn letters_that_the_font_lacks_give_a_warning_wherever_they_are_shown() {
    let source = "return { name = 'é一', description = '二', actions = { ['三'] = 'G' },
        options = { a = { label = '四', choices = { 'x', '五' } } },
        on_capsule = function(game) game:message('六') game:show('x', '七') end,
        draw = function(_, canvas) canvas:text('八', 1, 1) end }";
    let run = check(source).gives(0, &["ok", "warning: m.lua: in its name: the font lacks '一' (U+4E00)\n"]);
    assert!("二三四五六七八".chars().all(|letter| run.err.contains(letter)), "{}", run.err);
    assert_eq!(check("return { extends = 'default', description = 'Crème\\nbrûlée' }").gives(0, &[]).err, "");
}

#[test]
fn boms_crlf_and_accents_just_work() {
    let dir = TestDir::new();
    dir.write("é/données.lua", "\u{feff}return {\r\n  name = 'Crème' }\r\n");
    dir.write("é/mödé.lua", "\u{feff}return {\r\n  name = require('données').name,\r\n  setup = function(g)\r\n  g.bottle = [[\r\nR* .. .. .. .. .. .. ..\r\n]] end }");
    dir.run("check --effort 5 é/mödé.lua").gives(0, &["a mode"]);
}

#[test]
fn a_script_reaches_nothing_outside_its_folder() {
    let dir = TestDir::new();
    dir.write("secret.lua", "return {}");
    let secret = dir.path("secret").display().to_string();
    for reach in [
        "io",
        "os",
        "debug",
        "package",
        "dofile",
        "loadfile",
        "collectgarbage",
        "string.dump()",
        "require('../secret')",
    ]
    .into_iter()
    .map(String::from)
    .chain(["require('secret')".into(), format!("require({secret:?})")])
    {
        dir.write("mod/m.lua", format!("local _ = {reach} return {{}}"))
            .run("check --effort 5 mod/m.lua")
            .gives(1, &["m.lua:1"]);
    }
}

#[test]
fn endless_code_in_a_mode_stops_with_the_limit_named() {
    for (body, limit) in [
        ("while true do end", "instructions"),
        ("while true do pcall(function() while true do end end) end", "instructions"),
        ("while true do game.bottle:copy():cells() end", "instructions"),
        ("while true do game.kick = function() return {} end end", "instructions"),
        ("local function f() game.kick = f end f()", "stack overflow"),
        ("local function f() tostring(setmetatable({}, { __tostring = f })) end f()", "stack overflow"),
        ("local t = {} while true do t[#t + 1] = ('x'):rep(1 << 26) end", "limit"),
        ("game:restart()", "the frame cannot end"),
    ] {
        check(format!("return {{ setup = function(game) {body} end }}")).gives(1, &["m.lua", limit]);
    }
    check("while true do end").gives(1, &["m.lua:1: in load", "instructions"]);
    check(vec![b' '; (8 << 20) + 1]).gives(1, &["8 MiB"]);
}

#[test]
fn print_goes_to_stderr_and_every_process_plays_the_same_game() {
    let dir = TestDir::new();
    let mode = "return { extends = 'default', spawn = function()
        local bag, list = {}, {}
        for _, pair in ipairs { 'RR', 'RY', 'RB', 'YY', 'YB', 'BB' } do bag[pair] = math.random(2) end
        bag.RY = nil; bag.RY = 1
        for pair, weight in pairs(bag) do list[#list + 1] = { pair, weight } end
        table.sort(list, function(a, b) return a[2] < b[2] end)
        return list[2][1]
    end }";
    let scenario = "scenario('s', function()
        local game = pillbox.start { mode = 'm.lua', seed = 5 }
        for _ = 1, 6 do game:drop() end
        print(game:hash(), tostring({}), tostring(print))
    end)";
    dir.write("m.lua", mode).write("s.lua", scenario);
    let runs: Vec<_> = (0..4).map(|_| dir.run("test s.lua").gives(0, &[]).err).collect();
    assert!(runs[0].len() > 16 && runs.iter().all(|run| *run == runs[0]), "{runs:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_name_that_is_not_utf8_is_reported() {
    use std::os::unix::ffi::OsStrExt;
    let dir = TestDir::new();
    std::fs::write(dir.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.lua")), "return {}").unwrap();
    dir.run("check --effort 5 .").gives(1, &["not UTF-8; rename it"]);
}

#[test]
fn check_warns_of_an_extra_argument_and_the_game_ignores_it() {
    let calls = "game.bottle:get(1, 1, 1)\npillbox.tiles(3, 3):twist(1, 1, 'ccw', 2, 9)\npillbox.bottle('', nil, 0)";
    let run = check(format!("return {{ setup = function(game)\n{calls}\ngame:show('a', 1, nil) end }}"));
    let warnings =
        [".lua:2: bottle:get takes 2 arguments", ".lua:3: tiles:twist takes", ".lua:4: pillbox.bottle takes"];
    assert_eq!(run.gives(0, &warnings).err.lines().count(), 3);
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn the_hooks_of_one_frame_share_its_time_and_the_replay_verifies() {
    let slow = "local digits = (' '):rep(1e6) .. '1' for _ = 1, 300 do math.abs(digits) end";
    let hooks = format!("setup = function(game) if game.frame > 0 then {slow} game:restart() end end");
    let dir = TestDir::new();
    dir.write(
        "m.lua",
        format!("return {{ {hooks}, on_frame = function(game) if game.frame == 130 then game:restart() end end }}"),
    );
    dir.run("sim m.lua --player random --seeds 1..1 --record out")
        .gives(1, &["m.lua:1: in setup", "2 seconds of CPU time"]);
    let replay = std::fs::read_dir(dir.path("out")).unwrap().next().unwrap().unwrap().path();
    dir.run_with(&["replay", "--verify", replay.to_str().unwrap()]).gives(0, &[]);
}

#[test]
fn a_bottle_that_grows_by_an_edit_counts_as_memory() {
    let keep = "local copy = game.bottle:copy() copy:set(1, 1, 'G*', 15) kept[#kept + 1] = copy";
    let mode = format!("local kept = {{}} return {{ on_frame = function(game) for _ = 1, 20000 do {keep} end end }}");
    // Each copy takes about 1 KiB, so 20 frames allocate about 1.5 times the limit.
    TestDir::new()
        .write("m.lua", mode)
        .run("sim m.lua --player random --seeds 1..1 --max-frames 20")
        .gives(1, &["256 MiB"]);
}
