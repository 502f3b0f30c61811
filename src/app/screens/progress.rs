//! Shows whether the player is getting better, and leads to the ways to practise.

use std::time::Duration;

use crate::app::game::ladder::{self, AT_MY_LEVEL};
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, legend};
use crate::mods::catalogue;
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, line_chart, widgets};
use crate::replay::ReasonKind;
use crate::store::{Drills, Trend, Trends, now_in_seconds};

/// The player is waiting for these figures, so the coach gets most of each frame.
const REVIEW_TIME_PER_FRAME: Duration = Duration::from_millis(12);
const MAX_ROWS: i32 = 4;
const FIGURES_WIDTH: i32 = 122;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProgressRow {
    DrillsOf(ReasonKind),
    Drills,
    Room,
    AtMyLevel,
}

pub struct ProgressScreen {
    trends: Trends,
    next_match: String,
    menu: Menu<ProgressRow>,
    /// How many games the coach still had to review when the figures were read.
    backlog: usize,
}

/// Returns the areas of the trends and of the menu.
fn panels(format: PictureFormat) -> [Rect; 2] {
    format.main_and_side(320, 230, 32 + MAX_ROWS * format.row_height())
}

struct Figure<'a> {
    label: &'a str,
    trend: &'a Trend,
    decimals: usize,
    unit: &'a str,
    higher_is_better: bool,
}

impl Figure<'_> {
    fn draw(&self, surface: &mut Surface, area: Rect) {
        let Figure { label, trend, decimals, unit, higher_is_better } = *self;
        let scale = if area.height >= 4 * LINE_HEIGHT { 2 } else { 1 };
        let text = area.column(0, FIGURES_WIDTH).centered(FIGURES_WIDTH, (2 + scale) * LINE_HEIGHT);
        surface.label(label, text.row(0, LINE_HEIGHT), TextStyle::new(Argb::CREAM));
        let change = match trend.values[..] {
            [first, .., last] => last - first,
            _ => 0.0,
        };
        let color = if change == 0.0 {
            Argb::SKY
        } else if (change > 0.0) == higher_is_better {
            Argb::GREEN
        } else {
            Argb::RED
        };
        let latest = trend.values.last().map_or("None yet".into(), |value| format!("{value:.decimals$}{unit}"));
        surface.label(
            &latest,
            text.row(LINE_HEIGHT, scale * LINE_HEIGHT),
            TextStyle::new(Argb::GOLD).scale(scale).may_shorten(),
        );
        if trend.values.len() > 1 {
            let period = match &trend.since {
                Some(date) => format!("since {}", day_and_month(date)),
                None => format!("in {} games", trend.values.len()),
            };
            let style = TextStyle::new(color).may_shorten();
            surface.label(
                &format!("{change:+.decimals$} {period}"),
                text.row((1 + scale) * LINE_HEIGHT, LINE_HEIGHT),
                style,
            );
        }
        line_chart(
            surface,
            area.column(FIGURES_WIDTH, area.width - FIGURES_WIDTH).inset(0, 2),
            &trend.values,
            decimals,
            color,
        );
    }
}

/// Turns "2000-01-31" into "31 Jan".
fn day_and_month(date: &str) -> String {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let mut numbers = date.rsplit('-').map(|number| number.parse().unwrap_or(1));
    let (day, month): (usize, usize) = (numbers.next().unwrap_or(1), numbers.next().unwrap_or(1));
    format!("{day} {}", MONTHS[month - 1])
}

impl ProgressScreen {
    pub fn new(context: &Context) -> ProgressScreen {
        let history = ladder::history(context);
        let trends = Trends::of(&history);
        let drills = context.library.home().map(|home| Drills::read(home, &|text| context.saves.warn(text)));
        let drills = drills.unwrap_or_default();
        let due = drills.drills.values().filter(|drill| drill.is_due(now_in_seconds())).count();
        let commonest =
            trends.commonest_reason.map(|(kind, ..)| kind).filter(|&kind| !drills.in_order(Some(kind)).is_empty());
        let mut items = Vec::from_iter(
            commonest
                .map(|kind| Item::new(format!("Drill {}", kind.title().to_lowercase()), ProgressRow::DrillsOf(kind))),
        );
        items.push(Item { note: Some(format!("{due} due")), ..Item::new("All drills", ProgressRow::Drills) });
        items.extend(Item::list([("Practice room", ProgressRow::Room), (AT_MY_LEVEL, ProgressRow::AtMyLevel)]));
        let mut menu = Menu::new(Rect::default(), items);
        menu.place(widgets::menu_area(panels(context.format)[1]), context.format);
        ProgressScreen {
            trends,
            next_match: ladder::describe_next_match(&history),
            menu,
            backlog: context.backlog.count(),
        }
    }

