//! Draws a seat's score, next capsules, viruses and figures as small panels, where there is no room for cards.
//!
//! The panels are measured and drawn on every frame, since a figure takes a second line when its value grows. They fill
//! one column, or two in a wide area. A panel that finds no room is left out.

use super::board::Board;
use super::cards::{self, LABEL, VALUE};
use super::color::Argb;
use super::rect::Rect;
use super::surface::Surface;
use super::text::{TextStyle, text_width, with_commas};
use super::widgets;
use super::{captions, seats};
use crate::engine::{Figure, Panel};

const LINE: i32 = 10;
const LARGE_LINE: i32 = 16;
const PADDING: i32 = 4;
const GAP: i32 = 3;
const TWO_COLUMNS_FROM: i32 = 124;

/// The room that is left in each column.
struct Columns(Vec<Rect>);

impl Columns {
    fn new(area: Rect) -> Columns {
        if area.width < TWO_COLUMNS_FROM {
            return Columns(vec![area]);
        }
        let width = (area.width - GAP) / 2;
        Columns(vec![area.column(0, width), area.column(area.width - width, width)])
    }

    fn text_width(&self) -> i32 {
        self.0[0].width - 2 * PADDING
    }

    fn tallest_contents(&self) -> i32 {
        self.0.iter().map(|column| column.height - 2 * PADDING).max().unwrap_or(0)
    }

    /// Draws a panel in the emptiest column, if it fits. Returns the area for its contents.
    fn add(&mut self, surface: &mut Surface, contents: i32) -> Option<Rect> {
        let height = contents + 2 * PADDING;
        let column = self.0.iter_mut().min_by_key(|column| column.y)?;
        if column.height < height {
            return None;
        }
        let panel = column.row(0, height);
        *column = column.row(height + GAP, column.height - height - GAP);
        widgets::panel(surface, panel);
        Some(panel.inset(PADDING, PADDING))
    }
}

pub fn draw(surface: &mut Surface, board: &Board, area: Rect) {
    let mut columns = Columns::new(area);
    draw_score(surface, board, &mut columns);
    draw_next(surface, board, &mut columns);
    draw_viruses(surface, board, &mut columns);
    draw_figures(surface, board, &mut columns);
}

fn draw_score(surface: &mut Surface, board: &Board, columns: &mut Columns) {
    let needs = board.seat.needs;
    let best = if needs.best { board.scene.best } else { None };
    if !needs.score && best.is_none() {
        return;
    }
    let best_height = best.map_or(0, |best| text_height("Best", best, columns.text_width()));
    let score_height = i32::from(needs.score) * LARGE_LINE;
    let Some(inside) = columns.add(surface, LINE + score_height + best_height) else { return };
    let color = if board.scene.games.len() > 1 { seats::color(board.scene.games, board.index) } else { Argb::MUTED };
    let name = cards::seat_title(board.scene, board.index, board.seat);
    surface.label(&name, inside.row(0, LINE), TextStyle::new(color).centered().may_shorten());
    if needs.score {
        let score = with_commas(board.game.score());
        let style = TextStyle::new(Argb::GOLD).scale(2).centered().shrunk_to(&score, inside.width);
        surface.label(&score, inside.row(LINE, LARGE_LINE), style);
    }
    if let Some(best) = best {
        draw_text(surface, inside.row(LINE + score_height, best_height), "Best", best);
    }
}

fn draw_next(surface: &mut Surface, board: &Board, columns: &mut Columns) {
    let needs = board.seat.needs;
    if needs.next == 0 {
        return;
    }
    let width = columns.text_width();
    let height = needs.slots.queue_height(needs.next, width);
    let is_queue = needs.slots.columns * needs.slots.side() <= width && LINE + height <= columns.tallest_contents() / 2;
    let Some(inside) = columns.add(surface, LINE + if is_queue { height } else { 2 * LINE }) else { return };
    surface.label("Next", inside.row(0, LINE), LABEL.centered());
    let area = inside.row(LINE, inside.height - LINE);
    let slots: Vec<_> = match is_queue {
        true => needs.slots.queue(cards::upcoming(board).count(), area).collect(),
        false => needs.slots.strip(needs.next, area).collect(),
    };
    for (capsule, slot) in cards::upcoming(board).zip(slots) {
        cards::draw_capsule(surface, board, capsule, slot);
    }
}

fn draw_viruses(surface: &mut Surface, board: &Board, columns: &mut Columns) {
    if board.seat.needs.tiles || board.seat.needs.virus_free {
        return;
    }
    let Some(inside) = columns.add(surface, LINE + LARGE_LINE) else { return };
    surface.label("Viruses", inside.row(0, LINE), LABEL.centered());
    let count = board.game.viruses_left().to_string();
    let line = inside.row(LINE, LARGE_LINE).centered((20 + 2 * text_width(&count)).min(inside.width), LARGE_LINE);
    cards::draw_virus_icon(surface, board, line.column(0, 16));
    surface.label(&count, line.column(20, line.width - 20), VALUE.scale(2).shrunk_to(&count, line.width - 20));
}

fn draw_figures(surface: &mut Surface, board: &Board, columns: &mut Columns) {
    let display = &board.game.display;
    if !display.panels.shows(Panel::Figures) {
        return;
    }
    let width = columns.text_width();
    let height_of = |(label, figure): &(String, Figure)| match figure {
        Figure::Text(text) => text_height(label, text, width),
        Figure::Capsule(capsule) => (capsule.size().1 * 8).max(LINE) + 2,
    };
    // Figures that do not fit in one column go on in the other.
    let mut figures = &display.figures[..];
    loop {
        let mut height = 0;
        let mut count = 0;
        while count < figures.len() && height + height_of(&figures[count]) <= columns.tallest_contents() {
            height += height_of(&figures[count]);
            count += 1;
        }
        if count == 0 {
            return;
        }
        let Some(mut line) = columns.add(surface, height) else { return };
        for figure in &figures[..count] {
            line.height = height_of(figure);
            match figure {
                (label, Figure::Text(text)) => draw_text(surface, line, label, text),
                (label, Figure::Capsule(capsule)) => {
                    let capsule_width = capsule.size().0 * 8;
                    surface.label(label, line.column(0, width - capsule_width - 1), LABEL);
                    cards::draw_capsule(
                        surface,
                        board,
                        capsule,
                        (line.column(width - capsule_width, capsule_width), 8),
                    );
                }
            }
            line.y += line.height;
        }
        figures = &figures[count..];
    }
}

/// Returns the lines of a label and the lines of its value, or `None` if both fit on one line.
fn wrapped<'a>(label: &'a str, value: &'a str, width: i32) -> Option<[Vec<&'a str>; 2]> {
    if text_width(label) + 4 + text_width(value) <= width {
        return None;
    }
    Some([label, value].map(|text| captions::split(text, width, 2)))
}

fn text_height(label: &str, value: &str, width: i32) -> i32 {
    wrapped(label, value, width).map_or(LINE, |[label, value]| LINE * (label.len() + value.len()) as i32)
}

fn draw_text(surface: &mut Surface, area: Rect, label: &str, value: &str) {
    let Some([label_lines, value_lines]) = wrapped(label, value, area.width) else {
        surface.label(label, area, LABEL);
        surface.label(value, area, VALUE.right());
        return;
    };
    for (row, line) in (0..).zip(&label_lines) {
        surface.label(line, area.row(row * LINE, LINE), LABEL);
    }
    for (row, line) in (label_lines.len() as i32..).zip(value_lines) {
        surface.label(line, area.row(row * LINE, LINE), VALUE.right());
    }
}
