//! Draws the results of a level or a game: rows of figures, and a graph of the viruses left.

use super::color::Argb;
use super::page::{Page, PageKind};
use super::rect::Rect;
use super::scene::Scene;
use super::surface::Surface;
use super::text::{CAP_HEIGHT, LINE_HEIGHT, TextStyle, text_width, with_commas, wrap};
use super::widgets;
use crate::engine::{FRAMES_PER_SECOND, Figure, Game, Panel, Status, Tally};

/// What a panel's heading and margins add to the height of its contents.
pub const FRAME_HEIGHT: i32 = 26;
pub const ROW_HEIGHT: i32 = 11;
const GRAPH_HEIGHT: i32 = 44;
const MIN_GRAPH_HEIGHT: i32 = 36;
const MAX_GRAPH_HEIGHT: i32 = 72;
const VERDICT_HEIGHT: i32 = 20;
const RECORD_HEIGHT: i32 = 30;
const GAP: i32 = 3;
/// How long a level's card stays, into the next level, in a game that does not wait for the player.
const LEVEL_CARD_FRAMES: u32 = 5 * FRAMES_PER_SECOND;
const LABEL: TextStyle = TextStyle::new(Argb::MUTED).may_shorten();

/// The figures of one seat, for a level or for the whole game.
pub struct ResultSheet<'a> {
    game: &'a Game,
    first_frame: u32,
    last_frame: u32,
    rows: Vec<(String, String)>,
    /// True for a level that has just been cleared.
    cleared: bool,
}

/// Formats a number of frames as minutes and seconds.
pub fn clock(frames: u32) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Formats the viruses removed per minute, up to the frame `until`.
pub fn virus_rate(tally: Tally, until: u32) -> String {
    // The time counts as at least a second, or the first virus of a level would give a huge rate.
    let frames = until.saturating_sub(tally.since).max(FRAMES_PER_SECOND);
    format!("{:.1}", f64::from(tally.viruses) * 3600.0 / f64::from(frames))
}

/// Returns the mode's message to a seat, or else the dialogue beside its game, or else an empty text.
pub fn last_message(scene: &Scene, seat: usize) -> String {
    let game = &scene.games[seat];
    let spoken = game.display.dialogue.as_ref().filter(|dialogue| dialogue.scene.is_none());
    let message = game.display.message_at(game.frame()).or(spoken.map(|dialogue| dialogue.text.as_str()));
    scene.with_key_labels(message.unwrap_or_default())
}

