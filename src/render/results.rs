//! Draws the results of a level or a game: rows of figures, and a graph of the viruses left.

use super::board::Board;
use super::color::Argb;
use super::layout::{CARDS_TOP, RESULTS_TOP, SIDE_CARD_WIDTH, SeatLayout};
use super::rect::Rect;
use super::scene::Scene;
use super::surface::{SCREEN, Surface};
use super::text::{TextStyle, text_width};
use super::{seats, widgets};
use crate::engine::{FRAMES_PER_SECOND, Game, Tally};

const ROW_HEIGHT: i32 = 11;
const GRAPH_HEIGHT: i32 = 44;
/// How long a level's card stays, into the next level.
const LEVEL_CARD_FRAMES: u32 = 5 * FRAMES_PER_SECOND;
const LABEL: TextStyle = TextStyle::new(Argb::MUTED);

/// The contents of one results card.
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

impl<'a> ResultSheet<'a> {
    fn new(scene: &Scene<'a>, seat: usize, tally: Tally, until: u32) -> ResultSheet<'a> {
        let game = &scene.games[seat];
        let frames = until.saturating_sub(tally.since);
        // The time counts as at least a second, or the first virus of a level would give a huge rate.
        let rate = f64::from(tally.viruses) * 3600.0 / f64::from(frames.max(FRAMES_PER_SECOND));
        let mut rows = vec![("Time".into(), clock(frames))];
        if game.met().viruses {
            rows.push(("Viruses a minute".into(), format!("{rate:.1}")));
        }
        if game.tiles.is_none() {
            rows.push(("Best chain".into(), tally.chain.to_string()));
            if scene.games.len() > 1 {
                rows.push(("Garbage sent".into(), tally.garbage.to_string()));
            }
        }
        ResultSheet { game, first_frame: tally.since, last_frame: until, rows, cleared: false }
    }

    /// Returns a whole game's results. A single seat's also include the mode's rows and the player's standings.
    pub fn of_game(scene: &Scene<'a>, seat: usize) -> ResultSheet<'a> {
        let mut sheet = ResultSheet::new(scene, seat, scene.games[seat].tallies.game, scene.games[seat].played());
        if scene.games.len() == 1 {
            sheet.rows.extend(extra_rows(scene).cloned());
        }
        sheet
    }

    /// Returns the card for a single bottle: the level just cleared, or else the current level if the player knows the
    /// keys.
    pub fn of_level(scene: &Scene<'a>) -> Option<ResultSheet<'a>> {
        let [game] = scene.games else { return None };
        let just_cleared = game.tallies.cleared.filter(|&(_, frame)| game.played() < frame + LEVEL_CARD_FRAMES);
        let (tally, until) = just_cleared.or(scene.knows_keys.then_some((game.tallies.level, game.played())))?;
        let sheet = ResultSheet { cleared: just_cleared.is_some(), ..ResultSheet::new(scene, 0, tally, until) };
        (game.tiles.is_none() && !scene.covered).then_some(sheet)
    }

    fn has_graph(&self) -> bool {
        self.game.met().viruses
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32 * ROW_HEIGHT + if self.has_graph() { GRAPH_HEIGHT + 6 } else { 2 }
    }

    pub fn title(&self) -> &'static str {
        if self.cleared { "★ Level clear ★" } else { "This level" }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let below = draw_rows(surface, area, &self.rows, if self.cleared { Argb::GOLD } else { Argb::CREAM });
        if self.has_graph() {
            draw_graph(surface, below, &[(self, Argb::GREEN)]);
        }
    }

    /// Returns the number of viruses left on a frame between the first and the last.
    fn viruses_left_on(&self, frame: u32) -> u32 {
        let curve = &self.game.tallies.curve;
        let known = curve[..curve.partition_point(|&(from, _)| from <= frame)].last();
        known.filter(|&&(from, _)| from >= self.first_frame).map_or(self.game.viruses_left(), |&(_, left)| left)
    }
}

fn extra_rows<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a (String, String)> {
    scene.games[0].display.results.iter().chain(scene.standings)
}

/// Draws as many rows as fit, and returns the area below them.
fn draw_rows(surface: &mut Surface, area: Rect, rows: &[(String, String)], color: Argb) -> Rect {
    let shown = rows.len().min((area.height / ROW_HEIGHT).max(0) as usize);
    for (row, (label, value)) in (0..).zip(&rows[..shown]) {
        let line = area.row(row * ROW_HEIGHT, ROW_HEIGHT);
        let room = line.width - 4 - text_width(label).min(line.width / 2);
        let used = surface.label(value, line, TextStyle::new(color).right().max_width(room));
        surface.label(label, line.column(0, line.width - used - 4), LABEL);
    }
    area.row(shown as i32 * ROW_HEIGHT + 3, area.height - shown as i32 * ROW_HEIGHT - 4)
}

fn draw_graph(surface: &mut Surface, area: Rect, sheets: &[(&ResultSheet, Argb)]) {
    if area.height < 12 {
        return;
    }
    surface.fill_rounded(area, 3, Argb::WELL);
    let plot = area.inset(3, 3);
    let first = sheets[0].0.first_frame;
    let last = sheets.iter().map(|(sheet, _)| sheet.last_frame).max().unwrap_or(0);
    let frame_at = |x: i32| first + (u64::from(last - first) * x as u64 / (plot.width - 1).max(1) as u64) as u32;
    let curve = |sheet: &ResultSheet| Vec::from_iter((0..plot.width).map(|x| sheet.viruses_left_on(frame_at(x))));
    let curves = Vec::from_iter(sheets.iter().map(|&(sheet, color)| (curve(sheet), color)));
    let peak = curves.iter().flat_map(|(curve, _)| curve).copied().max().unwrap_or(0).max(1) as i32;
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

/// Draws the results of several seats, clear of the dialog: between two bottles, or else over each bottle.
pub fn draw_shared(surface: &mut Surface, boards: &[Board], layouts: &[SeatLayout]) {
    let scene = boards[0].scene;
    let sheets = Vec::from_iter((0..boards.len()).map(|seat| ResultSheet::of_game(scene, seat)));
    let colored = Vec::from_iter(sheets.iter().zip(boards.iter().map(seats::color)));
    let extra = Vec::from_iter(extra_rows(scene).cloned());
    let has_graph = sheets[0].has_graph();
    if let [left, right] = &sheets[..] {
        let card = SCREEN.centered(232, SCREEN.height).row(CARDS_TOP, RESULTS_TOP - CARDS_TOP - 4);
        let inside = widgets::panel(surface, card);
        for (row, ((label, first), (_, second))) in (0..).zip(left.rows.iter().zip(&right.rows)) {
            let line = inside.row(row * ROW_HEIGHT, ROW_HEIGHT);
            surface.label(first, line, TextStyle::new(colored[0].1));
            surface.label(label, line, LABEL.centered());
            surface.label(second, line, TextStyle::new(colored[1].1).right());
        }
        let used = left.rows.len() as i32 * ROW_HEIGHT;
        let below = draw_rows(surface, inside.row(used, inside.height - used), &extra, Argb::GOLD);
        if has_graph {
            draw_graph(surface, below, &colored);
        }
        return;
    }
    for (sheet, seat) in sheets.iter().zip(layouts) {
        let card = seat
            .lane
            .centered(SIDE_CARD_WIDTH, SCREEN.height)
            .row(RESULTS_TOP - 4 * ROW_HEIGHT - 16, 4 * ROW_HEIGHT + 12);
        let inside = widgets::panel(surface, card);
        draw_rows(surface, inside, &sheet.rows, Argb::CREAM);
    }
    let beside = |side: i32, height| {
        SCREEN.centered(SIDE_CARD_WIDTH, SCREEN.height).moved(side * (SIDE_CARD_WIDTH + 6), 0).row(RESULTS_TOP, height)
    };
    if has_graph {
        let inside = widgets::titled_panel(surface, beside(-1, GRAPH_HEIGHT + 42), "Viruses left");
        draw_graph(surface, inside, &colored);
    }
    if !extra.is_empty() {
        let inside = widgets::panel(surface, beside(1, extra.len() as i32 * ROW_HEIGHT + 12));
        draw_rows(surface, inside, &extra, Argb::GOLD);
    }
}
