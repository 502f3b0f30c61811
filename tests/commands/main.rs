//! The binary, run as its users run it, with no display.

mod arena;
mod bots;
mod docs;
mod expert;
mod faults;
mod fuzz;
mod manners;
mod mixing;
mod pipe;
mod replays;
mod scenarios;
mod starting;
mod support;
mod teams;
mod tune;
