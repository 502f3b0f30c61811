//! A field for a number or text. The player types, or uses an on-screen keyboard with the mouse or a pad.

use crate::app::input::{InputEvent, Intent, Key};
use crate::render::{Argb, LINE_HEIGHT, Rect, SCREEN, Surface, TextStyle, text_width, widgets};
use crate::script::OptionSpec;

const NUMBER: &[&str] = &["123456", "7890-."];
const TEXT: &[&str] =
    &["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789.,:;!?'\"-+*/=_()", "[]{}<>@#$%&^~`|\\ "];
const KEY_PITCH: i32 = 19;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKey {
    Character(char),
    Delete,
    Clear,
    Done,
}

#[derive(Debug, PartialEq, Eq)]
pub enum EntryOutcome {
    Done(String),
    Cancelled,
}

pub struct TextEntry {
    title: String,
    text: String,
    /// The text is still the old value, which the first character replaces.
    is_old_value: bool,
    /// The maximum length, in characters.
    limit: usize,
    advice: String,
    /// Why the text was refused.
    pub error: Option<String>,
    panel: Rect,
    pub(super) rows: Vec<Vec<(EntryKey, Rect)>>,
    /// The row and the column of the selected on-screen key.
    cursor: (usize, usize),
}

impl TextEntry {
    pub fn text(title: &str, text: String, advice: String) -> TextEntry {
        TextEntry::new(title, text, advice, TEXT, 512)
    }

    pub fn number(title: &str, text: String, advice: String) -> TextEntry {
        TextEntry::new(title, text, advice, NUMBER, 280)
    }

    fn new(title: &str, text: String, advice: String, layout: &[&str], width: i32) -> TextEntry {
        let panel = SCREEN.centered(width, (layout.len() as i32 + 1) * KEY_PITCH + 104);
        let mut key_rows: Vec<Vec<EntryKey>> = Vec::new();
        for characters in layout {
            key_rows.push(characters.chars().map(EntryKey::Character).collect());
        }
        key_rows.push(vec![EntryKey::Delete, EntryKey::Clear, EntryKey::Done]);
        let mut rows = Vec::new();
        for (row, keys) in (0..).zip(key_rows) {
            let strip = panel.inset(8, 0).row(96 + row * KEY_PITCH, KEY_PITCH);
            let pitch = strip.width / keys.len() as i32;
            let strip = strip.centered(pitch * keys.len() as i32, KEY_PITCH);
            rows.push((0..).zip(keys).map(|(column, key)| (key, strip.column(column * pitch, pitch))).collect());
        }
        let cursor = (layout.len(), 2);
        let limit = OptionSpec::MAX_TEXT;
        TextEntry { title: title.into(), text, is_old_value: true, limit, advice, error: None, panel, rows, cursor }
    }

    pub fn limited_to(self, limit: usize) -> TextEntry {
        TextEntry { limit, ..self }
    }

    /// Enters the text as if it were typed. Line breaks become spaces.
    pub fn paste(&mut self, text: &str) {
        for character in text.chars().take(self.limit) {
            self.type_in(EntryKey::Character(if character.is_control() { ' ' } else { character }));
        }
    }

    pub fn handle(&mut self, event: InputEvent) -> Option<EntryOutcome> {
        match (event, event.intent()) {
            (InputEvent::Type(character), _) => return self.type_in(EntryKey::Character(character)),
            (InputEvent::Press(Key("Backspace")), _) => return self.type_in(EntryKey::Delete),
            // W, A, S and D move through other menus, but here they are letters.
            (InputEvent::Press(Key(name)), _) if name.len() == 1 => {}
            (_, Some(Intent::Back)) => return Some(EntryOutcome::Cancelled),
            (_, Some(Intent::Confirm)) => return self.press(self.rows[self.cursor.0][self.cursor.1].0),
            (_, Some(Intent::Up)) => self.move_down(self.rows.len() - 1),
            (_, Some(Intent::Down)) => self.move_down(1),
            (_, Some(Intent::Left)) => self.move_right(self.rows[self.cursor.0].len() - 1),
            (_, Some(Intent::Right)) => self.move_right(1),
            (InputEvent::Point(Some((x, y))), _) => self.cursor = self.key_at(x, y)?,
            (InputEvent::Click(x, y), _) => {
                self.cursor = self.key_at(x, y)?;
                return self.press(self.rows[self.cursor.0][self.cursor.1].0);
            }
            _ => {}
        }
        None
    }

