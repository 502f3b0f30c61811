//! The sheet of two to four seats: a table with a row for each seat, and below it whatever else fits.

use super::art::Art;
use super::color::Argb;
use super::page::{Page, PageKind};
use super::rect::Rect;
use super::results::{self, ResultSheet, SheetBody};
use super::scene::Scene;
use super::surface::Surface;
use super::text::{TextStyle, text_width, with_commas};
use super::{portrait, seats, widgets};
use crate::engine::{Figure, Game, Panel, Status, Teams};

const HEADER_HEIGHT: i32 = 21;
const SEAT_HEIGHT: i32 = 24;
const PLACE_WIDTH: i32 = 24;
const MIN_NAME_WIDTH: i32 = 64;
const COLUMN_GAP: i32 = 8;
const LINE_PITCH: i32 = 10;

/// The height of a sheet that holds the table alone.
pub fn min_height(seats: usize) -> i32 {
    results::FRAME_HEIGHT + HEADER_HEIGHT + seats as i32 * SEAT_HEIGHT
}

struct FigureColumn<'a> {
    heading: [&'a str; 2],
    /// In seat order.
    values: Vec<String>,
}

impl FigureColumn<'_> {
    fn width(&self) -> i32 {
        self.values.iter().map(String::as_str).chain(self.heading).map(text_width).max().unwrap_or(0) + COLUMN_GAP
    }
}

fn figure_text(game: &Game, wanted: &str) -> String {
    match game.display.figures.iter().find(|(label, _)| label == wanted) {
        Some((_, Figure::Text(text))) => text.clone(),
        _ => String::new(),
    }
}

/// Returns the columns of figures, the most important first.
fn figure_columns(games: &[Game]) -> Vec<FigureColumn<'_>> {
    let column =
        |heading, value: &dyn Fn(&Game) -> String| FigureColumn { heading, values: games.iter().map(value).collect() };
    let first = &games[0];
    let mut columns = Vec::new();
    if first.display.panels.shows(Panel::Score) {
        columns.push(column(["", "Score"], &|game| with_commas(game.score())));
    }
    if first.tiles.is_some() {
        for (label, _) in &first.display.figures {
            columns.push(column(["", label], &|game| figure_text(game, label)));
        }
        return columns;
    }
    if first.met().viruses {
        columns.push(column(["Viruses", "left"], &|game| game.viruses_left().to_string()));
    }
    columns.push(column(["Best", "chain"], &|game| game.tallies.game.chain.to_string()));
    columns.push(column(["Garbage", "sent"], &|game| game.tallies.game.garbage.to_string()));
    if first.met().viruses {
        columns.push(column(["Viruses", "a minute"], &|game| results::virus_rate(game.tallies.game, game.played())));
    }
    columns
}

/// Returns a seat's place from 1, or `None` if the round has neither a winner nor a ranking.
fn place(games: &[Game], seat: usize) -> Option<usize> {
    let is_first = |game: &Game| matches!(game.status(), Status::Won | Status::Draw);
    if is_first(&games[seat]) && games[seat].display.place.is_none() {
        return Some(1);
    }
    seats::rank(games, seat).or(games.iter().any(is_first).then_some(if is_first(&games[seat]) { 1 } else { 2 }))
}

fn name(scene: &Scene, seat: usize) -> String {
    scene.name(seat).map_or_else(|| format!("Player {}", seat + 1), String::from)
}

/// Returns the line under a seat's name.
fn result(games: &[Game], seat: usize, page: &Page) -> String {
    let status = match games[seat].status() {
        Status::Playing if page.kind == PageKind::Pause => "Playing",
        Status::Playing => "Unfinished",
        Status::Won => "Won",
        Status::Lost => "Lost",
        Status::Draw => "Draw",
    };
    let mut parts = vec![status.to_owned()];
    parts.extend(Teams::of(games).shown(seat).map(|team| format!("Team {team}")));
    parts.extend(page.notes.get(seat).filter(|note| !note.is_empty()).cloned());
    parts.join(" · ")
}

fn title(scene: &Scene, page: &Page) -> String {
    let games = scene.games;
    let winners = Vec::from_iter((0..games.len()).filter(|&seat| games[seat].status() == Status::Won));
    match winners[..] {
        _ if page.kind == PageKind::Pause => scene.title.into(),
        [seat, ..] if let Some(team) = Teams::of(games).shown(seat) => format!("Team {team} wins!"),
        [seat] if name(scene, seat) == "You" => "You win!".into(),
        [seat] => format!("{} wins!", name(scene, seat)),
        [] if games.iter().any(|game| game.status() == Status::Draw) => "A draw".into(),
        _ => "Results".into(),
    }
}

