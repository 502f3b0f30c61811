//! Lays out and draws the cards of a mode's question.
//!
//! The cards stand side by side if their texts fit that way, and else one below another. If even that is too tall, each
//! card shows only its name, and a box below them shows the rest of one card.

use super::color::Argb;
use super::layout::GameLayout;
use super::rect::Rect;
use super::scene::Scene;
use super::surface::Surface;
use super::text::{LINE_HEIGHT, TextStyle, text_width, with_commas, wrap};
use super::{Art, widgets};
use crate::engine::{Choice, Figure, Game, ModeQuestion, Panel};

const GAP: i32 = 4;
const PADDING: i32 = 7;
const TITLE_HEIGHT: i32 = 24;
const LARGE_PICTURE: i32 = 64;
const SMALL_PICTURE: i32 = 32;
const MIN_CARD_WIDTH: i32 = 96;
const MAX_CARD_WIDTH: i32 = 164;
const MAX_LIST_WIDTH: i32 = 420;
/// A seat's lane must be this large to show its question beside the other seats.
const MIN_LANE: (i32, i32) = (150, 260);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    Columns,
    Rows,
    /// With the area of the box.
    Names(Rect),
}

struct QuestionLayout<'a> {
    seat: usize,
    question: &'a ModeQuestion,
    /// What is darkened behind the question.
    backdrop: Rect,
    title: Rect,
    figures: (String, Rect),
    cards: Vec<Rect>,
    arrangement: Arrangement,
    help: Rect,
}

fn text_height(text: &str, width: i32) -> i32 {
    wrap(text, width).count() as i32 * LINE_HEIGHT
}

/// The cards cover the score and the figures, and a shop needs them.
fn figures_line(game: &Game) -> String {
    let panels = game.display.panels;
    let mut parts = Vec::new();
    if panels.shows(Panel::Score) && game.score() != 0 {
        parts.push(format!("Score {}", with_commas(game.score())));
    }
    for (label, figure) in game.display.figures.iter().filter(|_| panels.shows(Panel::Figures)) {
        if let Figure::Text(value) = figure {
            parts.push(format!("{label} {value}"));
        }
    }
    parts.join("  ·  ")
}

fn words_height(choice: &Choice, width: i32) -> i32 {
    text_height(&choice.name, width) + text_height(&choice.text, width) + if choice.text.is_empty() { 0 } else { GAP }
}

/// Returns the room that the pictures take beside or above the words.
fn picture_room(choices: &[Choice], side: i32) -> i32 {
    if choices.iter().any(|choice| choice.picture.is_some()) { side + GAP } else { 0 }
}

fn in_columns(choices: &[Choice], room: Rect, least: i32) -> Option<Vec<Rect>> {
    let count = choices.len() as i32;
    let pitch = ((room.width + GAP) / count).min(MAX_CARD_WIDTH + GAP);
    if pitch - GAP < MIN_CARD_WIDTH {
        return None;
    }
    let words = choices.iter().map(|choice| words_height(choice, pitch - GAP - 2 * PADDING)).max()?;
    let height = (picture_room(choices, LARGE_PICTURE) + words + 2 * PADDING).max(least);
    let all = room.centered(count * pitch - GAP, height);
    (height <= room.height).then(|| (0..count).map(|index| all.column(index * pitch, pitch - GAP)).collect())
}

fn in_rows(choices: &[Choice], room: Rect, least: i32) -> Option<Vec<Rect>> {
    let width = room.width.min(MAX_LIST_WIDTH);
    let indent = picture_room(choices, SMALL_PICTURE);
    let height_of = |choice| (words_height(choice, width - indent - 2 * PADDING).max(indent - GAP) + 8).max(least);
    let heights = Vec::from_iter(choices.iter().map(height_of));
    let all = room.centered(width, heights.iter().map(|height| height + GAP).sum::<i32>() - GAP);
    let mut top = 0;
    let mut cards = Vec::new();
    for height in heights {
        cards.push(all.row(top, height));
        top += height + GAP;
    }
    (all.height <= room.height).then_some(cards)
}

/// Returns the cards, and the box below them.
fn as_names(choices: &[Choice], room: Rect, least: i32) -> (Vec<Rect>, Rect) {
    let count = choices.len() as i32;
    let columns = (room.width / MIN_CARD_WIDTH).clamp(1, 4).min(count);
    let rows = (count + columns - 1) / columns;
    let indent = picture_room(choices, SMALL_PICTURE);
    let words = choices.iter().map(|choice| words_height(choice, room.width - indent - 2 * PADDING)).max();
    let wanted = words.unwrap_or_default().max(indent) + 8;
    let row_pitch = ((room.height - wanted) / rows).min(30).max(least + 1);
    let column_pitch = (room.width + 2) / columns;
    let all = room.centered(room.width, (rows * row_pitch + wanted).min(room.height));
    let card = |index: i32| {
        all.column(index % columns * column_pitch, column_pitch - 2).row(index / columns * row_pitch, row_pitch - 1)
    };
    ((0..count).map(card).collect(), all.row(rows * row_pitch, all.height - rows * row_pitch))
}

