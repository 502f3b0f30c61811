//! Runs the binary as its users do, with no display. Each test works in a [`support::TestDir`] of its own.

mod arena;
mod backups;
mod bot_tools;
mod bots;
mod coverage;
mod damage;
mod docs;
#[cfg(unix)]
mod exec;
mod expert;
mod explore;
mod fuzz;
mod layers;
mod mixing;
mod pack_names;
mod packs;
mod pipe;
mod record_and_watch;
mod replays;
mod review;
mod scenarios;
mod screens;
mod script_errors;
mod solve;
mod starting;
mod support;
mod teams;
mod terminal;
mod training;
mod tune;
