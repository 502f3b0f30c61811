use super::*;

#[test]
fn a_report_has_the_script_and_line_and_only_lua_frames() {
    let error = run("local function drop()\n  refuse()\nend\ndrop()").unwrap_err();
    let expected = "test.lua:2: in load: no such column\nstack traceback:\n  test.lua:2: in local 'drop'\n  test.lua:4: in main chunk";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn an_error_from_an_inner_run_keeps_its_line_and_hook() {
    assert_eq!(run("hook(function()\nerror('oops') end)").unwrap_err().summary(), "test.lua:2: in on_match: oops");
}

#[test]
fn caught_errors_are_plain_strings() {
    returns("local _, e = pcall(refuse) return type(e), e", "string test.lua:1: no such column");
    returns("return xpcall(refuse, type)", "false string");
    returns("return type(select(2, coroutine.resume(coroutine.create(refuse))))", "string");
    returns("return select(2, pcall(error, {code = 7})).code", "7");
}

#[test]
fn odd_error_values_are_explained() {
    fails("error({})", "test.lua:1: in load: error raised with a table instead of a message");
    fails("error()", "test.lua:1: in load: error raised without a message");
    fails("error(setmetatable({}, {__tostring = function() return 'custom' end}))", "in load: custom");
    fails("error('\\27[2J')", "\\u{1b}[2J");
    assert!(run("error(('x'):rep(1e6))").unwrap_err().message.len() < 20_000);
}

#[test]
fn bad_arguments_are_reported_in_lua_terms() {
    fails("work({})", "bad argument #1 (integer expected, got table)");
    fails("call(1)", "bad argument #1 (function expected, got number)");
    fails("hold(1):take(300)", "bad argument #1 to 'take' (number is out of range)");
    fails("hold(1).take(3)", "'take' is a method: call it on its object with a colon");
    fails("string.rep()", "bad argument #1 to 'rep' (string expected, got no value)");
}

#[test]
fn globals_are_strict() {
    fails("return prnit", "undeclared global 'prnit'; did you mean 'print'?");
    fails("local score = 1 return scroe", "did you mean 'score'?");
    fails("score = 1", "test.lua:1: in load: assignment to undeclared global 'score'; declare it with 'local score'");
    fails("local score = 1 scroe = 2", "did you mean 'score', or 'local scroe'?");
    for name in ["io", "os", "debug", "load", "dofile", "loadfile", "package", "collectgarbage"] {
        fails(&format!("return {name}"), &format!("scripts do not have '{name}'"));
    }
}

#[test]
fn files_from_any_editor_load_or_are_explained() {
    let sandbox = Sandbox::new().unwrap();
    let summary = |source: &[u8]| run_in(&sandbox, "é.lua", source, HOOK_BUDGET).unwrap_err().summary();
    assert_eq!(summary("\u{feff}#!/bin/lua\r\n\r\nerror('né')".as_bytes()), "é.lua:3: in load: né");
    assert_eq!(summary(b"\nlocal = 1"), "é.lua:2: in load: <name> expected near '='");
    assert!(summary(b"\xff\xfer\0e\0").contains("UTF-16"));
    assert!(summary(b"\x1bLuaT\0").contains("compiled Lua"));
}

#[test]
fn long_and_unusual_script_names_are_reported_in_full() {
    for name in [format!("{}.lua", "é".repeat(90)), "[old] C:\\a:1: b.lua".into()] {
        let error = run_in(&Sandbox::new().unwrap(), &name, b"\nrefuse()", HOOK_BUDGET).unwrap_err();
        assert_eq!((&error.script, error.line), (&name, Some(2)));
        assert_eq!(&*error.traceback, format!("{name}:2: in main chunk"));
    }
}

#[test]
fn internal_chunks_are_hidden() {
    let sandbox = Sandbox::new().unwrap();
    let helper = sandbox.lua().load("error('inside')").set_name("=[helper]").into_function().unwrap();
    let environment = sandbox.environment([("helper", Value::Function(helper))]).unwrap();
    let chunk = sandbox.compile("test.lua", b"\nhelper()", &environment).unwrap();
    let error = sandbox.run(spec(&During::Unspecified, HOOK_BUDGET), &stream(), || chunk.call::<()>(())).unwrap_err();
    assert_eq!(error.to_string(), "test.lua:2: inside\nstack traceback:\n  test.lua:2: in main chunk");
}
