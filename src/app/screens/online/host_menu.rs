//! The host's two lists: the files that guests are sent, and the guests.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::net::{MemberId, Online};
use crate::render::{Argb, PictureFormat, Rect, Surface, TextStyle, widgets};

/// Returns the areas of the list and of the note about it.
fn panels(format: PictureFormat) -> [Rect; 2] {
    format.main_and_side(340, 180, 72)
}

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
    pub fn new(list: HostList, online: &Online, format: PictureFormat) -> HostMenu {
        let menu = Menu::new(Rect::default(), Vec::new());
        let mut host_menu = HostMenu { list, menu, asking: None };
        host_menu.refresh(online);
        host_menu.place(format);
        host_menu
    }

    pub fn place(&mut self, format: PictureFormat) {
        let [list, _] = panels(format);
        self.menu.place(widgets::menu_area(list), format);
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
                    items.push(Item::new("Send these files", HostRow::Approve));
                }
                items.push(Item { heading: true, ..Item::new("Files", HostRow::Back) });
                let names = online.file_names().iter().enumerate();
                items.extend(names.map(|(place, name)| Item::new(name, HostRow::File(place)).may_shorten()));
                items.pop_if(|item| item.heading);
            }
            (HostList::Guests, Some(lobby)) => {
                let value = if lobby.closed { "Kept out" } else { "May join" };
                items.push(Item::with_value("New guests", value, HostRow::NewGuests));
                for guest in &lobby.members[1..] {
                    let role = match self.asking {
                        Some(asked) if asked == guest.id => "Remove?",
                        _ if lobby.is_seated(guest.id) => "Plays",
                        _ => "Watches",
                    };
                    items.push(Item {
                        note: Some(role.into()),
                        ..Item::new(&guest.name, HostRow::Remove(guest.id)).may_shorten()
                    });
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
            (HostList::Guests, Some(HostRow::Remove(_))) if self.asking.is_some() => {
                "Choose again to remove this guest. They still know the code, so keep new guests out too."
            }
            (HostList::Guests, Some(HostRow::Remove(_))) => "Choose a guest twice to remove them from the lobby.",
            (HostList::Guests, _) => "Closing the lobby keeps new guests out. Whoever has been in may still come back.",
        };
        let [list, side] = panels(surface.format());
        widgets::titled_panel(surface, list, &title);
        self.menu.draw(surface);
        let inside = widgets::panel(surface, side);
        surface.paragraph(note, inside, TextStyle::new(Argb::CREAM));
    }
}
