use crate::mods::Literals;

#[test]
fn only_whole_names_in_code_count() {
    let source = r#"
      require "a" require('b') require [==[c]==] pcall(require, "d") x = "\"" .. require ( "e" ).name
      -- require("comment")
      --[=[ ]] require("long comment") ]=]
      local help = "require('text')", [[ require("long text") ]]
      require("joined" .. n) tools.require("member") required("other")
      return { extends = "f", { ["extends"] = { "g", name, "x" .. y; 'h' } }, { extends = "joined" .. n }, extends == "z" }
    "#;
    let found = Literals::of(source.as_bytes());
    assert_eq!(found.modules, ["a", "b", "c", "d", "e"]);
    assert_eq!(found.parents, ["f", "g", "h"]);
}

#[test]
fn a_file_has_scenarios_only_if_it_calls_the_global() {
    assert!(Literals::of(b"scenario('a', function() end)").has_scenarios);
    assert!(!Literals::of(b"load_scenario(1) story.scenario(2) local function scenario(n) end").has_scenarios);
}

#[test]
fn a_script_may_be_cut_anywhere() {
    let source = "require('é') --[==[ é ]==] x = [[é]] .. \"\\é\" extends = { 'é' }".as_bytes();
    for end in 0..=source.len() {
        assert!(Literals::of(&source[..end]).modules.iter().all(|name| name == "é"));
    }
}
