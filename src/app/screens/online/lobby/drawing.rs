//! Lays out and draws the lobby: the code, the menu, who is there, and a note.

use super::LobbyScreen;
use crate::app::screens::online::members;
use crate::app::screens::online::sentences::sentence;
use crate::app::ui::menu;
use crate::net::{Lobby, Online, Reach};
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, widgets};

const GAP: i32 = 4;
const NOTE_LINES: i32 = 4;
const NOTE_HEIGHT: i32 = NOTE_LINES * LINE_HEIGHT + 8;

pub struct LobbyLayout {
    code: Rect,
    list: Rect,
    members: Rect,
    /// Explains the selected row, or shows the news.
    note: Rect,
}

/// The address that guests need, if the code alone cannot lead them to this host.
fn address(online: &Online) -> Option<String> {
    match online.reach()? {
        Reach::AddressOnly => Some(format!("--address {}", online.addresses().first()?)),
        Reach::Relay | Reach::LocalNetwork => None,
    }
}

impl LobbyLayout {
    pub fn new(online: &Online, format: PictureFormat) -> LobbyLayout {
        let address_height = if address(online).is_some() { LINE_HEIGHT } else { 0 };
        if format.is_tall() {
            let content = format.content();
            let code = content.row(0, 20 + address_height);
            let members = content.row(code.height + GAP, members::min_height(online, content.width));
            let note = content.row(content.height - NOTE_HEIGHT, NOTE_HEIGHT);
            let list = members.row(members.height + GAP, note.y - members.bottom() - 2 * GAP);
            return LobbyLayout { code, list, members, note };
        }
        let [left, right] = format.main_and_side(264, 272, 0);
        let code = left.row(0, 46 + address_height);
        LobbyLayout {
            code,
            list: left.row(code.height + GAP, left.height - code.height - GAP),
            members: right.row(0, right.height - NOTE_HEIGHT - GAP),
            note: right.row(right.height - NOTE_HEIGHT, NOTE_HEIGHT),
        }
    }

    /// Leaves room for the arrows of a list that scrolls.
    pub fn menu_area(&self) -> Rect {
        self.list.inset(4, 8)
    }
}

fn draw_code(surface: &mut Surface, panel: Rect, lobby: &Lobby, online: &Online) {
    let title = if lobby.closed { "Code (closed)" } else { "Code" };
    let code = online.code().map(|code| code.to_string()).unwrap_or_default();
    let style = TextStyle::new(Argb::GOLD).shadow();
    let inside = panel.inset(8, 0);
    if surface.format().is_tall() {
        widgets::panel(surface, panel);
        surface.label(title, inside.row(0, 20), TextStyle::new(Argb::CREAM));
        surface.label(&code, inside.row(0, 20), style.right());
    } else {
        widgets::titled_panel(surface, panel, title);
        surface.label(&code, inside.row(17, 26), style.scale(2).centered().shrunk_to(&code, inside.width));
    }
    if let Some(address) = address(online) {
        let line = inside.row(panel.height - LINE_HEIGHT - 4, LINE_HEIGHT);
        surface.label(&address, line, TextStyle::new(Argb::SKY).centered());
    }
}

impl LobbyScreen {
    pub(super) fn draw_lobby(&self, surface: &mut Surface) {
        widgets::backdrop(surface);
        let online = &self.online;
        let Some(lobby) = online.lobby() else {
            return match &self.error {
                Some(error) => widgets::error_panel(surface, "Online", &sentence(&error.to_string())),
                None if online.is_host() => menu::draw_empty_list(surface, "Online", "Opening your lobby…"),
                None => menu::draw_empty_list(surface, "Online", "Looking for the game…"),
            };
        };
        let layout = LobbyLayout::new(online, surface.format());
        draw_code(surface, layout.code, lobby, online);
        widgets::panel(surface, layout.list);
        self.menu.draw(surface);
        members::draw(surface, layout.members, lobby, online);
        widgets::panel(surface, layout.note);
        let inside = layout.note.inset(7, 4);
        match self.news.shown() {
            Some(news) => surface.paragraph(news, inside, TextStyle::new(Argb::GOLD).may_shorten()),
            None if self.is_on_option() => {
                surface.paragraph(&self.note(), inside, TextStyle::new(Argb::CREAM).may_shorten())
            }
            None => surface.paragraph(&self.note(), inside, TextStyle::new(Argb::CREAM)),
        };
    }
}
