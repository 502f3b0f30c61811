//! Reviews the player's recent replays while they are in a menu, and adds each to their history and drills.
//!
//! The replays are the source, so a game that was left, interrupted or restored from a backup is reviewed like any other.
//! Adding a game twice changes nothing, so two copies of Pillbox may do this at once.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::coach::Coach;
use super::saves::Saves;
use crate::engine::{Bottle, Capsule, Pace, Rules};
use crate::mods::Library;
use crate::replay::{MoveJudge, Replay, Review, ReviewedMove};
use crate::round::Round;
use crate::store::{CommitAttempt, Drill, Drills, GameFigures, History, ReplayFolder, saved_at};

/// An idle backlog looks at the folder once in this many polls.
const POLLS_BETWEEN_LOOKS: u32 = 10;

struct CurrentReview {
    name: String,
    replay: Replay,
    coach: Coach,
}

#[derive(Default)]
pub struct Backlog {
    /// The names of the replays that are still to be reviewed, the latest last.
    waiting: Vec<String>,
    current: Option<CurrentReview>,
    /// The replays that need no more work, or that could not be added. Those are tried again at the next launch.
    seen: BTreeSet<String>,
    polls: u32,
}

fn recent_names(home: &Path) -> Vec<String> {
    let dated = ReplayFolder::recent(home).files().into_iter().filter(|file| saved_at(file).is_some());
    dated.filter_map(|file| Some(file.file_name()?.to_str()?.to_owned())).collect()
}

impl Backlog {
    /// How many games are known to be waiting.
    pub fn count(&self) -> usize {
        self.waiting.len() + usize::from(self.current.is_some())
    }

    /// Looks for new replays.
    pub fn refresh(&mut self, saves: &Saves) {
        let Some(home) = saves.home() else { return };
        let mut names = recent_names(home);
        self.seen.retain(|name| names.contains(name));
        names.retain(|name| !self.seen.contains(name));
        if !names.is_empty() {
            self.seen.extend(History::read(home, &|text| saves.warn(text)).reviewed);
        }
        names.retain(|name| !self.seen.contains(name));
        names.sort();
        self.waiting = names;
    }

    /// Call this ten times a second, except during play.
    pub fn poll(&mut self, time: Duration, library: &Library, saves: &Saves) {
        self.polls += 1;
        if self.count() == 0 && self.polls.is_multiple_of(POLLS_BETWEEN_LOOKS) {
            self.refresh(saves);
        }
        self.work(time, library, saves);
    }

    /// Works for about `time`.
    pub fn work(&mut self, time: Duration, library: &Library, saves: &Saves) {
        let Some(home) = saves.home() else { return };
        let Some(current) = &mut self.current else {
            let Some(name) = self.waiting.pop() else { return };
            self.seen.insert(name.clone());
            // The list of replays reports one that cannot be read.
            let replay = Replay::read_regular(&home.join("replays").join(&name)).ok();
            self.current =
                replay.map(|replay| CurrentReview { name, coach: Coach::Unstarted(replay.own_seat()), replay });
            return;
        };
        let Some(review) = current.coach.review() else { return current.coach.work(&current.replay, time) };
        let time = saved_at(current.name.as_ref()).and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        let time = time.unwrap_or_default().as_secs();
        let warn = |text| saves.warn(text);
        let is_own = current.replay.summary.seats[review.seat].bot.is_none();
        let drills =
            Vec::from_iter(review.worst().into_iter().filter(|_| is_own).filter_map(|it| drill_of(it, time, library)));
        let timeout = CommitAttempt::First.lock_timeout();
        let added = if drills.is_empty() { Ok(()) } else { Drills::add(home, drills, timeout, &warn) };
        let game = figures(&current.replay, review, time).filter(|_| is_own);
        added
            .and_then(|()| History::add_reviewed(home, &current.name, game, &recent_names(home), &warn))
            .unwrap_or_else(warn);
        self.current = None;
    }
}

/// Hints would flatter the trends.
fn figures(replay: &Replay, review: &Review, time: u64) -> Option<(String, GameFigures)> {
    if replay.summary.assisted { None } else { GameFigures::of(replay, review, time) }
}

/// Returns a bottle's picture without its empty rows, on one line.
pub fn one_line_picture(bottle: &Bottle) -> String {
    let picture = bottle.to_string().replace(' ', "");
    Vec::from_iter(picture.lines().skip_while(|row| row.chars().all(|mark| mark == '.'))).join(" ")
}

/// A drill is played in the practice room, which has no opponent and none of the mode's own rules. So it is kept only if
/// the room can set it out, and the move is a mistake there too.
fn drill_of(mistake: &ReviewedMove, added: u64, library: &Library) -> Option<Drill> {
    let game = &mistake.fault.as_ref()?.game;
    let capsules = Vec::from_iter([mistake.dealt].into_iter().chain(game.next().front().copied()));
    let is_plain = |capsule: &Capsule| !capsule.is_piece() && capsule.tags().is_none();
    if !capsules.iter().all(is_plain) || game.rules.run != Rules::default().run {
        return None;
    }
    let drill = Drill {
        bottle: one_line_picture(&mistake.bottle),
        queue: Vec::from_iter(capsules.iter().map(Capsule::letters)).join(" "),
        rules: if game.rules.hard_drop { "modern" } else { "console" }.into(),
        added,
        ..Drill::default()
    };
    let mut round = Round::start(&drill.setup(), &library.muted()).ok()?;
    // The console's rules have a short delay before a capsule can be moved.
    for _ in 0..10 {
        if round.game(0).capsules() == 0 {
            round.step(&[]).ok()?;
        }
    }
    let game = round.game(0);
    let (verdict, _) =
        MoveJudge::new(&round, 0).ok()?.judge_placement(&game, mistake.played, Pace::default()).ok()??;
    let reason = verdict.reason().filter(|_| *game.bottle() == mistake.bottle)?;
    Some(Drill { reason: reason.kind.id().into(), ..drill })
}