    fn refresh(&mut self, context: &Context) {
        let selected = self.menu.selected().map(|item| item.choice);
        let was_first = self.menu.rows().next().is_some_and(|(index, _)| Some(*self.menu.choice(index)) == selected);
        *self = ProgressScreen::new(context);
        self.menu.select_where(|&row| !was_first && Some(row) == selected);
    }

    fn footer(&self) -> String {
        match (self.backlog, self.trends.commonest_reason) {
            (1, _) => "The coach is reviewing 1 more game…".into(),
            (games @ 2.., _) => format!("The coach is reviewing {games} more games…"),
            (_, Some((kind, count, total))) => {
                format!("Most often: {}, {count} of {total} recent mistakes.", kind.title().to_lowercase())
            }
            (_, None) if self.trends.viruses_a_minute.values.is_empty() => {
                "Play a game, and the coach starts these charts.".into()
            }
            (_, None) => "The coach found no mistake in your latest games.".into(),
        }
    }

    fn about(&self) -> &str {
        match self.menu.selected().map(|item| item.choice) {
            Some(ProgressRow::DrillsOf(_)) => "Solve the positions from your own games in which you made this mistake.",
            Some(ProgressRow::Drills) | None => "The worst mistakes of your games, kept as short positions to solve.",
            Some(ProgressRow::Room) => {
                "Play any bottle with no losing. Undo as you like, and hear the coach after each capsule."
            }
            Some(ProgressRow::AtMyLevel) => &self.next_match,
        }
    }
}

impl Screen for ProgressScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        Some(Response::Open(match *self.menu.handle(event)? {
            ProgressRow::DrillsOf(kind) => Route::DrillsOf(Some(kind)),
            ProgressRow::Drills => Route::Drills,
            ProgressRow::Room => Route::FreePlay(catalogue().practice_mode.clone()),
            ProgressRow::AtMyLevel => Route::AtMyLevel,
        }))
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        let Context { backlog, library, saves, .. } = context;
        match update {
            Update::Resized | Update::Uncovered => backlog.refresh(saves),
            Update::Frame => backlog.work(REVIEW_TIME_PER_FRAME, library, saves),
            _ => {}
        }
        let has_news = self.backlog != backlog.count();
        if has_news || matches!(update, Update::Resized | Update::Uncovered) {
            self.refresh(context);
        }
        Response::redraw_if(has_news)
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let [main, side] = panels(context.format);
        let inside = widgets::titled_panel(surface, main, "Progress");
        let Trends { rating, viruses_a_minute, seconds_lost_a_capsule, .. } = &self.trends;
        let figure = |label, trend, decimals| Figure { label, trend, decimals, unit: "", higher_is_better: true };
        let figures = [
            figure("Rating", rating, 0),
            figure("Viruses a minute", viruses_a_minute, 1),
            Figure { unit: " s", higher_is_better: false, ..figure("Time lost a capsule", seconds_lost_a_capsule, 2) },
        ];
        let footer_height = 2 * LINE_HEIGHT;
        let pitch = (inside.height - footer_height - 2) / figures.len() as i32;
        for (index, figure) in (0..).zip(figures) {
            figure.draw(surface, inside.row(index * pitch, pitch));
        }
        surface.paragraph(
            &self.footer(),
            inside.row(inside.height - footer_height, footer_height),
            TextStyle::new(Argb::SKY),
        );
        let inside = widgets::titled_panel(surface, side, "Get better");
        self.menu.draw(surface);
        if !context.format.is_tall() {
            let top = MAX_ROWS * context.format.row_height() + LINE_HEIGHT;
            surface.paragraph(self.about(), inside.row(top, inside.height - top), TextStyle::new(Argb::MUTED));
        }
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState {
            moving: self.backlog > 0,
            repeats: Repeats::UpAndDown,
            ..ScreenState::menu(legend::menu(Some("Back")))
        }
    }
}
