mod demo;
mod hints;
mod on_screen;
mod point_to_place;
