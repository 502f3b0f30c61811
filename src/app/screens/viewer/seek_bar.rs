//! The bar along the bottom of a replay, with its chains and mistakes.

use crate::app::ui::wording;
use crate::render::{Argb, Rect, SCREEN, Surface, TextStyle};
use crate::replay::Review;

const BAR: Rect = Rect::new(0, SCREEN.height - 18, SCREEN.width, 3);
const CAPTION: Rect = Rect::new(4, BAR.y - 21, SCREEN.width - 8, 11);

/// Holds the replay's last frame.
#[derive(Clone, Copy)]
pub struct SeekBar(pub u32);

impl SeekBar {
    fn x_of(self, frame: u32) -> i32 {
        (i64::from(BAR.width) * i64::from(frame) / i64::from(self.0.max(1))) as i32
    }

    /// Returns the frame at a pixel of the bar. A click close to a mistake snaps to that mistake.
    pub fn frame_at(self, x: i32, y: i32, review: Option<&Review>) -> Option<u32> {
        if !BAR.inset(0, -8).contains(x, y) {
            return None;
        }
        let mistakes = review.into_iter().flat_map(Review::mistakes).map(|mistake| mistake.frame);
        let nearest = mistakes.min_by_key(|&frame| self.x_of(frame).abs_diff(x));
        let exact = (i64::from(self.0) * i64::from(x) / i64::from(BAR.width - 1)) as u32;
        Some(nearest.filter(|&frame| self.x_of(frame).abs_diff(x) <= 2).unwrap_or(exact))
    }

    pub fn draw(self, surface: &mut Surface, frame: u32, state: &str, review: Option<&Review>) {
        surface.fill(BAR, Argb::PANEL_EDGE);
        surface.fill(BAR.column(0, self.x_of(frame)), Argb::GOLD);
        let text = format!("{} / {}  frame {frame}  {state}", wording::clock(frame), wording::clock(self.0));
        surface.label(&text, CAPTION, TextStyle::new(Argb::CREAM).outline());
        let Some(review) = review else { return };
        let mut mark = |frame: u32, height: i32, color: Argb| {
            let mark = Rect::new(self.x_of(frame) - 1, BAR.y - height, 2, height);
            surface.fill(mark.inset(-1, 0), Argb::INK);
            surface.fill(mark, color);
        };
        for &(frame, waves) in &review.chains {
            mark(frame, i32::from(waves.min(4)) + 1, Argb::SKY);
        }
        for mistake in review.mistakes() {
            mark(mistake.frame, 3, Argb::RED);
        }
        for mistake in review.worst() {
            mark(mistake.frame, 8, Argb::RED);
        }
        if let Some(verdict) = review.at(frame) {
            let (text, color) = match verdict.seconds_lost {
                ..0.05 => ("as good as the expert's".into(), Argb::GREEN),
                _ => (wording::loss(verdict), if verdict.is_mistake() { Argb::RED } else { Argb::CREAM }),
            };
            let key = if verdict.is_mistake() { " at ×. The outline is better." } else { "" };
            surface.label(
                &format!("Capsule {}: {text}{key}", verdict.capsule),
                CAPTION,
                TextStyle::new(color).outline().right(),
            );
        }
    }
}
