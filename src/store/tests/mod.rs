mod calendar;
mod choices;
pub mod disk;
mod files;
mod json_file;
mod replay_folder;
mod saved_file;
mod unfinished;
mod window_size;
