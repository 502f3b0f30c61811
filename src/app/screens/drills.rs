//! The list of drills, grouped by reason.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, legend};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle, widgets};
use crate::replay::ReasonKind;
use crate::store::{Drills, now_in_seconds};

const FOOTER_HEIGHT: i32 = 2 * LINE_HEIGHT;

pub struct DrillsScreen {
    /// The choice `None` is every reason.
    menu: Menu<Option<ReasonKind>>,
    row_count: usize,
    /// How many games the coach still had to review when the list was made. `None` if the list must be made again.
    backlog: Option<usize>,
}

impl DrillsScreen {
    pub fn new() -> DrillsScreen {
        DrillsScreen { menu: Menu::new(Rect::default(), Vec::new()), row_count: 0, backlog: None }
    }

    fn areas(&self, context: &Context) -> [Rect; 2] {
        widgets::list_panel(context.format, 280, self.row_count, FOOTER_HEIGHT)
    }

    fn refresh(&mut self, context: &Context) {
        let drills = context.library.home().map(|home| Drills::read(home, &|text| context.saves.warn(text)));
        let drills = drills.unwrap_or_default();
        let item = |kind: Option<ReasonKind>| {
            let group = drills.in_order(kind);
            let due = group.iter().filter(|drill| drill.is_due(now_in_seconds())).count();
            let note = Some(format!("{due} of {} due", group.len()));
            (!group.is_empty()).then(|| Item { note, ..Item::new(kind.map_or("All reasons", ReasonKind::title), kind) })
        };
        let items = Vec::from_iter([None].into_iter().chain(ReasonKind::ALL.map(Some)).filter_map(item));
        self.row_count = items.len();
        self.backlog = Some(context.backlog.count());
        self.menu.place(self.areas(context)[1], context.format);
        self.menu.replace(items);
    }
}

impl Screen for DrillsScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let kind = *self.menu.handle(event)?;
        self.backlog = None;
        Some(Response::Open(Route::DrillsOf(kind)))
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        let has_news = update == Update::Poll && self.backlog != Some(context.backlog.count());
        if has_news || matches!(update, Update::Resized | Update::Uncovered) {
            self.refresh(context);
        }
        Response::redraw_if(has_news)
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        if self.row_count == 0 {
            let advice = "None yet. Play a game, and the coach keeps its worst mistakes here for you to solve.";
            return menu::draw_empty_list(surface, "Drills", advice);
        }
        let inside = widgets::titled_panel(surface, self.areas(context)[0], "Drills");
        self.menu.draw(surface);
        let footer = inside.row(inside.height - FOOTER_HEIGHT, FOOTER_HEIGHT);
        let about = "These come from your own games. One that you miss comes back.";
        surface.paragraph(about, footer, TextStyle::new(Argb::MUTED).centered());
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState { repeats: Repeats::UpAndDown, ..ScreenState::menu(legend::menu(Some("Back"))) }
    }
}
