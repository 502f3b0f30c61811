mod choices;
mod files;
mod replay_folder;
mod unfinished;
mod window_size;
