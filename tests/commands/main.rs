//! The binary, run as its users run it, with no display.

mod scenarios;
mod support;
