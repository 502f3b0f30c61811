//! Reads a piece's body from its table.

use mlua::{Table, Value};

use super::records::PIECE;
use super::{args, capsule};
use crate::engine::{Body, Capsule, Color, Piece, Rules, Turning};
use crate::lua::fail;

/// Returns true if the table describes a piece, and not a pair.
pub fn is_in(table: &Table) -> mlua::Result<bool> {
    Ok(!table.raw_get::<Value>("shape")?.is_nil())
}

pub fn read(table: &Table) -> mlua::Result<Piece> {
    let picture = args::text(&table.raw_get("shape")?, "a piece's shape", Piece::MAX_PICTURE)?;
    let turns =
        args::optional(&table.raw_get("turns")?, |turns| args::name_among(turns, "way to turn", Turning::NAMES))?;
    let facing = args::optional(&table.raw_get("facing")?, |facing| args::whole(facing, "a piece's facing", 0..=3))?;
    let tags: [u8; Piece::MAX_CELLS] = capsule::read_tags(&table.raw_get("tags")?)?;
    let turning = turns.and_then(Turning::named).unwrap_or(Turning::Rotate);
    Piece::from_picture(&picture, turning, facing.unwrap_or(0) as u8, &tags)
        .map_err(|why| fail(format!("bad shape: {why}")))
}

/// Reads a piece that a mode makes, which may have no other fields and only the game's colours.
pub fn read_new(table: &Table, rules: &Rules) -> mlua::Result<Piece> {
    args::only_fields(table, "piece field", PIECE.fields)?;
    let piece = read(table)?;
    let mut colors = Capsule { x: 0, y: 0, body: Body::Piece(piece) }.cells().map(|placed| placed.cell.color);
    let Some(color) = colors.find(|&color| color != Color::NONE && color.number() >= rules.colors as usize) else {
        return Ok(piece);
    };
    let letters = &Color::LETTERS[..rules.colors as usize];
    Err(fail(format!("bad shape: it has the colour {}, and rule 'colors' allows only {letters}", color.letter())))
}
