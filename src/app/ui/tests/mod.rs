mod entry;
mod loading;
mod menu;
mod values;
mod wording;

/// Asks again until another thread has done its part.
pub fn until<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let patiently = |_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        ask()
    };
    (0..100_000).find_map(patiently).expect("no answer came")
}
