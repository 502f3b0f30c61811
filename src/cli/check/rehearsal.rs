//! Searches a script's games for an error, and then plays some of them again with more checks.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::letters::MissingLetters;
use super::rollback::RollbackTest;
use crate::mods::assets::Carried;
use crate::mods::{Failure, Kind, Library, catalogue, short_name};
use crate::render::{Art, GameView, Look, Surface, copy_games, with_commas};
use crate::round::{InputCursor, Round};
use crate::scenario::{Sample, SearchSettings, art_of, explore_setup};
use crate::script::{BotScript, Player, Setup, describe_mode, describe_stages};

/// How many frames of the search's games are played twice.
const FRAMES_PLAYED_TWICE: u32 = 20_000;
const FRAMES_A_PICTURE: u32 = 30;
/// A bot or a kick policy gets this share of a mode's effort, since the search cannot vary much in its games.
const EFFORT_DIVISOR: u64 = 4;

/// What is worth a warning.
#[derive(Default)]
pub struct Findings {
    pub missing: MissingLetters,
    pub remarks: BTreeSet<String>,
}

pub struct Rehearsal<'a> {
    pub library: &'a Library,
    pub search: SearchSettings,
    /// The mode for a bot that names none.
    pub usual_mode: Option<&'a str>,
    pub found: Findings,
}

impl Rehearsal<'_> {
    /// Returns what was played, or the first fault with a scenario that shows it.
    pub fn run(&mut self, kind: Kind, request: &str) -> Result<String, String> {
        let (setup, art) = self.prepare(kind, request)?;
        let effort = if kind == Kind::Mode { self.search.effort } else { self.search.effort / EFFORT_DIVISOR };
        let name = format!("{} plays without an error", short_name(request));
        let search = SearchSettings { effort, ..self.search };
        let mut exploration = explore_setup(&name, &setup, kind == Kind::Mode, self.library, search);
        let has_only_one_seat = exploration.samples.iter().all(|sample| sample.setup.players.len() < 2);
        if kind == Kind::Mode
            && exploration.failure.is_none()
            && has_only_one_seat
            && describe_mode(self.library, request).is_ok_and(|mode| mode.free_play && mode.rules.max_players > 1)
        {
            // The rollback test needs a game of several seats, and a short search may have played none.
            let pair = Setup { players: vec![Player::Human; 2], ..setup };
            let search = SearchSettings { effort: effort / EFFORT_DIVISOR, ..self.search };
            let together = explore_setup(&name, &pair, false, self.library, search);
            exploration.failure = together.failure;
            exploration.samples.extend(together.samples);
        }
        if let Some(failure) = exploration.failure {
            return Err(failure.to_string());
        }
        let mut frames_left = FRAMES_PLAYED_TWICE;
        let mut rollback = RollbackTest::default();
        for (number, sample) in exploration.samples.iter().enumerate() {
            // Each sample gets a share of what is left, so that a long one does not crowd out the rest.
            let frames =
                sample.inputs.frames().min(frames_left / if number + 1 < exploration.samples.len() { 2 } else { 1 });
            frames_left -= frames;
            self.play_twice(sample, frames, &art).map_err(|failure| failure.to_string())?;
            if kind == Kind::Mode {
                rollback.play(sample, self.library).map_err(|failure| failure.to_string())?;
            }
        }
        let played =
            format!("no error in {} games, {} frames", exploration.games, with_commas(exploration.frames as i64));
        Ok(played + &rollback.summary())
    }

    /// Loads the script and its assets. Returns the game to try it in, and the art to draw that with.
    fn prepare(&mut self, kind: Kind, request: &str) -> Result<(Setup, Arc<Art>), String> {
        let library = self.library;
        let missing = &mut self.found.missing;
        let text = |failure: Failure| failure.to_string();
        match kind {
            Kind::Kick => {
                Ok((Setup { kick: Some(request.into()), ..Setup::new(&catalogue().default_mode, 1) }, Art::standard()))
            }
            Kind::Bot => {
                let bot = BotScript::open(&library.muted(), Path::new(""), request, 0).map_err(text)?;
                missing.in_text("its description", &bot.description);
                let mode = bot.mode.as_deref().or(self.usual_mode).unwrap_or(&catalogue().default_mode);
                let info = describe_mode(library, mode).map_err(text)?;
                let players = vec![Player::Bot(request.into()); info.rules.players as usize];
                Ok((Setup { players, ..Setup::new(mode, 1) }, Art::standard()))
            }
            Kind::Mode => {
                let setup = Setup::new(request, 1);
                let (mode, stages) =
                    describe_stages(library, request, &setup.saved, &setup.today, &[]).map_err(text)?;
                missing.in_mode(&mode);
                for text in stages.iter().flat_map(|stage| [&stage.name, &stage.description]) {
                    missing.in_text("a stage", text);
                }
                for paragraph in &mode.presentation.help {
                    missing.in_text("its help", &paragraph.text);
                }
                let (art, faults) = art_of(&mode, &Carried::default(), library);
                let faults = Vec::from_iter(faults.iter().map(|fault| format!("{request}: {fault}")));
                if faults.is_empty() { Ok((setup, art)) } else { Err(faults.join("\n")) }
            }
        }
    }

    /// Nothing that a script does should set two runs apart. They are alive at once, and so at different addresses.
    fn play_twice(
        &mut self,
        Sample { setup, inputs, .. }: &Sample,
        frames: u32,
        art: &Arc<Art>,
    ) -> Result<(), Failure> {
        let (mut first, mut second) = (Round::start(setup, self.library)?, Round::start(setup, &self.library.muted())?);
        let mut cursor = InputCursor::default();
        let mut view = GameView::new(first.mode().name.clone(), copy_games(&first.games()));
        let mut surface = Surface::new();
        loop {
            let (games, twins) = (first.games(), second.games());
            if first.hash() != second.hash()
                || games.iter().zip(&twins).any(|(game, twin)| game.display != twin.display)
            {
                let why = "that is a fault in Pillbox, and its replays of this script may not verify";
                let message = format!("two runs of the same game differ at frame {}: {why}", first.frame());
                return Err(first.new_error(message).into());
            }
            for game in &games {
                self.found.missing.in_display(&game.display);
            }
            let is_last = cursor.frame() == frames;
            if is_last || first.frame().is_multiple_of(FRAMES_A_PICTURE) {
                view.draw(&view.scene(Look::default()), art, &mut surface);
            }
            drop((games, twins));
            if is_last {
                self.found.remarks.extend(first.remarks());
                return Ok(());
            }
            let inputs = cursor.inputs(inputs);
            first.step(&inputs)?;
            second.step(&inputs)?;
            view.observe(copy_games(&first.games()));
        }
    }
}
