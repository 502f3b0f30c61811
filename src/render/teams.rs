//! Shows who is with whom: each team has a colour, on a band under its boards and round their players' names.

use super::board::Board;
use super::color::Color;
use super::layout::{Card, WALL};
use super::surface::Surface;
use super::text::Style;
use crate::engine::Teams;

/// By the team's first seat, so that no two teams share one.
const COLORS: [Color; 4] = [Color::rgb(0xff9a4d), Color::GREEN, Color::rgb(0xe39bff), Color::SKY];
const BAND_HEIGHT: i32 = 11;

pub fn draw(surface: &mut Surface, board: &Board) {
    let (teams, seat) = (Teams::of(board.scene.games.iter().copied()), board.seat);
    let Some((team, first)) = teams.shown(board.index).zip(teams.members(board.index).next()) else { return };
    let (color, frame) = (COLORS[first], seat.board());
    let band = frame.centered(frame.width.max(52), frame.height).row(frame.height - WALL, BAND_HEIGHT);
    surface.fill_rounded(band, 4, Color::INK);
    surface.fill_rounded(band.inset(1, 1), 3, color);
    surface.label(&format!("TEAM {team}"), band, Style::new(Color::INK).centered());
    if let Some(card) = seat.card(Card::Plate).or(seat.card(Card::Score)) {
        surface.outline(card.inset(1, 1), color);
    }
}
