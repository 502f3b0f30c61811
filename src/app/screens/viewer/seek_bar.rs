//! A replay's timeline, with its chains and mistakes.

use crate::render::{Argb, Rect, Surface};
use crate::replay::Review;

/// A click this many pixels from a mistake goes to that mistake.
const SNAP_DISTANCE: u32 = 2;

#[derive(Clone, Copy)]
pub struct SeekBar {
    pub area: Rect,
    pub last_frame: u32,
}

impl SeekBar {
    fn x_of(self, frame: u32) -> i32 {
        self.area.x + (i64::from(self.area.width - 1) * i64::from(frame) / i64::from(self.last_frame.max(1))) as i32
    }

    /// Returns the frame at a column of the picture, which may lie beyond the bar's ends.
    pub fn frame_at(self, x: i32, review: Option<&Review>) -> u32 {
        let mistakes = review.into_iter().flat_map(Review::mistakes).map(|mistake| mistake.frame);
        if let Some(nearest) = mistakes.min_by_key(|&frame| self.x_of(frame).abs_diff(x))
            && self.x_of(nearest).abs_diff(x) <= SNAP_DISTANCE
        {
            return nearest;
        }
        let length = self.area.width - 1;
        let offset = x.saturating_sub(self.area.x).clamp(0, length);
        (i64::from(self.last_frame) * i64::from(offset) / i64::from(length)) as u32
    }

    pub fn draw(self, surface: &mut Surface, frame: u32, review: Option<&Review>) {
        let bar = self.area;
        surface.fill(bar, Argb::PANEL_EDGE);
        surface.fill(bar.column(0, self.x_of(frame) - bar.x), Argb::GOLD);
        let mut mark = |frame: u32, height: i32, color: Argb| {
            let mark = Rect::new(self.x_of(frame) - 1, bar.bottom() - height, 2, height);
            surface.fill(mark.inset(-1, 0), Argb::INK);
            surface.fill(mark, color);
        };
        if let Some(review) = review {
            for &(frame, waves) in &review.chains {
                mark(frame, (i32::from(waves) + 1).min(bar.height), Argb::SKY);
            }
            for mistake in review.mistakes() {
                mark(mistake.frame, bar.height / 2, Argb::RED);
            }
            for mistake in review.worst() {
                mark(mistake.frame, bar.height + 1, Argb::RED);
            }
        }
        mark(frame, bar.height + 1, Argb::WHITE);
    }
}
