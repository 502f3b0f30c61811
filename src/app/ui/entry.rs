//! A field for a number or text. The player types, or uses an on-screen keyboard with the mouse, a finger
//! or a pad. A phone's own keyboard replaces the on-screen one.

use super::TextField;
use crate::app::input::{InputEvent, Intent, Key};
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, text_width, widgets, wrap};
use crate::script::OptionSpec;

const NUMBER: &[&str] = &["123456", "7890-."];
const TEXT: &[&str] =
    &["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789.,:;!?'\"-+*/=_()", "[]{}<>@#$%&^~`|\\ "];
/// Keys that are large enough for a finger do not all fit, so a touch screen shows one of these pages at a time. Each
/// has the label of the key that leads to it.
const TOUCH_PAGES: [(&str, &[&str]); 3] =
    [("ABC", &[TEXT[0], " "]), ("abc", &[TEXT[1], " "]), ("123", &[TEXT[2], TEXT[3]])];
const KEY_PITCH: i32 = 19;
/// The height of the heading and the field.
const NOTE_TOP: i32 = 53;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKey {
    Character(char),
    NextPage,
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
    is_number: bool,
    /// An index into [`TOUCH_PAGES`].
    page: usize,
    format: PictureFormat,
    /// The panel then has no character keys, and stays above that keyboard. Set this before [`TextEntry::place`].
    pub has_phone_keyboard: bool,
    panel: Rect,
    note_area: Rect,
    pub(super) rows: Vec<Vec<(EntryKey, Rect)>>,
    /// The row and the column of the selected on-screen key.
    cursor: (usize, usize),
}

impl TextEntry {
    pub fn text(title: &str, text: String, advice: String) -> TextEntry {
        TextEntry::new(title, text, advice, false)
    }

    pub fn number(title: &str, text: String, advice: String) -> TextEntry {
        TextEntry::new(title, text, advice, true)
    }

    fn new(title: &str, text: String, advice: String, is_number: bool) -> TextEntry {
        let mut entry = TextEntry {
            title: title.into(),
            text,
            is_old_value: true,
            limit: OptionSpec::MAX_TEXT,
            advice,
            error: None,
            is_number,
            page: 0,
            format: PictureFormat::STANDARD,
            has_phone_keyboard: false,
            panel: Rect::default(),
            note_area: Rect::default(),
            rows: Vec::new(),
            cursor: (0, 0),
        };
        entry.place(PictureFormat::STANDARD);
        entry
    }

    /// Lays the panel and its keys out, and selects Done.
    pub fn place(&mut self, format: PictureFormat) {
        self.format = format;
        let content = format.content();
        let width = match (self.is_number, format.touch_target) {
            (true, _) => content.width.min(280),
            (false, None) => content.width.min(512),
            (false, Some(_)) => content.width,
        };
        let key_height = format.touch_target.unwrap_or(KEY_PITCH);
        let key_rows = self.key_rows(width - 16, self.page);
        // The panel has the same size on every page.
        let most_rows = self.key_rows(width - 16, TOUCH_PAGES.len() - 1).len() as i32;
        let keys_height = most_rows * key_height + 8;
        let least_lines = match (self.has_phone_keyboard, format.is_tall()) {
            (true, false) => 1,
            (false, true) => 5,
            _ => 3,
        };
        let wanted_lines = wrap(&self.advice, width - 16).take(40).count().max(least_lines) as i32;
        let note_height = (wanted_lines * LINE_HEIGHT).min(content.height - NOTE_TOP - keys_height - 4);
        self.panel = content.centered(width, NOTE_TOP + note_height + 4 + keys_height);
        if self.has_phone_keyboard {
            self.panel.y = content.y;
        }
        self.note_area = self.panel.inset(8, 0).row(NOTE_TOP, note_height);
        let top = self.panel.height - 8 - key_rows.len() as i32 * key_height;
        let columns = key_rows.iter().map(Vec::len).max().unwrap_or(1);
        self.rows.clear();
        for (row, keys) in (0..).zip(key_rows) {
            let strip = self.panel.inset(8, 0).row(top + row * key_height, key_height);
            let is_control_row = keys.contains(&EntryKey::Done);
            let pitch = strip.width / if is_control_row { keys.len() } else { columns } as i32;
            let strip = strip.centered(pitch * keys.len() as i32, key_height);
            self.rows.push((0..).zip(keys).map(|(column, key)| (key, strip.column(column * pitch, pitch))).collect());
        }
        self.select_done();
    }

