//! Draws the cards: the panels of words and numbers around the boards. `draw_heading` and `draw_fixed` draw what rarely
//! changes, which the renderer caches. `draw_values` draws the rest on every frame.

use super::board::Board;
use super::color::Argb;
use super::keys;
use super::layout::{Card, FIGURE_HEIGHT, SCORE_HEIGHT, SeatLayout};
use super::rect::Rect;
use super::results::ResultSheet;
use super::scene::Scene;
use super::sheets::Bitmap;
use super::surface::{SCREEN, Surface};
use super::text::{TextStyle, text_width, with_commas, wrap};
use super::widgets::{self, below_heading};
use crate::engine::{self, Capsule, Cell, Figure, Panel, Panels, PlacedCell, Shape};

const LABEL: TextStyle = TextStyle::new(Argb::MUTED);
const VALUE: TextStyle = TextStyle::new(Argb::CREAM);
const CAPTION_PITCH: i32 = 10;
/// The parts of a plate, from its right end.
const PLATE_NEXT_WIDTH: i32 = 34;
const PLATE_VIRUSES_WIDTH: i32 = 26;

/// Draws the title and whatever key help has no room on a card.
pub fn draw_heading(surface: &mut Surface, scene: &Scene, seats: &[SeatLayout]) {
    let panels = panels(seats);
    if panels.shows(Panel::Title) {
        draw_title(surface, scene.title, seats);
    }
    let remaining_keys = &scene.keys[keys_on_card(scene, seats).len()..];
    if !remaining_keys.is_empty() && panels.shows(Panel::Keys) {
        widgets::key_bar(surface, remaining_keys);
    }
}

fn panels(seats: &[SeatLayout]) -> Panels {
    seats.first().map(|seat| seat.needs.panels).unwrap_or_default()
}

fn draw_title(surface: &mut Surface, title: &str, seats: &[SeatLayout]) {
    let style = TextStyle::new(Argb::CREAM).centered().outline();
    if seats.iter().any(|seat| seat.card(Card::Plate).is_some()) {
        surface.label(title, SCREEN.inset(8, 0).row(0, 12), style);
        return;
    }
    let area = SCREEN.inset(24, 0).row(6, 22);
    let style = style.scale(2).shrunk_to(title, area.width);
    // The title is drawn once to measure the plaque's width, and again on top of the plaque.
    let width = surface.label(title, area, style);
    if width > 0 {
        widgets::panel(surface, area.centered(width + 28, area.height + 4));
        surface.label(title, area.moved(0, -1), style);
    }
}

fn keys_on_card<'a>(scene: &Scene<'a>, seats: &[SeatLayout]) -> Vec<keys::KeyLine<'a>> {
    let card = seats.iter().find_map(|seat| seat.card(Card::Keys));
    card.map(|card| keys::list(scene.keys, below_heading(card))).unwrap_or_default()
}

/// Returns the line of the scene's key help, and the key of that line, at a pixel.
pub fn key_at(scene: &Scene, seats: &[SeatLayout], x: i32, y: i32) -> Option<(usize, usize)> {
    if !panels(seats).shows(Panel::Keys) {
        return None;
    }
    let on_card = keys_on_card(scene, seats);
    let in_bar = widgets::key_bar_at(&scene.keys[on_card.len()..], super::PictureFormat::STANDARD, x, y);
    keys::key_at(&on_card, x, y).or(in_bar.map(|(line, key)| (on_card.len() + line, key)))
}

pub fn draw_fixed(surface: &mut Surface, scene: &Scene, index: usize, seat: &SeatLayout, picture: Option<&Bitmap>) {
    let name = match scene.name(index) {
        Some(name) => name.into(),
        None if scene.games.len() == 1 => if seat.needs.score { "Score" } else { "Record" }.into(),
        None => format!("Player {}", index + 1),
    };
    for &(card, area) in &seat.cards {
        let title = match card {
            Card::Plate => {
                widgets::panel(surface, area);
                surface.label(&name, plate_parts(area)[0].row(0, 9), TextStyle::new(Argb::SKY));
                continue;
            }
            Card::Score => &name,
            Card::Figures => "Game",
            Card::Viruses => "Viruses",
            Card::Next => "Next",
            Card::Goal => "Goal",
            Card::Keys => "Keys",
            Card::Level => "",
            Card::Results => "Results",
        };
        let inside = widgets::titled_panel(surface, area, title);
        match (card, picture) {
            (Card::Keys, _) => keys::draw(surface, &keys::list(scene.keys, inside)),
            (Card::Goal, Some(picture)) => {
                let (width, height) = seat.goal_size();
                surface.sprite_in(picture, inside.centered(width, height), 255);
            }
            (Card::Viruses, _) => surface.fill_rounded(inside.inset(-3, 0).row(-1, 36), 6, Argb::WELL),
            _ => {}
        }
    }
}

