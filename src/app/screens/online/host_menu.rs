//! The host's two lists: the files that guests are sent, and the guests.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::net::{MemberId, Online};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, Rect, Surface, TextStyle};

const ROWS: i32 = 12;
const PANEL: Rect = Rect::new(90, 28, 460, ROWS * ROW_HEIGHT + 34);
const NOTE: Rect = Rect::new(PANEL.x, PANEL.y + PANEL.height + 6, PANEL.width, 50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HostList {
    Files,
    Guests,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HostRow {
    Back,
    Approve,
    /// An index into the list of files.
    File(usize),
    NewGuests,
    Remove(MemberId),
}

pub struct HostMenu {
    list: HostList,
    menu: Menu<HostRow>,
    /// The guest who has been chosen once, and is removed if chosen again.
    asking: Option<MemberId>,
}

impl HostMenu {
    pub fn new(list: HostList, online: &Online) -> HostMenu {
        let menu = Menu::new(PANEL.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new());
        let mut host_menu = HostMenu { list, menu, asking: None };
        host_menu.refresh(online);
        host_menu
    }

    fn selected(&self) -> Option<HostRow> {
        self.menu.selected().map(|item| item.choice)
    }

    /// Follows the lobby. The selection stays with its guest as others come and go.
    pub fn refresh(&mut self, online: &Online) {
        let mut items = vec![Item::new("Back", HostRow::Back)];
        match (self.list, online.lobby()) {
            (HostList::Files, _) => {
                if online.must_approve() {
                    items.push(Item::new("Send these files to guests", HostRow::Approve));
                }
                items.push(Item { heading: true, ..Item::new("Files", HostRow::Back) });
                let names = online.file_names().iter().enumerate();
                items.extend(names.map(|(place, name)| Item::new(name, HostRow::File(place))));
                items.pop_if(|item| item.heading);
            }
            (HostList::Guests, Some(lobby)) => {
                let value = if lobby.closed { "Are kept out" } else { "May join" };
                items.push(Item::with_value("New guests", value, HostRow::NewGuests));
                for guest in &lobby.members[1..] {
                    let verb = if self.asking == Some(guest.id) { "Choose again to remove" } else { "Remove" };
                    let role = if lobby.is_seated(guest.id) { "Plays" } else { "Watches" };
                    let label = format!("{verb} {}", guest.name);
                    items.push(Item { note: Some(role.into()), ..Item::new(label, HostRow::Remove(guest.id)) });
                }
            }
            (HostList::Guests, None) => {}
        }
        let selected = self.selected();
        self.menu.replace(items);
        self.menu.select_where(|&row| Some(row) == selected);
    }

    /// Returns true if the menu is to be closed.
    pub fn handle(&mut self, event: InputEvent, online: &mut Online) -> bool {
        if event.intent() == Some(Intent::Back) {
            return true;
        }
        match self.menu.act(event).map(|(&row, _)| row) {
            Some(HostRow::Back) => return true,
            Some(HostRow::Approve) => {
                online.approve_files();
                return true;
            }
            Some(HostRow::NewGuests) => online.set_closed(online.lobby().is_some_and(|lobby| !lobby.closed)),
            Some(HostRow::Remove(guest)) if self.asking == Some(guest) => online.remove(guest),
            Some(HostRow::Remove(guest)) => self.asking = Some(guest),
            Some(HostRow::File(_)) | None => {}
        }
        if self.selected() != self.asking.map(HostRow::Remove) {
            self.asking = None;
        }
        self.refresh(online);
        false
    }

    pub fn draw(&self, surface: &mut Surface, online: &Online) {
        let title = match self.list {
            HostList::Files => format!("Files to send: {}", online.file_names().len()),
            HostList::Guests => "Guests".into(),
        };
        let note = match (self.list, self.selected()) {
            (HostList::Files, _) if online.must_approve() => "No guest gets any of these files until you send them.",
            (HostList::Files, _) => "Each guest who agrees, and each spectator, gets these files and no others.",
            (HostList::Guests, Some(HostRow::Remove(_))) => {
                "A removed guest still knows the code. Keep new guests out too, or they could join as someone new."
            }
            (HostList::Guests, _) => "Closing the lobby keeps new guests out. Whoever has been in may still come back.",
        };
        widgets::titled_panel(surface, PANEL, &title);
        self.menu.draw(surface);
        let inside = widgets::panel(surface, NOTE).inset(2, 0);
        surface.paragraph(note, inside, TextStyle::new(Argb::CREAM));
    }
}
