//! The totals of all games, and the wins and losses against each opponent.

use crate::app::game::standings;
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{BACK, UP_DOWN};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Screen, ScreenState};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, Rect, Surface, TextStyle, with_commas};
use crate::store::{Rivalry, Statistics};

const FIGURES: Rect = Rect::new(48, 44, 268, 260);
const RIVALS: Rect = Rect::new(FIGURES.x + FIGURES.width + 8, FIGURES.y, 268, FIGURES.height);

pub struct StatisticsScreen {
    statistics: Statistics,
    rivals: Menu<()>,
}

impl StatisticsScreen {
    pub fn new(context: &Context) -> StatisticsScreen {
        let statistics = standings::statistics(context);
        let item = |Rivalry { player, opponent, won, lost }: &Rivalry| Item {
            note: Some(format!("{won} – {lost}")),
            ..Item::new(format!("{player} v {opponent}"), ())
        };
        let area = RIVALS.inset(8, 0).row(26, 14 * ROW_HEIGHT);
        StatisticsScreen { rivals: Menu::new(area, statistics.rivalries.iter().map(item).collect()), statistics }
    }

    fn figures(&self) -> [(&'static str, String); 8] {
        let Statistics { games, won, frames, capsules, viruses, garbage, chain, ref modes, .. } = self.statistics;
        let minutes = frames / u64::from(60 * FRAMES_PER_SECOND);
        let count = |count: u64| with_commas(count as i64);
        let favourite = modes.iter().max_by_key(|&(_, games)| games).map(|(name, _)| name.clone());
        [
            ("Viruses cured", count(viruses)),
            ("Capsules dealt", count(capsules)),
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

    fn draw(&self, surface: &mut Surface, _: &Context) {
        widgets::backdrop(surface);
        if self.statistics.games == 0 {
            return menu::draw_empty_list(
                surface,
                "Statistics",
                "Nothing to count yet. Every game that you play adds up here.",
            );
        }
        let inside = widgets::titled_panel(surface, FIGURES, "All your games").inset(4, 6);
        for (index, (label, value)) in (0..).zip(self.figures()) {
            let tile =
                inside.column(index % 2 * inside.width / 2, inside.width / 2).row(index / 2 * 56, 56).inset(3, 3);
            surface.fill_rounded(tile, 5, Argb::INK);
            let style = TextStyle::new(Argb::GOLD).scale(2).centered().shrunk_to(&value, tile.width - 8);
            surface.label(&value, tile.row(9, 18), style);
            surface.label(label, tile.row(31, 12), TextStyle::new(Argb::MUTED).centered());
        }
        let inside = widgets::titled_panel(surface, RIVALS, "Won and lost");
        self.rivals.draw(surface);
        if self.rivals.selected().is_none() {
            let advice = "Finish a match against a bot or a friend, and the tally starts here.";
            surface.paragraph(advice, inside.inset(20, 90), TextStyle::new(Argb::MUTED).centered());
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