pub fn draw_values(surface: &mut Surface, board: &Board) {
    for &(card, area) in &board.seat.cards {
        let inside = below_heading(area);
        match card {
            Card::Score => draw_score(surface, board, inside),
            Card::Figures => draw_figures(surface, board, inside),
            Card::Viruses => draw_viruses(surface, board, inside),
            Card::Next => {
                let slots = board.seat.needs.slots.queue(upcoming(board).count(), inside);
                for (next, slot) in upcoming(board).zip(slots).filter(|(_, (slot, _))| slot.bottom() <= inside.bottom())
                {
                    draw_capsule(surface, board, next, slot);
                }
            }
            Card::Results => ResultSheet::of_game(board.scene, 0).draw(surface, inside),
            Card::Level => {
                let Some(sheet) = ResultSheet::of_level(board.scene) else { continue };
                surface.label(sheet.title(), area.row(0, 17), VALUE.centered().shadow());
                sheet.draw(surface, inside);
            }
            Card::Plate => draw_plate(surface, board, area),
            Card::Goal | Card::Keys => {}
        }
    }
    draw_caption(surface, board);
}

fn draw_score(surface: &mut Surface, board: &Board, area: Rect) {
    if board.seat.needs.score {
        let text = with_commas(board.game.score());
        let style = TextStyle::new(Argb::GOLD).scale(2).centered().shadow().shrunk_to(&text, area.width);
        surface.label(&text, area.row(0, SCORE_HEIGHT), style);
    }
    if let Some(best) = board.scene.best
        && board.seat.needs.best
    {
        draw_figure(surface, area.row(area.height - FIGURE_HEIGHT + 1, FIGURE_HEIGHT), "Best", best);
    }
}

fn draw_figures(surface: &mut Surface, board: &Board, area: Rect) {
    let slots = board.seat.needs.slots;
    let mut top = 0;
    for (label, value) in &board.game.display.figures {
        let line = area.row(top, if matches!(value, Figure::Text(_)) { FIGURE_HEIGHT } else { slots.line() });
        top += line.height;
        match value {
            _ if top > area.height => break,
            Figure::Text(text) => draw_figure(surface, line, label, text),
            Figure::Capsule(shown) => {
                let width = shown.size().0 * slots.side();
                surface.label(label, line.column(0, line.width - width - 4), LABEL);
                draw_capsule(surface, board, shown, (line.column(line.width - width, width), slots.side()));
            }
        }
    }
}

fn draw_figure(surface: &mut Surface, line: Rect, label: &str, value: &str) {
    let room = line.width - 4 - text_width(label).min(line.width / 3);
    let used = surface.label(value, line, VALUE.right().max_width(room));
    surface.label(label, line.column(0, line.width - used - 4), LABEL);
}

/// Draws one virus of each colour, as a shadow once that colour is cleared, and the number left.
fn draw_viruses(surface: &mut Surface, board: &Board, area: Rect) {
    let game = board.game;
    let mut alive = [false; engine::Color::COUNT];
    for PlacedCell { cell, .. } in
        game.spilled().unwrap_or(game.bottle()).cells().filter(|placed| placed.cell.shape == Shape::Virus)
    {
        alive[cell.color.number()] = true;
    }
    let colors = game.rules.colors;
    let pitch = area.width / colors;
    let side = if pitch >= 32 { 32 } else { 16 };
    for ((slot, color), alive) in (0..colors).zip(engine::Color::all()).zip(alive) {
        let virus = Cell::new(color, Shape::Virus);
        let place = area.column(slot * pitch, pitch).row(1, 32).centered(side, side);
        match alive {
            true => surface.sprite_in(board.art.body(virus, place, board.frame, slot), place, 255),
            false => surface.sprite_in(&board.art.body(virus, place, 0, 0).silhouette(Argb::PANEL), place, 255),
        }
    }
    surface.label(&game.viruses_left().to_string(), area.row(38, 14), VALUE.scale(2).centered().shadow());
}

