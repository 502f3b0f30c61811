//! A GIF of part of a replay, recorded as the viewer plays through it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::FRAMES_PER_SECOND;
use crate::render::Surface;
use crate::render::export::{FRAMES_PER_GIF_PICTURE, GifWriter};
use crate::replay::Summary;
use crate::store::write_atomically;

const LENGTH: u32 = 10 * FRAMES_PER_SECOND;

pub struct Clip {
    pub from: u32,
    pub to: u32,
    pub surface: Surface,
    pub path: PathBuf,
    writer: GifWriter<Vec<u8>>,
}

impl Clip {
    /// The clip starts at `frame`, or earlier if the game has less than a full clip left.
    pub fn new(frame: u32, game: &Summary, home: &Path) -> io::Result<Clip> {
        let from = frame.min(game.frames.saturating_sub(LENGTH));
        let path = home.join("gifs").join(format!("{}-{from}.gif", game.file_name()));
        let writer = GifWriter::new(Vec::new())?;
        Ok(Clip { from, to: game.frames.min(from + LENGTH), surface: Surface::new(), path, writer })
    }

    /// Adds the picture that has been drawn on `surface`.
    pub fn add_picture(&mut self) -> io::Result<()> {
        self.writer.push(&self.surface, FRAMES_PER_GIF_PICTURE)
    }

    pub fn save(self) -> io::Result<()> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        let bytes = self.writer.finish()?;
        write_atomically(&self.path, |out| out.write_all(&bytes))
    }
}
