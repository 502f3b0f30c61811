//! A script's error with the locals of each level, and the screen that shows them.

use std::time::Duration;

use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::Context;
use crate::app::warn;
use crate::debug::{FailedLevel, levels_at_failure};
use crate::lua::ScriptErrorKind;
use crate::mods::{Failure, Task};
use crate::render::{Surface, widgets};
use crate::replay::Replay;
use crate::round::{InputLog, Printing, Round, Source};
use crate::script::Setup;

const PAGE: i32 = 10;

pub struct ErrorReport {
    lines: Vec<String>,
    /// Plays the game again to find the locals, which may take long.
    search: Task<Vec<FailedLevel>>,
    /// How many lines are scrolled out of view.
    scroll: usize,
}

impl ErrorReport {
    /// Also writes the error to stderr. `round` is `None` if the game could not start.
    pub fn new(failure: &Failure, setup: &Setup, round: Option<&Round>, context: &Context) -> ErrorReport {
        warn(failure);
        let text = failure.to_string().replace('\t', "    ");
        let lines = text.trim_end().lines().map(String::from).collect();
        let mut report = ErrorReport { lines, search: Task::default(), scroll: 0 };
        // A frame that ran out of time or memory is never played again.
        if matches!(failure, Failure::Script(error)
            if !matches!(error.kind, ScriptErrorKind::OutOfTime | ScriptErrorKind::OutOfMemory))
        {
            let replay = round.and_then(Replay::with_edits);
            let needs_bots = round.is_some_and(|round| round.bot_error().is_some());
            let setup = setup.clone();
            let library = context.library.detached();
            report.search.queue(move || match replay {
                Some(replay) if needs_bots => levels_at_failure(&setup, Source::Library(&library), replay.input_log()),
                Some(replay) => levels_at_failure(&replay.setup(), replay.source(Printing::Muted), replay.input_log()),
                None => levels_at_failure(&setup, Source::Library(&library), &InputLog::default()),
            });
            report.poll(context.time_budget());
        }
        report
    }

    /// Returns true if the locals have just been found.
    pub fn poll(&mut self, timeout: Duration) -> bool {
        let Some(levels) = self.search.poll(timeout) else { return false };
        for FailedLevel { script, line, function, variables } in levels {
            self.lines.extend([" ".into(), format!("{script}:{line} in {function}")]);
            self.lines.extend(variables.iter().map(|(name, value)| format!("    {name} = {value}")));
        }
        true
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Returns true if the event was one that scrolls.
    pub fn handle(&mut self, event: InputEvent) -> bool {
        let rows = match (event, event.intent()) {
            (InputEvent::Scroll(rows), _) => rows,
            (InputEvent::Press(Key("PageUp")), _) => -PAGE,
            (InputEvent::Press(Key("PageDown")), _) => PAGE,
            (_, Some(Intent::Up)) => -1,
            (_, Some(Intent::Down)) => 1,
            _ => return false,
        };
        self.scroll = self.scroll.saturating_add_signed(rows as isize).min(self.lines.len().saturating_sub(1));
        true
    }

    /// `advice` says what a save will do. It stays in view.
    pub fn draw(&self, surface: &mut Surface, advice: &str, context: &Context) {
        widgets::dim(surface);
        let message = format!("{advice}\n\n{}", self.lines[self.scroll..].join("\n"));
        widgets::error_panel(surface, "The script failed", &context.without_page_paths(&message));
    }
}
