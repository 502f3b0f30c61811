//! How to play, in pictures, and the controls: the keys as they are bound, or the gestures of a touch screen.

use std::sync::Arc;

use crate::app::input::{InputEvent, Intent, Key, TouchStyle, keymaps};
use crate::app::ui::legend::{BACK, Press, SIDEWAYS, UP_DOWN};
use crate::app::ui::menu::cycle;
use crate::app::ui::{Context, Response, Screen, ScreenState, Update};
use crate::engine::Buttons;
use crate::mods::catalogue;
use crate::render::widgets::{self, KEY_HEIGHT};
use crate::render::{Argb, Art, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, text_width, wrap};
use crate::script::{Action, HelpParagraph, ModeInfo, describe_mode, label_of};
use crate::store::{Control, Settings, Steered};

/// The width and height of the space for a picture.
const PICTURE: i32 = 64;
const GAP: i32 = 10;
/// The panel has room for this many.
const MAX_ACTIONS: usize = 3;
const LABEL_WIDTH: i32 = 76;

pub struct HelpScreen {
    title: String,
    paragraphs: Vec<HelpParagraph>,
    format: PictureFormat,
    pages: Vec<Vec<HelpParagraph>>,
    /// A tall picture has the controls on a page of their own, after the last of `pages`.
    page: usize,
    art: Arc<Art>,
    /// What the listed keys control.
    steered: Steered,
    has_hard_drop: bool,
    actions: Vec<Action>,
    people: usize,
    /// Each row is a meaning, followed by the keys for each column.
    pub(super) table: Vec<Vec<String>>,
}

impl HelpScreen {
    /// Shows the default mode's help.
    pub fn new(context: &Context) -> HelpScreen {
        let mode = describe_mode(&context.library, &catalogue().default_mode).expect("the default mode loads");
        HelpScreen { title: "How to play".into(), ..HelpScreen::of(&mode, context.media().art.clone(), context) }
    }

    /// Shows the mode's `help`, or its description if it has none.
    pub fn of(mode: &ModeInfo, art: Arc<Art>, context: &Context) -> HelpScreen {
        let described = [HelpParagraph { picture: None, text: mode.description.clone() }];
        let help = &mode.presentation.help;
        let mut screen = HelpScreen {
            title: format!("How to play {}", mode.name),
            paragraphs: if help.is_empty() { described.into() } else { help.to_vec() },
            format: context.format,
            pages: Vec::new(),
            page: 0,
            art,
            steered: if mode.clicks { Steered::Cursor } else { Steered::Capsule },
            has_hard_drop: mode.rules.hard_drop,
            actions: mode.actions.clone(),
            people: 1,
            table: Vec::new(),
        };
        screen.place(context.format);
        screen.list_keys(context);
        screen
    }

    fn place(&mut self, format: PictureFormat) {
        self.format = format;
        self.pages = split_into_pages(&self.paragraphs, self.text_room());
        self.page = self.page.min(self.page_count() - 1);
    }

    /// Returns the areas of the rules and of the controls.
    fn panels(&self) -> [Rect; 2] {
        if self.format.is_tall() { [self.format.content(); 2] } else { self.format.main_and_side(300, 284, 0) }
    }

    fn text_room(&self) -> Rect {
        let [rules, _] = self.panels();
        rules.inset(12, 0).row(26, rules.height - 44)
    }

    fn page_count(&self) -> usize {
        self.pages.len() + usize::from(self.format.is_tall())
    }

    fn shows_controls(&self) -> bool {
        !self.format.is_tall() || self.page == self.pages.len()
    }

    fn shows_keys(&self) -> bool {
        self.shows_controls() && self.format.touch_target.is_none()
    }

