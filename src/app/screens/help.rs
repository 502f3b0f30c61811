//! How to play, in pictures, and the keys as they are bound.

use super::legend::{BACK, Legend, SIDEWAYS};
use super::{Context, Go, Screen};
use crate::app::input::{Event, Intent, Key, keymaps};
use crate::engine::Cell;
use crate::render::widgets::{self, KEY_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface, draw_cell};
use crate::store::{Control, Steered};

const RULES: Rect = Rect::new(24, 36, 300, 288);
const KEYS: Rect = Rect::new(RULES.x + RULES.width + 8, RULES.y, 284, RULES.height);
const CELL: i32 = 16;
const PITCH: i32 = KEY_HEIGHT + 4;

/// Pictures, and what they show.
const LESSONS: [([&str; 4], &str); 3] = [
    (
        [".. .. .. ..", ".. R< B> ..", ".. .. .. ..", "Y* R* .. B*"],
        "Steer and turn the falling capsules. Clear every virus to win, and keep the bottle's neck free.",
    ),
    (
        [".. .. .. ..", ".. .. .. ..", "B* B< B> B*", ".. R* Y* .."],
        "Four of one colour in a row or a column vanish, and take their viruses with them.",
    ),
    (
        [".. .. R< B>", ".. .. Ro ..", ".. .. R* ..", "Y* .. R* B*"],
        "Halves that are left over fall, and may clear again. Chains score more, and bury a rival.",
    ),
];

pub struct HelpScreen {
    people: usize,
    /// Rows of a meaning and then a key for each column.
    pub(super) table: Vec<Vec<String>>,
}

impl HelpScreen {
    pub fn new(context: &Context) -> HelpScreen {
        let mut screen = HelpScreen { people: 1, table: Vec::new() };
        screen.adopt(context);
        screen
    }

    fn draw_keys(&self, surface: &mut Surface) {
        let title = if self.people == 1 { "Playing alone".into() } else { format!("{} people", self.people) };
        let inside = widgets::titled_panel(surface, KEYS, &format!("◀   {title}   ▶")).inset(2, 4);
        let headings = if self.people == 1 { &["Keys", "Pad"] } else { &["P1", "P2", "P3", "P4"][..self.people] };
        let column = |index: usize| inside.x + 72 + index as i32 * (inside.width - 72) / headings.len() as i32;
        for (index, heading) in headings.iter().enumerate() {
            surface.text(heading, column(index), inside.y, Style::new(Color::GOLD));
        }
        for (row, cells) in (1..).zip(&self.table) {
            let line = inside.row(row * PITCH - 2, KEY_HEIGHT);
            surface.label(&cells[0], line, Style::new(Color::CREAM));
            for (index, key) in cells[1..].iter().enumerate().filter(|(_, key)| !key.is_empty()) {
                key.split(' ').fold(column(index), |x, key| x + widgets::key_cap(surface, key, x, line.y) + 1);
            }
        }
        let footer = inside.row(inside.height - 3 * LINE_HEIGHT, 3 * LINE_HEIGHT);
        let advice =
            "Change keys in Settings. The keys for a cursor, a hint and whatever a mode adds are shown in play.";
        surface.paragraph(advice, footer, Style::new(Color::MUTED));
    }
}

fn draw_picture(surface: &mut Surface, rows: [&str; 4], area: Rect) {
    surface.fill_rounded(area.inset(-3, -3), 4, Color::INK);
    for (y, row) in (0..).zip(rows) {
        for (x, cell) in (0..).zip(row.split(' ')) {
            if let Ok(Some(cell)) = Cell::parse(cell) {
                draw_cell(surface, cell, area.row(y * CELL, CELL).column(x * CELL, CELL), 0, 255);
            }
        }
    }
}

impl Screen for HelpScreen {
    fn handle(&mut self, event: Event, _: &mut Context) -> Option<Go> {
        let forward = match (event, event.intent()) {
            (_, Some(Intent::Back | Intent::Confirm)) => return Some(Go::Back),
            (_, Some(intent @ (Intent::Left | Intent::Right))) => intent == Intent::Right,
            (Event::Click(x, y), _) if KEYS.contains(x, y) => x >= KEYS.center_x(),
            _ => return None,
        };
        self.people = (self.people + if forward { 0 } else { 2 }) % 4 + 1;
        None
    }

    fn adopt(&mut self, context: &Context) {
        let (caps, alone) = (&context.caps, self.people == 1);
        let keymaps = keymaps(&context.settings.layouts, self.people, &[], caps);
        let columns: Vec<_> = if alone {
            vec![(&keymaps[0], false), (&keymaps[0], true)]
        } else {
            keymaps.iter().zip([false; 4]).collect()
        };
        let row = |control: Control| {
            let keys = columns.iter().map(|&(keymap, on_pad)| {
                let mut keys: Vec<_> = keymap.keys(control.button(), control.steers(), on_pad).collect();
                // Every pad has the same buttons, and a party's columns are narrow.
                keys.truncate(if on_pad || self.people > 2 { 1 } else { 2 });
                keys.into_iter().map(|key| caps.label(key)).collect::<Vec<_>>().join(" ")
            });
            [control.meaning().into()].into_iter().chain(keys).collect()
        };
        self.table = Control::ALL.into_iter().filter(|control| control.steers() == Steered::Capsule).map(row).collect();
        let fixed = [
            ("Pause", Some(Key::ESCAPE), "Start"),
            ("Mute", caps.mute(), ""),
            ("Fullscreen", Some(Key::FULLSCREEN), ""),
        ];
        for (meaning, key, on_pad) in fixed {
            if let Some(key) =
                key.filter(|&key| keymaps.iter().all(|keymap| keymap.button(key, Steered::Capsule).is_none()))
            {
                self.table.push([meaning, &caps.label(key), if alone { on_pad } else { "" }].map(String::from).into());
            }
        }
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        let inside = widgets::titled_panel(surface, RULES, "How to play").inset(6, 10);
        for (index, (picture, words)) in (0..).zip(LESSONS) {
            let row = inside.row(index * (4 * CELL + 24), 4 * CELL);
            draw_picture(surface, picture, row.column(0, 4 * CELL));
            let beside = row.column(4 * CELL + 14, row.width - 4 * CELL - 14).inset(0, 6);
            surface.paragraph(words, beside, Style::new(Color::CREAM));
        }
        self.draw_keys(surface);
    }

    fn legend(&self) -> Legend {
        vec![(SIDEWAYS, "People"), (BACK, "Back")]
    }
}
