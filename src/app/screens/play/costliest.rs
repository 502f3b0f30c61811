//! The strip under the results, with links to the three worst moves.

use crate::app::game::coach::Coach;
use crate::app::input::{Key, Keycaps};
use crate::app::ui::{Route, wording};
use crate::render::{Argb, Rect, SCREEN, Surface, TextStyle, text_width, widgets};
use crate::replay::{Replay, ReviewedMove};

const KEYS: [Key; 3] = [Key("1"), Key("2"), Key("3")];
const STRIP: Rect = Rect::new(0, widgets::KEY_BAR.y - 20, SCREEN.width, 19);
const HEADING_WIDTH: i32 = 130;
const LINK_WIDTH: i32 = 130;

pub struct CostliestMoves {
    replay: Replay,
    coach: Coach,
    labels: [String; 3],
}

impl CostliestMoves {
    pub fn new(replay: Replay, caps: &Keycaps) -> CostliestMoves {
        CostliestMoves { coach: Coach::Unstarted(replay.own_seat()), replay, labels: KEYS.map(|key| caps.label(key)) }
    }

    pub fn is_working(&self) -> bool {
        self.coach.review().is_none()
    }

    pub fn work(&mut self) {
        self.coach.work(&self.replay);
    }

    fn links(&self) -> impl Iterator<Item = (usize, ReviewedMove, Rect)> {
        let worst = self.coach.review().map(|review| review.worst()).unwrap_or_default();
        let links =
            STRIP.centered(HEADING_WIDTH + LINK_WIDTH * worst.len() as i32, STRIP.height).moved(HEADING_WIDTH, 0);
        let link = move |(rank, verdict)| (rank, verdict, links.column(LINK_WIDTH * rank as i32, LINK_WIDTH));
        worst.into_iter().enumerate().map(link)
    }

    pub fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.links().find(|(.., area)| area.contains(x, y)).map(|(rank, ..)| KEYS[rank])
    }

    pub fn follow(&self, key: Key) -> Option<Route> {
        let (_, verdict, _) = self.links().find(|&(rank, ..)| KEYS[rank] == key)?;
        let review = self.coach.review().cloned();
        Some(Route::Replay { replay: Box::new(self.replay.clone()), frame: Some(verdict.frame), review })
    }

    pub fn draw(&self, surface: &mut Surface) {
        for (rank, verdict, area) in self.links() {
            if rank == 0 {
                surface.fill(STRIP, Argb::INK.faded(225));
                let heading = area.column(-HEADING_WIDTH, HEADING_WIDTH);
                surface.label("Costliest moves", heading, TextStyle::new(Argb::GOLD));
            }
            let left = widgets::key_cap(surface, &self.labels[rank], area.x, area.y + 3) + 4;
            let time = wording::clock(verdict.frame);
            surface.label(&time, area.moved(left, 0), TextStyle::new(Argb::CREAM));
            surface.label(
                &wording::loss(&verdict),
                area.moved(left + text_width(&time) + 6, 0),
                TextStyle::new(Argb::RED),
            );
        }
    }
}
