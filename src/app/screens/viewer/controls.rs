//! What the viewer shows beside the game: the coach's line, the clock, the timeline, and the keys or buttons.

use super::layout::{ViewerContents, ViewerLayout};
use super::seek_bar::SeekBar;
use super::{Viewer, ViewerPhase};
use crate::app::game::verdicts;
use crate::app::input::Key;
use crate::app::ui::legend::{self, BACK, CONFIRM, Legend, Press, SIDEWAYS, UP_DOWN};
use crate::app::ui::wording;
use crate::render::{Argb, LINE_HEIGHT, PictureShape, Rect, Surface, TextStyle, text_width, widgets};
use crate::replay::Review;

impl Viewer {
    pub(super) fn contents(&self) -> ViewerContents {
        ViewerContents {
            pause_label: if self.paused { "Play" } else { "Pause" },
            has_mistakes: self.coach.review().is_some_and(|review| review.mistakes().next().is_some()),
            has_other_seats: self.has_other_seats(),
            needs_whole_picture: !self.fits_any_format(),
            uses_touch: self.uses_touch(),
        }
    }

    pub(super) fn layout(&self) -> ViewerLayout {
        let mut layout = ViewerLayout::new(self.format, self.contents());
        match self.phase {
            ViewerPhase::Watching => {}
            ViewerPhase::Choosing(_) => layout.buttons.clear(),
            ViewerPhase::RecordingClip(_) => {
                let all = layout.buttons.iter().map(|&(.., area)| area).reduce(Rect::union);
                layout.buttons = Vec::from_iter(all.map(|area| (Key::ESCAPE, "Stop", area)));
            }
        }
        layout
    }

    pub(super) fn seek_bar(&self, layout: &ViewerLayout) -> SeekBar {
        SeekBar { area: layout.bar, last_frame: self.end() }
    }

    /// Returns the text beside the clock. It names the frame only if that fits in `width`.
    fn pace(&self, width: i32) -> String {
        let with_frame = format!("Paused, frame {}", self.frame());
        match self.phase {
            ViewerPhase::RecordingClip(_) => "Making a GIF".into(),
            _ if self.paused && text_width(&with_frame) <= width => with_frame,
            _ if self.paused => "Paused".into(),
            _ => format!("Speed {}×", self.speed.name()),
        }
    }

    fn coach_line(&self, review: Option<&Review>) -> (String, Argb) {
        let name = match &self.playback {
            Ok(playback) if self.has_other_seats() => playback.name_of(self.seat),
            _ => None,
        };
        let Some(verdict) = review.and_then(|review| review.at(self.frame())) else {
            return (name.map(|name| format!("Coaching {name:.12}")).unwrap_or_default(), Argb::MUTED);
        };
        let capsule = match name {
            Some(name) => format!("{name:.12}, capsule {}", verdict.capsule),
            None => format!("Capsule {}", verdict.capsule),
        };
        match verdict.reason() {
            Some(reason) => (format!("{capsule}, {}: {}", verdicts::short_cost(verdict), reason.sentence), Argb::GOLD),
            None if verdict.fault.is_some() => (format!("{capsule}: {}", verdicts::later_cost(verdict)), Argb::CREAM),
            None => (format!("{capsule}: {}", verdicts::describe(verdict).0), Argb::GREEN),
        }
    }

    pub(super) fn draw_controls(&self, surface: &mut Surface, layout: &ViewerLayout, review: Option<&Review>) {
        surface.fill(layout.panel, Argb::INK);
        let (text, color) = self.coach_line(review);
        if layout.game.is_none() && text_width(&text) > layout.coach.width {
            // The line at the top has no room for a reason, so that covers the top of the game.
            let strip = layout.panel.row(layout.panel.height, 2 * LINE_HEIGHT);
            surface.mark_hidden(strip);
            surface.fill(strip, Argb::INK);
            surface.paragraph(&text, strip.inset(4, 0), TextStyle::new(color));
        } else {
            surface.paragraph(&text, layout.coach, TextStyle::new(color));
        }
        let clock = format!("{} / {}", wording::clock(self.frame()), wording::clock(self.end()));
        let used = surface.label(&clock, layout.status, TextStyle::new(Argb::CREAM)) + 4;
        let rest = layout.status.column(used, layout.status.width - used);
        surface.label(&self.pace(rest.width), rest, TextStyle::new(Argb::MUTED).right());
        self.seek_bar(layout).draw(surface, self.frame(), review);
        surface.mark_target(layout.bar_target);
        for &(_, label, area) in &layout.buttons {
            widgets::button(surface, area, label, false);
        }
    }

    /// The smaller shapes leave out the keys that the menu lists, or that few players need.
    pub(super) fn legend(&self) -> Legend {
        match self.phase {
            ViewerPhase::Choosing(_) => return legend::menu(Some("Close")),
            _ if self.uses_touch() => return Vec::new(),
            ViewerPhase::RecordingClip(_) => return vec![(BACK, "Stop")],
            ViewerPhase::Watching => {}
        }
        let contents = self.contents();
        let is_wide = self.format.shape == PictureShape::Wide;
        let mut legend = vec![(Press("Space", CONFIRM.1), contents.pause_label)];
        if is_wide {
            legend.push((Press(", .", None), "Step"));
        }
        legend.extend([(SIDEWAYS, "Skip"), (UP_DOWN, "Speed")]);
        if self.mistake_on_show().is_some() {
            legend.retain(|&(_, meaning)| meaning != "Speed");
            legend.push((Press("C", None), "Compare"));
        }
        if contents.has_mistakes {
            legend.push((Press("N", Some("West")), "Mistake"));
        }
        if is_wide && contents.has_other_seats {
            legend.push((Press("S", None), "Player"));
        }
        if !self.format.is_tall() {
            legend.push((Press("T", None), "Try it"));
        }
        legend.extend([(Press("Tab", Some("North")), "More"), (BACK, "Back")]);
        legend
    }
}
