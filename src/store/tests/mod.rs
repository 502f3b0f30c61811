mod calendar;
mod choices;
pub mod disk;
mod files;
mod history;
mod json_file;
mod replay_folder;
mod saved_file;
mod unfinished;
mod window_size;

/// Runs `action`, which must give exactly one warning, and returns that warning.
#[track_caller]
fn only_warning(action: impl FnOnce(&dyn Fn(String))) -> String {
    let warnings = std::cell::RefCell::new(Vec::new());
    action(&|warning| warnings.borrow_mut().push(warning));
    let [warning] = warnings.into_inner().try_into().expect("exactly one warning");
    warning
}
