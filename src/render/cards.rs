//! Draws the cards: the panels of words and numbers around the boards. `draw_heading` and `draw_fixed` draw what rarely
//! changes, which the renderer caches. `draw_values` draws the rest on every frame.

use super::board::Board;
use super::color::Argb;
use super::layout::{Card, FIGURE_HEIGHT, GameLayout, SCORE_HEIGHT, SeatLayout};
use super::rect::Rect;
use super::results::ResultSheet;
use super::scene::Scene;
use super::sheets::Bitmap;
use super::surface::Surface;
use super::text::{TextStyle, text_width, with_commas};
use super::widgets::{self, below_heading};
use super::{keys, seats, sidebar};
use crate::engine::{self, Capsule, Cell, Figure, Game, Panel, Panels, PlacedCell, Shape};

pub const LABEL: TextStyle = TextStyle::new(Argb::MUTED);
pub const VALUE: TextStyle = TextStyle::new(Argb::CREAM);
/// The parts of a plate, from its right end.
const PLATE_NEXT_WIDTH: i32 = 34;
const PLATE_VIRUSES_WIDTH: i32 = 26;
const ICON_COLOR_FRAMES: u32 = 120;

/// Draws the title and whatever key help has no room on a card.
pub fn draw_heading(surface: &mut Surface, scene: &Scene, layout: &GameLayout) {
    let panels = panels(&layout.seats);
    if panels.shows(Panel::Title) && !layout.title.is_empty() {
        draw_title(surface, scene.title, layout.title);
    }
    let in_bar = keys_in_bar(scene, layout);
    if !in_bar.is_empty() && panels.shows(Panel::Keys) {
        surface.fill(layout.key_bar, Argb::INK);
        keys::draw(surface, &in_bar);
    }
}

fn panels(seats: &[SeatLayout]) -> Panels {
    seats.first().map(|seat| seat.needs.panels).unwrap_or_default()
}

fn draw_title(surface: &mut Surface, title: &str, area: Rect) {
    let style = TextStyle::new(Argb::CREAM).centered().outline().may_shorten();
    if area.height < 22 {
        surface.label(title, area, style);
        return;
    }
    if title.is_empty() {
        return;
    }
    // Only the wide picture has room for the plaque to reach beyond the title's area.
    let is_roomy = area.width > 400;
    let room = if is_roomy { area } else { area.inset(6, 2) };
    let style = style.scale(2).shrunk_to(title, room.width);
    // The title is drawn once to measure the plaque's width, and again on top of the plaque.
    let width = surface.label(title, room, style);
    let plaque_width = if is_roomy { width + 28 } else { (width + 28).min(area.width) };
    widgets::panel(surface, room.centered(plaque_width, room.height + 4));
    surface.label(title, room.moved(0, -i32::from(is_roomy)), style);
}

fn keys_on_card<'a>(scene: &Scene<'a>, seats: &[SeatLayout]) -> Vec<keys::KeyLine<'a>> {
    let card = seats.iter().find_map(|seat| seat.card(Card::Keys));
    card.map(|card| keys::list(scene.keys, below_heading(card))).unwrap_or_default()
}

/// Lays out the key help that the card has no room for. If the bar is too small as well, it still has the last line,
/// which is the key that pauses.
fn keys_in_bar<'a>(scene: &Scene<'a>, layout: &GameLayout) -> Vec<keys::KeyLine<'a>> {
    let on_card = keys_on_card(scene, &layout.seats).len();
    let mut shown = Vec::from_iter(scene.keys[on_card..].iter().map(|(keys, meaning)| (&keys[..], &meaning[..])));
    loop {
        let lines = keys::bar(&shown, layout.key_bar);
        if lines.len() == shown.len() || shown.len() == 1 {
            return lines;
        }
        shown.remove(shown.len() - 2);
    }
}

/// Returns the line of the scene's key help, and the key of that line, at a pixel.
pub fn key_at(scene: &Scene, layout: &GameLayout, x: i32, y: i32) -> Option<(usize, usize)> {
    let seats = &layout.seats;
    if !panels(seats).shows(Panel::Keys) {
        return None;
    }
    let on_card = keys_on_card(scene, seats);
    let in_bar = keys_in_bar(scene, layout);
    match keys::key_at(&in_bar, x, y) {
        Some((line, key)) if line + 1 == in_bar.len() => Some((scene.keys.len() - 1, key)),
        Some((line, key)) => Some((on_card.len() + line, key)),
        None => keys::key_at(&on_card, x, y),
    }
}

/// Returns the heading above a seat's score.
pub fn seat_title(scene: &Scene, index: usize, seat: &SeatLayout) -> String {
    match scene.name(index) {
        Some(name) => name.into(),
        None if scene.games.len() == 1 => if seat.needs.score { "Score" } else { "Record" }.into(),
        None => format!("Player {}", index + 1),
    }
}

