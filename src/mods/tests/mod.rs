mod catalogue;
mod library;
#[cfg(feature = "online")]
mod literals;
mod loading;
mod panics;
mod tasks;
