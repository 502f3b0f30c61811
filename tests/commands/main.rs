//! Runs the binary as its users do, with no display. Each test works in a [`support::TestDir`] of its own.

mod arena;
mod backups;
mod bot_tools;
mod bots;
mod damage;
mod docs;
mod expert;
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
mod script_errors;
mod solve;
mod starting;
mod support;
mod teams;
mod terminal;
mod tune;
