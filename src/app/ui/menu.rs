//! A list to choose from by keys, mouse or finger. It scrolls if it is longer than its area.

use crate::app::input::{InputEvent, Intent};
use crate::render::widgets::{self, MenuRow, MessageLayout, ROW_HEIGHT};
use crate::render::{Argb, PictureFormat, Rect, Surface, TextStyle};

pub struct Item<T> {
    pub label: String,
    /// Shown at the right.
    pub note: Option<String>,
    /// The note is a value, which Left, Right and clicks on its arrows change.
    pub arrows: bool,
    /// The item is marked in red, because its value is invalid.
    pub flagged: bool,
    /// The item is dimmed.
    pub disabled: bool,
    /// The item is a heading for those below it. A heading is never selected, and must not be the last item.
    pub heading: bool,
    /// The label or the note is a user's text, which may end in an ellipsis.
    pub may_shorten: bool,
    pub choice: T,
}

impl<T> Item<T> {
    pub fn new(label: impl Into<String>, choice: T) -> Item<T> {
        Item {
            label: label.into(),
            note: None,
            arrows: false,
            flagged: false,
            disabled: false,
            heading: false,
            may_shorten: false,
            choice,
        }
    }

    pub fn may_shorten(self) -> Item<T> {
        Item { may_shorten: true, ..self }
    }

