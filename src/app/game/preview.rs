//! A picture of a game's first frame. It stands at the right of the menus in the wide shape, and is a thumbnail in a
//! panel in the others.

use std::sync::{Arc, OnceLock};

use crate::render::{Art, GameView, Look, PictureFormat, Rect, Scene, Surface, Thumbnail, copy_games, widgets};
use crate::replay::Summary;
use crate::round::Round;

/// The seed of a preview, unless the player has chosen one.
pub const SEED: u32 = 1;
const LANE: Rect = Rect::new(420, 0, 212, PictureFormat::STANDARD.height);
/// The part of the wide picture that the preview leaves to the menus.
pub const MENU_ROOM: Rect = Rect::new(24, 28, 388, 306);

/// Unlike a round, a preview can be sent to another thread.
pub struct Preview {
    picture: Surface,
    /// The part of the picture that the thumbnail shows.
    board: Rect,
    thumbnail: OnceLock<Thumbnail>,
    pub summary: Summary,
}

impl Preview {
    pub fn of(round: &Round, look: Look, art: &Arc<Art>) -> Preview {
        let mut view = GameView::new(String::new(), copy_games(&round.games()));
        view.names = round.captions(&[]);
        let mut picture = Surface::new();
        let scene = Scene { showcase: Some(LANE), ..view.scene(look) };
        view.draw(&scene, art, &mut picture);
        // A showcase cuts off whatever a mode draws beside its bottle.
        picture.mark_hidden(picture.bounds());
        let board = scene.board_outline(0).inset(-4, -4);
        Preview { picture, board, thumbnail: OnceLock::new(), summary: Summary::of(round) }
    }
}

/// Covers the whole surface.
pub fn draw_background(surface: &mut Surface, preview: Option<&Preview>) {
    match preview {
        Some(preview) if surface.format() == PictureFormat::STANDARD => surface.copy_from(&preview.picture),
        _ => widgets::backdrop(surface),
    }
}

/// Draws the thumbnail at the right of a panel's inside, unless the background shows the preview. Returns the area that
/// is left for text.
pub fn draw_thumbnail(surface: &mut Surface, preview: Option<&Preview>, inside: Rect) -> Rect {
    const GAP: i32 = 6;
    match preview {
        Some(preview) if surface.format() != PictureFormat::STANDARD => {
            let room = inside.width * 45 / 100;
            let thumbnail = preview.thumbnail.get_or_init(|| Thumbnail::of(&preview.picture, preview.board));
            let used = thumbnail.draw(surface, inside.column(inside.width - room, room));
            inside.column(0, inside.width - used - GAP)
        }
        _ => inside,
    }
}
