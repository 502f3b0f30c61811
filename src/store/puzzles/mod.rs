//! Puzzles that players make: their codes, and the pack that keeps them.