    /// Returns the keys in rows that fit in `width`. The last row has the keys that are not characters.
    fn key_rows(&self, width: i32, page: usize) -> Vec<Vec<EntryKey>> {
        if self.has_phone_keyboard {
            return vec![vec![EntryKey::Clear, EntryKey::Done]];
        }
        let mut controls = vec![EntryKey::Delete, EntryKey::Clear, EntryKey::Done];
        let (lines, columns): (Vec<String>, i32) = match self.format.touch_target {
            _ if self.is_number => (NUMBER.iter().map(|&line| line.into()).collect(), 6),
            Some(target) => {
                controls.insert(0, EntryKey::NextPage);
                (vec![TOUCH_PAGES[page].1.concat()], width / target)
            }
            None => (TEXT.iter().map(|&line| line.into()).collect(), if self.format.is_tall() { 13 } else { 26 }),
        };
        let mut rows = Vec::new();
        for line in lines {
            let keys: Vec<_> = line.chars().map(EntryKey::Character).collect();
            let row_count = keys.len().div_ceil(columns as usize);
            rows.extend(keys.chunks(keys.len().div_ceil(row_count)).map(<[_]>::to_vec));
        }
        rows.push(controls);
        rows
    }

    fn select_done(&mut self) {
        let row = self.rows.len() - 1;
        self.cursor = (row, self.rows[row].len() - 1);
    }

    pub fn limited_to(self, limit: usize) -> TextEntry {
        TextEntry { limit, ..self }
    }

    pub fn field(&self) -> TextField<'_> {
        TextField { text: &self.text, is_number: self.is_number }
    }

    pub fn replace_text(&mut self, text: &str) {
        self.type_in(EntryKey::Clear);
        self.paste(text);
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
        self.select_done();
        self.press(key)
    }

    fn press(&mut self, key: EntryKey) -> Option<EntryOutcome> {
        match key {
            EntryKey::Character(character) if self.is_old_value => self.text = character.into(),
            EntryKey::Character(character) if self.text.chars().count() < self.limit => self.text.push(character),
            EntryKey::Character(_) => {}
            EntryKey::NextPage => {
                self.page = (self.page + 1) % TOUCH_PAGES.len();
                self.place(self.format);
                return None;
            }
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
        let inside = widgets::named_panel(surface, self.panel, &self.title);
        self.draw_field(surface, inside.row(4, 22));
        let (note, style) = match &self.error {
            Some(error) => (error, TextStyle::new(Argb::RED).may_shorten()),
            None => (&self.advice, TextStyle::new(Argb::MUTED)),
        };
        surface.paragraph(note, self.note_area, style.centered());
        let chosen = self.rows[self.cursor.0][self.cursor.1].0;
        for &(key, area) in self.rows.iter().flatten() {
            let label = match key {
                EntryKey::Character(' ') => if area.width < 22 { "Sp" } else { "Spc" }.into(),
                EntryKey::Character(character) => character.to_string(),
                EntryKey::NextPage => TOUCH_PAGES[(self.page + 1) % TOUCH_PAGES.len()].0.into(),
                EntryKey::Delete => "Delete".into(),
                EntryKey::Clear => "Clear".into(),
                EntryKey::Done => "Done".into(),
            };
            let (face, ink) = if key == chosen { (Argb::GOLD, Argb::INK) } else { (Argb::PANEL_EDGE, Argb::CREAM) };
            surface.mark_target(area);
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
