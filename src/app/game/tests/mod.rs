mod demo;
mod hints;
mod on_screen;