    /// Also selects Done, so that Enter finishes the entry.
    fn type_in(&mut self, key: EntryKey) -> Option<EntryOutcome> {
        self.cursor = (self.rows.len() - 1, 2);
        self.press(key)
    }

    fn press(&mut self, key: EntryKey) -> Option<EntryOutcome> {
        match key {
            EntryKey::Character(character) if self.is_old_value => self.text = character.into(),
            EntryKey::Character(character) if self.text.chars().count() < self.limit => self.text.push(character),
            EntryKey::Character(_) => {}
            EntryKey::Delete => drop(self.text.pop()),
            EntryKey::Clear => self.text.clear(),
            EntryKey::Done => return Some(EntryOutcome::Done(self.text.clone())),
        }
        self.is_old_value = false;
        self.error = None;
        None
    }

    fn move_right(&mut self, columns: usize) {
        self.cursor.1 = (self.cursor.1 + columns) % self.rows[self.cursor.0].len();
    }

    fn move_down(&mut self, rows: usize) {
        let x = self.rows[self.cursor.0][self.cursor.1].1.center_x();
        let row = (self.cursor.0 + rows) % self.rows.len();
        self.cursor = (row, self.rows[row].iter().rposition(|(_, area)| area.x <= x).unwrap_or(0));
    }

    fn key_at(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let column = |keys: &[(EntryKey, Rect)]| keys.iter().position(|(_, area)| area.contains(x, y));
        self.rows.iter().enumerate().find_map(|(row, keys)| Some((row, column(keys)?)))
    }

    pub fn draw(&self, surface: &mut Surface) {
        let inside = widgets::titled_panel(surface, self.panel, &self.title);
        self.draw_field(surface, inside.row(4, 22));
        let (note, color) = match &self.error {
            Some(error) => (error, Argb::RED),
            None => (&self.advice, Argb::MUTED),
        };
        surface.paragraph(note, inside.row(33, 3 * LINE_HEIGHT), TextStyle::new(color).centered());
        let chosen = self.rows[self.cursor.0][self.cursor.1].0;
        for &(key, area) in self.rows.iter().flatten() {
            let label = match key {
                EntryKey::Character(' ') => "Spc".into(),
                EntryKey::Character(character) => character.to_string(),
                EntryKey::Delete => "Delete".into(),
                EntryKey::Clear => "Clear".into(),
                EntryKey::Done => "Done".into(),
            };
            let (face, ink) = if key == chosen { (Argb::GOLD, Argb::INK) } else { (Argb::PANEL_EDGE, Argb::CREAM) };
            surface.fill_rounded(area.inset(1, 1), 3, face);
            surface.label(&label, area, TextStyle::new(ink).centered());
        }
    }

    fn draw_field(&self, surface: &mut Surface, field: Rect) {
        surface.fill_rounded(field, 4, Argb::INK);
        let room = field.inset(8, 0);
        let tails = self.text.char_indices().rev().map(|(start, _)| &self.text[start..]);
        let tail = tails.take_while(|tail| text_width(tail) <= room.width).last().unwrap_or_default();
        let written = room.centered(text_width(tail), 13);
        if self.is_old_value && !tail.is_empty() {
            surface.fill(written.inset(-2, 0), Argb::PANEL_EDGE);
        }
        surface.label(tail, written, TextStyle::new(Argb::WHITE));
        surface.fill(written.column(written.width + 2, 1), Argb::GOLD);
    }
}
