//! The screens that ask the player for one thing, and return it to the screen beneath.

mod name_prompt;
mod question;
mod text_prompt;

pub use name_prompt::name_prompt;
pub use question::Question;
pub use text_prompt::TextPrompt;
