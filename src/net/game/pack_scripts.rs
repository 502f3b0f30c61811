//! Separates a pack's game from the tests and bots in the same folder.

use std::path::Path;

use super::files::cannot_send;
use crate::mods::{Kind, Library, Literals, Location, Pack, is_same_name, is_script, stem};
use crate::script::{Program, Setup};

/// The scripts of a pack, without its tests, its bots and the modules of those bots. The caller adds any of those that
/// the game itself requires. A bot that a stage seats, or whose path is a string in the game, is the game's own.
pub fn game_scripts(pack: &Pack, setup: &Setup, library: &Library) -> Result<Vec<Location>, String> {
    let files = pack.open().and_then(|files| files.list());
    let files = files.map_err(|error| cannot_send(pack.path().unwrap_or(Path::new("")), &error))?;
    let program = Program::for_survey(library).map_err(|failure| failure.summary())?;
    let location = |file: &str| Location::Packed(pack.clone(), file.into());

    let mut game = Vec::new();
    let mut bots = Vec::new();
    for file in files.iter().filter(|file| is_script(Path::new(file)) && !is_same_name(file, Pack::INIT)) {
        let Some(script) = program.add(location(file)) else { continue };
        if is_named_like_a_test(file) || Literals::of(&program.script(script).text).has_scenarios {
            continue;
        }
        if file.starts_with("bots/") || matches!(program.kind_of(script), Ok(Kind::Bot)) {
            bots.push((script, file));
        } else {
            game.push((script, file));
        }
    }
    let of_bots = program.reach(bots.iter().map(|&(script, _)| script).collect());
    let roots = game.iter().map(|&(script, _)| script).filter(|script| !of_bots.contains(script));
    let init = program.add(pack.clone().mode());
    let of_game = program.reach(roots.chain(init).collect());
    let texts: Vec<_> = of_game.iter().flat_map(|&script| Literals::of(&program.script(script).text).texts).collect();
    let is_path = |file: &str| texts.iter().any(|text| is_same_name(text, file));
    let of_stages = init.map(|init| program.stage_bots(init, &setup.saved, &setup.today)).unwrap_or_default();
    game.retain(|(script, _)| of_game.contains(script));
    bots.retain(|(script, file)| of_stages.contains(script) || is_path(file));
    Ok(game.iter().chain(&bots).map(|(_, file)| location(file)).chain([pack.clone().mode()]).collect())
}

fn is_named_like_a_test(file: &str) -> bool {
    file.starts_with("tests/") || file.starts_with("test/") || stem(Path::new(file)).ends_with("_test")
}
