mod help;
mod menu;
mod wording;
