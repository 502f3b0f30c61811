//! A list to choose from by keys or mouse. It scrolls if it is longer than its area.

use crate::app::input::{Event, Intent};
use crate::render::widgets::{self, MenuRow, ROW_HEIGHT};
use crate::render::{Color, Rect, Style, Surface};

pub struct Item<T> {
    pub label: String,
    /// Shown at the right.
    pub note: Option<&'static str>,
    pub choice: T,
}

pub struct Menu<T> {
    items: Vec<Item<T>>,
    area: Rect,
    selected: usize,
    /// The first item in view.
    top: usize,
}

impl<T> Menu<T> {
    pub fn new(area: Rect, items: Vec<Item<T>>) -> Menu<T> {
        Menu { items, area, selected: 0, top: 0 }
    }

    pub fn of(area: Rect, items: impl IntoIterator<Item = (&'static str, T)>) -> Menu<T> {
        Menu::new(
            area,
            items.into_iter().map(|(label, choice)| Item { label: label.into(), note: None, choice }).collect(),
        )
    }

    pub fn selected(&self) -> Option<&Item<T>> {
        self.items.get(self.selected)
    }

    pub fn select_where(&mut self, wanted: impl Fn(&T) -> bool) {
        self.select(self.items.iter().position(|item| wanted(&item.choice)).unwrap_or(0));
    }

    /// Gives what was chosen, if the event chose something.
    pub fn handle(&mut self, event: Event) -> Option<&T> {
        let last = self.items.len().checked_sub(1)?;
        match (event, event.intent()) {
            (_, Some(Intent::Up)) => self.select(self.selected.checked_sub(1).unwrap_or(last)),
            (_, Some(Intent::Down)) => self.select((self.selected + 1) % self.items.len()),
            (Event::Scroll(rows), _) => self.select(self.selected.saturating_add_signed(rows as isize).min(last)),
            (Event::Point(Some((x, y))) | Event::Click(x, y), _) => self.select(self.item_at(x, y)?),
            _ => {}
        }
        let chosen = matches!(event, Event::Click(..)) || event.intent() == Some(Intent::Confirm);
        chosen.then(|| &self.items[self.selected].choice)
    }

    pub fn draw(&self, surface: &mut Surface) {
        for (index, area) in self.rows() {
            let Item { label, note, .. } = &self.items[index];
            let row = MenuRow { label, value: *note, selected: index == self.selected, ..MenuRow::default() };
            widgets::menu_row(surface, area, &row);
        }
        let more_below = self.top + self.room() < self.items.len();
        for (shown, arrow, offset) in [(self.top > 0, "▲", -6), (more_below, "▼", self.area.height - 2)] {
            if shown {
                surface.label(arrow, self.area.row(offset, 8), Style::new(Color::GOLD).centered());
            }
        }
    }

    fn room(&self) -> usize {
        (self.area.height / ROW_HEIGHT).max(1) as usize
    }

    fn select(&mut self, index: usize) {
        self.selected = index;
        self.top = self.top.clamp((index + 1).saturating_sub(self.room()), index);
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let areas = (0..).map(|row| self.area.row(row * ROW_HEIGHT, ROW_HEIGHT));
        (self.top..self.items.len()).take(self.room()).zip(areas)
    }

    fn item_at(&self, x: i32, y: i32) -> Option<usize> {
        self.rows().find(|(_, area)| area.contains(x, y)).map(|(index, _)| index)
    }
}

/// The keys of a screen that is a menu, and what Escape does there.
pub fn key_bar(surface: &mut Surface, escape: Option<&str>) {
    let keys = [("↑ ↓", "Select"), ("Enter", "Choose")].into_iter().chain(escape.map(|meaning| ("Esc", meaning)));
    widgets::key_bar(surface, &keys.collect::<Vec<_>>());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::Key;

    #[test]
    fn a_long_menu_scrolls_and_is_clicked_where_it_is_shown() {
        let mut menu = Menu::of(Rect::new(0, 0, 100, 3 * ROW_HEIGHT), (0..10).map(|number| ("item", number)));
        assert_eq!(menu.handle(Event::Press(Key("Up"))), None);
        assert_eq!(menu.handle(Event::Press(Key("Enter"))), Some(&9));
        assert_eq!(menu.handle(Event::Click(5, 5)), Some(&7));
        assert_eq!(menu.handle(Event::Click(5, 3 * ROW_HEIGHT)), None);
        menu.handle(Event::Scroll(-20));
        assert_eq!(menu.handle(Event::Click(5, ROW_HEIGHT)), Some(&1));
    }
}