fn upcoming<'a>(board: &Board<'a>) -> impl Iterator<Item = &'a Capsule> {
    board.game.next().iter().take(board.seat.needs.next)
}

fn draw_capsule(surface: &mut Surface, board: &Board, capsule: &Capsule, (area, side): (Rect, i32)) {
    if board.scene.covered {
        surface.fill_rounded(area.inset(0, 1), side / 2, Argb::PANEL_EDGE);
    } else {
        board.art.draw_capsule(surface, &board.game.display, capsule, area, side);
    }
}

/// Returns the areas of a plate for the name and score, the viruses, and the next capsules.
fn plate_parts(plate: Rect) -> [Rect; 3] {
    let inside = plate.inset(5, 3);
    let words = inside.width - PLATE_NEXT_WIDTH - PLATE_VIRUSES_WIDTH;
    [
        inside.column(0, words),
        inside.column(words, PLATE_VIRUSES_WIDTH),
        inside.column(inside.width - PLATE_NEXT_WIDTH, PLATE_NEXT_WIDTH),
    ]
}

fn draw_plate(surface: &mut Surface, board: &Board, area: Rect) {
    let [words, viruses, next] = plate_parts(area);
    let needs = board.seat.needs;
    if needs.score {
        surface.label(&with_commas(board.game.score()), words.row(9, 9), TextStyle::new(Argb::GOLD));
    }
    if let Some(red) = engine::Color::new(1)
        && !needs.tiles
        && !needs.virus_free
    {
        let place = Rect::new(viruses.center_x() - 4, viruses.y, 8, 8);
        surface.sprite_in(board.art.body(Cell::new(red, Shape::Virus), place, board.frame, 0), place, 255);
        surface.label(&board.game.viruses_left().to_string(), viruses.row(9, 9), VALUE.centered());
    }
    for (upcoming, slot) in upcoming(board).zip(board.seat.needs.slots.strip(board.seat.needs.next, next)) {
        draw_capsule(surface, board, upcoming, slot);
    }
}

/// Draws two lines on the counter's front: the message, and the figures of a seat that has no card for them.
fn draw_caption(surface: &mut Surface, board: &Board) {
    let mut area = board.seat.caption;
    let display = &board.game.display;
    let message = if board.scene.covered { "" } else { display.message_at(board.game.frame()).unwrap_or_default() };
    let message = &*board.scene.with_key_labels(message);
    let gold = TextStyle::new(Argb::GOLD).centered().shadow();
    let mut figures: Vec<String> = Vec::new();
    if board.seat.card(Card::Plate).is_some()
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
    } else if text_width(message) * 2 <= area.width {
        surface.label(message, area, gold.scale(2));
        return;
    }
    let first = wrap(message, area.width).next().unwrap_or_default();
    let message = [first, message[first.len()..].trim_start()].into_iter().filter(|line| !line.is_empty());
    let figures =
        figures.iter().take(2 - message.clone().count()).map(|line| (line.as_str(), VALUE.centered().shadow()));
    for (row, (line, style)) in (0..).zip(figures.chain(message.map(|line| (line, gold)))) {
        surface.label(line, area.row(row * CAPTION_PITCH, CAPTION_PITCH - 2), style);
    }
}

/// Draws a capsule figure at the left of `area`, unless that leaves less than half the caption for text. Returns the
/// area that remains.
fn draw_capsule_in_caption(surface: &mut Surface, board: &Board, (label, shown): (&str, &Capsule), area: Rect) -> Rect {
    let words = text_width(label).min(28) + 3;
    let side = (area.height / shown.size().1).min(8);
    let width = words + shown.size().0 * side + 4;
    if area.width - width < board.seat.caption.width / 2 {
        return area;
    }
    surface.label(label, area.column(0, words), VALUE.shadow());
    draw_capsule(surface, board, shown, (area.column(words, shown.size().0 * side), side));
    area.column(width, area.width - width)
}
