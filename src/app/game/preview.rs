//! A picture of a game's first frame, at the right of the menus' background.

use std::sync::Arc;

use crate::render::{Art, GameView, Look, Rect, SCREEN, Scene, Surface, copy_games, widgets};
use crate::replay::Summary;
use crate::round::Round;
use crate::script::Player;

/// The seed of a preview, unless the player has chosen one.
pub const SEED: u32 = 1;
const LANE: Rect = Rect::new(420, 0, 212, SCREEN.height);

/// Unlike a round, a preview can be sent to another thread.
pub struct Preview {
    picture: Surface,
    pub summary: Summary,
}

impl Preview {
    pub fn of(round: &Round, look: Look, art: &Arc<Art>) -> Preview {
        let mut view = GameView::new(String::new(), copy_games(&round.games()));
        view.names = Player::captions(round.players(), &[]);
        let mut picture = Surface::new();
        view.draw(&Scene { showcase: Some(LANE), ..view.scene(look) }, art, &mut picture);
        Preview { picture, summary: Summary::of(round) }
    }
}

/// Covers the whole surface.
pub fn draw(surface: &mut Surface, preview: Option<&Preview>) {
    match preview {
        Some(preview) => surface.copy_from(&preview.picture),
        None => widgets::backdrop(surface),
    }
}