impl<'a> ResultSheet<'a> {
    fn new(game: &'a Game, tally: Tally, until: u32) -> ResultSheet<'a> {
        let mut rows = vec![("Time".into(), clock(until.saturating_sub(tally.since)))];
        if game.met().viruses {
            rows.push(("Viruses a minute".into(), virus_rate(tally, until)));
        }
        if game.tiles.is_none() {
            rows.push(("Best chain".into(), tally.chain.to_string()));
        }
        ResultSheet { game, first_frame: tally.since, last_frame: until, rows, cleared: false }
    }

    pub fn of_game(game: &'a Game) -> ResultSheet<'a> {
        ResultSheet::new(game, game.tallies.game, game.played())
    }

    /// Returns the card beside a single bottle: the level just cleared, or else the current level if the player knows
    /// the keys.
    pub fn of_level(scene: &Scene<'a>) -> Option<ResultSheet<'a>> {
        let [game] = scene.games else { return None };
        if game.tiles.is_some() || scene.covered {
            return None;
        }
        if let Some((tally, frame)) = game.tallies.cleared
            && !scene.waits_after_level
            && game.played() < frame + LEVEL_CARD_FRAMES
        {
            return Some(ResultSheet { cleared: true, ..ResultSheet::new(game, tally, frame) });
        }
        scene.knows_keys.then(|| ResultSheet::new(game, game.tallies.level, game.played()))
    }

    /// A graph across several bottles is shown only if they are levels. Otherwise its jumps would look like setbacks.
    pub fn has_graph(&self) -> bool {
        let is_one_bottle = self.first_frame >= self.game.tallies.level.since;
        let shows_viruses = self.game.met().viruses && self.game.display.panels.shows(Panel::Viruses);
        shows_viruses && (is_one_bottle || self.game.display.level().is_some())
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32 * ROW_HEIGHT + if self.has_graph() { GRAPH_HEIGHT + 6 } else { 2 }
    }

    pub fn title(&self) -> &'static str {
        if self.cleared { "★ Level clear ★" } else { "This level" }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let used = draw_rows(surface, area, &self.rows, if self.cleared { Argb::GOLD } else { Argb::CREAM });
        if self.has_graph() {
            draw_graph(surface, area.row(used + GAP, area.height - used - GAP - 1), &[(self, Argb::GREEN)]);
        }
    }

    fn most_viruses(&self) -> u32 {
        let shown =
            self.game.tallies.curve.iter().filter(|(from, _)| (self.first_frame..=self.last_frame).contains(from));
        shown.map(|&(_, left)| left).fold(self.viruses_left_on(self.first_frame), u32::max)
    }

    /// Returns the number of viruses left on a frame between the first and the last.
    fn viruses_left_on(&self, frame: u32) -> u32 {
        let curve = &self.game.tallies.curve;
        let known = curve[..curve.partition_point(|&(from, _)| from <= frame)].last();
        known.filter(|&&(from, _)| from >= self.first_frame).map_or(self.game.viruses_left(), |&(_, left)| left)
    }
}

/// The lower part of a page's sheet. What does not fit is left out: first the graph, then the rows after the main ones,
/// and then the end of the message.
#[derive(Default)]
pub struct SheetBody<'a> {
    pub message: String,
    pub rows: Vec<(String, String)>,
    /// How many of the first rows matter more than the message.
    pub main_rows: usize,
    pub curves: Vec<(&'a ResultSheet<'a>, Argb)>,
}

/// The height of each part of a [`SheetBody`].
pub struct BodyHeights {
    message: i32,
    rows: i32,
    graph: i32,
}

impl BodyHeights {
    pub fn height(&self) -> i32 {
        self.message + self.rows + self.graph
    }
}

impl SheetBody<'_> {
    pub fn fit(&self, width: i32, height: i32) -> BodyHeights {
        let main = rows_height(&self.rows[..self.main_rows], width, height);
        let lines = (wrap(&self.message, width).count() as i32).min((height - main - GAP) / LINE_HEIGHT);
        let message = if lines > 0 { lines * LINE_HEIGHT + GAP } else { 0 };
        let rows = rows_height(&self.rows, width, height - message);
        let spare = height - message - rows;
        let graph = if self.curves.is_empty() || spare < MIN_GRAPH_HEIGHT { 0 } else { spare.min(MAX_GRAPH_HEIGHT) };
        BodyHeights { message, rows, graph }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect, heights: &BodyHeights) {
        let style = TextStyle::new(Argb::GOLD).centered().may_shorten();
        surface.paragraph(&self.message, area.row(0, heights.message), style);
        draw_rows(surface, area.row(heights.message, heights.rows), &self.rows, Argb::CREAM);
        if heights.graph > 0 {
            let graph = area.row(heights.message + heights.rows, heights.graph);
            surface.label("Viruses left", graph.row(1, ROW_HEIGHT), LABEL.centered());
            draw_graph(surface, graph.row(ROW_HEIGHT + 1, graph.height - ROW_HEIGHT - 2), &self.curves);
        }
    }
}

/// A row takes two lines if its label and its value do not fit side by side.
fn row_height((label, value): &(String, String), width: i32) -> i32 {
    if text_width(label) + 4 + text_width(value) <= width { ROW_HEIGHT } else { 2 * ROW_HEIGHT }
}

/// Returns the height of as many rows as fit in `room`.
fn rows_height(rows: &[(String, String)], width: i32, room: i32) -> i32 {
    let mut used = 0;
    for row in rows {
        if used + row_height(row, width) > room {
            break;
        }
        used += row_height(row, width);
    }
    used
}

/// Draws as many rows as fit, and returns their height.
fn draw_rows(surface: &mut Surface, area: Rect, rows: &[(String, String)], color: Argb) -> i32 {
    let mut used = 0;
    for row in rows {
        let height = row_height(row, area.width);
        if used + height > area.height {
            break;
        }
        let (label, value) = row;
        surface.label(label, area.row(used, ROW_HEIGHT), LABEL);
        used += height;
        surface.label(value, area.row(used - ROW_HEIGHT, ROW_HEIGHT), TextStyle::new(color).right().may_shorten());
    }
    used
}

/// Draws the curves, with the highest count at their top left and the time that they span at their bottom right.
fn draw_graph(surface: &mut Surface, area: Rect, sheets: &[(&ResultSheet, Argb)]) {
    if area.height < 12 {
        return;
    }
    surface.fill_rounded(area, 3, Argb::WELL);
    let first = sheets[0].0.first_frame;
    let last = sheets.iter().map(|(sheet, _)| sheet.last_frame).max().unwrap_or(0);
    let most = sheets.iter().map(|(sheet, _)| sheet.most_viruses()).max().unwrap_or(0);
    let inside = area.inset(3, 3);
    let count_width = surface.label(&most.to_string(), inside.row(0, CAP_HEIGHT), LABEL) + GAP;
    let bottom_line = inside.row(inside.height - CAP_HEIGHT, CAP_HEIGHT);
    let time_width = surface.label(&clock(last - first), bottom_line, LABEL.right()) + GAP;
    let plot = inside.column(count_width, inside.width - count_width - time_width);
    surface.fill(plot.column(-1, 1), Argb::PANEL_EDGE);
    surface.fill(plot.row(plot.height, 1), Argb::PANEL_EDGE);
    let frame_at = |x: i32| first + (u64::from(last - first) * x as u64 / (plot.width - 1).max(1) as u64) as u32;
    let curve = |sheet: &ResultSheet| Vec::from_iter((0..plot.width).map(|x| sheet.viruses_left_on(frame_at(x))));
    let curves = Vec::from_iter(sheets.iter().map(|&(sheet, color)| (curve(sheet), color)));
    let peak = curves.iter().flat_map(|(curve, _)| curve).copied().fold(most.max(1), u32::max) as i32;
    for (curve, color) in curves.iter().rev() {
        let top = |x: usize| (plot.height - 1) * (peak - curve[x] as i32) / peak;
        for x in 0..curve.len() {
            let column = plot.column(x as i32, 1);
            let before = top(x.saturating_sub(1));
            surface.fill(column.row(top(x), plot.height - top(x)), color.faded(56 / sheets.len() as u8));
            surface.fill(column.row(top(x).min(before), (top(x) - before).abs() + 1), *color);
        }
    }
}

