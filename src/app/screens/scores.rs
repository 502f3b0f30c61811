//! The high scores, a table at a time.

use std::path::PathBuf;

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{BACK, CONFIRM, Press, SIDEWAYS, UP_DOWN};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, wording};
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, widgets};
use crate::replay::Replay;
use crate::script::LEVEL_FIGURE;
use crate::store::{HighScore, RECORDS_PER_TABLE, RecordTable};

const MEDALS: [Argb; 3] = [Argb::GOLD, Argb::WHITE, Argb::rgb(0xe8a06a)];

struct ScoresLayout {
    panel: Rect,
    /// The mode's name, between the arrows that change the table.
    heading: Rect,
    arrows: [Rect; 2],
    conditions: Rect,
    column_names: Rect,
    list: Rect,
}

impl ScoresLayout {
    fn new(format: PictureFormat) -> ScoresLayout {
        let arrow_size = format.row_height().max(24);
        let conditions_height = LINE_HEIGHT * if format.is_tall() { 3 } else { 2 };
        let header_height = arrow_size + conditions_height + LINE_HEIGHT;
        // The header takes the room that a footer would have.
        let [panel, list] = widgets::list_panel(format, 420, RECORDS_PER_TABLE, header_height);
        let heading = list.row(-4, arrow_size);
        let list = list.moved(0, header_height + 6);
        ScoresLayout {
            panel,
            heading: heading.inset(arrow_size, 0),
            arrows: [0, heading.width - arrow_size].map(|offset| heading.column(offset, arrow_size)),
            conditions: heading.inset(4, 0).row(arrow_size, conditions_height),
            column_names: list.row(-LINE_HEIGHT - 8, LINE_HEIGHT),
            list,
        }
    }
}

pub struct Scores {
    /// None of them is empty.
    tables: Vec<Vec<HighScore>>,
    shown: usize,
    /// Describes the options of the table that is shown.
    conditions: String,
    /// Each choice is an index into the table.
    menu: Menu<usize>,
}

impl Scores {
    /// Opens on `first` if it has records, and otherwise on the table with the latest one. `rank` counts from 1.
    pub fn new(first: Option<&RecordTable>, rank: Option<usize>, context: &Context) -> Scores {
        let tables = context.library.home().map(RecordTable::all).unwrap_or_default();
        let tables = tables.iter().map(|table| table.top(&|text| context.notify(text)));
        let tables: Vec<_> = tables.filter(|records| !records.is_empty()).collect();
        let shown = tables.iter().position(|records| first.is_some_and(|table| table.holds(&records[0]))).unwrap_or(0);
        let mut scores = Scores {
            tables,
            shown,
            conditions: String::new(),
            menu: Menu::new(Rect::default(), Vec::new()).with_descriptions(),
        };
        scores.switch_table(0);
        scores.menu.select_where(|index| Some(index + 1) == rank);
        scores
    }

    fn switch_table(&mut self, by: isize) {
        self.shown = (self.shown as isize + by).rem_euclid(self.tables.len().max(1) as isize) as usize;
        self.conditions =
            self.tables.get(self.shown).map(|records| wording::conditions(&records[0].summary)).unwrap_or_default();
        let indices = 0..self.tables.get(self.shown).map_or(0, Vec::len);
        self.menu.replace(indices.map(|index| Item::new("", index)).collect());
        self.menu.select_where(|&index| index == 0);
    }

    fn chosen(&mut self, event: InputEvent) -> Option<PathBuf> {
        let index = *self.menu.handle(event)?;
        Some(self.tables[self.shown][index].path.clone())
    }

    fn draw_heading(&self, surface: &mut Surface, layout: &ScoresLayout, best: &HighScore, context: &Context) {
        let name = wording::mode_name(&best.summary, &context.library);
        let style = TextStyle::new(Argb::GOLD).scale(2).centered().shadow().may_shorten();
        surface.label(&name, layout.heading, style.shrunk_to(&name, layout.heading.width));
        surface.paragraph(&self.conditions, layout.conditions, TextStyle::new(Argb::SKY).centered().may_shorten());
        if self.tables.len() > 1 {
            for (area, arrow) in layout.arrows.into_iter().zip(["◀", "▶"]) {
                widgets::button(surface, area, arrow, false);
            }
        }
    }
}

