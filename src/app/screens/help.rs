//! How to play, in pictures, and the keys as they are bound.

use std::sync::Arc;

use crate::app::input::{InputEvent, Intent, Key, keymaps};
use crate::app::ui::legend::{BACK, SIDEWAYS, UP_DOWN};
use crate::app::ui::menu::cycle;
use crate::app::ui::{Context, Response, Screen, ScreenState, Update};
use crate::engine::Buttons;
use crate::mods::catalogue;
use crate::render::widgets::{self, KEY_HEIGHT};
use crate::render::{Argb, Art, LINE_HEIGHT, Rect, Surface, TextStyle, wrap};
use crate::script::{Action, HelpParagraph, ModeInfo, describe_mode, label_of};
use crate::store::{Control, Steered};

const RULES: Rect = Rect::new(24, 36, 300, 288);
const KEYS: Rect = Rect::new(RULES.x + RULES.width + 8, RULES.y, 284, RULES.height);
/// The width and height of the space for a picture.
const PICTURE: i32 = 64;
const GAP: i32 = 18;
/// The panel has room for this many.
const MAX_ACTIONS: usize = 3;
const PITCH: i32 = KEY_HEIGHT + 4;

pub struct HelpScreen {
    title: String,
    pub(super) pages: Vec<Vec<HelpParagraph>>,
    page: usize,
    art: Arc<Art>,
    /// What the listed keys control.
    steered: Steered,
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
            pages: split_into_pages(if help.is_empty() { &described } else { help }),
            page: 0,
            art,
            steered: if mode.clicks { Steered::Cursor } else { Steered::Capsule },
            actions: mode.actions.clone(),
            people: 1,
            table: Vec::new(),
        };
        screen.list_keys(context);
        screen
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
        let controls = Control::ALL.into_iter().filter(|control| control.steers() == self.steered);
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

    fn draw_keys(&self, surface: &mut Surface) {
        let title = if self.people == 1 { "Playing alone".into() } else { format!("{} people", self.people) };
        let inside = widgets::titled_panel(surface, KEYS, &format!("◀   {title}   ▶")).inset(2, 4);
        let headings = if self.people == 1 { &["Keys", "Pad"] } else { &["P1", "P2", "P3", "P4"][..self.people] };
        let column = |index: usize| inside.x + 80 + index as i32 * (inside.width - 80) / headings.len() as i32;
        for (index, heading) in headings.iter().enumerate() {
            surface.text(heading, column(index), inside.y, TextStyle::new(Argb::GOLD));
        }
        for (row, cells) in (1..).zip(&self.table) {
            let line = inside.row(row * PITCH - 2, KEY_HEIGHT);
            surface.label(&cells[0], line, TextStyle::new(Argb::CREAM));
            for (index, key) in cells[1..].iter().enumerate().filter(|(_, key)| !key.is_empty()) {
                let mut x = column(index);
                for label in key.split(' ') {
                    x += widgets::key_cap(surface, label, x, line.y) + 1;
                }
            }
        }
        let footer = inside.row(inside.height - LINE_HEIGHT, LINE_HEIGHT);
        let advice = "Change keys in Settings.";
        surface.paragraph(advice, footer, TextStyle::new(Argb::MUTED));
    }
}

fn lessons_area() -> Rect {
    RULES.inset(14, 0).row(30, RULES.height - 46)
}

/// Returns the area of the text of a lesson that starts at `top`.
fn text_area(lesson: &HelpParagraph, top: i32) -> Rect {
    let area = lessons_area();
    let indent = if lesson.picture.is_some() { PICTURE + 14 } else { 0 };
    let height = wrap(&lesson.text, area.width - indent).count() as i32 * LINE_HEIGHT;
    area.column(indent, area.width - indent).row(top, height.max(indent - 14))
}

fn split_into_pages(lessons: &[HelpParagraph]) -> Vec<Vec<HelpParagraph>> {
    let mut pages = Vec::new();
    let mut page = Vec::new();
    let mut top = 0;
    for lesson in lessons.iter().flat_map(split_long_lesson) {
        let height = text_area(&lesson, 0).height;
        if top + height > lessons_area().height && top > 0 {
            top = 0;
            pages.push(std::mem::take(&mut page));
        }
        top += height + GAP;
        page.push(lesson);
    }
    pages.push(page);
    pages
}

/// Splits a lesson that is longer than a page. Only the first part has the picture.
fn split_long_lesson(lesson: &HelpParagraph) -> Vec<HelpParagraph> {
    let lines: Vec<_> = wrap(&lesson.text, text_area(lesson, 0).width).collect();
    let parts = lines.chunks((lessons_area().height / LINE_HEIGHT) as usize);
    let mut picture = lesson.picture.clone();
    if parts.len() <= 1 {
        return vec![lesson.clone()];
    }
    parts.map(|lines| HelpParagraph { picture: picture.take(), text: lines.join("\n") }).collect()
}

impl Screen for HelpScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let turned = match (event, event.intent()) {
            (_, Some(Intent::Up)) | (InputEvent::Scroll(..=-1), _) => self.pages.len() - 1,
            (_, Some(Intent::Down)) | (InputEvent::Scroll(1..), _) => 1,
            (InputEvent::Click(x, y), _) => usize::from(RULES.contains(x, y)),
            _ => 0,
        };
        self.page = (self.page + turned) % self.pages.len();
        let forward = match (event, event.intent()) {
            (_, Some(Intent::Back | Intent::Confirm)) => return Some(Response::Back),
            (_, Some(intent @ (Intent::Left | Intent::Right))) => intent == Intent::Right,
            (InputEvent::Click(x, y), _) if KEYS.contains(x, y) => x >= KEYS.center_x(),
            _ => return None,
        };
        self.people = cycle(&[1, 2, 3, 4], &self.people, if forward { 1 } else { -1 });
        self.list_keys(context);
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update == Update::SettingsChanged {
            self.list_keys(context);
        }
        None
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        self.art.draw_background(surface, None);
        widgets::titled_panel(surface, RULES, &self.title);
        let mut top = 0;
        for lesson in &self.pages[self.page] {
            let text_rect = text_area(lesson, top);
            let frame = lessons_area().row(top, PICTURE).column(0, PICTURE);
            if let Some(picture) = &lesson.picture {
                self.art.draw_illustration(surface, picture, frame, 0);
            }
            surface.paragraph(&lesson.text, text_rect, TextStyle::new(Argb::CREAM));
            top += text_rect.height + GAP;
        }
        if self.pages.len() > 1 {
            let page_label = format!("▲ Page {} of {} ▼", self.page + 1, self.pages.len());
            surface.label(
                &page_label,
                RULES.row(RULES.height - 17, LINE_HEIGHT),
                TextStyle::new(Argb::GOLD).centered(),
            );
        }
        self.draw_keys(surface);
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = vec![(SIDEWAYS, "People"), (BACK, "Back")];
        if self.pages.len() > 1 {
            legend.insert(0, (UP_DOWN, "Page"));
        }
        ScreenState::menu(legend)
    }
}