fn verdict(game: &Game, kind: PageKind) -> (&'static str, Argb) {
    match game.status() {
        _ if kind == PageKind::ClearedLevel => ("CLEAR!", Argb::GREEN),
        Status::Won if game.tiles.is_some() => ("SOLVED!", Argb::GOLD),
        Status::Won => ("YOU WIN!", Argb::GOLD),
        Status::Draw => ("DRAW", Argb::SKY),
        Status::Lost | Status::Playing => ("GAME OVER", Argb::RED),
    }
}

/// Adds rows, but none whose label is there already.
fn add_new_rows(rows: &mut Vec<(String, String)>, more: impl IntoIterator<Item = (String, String)>) {
    for row in more {
        if rows.iter().all(|(label, _)| *label != row.0) {
            rows.push(row);
        }
    }
}

/// Draws the sheet of a page with one seat.
pub fn draw_sheet(surface: &mut Surface, scene: &Scene, page: &Page, frame: u32) {
    let game = &scene.games[0];
    let display = &game.display;
    let is_level = page.kind == PageKind::ClearedLevel;
    let sheet = ResultSheet::new(game, if is_level { game.tallies.level } else { game.tallies.game }, game.played());
    let mut body = SheetBody { message: last_message(scene, 0), ..SheetBody::default() };
    if display.panels.shows(Panel::Score) && (game.tiles.is_none() || game.score() != 0) {
        body.rows.push(("Score".into(), with_commas(game.score())));
    }
    if !is_level {
        body.rows.extend(display.results.iter().chain(scene.standings).cloned());
    }
    body.main_rows = body.rows.len();
    if !is_level && display.panels.shows(Panel::Figures) {
        let figures = display.figures.iter().filter_map(|(label, figure)| match figure {
            Figure::Text(text) => Some((label.clone(), text.clone())),
            Figure::Capsule(_) => None,
        });
        add_new_rows(&mut body.rows, figures);
    }
    add_new_rows(&mut body.rows, sheet.rows.clone());
    if sheet.has_graph() {
        body.curves.push((&sheet, Argb::GREEN));
    }
    let room = page.layout.sheet;
    let top = VERDICT_HEIGHT + if page.record.is_some() { RECORD_HEIGHT } else { 0 };
    let heights = body.fit(room.width - 16, room.height - FRAME_HEIGHT - top);
    let title = match display.level() {
        Some(level) if is_level => format!("Level {level}"),
        _ => scene.title.into(),
    };
    let inside = widgets::named_panel(surface, room.row(0, FRAME_HEIGHT + top + heights.height()), &title);
    let (words, color) = verdict(game, page.kind);
    let line = inside.inset(-5, 0).row(0, VERDICT_HEIGHT - 2);
    surface.label(words, line, TextStyle::new(color).scale(2).centered().shadow().shrunk_to(words, line.width));
    if let Some((headline, detail)) = page.record {
        draw_record(surface, inside.inset(-3, 0).row(VERDICT_HEIGHT, RECORD_HEIGHT - GAP), headline, detail, frame);
    }
    body.draw(surface, inside.row(top, heights.height()), &heights);
}

fn draw_record(surface: &mut Surface, area: Rect, headline: &str, detail: &str, frame: u32) {
    surface.fill_rounded(area, 5, Argb::GOLD);
    surface.fill_rounded(area.inset(1, 1), 4, Argb::INK);
    let line = area.inset(4, 0).row(3, ROW_HEIGHT);
    surface.label(headline, line, TextStyle::new(Argb::GOLD).centered());
    let star = TextStyle::new([Argb::GOLD, Argb::RED, Argb::SKY][frame as usize / 20 % 3]);
    surface.label("★", line, star);
    surface.label("★", line, star.right());
    surface.label(detail, line.moved(0, ROW_HEIGHT - 1), TextStyle::new(Argb::CREAM).centered().may_shorten());
}
