//! The binary, run as its users run it, with no display.

mod bots;
mod docs;
mod faults;
mod fuzz;
mod replays;
mod scenarios;
mod starting;
mod support;
