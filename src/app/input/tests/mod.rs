mod bindings;
mod keycaps;
mod pads;
mod queue;
