//! The totals of all games, and the wins and losses against each opponent.

use crate::app::game::standings;
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{BACK, UP_DOWN};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Screen, ScreenState, Update};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::{Argb, PictureFormat, Rect, Surface, TextStyle, widgets, with_commas};
use crate::store::{Rivalry, Statistics};

/// Returns the areas of the totals and of the list of opponents.
fn panels(format: PictureFormat) -> [Rect; 2] {
    format.main_and_side(268, 268, format.content().height * 2 / 5)
}

pub struct StatisticsScreen {
    statistics: Statistics,
    rivals: Menu<()>,
}

impl StatisticsScreen {
    pub fn new(context: &Context) -> StatisticsScreen {
        let statistics = standings::statistics(context);
        let item = |Rivalry { player, opponent, won, lost }: &Rivalry| Item {
            may_shorten: true,
            note: Some(format!("{won}–{lost}")),
            ..Item::new(format!("{player} v {opponent}"), ())
        };
        StatisticsScreen {
            rivals: Menu::new(Rect::default(), statistics.rivalries.iter().map(item).collect()),
            statistics,
        }
    }

    fn figures(&self) -> [(&'static str, String); 8] {
        let Statistics { games, won, frames, capsules, viruses, garbage, chain, ref modes, .. } = self.statistics;
        let minutes = frames / u64::from(60 * FRAMES_PER_SECOND);
        let count = |count: u64| with_commas(count as i64);
        let favourite = modes.iter().max_by_key(|&(_, games)| games).map(|(name, _)| name.clone());
        [
            ("Viruses cleared", count(viruses)),
            ("Capsules used", count(capsules)),
            ("Best chain", count(chain)),
            ("Garbage sent", count(garbage)),
            ("Games", count(games)),
            ("Games won", count(won)),
            ("Time played", format!("{} h {} min", minutes / 60, minutes % 60)),
            ("Most played", favourite.unwrap_or_default()),
        ]
    }
}

impl Screen for StatisticsScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        self.rivals.handle(event);
        (event.intent() == Some(Intent::Back)).then_some(Response::Back)
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update == Update::Resized {
            self.rivals.place(widgets::menu_area(panels(context.format)[1]), context.format);
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        if self.statistics.games == 0 {
            return menu::draw_empty_list(
                surface,
                "Statistics",
                "Nothing to count yet. Every game that you play adds up here.",
            );
        }
        let [totals, rivals] = panels(context.format);
        let inside = widgets::titled_panel(surface, totals, "All your games").inset(-2, 0);
        let tile_width = inside.width / 2;
        let tile_height = inside.height / 4;
        for (index, (label, value)) in (0..).zip(self.figures()) {
            let column = inside.column(index % 2 * tile_width, tile_width);
            let tile = column.row(index / 2 * tile_height, tile_height).inset(2, 2);
            surface.fill_rounded(tile, 5, Argb::INK);
            let lines = tile.centered(tile.width - 4, 32);
            let style = TextStyle::new(Argb::GOLD).scale(2).centered().shrunk_to(&value, lines.width);
            surface.label(&value, lines.row(0, 18), style.may_shorten());
            surface.label(label, lines.row(20, 12), TextStyle::new(Argb::MUTED).centered());
        }
        let inside = widgets::titled_panel(surface, rivals, "Won and lost");
        self.rivals.draw(surface);
        if self.rivals.selected().is_none() {
            let advice = "Finish a match against a bot or a friend, and your wins and losses appear here.";
            surface.paragraph(advice, inside.centered(inside.width - 16, 48), TextStyle::new(Argb::MUTED).centered());
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = vec![(BACK, "Back")];
        if self.rivals.selected().is_some() {
            legend.insert(0, (UP_DOWN, "Scroll"));
        }
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
