//! Writes the game so far as a scenario file, beside its mode.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::engine::{Figure, Game};
use crate::mods::{Kind, Library, Location, Pack, file_word, short_name};
use crate::round::{InputLog, Round};
use crate::scenario::ScenarioWriter;
use crate::script::{BotRequest, Player, Setup, lua_string};
use crate::store::{cannot_write, folder_of};

const MAX_COPIES: u32 = 1000;

/// Returns the file or folder that a request stands for, unless that is shipped or inside a zip.
fn path_of(kind: Kind, request: &str, library: &Library) -> Option<PathBuf> {
    let path = match library.locate(kind, request, Path::new("")).ok()? {
        Location::File(path) => path,
        Location::Packed(pack, _) if kind == Kind::Mode => pack.path()?.to_owned(),
        Location::Packed(Pack::Folder(folder), file) => folder.join(file),
        Location::Packed(..) | Location::Shipped(_) => return None,
    };
    if path.is_dir() {
        return path.canonicalize().ok();
    }
    // A script that is a link keeps its own folder, where its modules are.
    Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
}

fn relative(path: &Path, folder: &Path) -> String {
    let shared = path.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return path.display().to_string();
    }
    let up = folder.components().count() - shared;
    let down = Vec::from_iter(path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy()));
    format!("{}{}", if up == 0 { "./".into() } else { "../".repeat(up) }, down.join("/"))
}

/// Returns the setup with the paths that a scenario in `folder` needs.
fn seen_from(folder: &Path, setup: &Setup, library: &Library) -> Setup {
    let request =
        |kind, request: &str| path_of(kind, request, library).map_or(request.into(), |it| relative(&it, folder));
    let player = |player: &Player| {
        // A scenario cannot start a program, so it presses the program's buttons as it does a person's.
        let (Player::Bot(bot), false) = (player, player.is_program()) else { return Player::Human };
        let BotRequest { file, options } = BotRequest::of(bot);
        Player::Bot(request(Kind::Bot, file) + &options.map_or(String::new(), |options| format!(":{options}")))
    };
    Setup {
        mode: request(Kind::Mode, &setup.mode),
        with: setup.with.iter().map(|mode| request(Kind::Mode, mode)).collect(),
        kick: setup.kick.as_ref().map(|kick| request(Kind::Kick, kick)),
        players: setup.players.iter().map(player).collect(),
        ..setup.clone()
    }
}

/// Returns comments that suggest what to expect of seat 1's game.
fn suggestions(game: &Game, hash: &str) -> Vec<String> {
    let mut lines = vec!["-- Say here what should be true, also of game.state. These were true in the window:".into()];
    lines.push(format!("-- expect(game.score, {})", game.score()));
    for (label, figure) in &game.display.figures {
        if let Figure::Text(text) = figure {
            lines.push(format!("-- expect(game.figures[{}], {})", lua_string(label), lua_string(text)));
        }
    }
    lines
        .push(format!("-- expect(game:hash(), \"{hash}\") -- It covers the bottle and the score, but not game.state."));
    lines
}

/// `last` is seat 1's game and the hash after the log's last frame, or `None` if that frame fails. Returns the new
/// file's path.
pub fn write(
    setup: &Setup,
    round: &Round,
    log: &InputLog,
    last: Option<(&Game, String)>,
    library: &Library,
) -> Result<PathBuf, String> {
    let mode = path_of(Kind::Mode, &setup.mode, library);
    let folder = match &mode {
        Some(pack) if pack.is_dir() => pack,
        Some(file) => folder_of(file),
        None => library.require_home()?,
    };
    let folder =
        fs::create_dir_all(folder).and_then(|()| folder.canonicalize()).map_err(|it| cannot_write(folder, &it))?;
    let mode_name = short_name(&mode.as_ref().map_or(setup.mode.clone(), |path| path.display().to_string()));
    let frame = log.frames();
    let ending = match last {
        Some((game, hash)) => suggestions(game, &hash),
        None => vec![
            "-- The last frame fails. Once that is fixed, say here what should be true:".into(),
            "-- expect(game.score, 0)".into(),
        ],
    };
    let writer = ScenarioWriter {
        name: &format!("{mode_name} up to frame {frame}"),
        setup: &seen_from(&folder, setup, library),
        players: round.players(),
        actions: &round.mode().actions,
        log,
        ending: &ending,
    };
    create(&folder, &format!("{}_frame_{frame}", file_word(&mode_name)), &writer.text()?)
}

/// Adds a number to the name if it is taken.
fn create(folder: &Path, stem: &str, text: &str) -> Result<PathBuf, String> {
    for copy in 1..=MAX_COPIES {
        let path = folder.join(if copy == 1 { format!("{stem}_test.lua") } else { format!("{stem}_{copy}_test.lua") });
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(cannot_write(&path, &error)),
        }
    }
    Err(format!("there are already {MAX_COPIES} scenarios for this frame"))
}
