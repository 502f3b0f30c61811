//! `expect_screen`, which compares a drawn frame with a stored picture.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use mlua::{Lua, Value};

use super::driver::DrivenRound;
use super::suite::SuiteState;
use crate::lua::{Sandbox, fail, printable};
use crate::mods::assets::{Carried, Decoded, decode_png};
use crate::mods::{Library, inner_path};
use crate::render::{Art, GameView, Look, Strip, Surface, copy_games, export};
use crate::script::{GameHandle, ModeInfo, args};
use crate::store::{cannot_write, folder_of, io_reason, read_within, write_atomically};

/// This allows a scenario 250 screens.
const SCREEN_COST: u64 = 200_000;
const MAX_FILE_BYTES: u64 = 16 << 20;
/// The colour of the pixels that differ.
const MARK: u32 = 0xff00ff;

/// What `expect_screen` may write.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ScreenFiles {
    #[default]
    None,
    Differences,
    /// A screen that is missing or differs is written, and passes.
    Screens,
}

/// Returns the mode's pictures, and a message for each asset, picture or sound, that could not be decoded.
pub fn art_of(mode: &ModeInfo, carried: &Carried, library: &Library) -> (Arc<Art>, Vec<String>) {
    let Decoded { images, errors: faults, .. } = Decoded::of(&mode.presentation.assets, carried, library);
    let strips = images.into_iter().map(|it| (it.name, Strip::new(it.pixels.as_ref(), it.frames, it.delay)));
    (Art::standard().with(strips, &mode.presentation.skin), faults)
}

pub fn expect_screen(lua: &Lua, state: &SuiteState, (game, name): (Value, Value)) -> mlua::Result<()> {
    Sandbox::charge(lua, SCREEN_COST)?;
    let not_a_game = || args::wrong("expect_screen's first argument", "a game from pillbox.start", &game);
    let handle = args::object::<GameHandle>(&game).ok_or_else(not_a_game)?;
    let name = args::text(&name, "the screen's name", 100)?;
    if inner_path(&name).as_ref() != Some(&name) || name.contains('/') || name.ends_with(".diff") {
        let why = "it cannot be empty, begin with a dot, end in .diff, or hold /, \\, : or control characters";
        return Err(fail(format!("{name:?} is no name for a screen: {why}")));
    }
    let driver = state.round_of(&handle.seat).ok_or_else(not_a_game)?;
    let actual = draw(&*driver.driven()?)?;

    let folder = state.file.folder().join("screens");
    let path = folder.join(format!("{name}.png"));
    let difference_path = folder.join(format!("{name}.diff.png"));
    let files = state.settings.screen_files;
    if files != ScreenFiles::None {
        // An earlier run may have left one.
        let _ = fs::remove_file(&difference_path);
    }
    let (problem, expected) = match read(&path, &actual) {
        Ok(expected) if expected == actual.pixels() => return Ok(()),
        Ok(expected) => (describe_difference(&expected, &actual), Some(expected)),
        Err(problem) => (problem, None),
    };
    let width = actual.bounds().width as usize;
    if files == ScreenFiles::Screens {
        write(&path, actual.pixels(), width)?;
        let _ = writeln!(std::io::stderr(), "Wrote {}", printable(&path.to_string_lossy()));
        return Ok(());
    }
    // This makes `test --watch` watch the picture too.
    state.library.look_for(&path);
    let mut message = format!("the screen '{}' {problem}", path.display());
    if files == ScreenFiles::Differences {
        let (pixels, contents) = match expected {
            Some(expected) => (comparison(&expected, actual.pixels()), "the expected, the actual and the difference"),
            None => (actual.pixels().to_vec(), "what was drawn"),
        };
        write(&difference_path, &pixels, width)?;
        message += &format!("\n'{}' shows {contents}", difference_path.display());
    }
    Err(fail(format!("{message}\nIf the new picture is right, run `pillbox test` with --update.")))
}

fn draw(DrivenRound { round, library, .. }: &DrivenRound) -> mlua::Result<Surface> {
    let (art, faults) = art_of(round.mode(), &round.bundle().assets, library);
    if let Some(fault) = faults.into_iter().next() {
        return Err(fail(fault));
    }
    let mut view = GameView::new(round.mode().title(), copy_games(&round.games()));
    view.names = round.captions(&[]);
    let mut surface = Surface::new();
    view.draw(&view.scene(Look::default()), &art, &mut surface);
    Ok(surface)
}

/// Returns the stored pixels, or what is wrong with the file.
fn read(path: &Path, actual: &Surface) -> Result<Vec<u32>, String> {
    let bytes = read_within(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "does not exist".into(),
        _ => format!("cannot be read: {}", io_reason(&error)),
    })?;
    let image = decode_png(&bytes).map_err(|why| format!("cannot be read: {why}"))?;
    let bounds = actual.bounds();
    if (image.width(), image.height()) != (bounds.width as usize, bounds.height as usize) {
        return Err(format!("is {} by {}, not {} by {}", image.width(), image.height(), bounds.width, bounds.height));
    }
    Ok(image.pixels().map(|pixel| pixel & 0xff_ffff).collect())
}

fn describe_difference(expected: &[u32], actual: &Surface) -> String {
    let width = actual.bounds().width as usize;
    let differing = Vec::from_iter((0..expected.len()).filter(|&index| expected[index] != actual.pixels()[index]));
    let first = differing.first().copied().unwrap_or_default();
    format!("differs in {} pixels, from ({}, {}) on", differing.len(), first % width, first / width)
}

/// Puts three pictures under each other. The third is dimmed, apart from the pixels that differ.
fn comparison(expected: &[u32], actual: &[u32]) -> Vec<u32> {
    let marked = expected.iter().zip(actual).map(|(old, new)| if old == new { new >> 2 & 0x3f_3f3f } else { MARK });
    expected.iter().chain(actual).copied().chain(marked).collect()
}

fn write(path: &Path, pixels: &[u32], width: usize) -> mlua::Result<()> {
    fs::create_dir_all(folder_of(path))
        .and_then(|()| write_atomically(path, |file| file.write_all(&export::png_of_pixels(pixels, width, 1)?)))
        .map_err(|error| fail(cannot_write(path, &error)))
}