    fn list_keys(&mut self, context: &Context) {
        let caps = &context.devices.caps;
        let alone = self.people == 1;
        let keymaps = keymaps(&context.settings.layouts, self.people, &self.actions, caps);
        let columns: Vec<_> = if alone {
            vec![(&keymaps[0], false), (&keymaps[0], true)]
        } else {
            keymaps.iter().zip([false; 4]).collect()
        };
        let row = |meaning: &str, button: Buttons| {
            let keys = columns.iter().map(|&(keymap, on_pad)| {
                let mut keys: Vec<_> = keymap.keys(button, self.steered, on_pad).collect();
                // The columns are narrow for three or four people.
                keys.truncate(if self.people > 2 { 1 } else { 2 });
                keys.into_iter().map(|key| caps.label(key)).collect::<Vec<_>>().join(" ")
            });
            [meaning.into()].into_iter().chain(keys).collect()
        };
        let controls = Control::ALL.into_iter().filter(|control| control.steers() == Some(self.steered));
        let actions = self.actions.iter().enumerate().take(MAX_ACTIONS);
        let actions = actions.map(|(index, action)| row(&label_of(&action.name), Buttons::action(index)));
        self.table = controls.map(|control| row(control.label(), control.button())).chain(actions).collect();
        let fixed = [
            ("Pause", Some(Key::ESCAPE), "Start"),
            ("Mute", caps.mute(), ""),
            ("Fullscreen", Some(Key::FULLSCREEN), ""),
        ];
        for (meaning, key, on_pad) in fixed {
            if let Some(key) =
                key.filter(|&key| keymaps.iter().all(|keymap| keymap.button(key, self.steered).is_none()))
            {
                self.table.push([meaning, &caps.label(key), if alone { on_pad } else { "" }].map(String::from).into());
            }
        }
    }

    fn draw_keys(&self, surface: &mut Surface, panel: Rect) {
        let title = if self.people == 1 { "Playing alone".into() } else { format!("{} people", self.people) };
        let inside = widgets::titled_panel(surface, panel, &format!("◀   {title}   ▶")).inset(0, 2);
        let headings = if self.people == 1 { &["Keys", "Pad"] } else { &["P1", "P2", "P3", "P4"][..self.people] };
        let column_width = (inside.width - LABEL_WIDTH) / headings.len() as i32;
        let column = |index: usize| inside.x + LABEL_WIDTH + index as i32 * column_width;
        for (index, heading) in headings.iter().enumerate() {
            surface.text(heading, column(index), inside.y, TextStyle::new(Argb::GOLD));
        }
        let pitch = ((inside.height - 2 * LINE_HEIGHT) / self.table.len().max(1) as i32).min(KEY_HEIGHT + 4);
        for (row, cells) in (0..).zip(&self.table) {
            let line = inside.row(LINE_HEIGHT + row * pitch, KEY_HEIGHT);
            surface.label(&cells[0], line.column(0, LABEL_WIDTH - 2), TextStyle::new(Argb::CREAM).may_shorten());
            for (index, keys) in cells[1..].iter().enumerate() {
                let mut x = column(index);
                for label in keys.split_whitespace() {
                    let is_second_key = x > column(index);
                    if is_second_key && x + text_width(label) + 6 > column(index + 1) {
                        break;
                    }
                    x += widgets::key_cap(surface, label, x, line.y) + 1;
                }
            }
        }
        let bottom = if self.format.is_tall() { 2 * LINE_HEIGHT } else { LINE_HEIGHT - 2 };
        let footer = inside.row(inside.height - bottom, LINE_HEIGHT);
        surface.label("Change keys in Settings.", footer, TextStyle::new(Argb::MUTED));
    }

    fn touch_style(&self, settings: &Settings) -> TouchStyle {
        match self.steered {
            Steered::Cursor => TouchStyle::Cells,
            Steered::Capsule => TouchStyle::for_capsule(settings.point_to_place, settings.touch_buttons),
        }
    }

    fn draw_gestures(&self, surface: &mut Surface, panel: Rect, style: TouchStyle) {
        const PITCH: i32 = 28;
        let inside = widgets::titled_panel(surface, panel, "Controls").inset(4, 6);
        let gestures = style.help(self.has_hard_drop, &[]);
        let width = gestures.iter().map(|(gesture, _)| text_width(gesture)).max().unwrap_or(0) + GAP;
        for (row, (gesture, meaning)) in (0..).zip(&gestures) {
            let line = inside.row(row * PITCH, PITCH - 4);
            let tile = line.column(0, width);
            surface.fill_rounded(tile, 5, Argb::INK);
            surface.label(gesture, tile, TextStyle::new(Argb::SKY).centered());
            surface.label(meaning, line.column(width + GAP, line.width - width - GAP), TextStyle::new(Argb::CREAM));
        }
        let below = inside.row(gestures.len() as i32 * PITCH + 4, 3 * LINE_HEIGHT);
        let subject = if gestures.is_empty() { "Every move" } else { "Everything else" };
        let advice = format!("{subject} has a button on the screen while you play.");
        surface.paragraph(&advice, below, TextStyle::new(Argb::MUTED));
    }

