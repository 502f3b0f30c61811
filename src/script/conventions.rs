//! Names that a mode may use to get special treatment. `docs/api.md` lists them under "Names that the game knows".

/// An action of this name gives its key up to any other action, so a child or a mix-in may use the key of an inherited hint.
/// In a game that can set a record, the window answers its first press with a warning.
pub const HINT_ACTION: &str = "hint";
/// The figure of this name is kept with a game's record, and the high scores show it. The window waits for the
/// player between the levels of a mode that has it.
pub const LEVEL_FIGURE: &str = crate::engine::Display::LEVEL_FIGURE;
/// An option of this name has a row in an online lobby, where the host changes it.
#[cfg(feature = "online")]
pub const PLACE_OPTION: &str = "place";
/// An option of this name says how many levels to clear to win, so `tune` suggests it for a game that never ends.
pub const LEVELS_OPTION: &str = "levels";
/// An option of this name sets how hard the first bottle is, so `train` varies it.
pub const LEVEL_OPTION: &str = "level";
