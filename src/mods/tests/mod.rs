mod library;
mod literals;
mod loading;
mod panics;
