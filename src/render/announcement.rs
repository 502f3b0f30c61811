//! Draws the large words over a board: the countdown, "CLEAR!", the next level and the verdict.

use super::board::Board;
use super::color::Argb;
use super::layout::SeatLayout;
use super::rect::Rect;
use super::surface::Surface;
use super::text::TextStyle;
use super::{seats, widgets};
use crate::engine::{Capsule, Status, Teams};

const UNFOLD_FRAMES: i32 = 6;

impl Board<'_> {
    /// Draws the number with no ribbon, so that the player can study the game behind it.
    fn draw_countdown(&self, surface: &mut Surface, count: u32) {
        let style = TextStyle::new(Argb::GOLD).scale(3).centered().outline();
        let area = self.seat.verdict();
        let SeatLayout { grid, cell, .. } = self.seat;
        let is_behind =
            |capsule: Capsule| (area.y - cell..area.bottom() + 2 * cell).contains(&(grid.y + capsule.y * cell));
        let shift = if self.game.capsule().is_some_and(is_behind) { 4 * cell } else { 0 };
        surface.label(&count.to_string(), Rect { y: area.y + shift, ..area }, style);
    }

    /// Draws the ribbon that says "READY", "CLEAR!", which level begins, or how the game ended.
    pub(super) fn draw_announcement(&self, surface: &mut Surface) {
        if self.scene.page.is_some() {
            return;
        }
        let alone = self.scene.games.len() == 1;
        let rank = seats::rank(self.scene.games, self.index);
        let since_end = self.motion.since_end();
        let (words, color, age) = match self.game.status() {
            Status::Playing if let Some(words) = self.scene.announcement => (words, Argb::GOLD, i32::MAX),
            Status::Playing => match (self.scene.ready, self.motion.since_clear()) {
                (Some(0), _) => ("READY", Argb::GOLD, i32::MAX),
                (Some(count), _) => return self.draw_countdown(surface, count),
                (None, Some(age)) => ("CLEAR!", Argb::GREEN, age),
                (None, None) => return,
            },
            _ if Teams::of(self.scene.games).plays_on(self.index) => ("OUT", Argb::MUTED, since_end - 20),
            Status::Won if self.seat.needs.tiles => ("SOLVED!", Argb::GOLD, since_end - 12),
            Status::Won if rank.is_some() => ("1st!", Argb::GOLD, since_end),
            Status::Won => (if alone { "YOU WIN!" } else { "WINNER!" }, Argb::GOLD, since_end),
            Status::Lost if let Some(rank @ 1..=4) = rank => {
                (["1st", "2nd", "3rd", "4th"][rank - 1], seats::color(self.scene.games, self.index), since_end - 20)
            }
            Status::Lost => (if alone { "GAME OVER" } else { "DEFEAT" }, Argb::RED, since_end - 20),
            Status::Draw => ("DRAW", Argb::SKY, since_end),
        };
        if age < 0 {
            return;
        }
        let ribbon = self.seat.verdict();
        let unfolded = if self.scene.reduced_motion { UNFOLD_FRAMES } else { age.min(UNFOLD_FRAMES) };
        let opening = ribbon.centered(ribbon.width, ribbon.height * unfolded / UNFOLD_FRAMES);
        surface.clipped(opening, |surface| widgets::banner(surface, ribbon, words, "", color));
    }
}
