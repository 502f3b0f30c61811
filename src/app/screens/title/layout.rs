//! Where the title's logo, choices and demo game are, and which choice an arrow key leads to.

use super::TitleItem;
use crate::app::input::Intent;
use crate::render::{LINE_HEIGHT, PictureFormat, Rect, widgets};

const GAP: i32 = 3;
const PADDING: i32 = 6;
/// The least width in which two choices side by side have large letters.
const MIN_INSIDE_WIDTH: i32 = 200;
const MAX_PANEL_WIDTH: i32 = 356;
const DEMO_WIDTH: i32 = 152;
const OPTION_WIDTH: i32 = 116;

#[derive(Default)]
pub struct TitleLayout {
    pub logo: Rect,
    pub panel: Rect,
    /// In reading order.
    pub items: Vec<(TitleItem, Rect)>,
    pub description: Rect,
    /// The columns for the demo game. A tall picture has no room for it.
    pub demo: Option<Rect>,
}

/// Returns the left and the right arrow of an option.
pub fn option_arrows(option: Rect, format: PictureFormat) -> [Rect; 2] {
    let arrow_width = format.row_height();
    let both = (option.width - 32).min(2 * arrow_width + 48);
    [option.width - both, option.width - arrow_width].map(|offset| option.column(offset, arrow_width))
}

impl TitleLayout {
    /// `others` are the choices below Play.
    pub fn new(
        format: PictureFormat,
        can_continue: bool,
        has_demo: bool,
        options: usize,
        others: &[TitleItem],
    ) -> TitleLayout {
        // The title's legend has no buttons, so a touch screen has the whole picture.
        let bottom = if format.touch_target.is_some() { format.height } else { format.legend_bar().y };
        let screen = format.bounds().row(0, bottom);
        let (side, demo) = if format.is_tall() || !has_demo {
            (screen, None)
        } else {
            let both = screen.centered(screen.width.min(580), screen.height);
            let side = both.column(0, both.width - DEMO_WIDTH);
            // The bottle stands on the counter, unless the legend hides that.
            let room = if format.counter_y() < bottom { format.bounds() } else { screen };
            (side, Some(room.column(side.right() - (side.width - MAX_PANEL_WIDTH) / 4, DEMO_WIDTH)))
        };
        let columns = if format.is_tall() { 2 } else { 3 };
        let button_height = format.row_height().max(30);
        let option_height = format.row_height().max(20);
        let play_height = options.max(2) as i32 * (option_height + GAP) - GAP;
        let button_rows = others.len().div_ceil(columns) as i32 + i32::from(can_continue);
        let description_height = if format.is_tall() || !has_demo { 2 * LINE_HEIGHT } else { LINE_HEIGHT };
        let height = play_height + button_rows * (button_height + GAP) + GAP + description_height + 2 * PADDING;

        let logo_height = widgets::logo_height(format);
        let spare = (side.height - logo_height - height).max(0);
        let logo = side.row(spare * 2 / 5, logo_height);
        let panel = side.centered((side.width - 4).clamp(MIN_INSIDE_WIDTH + 8, MAX_PANEL_WIDTH), 0);
        let panel = Rect { y: logo.bottom() + spare / 4, height, ..panel };
        let inside = panel.inset(PADDING.min((panel.width - MIN_INSIDE_WIDTH) / 2), PADDING);

        let mut items = Vec::new();
        let mut top = 0;
        if can_continue {
            items.push((TitleItem::Continue, inside.row(0, button_height)));
            top += button_height + GAP;
        }
        let play_row = inside.row(top, play_height);
        let options_width = if options == 0 { -GAP } else { OPTION_WIDTH.max((inside.width - GAP) / 2) };
        items.push((TitleItem::Play, play_row.column(0, inside.width - options_width - GAP)));
        for option in 0..options {
            let column = play_row.column(inside.width - options_width, options_width);
            items.push((TitleItem::Option(option), column.row(option as i32 * (option_height + GAP), option_height)));
        }
        top += play_height + GAP;
        for row in others.chunks(columns) {
            let edge = |column: i32| column * (inside.width + GAP) / row.len() as i32;
            for (column, &item) in (0..).zip(row) {
                let area = inside.column(edge(column), edge(column + 1) - edge(column) - GAP);
                items.push((item, area.row(top, button_height)));
            }
            top += button_height + GAP;
        }
        TitleLayout { logo, panel, items, description: inside.row(top, description_height), demo }
    }

    pub fn area_of(&self, wanted: TitleItem) -> Option<Rect> {
        self.items.iter().find(|(item, _)| *item == wanted).map(|&(_, area)| area)
    }

    pub fn item_at(&self, x: i32, y: i32) -> Option<(TitleItem, Rect)> {
        self.items.iter().copied().find(|(_, area)| area.contains(x, y))
    }

    /// Up from the top leads to the last choice, and Down from the bottom to the first. Left and Right change an
    /// option, so Up is the way back from the options to Play.
    pub fn neighbour(&self, from: TitleItem, direction: Intent) -> Option<TitleItem> {
        let area = self.area_of(from)?;
        let at = |x, y| self.item_at(x, y).map(|(item, _)| item);
        let x = area.x + 2 * GAP;
        match direction {
            Intent::Up if from == TitleItem::Option(0) => Some(TitleItem::Play),
            Intent::Up => at(x, area.y - GAP - 1).or(Some(self.items.last()?.0)),
            Intent::Down => at(x, area.bottom() + GAP).or(Some(self.items.first()?.0)),
            Intent::Left => at(area.x - GAP - 1, area.y),
            Intent::Right => at(area.right() + GAP, area.y),
            Intent::Confirm | Intent::Back => None,
        }
    }
}
