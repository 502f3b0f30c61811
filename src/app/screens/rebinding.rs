//! Choosing each player's keys or pad buttons. The menus' own keys are fixed, so nobody can be locked out.

use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::legend::{self, BACK, CONFIRM, Press, UP_DOWN};
use crate::app::ui::menu::{Item, Menu, MenuAction, cycle};
use crate::app::ui::{Context, OwnKeys, Response, Screen, ScreenState, Update};
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, widgets};
use crate::store::{Binding, Conflict, Control, KeyLayout};

#[derive(Clone, Copy, PartialEq, Eq)]
enum BindingRow {
    Player,
    Control(Control),
    Reset,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BindMode {
    Replace,
    Add,
}

pub struct Rebinding {
    layout: KeyLayout,
    menu: Menu<BindingRow>,
    /// The control that the next press is bound to.
    waiting: Option<(Control, BindMode)>,
    /// Says how the last press conflicted with another binding.
    feedback: Option<String>,
}

fn on_pad(layout: KeyLayout) -> bool {
    matches!(layout, KeyLayout::Pad { .. })
}

fn player(layout: KeyLayout) -> String {
    match layout {
        KeyLayout::Keys { people: 1, .. } => "Playing alone".into(),
        KeyLayout::Keys { person, people } => format!("Player {} of {people}", person + 1),
        KeyLayout::Pad { person } => format!("Player {}", person + 1),
    }
}

fn advice_height(format: PictureFormat) -> i32 {
    LINE_HEIGHT * if format.is_tall() { 4 } else { 2 }
}

/// Returns the areas of the panel and of its menu.
fn areas(format: PictureFormat) -> [Rect; 2] {
    widgets::list_panel(format, 380, Control::ALL.len() + 2, advice_height(format))
}

impl Rebinding {
    pub fn new(layout: KeyLayout, context: &Context) -> Rebinding {
        let menu = Menu::new(Rect::default(), Vec::new());
        let mut screen = Rebinding { layout, menu, waiting: None, feedback: None };
        screen.rebuild_menu(context);
        screen
    }

    fn rebuild_menu(&mut self, context: &Context) {
        let layouts = &context.settings.layouts;
        let mut items = vec![Item::with_value("For", player(self.layout), BindingRow::Player)];
        for binding @ (_, control) in self.layout.bindings() {
            let labels = self.labels(binding, context);
            let note = match (self.waiting, layouts[binding].iter().find_map(|name| layouts.conflicting(binding, name)))
            {
                (Some((wanted, BindMode::Replace)), _) if wanted == control => "Press…".into(),
                (Some((wanted, BindMode::Add)), _) if wanted == control => format!("{labels} or…"),
                (_, Some(rival)) => format!("{labels}, also {}", self.describe(rival)),
                (_, None) => labels,
            };
            items.push(Item::with_value(control.label(), note, BindingRow::Control(control)).may_shorten());
        }
        let reset = match self.layout {
            KeyLayout::Keys { people: people @ 2.., .. } => format!("Reset the keys for {people} people"),
            _ => "Reset these".into(),
        };
        items.push(Item::new(reset, BindingRow::Reset));
        self.menu.place(areas(context.format)[1], context.format);
        self.menu.replace(items);
    }

    fn describe(&self, (layout, control): Binding) -> String {
        let meaning = control.label();
        if layout == self.layout { meaning.into() } else { format!("{meaning} ({})", player(layout)) }
    }

    fn label(&self, name: &'static str, context: &Context) -> String {
        if on_pad(self.layout) { name.into() } else { context.devices.caps.label(Key(name)) }
    }

    fn labels(&self, binding: Binding, context: &Context) -> String {
        if context.settings.layouts[binding].is_empty() {
            return "Mode's own".into();
        }
        let labels = context.settings.layouts[binding].iter().map(|name| self.label(name, context));
        labels.collect::<Vec<_>>().join(" or ")
    }

