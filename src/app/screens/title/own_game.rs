//! What the title shows of a pack that runs as a game of its own.

use std::sync::Arc;

use crate::app::own_game::ICON_SPRITE;
use crate::app::ui::{Context, Route};
use crate::render::{Argb, Art, Rect, Surface, TextStyle, text_width};
use crate::script::{ModeInfo, Saved, describe_mode, describe_stages};
use crate::store::today;

const ICON_SIDE: i32 = 48;
const GAP: i32 = 8;

pub struct OwnGame {
    request: String,
    /// `None` if the pack does not load.
    mode: Option<ModeInfo>,
    /// The player has stages, options or opponents to choose before a game.
    has_choices: bool,
    art: Arc<Art>,
}

impl OwnGame {
    pub fn load(context: &Context) -> Option<OwnGame> {
        let library = &context.library;
        let request = library.own_game()?.to_string_lossy().into_owned();
        let mode = describe_mode(library, &request).ok();
        let stages = describe_stages(library, &request, &Saved::default(), &today(), &[]);
        let is_plain = |mode: &ModeInfo| mode.options.is_empty() && mode.rules.max_players == 1;
        let has_choices = !stages.is_ok_and(|(mode, stages)| stages.is_empty() && is_plain(&mode));
        let media = context.media();
        let art = mode.as_ref().map_or_else(|| media.art.clone(), |mode| media.art_with(&mode.presentation, library));
        Some(OwnGame { request, mode, has_choices, art })
    }

    pub fn play(&self) -> Route {
        if self.has_choices { Route::Mode(self.request.clone()) } else { Route::QuickPlay(self.request.clone()) }
    }

    /// Returns `None` if the pack does not load.
    pub fn help(&self) -> Option<Route> {
        Some(Route::ModeHelp(Box::new(self.mode.clone()?), self.art.clone()))
    }

    pub fn description(&self) -> &str {
        self.mode.as_ref().map_or("The game cannot be loaded. Play shows why.", |mode| &mode.description)
    }

    /// Draws the background, and the icon and the name in `logo`. In a tall picture the icon is above the name.
    pub fn draw(&self, surface: &mut Surface, logo: Rect) {
        self.art.draw_background(surface, None);
        let Some(mode) = &self.mode else { return };
        let has_icon = mode.presentation.assets.iter().any(|asset| asset.name == ICON_SPRITE);
        let indent = if has_icon { ICON_SIDE + GAP } else { 0 };
        let (icon, name) = if surface.format().is_tall() {
            (logo.row(0, ICON_SIDE), logo.inset(GAP, 0).row(indent, logo.height - indent))
        } else {
            let room = logo.width - 2 * GAP - indent;
            let scale = (room / text_width(&mode.name).max(1)).clamp(1, 5);
            let both = logo.centered(indent + (text_width(&mode.name) * scale).min(room), logo.height);
            (both.column(0, ICON_SIDE), both.column(indent, both.width - indent))
        };
        self.art.draw_sprite(surface, ICON_SPRITE, icon, 255);
        let style = TextStyle::new(Argb::GOLD).scale(5).centered().outline().may_shorten();
        surface.label(&mode.name, name, style.shrunk_to(&mode.name, name.width));
    }
}
