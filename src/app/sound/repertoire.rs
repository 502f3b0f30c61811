//! The effects and tunes that the game has.

use std::sync::LazyLock;

use super::notation::{self, Piece};

macro_rules! sheets {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../../assets/sound/", $file)))),*] };
}

static PIECES: LazyLock<Vec<Piece>> = LazyLock::new(|| {
    let read = |(file, text)| notation::read(text).unwrap_or_else(|error| panic!("{file}, {error}"));
    sheets!["effects.txt", "title.txt", "play.txt", "calm.txt"].into_iter().flat_map(read).collect()
});

pub fn all() -> &'static [Piece] {
    &PIECES
}

pub fn piece(name: &str) -> &'static Piece {
    all().iter().find(|piece| piece.name == name).unwrap_or_else(|| panic!("no sound is named {name}"))
}