    /// A press on the other kind of device cancels, since the player may have only that.
    fn bind(&mut self, control: Control, mode: BindMode, key: Key, context: &mut Context) {
        let layouts = &mut context.settings.layouts;
        let binding = (self.layout, control);
        let name = key.name();
        let conflict = match mode {
            _ if key.pad().is_some() != on_pad(self.layout) || !self.layout.names().contains(&name) => None,
            BindMode::Replace => layouts.bind(binding, name),
            BindMode::Add => layouts.add(binding, name),
        };
        let label = self.label(name, context);
        self.feedback = conflict.map(|conflict| match conflict {
            Conflict::Taken(rival) => {
                format!("{label} was taken, so {} now has {}.", self.describe(rival), self.labels(rival, context))
            }
            Conflict::Refused(rival) => format!("{label} is needed for {}. Change that first.", self.describe(rival)),
        });
    }

    fn advice(&self) -> &'static str {
        let selected = self.menu.selected().map(|item| item.choice);
        match (self.waiting, on_pad(self.layout)) {
            (Some(_), true) => "Press a button on any pad. Start, a key or a click cancels.",
            (Some(_), false) => "Press a key. Esc, a pad or a click cancels.",
            _ if selected == Some(BindingRow::Control(Control::Hold)) => {
                "Keeps a capsule for later, in the modes that allow it."
            }
            _ if selected == Some(BindingRow::Control(Control::Restart)) => {
                "Starts the same game or puzzle again. Once you set this, it works in every mode."
            }
            (None, true) if cfg!(all(target_os = "linux", not(feature = "gilrs"))) => {
                "This copy was built without pads. Install it with --features gilrs to use them."
            }
            (None, true) => "South is the lowest of the four face buttons. Start pauses, and the stick steers too.",
            (None, false) => "A key that is taken is swapped. The arrows, Enter and Esc always work in menus.",
        }
    }
}

impl Screen for Rebinding {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let layouts = &mut context.settings.layouts;
        if matches!(event, InputEvent::Press(_) | InputEvent::Click(..)) {
            self.feedback = None;
        }
        match (self.waiting, event) {
            (Some((control, mode)), InputEvent::Press(key)) => {
                self.waiting = None;
                self.bind(control, mode, key, context);
            }
            (Some(_), InputEvent::Click(..) | InputEvent::Interrupt) => self.waiting = None,
            (Some(_), _) => {}
            _ if event.intent() == Some(Intent::Back) => return Some(Response::Back),
            _ => match self.menu.act(event)? {
                (BindingRow::Player, act) => {
                    let all: Vec<_> = KeyLayout::all().filter(|&other| on_pad(other) == on_pad(self.layout)).collect();
                    self.layout = cycle(&all, &self.layout, act.direction());
                }
                (&BindingRow::Control(control), MenuAction::Choose) => {
                    self.waiting = Some((control, BindMode::Replace))
                }
                (&BindingRow::Control(control), MenuAction::Step(1)) => self.waiting = Some((control, BindMode::Add)),
                (&BindingRow::Control(control), MenuAction::Step(_)) => {
                    let keys = &mut layouts[(self.layout, control)];
                    if keys.len() > 1 || control.steers().is_none() {
                        keys.pop();
                    }
                }
                (BindingRow::Reset, _) => layouts.reset(self.layout),
            },
        }
        self.rebuild_menu(context);
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if matches!(update, Update::SettingsChanged | Update::Resized) {
            self.rebuild_menu(context);
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let inside =
            widgets::titled_panel(surface, areas(context.format)[0], if on_pad(self.layout) { "Pads" } else { "Keys" });
        self.menu.draw(surface);
        let color = if self.feedback.is_some() || self.waiting.is_some() { Argb::GOLD } else { Argb::MUTED };
        let height = advice_height(context.format);
        let footer = inside.row(inside.height - height, height);
        surface.paragraph(self.feedback.as_deref().unwrap_or(self.advice()), footer, TextStyle::new(color).centered());
    }

    fn state(&self) -> ScreenState<'_> {
        let legend = match self.waiting {
            // Start cancels, and not East, because East can be bound.
            Some(_) => vec![(Press("Esc", Some("Start")), "Cancel")],
            None if matches!(self.menu.selected(), Some(Item { choice: BindingRow::Control(_), .. })) => vec![
                (UP_DOWN, "Select"),
                (CONFIRM, "Replace"),
                (Press("→", Some("→")), "Add another"),
                (Press("←", Some("←")), "Remove the last"),
                (BACK, "Back"),
            ],
            None => legend::menu(Some("Back")),
        };
        let own_keys = if self.waiting.is_some() { OwnKeys::All } else { OwnKeys::None };
        ScreenState { own_keys, ..ScreenState::menu(legend) }
    }
}
