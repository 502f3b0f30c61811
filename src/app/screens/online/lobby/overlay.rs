//! The menus that lie over the lobby or the match. They are no screens of their own, since a player stays ready, and a
//! match goes on, beneath them.

use crate::app::input::{InputEvent, Intent};
use crate::app::screens::online::host_menu::HostMenu;
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::net::{Greeting, Online};
use crate::render::{PictureFormat, Surface};

const GREETINGS_WIDTH: i32 = 160;

pub enum LobbyOverlay {
    List(HostMenu),
    Greetings(Dialog<Greeting>),
}

impl LobbyOverlay {
    pub fn greetings(format: PictureFormat) -> LobbyOverlay {
        let items = Item::list(Greeting::ALL.map(|greeting| (greeting.text(), greeting)));
        let mut overlay = LobbyOverlay::Greetings(Dialog::titled("Send a greeting", items));
        overlay.place(format);
        overlay
    }

    pub fn place(&mut self, format: PictureFormat) {
        match self {
            LobbyOverlay::List(list) => list.place(format),
            LobbyOverlay::Greetings(dialog) => dialog.center(GREETINGS_WIDTH, format),
        }
    }

    /// Returns true if the overlay is to be closed.
    pub fn handle(&mut self, event: InputEvent, online: &mut Online) -> bool {
        match self {
            LobbyOverlay::List(list) => list.handle(event, online),
            LobbyOverlay::Greetings(dialog) => {
                let Some(&greeting) = dialog.menu.handle(event) else { return event.intent() == Some(Intent::Back) };
                online.greet(greeting);
                true
            }
        }
    }

    pub fn draw(&self, surface: &mut Surface, online: &Online) {
        match self {
            LobbyOverlay::List(list) => list.draw(surface, online),
            LobbyOverlay::Greetings(dialog) => dialog.draw(surface),
        }
    }
}
