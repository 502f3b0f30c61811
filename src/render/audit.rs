//! Finds text that cannot be read, and buttons that are too small to touch. Only tests compile this.
//!
//! A surface records each line of text as it is drawn, with the pixels that the letters set. Text is *clipped* if some of
//! it was left out, and *covered* if other text overlaps it, or if its pixels have changed by the end of the frame.

use super::rect::Rect;
use super::surface::Surface;

/// A letter's pixel may change by this much in each channel, so that a tint does not count as covering it.
const MAX_TINT: u8 = 80;

#[derive(Clone)]
struct DrawnText {
    text: String,
    area: Rect,
    is_clipped: bool,
    /// The index and value of each pixel of the letters.
    pixels: Vec<(usize, u32)>,
}

#[derive(Clone, Default)]
pub struct Audit {
    texts: Vec<DrawnText>,
    targets: Vec<Rect>,
}

impl Surface {
    pub(super) fn record_text(&mut self, text: &str, area: Rect, is_shortened: bool, color: u32) {
        if text.trim().is_empty() {
            return;
        }
        let visible = area.intersection(self.clip());
        let mut pixels = Vec::new();
        for y in visible.y..visible.bottom() {
            for x in visible.x..visible.right() {
                let index = (y * self.bounds().width + x) as usize;
                if self.pixels()[index] == color & 0xff_ffff {
                    pixels.push((index, self.pixels()[index]));
                }
            }
        }
        // Text that is drawn again in the same place replaces itself.
        self.audit.texts.retain(|old| old.text != text || old.area.intersection(area).is_empty());
        self.audit.texts.push(DrawnText {
            text: text.into(),
            area,
            is_clipped: is_shortened || visible != area,
            pixels,
        });
    }

    pub(super) fn record_target(&mut self, area: Rect) {
        self.audit.targets.push(area);
    }

    pub(super) fn forget_within(&mut self, area: Rect) {
        self.audit.texts.retain(|text| text.area.intersection(area).is_empty());
        self.audit.targets.retain(|target| target.intersection(area).is_empty());
    }

    /// Every line of text that has been drawn, and where.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.audit.texts.iter().map(|text| (text.text.as_str(), text.area))
    }

    /// Returns a sentence for each fault of the picture.
    pub fn layout_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, DrawnText { text, area, is_clipped, pixels }) in self.audit.texts.iter().enumerate() {
            let place = format!("{text:?} at {},{}", area.x, area.y);
            let has_changed = |&(index, drawn): &(usize, u32)| {
                let mut channels = drawn.to_be_bytes().into_iter().zip(self.pixels()[index].to_be_bytes());
                channels.any(|(before, after)| before.abs_diff(after) > MAX_TINT)
            };
            let mut later = self.audit.texts[index + 1..].iter();
            if *is_clipped {
                faults.push(format!("{place} is clipped"));
            } else if let Some(other) = later.find(|other| !other.area.intersection(*area).is_empty()) {
                faults.push(format!("{place} is covered by {:?}", other.text));
            } else if pixels.iter().any(has_changed) {
                faults.push(format!("{place} is covered"));
            }
        }
        if let Some(least) = self.format().touch_target {
            for target in &self.audit.targets {
                let visible = target.intersection(self.bounds());
                if visible.width.min(visible.height) < least {
                    faults.push(format!("the button at {target:?} is smaller than {least} pixels"));
                }
            }
        }
        faults
    }
}
