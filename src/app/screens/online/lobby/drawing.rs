//! Draws the lobby: the code, the menu, and who is there.

use super::LobbyScreen;
use crate::app::screens::online::{members, sentence};
use crate::app::ui::menu;
use crate::net::Reach;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle};

const CODE: Rect = Rect::new(48, 28, 264, 62);
const ROWS: i32 = 10;
pub const LIST: Rect = Rect::new(CODE.x, CODE.y + CODE.height + 6, CODE.width, ROWS * ROW_HEIGHT + 16);
const NOTE: Rect = Rect::new(CODE.x, LIST.y + LIST.height + 6, CODE.width, 50);
const MEMBERS: Rect = Rect::new(CODE.x + CODE.width + 8, CODE.y, 272, NOTE.y + NOTE.height - CODE.y);

impl LobbyScreen {
    pub(super) fn draw_lobby(&self, surface: &mut Surface) {
        widgets::backdrop(surface);
        let online = &self.online;
        let Some(lobby) = online.lobby() else {
            return match &self.error {
                Some(error) => widgets::error_panel(surface, "Online", &sentence(&error.to_string())),
                None => menu::draw_empty_list(surface, "Online", "Looking for the game…"),
            };
        };
        let mut inside = widgets::titled_panel(surface, CODE, if lobby.closed { "Code (closed)" } else { "Code" });
        if online.reach() == Some(Reach::AddressOnly)
            && let Some(address) = online.addresses().first()
        {
            let line = inside.row(inside.height - LINE_HEIGHT, LINE_HEIGHT);
            surface.label(&format!("--address {address}"), line, TextStyle::new(Argb::SKY).centered());
            inside = inside.row(0, inside.height - LINE_HEIGHT);
        }
        let code = online.code().map_or("One moment…".into(), |code| code.to_string());
        surface.label(
            &code,
            inside,
            TextStyle::new(Argb::GOLD).scale(2).centered().shadow().shrunk_to(&code, inside.width),
        );
        widgets::panel(surface, LIST);
        self.menu.draw(surface);
        let inside = widgets::panel(surface, NOTE).inset(2, 0);
        surface.paragraph(&self.note(), inside, TextStyle::new(Argb::CREAM));
        members::draw(surface, MEMBERS, lobby, online.offer(), online.file_names());
    }
}
