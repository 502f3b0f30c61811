//! Calls the whole API with seeded random values, most of them bad. `TestDir` fails a run that panics.

use std::collections::BTreeSet;

use crate::support::TestDir;

/// Every name that the editor types declare, as a Lua list. Another test checks that they match the real API.
fn names() -> String {
    let types = include_str!("../../../scripts/pillbox.d.lua");
    let declared = types.lines().filter_map(|line| {
        let method = || line.strip_prefix("function ")?.split('(').next()?.rsplit([':', '.']).next();
        line.strip_prefix("---@field ").and_then(|field| field.split([' ', '?']).next()).or_else(method)
    });
    let quoted: BTreeSet<_> = declared.map(|name| format!("{name:?}")).collect();
    assert!(quoted.len() > 100);
    format!("return {{ {} }}", Vec::from_iter(quoted).join(", "))
}

#[test]
fn no_value_passed_to_the_api_panics() {
    let dir = TestDir::new();
    dir.write("names.lua", names()).write("storm.lua", include_str!("storm.lua"));
    dir.write("bot.lua", "return { input = function(game) require('storm').rage(game, 2, game.opponents[1]) end }");
    dir.write("scenarios.lua", include_str!("scenarios.lua")).run("test scenarios.lua").gives(0, &[" 0 failed"]);
}
