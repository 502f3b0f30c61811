//! Plays the copy of each kind of command, as often as the tracer needs.

use std::cell::Cell;
use std::ops::RangeInclusive;

use super::tracer::Tracer;
use crate::debug::GameLink;
use crate::lua::observe;
use crate::mods::Library;
use crate::replay::{Replay, ReplayCursor};
use crate::round::{InputCursor, Printing, Round};
use crate::script::Setup;

/// Runs the file of scenarios with this index.
type RunScenarios = Box<dyn Fn(usize, &Library)>;

pub enum Target {
    Scenarios {
        files: usize,
        run: RunScenarios,
    },
    Games {
        setup: Box<Setup>,
        seeds: RangeInclusive<u32>,
        max_frames: u32,
    },
    Replay(Box<Replay>),
    /// The function opens the window, and returns at once.
    Window(Box<dyn Fn(GameLink)>),
}

impl Target {
    /// Returns when the copy has ended, or the session has. A failure is left for the real command to report.
    pub(super) fn debug(&self, tracer: &Tracer, library: &Library) {
        // Saving a script must not change the past.
        let frozen = library.frozen();
        match self {
            Target::Scenarios { files, run } => play_parts(tracer, *files as u64, |file| run(file as usize, &frozen)),
            Target::Games { setup, seeds, max_frames } => {
                play_parts(tracer, u64::from(seeds.end() - seeds.start()) + 1, |part| {
                    let setup = Setup { seed: seeds.start() + part as u32, ..Setup::clone(setup) };
                    play_game(tracer, &setup, *max_frames, &frozen);
                });
            }
            Target::Replay(replay) => play_parts(tracer, 1, |_| play_replay(tracer, replay)),
            Target::Window(_) => follow_window(tracer, library),
        }
    }
}

fn play_parts(tracer: &Tracer, parts: u64, play: impl Fn(u64)) {
    let mut part = 0;
    while part < parts && !tracer.session().is_interrupted() {
        tracer.begin_part(part);
        observe(tracer, || play(part));
        part = tracer.end_part();
    }
}

fn play_game(tracer: &Tracer, setup: &Setup, max_frames: u32, library: &Library) {
    tracer.begin_frame(0, false);
    let Ok(mut round) = Round::start(setup, library) else { return };
    while !round.over()
        && round.frame() < max_frames
        && tracer.begin_frame(round.frame() + 1, false)
        && round.step(&[]).is_ok()
    {}
}

fn play_replay(tracer: &Tracer, replay: &Replay) {
    tracer.begin_frame(0, false);
    let Ok(mut round) = replay.start(Printing::On) else { return };
    let mut cursor = ReplayCursor::default();
    while cursor.frame() < replay.summary.frames
        && tracer.begin_frame(cursor.frame() + 1, false)
        && cursor.step(replay, &mut round).is_ok()
    {}
}

/// Plays a copy of each game that the window starts, until the window closes.
fn follow_window(tracer: &Tracer, library: &Library) {
    let mut is_first = true;
    loop {
        let mut session = tracer.session();
        while !session.is_interrupted() {
            session.wait_for_window();
        }
        let Some(setup) = session.window.new_game.take() else { return };
        let first_live_frame = Cell::new(session.window.log.frames());
        drop(session);
        tracer.begin_game(std::mem::take(&mut is_first));
        let frozen = library.frozen();
        play_parts(tracer, 1, |_| play_window_game(tracer, &setup, &first_live_frame, &frozen));
    }
}

fn play_window_game(tracer: &Tracer, setup: &Setup, first_live_frame: &Cell<u32>, library: &Library) {
    // Only the first pass skips frames. The user may go back to them later.
    let first_live_frame = first_live_frame.take();
    tracer.begin_frame(0, first_live_frame > 0);
    let Ok(mut round) = Round::start(setup, library) else { return };
    let mut cursor = InputCursor::default();
    loop {
        // The tracer needs the session while a frame is played, so the inputs are copied.
        let log = tracer.session().window.log.clone();
        for frame in cursor.frame() + 1..=log.frames() {
            if !tracer.begin_frame(frame, frame < first_live_frame) || cursor.step(&log, &mut round).is_err() {
                return;
            }
        }
        if tracer.must_end_part() {
            return;
        }
        if tracer.session().window.log.frames() == cursor.frame() {
            tracer.session().wait_for_window();
        }
    }
}
