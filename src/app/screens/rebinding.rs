//! Choosing each player's keys or pad buttons. The menus' own keys are fixed, so nobody can be locked out.

use super::legend::{self, Legend, Press};
use super::menu::{Act, Item, Menu, cycle};
use super::{Context, Go, Screen};
use crate::app::input::{BUTTON_MEANINGS, Event, Intent, Key};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface};
use crate::store::{Layout, Layouts};

const LIST_HEIGHT: i32 = (BUTTON_MEANINGS.len() as i32 + 2) * ROW_HEIGHT;
const PANEL: Rect = Rect::new(150, 56, 340, LIST_HEIGHT + 4 * LINE_HEIGHT + 36);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Player,
    Button(usize),
    Reset,
}

pub struct Rebinding {
    layout: Layout,
    menu: Menu<Row>,
    /// The button that the next press is for.
    waiting: Option<usize>,
    /// What came of the last press.
    remark: Option<String>,
}

fn on_pad(layout: Layout) -> bool {
    matches!(layout, Layout::Pad { .. })
}

fn player(layout: Layout) -> String {
    match layout {
        Layout::Keys { people: 1, .. } => "Playing alone".into(),
        Layout::Keys { person, people } => format!("Player {} of {people}", person + 1),
        Layout::Pad { person } => format!("Player {}", person + 1),
    }
}

impl Rebinding {
    pub fn new(layout: Layout, context: &Context) -> Rebinding {
        let menu = Menu::new(PANEL.inset(8, 0).row(24, LIST_HEIGHT), Vec::new());
        let mut screen = Rebinding { layout, menu, waiting: None, remark: None };
        screen.adopt(context);
        screen
    }

    fn describe(&self, (layout, button): (Layout, usize)) -> String {
        let meaning = BUTTON_MEANINGS[button];
        if layout == self.layout { meaning.into() } else { format!("{meaning} ({})", player(layout)) }
    }

    /// A press on the other kind of device cancels, since the player may have only that.
    fn bind(&mut self, button: usize, key: Key, layouts: &mut Layouts) {
        let pressed = key.name();
        if key.pad().is_some() != on_pad(self.layout) || matches!(pressed, "Escape" | "Start") {
            self.waiting = None;
        } else if let Some(name) = self.layout.names().find(|&name| name == pressed) {
            self.waiting = None;
            self.remark = layouts.bind(self.layout, button, name).map(|(other, index)| {
                format!("{name} was taken, so {} now has {}.", self.describe((other, index)), layouts[other][index])
            });
        } else {
            self.remark = Some(format!("{pressed} has a use of its own. Press another key."));
        }
    }

    fn advice(&self) -> &'static str {
        match (self.waiting, on_pad(self.layout)) {
            (Some(_), true) => "Press a button on any pad. Start, a key or a click cancels.",
            (Some(_), false) => "Press a key. Esc, a pad or a click cancels.",
            (None, true) if cfg!(all(target_os = "linux", not(feature = "gilrs"))) => {
                "This copy was built without pads. Install it with --features gilrs to use them."
            }
            (None, true) => "South is the lowest of the four face buttons. Start pauses, and the stick steers too.",
            (None, false) => "A key that is taken is swapped. Menus always answer to the arrows, Enter and Esc.",
        }
    }
}

impl Screen for Rebinding {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        let layouts = &mut context.settings.layouts;
        if matches!(event, Event::Press(_) | Event::Click(..)) {
            self.remark = None;
        }
        match (self.waiting, event) {
            (Some(button), Event::Press(key)) => self.bind(button, key, layouts),
            (Some(_), Event::Click(..) | Event::Interrupt) => self.waiting = None,
            (Some(_), _) => {}
            _ if event.intent() == Some(Intent::Back) => return Some(Go::Back),
            _ => match self.menu.act(event)? {
                (Row::Player, act) => {
                    let all: Vec<_> = Layout::all().filter(|&other| on_pad(other) == on_pad(self.layout)).collect();
                    self.layout = cycle(&all, &self.layout, if act == Act::Step(-1) { -1 } else { 1 });
                }
                (&Row::Button(button), _) => self.waiting = Some(button),
                (Row::Reset, _) => layouts.reset(self.layout),
            },
        }
        None
    }

    fn adopt(&mut self, context: &Context) {
        let layouts = &context.settings.layouts;
        let mut items = vec![Item::with_value("For", player(self.layout), Row::Player)];
        for (button, name) in layouts[self.layout].into_iter().enumerate() {
            let note = match layouts.rival(self.layout, button) {
                _ if self.waiting == Some(button) => "Press…".into(),
                Some(rival) => format!("{name}, also {}", self.describe(rival)),
                None => name.into(),
            };
            items.push(Item { note: Some(note), ..Item::new(BUTTON_MEANINGS[button], Row::Button(button)) });
        }
        let reset = match self.layout {
            Layout::Keys { people: people @ 2.., .. } => format!("Reset the keys for {people} people"),
            _ => "Reset these".into(),
        };
        items.push(Item::new(reset, Row::Reset));
        self.menu.replace(items);
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        let inside = widgets::titled_panel(surface, PANEL, if on_pad(self.layout) { "Pads" } else { "Keys" });
        self.menu.draw(surface);
        let color = if self.remark.is_some() || self.waiting.is_some() { Color::GOLD } else { Color::MUTED };
        let footer = inside.inset(16, 0).row(inside.height - 3 * LINE_HEIGHT, 3 * LINE_HEIGHT);
        surface.paragraph(self.remark.as_deref().unwrap_or(self.advice()), footer, Style::new(color).centered());
    }

    fn legend(&self) -> Legend {
        match self.waiting {
            // East can be bound.
            Some(_) => vec![(Press("Esc", Some("Start")), "Cancel")],
            None => legend::menu(Some("Back")),
        }
    }

    fn claims(&self, _: Key) -> bool {
        self.waiting.is_some()
    }
}
