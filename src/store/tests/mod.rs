mod choices;
mod files;
mod replay_folder;
mod saved_file;
mod unfinished;
mod window_size;
