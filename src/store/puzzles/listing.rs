//! A list of puzzles as the Lua file that `lib/puzzle_mode.lua` takes.

use mlua::Value;

use super::{Puzzle, PuzzlePack};
use crate::engine::{Bottle, Color};
use crate::lua::{ScriptError, fail};
use crate::mods::{Bundle, Loader, Script};
use crate::script::{Program, args, lua_string};

pub const FILE: &str = "puzzles.lua";

const HEADING: &str =
    "-- The puzzle editor writes this file. If you edit it, the editor keeps a copy of yours beside it.";

pub fn write(puzzles: &[Puzzle]) -> String {
    let mut text = format!("{HEADING}\n\nreturn {{\n");
    for puzzle in puzzles {
        text += "  {\n";
        for (field, value) in [("name", &puzzle.name), ("hint", &puzzle.hint)].iter().filter(|it| !it.1.is_empty()) {
            text += &format!("    {field} = {},\n", lua_string(value));
        }
        if puzzle.flaw().is_some() {
            text += "    draft = true,\n";
        }
        let capsules: Vec<_> = puzzle.capsules.iter().map(|colors| lua_string(&Color::spell(colors))).collect();
        text += &format!("    capsules = {{ {} }},\n    bottle = [[\n", capsules.join(", "));
        let top = puzzle.bottle.cells().next().map_or(Puzzle::HEIGHT, |placed| placed.y);
        text.extend(puzzle.bottle.to_string().lines().skip(top as usize - 1).map(|row| format!("      {row}\n")));
        text += "    ]],\n  },\n";
    }
    text + "}\n"
}

/// Runs the text in the usual sandbox, so that Lua that a person has written gives the same puzzles as it does in play.
pub fn read(text: &[u8]) -> Result<Vec<Puzzle>, ScriptError> {
    let scripts = vec![Script { name: FILE.into(), text: text.into(), group: 1 }];
    let program = Program::alone(Loader::recorded(Bundle { scripts, ..Bundle::default() }), 0)?;
    program.load(0, || {
        let items =
            args::list(&program.evaluate(0)?, "the list of puzzles", PuzzlePack::MAX_PUZZLES, |it| Ok(it.clone()))?;
        let named = |(item, number)| puzzle(item).map_err(|why| args::explained(&format!("puzzle {number}"), why));
        items.iter().zip(1..).map(named).collect()
    })
}

fn puzzle(value: &Value) -> mlua::Result<Puzzle> {
    let table = args::table(value, "it")?;
    args::only_fields(&table, "field", &["name", "hint", "draft", "capsules", "bottle"])?;
    let text_field = |field, most| {
        args::optional(&table.raw_get(field)?, |text| args::text(text, field, most)).map(Option::unwrap_or_default)
    };
    let picture = args::text(&table.raw_get("bottle")?, "bottle", 4096)?;
    let bottle = Bottle::from_picture(&picture, &Puzzle::rules()).map_err(fail)?;
    let is_foreign = |color| color != Color::NONE && !Puzzle::COLORS.contains(&color);
    if let Some(placed) = bottle.cells().find(|placed| is_foreign(placed.cell.color)) {
        return Err(fail(format!("the editor has only the colours Y R B, and the bottle holds \"{}\"", placed.cell)));
    }
    let capsules = args::list(&table.raw_get("capsules")?, "capsules", Puzzle::MAX_CAPSULES, capsule)?;
    if capsules.is_empty() {
        return Err(fail("it needs a capsule"));
    }
    let name = text_field("name", Puzzle::LONGEST_NAME)?;
    let hint = text_field("hint", Puzzle::LONGEST_HINT)?;
    Ok(Puzzle { name, hint, bottle, capsules })
}

fn capsule(value: &Value) -> mlua::Result<[Color; 2]> {
    let letters = args::short_text(value, "a capsule")?;
    let color = |letter| Color::from_letter(letter).filter(|color| Puzzle::COLORS.contains(color));
    let colors = letters.chars().map(color).collect::<Option<Vec<_>>>().and_then(|colors| colors.try_into().ok());
    colors.ok_or_else(|| fail(format!("a capsule is two of the letters Y R B, not {letters:?}")))
}

/// A three-way merge: whatever changed between `base` and `ours` is changed in `theirs` too. A puzzle that both have
/// changed is kept in both forms.
#[cfg(any(test, feature = "web"))]
pub fn merge_listings(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let base = if base.is_empty() { Vec::new() } else { read(base.as_bytes()).ok()? };
    let ours = read(ours.as_bytes()).ok()?;
    let mut merged = read(theirs.as_bytes()).ok()?;
    merged.retain(|puzzle| ours.contains(puzzle) || !base.contains(puzzle));
    for (place, puzzle) in ours.into_iter().enumerate() {
        if !base.contains(&puzzle) && !merged.contains(&puzzle) {
            merged.insert(place.min(merged.len()), puzzle);
        }
    }
    (merged.len() <= super::PuzzlePack::MAX_PUZZLES).then(|| write(&merged))
}
