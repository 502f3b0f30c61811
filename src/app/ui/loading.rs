//! A placeholder for a screen whose scripts are slow to load.

use std::time::Duration;

use super::legend::BACK;
use super::{Context, Response, Route, Screen, ScreenState, Update, menu};
use crate::app::input::{InputEvent, Intent};
use crate::mods::Task;
use crate::render::{Surface, widgets};

type Opener<T> = Box<dyn FnOnce(T, &Context) -> Route>;

struct Loading<T> {
    task: Task<T>,
    /// `None` once it has been called.
    open: Option<Opener<T>>,
    /// The keys pressed during the load. They are passed on to the loaded screen.
    typed: Vec<InputEvent>,
}

/// Runs `load` in the background, and then opens the route that `open` makes from its result.
pub fn then<T: Send + 'static>(
    load: impl FnOnce() -> T + Send + 'static,
    open: impl FnOnce(T, &Context) -> Route + 'static,
    context: &Context,
) -> Route {
    then_in_steps(async move || load(), open, context)
}

/// As [`then`], for a load that [pauses](crate::mods::steps).
pub fn then_in_steps<T: Send + 'static>(
    load: impl AsyncFnOnce() -> T + Send + 'static,
    open: impl FnOnce(T, &Context) -> Route + 'static,
    context: &Context,
) -> Route {
    let mut task = Task::default();
    task.queue_in_steps(load);
    match task.poll(context.time_budget()) {
        Some(loaded) => open(loaded, context),
        None => Route::screen(Loading { task, open: Some(Box::new(open)), typed: Vec::new() }),
    }
}

impl<T: Send + 'static> Screen for Loading<T> {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if matches!(event, InputEvent::Press(_) | InputEvent::Release(_) | InputEvent::Type(_)) {
            self.typed.push(event);
        }
        (event.intent() == Some(Intent::Back)).then_some(Response::Back)
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update != Update::Frame {
            return None;
        }
        let loaded = self.task.poll(Duration::ZERO)?;
        let open = self.open.take()?;
        Some(Response::Replace(open(loaded, context), std::mem::take(&mut self.typed)))
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        widgets::backdrop(surface);
        menu::draw_empty_list(surface, "Loading", "This is taking a moment.");
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState { moving: true, ..ScreenState::menu(vec![(BACK, "Back")]) }
    }
}
