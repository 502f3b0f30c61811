//! Each seat's colour, which a team shares, and its rank at the end of a round.

use std::cmp::Reverse;

use super::board::Board;
use super::color::Argb;
use super::layout::{Card, WALL};
use super::surface::Surface;
use super::text::{TextStyle, text_width};
use crate::engine::{Game, Status, Teams};

const COLORS: [Argb; 4] = [Argb::rgb(0xff9a4d), Argb::GREEN, Argb::rgb(0xe39bff), Argb::SKY];
const BAND_HEIGHT: i32 = 11;
const BAND_PADDING: i32 = 14;

fn teams(board: &Board) -> Teams {
    Teams::of(board.scene.games)
}

/// Returns the seat's colour. A team has the colour of its first seat, so that no two teams share one.
pub fn color(games: &[Game], seat: usize) -> Argb {
    COLORS[Teams::of(games).members(seat).next().unwrap_or(seat)]
}

/// Names the seat or its team. If others play too, a seat that is played on this machine also says "YOU".
fn band_text(board: &Board) -> String {
    let own_seats = board.scene.own_seats;
    let is_marked = own_seats.contains(&board.index) && own_seats.len() < board.scene.games.len();
    let seat = teams(board).shown(board.index).map_or(format!("P{}", board.index + 1), |team| format!("TEAM {team}"));
    if !is_marked {
        return seat;
    }
    let marked = format!("{seat} · YOU");
    if text_width(&marked) + BAND_PADDING <= board.seat.lane.width { marked } else { "YOU".into() }
}

/// Draws a coloured band under the board, and an outline around the player's name.
pub fn draw(surface: &mut Surface, board: &Board) {
    if board.scene.games.len() == 1 || board.scene.showcase.is_some() || board.seat.card(Card::Tag).is_some() {
        return;
    }
    let color = color(board.scene.games, board.index);
    let seat = board.seat;
    let frame = seat.board();
    let words = band_text(board);
    let width = frame.width.max(text_width(&words) + BAND_PADDING).min(seat.lane.width);
    let mut band = frame.centered(width, frame.height).row(frame.height - WALL, BAND_HEIGHT);
    let mut face = band.inset(1, 1);
    if band.bottom() > surface.bounds().height {
        // A low picture has room only for the face.
        band = band.row(-1, BAND_HEIGHT - 2);
        face = band.inset(1, 0);
    }
    surface.fill_rounded(band, 4, Argb::INK);
    surface.fill_rounded(face, 3, color);
    surface.label(&words, band, TextStyle::new(Argb::INK).centered());
    if let Some(card) = seat.card(Card::Plate).or(seat.card(Card::Score)) {
        surface.outline(card.inset(1, 1), color);
    }
}

/// Returns the seat's rank from 1, if three or more play without teams. Unless the mode sets the ranks, whoever lasted
/// longer is ahead.
pub fn rank(games: &[Game], seat: usize) -> Option<usize> {
    let standing = |game: &Game| {
        let is_in = matches!(game.status(), Status::Playing | Status::Won);
        (!is_in, game.display.place, Reverse(game.frame()), game.viruses_left(), Reverse(game.score()))
    };
    let ahead = games.iter().filter(|other| standing(other) < standing(&games[seat])).count();
    let ranked = games.len() > 2 && Teams::of(games).shown(seat).is_none();
    ranked.then(|| games[seat].display.place.map_or(ahead + 1, usize::from))
}
