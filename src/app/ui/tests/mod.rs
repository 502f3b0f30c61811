mod entry;
mod live;
mod loading;
mod menu;
mod mode_index;
mod values;
mod wording;

use crate::app::ui::{Context, Response, Screen, Update};

/// Calls `ask` until it returns a value, which another thread provides.
pub fn until<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let patiently = |_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        ask()
    };
    (0..100_000).find_map(patiently).expect("no answer came")
}

/// Returns true if the picture has changed.
pub fn poll(screen: &mut dyn Screen, context: &mut Context) -> bool {
    screen.update(Update::Poll, context).is_some()
}

pub fn tick(screen: &mut dyn Screen, context: &mut Context) -> Option<Response> {
    screen.update(Update::Frame, context)
}