    fn draw_rules(&self, surface: &mut Surface, panel: Rect, page: &[HelpParagraph]) {
        widgets::named_panel(surface, panel, &self.title);
        let room = self.text_room();
        let mut top = 0;
        for paragraph in page {
            let text = text_area(paragraph, room).moved(0, top);
            if let Some(picture) = &paragraph.picture {
                self.art.draw_illustration(surface, picture, room.row(top, PICTURE).column(0, PICTURE), 0);
            }
            surface.paragraph(&paragraph.text, text, TextStyle::new(Argb::CREAM));
            top += text.height + GAP;
        }
    }
}

/// Returns the area of a paragraph's text at the top of `room`. It is at least as tall as the paragraph's picture.
fn text_area(paragraph: &HelpParagraph, room: Rect) -> Rect {
    let (indent, least_height) = if paragraph.picture.is_some() { (PICTURE + GAP, PICTURE) } else { (0, 0) };
    let height = wrap(&paragraph.text, room.width - indent).count() as i32 * LINE_HEIGHT;
    room.column(indent, room.width - indent).row(0, height.max(least_height))
}

fn split_into_pages(paragraphs: &[HelpParagraph], room: Rect) -> Vec<Vec<HelpParagraph>> {
    let mut pages = Vec::new();
    let mut page = Vec::new();
    let mut top = 0;
    for paragraph in paragraphs.iter().flat_map(|paragraph| split_long_paragraph(paragraph, room)) {
        let height = text_area(&paragraph, room).height;
        if top + height > room.height && top > 0 {
            top = 0;
            pages.push(std::mem::take(&mut page));
        }
        top += height + GAP;
        page.push(paragraph);
    }
    pages.push(page);
    pages
}

/// Splits a paragraph that is longer than a page. Only the first part has the picture.
fn split_long_paragraph(paragraph: &HelpParagraph, room: Rect) -> Vec<HelpParagraph> {
    let lines: Vec<_> = wrap(&paragraph.text, text_area(paragraph, room).width).collect();
    let parts = lines.chunks((room.height / LINE_HEIGHT) as usize);
    let mut picture = paragraph.picture.clone();
    if parts.len() <= 1 {
        return vec![paragraph.clone()];
    }
    parts.map(|lines| HelpParagraph { picture: picture.take(), text: lines.join("\n") }).collect()
}

impl Screen for HelpScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let [rules, controls] = self.panels();
        let pages = Vec::from_iter(0..self.page_count());
        let people = [1, 2, 3, 4];
        match (event, event.intent()) {
            (_, Some(Intent::Back | Intent::Confirm)) => return Some(Response::Back),
            (_, Some(Intent::Up)) => self.page = cycle(&pages, &self.page, -1),
            (_, Some(Intent::Down)) => self.page = cycle(&pages, &self.page, 1),
            (_, Some(Intent::Left)) if self.shows_keys() => self.people = cycle(&people, &self.people, -1),
            (_, Some(Intent::Right)) if self.shows_keys() => self.people = cycle(&people, &self.people, 1),
            // One swipe is several of these events, so a swipe stops at the first or the last page.
            (InputEvent::Scroll(rows), _) => {
                self.page = self.page.saturating_add_signed(rows.signum() as isize).min(pages.len() - 1);
            }
            (InputEvent::Click(x, y), _) if self.shows_keys() && controls.contains(x, y) => {
                self.people = cycle(&people, &self.people, if x < controls.center_x() { -1 } else { 1 });
            }
            (InputEvent::Click(x, y), _) if rules.contains(x, y) => self.page = cycle(&pages, &self.page, 1),
            _ => return None,
        }
        self.list_keys(context);
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::SettingsChanged => self.list_keys(context),
            Update::Resized => self.place(context.format),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        self.art.draw_background(surface, None);
        let [rules, controls] = self.panels();
        if let Some(page) = self.pages.get(self.page) {
            self.draw_rules(surface, rules, page);
        }
        if self.shows_keys() {
            self.draw_keys(surface, controls);
        } else if self.shows_controls() {
            self.draw_gestures(surface, controls, self.touch_style(&context.settings));
        }
        if self.page_count() > 1 {
            let label = format!("Page {} of {}", self.page + 1, self.page_count());
            surface.label(&label, rules.row(rules.height - 17, LINE_HEIGHT), TextStyle::new(Argb::GOLD).centered());
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = Vec::new();
        match (self.page_count(), self.format.touch_target) {
            (1, _) => {}
            (_, None) => legend.push((UP_DOWN, "Page")),
            (_, Some(_)) => legend.push((Press("↓", Some("↓")), "Next page")),
        }
        if self.shows_keys() {
            legend.push((SIDEWAYS, "People"));
        }
        legend.push((BACK, "Back"));
        ScreenState::menu(legend)
    }
}
