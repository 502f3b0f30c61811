mod bindings;
mod keycaps;
mod pads;
mod places;
mod queue;
