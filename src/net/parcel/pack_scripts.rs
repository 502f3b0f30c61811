//! Tells a pack's game from the tests and bots that lie in the same folder.

use std::path::Path;

use super::gather::unread;
use crate::mods::{Kind, Library, Literals, Location, Pack, is_same_name, is_script, stem};
use crate::round::{Player, Setup};
use crate::script::{BotRequest, Program};

/// The scripts of a pack, without its tests, its bots and the modules of those bots. The caller adds any of those that
/// the game itself requires. A bot whose path the game has as a string, as in a stage's `players`, is the game's own.
pub fn game_scripts(pack: &Pack, setup: &Setup, library: &Library) -> Result<Vec<Location>, String> {
    let files = pack.open().and_then(|files| files.list());
    let files = files.map_err(|error| unread(pack.path().unwrap_or(Path::new("")), &error))?;
    let program = Program::for_survey(library).map_err(|failure| failure.summary())?;
    let location = |file: &str| Location::Packed(pack.clone(), file.into());
    let seated = seated_bots(pack, setup, library);
    let is_seated = |file: &str| seated.iter().any(|bot| is_same_name(bot, file));

    let mut game = Vec::new();
    let mut bots = Vec::new();
    for file in files.iter().filter(|file| is_script(Path::new(file)) && !is_same_name(file, Pack::INIT)) {
        let Some(script) = program.add(location(file)) else { continue };
        if is_named_like_a_test(file) || Literals::of(&program.script(script).text).has_scenarios {
            continue;
        }
        if file.starts_with("bots/") || is_seated(file) || matches!(program.kind_of(script), Ok(Kind::Bot)) {
            bots.push((script, file));
        } else {
            game.push((script, file));
        }
    }
    let of_bots = program.reach(bots.iter().map(|&(script, _)| script).collect());
    let roots = game.iter().map(|&(script, _)| script).filter(|script| !of_bots.contains(script));
    let of_game = program.reach(roots.chain(program.add(pack.clone().mode())).collect());
    let texts: Vec<_> = of_game.iter().flat_map(|&script| Literals::of(&program.script(script).text).texts).collect();
    let is_named = |file: &str| {
        let is_path = |text: &str| is_same_name(text, file) || is_same_name(&format!("{text}.lua"), file);
        // As in `"bots/" .. name`.
        let is_start = |text: &str| text.contains('/') && file.starts_with(text) && !is_seated(file);
        texts.iter().any(|text| is_path(text) || is_start(text))
    };
    game.retain(|(script, _)| of_game.contains(script));
    bots.retain(|(_, file)| is_named(file));
    Ok(game.iter().chain(&bots).map(|(_, file)| location(file)).chain([pack.clone().mode()]).collect())
}

fn is_named_like_a_test(file: &str) -> bool {
    file.starts_with("tests/") || file.starts_with("test/") || stem(Path::new(file)).ends_with("_test")
}

/// The files of the pack that the host has seated as bots.
fn seated_bots(pack: &Pack, setup: &Setup, library: &Library) -> Vec<String> {
    let folder = pack.path().and_then(|path| path.canonicalize().ok());
    let file_of = |request: String| match library.locate(Kind::Bot, BotRequest::of(&request).file, Path::new("")) {
        Ok(Location::Packed(owner, file)) if owner.path()?.canonicalize().ok() == folder => Some(file),
        Ok(Location::File(path)) => {
            let path = path.canonicalize().ok()?;
            Some(path.strip_prefix(folder.as_ref()?).ok()?.to_string_lossy().replace('\\', "/"))
        }
        _ => None,
    };
    setup.players.iter().filter_map(Player::request).filter_map(file_of).collect()
}
