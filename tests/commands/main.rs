//! The binary, run as its users run it, with no display.

mod arena;
mod backups;
mod bot_tools;
mod bots;
mod damage;
mod docs;
mod expert;
mod faults;
mod fuzz;
mod layers;
mod manners;
mod mixing;
mod pack_names;
mod packs;
mod pipe;
mod replays;
mod review;
mod scenarios;
mod solve;
mod starting;
mod support;
mod teams;
mod testing;
mod tune;
