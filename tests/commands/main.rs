//! The binary, run as its users run it, with no display.

mod docs;
mod faults;
mod fuzz;
mod scenarios;
mod starting;
mod support;