pub fn draw_fixed(surface: &mut Surface, scene: &Scene, index: usize, seat: &SeatLayout, picture: Option<&Bitmap>) {
    let name = seat_title(scene, index, seat);
    for &(card, area) in &seat.cards {
        let title = match card {
            Card::Plate => {
                widgets::panel(surface, area);
                surface.label(&name, plate_parts(area)[0].row(0, 9), TextStyle::new(Argb::SKY).may_shorten());
                continue;
            }
            Card::Tag | Card::Sidebar => continue,
            Card::Score => {
                widgets::titled_panel(surface, area, "");
                surface.label(&name, area.inset(8, 0).row(0, 17), VALUE.centered().shadow().may_shorten());
                continue;
            }
            Card::Figures => "Game",
            Card::Viruses => "Viruses",
            Card::Next => "Next",
            Card::Goal => "Goal",
            Card::Keys => "Keys",
            Card::Level => "",
        };
        let inside = widgets::titled_panel(surface, area, title);
        match (card, picture) {
            (Card::Keys, _) => keys::draw(surface, &keys::list(scene.keys, inside)),
            (Card::Goal, Some(picture)) => {
                let (width, height) = seat.goal_size();
                // The copy shrinks if the card is too small for it.
                let percent = (100 * inside.width / width.max(1)).min(100 * inside.height / height.max(1)).min(100);
                surface.sprite_in(picture, inside.centered(width * percent / 100, height * percent / 100), 255);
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
            Card::Level => {
                let Some(sheet) = ResultSheet::of_level(board.scene) else { continue };
                surface.label(sheet.title(), area.row(0, 17), VALUE.centered().shadow());
                sheet.draw(surface, inside);
            }
            Card::Plate => draw_plate(surface, board, area),
            Card::Tag => draw_tag(surface, board, area),
            Card::Sidebar => sidebar::draw(surface, board, area),
            Card::Goal | Card::Keys => {}
        }
    }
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

/// Returns, for each colour's number, whether a virus of that colour is left.
fn colors_alive(game: &Game) -> [bool; engine::Color::COUNT] {
    let mut alive = [false; engine::Color::COUNT];
    for PlacedCell { cell, .. } in
        game.spilled().unwrap_or(game.bottle()).cells().filter(|placed| placed.cell.shape == Shape::Virus)
    {
        alive[cell.color.number()] = true;
    }
    alive
}

/// Draws one virus of each colour, as a shadow once that colour is cleared, and the number left.
fn draw_viruses(surface: &mut Surface, board: &Board, area: Rect) {
    let game = board.game;
    let alive = colors_alive(game);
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

pub fn upcoming<'a>(board: &Board<'a>) -> impl Iterator<Item = &'a Capsule> {
    board.game.next().iter().take(board.seat.needs.next)
}

pub fn draw_capsule(surface: &mut Surface, board: &Board, capsule: &Capsule, (area, side): (Rect, i32)) {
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

/// Draws one virus, which takes each remaining colour in turn. It is a shadow once none is left.
pub fn draw_virus_icon(surface: &mut Surface, board: &Board, place: Rect) {
    let alive = colors_alive(board.game);
    let colors = Vec::from_iter(engine::Color::all().filter(|color| alive[color.number()]));
    let body = |color, frame| board.art.body(Cell::new(color, Shape::Virus), place, frame, 0);
    if !colors.is_empty() {
        let color = colors[(board.frame / ICON_COLOR_FRAMES) as usize % colors.len()];
        surface.sprite_in(body(color, board.frame), place, 255);
    } else if let Some(color) = engine::Color::all().next() {
        surface.sprite_in(&body(color, 0).silhouette(Argb::PANEL_EDGE), place, 255);
    }
}

fn draw_tag(surface: &mut Surface, board: &Board, area: Rect) {
    let color = seats::color(board.scene.games, board.index);
    surface.fill_rounded(area, 3, color);
    surface.fill_rounded(area.inset(1, 1), 2, Argb::INK);
    let mut line = area.inset(3, 0);
    let mut style = TextStyle::new(color).may_shorten();
    if board.seat.needs.tiles || board.seat.needs.virus_free {
        style = style.centered();
    } else {
        line.width -= surface.label(&board.game.viruses_left().to_string(), line, VALUE.right()) + 2;
    }
    surface.label(&seat_title(board.scene, board.index, board.seat), line, style);
}

fn draw_plate(surface: &mut Surface, board: &Board, area: Rect) {
    let [words, viruses, next] = plate_parts(area);
    let needs = board.seat.needs;
    if needs.score {
        surface.label(&with_commas(board.game.score()), words.row(9, 9), TextStyle::new(Argb::GOLD));
    }
    if !needs.tiles && !needs.virus_free {
        draw_virus_icon(surface, board, Rect::new(viruses.center_x() - 4, viruses.y, 8, 8));
        surface.label(&board.game.viruses_left().to_string(), viruses.row(9, 9), VALUE.centered());
    }
    for (upcoming, slot) in upcoming(board).zip(board.seat.needs.slots.strip(board.seat.needs.next, next)) {
        draw_capsule(surface, board, upcoming, slot);
    }
}
