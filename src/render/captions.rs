//! Draws a seat's message: on the counter's front if it fits there, and else in a panel.

use super::board::Board;
use super::cards::{self, VALUE};
use super::color::Argb;
use super::rect::Rect;
use super::surface::Surface;
use super::text::{CAP_HEIGHT, TextStyle, text_width, wrap};
use super::widgets;
use crate::engine::{Capsule, Figure, Panel};

const PITCH: i32 = 10;
const LARGE_PITCH: i32 = 17;
/// The space beside a panel's text, and the space above and below it.
const PANEL_PADDING: i32 = 5;
const PANEL_MARGIN: i32 = 3;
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

fn fits(message: &str, caption: Rect) -> bool {
    wrap(message, caption.width).nth(lines_in(caption)).is_none()
}

fn needs_panel(board: &Board, message: &str) -> bool {
    !board.seat.message_panel.is_empty() && !fits(message, board.seat.caption)
}

/// Returns a message that every seat has, and the area of all the captions, if it fits there but not in one caption.
fn shared_message(boards: &[Board]) -> Option<(String, Rect)> {
    let [first, .., last] = boards else { return None };
    let message = message_of(first);
    let area = first.seat.caption.union(last.seat.caption);
    let is_shared = boards.iter().all(|board| !board.seat.caption.is_empty() && message_of(board) == message);
    (is_shared && !fits(&message, first.seat.caption) && fits(&message, area)).then_some((message, area))
}

/// Draws each seat's caption. A long message that every seat has is drawn once, across all of the captions.
pub fn draw(surface: &mut Surface, boards: &[Board]) {
    if let Some((message, area)) = shared_message(boards) {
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
    if board.seat.has_figures_in_caption && display.panels.shows(Panel::Figures) {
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
    }
    let room = lines_in(area);
    let lines = split(&message, area.width, room);
    figures.truncate(room - lines.len());
    for (row, line) in (0..).zip(&figures) {
        surface.label(line, area.row(row * PITCH, PITCH - 2), VALUE.centered().shadow());
    }
    let used = figures.len() as i32 * PITCH;
    let rest = area.row(used, area.height - used);
    // Several seats' captions stand side by side, where large letters on only some of them would look uneven.
    let may_be_large = board.scene.games.len() == 1 || !board.seat.has_figures_in_caption;
    if may_be_large && fits_large(board, &message, rest.width, rest.height) {
        let top = if figures.is_empty() { 2 } else { 0 };
        for (row, line) in (0..).zip(wrap(&message, rest.width / 2)) {
            surface.label(line, rest.row(top + row * LARGE_PITCH, 2 * CAP_HEIGHT), MESSAGE.scale(2));
        }
        return;
    }
    for (row, line) in (0..).zip(lines) {
        surface.label(line, rest.row(row * PITCH, PITCH - 2), MESSAGE);
    }
}

/// Returns true if a message fits in letters of twice the size, with no word broken. A notice always stays small.
fn fits_large(board: &Board, message: &str, width: i32, height: i32) -> bool {
    notice_of(board).is_none()
        && message.split(' ').all(|word| 2 * text_width(word) <= width)
        && wrap(message, width / 2).count() as i32 * LARGE_PITCH - 1 <= height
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

/// Draws the messages that the captions have no room for.
pub fn draw_panels(surface: &mut Surface, boards: &[Board]) {
    if shared_message(boards).is_none() {
        for board in boards {
            draw_panel(surface, board);
        }
    }
}

/// A panel that is too tall for its area grows upwards.
fn draw_panel(surface: &mut Surface, board: &Board) {
    let message = message_of(board);
    if !needs_panel(board, &message) {
        return;
    }
    let room = board.seat.message_panel;
    let width = room.width - 2 * PANEL_PADDING;
    // A seat with no caption gets the large letters that a caption would have had, if they fit.
    let is_large = board.seat.caption.is_empty() && fits_large(board, &message, width, room.height - 2 * PANEL_MARGIN);
    let (scale, pitch) = if is_large { (2, LARGE_PITCH) } else { (1, PITCH) };
    let lines = split(&message, width / scale, ((room.bottom() - 2 * PANEL_MARGIN) / pitch).max(1) as usize);
    let height = lines.len() as i32 * pitch + 2 * PANEL_MARGIN;
    let panel = room.row((room.height - height).min(0), height);
    surface.mark_hidden(panel);
    widgets::panel(surface, panel);
    for (row, line) in (0..).zip(lines) {
        surface.label(line, panel.inset(PANEL_PADDING, PANEL_MARGIN).row(row * pitch, pitch - 1), MESSAGE.scale(scale));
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
