//! Stands in for a screen whose scripts are slow to load.

use std::time::Duration;

use super::legend::{BACK, Legend};
use super::{Context, Go, Screen, menu};
use crate::app::input::{Event, Intent};
use crate::mods::Task;
use crate::render::{Surface, widgets};

type Opener<T> = fn(T, &Context) -> Box<dyn Screen>;

struct Loading<T> {
    task: Task<T>,
    open: Opener<T>,
    /// Keys pressed meanwhile, which are meant for the screen to come.
    typed: Vec<Event>,
}

/// Opens a screen on what `load` gives.
pub fn then<T: Send + 'static>(load: impl FnOnce() -> T + Send + 'static, open: Opener<T>, context: &Context) -> Go {
    then_in_steps(async move || load(), open, context)
}

/// As [`then`], for a load that [pauses](crate::mods::steps).
pub fn then_in_steps<T: Send + 'static>(
    load: impl AsyncFnOnce() -> T + Send + 'static,
    open: Opener<T>,
    context: &Context,
) -> Go {
    let mut task = Task::default();
    task.queue_in_steps(load);
    match task.poll(context.time_budget) {
        Some(loaded) => Go::To(open(loaded, context)),
        None => Go::to(Loading { task, open, typed: Vec::new() }),
    }
}

impl<T: Send + 'static> Screen for Loading<T> {
    fn handle(&mut self, event: Event, _: &mut Context) -> Option<Go> {
        if matches!(event, Event::Press(_) | Event::Release(_) | Event::Type(_)) {
            self.typed.push(event);
        }
        (event.intent() == Some(Intent::Back)).then_some(Go::Back)
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        menu::nothing_yet(surface, "Loading", "The scripts are taking a moment.");
    }

    fn legend(&self) -> Legend {
        vec![(BACK, "Back")]
    }

    fn moving(&self) -> bool {
        true
    }

    fn tick(&mut self, context: &mut Context) -> Option<Go> {
        let screen = (self.open)(self.task.poll(Duration::ZERO)?, context);
        Some(Go::Instead(screen, std::mem::take(&mut self.typed)))
    }
}