/// The texts of one row of the table.
#[derive(Default)]
struct ScoreLine<'a> {
    rank: &'a str,
    result: &'a str,
    level: &'a str,
    seed: &'a str,
    age: &'a str,
}

impl ScoreLine<'_> {
    /// Places the columns from the right. A narrow row leaves out the seed and the level.
    fn draw(&self, surface: &mut Surface, row: Rect, bright: Argb, dim: Argb) {
        let is_wide = row.width >= 400;
        let mut rest = row.column(24, row.width - 30);
        let mut draw_column = |text: &str, width: i32, color: Argb| {
            rest.width -= width;
            let style = TextStyle::new(color).right().may_shorten();
            widgets::fitted_label(surface, text, rest.column(rest.width + 2, width - 2), style);
        };
        draw_column(self.age, if is_wide { 96 } else { 72 }, dim);
        if is_wide {
            draw_column(self.seed, 80, dim);
            draw_column(self.level, 54, bright);
        }
        surface.label(self.rank, rest, TextStyle::new(bright));
        widgets::fitted_label(surface, self.result, rest.column(26, rest.width - 26), TextStyle::new(bright).right());
    }
}

impl Screen for Scores {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let arrows = ScoresLayout::new(context.format).arrows;
        let clicked = |arrow: usize| matches!(event, InputEvent::Click(x, y) if arrows[arrow].contains(x, y));
        match event.intent() {
            Some(Intent::Back) => return Some(Response::Back),
            _ if matches!(event, InputEvent::Press(key) if matches!(key.name(), "R" | "North")) => {
                let record = &self.tables.get(self.shown)?[self.menu.selected()?.choice];
                let replay = Replay::read(&record.path).map_err(|why| context.notify(why)).ok()?;
                return Some(Response::Open(Route::Race(Box::new(replay))));
            }
            intent if intent == Some(Intent::Left) || clicked(0) => self.switch_table(-1),
            intent if intent == Some(Intent::Right) || clicked(1) => self.switch_table(1),
            _ => {
                let replay = Replay::read(&self.chosen(event)?).map_err(|why| context.notify(why)).ok()?;
                return Some(Response::Open(Route::watch(replay)));
            }
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update == Update::Resized {
            self.menu.place(ScoresLayout::new(context.format).list, context.format);
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let Some(records) = self.tables.get(self.shown) else {
            let advice =
                "No records yet. Play alone and without hints, and your ten best games of each kind stay here.";
            return menu::draw_empty_list(surface, "High scores", advice);
        };
        let layout = ScoresLayout::new(context.format);
        let title = match self.tables.len() {
            1 => "High scores".into(),
            count => format!("High scores: table {} of {count}", self.shown + 1),
        };
        widgets::titled_panel(surface, layout.panel, &title);
        self.draw_heading(surface, &layout, &records[0], context);
        let result = if records[0].summary.rank_by_time { "Time" } else { "Score" };
        let level = if records.iter().any(|record| record.summary.level.is_some()) { LEVEL_FIGURE } else { "" };
        let names = ScoreLine { rank: "Rank", result, level, seed: "Game number", age: "When" };
        names.draw(surface, layout.column_names, Argb::MUTED, Argb::MUTED);
        self.menu.draw(surface);
        for (index, area) in self.menu.rows() {
            let HighScore { path, summary } = &records[index];
            let line = ScoreLine {
                rank: &wording::ordinal(index + 1),
                result: &wording::record(summary),
                level: summary.level.as_deref().unwrap_or(""),
                seed: &summary.seed.to_string(),
                age: &wording::age(path),
            };
            line.draw(surface, area, MEDALS.get(index).copied().unwrap_or(Argb::CREAM), Argb::MUTED);
        }
        let row_height = context.format.row_height();
        for index in records.len()..(layout.list.height / row_height) as usize {
            let line = ScoreLine { rank: &wording::ordinal(index + 1), result: "–", ..ScoreLine::default() };
            line.draw(
                surface,
                layout.list.row(index as i32 * row_height, row_height),
                Argb::PANEL_EDGE,
                Argb::PANEL_EDGE,
            );
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = Vec::new();
        if !self.tables.is_empty() {
            legend.extend([
                (UP_DOWN, "Select"),
                (SIDEWAYS, "Table"),
                (CONFIRM, "Watch"),
                (Press("R", Some("North")), "Race"),
            ]);
        }
        legend.push((BACK, "Back"));
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
