pub mod fake_editor;
mod inspecting;
