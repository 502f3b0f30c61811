//! Draws a seat's message: on the counter's front if it fits there, and else in a panel.

use super::board::Board;
use super::cards::{self, VALUE};
use super::color::Argb;
use super::layout::Card;
use super::rect::Rect;
use super::surface::Surface;
use super::text::{TextStyle, text_width, wrap};
use super::widgets;
use crate::engine::{Capsule, Figure, Panel};

const PITCH: i32 = 10;
const PANEL_PADDING: i32 = 5;
const MESSAGE: TextStyle = TextStyle::new(Argb::GOLD).centered().shadow();

/// The scene's notice, if this seat is the one that shows it.
fn notice_of<'a>(board: &Board<'a>) -> Option<&'a str> {
    let own_seat = board.scene.own_seats.first().copied().unwrap_or(0);
    if board.index == own_seat { board.scene.notice } else { None }
}

fn message_of(board: &Board) -> String {
    if let Some(notice) = notice_of(board) {
        return notice.into();
    }
    if board.scene.covered {
        return String::new();
    }
    match (board.game.display.message_at(board.game.frame()), board.scene.advice) {
        (Some(message), _) => board.scene.with_key_labels(message),
        (None, Some((seat, advice))) if seat == board.index => advice.into(),
        (None, _) => String::new(),
    }
}

fn lines_in(caption: Rect) -> usize {
    ((caption.height + 1) / PITCH).max(0) as usize
}

fn needs_panel(board: &Board, message: &str) -> bool {
    let caption = board.seat.caption;
    !board.seat.message_panel.is_empty() && wrap(message, caption.width).nth(lines_in(caption)).is_some()
}

/// Draws each seat's caption. A long message that every seat has is drawn once, across all of the captions.
pub fn draw(surface: &mut Surface, boards: &[Board]) {
    let (Some(first), Some(last)) = (boards.first(), boards.last()) else { return };
    let message = message_of(first);
    let caption = first.seat.caption;
    let is_too_long = first.seat.message_panel.is_empty()
        && !caption.is_empty()
        && wrap(&message, caption.width).nth(lines_in(caption)).is_some();
    if is_too_long && boards.iter().all(|board| message_of(board) == message) {
        let area = caption.union(last.seat.caption);
        for (row, line) in (0..).zip(split(&message, area.width, lines_in(area))) {
            surface.label(line, area.row(row * PITCH, PITCH - 2), MESSAGE);
        }
        return;
    }
    for board in boards {
        draw_caption(surface, board);
    }
}

/// Draws the message, and above it the figures of a seat that has no card for them.
fn draw_caption(surface: &mut Surface, board: &Board) {
    let mut area = board.seat.caption;
    if area.is_empty() {
        return;
    }
    let display = &board.game.display;
    let mut message = message_of(board);
    if needs_panel(board, &message) {
        message.clear();
    }
    let mut figures: Vec<String> = Vec::new();
    if board.seat.card(Card::Plate).or(board.seat.card(Card::Tag)).is_some()
        && board.seat.card(Card::Figures).is_none()
        && display.panels.shows(Panel::Figures)
    {
        for (label, value) in &display.figures {
            let figure = match value {
                Figure::Text(text) => format!("{label} {text}"),
                Figure::Capsule(shown) => {
                    area = draw_capsule_in_caption(surface, board, (label, shown), area);
                    continue;
                }
            };
            match figures.last_mut().filter(|line| text_width(line) + 12 + text_width(&figure) <= area.width) {
                Some(line) => *line += &format!(" · {figure}"),
                None => figures.push(figure),
            }
        }
    } else if notice_of(board).is_none() && text_width(&message) * 2 <= area.width {
        surface.label(&message, area.row(0, 19), MESSAGE.scale(2));
        return;
    }
    let room = lines_in(area);
    let lines = split(&message, area.width, room);
    let figures = figures.iter().take(room - lines.len()).map(|line| (line.as_str(), VALUE.centered().shadow()));
    for (row, (line, style)) in (0..).zip(figures.chain(lines.iter().map(|&line| (line, MESSAGE)))) {
        surface.label(line, area.row(row * PITCH, PITCH - 2), style);
    }
}

/// Wraps text into at most `count` lines. The last line has all that remains, so it is drawn with an ellipsis.
pub fn split(mut text: &str, width: i32, count: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() && lines.len() < count {
        let line = if lines.len() + 1 == count { text } else { wrap(text, width).next().unwrap_or_default() };
        lines.push(line);
        text = text[line.len()..].trim_start();
    }
    lines
}

/// Draws a message that the caption has no room for. A panel that is too tall for its area grows upwards.
pub fn draw_panel(surface: &mut Surface, board: &Board) {
    let message = message_of(board);
    if !needs_panel(board, &message) {
        return;
    }
    let room = board.seat.message_panel;
    let width = room.width - 2 * PANEL_PADDING;
    let lines = split(&message, width, ((room.bottom() - 2 * PANEL_PADDING) / PITCH).max(1) as usize);
    let height = lines.len() as i32 * PITCH + 2 * PANEL_PADDING;
    let panel = room.row((room.height - height).min(0), height);
    surface.mark_hidden(panel);
    widgets::panel(surface, panel);
    for (row, line) in (0..).zip(lines) {
        surface.label(line, panel.inset(PANEL_PADDING, PANEL_PADDING).row(row * PITCH, PITCH - 1), MESSAGE);
    }
}

/// Draws a capsule figure at the left of `area`, unless that leaves less than half the caption for text. Returns the
/// area that remains.
fn draw_capsule_in_caption(surface: &mut Surface, board: &Board, (label, shown): (&str, &Capsule), area: Rect) -> Rect {
    let words = text_width(label).min(28) + 3;
    let side = (area.height.min(19) / shown.size().1).min(8);
    let width = words + shown.size().0 * side + 4;
    if area.width - width < board.seat.caption.width / 2 {
        return area;
    }
    surface.label(label, area.column(0, words), VALUE.shadow());
    cards::draw_capsule(surface, board, shown, (area.column(words, shown.size().0 * side), side));
    area.column(width, area.width - width)
}
