//! Observations as binary records, which NumPy reads without parsing. `docs/python.md` describes the arrays.

use serde::Serialize;

use super::view::shown_bottle;
use super::{Numbering, Observation};
use crate::engine::{Capsule, Cell, Game, PlacedCell, Status};

/// The side of the box that holds any capsule.
const BOX: usize = 4;
const PREVIEW: usize = 6;
/// The number of a hidden cell among the shapes.
const HIDDEN: u8 = 8;
const STATUSES: [Status; 4] = [Status::Playing, Status::Won, Status::Lost, Status::Draw];

/// What the number of an action means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ActionKind {
    /// See [`Numbering`].
    Numbered,
    /// A bit for each button, held for one frame.
    Buttons,
}

/// A field's name, its type as NumPy writes it, and its shape.
#[derive(Clone, PartialEq, Serialize)]
pub struct Field(&'static str, &'static str, Vec<usize>);

/// Records of one layout, one after another.
#[derive(Default)]
pub struct Records {
    pub bytes: Vec<u8>,
    /// The fields of the first record.
    pub layout: Vec<Field>,
    /// The length of the first record, once it is complete.
    record_length: Option<usize>,
}

fn write_cell(planes: &mut [u8], plane_length: usize, at: usize, cell: Cell) {
    planes[at] = cell.color.number() as u8 + 1;
    planes[plane_length + at] = cell.shape as u8 + 1;
}

/// Writes a capsule into the bottom left corner of a box.
fn write_capsule(planes: &mut [u8], capsule: Capsule) {
    for PlacedCell { x, y, cell } in capsule.cells() {
        let row = BOX - 1 - (capsule.y - y) as usize;
        write_cell(planes, BOX * BOX, row * BOX + (x - capsule.x) as usize, cell);
    }
}

impl Records {
    /// Returns false if the record has another length than the first.
    pub fn add(&mut self, seen: &Observation, kind: ActionKind) -> bool {
        let start = self.bytes.len();
        let game = seen.game();
        self.number("score", game.score());
        self.number("score_change", seen.score_change);
        self.number("frame", game.frame().into());
        self.number("viruses", game.viruses_left().into());
        self.number("seat", seen.seat as i64 + 1);
        self.number("seats", seen.games.len() as i64);
        self.number("status", STATUSES.iter().position(|&status| status == game.status()).unwrap_or(0) as i64);
        let switches = [
            ("terminated", seen.terminated),
            ("truncated", seen.truncated),
            ("due", seen.is_due),
            ("legal", seen.was_legal),
        ];
        for (name, is_on) in switches {
            self.field(name, "?", &[])[0] = is_on.into();
        }
        let (x, y) = game.capsule().map(|at| (at.x, at.y)).or(game.cursor()).unwrap_or_default();
        self.field("position", "u1", &[2]).copy_from_slice(&[x as u8, y as u8]);
        let numbering = Numbering::of(game, seen.mode);
        if kind == ActionKind::Numbered {
            let mask = self.field("action_mask", "i1", &[numbering.count()]);
            if seen.is_due {
                numbering.mark_legal(seen.routes, seen.held_action, mask);
            } else {
                mask[numbering.wait] = 1;
            }
        }
        if game.tiles.is_some() {
            self.add_tiles(game)
        } else {
            self.add_bottles(seen)
        }
        let length = self.bytes.len() - start;
        *self.record_length.get_or_insert(length) == length
    }

    /// Returns false if the two have records of different layouts.
    pub fn append(&mut self, more: Records) -> bool {
        if self.layout.is_empty() {
            *self = more;
            return true;
        }
        self.bytes.extend(more.bytes);
        more.layout.is_empty() || more.layout == self.layout
    }

    /// Adds a field of zeros, and returns its bytes.
    fn field(&mut self, name: &'static str, kind: &'static str, shape: &[usize]) -> &mut [u8] {
        if self.record_length.is_none() {
            self.layout.push(Field(name, kind, shape.to_vec()));
        }
        let size = match kind {
            "<i8" => 8,
            "<i2" => 2,
            _ => 1,
        };
        let start = self.bytes.len();
        self.bytes.resize(start + size * shape.iter().product::<usize>(), 0);
        &mut self.bytes[start..]
    }

    fn number(&mut self, name: &'static str, number: i64) {
        self.field(name, "<i8", &[]).copy_from_slice(&number.to_le_bytes());
    }

    fn add_tiles(&mut self, game: &Game) {
        let Some(tiles) = &game.tiles else { return };
        let planes = self.field("tiles", "<i2", &[2, tiles.height() as usize, tiles.width() as usize]);
        let numbers = tiles.list().iter().chain(tiles.facings().unwrap_or_default());
        for (low_byte, &number) in planes.iter_mut().step_by(2).zip(numbers) {
            *low_byte = number;
        }
    }

    fn add_bottles(&mut self, seen: &Observation) {
        let game = seen.game();
        self.add_bottle("bottle", game);
        let planes = self.field("capsule", "u1", &[2, BOX, BOX]);
        if let Some(capsule) = game.capsule() {
            write_capsule(planes, capsule);
        }
        let boxes = self.field("next", "u1", &[PREVIEW, 2, BOX, BOX]).chunks_mut(2 * BOX * BOX);
        for (planes, &capsule) in boxes.zip(game.next().iter().take(game.rules.preview as usize)) {
            write_capsule(planes, capsule);
        }
        self.field("garbage", "u1", &[1])[0] = game.garbage.pending.len() as u8;
        let others = (0..seen.games.len()).filter(|&other| other != seen.seat);
        for (name, other) in ["opponent_1", "opponent_2", "opponent_3"].into_iter().zip(others) {
            self.add_bottle(name, &seen.games[other]);
        }
    }

    /// Three planes: the colours, the shapes and the tags.
    fn add_bottle(&mut self, name: &'static str, game: &Game) {
        let width = game.rules.width as usize;
        let plane = width * game.rules.height as usize;
        let planes = self.field(name, "u1", &[3, plane / width, width]);
        let (bottle, has_hidden_cells) = shown_bottle(game);
        for PlacedCell { x, y, cell } in bottle.cells() {
            let at = (y - 1) as usize * width + (x - 1) as usize;
            write_cell(planes, plane, at, cell);
            planes[2 * plane + at] = cell.tag;
        }
        if has_hidden_cells {
            for at in (0..plane).filter(|at| game.display.hidden.has((at % width + 1) as i32, (at / width + 1) as i32))
            {
                planes[plane + at] = HIDDEN;
            }
        }
    }
}