impl<'a> QuestionLayout<'a> {
    fn all(scene: &Scene<'a>, layout: &GameLayout) -> Vec<QuestionLayout<'a>> {
        let mut all = Vec::new();
        if scene.ready.is_some() || scene.covered || scene.page.is_some() || scene.showcase.is_some() {
            return all;
        }
        let whole = scene.area.unwrap_or(scene.format.bounds());
        let followed = if scene.own_seats.is_empty() { &[scene.main_seat.unwrap_or(0)][..] } else { scene.own_seats };
        for (seat, (game, placed)) in scene.games.iter().zip(&layout.seats).enumerate() {
            let Some(question) = game.question() else { continue };
            // People who share a screen each keep their part of it, unless the cards must suit a finger.
            let is_shared = scene.own_seats.len() > 1 && !scene.format.is_tall() && scene.format.touch_target.is_none();
            let share = widgets::equal_columns(whole, scene.games.len()).nth(seat).filter(|_| is_shared);
            let lane = share.unwrap_or(placed.lane);
            if is_shared || (scene.games.len() > 1 && lane.width >= MIN_LANE.0 && lane.height >= MIN_LANE.1) {
                all.push(QuestionLayout::new(scene, layout, seat, question, lane));
            } else if followed.contains(&seat) {
                return vec![QuestionLayout::new(scene, layout, seat, question, whole)];
            }
        }
        all
    }

    fn new(scene: &Scene, layout: &GameLayout, seat: usize, question: &'a ModeQuestion, backdrop: Rect) -> Self {
        // A touch screen keeps its Pause button.
        let buttons = layout.buttons.iter().filter(|button| !button.intersection(backdrop).is_empty());
        let upper = buttons.filter(|button| button.y < backdrop.center_y());
        let top = upper.map(|button| button.bottom() - backdrop.y).max().unwrap_or(0);
        let room = backdrop.row(top, backdrop.height - top).inset(GAP, 2);
        let figures = figures_line(&scene.games[seat]);
        let figures_height = text_height(&figures, room.width).min(2 * LINE_HEIGHT);
        let title_height = if question.title.is_empty() { 0 } else { TITLE_HEIGHT };
        let above = title_height + figures_height + GAP;
        let for_cards = room.row(above, room.height - above - LINE_HEIGHT - GAP);
        let (choices, least) = (&question.choices[..], scene.format.row_height());
        let columns = in_columns(choices, for_cards, least).map(|cards| (cards, Arrangement::Columns));
        let rows = || in_rows(choices, for_cards, least).map(|cards| (cards, Arrangement::Rows));
        let (cards, arrangement) = columns.or_else(rows).unwrap_or_else(|| {
            let (cards, details) = as_names(choices, for_cards, least);
            (cards, Arrangement::Names(details))
        });
        let bottom = if let Arrangement::Names(details) = arrangement { details } else { cards[cards.len() - 1] };
        let heading = Rect { y: cards[0].y - above, ..room };
        QuestionLayout {
            seat,
            question,
            backdrop,
            title: heading.row(0, title_height),
            figures: (figures, heading.row(title_height, figures_height)),
            cards,
            arrangement,
            help: Rect { y: bottom.bottom() + GAP, height: LINE_HEIGHT, ..room },
        }
    }

    fn draw(&self, surface: &mut Surface, scene: &Scene, art: &Art, frame: u32) {
        let ModeQuestion { title, choices, selected, .. } = self.question;
        surface.fill(self.backdrop, Argb::WELL.faded(200));
        surface.fill_rounded(self.title.union(self.help).inset(-2, -2), 6, Argb::WELL);
        surface.mark_hidden(self.backdrop);
        let style = TextStyle::new(Argb::GOLD).centered().shadow().may_shorten();
        if text_width(title) <= self.title.width {
            surface.label(title, self.title, style.scale(2).shrunk_to(title, self.title.width));
        } else {
            surface.paragraph(title, self.title, style);
        }
        surface.paragraph(&self.figures.0, self.figures.1, TextStyle::new(Argb::SKY).centered().may_shorten());

        let pointed = scene.pointed_choice.filter(|&(seat, _)| seat == self.seat).map(|(_, index)| index);
        let is_touched = scene.format.touch_target.is_some();
        let selected = pointed.filter(|_| is_touched).unwrap_or(*selected);
        for (index, (choice, &card)) in choices.iter().zip(&self.cards).enumerate() {
            let edge = match (index == selected, Some(index) == pointed) {
                (true, _) => Argb::GOLD,
                (false, true) => Argb::SKY,
                (false, false) => Argb::PANEL_EDGE,
            };
            widgets::draw_frame(surface, card, edge);
            surface.mark_target(card);
            match self.arrangement {
                Arrangement::Columns => self.draw_column(surface, choice, card, art, frame),
                Arrangement::Rows => self.draw_row(surface, choice, card, art, frame),
                Arrangement::Names(_) => {
                    let style = TextStyle::new(if choice.enabled { Argb::CREAM } else { Argb::MUTED });
                    widgets::fitted_label(surface, &choice.name, card.inset(3, 0), style.centered().may_shorten());
                }
            }
        }
        if let Arrangement::Names(details) = self.arrangement
            && let Some(choice) = choices.get(pointed.unwrap_or(selected))
        {
            widgets::panel(surface, details);
            self.draw_row(surface, choice, details, art, frame);
        }
        if scene.own_seats.first() == Some(&self.seat) {
            let help =
                if is_touched { "Tap a card twice to take it" } else { "{left} {right} Select    {hard_drop} Take" };
            surface.label(
                &scene.with_key_labels(help),
                self.help,
                TextStyle::new(Argb::MUTED).centered().may_shorten(),
            );
        }
    }

    fn draw_column(&self, surface: &mut Surface, choice: &Choice, card: Rect, art: &Art, frame: u32) {
        let inside = card.inset(PADDING, PADDING);
        if let Some(picture) = &choice.picture {
            art.draw_illustration(surface, picture, inside.row(0, LARGE_PICTURE), frame);
            dim_if_disabled(surface, choice, inside.row(0, LARGE_PICTURE));
        }
        let top = picture_room(&self.question.choices, LARGE_PICTURE);
        draw_words(surface, choice, inside.row(top, inside.height - top), TextStyle::centered);
    }

    fn draw_row(&self, surface: &mut Surface, choice: &Choice, card: Rect, art: &Art, frame: u32) {
        let inside = card.inset(PADDING, 4);
        if let Some(picture) = &choice.picture {
            art.draw_illustration(surface, picture, inside.column(0, SMALL_PICTURE), frame);
            dim_if_disabled(surface, choice, inside.column(0, SMALL_PICTURE));
        }
        let indent = picture_room(&self.question.choices, SMALL_PICTURE);
        draw_words(surface, choice, inside.column(indent, inside.width - indent), |style| style);
    }
}

fn dim_if_disabled(surface: &mut Surface, choice: &Choice, picture: Rect) {
    if !choice.enabled {
        surface.fill(picture.inset(-2, -2), Argb::PANEL.faded(180));
    }
}

/// Draws a choice's name and text. Words that leave room to spare are in the middle of a row, and at the top of a column.
fn draw_words(surface: &mut Surface, choice: &Choice, room: Rect, align: fn(TextStyle) -> TextStyle) {
    let spare = room.height - words_height(choice, room.width);
    let is_row = room.width > MAX_CARD_WIDTH || choice.text.is_empty();
    let room = if is_row && spare > 0 { room.row(spare / 2, room.height - spare / 2) } else { room };
    let (name, text) = if choice.enabled { (Argb::GOLD, Argb::CREAM) } else { (Argb::MUTED, Argb::MUTED) };
    let used = surface.paragraph(&choice.name, room, align(TextStyle::new(name)).may_shorten()) + GAP;
    surface.paragraph(&choice.text, room.row(used, room.height - used), align(TextStyle::new(text)).may_shorten());
}

pub fn draw(surface: &mut Surface, scene: &Scene, layout: &GameLayout, art: &Art, frame: u32) {
    for question in QuestionLayout::all(scene, layout) {
        question.draw(surface, scene, art, frame);
    }
}

impl Scene<'_> {
    /// Returns the seat and the index of the choice that is drawn at a pixel.
    pub fn choice_at(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let card_at = |it: QuestionLayout| Some((it.seat, it.cards.iter().position(|card| card.contains(x, y))?));
        QuestionLayout::all(self, &GameLayout::of(self)).into_iter().find_map(card_at)
    }

    /// Returns true if a question's cards or their backdrop are drawn at a pixel.
    pub fn has_question_at(&self, x: i32, y: i32) -> bool {
        QuestionLayout::all(self, &GameLayout::of(self)).iter().any(|question| question.backdrop.contains(x, y))
    }
}
