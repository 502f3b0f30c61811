//! The flags that every command which starts games shares.

use crate::script::{Setting, Setup};

#[derive(clap::Args)]
pub struct GameArgs {
    /// Set one of the mode's options; 2.level=10 sets it for seat 2 alone
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,

    /// Mix another mode in; give it once for each, up to 8 times; a later mode overrides an earlier one
    #[arg(long, value_name = "MODE")]
    with: Vec<String>,

    /// Use this kick policy in place of the mode's own
    #[arg(long, value_name = "KICK")]
    kick: Option<String>,
    /// Play one of the mode's stages, from 1
    #[arg(long, value_name = "N")]
    stage: Option<usize>,
}

impl GameArgs {
    pub fn setup(&self, mode: &str, seed: u32) -> Setup {
        Setup {
            with: self.with.clone(),
            kick: self.kick.clone(),
            settings: self.settings.clone(),
            stage: self.stage,
            ..Setup::new(mode, seed)
        }
    }
}
