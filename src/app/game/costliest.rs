//! The panel of the results that has buttons for the three worst moves.

use super::coach::Coach;
use super::verdicts;
use crate::app::input::{Key, Keycaps};
use crate::app::ui::Route;
use crate::render::{Argb, Rect, Surface, TextStyle, text_width, widgets};
use crate::replay::{Replay, ReviewedMove};

const KEYS: [Key; 3] = [Key("1"), Key("2"), Key("3")];
const HEADING_HEIGHT: i32 = 14;

pub struct CostliestMoves {
    replay: Replay,
    coach: Coach,
    labels: [String; 3],
}

/// A move is named by its capsule. The replay's clock also counts the time between levels, which the results leave out.
fn caption(reviewed: &ReviewedMove, width: i32) -> [String; 2] {
    let name = format!("Capsule {}", reviewed.capsule);
    let name = if text_width(&name) <= width { name } else { format!("No. {}", reviewed.capsule) };
    [name, verdicts::short_cost(reviewed)]
}

impl CostliestMoves {
    pub fn new(replay: Replay, caps: &Keycaps) -> CostliestMoves {
        CostliestMoves { coach: Coach::Unstarted(replay.own_seat()), replay, labels: KEYS.map(|key| caps.label(key)) }
    }

    pub fn is_working(&self) -> bool {
        self.coach.review().is_none()
    }

    pub fn work(&mut self) {
        self.coach.work(&self.replay, Coach::TIME_PER_FRAME);
    }

    fn worst(&self) -> Vec<&ReviewedMove> {
        self.coach.review().map(|review| review.worst()).unwrap_or_default()
    }

    fn buttons(&self, panel: Rect) -> Vec<(&ReviewedMove, Rect)> {
        let worst = self.worst();
        let strip = panel.inset(3, 0).row(HEADING_HEIGHT, panel.height - HEADING_HEIGHT - 4);
        let width = strip.width / worst.len().max(1) as i32;
        (0..).zip(worst).map(|(rank, reviewed)| (reviewed, strip.column(rank * width, width))).collect()
    }

    pub fn key_at(&self, panel: Rect, x: i32, y: i32) -> Option<Key> {
        self.buttons(panel).iter().position(|(_, area)| area.contains(x, y)).map(|rank| KEYS[rank])
    }

    pub fn follow(&self, key: Key) -> Option<Route> {
        let rank = KEYS.iter().position(|&own| own == key)?;
        let review = self.coach.review()?;
        let index = review.picks.get(rank)?.index;
        Some(Route::Mistake { replay: Box::new(self.replay.clone()), review: review.clone(), index })
    }

    pub fn draw(&self, surface: &mut Surface, panel: Rect) {
        let buttons = self.buttons(panel);
        let Some(review) = self.coach.review().filter(|review| !review.moves.is_empty()) else { return };
        widgets::panel(surface, panel);
        if buttons.is_empty() {
            let text = format!("No mistakes. {}", verdicts::time_lost(review));
            surface.paragraph(&text, panel.inset(6, 3), TextStyle::new(Argb::GREEN).may_shorten());
            return;
        }
        let heading = panel.inset(8, 0).row(2, HEADING_HEIGHT - 2);
        surface.label("See your mistakes", heading, TextStyle::new(Argb::GOLD));
        if surface.format().touch_target.is_none() {
            let keys = if buttons.len() == 1 { "Key" } else { "Keys" };
            let keys = format!("{keys} {}", self.labels[..buttons.len()].join(" "));
            surface.label(&keys, heading, TextStyle::new(Argb::MUTED).right());
        }
        for (reviewed, area) in buttons {
            let lines = area.centered(area.width - 4, 20);
            let [name, loss] = caption(reviewed, lines.width);
            widgets::button(surface, area, "", false);
            surface.label(&name, lines.row(0, 10), TextStyle::new(Argb::CREAM).centered());
            surface.label(&loss, lines.row(10, 10), TextStyle::new(Argb::GOLD).centered());
        }
    }
}
