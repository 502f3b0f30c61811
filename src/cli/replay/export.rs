//! Pictures and animations of a replay, with no display.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{CommandError, CommandResult, start};
use crate::cli::tell;
use crate::mods::Library;
use crate::render::export::{self, FRAMES_PER_GIF_PICTURE, GifWriter};
use crate::render::{Art, GameView, Look, Scene, Surface, copy_games};
use crate::replay::{Divergence, Replay, ReplayCursor};
use crate::round::Round;
use crate::scenario::art_of;
use crate::script::Occupant;
use crate::store::write_atomically;

const PNG_SCALE: usize = 2;
/// How long an animation stays on a game that has ended.
const ENDING_FRAMES: u32 = 120;

struct Camera<'a> {
    replay: &'a Replay,
    cursor: ReplayCursor,
    round: Round,
    view: GameView,
    art: Arc<Art>,
    surface: Surface,
}

impl Camera<'_> {
    fn at<'a>(replay: &'a Replay, frame: u32, library: &Library) -> Result<Camera<'a>, CommandError> {
        let round = start(replay, library)?;
        let mut view = GameView::new(round.mode().title(), copy_games(&round.games()));
        view.names = Occupant::captions(&replay.summary.occupants());
        let (art, faults) = art_of(round.mode(), replay.assets(), library);
        faults.iter().for_each(|fault| tell(&format!("warning: {fault}")));
        let mut camera = Camera { replay, cursor: ReplayCursor::default(), round, view, art, surface: Surface::new() };
        camera.run_to(frame)?;
        Ok(camera)
    }

    /// Past the replay's end, only the animations move.
    fn run_to(&mut self, frame: u32) -> Result<(), Divergence> {
        while self.cursor.frame() < frame.min(self.replay.summary.frames) {
            self.cursor.step(self.replay, &mut self.round)?;
            self.view.observe(copy_games(&self.round.games()));
        }
        Ok(())
    }

    fn picture(&mut self) -> &Surface {
        let buttons = self.round.mode().default_keys();
        let scene = Scene { buttons: &buttons, knows_keys: true, ..self.view.scene(Look::default()) };
        self.view.draw(&scene, &self.art, &mut self.surface);
        &self.surface
    }
}

fn cannot_write(path: &Path, error: io::Error) -> CommandError {
    match error.downcast::<Divergence>() {
        Ok(divergence) => divergence.into(),
        Err(error) => CommandError::cannot_write(path, error),
    }
}

pub fn png(replay: &Replay, frame: u32, path: &Path, library: &Library) -> CommandResult {
    let mut camera = Camera::at(replay, frame, library)?;
    write_atomically(path, |out| out.write_all(&export::png(camera.picture(), PNG_SCALE)?))
        .map_err(|error| cannot_write(path, error))
}

pub fn gif(replay: &Replay, from: u32, to: u32, path: &Path, library: &Library) -> CommandResult {
    let mut camera = Camera::at(replay, from, library)?;
    let film = |out: &mut dyn io::Write| {
        let mut writer = GifWriter::new(out)?;
        for frame in (from..to).step_by(FRAMES_PER_GIF_PICTURE as usize).chain([to]) {
            camera.run_to(frame).map_err(io::Error::other)?;
            writer.push(camera.picture(), FRAMES_PER_GIF_PICTURE)?;
        }
        let ending = if camera.round.over() { ENDING_FRAMES } else { 0 };
        for _ in 0..ending / FRAMES_PER_GIF_PICTURE {
            (0..FRAMES_PER_GIF_PICTURE).for_each(|_| camera.view.idle());
            writer.push(camera.picture(), FRAMES_PER_GIF_PICTURE)?;
        }
        writer.finish().map(drop)
    };
    write_atomically(path, film).map_err(|error| cannot_write(path, error))
}
