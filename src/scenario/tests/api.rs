//! Compares the editor types and the docs with the real API. These tests are here because only a scenario sees all of
//! it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::engine::{RuleValue, Rules};
use crate::lua::Sandbox;
use crate::mods::{Library, shipped};
use crate::scenario::suite::Suite;
use crate::scenario::{ScenarioFile, calls, events, explore, start};
use crate::script::vocabulary;

/// The members of each class, and the words of each alias.
type NamesByType = BTreeMap<String, BTreeSet<String>>;

const GLOBALS: &str = "_G";

fn keys(table: &mlua::Table) -> BTreeSet<String> {
    table.pairs::<String, mlua::Value>().map(|entry| entry.unwrap().0).collect()
}

fn live_names() -> NamesByType {
    let for_scenarios = [
        ("pillbox.Start", start::FIELDS.into()),
        ("pillbox.Explore", explore::EXPLORE_FIELDS.into()),
        ("pillbox.ScenarioGame", [calls::CALLS, &["opponents"]].concat()),
        ("pillbox.EventType", events::TYPES.into()),
        ("pillbox.Event", vec!["type", "frame"]),
    ];
    let owned = |(kind, names): (&str, Vec<&str>)| (kind.into(), names.into_iter().map(String::from).collect());
    let mut live_names: NamesByType = vocabulary().into_iter().chain(for_scenarios).map(owned).collect();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("globals.lua");
    fs::write(&path, "return _G").unwrap();
    let suite = Suite::load(&ScenarioFile::at(&path), &Library::default(), Default::default()).unwrap();
    let globals = suite.program.evaluate(0).unwrap().as_table().unwrap().clone();
    let standard = keys(&Sandbox::new().unwrap().environment([("require", mlua::Value::Boolean(true))]).unwrap());
    live_names.insert("pillbox".into(), keys(&globals.raw_get("pillbox").unwrap()));
    live_names.insert(GLOBALS.into(), &keys(&globals) - &standard);
    live_names
}

fn editor_types() -> &'static str {
    shipped().get_file("pillbox.d.lua").unwrap().contents_utf8().unwrap()
}

fn first_name(text: &str) -> &str {
    text.split([' ', '?', ':', '(']).next().unwrap()
}

/// A function belongs to the class that was declared last, unless it is a global or in the `pillbox` table.
fn declared(types: &str) -> NamesByType {
    let mut names = NamesByType::new();
    let mut current = "";
    let mut add = |kind: &str, name: &str| {
        names.entry(kind.into()).or_default().insert(name.into());
    };
    for line in types.lines() {
        match line.split_once(' ').unwrap_or_default() {
            ("---@class", rest) => current = first_name(rest.split_once(") ").map_or(rest, |(_, name)| name)),
            ("---@field", rest) if !rest.starts_with('[') => add(current, first_name(rest)),
            (tag @ ("---@alias" | "---|"), rest) => {
                current = if tag == "---|" { current } else { first_name(rest) };
                for word in rest.split('"').skip(1).step_by(2) {
                    add(current, word);
                }
            }
            ("function", rest) => match rest.split('(').next().unwrap().split_once(['.', ':']) {
                Some(("pillbox", name)) => add("pillbox", name),
                Some((_, name)) => add(current, name),
                None => add(GLOBALS, first_name(rest)),
            },
            (name, "= {}") => add(GLOBALS, name),
            _ => {}
        }
    }
    names
}

fn missing(wanted: &NamesByType, from: &NamesByType, place: &str) -> Vec<String> {
    let all = wanted.iter().flat_map(|(kind, names)| names.iter().map(move |name| (kind, name)));
    all.filter(|(kind, name)| !from.get(*kind).is_some_and(|names| names.contains(*name)))
        .map(|(kind, name)| format!("'{name}' of {kind} is missing from {place}"))
        .collect()
}

fn disagreements(types: &str) -> Vec<String> {
    let live_names = live_names();
    let declared = declared(types);
    let api = "the API, or from src/script/api/vocabulary.rs";
    [missing(&live_names, &declared, "scripts/pillbox.d.lua"), missing(&declared, &live_names, api)].concat()
}

#[track_caller]
fn assert_none(problems: &[String]) {
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n"));
}

fn docs() -> String {
    let pages = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let pages = pages.map(|page| page.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_editor_types_and_the_api_have_the_same_names() {
    assert_none(&disagreements(editor_types()));
}

#[test]
fn a_renamed_method_is_reported_on_both_sides() {
    let problems = disagreements(&editor_types().replace("Game:halt(", "Game:stop(")).join("\n");
    assert!(problems.contains("'halt' of pillbox.Game is missing from scripts/pillbox.d.lua"), "{problems}");
    assert!(problems.contains("'stop' of pillbox.Game is missing from the API"), "{problems}");
}

#[test]
fn the_docs_mention_every_name() {
    let docs = docs();
    let code = docs.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
    let words = code.flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let words: BTreeSet<_> = words.map(String::from).collect();
    let live_names = live_names();
    assert_none(&missing(&live_names, &live_names.keys().map(|kind| (kind.clone(), words.clone())).collect(), "docs/"));
}

#[test]
fn the_docs_show_how_to_call_every_function() {
    let docs = docs();
    let calls = editor_types().lines().filter_map(|line| line.strip_prefix("function ")?.split_inclusive('(').next());
    let calls = calls.map(|call| call.replace("ScenarioGame", "game").to_lowercase());
    let absent = calls.filter(|call| !docs.contains(&format!("`{call}")));
    assert_none(&absent.map(|call| format!("`{call}...)` is missing from docs/")).collect::<Vec<_>>());
}

#[test]
fn the_docs_give_each_rule_its_standard_value_and_range() {
    let docs = docs();
    let row = |name: &&str| match Rules::default().get(name).unwrap() {
        RuleValue::Switch(on) => format!("| `{name}` | {on} |"),
        RuleValue::Match(matching) => format!("| `{name}` | `{:?}` |", matching.name()),
        RuleValue::Number(standard) => {
            let mut allowed =
                (-1..10_000).filter(|&value| Rules::default().set(name, RuleValue::Number(value)).is_ok());
            format!("| `{name}` | {standard} | {} to {} |", allowed.next().unwrap(), allowed.next_back().unwrap())
        }
    };
    let absent = Rules::NAMES.iter().map(row).filter(|row| !docs.contains(row));
    assert_none(&absent.map(|row| format!("docs/api.md needs the row {row}")).collect::<Vec<_>>());
}