    fn row(&self, selected: bool) -> MenuRow<'_> {
        let Item { arrows, disabled, may_shorten, .. } = *self;
        MenuRow { label: &self.label, value: self.note.as_deref(), arrows, selected, disabled, may_shorten }
    }

    /// Makes plain items from their labels and choices.
    pub fn list(choices: impl IntoIterator<Item = (&'static str, T)>) -> Vec<Item<T>> {
        choices.into_iter().map(|(label, choice)| Item::new(label, choice)).collect()
    }

    pub fn with_value(label: impl Into<String>, value: impl ToString, choice: T) -> Item<T> {
        Item { note: Some(value.to_string()), arrows: true, ..Item::new(label, choice) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Choose,
    /// Changes to the previous (-1) or the next (1) value.
    Step(i32),
}

impl MenuAction {
    /// Choosing a value steps it forward.
    pub fn direction(self) -> i32 {
        match self {
            MenuAction::Choose => 1,
            MenuAction::Step(by) => by,
        }
    }
}

pub struct Menu<T> {
    items: Vec<Item<T>>,
    area: Rect,
    /// As [`PictureFormat::touch_target`].
    touch_target: Option<i32>,
    has_descriptions: bool,
    selected: usize,
    /// The first item in view.
    top: usize,
}

impl<T> Menu<T> {
    pub fn new(area: Rect, items: Vec<Item<T>>) -> Menu<T> {
        Menu { items, area, touch_target: None, has_descriptions: false, selected: 0, top: 0 }
    }

    /// For a screen that describes the selected row. A finger cannot hover, so its first tap on a row only selects it.
    pub fn with_descriptions(self) -> Menu<T> {
        Menu { has_descriptions: true, ..self }
    }

    /// Moves the menu to `area`, with the format's height of row. Call this again on [`Update::Resized`](super::Update).
    pub fn place(&mut self, area: Rect, format: PictureFormat) {
        if self.area != area || self.touch_target != format.touch_target {
            self.area = area;
            self.touch_target = format.touch_target;
            self.top = 0;
            self.select(self.selected);
        }
    }

    fn row_height(&self) -> i32 {
        self.touch_target.unwrap_or(ROW_HEIGHT)
    }

    pub fn selected(&self) -> Option<&Item<T>> {
        self.items.get(self.selected)
    }

    /// `index` is one that [`Menu::rows`] returned.
    pub fn choice(&self, index: usize) -> &T {
        &self.items[index].choice
    }

    pub fn select_where(&mut self, wanted: impl Fn(&T) -> bool) {
        self.select(self.items.iter().position(|item| !item.heading && wanted(&item.choice)).unwrap_or(0));
    }

    /// Replaces the items, and keeps the selection and the scroll position.
    pub fn replace(&mut self, items: Vec<Item<T>>) {
        self.items = items;
        self.top = self.top.min(self.items.len().saturating_sub(self.visible_rows()));
        if !self.selectable_in_view().any(|index| index == self.selected) {
            self.select(self.selected.min(self.items.len().saturating_sub(1)));
        }
    }

    /// Returns the item's choice if the event chose one.
    pub fn handle(&mut self, event: InputEvent) -> Option<&T> {
        self.act(event).filter(|(_, act)| *act == MenuAction::Choose).map(|(choice, _)| choice)
    }

    /// Returns the item's choice and the action, if the event chose or stepped an item.
    pub fn act(&mut self, event: InputEvent) -> Option<(&T, MenuAction)> {
        let last = self.items.len().checked_sub(1)?;
        let mut act = None;
        match (event, event.intent()) {
            (_, Some(Intent::Up)) => {
                self.select(self.items[..self.selected].iter().rposition(|item| !item.heading).unwrap_or(last))
            }
            (_, Some(Intent::Down)) => self.select((self.selected + 1) % self.items.len()),
            (_, Some(Intent::Left)) => act = Some(MenuAction::Step(-1)),
            (_, Some(Intent::Right)) => act = Some(MenuAction::Step(1)),
            (_, Some(Intent::Confirm)) => act = Some(MenuAction::Choose),
            (InputEvent::Scroll(rows), _) => self.scroll(rows as isize),
            (InputEvent::Point(Some((x, y))), _) if self.touch_target.is_none() => self.selected = self.row_at(x, y)?.0,
            (InputEvent::Click(x, y), _) => act = self.click(x, y),
            _ => {}
        }
        let item = &self.items[self.selected];
        act.filter(|&act| act == MenuAction::Choose || item.arrows).map(|act| (&item.choice, act))
    }

    fn click(&mut self, x: i32, y: i32) -> Option<MenuAction> {
        let Some((index, area)) = self.row_at(x, y) else {
            let (.., direction) = self.scroll_arrows().find(|(area, ..)| area.contains(x, y))?;
            self.scroll(direction * (self.visible_rows() as isize - 1).max(1));
            return None;
        };
        let was_selected = self.selected == index;
        self.selected = index;
        let arrows = self.items[index].row(true).layout(area, self.touch_target).arrows;
        for (arrow, by) in arrows.into_iter().zip([-1, 1]) {
            if arrow.contains(x, y) {
                return Some(MenuAction::Step(by));
            }
        }
        let only_selects = self.has_descriptions && self.touch_target.is_some() && !was_selected;
        if only_selects { None } else { Some(MenuAction::Choose) }
    }

    /// A wheel moves the selection with the list. A swipe moves it only as far as it must to stay in view.
    fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows).min(self.items.len().saturating_sub(self.visible_rows()));
        let wanted =
            if self.touch_target.is_some() { self.selected } else { self.selected.saturating_add_signed(rows) };
        // Of the two rows beside a heading, the one further from the old selection wins.
        let distance = |index: &usize| (index.abs_diff(wanted), *index == self.selected);
        match self.selectable_in_view().min_by_key(distance) {
            Some(nearest) => self.selected = nearest,
            None => self.select(self.top),
        }
    }

    fn selectable_in_view(&self) -> impl Iterator<Item = usize> {
        self.rows().map(|(index, _)| index).filter(|&index| !self.items[index].heading)
    }

    pub fn draw(&self, surface: &mut Surface) {
        for (index, area) in self.rows() {
            let item = &self.items[index];
            if item.heading {
                let width = surface.label(&item.label, area.inset(4, 0), TextStyle::new(Argb::SKY));
                surface.fill(
                    area.inset(4, 0).column(width + 6, area.width - width - 14).row(area.height / 2, 1),
                    Argb::PANEL_EDGE,
                );
                continue;
            }
            surface.mark_target(area);
            widgets::menu_row(surface, area, &item.row(index == self.selected));
            if item.flagged {
                surface.fill_rounded(area, 4, Argb::RED.faded(70));
            }
        }
        for (area, arrow, _) in self.scroll_arrows() {
            surface.label(arrow, area, TextStyle::new(Argb::GOLD).centered());
        }
        if self.touch_target.is_some() && self.items.len() > self.visible_rows() {
            self.draw_scroll_bar(surface);
        }
    }

    fn draw_scroll_bar(&self, surface: &mut Surface) {
        let track = self.area.column(self.area.width - 1, 2).row(0, self.visible_rows() as i32 * self.row_height());
        let pixels = |items: usize| (track.height as usize * items / self.items.len()) as i32;
        surface.fill(track, Argb::INK);
        surface.fill(track.row(pixels(self.top), pixels(self.visible_rows()) + 1), Argb::GOLD);
    }

    /// The arrows that show that there is more above or below, and their directions. A finger swipes instead.
    fn scroll_arrows(&self) -> impl Iterator<Item = (Rect, &'static str, isize)> {
        let has_arrows = self.touch_target.is_none();
        let above = (has_arrows && self.top > 0).then(|| (self.area.row(-7, 8), "▲", -1));
        let more_below = has_arrows && self.top + self.visible_rows() < self.items.len();
        above.into_iter().chain(more_below.then(|| (self.area.row(self.area.height - 1, 8), "▼", 1)))
    }

    fn visible_rows(&self) -> usize {
        (self.area.height / self.row_height()).max(1) as usize
    }

    fn select(&mut self, index: usize) {
        let is_heading = |index: usize| self.items.get(index).is_some_and(|item| item.heading);
        let index = if is_heading(index) { index + 1 } else { index };
        // The heading above the selected item is scrolled into view with it.
        let shows_heading = index > 0 && is_heading(index - 1) && self.visible_rows() > 1;
        let max_top = if shows_heading { index - 1 } else { index };
        let min_top = (index + 1).saturating_sub(self.visible_rows());
        self.selected = index;
        self.top = self.top.clamp(min_top, max_top);
    }

    /// Returns the index and the area of each item in view.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let areas = (0..).map(|index| self.area.row(index * self.row_height(), self.row_height()));
        (self.top..self.items.len()).take(self.visible_rows()).zip(areas)
    }

    fn row_at(&self, x: i32, y: i32) -> Option<(usize, Rect)> {
        self.rows().find(|&(index, area)| area.contains(x, y) && !self.items[index].heading)
    }
}

/// Returns the item that is `by` steps from `current`, wrapping at the ends.
pub fn cycle<T: Clone + PartialEq>(items: &[T], current: &T, by: i32) -> T {
    let index = items.iter().position(|item| item == current).unwrap_or(0) as i32;
    items[(index + by).rem_euclid(items.len() as i32) as usize].clone()
}

/// Draws a message in place of an empty list.
pub fn draw_empty_list(surface: &mut Surface, title: &str, advice: &str) {
    MessageLayout::new(surface.format(), advice, 300, 0).draw(surface, title, advice);
}
