//! The shop, with a game's first frame standing at its right.

use crate::app::round_view::{Look, RoundView, Trimmings};
use crate::render::{Rect, SCREEN, Surface, widgets};

/// What a preview is dealt while the seed is random.
pub const SEED: u32 = 1;
const LANE: Rect = Rect::new(420, 0, 212, SCREEN.height);

/// Covers the whole surface.
pub fn draw(surface: &mut Surface, view: Option<&mut RoundView>, look: Look) {
    draw_in(surface, LANE, view, look);
}

/// The same, with the bottle in another lane.
pub fn draw_in(surface: &mut Surface, lane: Rect, view: Option<&mut RoundView>, look: Look) {
    match view {
        Some(view) => view.draw(surface, Trimmings { showcase: Some(lane), look, ..Trimmings::default() }),
        None => widgets::backdrop(surface),
    }
}