/// Returns the seats' last messages. Messages that differ each begin with their seat's name.
fn messages(scene: &Scene) -> String {
    let mut messages = Vec::from_iter((0..scene.games.len()).map(|seat| (seat, results::last_message(scene, seat))));
    messages.retain(|(_, message)| !message.is_empty());
    messages.dedup_by(|(_, later), (_, earlier)| later == earlier);
    if let [(_, message)] = &messages[..] {
        return message.clone();
    }
    Vec::from_iter(messages.iter().map(|(seat, message)| format!("{}: {message}", name(scene, *seat)))).join("\n")
}

pub fn draw(surface: &mut Surface, scene: &Scene, page: &Page, art: &Art, frame: u32) {
    let games = scene.games;
    let room = page.layout.sheet;
    let sheets = Vec::from_iter(games.iter().map(ResultSheet::of_game));
    let mut body = SheetBody::default();
    if page.kind == PageKind::Results {
        body.message = messages(scene);
        body.rows.extend(games[0].display.results.iter().chain(scene.standings).cloned());
        body.main_rows = games[0].display.results.len();
        body.rows.push(("Time".into(), results::clock(games.iter().map(Game::played).max().unwrap_or(0))));
        if sheets[0].has_graph() {
            body.curves.extend(sheets.iter().enumerate().map(|(seat, sheet)| (sheet, seats::color(games, seat))));
        }
    }
    let table_height = min_height(games.len()) - results::FRAME_HEIGHT;
    let fit = body.fit(room.width - 16, room.height - min_height(games.len()));
    let inside =
        widgets::named_panel(surface, room.row(0, min_height(games.len()) + fit.height()), &title(scene, page));
    draw_table(surface, inside.row(0, table_height), scene, page, art, frame);
    body.draw(surface, inside.row(table_height, fit.height()), &fit);
}

fn draw_table(surface: &mut Surface, area: Rect, scene: &Scene, page: &Page, art: &Art, frame: u32) {
    let games = scene.games;
    let results = Vec::from_iter((0..games.len()).map(|seat| result(games, seat, page)));
    let has_faces = games.iter().any(|game| game.display.portrait.is_some());
    let name_left = PLACE_WIDTH + 4 + if has_faces { SEAT_HEIGHT + 2 } else { 0 };
    let least_name_width = results.iter().map(|result| text_width(result)).fold(MIN_NAME_WIDTH, i32::max);
    let mut name_width = area.width - name_left;
    let mut columns = Vec::new();
    for column in figure_columns(games) {
        if name_width - column.width() >= least_name_width {
            name_width -= column.width();
            columns.push(column);
        }
    }
    let mut cells = Vec::new();
    let mut left = name_left + name_width;
    let heading_style = TextStyle::new(Argb::MUTED);
    surface.label("Player", area.column(name_left, name_width).row(LINE_PITCH, LINE_PITCH), heading_style);
    for column in &columns {
        let cell = area.column(left, column.width());
        for (line, words) in (0..).zip(column.heading) {
            surface.label(words, cell.row(line * LINE_PITCH, LINE_PITCH), heading_style.right());
        }
        cells.push(cell);
        left += cell.width;
    }
    let place_of = |seat| if page.kind == PageKind::Pause { None } else { place(games, seat) };
    let mut order = Vec::from_iter(0..games.len());
    order.sort_by_key(|&seat| place_of(seat));
    for (index, seat) in (0..).zip(order) {
        let in_row = |part: Rect| part.row(HEADER_HEIGHT + index * SEAT_HEIGHT, SEAT_HEIGHT - 2);
        let row = in_row(area);
        let color = seats::color(games, seat);
        let has_won = games[seat].status() == Status::Won;
        surface.fill_rounded(row.inset(-3, 0), 3, if has_won { Argb::GOLD.faded(44) } else { Argb::WELL });
        let badge = row.column(-1, PLACE_WIDTH).inset(0, 2);
        let label = match place_of(seat) {
            Some(place @ 1..=4) => ["1st", "2nd", "3rd", "4th"][place - 1].into(),
            _ => format!("P{}", seat + 1),
        };
        surface.fill_rounded(badge, 3, color);
        surface.label(&label, badge, TextStyle::new(Argb::INK).centered());
        if let Some(shown) = &games[seat].display.portrait {
            let area = row.column(PLACE_WIDTH + 2, SEAT_HEIGHT).inset(0, -1);
            portrait::draw_face(surface, art, &shown.face, area, frame);
        }
        let words = row.column(name_left, name_width);
        surface.label(&name(scene, seat), words.row(1, LINE_PITCH), TextStyle::new(color).may_shorten());
        let result_style = TextStyle::new(if has_won { Argb::GOLD } else { Argb::MUTED }).may_shorten();
        surface.label(&results[seat], words.row(LINE_PITCH + 1, LINE_PITCH), result_style);
        for (column, &cell) in columns.iter().zip(&cells) {
            surface.label(&column.values[seat], in_row(cell), TextStyle::new(Argb::CREAM).right());
        }
    }
}
