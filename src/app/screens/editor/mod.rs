//! The puzzle editor.
