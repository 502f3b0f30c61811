//! Copies a game so that the copy shares no memory with it.
//!
//! A game keeps its kicks and its waves in an `Rc`, so `clone` is not enough for a copy that leaves a rewindable round.
//! These functions name every field and variant, so a new one does not compile until it is added here. A field is
//! either `Copy` or goes through `deep_clone`. Never use `clone` in this file.

use std::rc::Rc;

use super::{Attack, Game, Garbage, Tallies, Tally};
use crate::engine::{Bottle, Capsule, Color, Event, Hook, MatchWave, PlacedCell, Run, RunDir, Unshared, unshared};

unshared!(Copy: Capsule, Color, PlacedCell, RunDir, Tally);
unshared!(struct Attack { frame, target, colors });
unshared!(struct Bottle(storage));
unshared!(struct Garbage { pending, outgoing, last_sent });
unshared!(struct MatchWave { runs, cells, viruses, chain });
unshared!(struct Run { color, dir, cells });
unshared!(struct Tallies { game, level, cleared, curve, halted_frames });

impl Game {
    pub fn detached_events(&self) -> Vec<Event> {
        self.events.iter().map(detached_event).collect()
    }

    pub fn detached(&self) -> Game {
        Game {
            rules: self.rules.deep_clone(),
            tiles: self.tiles.deep_clone(),
            garbage: self.garbage.deep_clone(),
            display: self.display.deep_clone(),
            tallies: self.tallies.deep_clone(),
            events: self.detached_events(),
            assisted: self.assisted,
            asks_for_matches: self.asks_for_matches,
            watches_moves: self.watches_moves,
            team: self.team,
            next: self.next.deep_clone(),
            encountered: self.encountered,
            bottle: self.bottle.deep_clone(),
            capsule: self.capsule,
            kicks: new_rc(&self.kicks),
            score: self.score,
            status: self.status,
            frame: self.frame,
            capsules: self.capsules,
            cursor: self.cursor,
            spilled: self.spilled.deep_clone(),
            question: self.question.deep_clone(),
            down: self.down,
            pressed: self.pressed,
            activity: self.activity,
            wait: self.wait,
            pilot: self.pilot,
            unused_buttons: self.unused_buttons,
            hooks: self.hooks.iter().map(detached_hook).collect(),
            request: self.request,
            supply_ended: self.supply_ended,
            fresh_capsule: self.fresh_capsule,
            matched: self.matched.deep_clone(),
            late_search_frames: self.late_search_frames,
            outcome: self.outcome,
            had_viruses: self.had_viruses,
            space: self.space.deep_clone(),
            revision: self.revision,
        }
    }
}

fn new_rc<T: Unshared>(shared: &Rc<T>) -> Rc<T> {
    Rc::new(T::deep_clone(shared))
}

fn detached_event(event: &Event) -> Event {
    match *event {
        Event::Match(ref wave) => Event::Match(new_rc(wave)),
        Event::Pop(ref cells) => Event::Pop(cells.deep_clone()),
        Event::Sound(ref name) => Event::Sound(name.deep_clone()),
        Event::Setup => Event::Setup,
        Event::Capsule(capsule) => Event::Capsule(capsule),
        Event::Shift => Event::Shift,
        Event::Turn(turn) => Event::Turn(turn),
        Event::HardDrop { capsule, rows } => Event::HardDrop { capsule, rows },
        Event::Lock(capsule) => Event::Lock(capsule),
        Event::Fall => Event::Fall,
        Event::Settle(outcome) => Event::Settle(outcome),
        Event::Clear => Event::Clear,
        Event::TopOut => Event::TopOut,
        Event::Attack(halves) => Event::Attack(halves),
        Event::Garbage(halves) => Event::Garbage(halves),
        Event::Score(change) => Event::Score(change),
        Event::Action(index) => Event::Action(index),
        Event::Click(x, y) => Event::Click(x, y),
        Event::CursorMove => Event::CursorMove,
        Event::Ask => Event::Ask,
        Event::Answer(index) => Event::Answer(index),
        Event::Twist { x, y, clockwise } => Event::Twist { x, y, clockwise },
        Event::Swap(first, second) => Event::Swap(first, second),
        Event::End(status) => Event::End(status),
    }
}

fn detached_hook(hook: &Hook) -> Hook {
    match *hook {
        Hook::Match(ref wave) => Hook::Match(new_rc(wave)),
        Hook::Garbage(ref colors) => Hook::Garbage(colors.deep_clone()),
        Hook::FindMatches(ref runs) => Hook::FindMatches(runs.deep_clone()),
        Hook::Setup => Hook::Setup,
        Hook::Spawn => Hook::Spawn,
        Hook::NewShape => Hook::NewShape,
        Hook::Move(kind, cells) => Hook::Move(kind, cells),
        Hook::Answer(index) => Hook::Answer(index),
        Hook::Capsule => Hook::Capsule,
        Hook::Turn(turn) => Hook::Turn(turn),
        Hook::Lock(capsule) => Hook::Lock(capsule),
        Hook::Settle(outcome) => Hook::Settle(outcome),
        Hook::Clear => Hook::Clear,
        Hook::TopOut => Hook::TopOut,
        Hook::Action(index) => Hook::Action(index),
        Hook::Click(x, y, spin) => Hook::Click(x, y, spin),
    }
}
