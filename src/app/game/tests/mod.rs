mod demo;
mod hints;
