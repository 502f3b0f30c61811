//! The high scores, a table at a time.

use std::path::PathBuf;

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{BACK, CONFIRM, Press, SIDEWAYS, UP_DOWN};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, wording};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle};
use crate::replay::Replay;
use crate::script::LEVEL_FIGURE;
use crate::store::{HighScore, RECORDS_PER_TABLE, RecordTable};

const PANEL: Rect = Rect::new(110, 28, 420, 300);
const HEADING: Rect = Rect::new(PANEL.x + 12, PANEL.y + 24, PANEL.width - 24, 28);
const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 108, PANEL.width - 16, RECORDS_PER_TABLE as i32 * ROW_HEIGHT);
const ARROW_WIDTH: i32 = 28;
const MEDALS: [Argb; 3] = [Argb::GOLD, Argb::WHITE, Argb::rgb(0xe8a06a)];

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
        let mut scores = Scores { tables, shown, conditions: String::new(), menu: Menu::new(LIST, Vec::new()) };
        scores.switch_table(0);
        scores.menu.select_where(|index| Some(index + 1) == rank);
        scores
    }

    fn switch_table(&mut self, by: isize) {
        self.shown = (self.shown as isize + by).rem_euclid(self.tables.len().max(1) as isize) as usize;
        self.conditions =
            self.tables.get(self.shown).map(|records| wording::conditions(&records[0].summary)).unwrap_or_default();
        let indices = 0..self.tables.get(self.shown).map_or(0, Vec::len);
        self.menu = Menu::new(LIST, indices.map(|index| Item::new("", index)).collect());
    }

    fn chosen(&mut self, event: InputEvent) -> Option<PathBuf> {
        let index = *self.menu.handle(event)?;
        Some(self.tables[self.shown][index].path.clone())
    }

    fn draw_heading(&self, surface: &mut Surface, best: &HighScore) {
        let name = wording::yours(&best.summary.name, best.summary.own_mode);
        let room = HEADING.inset(ARROW_WIDTH, 0);
        surface.label(
            &name,
            room,
            TextStyle::new(Argb::GOLD).scale(2).centered().shadow().shrunk_to(&name, room.width),
        );
        let conditions = HEADING.row(HEADING.height + 2, 2 * LINE_HEIGHT);
        surface.paragraph(&self.conditions, conditions, TextStyle::new(Argb::SKY).centered());
        if self.tables.len() > 1 {
            for (area, arrow) in arrows().into_iter().zip(["◀", "▶"]) {
                surface.label(arrow, area, TextStyle::new(Argb::GOLD).scale(2).centered());
            }
            let count = format!("Table {} of {}", self.shown + 1, self.tables.len());
            surface.label(&count, LIST.row(LIST.height + 8, LINE_HEIGHT), TextStyle::new(Argb::MUTED).centered());
        }
    }
}

fn arrows() -> [Rect; 2] {
    [0, HEADING.width - ARROW_WIDTH].map(|offset| HEADING.column(offset, ARROW_WIDTH))
}

fn draw_line(surface: &mut Surface, area: Rect, cells: [&str; 5], colors: [Argb; 2]) {
    let [bright, dim] = colors.map(TextStyle::new);
    surface.label(cells[0], area.column(26, 34), bright);
    surface.label(cells[1], area.column(60, 80), bright.right());
    surface.label(cells[2], area.column(146, 54), bright.right());
    surface.label(cells[3], area.column(206, 84), dim.right());
    surface.label(cells[4], area.column(296, area.width - 304), dim.right());
}

impl Screen for Scores {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let clicked = |arrow: usize| matches!(event, InputEvent::Click(x, y) if arrows()[arrow].contains(x, y));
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

    fn draw(&self, surface: &mut Surface, _: &Context) {
        widgets::backdrop(surface);
        let Some(records) = self.tables.get(self.shown) else {
            let advice =
                "No records yet. Play alone and without hints, and your ten best games of each kind stay here.";
            return menu::draw_empty_list(surface, "High scores", advice);
        };
        widgets::titled_panel(surface, PANEL, "High scores");
        self.draw_heading(surface, &records[0]);
        let ranked_result = if records[0].summary.rank_by_time { "Time" } else { "Score" };
        let level = if records.iter().any(|record| record.summary.level.is_some()) { LEVEL_FIGURE } else { "" };
        draw_line(
            surface,
            LIST.row(-ROW_HEIGHT - 2, ROW_HEIGHT),
            ["Rank", ranked_result, level, "Seed", "When"],
            [Argb::MUTED; 2],
        );
        surface.fill(LIST.inset(4, 0).row(-3, 1), Argb::PANEL_EDGE);
        self.menu.draw(surface);
        for index in 0..RECORDS_PER_TABLE {
            let area = LIST.row(index as i32 * ROW_HEIGHT, ROW_HEIGHT);
            let rank = wording::ordinal(index + 1);
            let Some(HighScore { path, summary }) = records.get(index) else {
                draw_line(surface, area, [&rank, "–", "", "", ""], [Argb::PANEL_EDGE; 2]);
                continue;
            };
            let cells = [
                &*rank,
                &wording::ranked_result(summary),
                summary.level.as_deref().unwrap_or(""),
                &summary.seed.to_string(),
                &wording::age(path),
            ];
            draw_line(surface, area, cells, [MEDALS.get(index).copied().unwrap_or(Argb::CREAM), Argb::MUTED]);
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
