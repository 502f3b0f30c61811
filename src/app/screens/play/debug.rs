//! The debug panel for script writers: the round's frame and phase, and the hooks that ran last.

use crate::render::widgets::{self, KEY_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle};
use crate::round::Round;
use crate::script::HookCall;

pub const PANEL: Rect = Rect::new(4, 4, 164, 336);
const HOOK_LINES: usize = 16;
/// Hooks that run on every frame would push all the others out of view.
const EVERY_FRAME_HOOKS: [&str; 2] = ["on_frame", "draw"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DebugState {
    #[default]
    Closed,
    Open,
    /// The panel is open, and the game moves only by single steps.
    Frozen,
}

#[derive(Default)]
pub struct Debugger {
    pub state: DebugState,
    calls: Vec<HookCall>,
}

impl Debugger {
    pub fn is_shown(&self) -> bool {
        self.state != DebugState::Closed
    }

    pub fn is_frozen(&self) -> bool {
        self.state == DebugState::Frozen
    }

    pub fn start(&mut self, round: &Round) {
        self.calls.clear();
        self.note(round, 0);
    }

    /// Stores the hook calls from frame `since` on. The round itself remembers only its last few frames.
    pub fn note(&mut self, round: &Round, since: u32) {
        let new_calls: Vec<_> = round.recent_hooks().into_iter().filter(|call| call.frame >= since).collect();
        if !new_calls.is_empty() {
            self.calls.retain(|call| !EVERY_FRAME_HOOKS.contains(&call.hook));
            self.calls.extend(new_calls);
            self.calls.drain(..self.calls.len().saturating_sub(HOOK_LINES));
        }
    }

    pub fn draw(&self, surface: &mut Surface, round: &Round) {
        let inside = widgets::titled_panel(surface, PANEL, if self.is_frozen() { "Debug: frozen" } else { "Debug" });
        let phases: Vec<_> = round.games().iter().map(|game| game.phase().name()).collect();
        let facts = [
            ("Seed", round.setup().seed.to_string()),
            ("Frame", round.frame().to_string()),
            ("Phase", phases.join(" ")),
        ];
        let facts = facts.into_iter().map(|(label, value)| (label.to_owned(), value, Argb::SKY));
        let calls = self.calls.iter().map(|call| {
            let seat = if round.seats() > 1 { format!("P{} ", call.seat + 1) } else { String::new() };
            let color = if call.frame == round.frame() { Argb::GOLD } else { Argb::CREAM };
            (call.frame.to_string(), format!("{seat}{}", call.hook), color)
        });
        let gap = (String::new(), String::new(), Argb::CREAM);
        for (row, (label, value, color)) in (0..).zip(facts.chain([gap]).chain(calls)) {
            let line = inside.row(row * LINE_HEIGHT, LINE_HEIGHT);
            surface.label(&label, line, TextStyle::new(Argb::MUTED));
            surface.label(&value, line.column(44, line.width - 44), TextStyle::new(color));
        }
        let keys = [
            ("F3", "Close"),
            ("F5", "Restart"),
            ("F6", if self.is_frozen() { "Run" } else { "Freeze" }),
            ("F7", "Step"),
        ];
        for (row, (key, meaning)) in (-4..).zip(keys) {
            let line = inside.row(inside.height + row * (KEY_HEIGHT + 2), KEY_HEIGHT);
            widgets::key_cap(surface, key, line.x, line.y);
            surface.label(meaning, line.column(44, line.width - 44), TextStyle::new(Argb::MUTED));
        }
    }
}
