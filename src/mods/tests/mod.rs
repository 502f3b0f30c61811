mod catalogue;
mod library;
mod literals;
mod loading;
mod mode_names;
mod panics;
mod tasks;
mod watching;
