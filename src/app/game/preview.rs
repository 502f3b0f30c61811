//! The shop, with a game's first frame standing at its right.

use std::sync::Arc;

use super::round_view::{Look, RoundView, Trimmings};
use crate::render::{Art, Rect, SCREEN, Surface, widgets};
use crate::replay::Summary;
use crate::round::Round;

/// What a preview is dealt while the seed is random.
pub const SEED: u32 = 1;
const LANE: Rect = Rect::new(420, 0, 212, SCREEN.height);

/// Unlike its round, it can leave the thread that made it.
pub struct Preview {
    picture: Surface,
    pub summary: Summary,
}

impl Preview {
    pub fn of(round: Round, look: Look, art: &Arc<Art>) -> Preview {
        let (summary, mut picture) = (Summary::of(&round), Surface::new());
        let mut view = RoundView::new(round);
        view.use_art(art);
        view.draw(&mut picture, Trimmings { showcase: Some(LANE), look, ..Trimmings::default() });
        Preview { picture, summary }
    }
}

/// Covers the whole surface.
pub fn draw(surface: &mut Surface, preview: Option<&Preview>) {
    match preview {
        Some(preview) => surface.copy_from(&preview.picture),
        None => widgets::backdrop(surface),
    }
}
